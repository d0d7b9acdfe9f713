"""Numerals with their bounds, dates, and *of* after a quantifier.

Parsers disagree on the tree of *at most ten* or *July 4th, 1994*, so these are read from the words.
"""

from collections import defaultdict
from dataclasses import dataclass, field
from fractions import Fraction

from spacy_lfis.doc.form import LogicalForm, Predicate
from spacy_lfis.entailment.scope.wording import Wording
from spacy_lfis.entailment.values import Date, date, number
from spacy_lfis.entailment.vocabulary import words

_BOUNDS = {
    tuple(phrase.split()): bound
    for bound, phrases in {
        "at_least": "at least, no fewer than, no less than, not fewer than, not less than",
        "more_than": "more than, over, upwards of",
        "less_than": "fewer than, less than, under",
        "at_most": "at most, no more than, not more than, up to",
        "exactly": "exactly, precisely, just, only",
        "about": "about, around, roughly, approximately, nearly, almost, some, close to",
    }.items()
    for phrase in phrases.split(", ")
}
_LATER_BOUNDS: dict[tuple[str, ...], str] = {
    ("or", "more"): "at_least",
    ("or", "fewer"): "at_most",
    ("or", "less"): "at_most",
}
_ALSO_PREPOSITIONS = words("over under about around up close")
_TIME_PREPOSITIONS = words("in on since before after until till by during from to of throughout")
_PARTITIVES = words("all each none neither both any some most many few several much either")
MANY = words("lot lots plenty")
_LONGEST_DATE = 30


@dataclass(slots=True)
class Amount:
    value: Fraction | None
    """None for *two or three* and the like."""
    bound: str
    numerals: list[Predicate]


@dataclass
class Amounts:
    of: dict[str, Amount] = field(default_factory=dict)
    dates: dict[str, Date] = field(default_factory=dict)
    partitives: dict[str, str] = field(default_factory=dict)
    """The quantifier of *most of the dogs*, by its variable."""
    same: dict[str, str] = field(default_factory=dict)
    """From a variable to the one that stands for it."""
    silent: set[Predicate] = field(default_factory=set)

    def whole(self, variable: str) -> str:
        for _ in self.same:
            if variable not in self.same:
                break
            variable = self.same[variable]
        return variable

    def merge(self, variable: str, into: str) -> None:
        variable, into = self.whole(variable), self.whole(into)
        if variable != into and variable[0] == into[0] == "x":
            self.same[variable] = into


def read_amounts(form: LogicalForm, wording: Wording, for_proof: bool) -> Amounts:
    found = Amounts()
    for predicate in form.predicates:
        if predicate.rule == "compound":
            found.merge(predicate.args[-1], predicate.args[0])
    _read_dates(form, wording, found, for_proof)
    _read_numerals(form, wording, found)
    if for_proof:
        _read_partitives(form, wording, found)
    found.of = {found.whole(variable): amount for variable, amount in found.of.items()}
    return found


def _read_dates(form: LogicalForm, wording: Wording, found: Amounts, for_proof: bool) -> None:
    extents = {entity.variable: (entity.start_char, entity.end_char) for entity in form.entities}
    naming: defaultdict[str, list[Predicate]] = defaultdict(list)
    for word in form.predicates:
        if word.pos == "n" or word.rule == "compound" or (word.pos == "a" and _is_numeral(word)):
            naming[found.whole(word.args[0])].append(word)
    for variable, nouns in sorted(naming.items(), key=lambda item: item[1][0].start_char):
        if nouns[0] in found.silent:
            continue
        narrow = min(n.start_char for n in nouns), max(n.end_char for n in nouns)
        for start, end in (extents.get(variable, narrow), narrow):
            text = wording.text(start, min(end, start + _LONGEST_DATE + 1))
            if len(text) > _LONGEST_DATE or not (day := date(text)):
                continue
            follows_preposition = not _TIME_PREPOSITIONS.isdisjoint(wording.before(start, 1))
            is_clear = not text.islower() if day.month else follows_preposition
            if is_clear and (for_proof or sum(map(bool, day)) > 1):
                found.dates[variable] = day
                _absorb(wording.predicates(start, end), variable, found)
                break


