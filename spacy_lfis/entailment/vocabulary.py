"""Closed classes of English words, by what they let one conclude."""


def words(text: str) -> frozenset[str]:
    return frozenset(text.split())


# Adjectives

PRIVATIVE = words(
    "former ex erstwhile one-time onetime fake false counterfeit bogus phony phoney sham mock "
    "imitation imaginary fictitious fictional pretend pseudo faux non nonexistent"
)
"""A *former* nurse is no nurse."""
NON_SUBSECTIVE = PRIVATIVE | words(
    "alleged supposed purported reputed putative presumed presumptive suspected accused rumored "
    "rumoured so-called self-styled self-proclaimed ostensible apparent seeming possible potential "
    "probable likely unlikely prospective future would-be aspiring wannabe expected anticipated "
    "predicted planned proposed intended attempted failed hypothetical theoretical virtual "
    "mythical imagined assumed claimed doubtful dubious questionable disputed arguable "
    "artificial forged simulated feigned spurious past previous retired ousted deposed quasi "
    "cancelled canceled aborted averted would_be so_called"
)
"""An *alleged* thief need not be a thief."""
NON_SUBSECTIVE_NOUNS = words("toy model replica dummy ex vice deputy mock imitation pseudo wannabe")
"""A *toy* gun is no gun."""
MATERIALS = words(
    "stone marble bronze brass clay china porcelain glass wax rubber plastic paper cardboard "
    "chocolate wooden stuffed plush inflatable cartoon"
)
"""A *stone* lion is no lion, though a stone wall is a wall."""
SKILLS = words(
    "good bad great poor excellent terrible fine skilful skillful skilled competent incompetent "
    "clever brilliant talented experienced"
)
"""A *good* thief need not be good."""
RELATIVE = SKILLS | words(
    "big large small little tiny huge giant tall short long wide narrow heavy light fast slow "
    "quick young old strong weak cheap expensive"
)
"""Judged within a kind: a *small* elephant is a large animal."""
COLOURS = words(
    "red orange yellow green blue purple violet pink brown black white grey gray tan beige"
)
RANKING = words("first second third fourth fifth last only sole next main top")
"""Like superlatives: the *first* female pilot need not be the first pilot."""

# Adverbs

HEDGES = words(
    "allegedly reportedly supposedly purportedly reputedly apparently seemingly ostensibly "
    "presumably perhaps maybe possibly probably likely conceivably arguably potentially hopefully "
    "almost nearly virtually practically hardly barely scarcely ideally theoretically "
    "hypothetically otherwise according_to"
)
WEAKENERS = HEDGES | words(
    "formerly previously once half partly partially falsely wrongly somewhat insufficiently"
)
"""Before an adjective, these leave open whether it holds."""
DEGREES = WEAKENERS | words(
    "very really extremely quite rather fairly pretty so too as more less most least slightly "
    "much far even somewhat incredibly highly twice"
)
SELDOM = words("seldom rarely infrequently")
AT_TIMES = words("sometimes occasionally often frequently once twice")
POLARITY = words("never no_longer nowhere neither no not ever yet at_all anymore either even still")
"""The negation itself, or what would narrow it: *has not left yet* denies any leaving."""
IDLE = words("also too even ever either at_all anywhere somewhere as_well indeed currently then")
"""They add nothing to what must be the case."""
EXCLUSIVE = words("only solely exclusively merely")

# Words that take a clause. Any word in none of these lists is a closed context.

