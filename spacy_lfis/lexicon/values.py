"""Numbers, amounts and dates as values, whichever way they are written.

>>> for text in ("two and a half million", "$4.5 million", "3 to 6 km", "May 3rd, 1901"):
...     print(read_value(text))
2500000
4500000 dollar
3..6 kilometre
1901-05-03
"""

import re
from calendar import monthrange
from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import NamedTuple

from spacy_lfis.lexicon.words import classes, words

MONTHS = (
    "january february march april may june july august september october november december"
).split()
WEEKDAYS = words("monday tuesday wednesday thursday friday saturday sunday")
DURATIONS = words("second minute hour day week month year decade century")
ERAS = words("bc bce ad ce b.c. a.d.")
_CURRENCIES = classes(
    {"dollar": "$ us$ usd", "pound": "£ gbp", "euro": "€ eur", "yen": "¥ jpy", "rupee": "₹"}
)
UNITS = (
    {
        form: unit
        for unit in DURATIONS.union(_CURRENCIES.values())
        | words("cent yard mile metre kilometre centimetre millimetre gram kilogram ounce ton")
        | words("tonne litre gallon acre hectare degree percent")
        for spelling in (unit, re.sub("tre$", "ter", unit))
        for form in (spelling, f"{spelling}s")
    }
    | _CURRENCIES
    | classes(
        {
            "percent": "% per_cent pct", "kilometre": "km", "centimetre": "cm", "millimetre": "mm",
            "kilogram": "kg kilo kilos", "foot": "foot feet ft", "inch": "inch inches",
            "century": "centuries", "pound": "lb lbs", "degree": "°", "mph": "mph",
        }
    )
)  # fmt: skip
"""From each spelling of a unit to its name."""

_SMALL = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen "
    "sixteen seventeen eighteen nineteen"
)
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_ADDED = {word: n for n, word in enumerate(_SMALL.split())}
_ADDED |= {word: 10 * n for n, word in enumerate(_TENS.split(), start=2)}
_RANKS = (
    "first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth thirteenth "
    "fourteenth fifteenth sixteenth seventeenth eighteenth nineteenth twentieth"
)
_ORDINALS = {word: n for n, word in enumerate(_RANKS.split(), start=1)} | {"thirtieth": 30}
_ROMAN = re.compile(r"(?=.)(XL|L?X{0,3})(IX|IV|V?I{0,3})")
_ROMAN_TENS = ["", "X", "XX", "XXX", "XL", "L", "LX", "LXX", "LXXX"]
_ROMAN_UNITS = ["", "I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX"]
_SCALES = {"thousand": 10**3, "million": 10**6, "billion": 10**9, "bn": 10**9, "trillion": 10**12}
_FACTORS = {"dozen": 12, "hundred": 100}
_SHORT_SCALES = {"k": "thousand", "m": "million", "b": "billion"}
_PARTS = {"half": 2, "third": 3, "thirds": 3, "quarter": 4, "quarters": 4}
ROUND_NUMBERS = frozenset((*_SCALES, *_FACTORS, "half"))
"""They are amounts with no number before them: *hundreds of dogs*."""
_DIGITS = re.compile(
    r"\.\d{1,30}|-?(\d{1,3}(,\d{3}){1,9}|\d{1,30})(\.\d{1,30})?|\d{1,3}/[1-9]\d{0,2}"
)
_BOUNDS = classes(
    {
        "at_least": "at_least no_fewer_than no_less_than not_fewer_than not_less_than or_more",
        "more_than": "more_than over upwards_of in_excess_of",
        "less_than": "fewer_than less_than under",
        "at_most": "at_most no_more_than not_more_than up_to or_fewer or_less",
        "exactly": "exactly precisely just only",
        "about": "about around roughly approximately nearly almost some close_to an_estimated",
    }
)
_MONTH_NUMBERS = {name[:size]: n for n, name in enumerate(MONTHS, start=1) for size in (3, 4, 9)}
_YEAR = re.compile(r"1\d{3}|20\d\d")
_DAY = re.compile(r"\d\d?")
_ISO = re.compile(r"(\d{4})-(\d\d)-(\d\d)")
_PIECE = re.compile(
    r"\d{4}-\d\d-\d\d|(?:(?<![\w%])-)?\d+(?:[,./]\d+)*(?:(?:st|nd|rd|th|s)\b)?"
    r"|(?<![\w.])\.\d+|per cent\b|[^\W\d_]+\$?|[^\w\s,.]",
    re.IGNORECASE,
)
_LONGEST_NUMBER = 12


