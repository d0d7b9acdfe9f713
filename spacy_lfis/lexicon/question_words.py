"""Words that shape a question or link its parts, more than they say what it is about.

All are lemmas.
"""

from spacy_lfis.lexicon.verbs import LOCATING
from spacy_lfis.lexicon.words import classes, words

AUXILIARIES = words(
    "am is are was were 's 're do does did have has had can ca could may might must shall should "
    "will wo would"
)
"""As written. One of them opens a yes-no question."""
POSSIBILITY = words("might may could would")
NECESSITY = words("must should ought ought_to have_to need")
HAPPENING = words("happen occur take_place")
LIGHT_VERBS = HAPPENING | words(
    "be become remain do have make take get give use go come call name know locate hold include "
    "contain involve consider suffer undergo receive begin start cause result lead"
)
"""They leave most of the meaning to their nouns: *made a decision*."""
EQUATING = words("be become remain")
"""The copulas whose noun is their subject."""
CALLING = words("call name know term dub title entitle nickname rename refer")
"""In the passive they equate two things: *is known as*."""
SERVING = words("serve work act appoint elect")
"""Who *serves as* mayor is the mayor."""
PORTRAYING = words("describe regard see view consider identify name list appoint elect cite hail")
"""Their *as* phrase is said of their object."""
PLACING = LOCATING | HAPPENING | words("be lie stand sit hold find")
"""They say only where or when their one participant is."""
OWNING = words("have own possess")
SUPPORTING = classes({"subject": "make do give conduct perform", "object": "suffer undergo"})
"""Each with the role that its subject has in its object: *made a decision*, *suffered a defeat*."""
EFFECTING = words("cause lead result trigger prompt force provoke bring_about")
"""Their subject is the reason for what follows them."""
THEREFORE = words("so therefore thus hence consequently as_a_result")
ORDER = dict.fromkeys(words("before prior_to previous preceding earlier early"), -1)
ORDER |= dict.fromkeys(words("after following next subsequent later late"), 1)
"""Words that put one time before another (-1) or after it (1)."""
FREQUENCIES = words("hourly daily weekly monthly yearly annually")
ATTEMPTING = words(
    "try attempt plan prepare set_out work schedule set aim seek intend agree decide"
)
"""Who *tries to sell* a thing *is selling* it."""
ENABLING = words(
    "use help allow enable permit serve design able capable method way means role responsible "
    "focus specialize specialise concerned concern involve consist"
)
"""What *is used to cut* wood, or *specialises in cutting* it, *cuts* wood."""
KIND_NOUNS = words("kind type sort form style variety class category")
VAGUE_NOUNS = words(
    "event act action activity group object body feature aspect factor attribute property effect "
    "result role term word concept idea method process part issue problem condition "
    "work topic matter evidence resource"
)
"""Nearly anything may answer *which feature*."""
PLACE_KINDS = words("city country river lake mountain island continent sea planet")
"""WordNet says which of these a place is, and few places are two."""
LABEL_NOUNS = words(
    "name nickname term word title example instance one "
    "profession occupation job trade position role"
)
"""The *name* or *job* of a thing is another description of it."""
DIMENSION_NOUNS = words("length height width depth thickness weight distance speed temperature age")
SHARE_NOUNS = words("percentage percent proportion fraction share")
AMOUNT_NOUNS = DIMENSION_NOUNS.union(
    SHARE_NOUNS, words("number amount sum population price cost size score rate")
)
REASON_NOUNS = words("reason purpose")
MANNER_NOUNS = words("way manner")