FACTIVE = words(
    "know realize realise discover notice learn remember recall find_out reveal recognize "
    "recognise forget aware fact"
)
"""With a finite clause, which holds even when they are denied."""
VERIDICAL = words(
    "manage begin start continue keep finish resume happen force make cause see hear watch "
    "end_up go_on turn_out persuade get help bother dare succeed remember prove show true "
    "certain obvious clear"
)
"""Their clause holds if they do."""
TWO_WAY = words("manage bother dare remember succeed able true")
"""*Did not manage to leave*: did not leave."""
COUNTER = words(
    "fail forget neglect omit refuse decline avoid refrain prevent unable false untrue impossible"
)
"""*Forgot to leave*: did not leave."""
TWO_WAY_COUNTER = words("fail forget neglect omit false untrue")
"""*Did not forget to leave*: left."""
DOWNWARD = COUNTER | words("deny doubt dispute forbid prohibit ban unlikely illegal reluctant")
UPWARD = words(
    "say tell claim state report announce declare assert mention write explain suggest argue admit "
    "confess insist reply answer add note warn promise swear think believe suppose assume guess "
    "suspect expect feel find hope wish dream imagine want need desire like love prefer enjoy "
    "try attempt plan intend mean decide choose agree offer seem appear tend ask order urge "
    "invite allow permit let require have afford use spend come go learn able sure likely possible "
    "willing eager right permission chance opportunity plan reason way time"
)
"""Who *wants* to buy a red car wants to buy a car."""
HINDERING = words(
    "keep stop prevent save bar block restrain dissuade deter refrain abstain protect spare"
)
"""*Kept Bo from leaving*: Bo did not leave."""
FORESTALLING = words("die perish kill destroy stop quit resign give_up catch arrest cancel defuse")
"""Who *died* before she wrote a book wrote none."""
REPORTS = words(
    "rumour rumor claim belief idea theory hope fear allegation suggestion notion assumption "
    "suspicion possibility myth hypothesis accusation impression assertion speculation"
)
CONDITIONS = words(
    "if unless as_long_as so_long_as provided provided_that providing providing_that assuming "
    "assuming_that supposing in_case on_condition_that in_the_event_that whenever"
)
SUPPOSITIONS = words("even_if whether whether_or_not as_if as_though so_that lest than")
OUTSIDE_NEGATION = words("because so since as although though even_though whereas")
"""*Did not go because it rained* denies the going, where *did not go when it rained* does not."""

# Verbs and their objects

INTENSIONAL = words(
    "want need seek desire wish crave request demand require order expect await imagine fear plan "
    "propose promise owe resemble design lack prevent avoid cancel miss"
)
INTENSIONAL_WITH_PREPOSITION = words("look_for search_for hope_for wait_for ask_for dream_of")
"""The object of either kind need not exist."""
AVERSE = words("hate dislike fear detest avoid prevent refuse deny ban prohibit forbid reject")
"""Who *hates* black cats need not hate cats."""
LACKING = words("lack absence devoid")
TRUE_OBJECT = words(
    "see hear watch tell ask persuade convince force urge invite order help teach remind warn "
    "advise encourage inform promise"
)
"""Who *asks Bo* to leave asks Bo, but who *wants Bo* to leave does not want Bo."""
SMALL_CLAUSE = words("make find keep consider get leave drive call think believe want prove deem")
ERGATIVE = words(
    "break sink melt burn freeze drown explode shatter boil open close grow shrink collapse hang "
    "crash starve wake bend tear dissolve"
)
"""Who *sinks* a boat does not sink."""
ACHIEVEMENTS = words("die drown win lose arrive leave reach finish become land stop")
"""Who *was dying* need not have died."""
COLLECTIVE = words(
    "meet marry gather agree disagree collide quarrel argue fight kiss hug share differ match "
    "divorce cooperate collaborate compete mix combine compare connect join separate swap exchange "
    "talk date together each_other one_another partner friend couple pair team sibling brother "
    "sister twin cousin colleague neighbor neighbour enemy rival similar alike different equal "
    "married related"
)

# Nouns and prepositions

UNITS = words(
    "second minute hour day week month year decade century inch foot yard mile metre meter "
    "kilometre kilometer centimetre centimeter km cm mm kg gram kilogram kilo pound ounce ton "
    "tonne litre liter gallon acre hectare degree percent % dollar euro cent yen $ £ € o'clock mph"
)
PEOPLE = words("someone somebody anyone anybody everyone everybody no_one no-one nobody")
EXCEPTIONS = words("except except_for but excluding apart_from aside_from other_than save besides")
