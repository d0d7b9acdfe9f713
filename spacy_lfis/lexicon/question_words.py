"""Words that shape a question more than they say what it is about. All are lemmas."""

from spacy_lfis.lexicon.words import words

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
CAUSING = words("cause lead result trigger prompt force provoke bring_about")
ATTEMPTING = words(
    "try attempt plan prepare set_out work schedule set aim seek intend agree decide"
)
"""Who *tries to sell* a thing *is selling* it."""
ENABLING = words("use help allow enable permit serve design able capable")
"""What *is used to cut* wood *cuts* wood."""
KIND_NOUNS = words("kind type sort form style variety class category")
LABEL_NOUNS = words(
    "name nickname term word title example instance one "
    "profession occupation job trade position role"
)
"""The *name* or *job* of a thing is another description of it."""
DIMENSION_NOUNS = words("length height width depth thickness weight distance speed temperature age")
AMOUNT_NOUNS = DIMENSION_NOUNS | words(
    "percentage percent number amount proportion fraction share population price cost size "
    "score rate"
)
REASON_NOUNS = words("reason purpose")
MANNER_NOUNS = words("way manner")