class Quantity(NamedTuple):
    """A number, with its bound and its unit."""

    number: Fraction
    bound: str = ""
    """``at_least``, ``more_than``, ``at_most``, ``less_than``, ``exactly``, ``about`` or empty."""
    upper: Fraction | None = None
    """For a range, its upper end. ``number`` is then the lower."""
    unit: str = ""
    """Such as ``dollar``, ``metre`` or ``percent``. Empty for a count."""

    def __str__(self) -> str:
        ends = "..".join(decimal(end) for end in (self.number, self.upper) if end is not None)
        return " ".join(filter(None, (self.bound, ends, self.unit)))


class Date(NamedTuple):
    """A part that the text does not give is 0. ``str`` gives ISO 8601, as in ``--05-03``."""

    year: int = 0
    month: int = 0
    day: int = 0

    def __str__(self) -> str:
        parts = (f"{part:02}" for part in self[1:] if part)
        return "-".join([f"{self.year:04}" if self.year else "-", *parts])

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


Value = Quantity | Date


def decimal(number: Fraction) -> str:
    return str(number.numerator) if number.denominator == 1 else f"{float(number):.12g}"


def pieces(text: str) -> list[str]:
    """A text or a word, cut as ``find_values`` needs it: ``$4.5m`` is three pieces."""
    text = re.sub(r"(?<=\d) (?=\d{3}\b)", ",", text.replace("_", " "))
    return ["per_cent" if p.lower() == "per cent" else p for p in _PIECE.findall(text)]


def read_value(text: str) -> Value | None:
    """The value that the whole text spells. A year alone is a number, and *3/4/1990* is nothing."""
    cut = pieces(text)
    return next((v for start, end, v in find_values(cut) if (start, end) == (0, len(cut))), None)


def read_ordinal(word: str) -> int | None:
    """The rank that one word gives.

    >>> [read_ordinal(word) for word in ("Third", "21st", "twenty-first", "three")]
    [3, 21, 21, None]
    """
    if digits := re.fullmatch(r"(\d{1,9})(st|nd|rd|th)", word := word.lower()):
        return int(digits[1])
    tens, _, last = word.rpartition("-")
    is_ordinal = last in _ORDINALS and (not tens or tens in _TENS.split())
    return _ADDED.get(tens, 0) + _ORDINALS[last] if is_ordinal else None


def read_label(word: str) -> int | None:
    """The number that one word gives to a name, as in *Chapter Three* and *Henry VIII*.

    >>> [read_label(word) for word in ("3", "Three", "III", "third", "Li")]
    [3, 3, 3, 3, None]
    """
    if roman := _ROMAN.fullmatch(word):
        return 10 * _ROMAN_TENS.index(roman[1]) + _ROMAN_UNITS.index(roman[2])
    parts = word.lower().split("-")
    if all(part in _ADDED for part in parts) and (number := _number(parts)) is not None:
        return int(number)
    return int(word) if re.fullmatch(r"[1-9]\d{0,8}", word) else read_ordinal(word)


def find_values(cut: Sequence[str]) -> Iterator[tuple[int, int, Value]]:
    """Each value among some ``pieces``, with its start and its end."""
    lower = [piece.lower() for piece in cut]
    start = 0
    while start < len(cut):
        found = _date(cut, lower, start) or _quantity(lower, start)
        if found:
            yield start, found[0], found[1]
        start = found[0] if found else start + 1


def as_year(value: Value | None, text: str) -> Date | None:
    """A number as a year, if it is written as one."""
    is_year = isinstance(value, Quantity) and _YEAR.fullmatch(text)
    return Date(int(text)) if is_year else None


def _date(cut: Sequence[str], lower: list[str], start: int) -> tuple[int, Date] | None:
    def at(place: int) -> str:
        return lower[place] if place < len(lower) else ""

    if iso := _ISO.fullmatch(lower[start]):
        end, (year, month, day) = start + 1, map(int, iso.groups())
    else:
        first, end = _day(lower, start)
        if first and at(end) == "of":
            end += 1
        elif lower[start].isalpha():  # "The first May was wet" has no day.
            first, end = 0, start
        month = _MONTH_NUMBERS.get(at(end), 0)
        if not month or cut[end].islower():
            return None
        # In "in May first prize went to Bo" the ordinal is no day.
        day, end = (first, end + 1) if first or at(end + 1).isalpha() else _day(lower, end + 1)
        end += at(end) == "of" and bool(_YEAR.fullmatch(at(end + 1)))
        year = int(at(end)) if _YEAR.fullmatch(at(end)) else 0
        end += bool(year)
    is_real = 0 < month < 13 and day <= monthrange(year or 2000, month)[1]
    return (end, Date(year, month, day)) if is_real else None


def _day(lower: list[str], start: int) -> tuple[int, int]:
    """The day of a month and where it ends, or 0 and ``start``."""
    for size in (3, 1):
        text = "".join(lower[start : start + size])
        day = int(text) if _DAY.fullmatch(text) else read_ordinal(text) or 0
        if 0 < day < 32 and (size == 1 or lower[start + 1 : start + 2] == ["-"]):
            return day, start + size
    return 0, start


