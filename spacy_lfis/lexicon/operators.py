"""Words that negate, quantify, suppose or ask. All are in lower case, with ``_`` for a space."""

from spacy_lfis.lexicon.pronouns import INDEFINITE, WH_PRONOUNS
from spacy_lfis.lexicon.words import classes, words

NOT = words("not n't nt")
NEGATORS = NOT | words("never no_longer nowhere neither nor")
"""Adverbs and conjunctions that negate a clause."""
NOT_ONLY = words("only just merely")
"""Before one of these, *not* denies nothing."""
MINIMIZERS = {
    ("at", "point"), ("at", "time"), ("at", "stage"), ("in", "way"), ("in", "sense"),
    ("in", "case"), ("by", "means"), ("on", "account"), ("under", "circumstances"),
}  # fmt: skip
"""With *no*, they say no more than *never*: *at no point*."""
NEGATIVE_PREPOSITIONS = words("without instead_of rather_than")
NEGATIVE_POLARITY = words("ever yet at_all anymore either even still")
"""They do not narrow a denial: *has not left yet* denies any leaving."""
REFUSALS = words(
    "no none never nil negative denied false absent n not_yet not_anymore not_currently not_now"
)
"""Answers on a form that deny its label: *Smokes: no*."""
NON_ANSWERS = words(
    "unknown unclear unsure uncertain maybe possibly pending tbd n/a na not_known not_sure "
    "not_stated not_recorded not_applicable"
)

QUANTIFIERS = classes(
    {
        "the": "the this that these those both",
        "a": "a an another",
        "some": "some",
        "any": "any either",
        "every": "every each all whoever whatever whichever",
        "no": "no neither none no_one no-one",
        "most": "most",
        "many": "many much lot lots plenty numerous",
        "several": "several",
        "few": "few",
    }
) | {word: pronoun.quantifier for word, pronoun in INDEFINITE.items()}
"""Each determiner or pronoun, with the plainest word that quantifies as it does."""
NEGATIVE_PRONOUNS = words("no_one no-one noone nobody nothing none neither")
GENERAL = words("every any no generic")
"""The quantifiers that make a rule of their sentence."""
CONJUNCTIONS = words("and or nor but")
EXCLUSIVES = words("only solely exclusively merely")
EXCEPTIVES = words("except except_for but excluding apart_from aside_from other_than save besides")

WH_ADVERBS = words("when where why how")
WH_WORDS = WH_ADVERBS | WH_PRONOUNS.keys()

CONDITIONALS = words(
    "if unless as_long_as so_long_as provided provided_that providing providing_that assuming "
    "assuming_that supposing whenever"
)
"""Neither their clause nor the main one is claimed."""
INVERTED_CONDITIONALS = words("should had were")
"""Before their subject, they stand for *if*: *had she left*."""
CONDITIONAL_PREPOSITIONS = words(
    "subject pending barring depending conditional contingent assuming failing"
)
"""The same before a noun, some with *to* or *on*: *subject to approval*."""
CONDITION_NOUNS = {
    ("on", "condition"), ("in", "event"), ("in", "case"), ("on", "assumption"), ("with", "proviso")
}  # fmt: skip
"""*On condition that it works*, *in the event of rain*."""
PROVISOS = {
    ("with", "luck"), ("upon", "approval"), ("on", "approval"), ("in", "absence"), ("in", "case"),
    ("under", "proposal"), ("under", "scenario"),
}  # fmt: skip
"""Conditions only of what is still to come: *in that case, we will sell*."""
SUPPOSITIONS = words("even_if whether whether_or_not as_if as_though so_that lest than")
"""Their clause is not claimed, though the main one is."""
PRESUPPOSING = words("because although though even_though since whereas so given now_that")
"""Their clause holds even where the main one is denied or asked."""

SELDOM = words("seldom rarely infrequently")
NEARLY = words("almost nearly virtually practically")
HEDGES = (SELDOM | NEARLY) | words(
    "allegedly reportedly supposedly purportedly reputedly apparently seemingly ostensibly "
    "presumably perhaps maybe possibly probably likely conceivably arguably potentially hopefully "
    "hardly barely scarcely ideally theoretically "
    "hypothetically notionally nominally putatively figuratively metaphorically otherwise "
    "according_to"
)
"""Adverbs under which an event is not claimed."""
IMAGINED = words("dream daydream nightmare fantasy imagination theory principle hallucination")
"""What happens *in* one of these need not happen."""
FICTIONS = IMAGINED | words(
    "novel story tale film movie play myth legend fable scenario simulation version opinion view "
    "mind vision sequel episode opera cartoon"
)
"""The same, where the phrase opens its clause: *In the film, Nina wins*."""
WORLDS = words("world universe reality timeline life")
"""The same, with an indefinite article: *in an ideal world*."""


def is_plain_modal(modal: str | None, tense: str | None, negated: bool) -> bool:
    """Whether an event under this modal is claimed: *will sell*, *had to sell*."""
    was_forced = modal == "have_to" and tense == "past" and not negated
    return was_forced or modal in (None, "will", "be_going_to", "used_to")
