"""Classes of verbs by what they let one conclude. All are lemmas."""

from spacy_lfis.lexicon.words import words

SAYING = words(
    "say tell ask reply answer add explain write note report claim argue insist warn admit agree "
    "announce declare state suggest conclude continue comment remark recall observe shout cry "
    "whisper mutter murmur yell scream exclaim complain confess promise predict estimate confirm "
    "respond repeat stress emphasize acknowledge assert allege mention testify swear"
)
AVOWING = words("say tell mean agree assure confess promise swear insist")
"""After *I*, they vouch for their clause."""
BELIEVING = words("think believe suppose assume guess suspect expect feel reckon imagine dream")
REPORTS = words(
    "rumour rumor claim belief idea theory hope fear allegation suggestion notion assumption "
    "suspicion possibility myth hypothesis accusation impression assertion speculation"
)
"""Nouns for what is said or believed."""
DOWNWARD = words(
    "fail forget neglect omit refuse decline avoid refrain prevent keep stop unable false untrue "
    "impossible deny doubt dispute forbid prohibit ban unlikely illegal reluctant refusal failure "
    "inability reluctance denial"
)
"""Their clause is downward monotone: *refused to eat meat* entails *refused to eat pork*."""
NON_MONOTONE = words(
    "regret resent hate dislike fear mind surprised sorry sad glad happy proud shocked afraid "
    "wonder enough too hard difficult easy important first last only"
)
"""Neither a wider nor a narrower clause follows. Under any other word, a wider one does."""
INTENSIONAL = words(
    "want need seek desire wish crave request demand require order expect await imagine fear plan "
    "propose promise owe resemble design lack prevent avoid cancel miss deny consider "
    "look_for search_for hope_for wait_for ask_for dream_of call_for"
)
"""Their object need not exist. A word after ``_`` is the object's preposition."""
AVERSE = words("hate dislike fear detest avoid prevent refuse deny ban prohibit forbid reject")
"""*Hates black cats* does not entail *hates cats*."""
FORESTALLING = words(
    "die perish drown kill murder assassinate execute destroy demolish sink burn crash collapse "
    "stop halt end cease quit resign retire give_up abandon cancel abort call_off withdraw catch "
    "arrest capture seize intercept interrupt defuse disarm disable remove delete extinguish "
    "put_out prevent foil thwart save rescue escape flee faint expire run_out break fail hang_up "
    "shoot_down"
)
"""What they come *before* may never happen: *died before she sold it*."""
RAISING = BELIEVING | words(
    "want need like love hate prefer wish intend mean find make keep consider get leave drive call "
    "prove deem declare cause allow let have require show report know name"
)
"""Their object belongs to what follows it: *wanted Bo to leave* does not entail *wanted Bo*."""
LOCATING = words("locate situate base headquarter")
"""Their passive only says where: *is located in Oslo* means *is in Oslo*."""
FROM_AFAR = words("look watch see stare gaze point aim photograph film hear shoot fire")
"""The subject need not be where the object is."""
ERGATIVE = words(
    "break sink melt burn freeze drown explode shatter boil open close grow shrink collapse hang "
    "crash starve wake bend tear dissolve increase decrease begin start end"
)
"""With no object, the subject undergoes the event: *Ada sank the boat*, *the boat sank*."""
ACHIEVEMENTS = words("die drown win lose arrive leave reach finish become land stop")
"""Their progressive does not entail the plain form: *was dying*, *died*."""
PUNCTUAL = words(
    "die drown win lose become buy purchase acquire sell kill murder assassinate arrest capture "
    "sign launch award elect appoint announce resign defeat invade attack strike destroy discover "
    "invent found establish approve ban release explode crash"
)
"""Headlines tell of these in the present: *Acme buys Borex*."""
OCCURRING = words(
    "happen occur take_place follow end cause lead result trigger spark prompt provoke bring force "
    "create make leave mark change kill injure destroy cost surprise shock anger please complete "
    "double boost raise help succeed"
)
"""An event that did one of these took place: *the capture of the city ended the war*."""
BETWEEN_PARTIES = words("meet date beat defeat lose employ work")
"""They have a converse only between people or groups: *met Bo*, but not *met the deadline*."""
ENDING = words(
    "sell lose fire dismiss sack oust replace succeed divorce leave die kill murder assassinate"
)
"""Whoever takes part may hold a role no longer: *Acme's owner sold the firm*."""
OF_A_WHOLE = words("found form establish disband dissolve split consist comprise join have number")
"""What they say of a group is not true of its members."""
OFTEN_LITERAL = words("buy_the_farm deliver_the_goods drop_the_ball wash_one's_hands take_the_road")
"""WordNet lists them as idioms."""
GIVING = words(
    "give send hand pass offer show sell lend tell bring throw deliver award pay teach feed serve"
)
"""Their indirect object may also follow *to*."""
SYMMETRIC = words(
    "meet marry wed divorce date resemble equal match border adjoin neighbor neighbour "
    "meet_with merge_with collide_with quarrel_with argue_with cooperate_with collaborate_with "
    "compete_with negotiate_with talk_with chat_with clash_with partner_with differ_from"
)
"""Subject and object can change places. A word after ``_`` is the object's preposition."""
MUTUAL = words("cousin sibling spouse twin relative neighbor neighbour colleague rival competitor")
"""The same, of nouns: whoever is Bo's cousin has Bo for a cousin."""
COLLECTIVE = frozenset(verb.partition("_")[0] for verb in SYMMETRIC) | words(
    "gather agree disagree fight kiss hug share mix combine connect join separate swap exchange "
    "together each_other one_another friend couple pair team sibling brother sister twin cousin "
    "colleague enemy rival similar alike different married related "
    "rare common extinct widespread"
)
"""Said of a group and not of each member. Nouns and adjectives are among them."""

CONVERSES: tuple[tuple[str, str, dict[str, str]], ...] = (
    ("buy", "sell", {"subject": "to", "object": "object", "from": "subject"}),
    ("purchase", "sell", {"subject": "to", "object": "object", "from": "subject"}),
    ("borrow", "lend", {"subject": "to", "object": "object", "from": "subject"}),
    ("receive", "give", {"subject": "to", "object": "object", "from": "subject"}),
    ("own", "belong", {"subject": "to", "object": "subject"}),
    ("employ", "work", {"subject": "for", "object": "subject"}),
    ("marry", "marry", {"subject": "to", "object": "object"}),
    ("defeat", "lose", {"subject": "to", "object": "subject"}),
    ("beat", "lose", {"subject": "to", "object": "subject"}),
)
"""Two verbs for one event, and each role or preposition of the first with that of the second."""
