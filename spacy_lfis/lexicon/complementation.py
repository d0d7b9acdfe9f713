"""Verbs, nouns and adjectives by the complements that they take. All are lemmas."""

from spacy_lfis.lexicon.signatures import CAUSING
from spacy_lfis.lexicon.verbs import BELIEVING, GIVING, REPORTS, SAYING
from spacy_lfis.lexicon.words import words

COPULAS = words("be seem become feel look appear remain stay sound smell taste get grow turn prove")
REPORTING = (SAYING | BELIEVING) - words("feel expect imagine dream suspect assume") | words(
    "call sigh laugh snap wonder demand beg urge hope fear seem appear joke grumble protest inquire"
)
"""They can follow or interrupt what they report: *it is late, she sighed*."""
TELLING = words(
    "tell ask show inform remind warn assure convince persuade promise teach advise notify bet"
)
"""They take a finite clause after a person: *told him that it rained*."""
ASKING = words(
    "know ask wonder see check decide doubt tell find_out figure_out learn discover determine"
)
"""They take a question: *asked if it rained*."""
BARE_INFINITIVE = words("let make help have see hear watch feel notice")
NAMING = words(
    "call name elect appoint consider declare label dub make crown rename nominate deem vote "
    "proclaim title term find entitle nickname christen brand rate date pronounce spell"
)
"""A second noun is said of their object: *elected her mayor*."""
DITRANSITIVE = GIVING | words(
    "allow ask assign bake build buy charge cook cost deny email find fine get grant issue leave "
    "mail make owe pour promise quote read save wish write"
)
OBJECT_AND_INFINITIVE = (BARE_INFINITIVE | CAUSING) | words(
    "advise allow appoint ask assign assume authorise authorize beg believe catch challenge "
    "choose coax command condemn consider dare declare direct drive empower enable encourage "
    "entitle expect find forbid get hire imagine implore inspire instruct intend invite judge "
    "keep know leave like love motivate need obligate order permit prefer press pressure promise "
    "prove push recommend remind report request require reveal sentence show summon suppose teach "
    "tell tempt train trust understand urge want warn wish"
)
"""Object control and raising to object: *asked him to go*, *expected him to go*."""
SUBJECT_CONTROL = words(
    "afford agree aim appear arrange ask attempt beg begin bother care cease choose claim come "
    "consent continue dare decide decline demand deserve determine expect fail forget get happen "
    "hate help hesitate hope intend learn like long love manage mean need neglect offer opt plan "
    "pledge prefer prepare pretend proceed promise propose prove refuse remember resolve seek seem "
    "start strive struggle swear tend threaten try undertake volunteer vow want wish"
)
GERUND_TAKING = words(
    "admit avoid begin consider continue delay deny dislike enjoy finish hate imagine involve keep "
    "like love mind miss practise practice prefer quit recall recommend regret remember resume "
    "risk start stop suggest try go_on carry_on keep_on end_up wind_up give_up put_off"
)
TAKE_TIME_AS_OBJECT = words(
    "spend take have need waste enjoy love like hate remember celebrate give save lose get want "
    "mark set pick choose make include use see find"
)
INTRANSITIVE = words(
    "go come arrive happen occur die exist live stay sleep fall rise sit stand wait talk listen "
    "look appear seem remain belong depend work travel laugh agree disappear emerge last"
)
"""Hardly ever with a direct object, whatever WordNet's rarer frames allow."""
MOVE_BY_A_MEASURE = words(
    "rise fall drop climb grow increase decrease decline jump walk run drive swim travel fly ride "
    "retreat advance move stretch extend sink hike march slip surge soar shrink go"
)
"""A measure after them is no object: *rose two metres*."""

CONTENT_NOUNS = REPORTS | words(
    "ability agreement ambition announcement argument assurance attempt authority bid campaign "
    "capacity chance choice commitment concern conclusion condition courage decision demand "
    "desire determination doubt duty effort evidence excuse expectation fact failure feeling "
    "freedom goal ground grounds guarantee incentive indication intention invitation knowledge "
    "likelihood motivation move need news obligation offer opportunity option order perception "
    "permission place plan pleasure potential power premise pressure principle promise proof "
    "proposal proviso question realization reason refusal request requirement responsibility "
    "right risk sense shame sign statement struggle tendency time urge view way will willingness "
    "wish"
)
"""A clause after them gives their content, and has no gap: *the claim that it rained*."""
OWNED_ACTIONS = words(
    "ability agreement aim ambition application aspiration attempt authority authorization bid "
    "campaign capability capacity chance choice commitment courage decision desire determination "
    "drive duty eagerness effort excuse failure fight freedom goal habit hope inability incentive "
    "inclination intent intention job liberty licence license mandate means mission motivation "
    "move need obligation offer opportunity option permission plan pledge position potential "
    "power privilege promise propensity proposal push quest readiness reason refusal reluctance "
    "resolve responsibility right scheme strategy struggle task tendency threat time urge vow "
    "way will willingness wish"
)
"""Whoever has, makes or is given one of these is the one who acts: *her plan to go*."""
EXPERIENCES = words("difficulty trouble problem fun luck success experience time job issue")
"""The same with a gerund: *has trouble reading*."""
OWNED_GERUNDS = (
    OWNED_ACTIONS
    | EXPERIENCES
    | words(
        "advantage distinction effect fear history honor honour idea interest method mistake "
        "pleasure policy practice process purpose record reputation risk role tradition charge "
        "danger act verge point course favor favour suspicion necessity"
    )
)
"""The same with a preposition and a gerund: *her habit of humming*."""

TOUGH_ADJECTIVES = words(
    "easy hard difficult tough impossible simple fun pleasant nice good great expensive cheap "
    "safe dangerous comfortable convenient interesting painful awkward tricky important "
    "necessary possible useful helpful essential"
)
"""Their subject is the object of their infinitive: *is easy to please*."""
PERSONAL_ADJECTIVES = words(
    "likely unlikely able unable ready about sure certain bound due willing unwilling eager "
    "reluctant apt liable slow quick free"
)
"""Their subject does the infinitive, and an *it* is never pleonastic: *it is likely to fall*."""
