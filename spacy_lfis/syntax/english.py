"""Groups of labels and tags, and the closed classes of English words."""


def words(text: str) -> frozenset[str]:
    return frozenset(text.split())


SUBJECTS = words("nsubj nsubjpass csubj csubjpass")
NOUN_SUBJECTS = words("nsubj nsubjpass")
AUXILIARIES = words("aux auxpass")
OF_VERBS_ONLY = AUXILIARIES | words("dobj dative prt agent")
COMPLEMENTS = words("ccomp xcomp")
PREPOSITION_OBJECTS = words("pobj pcomp")
PREMODIFIERS = words("det predet poss amod nummod compound nmod")

COMMON_TAGS = words("NN NNS")
PROPER_TAGS = words("NNP NNPS")
NOUN_TAGS = COMMON_TAGS | PROPER_TAGS
FINITE_TAGS = words("VBD VBP VBZ MD")
VERB_TAGS = FINITE_TAGS | words("VB VBG VBN")
ADJECTIVE_TAGS = words("JJ JJR JJS")
ADVERB_TAGS = words("RB RBR RBS WRB")
NOMINAL_TAGS = NOUN_TAGS | words("PRP CD DT WP WDT $ ADD")

DETERMINERS = words(
    "a an the this that these those some any no every each all both either neither another "
    "which what whichever whatever"
)
OBJECT_PRONOUNS = words("me him us them")
SUBJECT_PRONOUNS = words("i he she we they")
NEGATIVE_PRONOUNS = words("no_one no-one noone nobody nothing none neither")
INDEFINITE_PRONOUNS = NEGATIVE_PRONOUNS | words(
    "someone somebody something anyone anybody anything everyone everybody everything"
)
QUANTIFIERS = words("many much few several more most less least enough")
PRONOUNS = (
    DETERMINERS
    | INDEFINITE_PRONOUNS
    | QUANTIFIERS
    | words("each_other one_another mine yours hers ours theirs who whom whoever")
)
RELATIVE_PRONOUNS = words("who whom which that")
PARTICLES = words(
    "about across ahead along apart around aside away back behind by down forth forward in off on "
    "out over round through together up"
)
SUBORDINATORS = words(
    "after although as because before if lest once since so than though till unless until when "
    "whenever where whereas wherever whether while whilst as_if as_long_as as_soon_as as_though "
    "even_if even_though so_that"
)
# "On condition that it works", "in the event that it fails".
CONDITION_NOUNS = {("on", "condition"), ("in", "event"), ("on", "assumption"), ("with", "proviso")}
DEGREE_ADVERBS = words(
    "very too so quite rather fairly pretty extremely really more most less least much somewhat "
    "slightly highly totally completely entirely absolutely incredibly a_bit a_little a_lot"
)
CLAUSE_ADVERBS = words(
    "still never also always often sometimes usually already now then again once ever yet "
    "probably certainly definitely perhaps maybe actually apparently currently generally "
    "therefore thus however rarely seldom no_longer in_fact of_course today initially originally "
    "previously formerly recently finally eventually suddenly normally typically occasionally "
    "frequently obviously clearly evidently unfortunately fortunately surely possibly allegedly "
    "reportedly supposedly presumably hopefully basically honestly ultimately"
)
FOCUS_ADVERBS = words("just only merely simply quite such")

DAY_WORDS = words("yesterday today tonight tomorrow")
MONTH_NAMES = words(
    "january february march april may june july august september october november december"
) | {
    name + stop
    for name in words("jan feb mar apr jun jul aug sep sept oct nov dec")
    for stop in ("", ".")
}
CALENDAR_NAMES = MONTH_NAMES | words(
    "monday tuesday wednesday thursday friday saturday sunday christmas easter"
)
TIME_UNITS = words(
    "second minute hour day night week weekend fortnight month year decade century morning "
    "afternoon evening summer winter spring autumn"
)
TIME_NOUNS = (
    DAY_WORDS
    | CALENDAR_NAMES
    | TIME_UNITS
    | words("time moment while noon midnight dawn dusk sunrise sunset season quarter o'clock")
)
MEASURE_NOUNS = words(
    "mile kilometer kilometre km meter metre centimeter centimetre yard foot inch percent % "
    "per_cent degree point"
)
