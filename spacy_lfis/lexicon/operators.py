"""Words that negate, quantify, suppose or ask. All are in lower case, with ``_`` for a space."""

from spacy_lfis.lexicon.pronouns import INDEFINITE, WH_PRONOUNS
from spacy_lfis.lexicon.words import classes, words

NOT = words("not n't nt")
NEGATORS = NOT | words("never no_longer nowhere neither nor")
"""Adverbs and conjunctions that negate a clause."""
NEGATIVE_PREPOSITIONS = words("without instead_of rather_than")
NEGATIVE_POLARITY = words("ever yet at_all anymore either even still")
"""They do not narrow a denial: *has not left yet* denies any leaving."""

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
CONDITIONAL_PREPOSITIONS = words(
    "subject pending barring depending conditional contingent assuming failing"
)
"""The same before a noun, some with *to* or *on*: *subject to approval*."""
CONDITION_NOUNS = {
    ("on", "condition"), ("in", "event"), ("in", "case"), ("on", "assumption"), ("with", "proviso")
}  # fmt: skip
"""*On condition that it works*, *in the event of rain*."""
SUPPOSITIONS = words("even_if whether whether_or_not as_if as_though so_that lest than")
"""Their clause is not claimed, though the main one is."""
PRESUPPOSING = words("because although though even_though since whereas so given now_that")
"""Their clause holds even where the main one is denied or asked."""

HEDGES = words(
    "allegedly reportedly supposedly purportedly reputedly apparently seemingly ostensibly "
    "presumably perhaps maybe possibly probably likely conceivably arguably potentially hopefully "
    "almost nearly virtually practically hardly barely scarcely ideally theoretically "
    "hypothetically notionally nominally putatively figuratively metaphorically otherwise "
    "according_to"
)
"""Adverbs under which an event is not claimed."""
IMAGINED = words("dream daydream nightmare fantasy imagination theory principle hallucination")
"""What happens *in* one of these need not happen."""
FICTIONS = IMAGINED | words(
    "novel story tale film movie play myth legend fable scenario simulation version opinion view "
    "mind vision"
)
"""The same, where the phrase opens its clause: *In the film, Nina wins*."""


def is_plain_modal(modal: str | None, tense: str | None, negated: bool) -> bool:
    """Whether an event under this modal is claimed: *will sell*, *had to sell*."""
    was_forced = modal == "have_to" and tense == "past" and not negated
    return was_forced or modal in (None, "will", "be_going_to", "used_to")
