"""Classes of English verbs, by the complements that they take."""

from spacy_lfis.lexicon.collocations import verb_collocations
from spacy_lfis.lexicon.words import lexicon
from spacy_lfis.syntax.english import COMMON_TAGS, words
from spacy_lfis.syntax.tree import Node

COPULAS = words("be seem become feel look appear remain stay sound smell taste get grow turn prove")
REPORTING = words(
    "say tell ask reply answer add explain write note report claim argue insist warn admit agree "
    "announce declare state suggest conclude continue comment remark recall observe shout cry "
    "whisper mutter murmur yell scream exclaim call sigh laugh snap think believe suppose guess "
    "wonder complain confess promise predict estimate confirm respond repeat demand beg urge "
    "stress emphasize acknowledge assert reckon hope fear seem appear joke grumble protest inquire"
)
BARE_INFINITIVE = words("let make help have see hear watch feel notice")
NAMING = words(
    "call name elect appoint consider declare label dub make crown rename nominate deem vote "
    "proclaim title term find entitle nickname christen brand rate date pronounce spell"
)
DITRANSITIVE = words(
    "give send tell show offer bring lend hand teach pay owe buy sell award grant promise ask "
    "write read pass cost charge deny wish get make cook pour feed serve leave save throw email "
    "mail allow assign issue quote fine find build bake"
)
# Their object is the understood subject of a following infinitive, which is their complement.
OBJECT_CONTROL = words(
    "advise allow appoint ask assign authorize authorise beg believe cause challenge choose "
    "command compel consider convince dare direct drive empower enable encourage entitle expect "
    "forbid force get help hire inspire instruct intend invite lead like love motivate need "
    "oblige order permit persuade prefer press pressure prompt push recommend remind request "
    "require teach tell tempt train trust urge want warn wish promise let make have see hear watch "
    "feel notice find keep leave catch know declare prove show suppose assume imagine judge "
    "report reveal understand induce coax implore summon condemn sentence obligate"
)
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
# Never or hardly ever with a direct object, whatever WordNet's rarer frames allow.
INTRANSITIVE = words(
    "go come arrive happen occur die exist live stay sleep fall rise sit stand wait talk listen "
    "look appear seem remain belong depend work travel laugh agree disappear emerge last"
)


_BEFORE_INFINITIVES = COPULAS | words("have go ought stand serve know figure")
# They take a finite clause after a person: "told him that it rained".
TELLING = words(
    "tell ask show inform remind warn assure convince persuade promise teach advise notify bet"
)


def takes_a_clause(verb: Node, after: Node | None = None) -> bool:
    """Whether a finite clause can be the verb's complement, perhaps ``after`` its object."""
    if after is not None:
        is_idiom = f"{verb.lemma}_{after.lower}" in verb_collocations()
        return verb.lemma in TELLING or after.lower == "it" or is_idiom
    return verb.lemma in REPORTING or verb.lemma in lexicon().clause_verbs


def can_take_an_infinitive(verb: Node) -> bool:
    """As its complement, given the objects that it has. A passive may always: *is said to be*."""
    lemma = verb.lemma
    if lemma == "use":
        return verb.child_in(("dobj", "auxpass")) is None and verb.dep != "acl"
    if target := verb.child("dobj"):
        can_act = target.tag not in COMMON_TAGS or target.lemma in lexicon().persons
        return lemma in OBJECT_CONTROL or (can_act and lemma in lexicon().object_control_verbs)
    if verb.tag == "VBN" or verb.child("prt") or lemma not in lexicon().verb_share:
        return True
    takes_one = lemma in SUBJECT_CONTROL or lemma in lexicon().infinitive_verbs
    return takes_one or lemma in _BEFORE_INFINITIVES or takes_a_clause(verb)


def needs_object(verb: Node) -> bool:
    """Whether the verb has a direct object more often than not."""
    return object_share(verb) >= 55


def object_share(verb: Node) -> int:
    lemma = verb.lemma.partition("_")[0]
    if verb.lemma in INTRANSITIVE:
        return 0
    return lexicon().object_share.get(lemma, 60)
