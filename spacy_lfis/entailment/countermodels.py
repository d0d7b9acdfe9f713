"""A search for a world in which some formulas all hold, by forward chaining (the *chase*).

Such a world shows that they do not conflict. Z3 is quick to find a conflict, but in a text with
hundreds of things it seldom finds that there is none.
"""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from itertools import product

from spacy_lfis.entailment.formulas import EQUALS, Atom, Box, Symbol

_Row = tuple[str, ...]
_Bindings = dict[str, str | None]
"""The variables in scope. Those that have no value yet map to None."""


class _StuckError(Exception):
    pass


def has_model(formulas: Sequence[Box], limit: int) -> bool:
    """False settles nothing: the search never takes a choice back, and stops at ``limit`` steps."""
    for choice in (0, -1) if any(b.kind == "or" for f in formulas for b in f.boxes()) else (0,):
        try:
            _World(formulas, limit, choice).complete()
        except _StuckError:
            continue
        return True
    return False


class _World:
    """Just the facts that the formulas have called for. All else is false."""

    def __init__(self, formulas: Sequence[Box], steps: int, choice: int) -> None:
        self._formulas, self._steps, self._choice = formulas, steps, choice
        self._facts: defaultdict[Symbol, dict[_Row, None]] = defaultdict(dict)
        self._index: defaultdict[tuple[Symbol, int, str], list[_Row]] = defaultdict(list)
        """The facts of a predicate that have a value in a place."""
        self._same: dict[str, str] = {}
        self._things = {"": None}
        self._has_grown = False

    def complete(self) -> None:
        """Ends after a round that needed nothing new, and so has checked every formula."""
        parts: list[Atom | Box] = []
        for formula in self._formulas:
            is_list = formula.kind == "and" and not formula.variables
            parts += formula.conditions if is_list else [formula]
        for atom in (part for part in parts if isinstance(part, Atom)):
            self._make(atom, {}, True)
        self._has_grown = True
        while self._has_grown:
            self._has_grown = False
            for box in (part for part in parts if isinstance(part, Box)):
                self._make(box, {}, True)

    def _make(self, part: Atom | Box, known: _Bindings, truth: bool) -> None:
        if isinstance(part, Atom):
            if self._holds(part, known) != truth:
                self._add(part, known, truth)
        elif part.kind == "or":
            if not (truth and self._holds(part, known)):
                for one in [part.conditions[self._choice]] if truth else part.conditions:
                    self._make(one, known, truth)
        elif truth == (part.kind in ("and", "then")):
            self._make_instance(part, known)
        else:
            for found in list(self._instances(part, known)):
                inner = [own for own in part.conditions if isinstance(own, Box)]
                if not inner:
                    raise _StuckError
                is_rule = part.kind == "if"
                self._make(inner[0 if is_rule else self._choice], found, is_rule)

    def _make_instance(self, box: Box, known: _Bindings) -> None:
        if not box.variables or next(self._instances(box, known), None) is None:
            # What is made for made-up things is made only once, so the world stays finite.
            given = [value for value in known.values() if value and " " not in value]
            made = {name: " ".join([str(id(box)), name, *given]) for name in box.variables}
            for place, part in enumerate(box.conditions):
                self._make(part, known | made, not (box.kind == "if" and place == 0))

    def _add(self, atom: Atom, known: _Bindings, truth: bool) -> None:
        if not truth:
            raise _StuckError
        self._has_grown = True
        values = tuple(self._value(term, known) or "" for term in atom.args)
        if atom.symbol != EQUALS:
            self._record(atom.symbol, values)
            return
        old, new = values
        self._same = {term: new if own == old else own for term, own in self._same.items()}
        self._same[old] = new
        del self._things[old]
        facts, self._facts, self._index = self._facts, defaultdict(dict), defaultdict(list)
        for symbol, rows in facts.items():
            for row in rows:
                self._record(symbol, tuple(new if value == old else value for value in row))

    def _record(self, symbol: Symbol, row: _Row) -> None:
        self._facts[symbol][row] = None
        for place, value in enumerate(row):
            self._index[symbol, place, value].append(row)

    def _value(self, term: str, known: _Bindings) -> str | None:
        if (value := known.get(term, term)) is None:
            return None
        value = self._same.get(value, value)
        if value not in self._things:
            self._things[value], self._has_grown = None, True
        return value

    def _holds(self, part: Atom | Box, known: _Bindings) -> bool:
        if isinstance(part, Atom):
            values = tuple(self._value(term, known) for term in part.args)
            is_same = part.symbol == EQUALS and values[0] == values[1]
            return is_same or values in self._facts[part.symbol]
        if part.kind == "or":
            return any(self._holds(one, known) for one in part.conditions)
        has_instance = next(self._instances(part, known), None) is not None
        return has_instance == (part.kind in ("and", "then"))

    def _instances(self, box: Box, known: _Bindings) -> Iterator[_Bindings]:
        """The values that meet a box's conditions; of an ``if``, those that break the rule."""
        atoms = [c for c in box.conditions if isinstance(c, Atom) and c.symbol != EQUALS]
        if not all(self._facts[atom.symbol] for atom in atoms):
            return
        rest = [part for part in box.conditions if isinstance(part, Box) or part.symbol == EQUALS]
        free = dict.fromkeys(box.variables)
        for found in self._matches(atoms, known | free, rest):
            if all(
                self._holds(part, found) != (box.kind == "if" and part is box.conditions[0])
                for part in rest
            ):
                yield found

    def _matches(
        self, atoms: list[Atom], known: _Bindings, rest: list[Atom | Box]
    ) -> Iterator[_Bindings]:
        """A variable that only the rest of the conditions speak of may be anything."""
        if not atoms:
            free = {name for name, value in known.items() if value is None}
            inner = Box(conditions=rest).atoms() if free else ()
            names = sorted(free.intersection(term for atom in inner for term in atom.args))
            for things in product(list(self._things) if names else (), repeat=len(names)):
                self._spend(1)
                yield known | dict(zip(names, things, strict=True))
            return
        options = ((self._rows(atom, known), atom) for atom in atoms)
        rows, atom = min(options, key=lambda option: len(option[0]))
        others = [other for other in atoms if other is not atom]
        self._spend(len(rows))
        for row in [row for row in rows if len(row) == len(atom.args)]:
            pairs = list(zip(atom.args, row, strict=True))
            found = {term: value for term, value in pairs if known.get(term, term) is None}
            if all(self._value(term, known | found) == value for term, value in pairs):
                yield from self._matches(others, known | found, rest)

    def _rows(self, atom: Atom, known: _Bindings) -> Collection[_Row]:
        """A short list that has all the facts that the atom could be."""
        values = enumerate(self._value(term, known) for term in atom.args)
        lists = (self._index[atom.symbol, n, value] for n, value in values if value is not None)
        return min([self._facts[atom.symbol], *lists], key=len)

    def _spend(self, steps: int) -> None:
        self._steps -= steps
        if self._steps < 0:
            raise _StuckError
