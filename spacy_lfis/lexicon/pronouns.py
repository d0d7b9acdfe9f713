"""English pronouns. All are in lower case, with a straight apostrophe.

A word here may also be something else (*mine*, *that*, *'s*), so check its tag too.

>>> PERSONAL["them"].nominative, PERSONAL["her"].gender, PERSONAL["ourselves"].person
('they', 'feminine', 1)
>>> "itself" in REFLEXIVES, INDEFINITE["nobody"].quantifier
(True, 'no')
"""

from typing import NamedTuple

SINGULAR, PLURAL = "singular", "plural"


class Personal(NamedTuple):
    nominative: str
    """*i*, *we*, *you*, *he*, *she*, *it* or *they*."""
    person: int
    number: str | None
    """None where *you* leaves it open."""
    gender: str | None = None
    """``masculine``, ``feminine`` or ``neuter``, in the third person singular."""


class Indefinite(NamedTuple):
    quantifier: str
    """*some*, *any*, *every* or *no*."""
    is_human: bool


def _set(words: str) -> frozenset[str]:
    return frozenset(words.split())


PERSONAL = {
    form: features
    for forms, features in {
        "i me my mine myself mi miself meself": Personal("i", 1, SINGULAR),
        "we us our ours ourselves 's": Personal("we", 1, PLURAL),
        "you your yours ya y' u ye": Personal("you", 2, None),
        "yourself yerself thou thee thy": Personal("you", 2, SINGULAR),
        "yourselves y'all": Personal("you", 2, PLURAL),
        "he him his himself 'im hisself": Personal("he", 3, SINGULAR, "masculine"),
        "she her hers herself 'er": Personal("she", 3, SINGULAR, "feminine"),
        "it its itself": Personal("it", 3, SINGULAR, "neuter"),
        "they them their theirs themselves 'em em theirselves": Personal("they", 3, PLURAL),
    }.items()
    for form in forms.split()
}
"""Every case of the personal pronouns, with the spellings of speech and dialect."""

REFLEXIVES = frozenset(form for form in PERSONAL if form.endswith(("self", "selves"))) | {"oneself"}
POSSESSIVE_DETERMINERS = _set("my our your thy his her its their")
POSSESSIVE_PRONOUNS = _set("mine ours yours his hers theirs")
ACCUSATIVES = _set("me us him them")
"""Those that can only be objects: not *her*, *it* or *you*."""

DEMONSTRATIVES = {"this": SINGULAR, "that": SINGULAR, "these": PLURAL, "those": PLURAL}
RELATIVES = _set("who whom whose which that")
WH_PRONOUNS = {
    **dict.fromkeys(("who", "whom", "whose", "whoever", "whomever"), True),
    **dict.fromkeys(("what", "whatever", "which", "whichever"), False),
}
"""Each with whether it stands for a person."""

INDEFINITE = {
    quantifier + noun: Indefinite(quantifier, noun != "thing")
    for quantifier in ("some", "any", "every", "no")
    for noun in ("one", "body", "thing")
}
"""*Someone* to *nothing*. *No one* is two words, and here only in the spelling *noone*."""

QUANTIFYING = {
    **dict.fromkeys(("one", "another", "each", "either", "neither"), SINGULAR),
    **dict.fromkeys(("ones", "others", "both", "many", "few", "several"), PLURAL),
    **dict.fromkeys(("some", "any", "all", "most", "none"), None),
}
"""Words that can stand alone for members of a set (*several left*), each with its number."""
