"""Classes of adjectives, adverbs and the nouns that modify, by what they let one conclude."""

from spacy_lfis.lexicon.operators import HEDGES
from spacy_lfis.lexicon.words import words

FORMER = words(
    "former ex erstwhile one-time onetime retired ousted deposed previous past "
    "formerly previously once then"
)
"""A *former* judge was a judge."""
PRIVATIVE = words(
    "former ex erstwhile fake false counterfeit bogus phony phoney sham mock imitation imaginary "
    "fictitious fictional pretend pseudo faux non nonexistent"
)
"""A *fake* gun is no gun."""
NON_SUBSECTIVE = (FORMER | PRIVATIVE) | words(
    "alleged supposed purported reputed putative presumed presumptive suspected accused rumored "
    "rumoured so-called self-styled self-proclaimed ostensible apparent seeming possible potential "
    "probable likely unlikely prospective future would-be aspiring wannabe expected anticipated "
    "predicted planned proposed intended attempted failed hypothetical theoretical virtual "
    "mythical imagined assumed claimed doubtful dubious questionable disputed arguable "
    "artificial forged simulated feigned spurious quasi cancelled canceled aborted averted pending "
    "upcoming toy model replica dummy vice deputy assistant shadow honorary acting interim "
    "unofficial de_facto half near trainee apprentice associate foster uncrowned"
)
"""An *alleged* thief need not be a thief, nor a *deputy* mayor a mayor."""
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
DIMENSIONS = words("tall high long wide deep thick old young short heavy early late")
"""They take a measure: *ten metres wide*."""
RELATIVE = (SKILLS | DIMENSIONS) | words(
    "big large small little tiny huge giant narrow light fast slow quick strong weak cheap "
    "expensive beautiful hard close"
)
"""Judged within a kind: a *small* elephant is a large animal."""
RANKING = words("first second third fourth fifth last only sole next main top")
"""Like superlatives: the *first* female pilot need not be the first pilot."""
REGIONS = words(
    "north south east west northern southern eastern western northeastern northwestern "
    "southeastern southwestern central upper lower inner outer rural urban downtown early late mid"
)
"""They pick a part of what a name or date stands for: *northern Italy*, *early May*."""

WEAKENERS = HEDGES | words(
    "formerly previously once half partly partially falsely wrongly somewhat insufficiently too"
)
"""Before an adjective, they leave open whether it holds."""
AT_TIMES = words("sometimes occasionally often frequently usually once twice")
TIME_SHIFTS = words(
    "later earlier again afterwards afterward then eventually finally subsequently previously "
    "formerly initially originally at_first ago once now soon before end at_last"
)
"""They place an event at another time than the one in question."""
OTHER_TIMES = words("next following subsequent later previous earlier preceding second third final")
"""The same before a noun: *in the next election*."""
DISCOURSE_ADVERBS = words(
    "also too even ever either at_all anywhere somewhere as_well indeed now currently however thus "
    "therefore actually in_fact of_course certainly definitely obviously clearly already both"
)
"""They add nothing to what must be the case."""
