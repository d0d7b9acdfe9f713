"""Groups of dependency labels and of Penn tags."""

from spacy_lfis.lexicon.words import words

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