def _quantity(lower: list[str], start: int) -> tuple[int, Quantity] | None:
    sizes = (n for n in (3, 2, 1) if "_".join(lower[start : start + n]) in _BOUNDS)
    size = 0 if lower[start] == "or" else next(sizes, 0)
    bound = _BOUNDS.get("_".join(lower[start : start + size]), "")
    is_between = lower[start] == "between"
    if not (first := _amount(lower, start + size + is_between)):
        return None
    end, number, unit = first
    if lower[end : end + 2] == ["out", "of"] and not unit:
        is_ratio = lower[end + 2 : end + 3] == ["every"]  # Then there may be any number more.
        whole = _amount(lower, end + 2 + is_ratio)
        if whole and number <= whole[1] and not whole[2]:
            return whole[0], Quantity(number, "at_least" if is_ratio else bound)
    upper = None
    joints = ["and"] if is_between else ["to", "-", "–", "or"]
    # "From 5 to 7" is more often a change than a range, and "1901–1980" is two dates.
    is_apart = lower[start - 1 : start] == ["from"] or _YEAR.fullmatch(lower[end - 1])
    second = _amount(lower, end + 1) if end < len(lower) and lower[end] in joints else None
    if second and not is_apart and unit in ("", second[2]):
        scale = next((_SCALES[w] for w in lower[end : second[0]] if w in _SCALES), 1)
        low = number * scale if number * scale < second[1] else number
        if low < second[1]:
            number, (end, upper, unit) = low, second
    if is_between and upper is None:
        return None
    if lower[end : end + 1] == ["or"] and (later := _BOUNDS.get("_".join(lower[end : end + 2]))):
        end, bound = end + 2, later
    return end, Quantity(number, bound, upper, unit)


def _amount(lower: list[str], start: int) -> tuple[int, Fraction, str] | None:
    """A number, with a currency before it or a unit after it."""
    start += lower[start : start + 2] == ["us", "$"]
    unit = _CURRENCIES.get(lower[start], "") if start < len(lower) else ""
    start += bool(unit)
    run: list[str] = []
    for word in lower[start : start + _LONGEST_NUMBER]:
        word = _SHORT_SCALES.get(word, word) if unit and run else word
        is_joint = word == "a" or (bool(run) and word in ("and", "of", "-"))
        if not (is_joint or _is_numeral(word)):
            break
        run.append(word)
    while run and (number := _number(run)) is None:
        run.pop()
    if not run or number is None:
        return None
    end = start + len(run)
    after = end + (lower[end : end + 1] in (["-"], ["a"], ["an"]) and not unit)
    if after < len(lower) and unit in ("", UNITS.get(lower[after])) and lower[after] in UNITS:
        if after == end or lower[end] == "-" or run == ["half"]:
            return after + 1, number, UNITS[lower[after]]
    return None if run == ["half"] else (end, number, unit)


def _is_numeral(word: str) -> bool:
    is_word = word in _ADDED or word in _SCALES or word in _FACTORS or word in _PARTS
    return is_word or bool(_DIGITS.fullmatch(word))


def _number(run: list[str]) -> Fraction | None:
    """None unless all of the words make one number."""
    if not _is_numeral(run[-1]) or (run[-1] in _PARTS and run[-1] != "half" and len(run) < 3):
        return None
    total = Fraction(0)
    current: Fraction | None = None
    for before, word, after in zip(["", *run], run, [*run[1:], ""], strict=False):
        if word in _SCALES:
            total, current = total + (1 if current is None else current) * _SCALES[word], None
        elif word in _FACTORS:
            current = (current or Fraction(1)) * _FACTORS[word]
        elif word in _PARTS:
            if before == "a" and current:
                current += Fraction(1, _PARTS[word])
            elif total:
                return None
            else:
                current = (current or Fraction(1)) / _PARTS[word]
        elif word in _ADDED and (current or 0) % (10 if _ADDED[word] < 10 else 100) == 0:
            current = (current or Fraction(0)) + _ADDED[word]
        elif not before and _DIGITS.fullmatch(word):
            current = Fraction(word.replace(",", ""))
        elif not _joins(before, word, after):
            return None
    return total + (current or 0)


def _joins(before: str, word: str, after: str) -> bool:
    """*Two hundred and five*, *two and a half*, *a quarter of a million*, *twenty-one*."""
    if word == "a":
        is_large = after in _SCALES or after in _FACTORS
        return (is_large and before != "and") or (after in _PARTS and before in ("", "and"))
    return {
        "and": after == "a" or before in _SCALES or before in _FACTORS,
        "of": before in _PARTS and after == "a",
        "-": before.isalpha() and after.isalpha(),
    }.get(word, False)
