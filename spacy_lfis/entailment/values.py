"""Numbers and dates as values, whichever way they are written."""

import re
from fractions import Fraction
from typing import NamedTuple

_SMALL = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen "
    "sixteen seventeen eighteen nineteen"
)
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_ADDED = {word: n for n, word in enumerate(_SMALL.split())}
_ADDED |= {word: 10 * n for n, word in enumerate(_TENS.split(), start=2)}
_SCALES = {"thousand": 10**3, "million": 10**6, "billion": 10**9, "trillion": 10**12}
_FACTORS = {"dozen": 12, "hundred": 100}
_DIGITS = re.compile(r"-?(\d{1,3}([, _]\d{3}){1,9}|\d{1,30})(\.\d{1,30})?")

_MONTH_NAMES = (
    "january february march april may june july august september october november december"
).split()
MONTHS = {name[:size]: n for n, name in enumerate(_MONTH_NAMES, start=1) for size in (3, 4, 9)}


def number(text: str) -> Fraction | None:
    """
    >>> [str(number(text)) for text in ("1,200", "two hundred and five", "2.5 million", "dog")]
    ['1200', '205', '2500000', 'None']
    """
    if _DIGITS.fullmatch(text):
        return Fraction(re.sub("[, _]", "", text))
    total = Fraction(0)
    current: Fraction | None = None
    for word in re.split(r"[\s_]+|(?<=[a-z])-", text.lower()):
        if word in _SCALES:
            total, current = total + (current or 1) * _SCALES[word], None
        elif word in _FACTORS:
            current = (current or Fraction(1)) * _FACTORS[word]
        elif word in _ADDED and (current or 0) % (10 if _ADDED[word] < 10 else 100) == 0:
            current = (current or Fraction(0)) + _ADDED[word]
        elif current is None and _DIGITS.fullmatch(word):
            current = number(word)
        elif word != "and" or (total + (current or 0)) < 100:
            return None
    return total + (current or 0)


class Date(NamedTuple):
    """A part that the text does not give is 0."""

    year: int = 0
    month: int = 0
    day: int = 0

    def __str__(self) -> str:
        month = self.month and _MONTH_NAMES[self.month - 1].title()
        return " ".join(str(part) for part in (self.day, month, self.year) if part)

    def within(self, other: "Date") -> bool:
        return all(theirs in (0, ours) for ours, theirs in zip(self, other, strict=True))

    def precedes(self, other: "Date") -> bool:
        """Whether this date is over when the other begins."""
        for ours, theirs in zip(self, other, strict=True):
            if not (ours and theirs):
                return False
            if ours != theirs:
                return ours < theirs
        return False


def date(text: str) -> Date | None:
    """None unless every word is part of one date. *3/4/1990* is ambiguous, and so is none.

    >>> print(date("July 4th, 1994"), date("the 4th of July"), date("1994-07-04"), sep="; ")
    4 July 1994; 4 July; 4 July 1994
    """
    if iso := re.fullmatch(r"(\d{4})-(0[1-9]|1[0-2])-([0-3]\d)", text):
        return Date(*map(int, iso.groups()))
    parts: dict[str, int] = {}
    for word in re.findall(r"[^\s,._]+", text.lower()):
        if word in ("the", "of"):
            continue
        if word in MONTHS:
            part, value = "month", MONTHS[word]
        elif re.fullmatch(r"[12]\d{3}", word):
            part, value = "year", int(word)
        elif day := re.fullmatch(r"([0-3]?\d)(st|nd|rd|th)?", word):
            part, value = "day", int(day[1])
        else:
            return None
        if parts.setdefault(part, value) != value:
            return None
    return Date(**parts) if "month" in parts or parts.keys() == {"year"} else None