def _read_numerals(form: LogicalForm, wording: Wording, found: Amounts) -> None:
    runs: defaultdict[str, list[Predicate]] = defaultdict(list)
    nouns: dict[str, Predicate] = {}
    plurals = {entity.variable for entity in form.entities if entity.number == "plural"}
    openers = {p.args[1]: p.args[0] for p in form.predicates if p.rule == "compound"}
    for word in form.predicates:
        if word.name == "few" and wording.before(word.start_char, 3) == ["at", "least", "a"]:
            start = wording.start_of(word.start_char, 3)
            _absorb(wording.predicates(start, word.start_char), word.args[0], found)
        if openers.get(word.args[0]) in plurals and word.name.isalpha() and _is_numeral(word):
            found.merge(word.args[0], openers[word.args[0]])
        if word.pos in ("a", "n") and word.args[0][0] == "x" and word not in found.silent:
            variable = found.whole(word.args[0])
            if word.pos == "n" and not _is_numeral(word):
                nouns.setdefault(variable, word)
            elif _is_numeral(word) and not _is_label(word, nouns.get(variable), wording):
                runs[variable].append(word)
    for variable, numerals in runs.items():
        start, end = numerals[0].start_char, numerals[-1].end_char
        bound, size = _bound_before(start, wording)
        if later := _LATER_BOUNDS.get(tuple(wording.after(end, 2))):
            bound = later
            found.silent.update(wording.predicates(end, end + len(" or more"))[:2])
        value = number(wording.text(start, end))
        found.of[variable] = Amount(value, bound, numerals)
        _absorb(wording.predicates(wording.start_of(start, size), start), variable, found)
        found.silent.update(numerals)


def _is_numeral(word: Predicate) -> bool:
    return number(word.name) is not None


def _is_label(numeral: Predicate, noun: Predicate | None, wording: Wording) -> bool:
    """*Room 12*, *a blue one*."""
    if numeral.name == "one" and numeral.pos == "n":
        return wording.after(numeral.end_char, 1) != ["of"]
    return noun is not None and noun.name.isalpha() and noun.end_char + 1 == numeral.start_char


def _bound_before(char: int, wording: Wording) -> tuple[str, int]:
    for size in (3, 2, 1):
        phrase = tuple(wording.before(char, size))
        if len(phrase) < size or phrase not in _BOUNDS:
            continue
        inside = wording.predicates(wording.start_of(char, size), char)
        if phrase[0] not in _ALSO_PREPOSITIONS or all(p.rule != "preposition" for p in inside):
            return _BOUNDS[phrase], size
    return "", 0


def _absorb(predicates: list[Predicate], variable: str, found: Amounts) -> None:
    """Words that are part of a value give no predicate, and no entity of their own."""
    for word in predicates:
        if word.pos != "v" and word.rule != "coordination":
            found.silent.add(word)
            if word.rule in ("noun", "pronoun"):
                found.merge(word.args[0], variable)


def _read_partitives(form: LogicalForm, wording: Wording, found: Amounts) -> None:
    """*Most of the dogs* is read as *most dogs*, and *a lot of time* as *much time*."""
    entities = {entity.variable: entity for entity in form.entities}
    nouns = {found.whole(p.args[0]) for p in form.predicates if p.pos == "n" and p.name.islower()}
    before = {word.end_char + 1: word for word in form.predicates if word.rule != "compound"}
    for link in form.predicates:
        is_of = link.name == "of" and link.rule == "preposition"
        if not is_of or link in found.silent or link.start_char not in before:
            continue
        word, (part, whole) = before[link.start_char], map(found.whole, link.args)
        if found.whole(word.args[0]) != part or whole not in nouns or whole not in entities:
            continue
        is_many = word.name in MANY and wording.before(word.start_char, 1) != ["the"]
        is_counted = word.name in _PARTITIVES or (part in found.of and _is_numeral(word))
        if is_many or (is_counted and entities[whole].number == "plural"):
            found.silent.update((word, link))
            found.of.pop(whole, None)
            found.merge(whole, part)
            found.partitives[part] = "many" if is_many else word.name
