"""A formula as nested boxes, in the manner of Discourse Representation Theory.

A term is a string: a variable if a box around it declares it, and otherwise a constant.
"""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import Literal, NamedTuple, Protocol

Kind = Literal["and", "not", "or", "if", "then"]


class Symbol(NamedTuple):
    """
    >>> print(Symbol("3.5", "a"), Symbol("fond", "a", "of_p", indexed=True), Symbol("object"))
    3_2e_5_a fond_a_of_p_in object
    """

    word: str
    pos: str = ""
    """``n v a r``, ``p``, ``pron``, ``poss`` or ``num``. Empty for a relation such as a role."""
    variant: str = ""
    """What sets a use of the word apart: ``more`` for a comparative, ``of_p`` with its *of*."""
    indexed: bool = False
    """Whether an event comes first among the arguments: the word holds in that event."""
    sense: int | None = None

    def __str__(self) -> str:
        if not self.pos:
            return self.word
        suffixes = (f"{self.pos}{self.sense or ''}", escape(self.variant), "in" * self.indexed)
        return "_".join([escape(self.word), *filter(None, suffixes)])

    def __call__(self, *args: str) -> "Atom":
        return Atom(self, args)


class Atom(NamedTuple):
    symbol: Symbol
    args: tuple[str, ...]


EQUALS = Symbol("=")
OBJECT = Symbol("object")
OF, IN, WITH = (Symbol(word, "p") for word in ("of", "in", "with"))
COMPOUND = Symbol("nn")
WORDED = Symbol("worded")
"""Ties a thing or event to the very words that describe it, where no weaker ones would do."""
REAL = Symbol("real")
"""What exists, and is not only wanted or talked about."""
PARTICULAR = Symbol("particular")
"""What a generic sentence is taken to cover."""
WHOLE = Symbol("whole")
"""A plural that is not said to be only some of its kind."""
MANY, SEVERAL = Symbol("many", "a"), Symbol("several", "a")
PLURAL = Symbol("2", "num", "at_least")
PERSON = Symbol("person", "n")


@dataclass(eq=False, slots=True)
class Box:
    """A conjunction. An ``or`` holds only its choices. An ``if`` holds its ``then`` first, and its
    variables are universal."""

    kind: Kind = "and"
    variables: list[str] = field(default_factory=list)
    conditions: "list[Atom | Box]" = field(default_factory=list)

    def negation(self) -> "Box":
        return self._child("not")

    def choices(self, count: int) -> "list[Box]":
        disjunction = self._child("or")
        return [disjunction._child("and") for _ in range(count)]

    def implication(self) -> "tuple[Box, Box]":
        condition = self._child("if")
        return condition, condition._child("then")

    def boxes(self) -> "list[Box]":
        """This box and all inside it, each before its own."""
        found = [self]
        for box in found:
            found.extend(child for child in box.conditions if isinstance(child, Box))
        return found

    def atoms(self) -> Iterator[Atom]:
        return (c for box in self.boxes() for c in box.conditions if isinstance(c, Atom))

    def _child(self, kind: Kind) -> "Box":
        child = Box(kind)
        self.conditions.append(child)
        return child


def implies(given: Iterable[Atom], then: Iterable[Atom], *, deny: bool = False) -> Box:
    """Terms such as ``x1`` and ``e1`` are variables: universal if given, else existential."""
    root = Box()
    condition, result = root.implication()
    result = result.negation() if deny else result
    for box, atoms in ((condition, list(given)), (result, list(then))):
        box.conditions += atoms
        terms = dict.fromkeys(arg for atom in atoms for arg in atom.args if is_variable(arg))
        box.variables += [term for term in terms if term not in condition.variables]
    return root


def is_variable(term: str) -> bool:
    return term[0] in "xe" and term[1:].isdecimal()


def is_event(term: str) -> bool:
    """A variable such as ``e1``, or the constant ``s2_e1`` that was one."""
    last = term.rpartition("_")[2]
    return last[:1] == "e" and last[1:].isdecimal()


class Notation(Protocol):
    """``join`` and ``bind`` get at least two parts and one variable."""

    true: str

    def atom(self, atom: Atom, variables: set[str]) -> str: ...
    def join(self, connective: Literal["and", "or", "if"], parts: list[str]) -> str: ...
    def negate(self, body: str) -> str: ...
    def bind(self, universal: bool, variables: list[str], parts: list[str]) -> str:
        """Quantify the conjunction of the parts."""


def conjoin(parts: list[str], notation: Notation) -> str:
    parts = [part for part in parts if part != notation.true] or [notation.true]
    return notation.join("and", parts) if len(parts) > 1 else parts[0]


def write(root: Box, notation: Notation) -> str:
    boxes = root.boxes()
    used = {arg for atom in root.atoms() for arg in atom.args}
    declared = {variable for box in boxes for variable in box.variables}
    texts: dict[Box, str] = {}
    for box in reversed(boxes):
        # Entities, then events, then what is denied or supposed of them: that reads best.
        atoms = dict.fromkeys(c for c in box.conditions if isinstance(c, Atom))
        parts = [notation.atom(atom, declared) for atom in sorted(atoms, key=_is_of_event)]
        inner = [texts.pop(c) for c in box.conditions if isinstance(c, Box)]
        variables = sorted(used.intersection(box.variables), key=_order)
        if box.kind == "or":
            texts[box] = notation.join("or", inner) if len(inner) > 1 else inner[0]
            continue
        if box.kind == "if":
            then, *conditions = inner
            parts += conditions
            if parts and then != notation.true:
                then = notation.join("if", [conjoin(parts, notation), then])
            parts, inner = [then], []
        body = conjoin(parts + inner, notation)
        if variables and body != notation.true:
            body = notation.bind(box.kind == "if", variables, parts + inner)
        texts[box] = notation.negate(body) if box.kind == "not" else body
    return texts[root]


def _is_of_event(atom: Atom) -> bool:
    return is_event(atom.args[0])


def _order(variable: str) -> tuple[bool, int, str]:
    return variable[0] == "e", len(variable), variable


def constant(name: str) -> str:
    """A name that NLTK would take for a variable gets a ``_``.

    >>> constant("Dr._Lee"), constant("B12")
    ('Dr_2e__Lee', 'B12_')
    """
    symbol = escape(name)
    return f"{symbol}_" if re.fullmatch(r"\w\d*", symbol) else symbol


def escape(word: str) -> str:
    """Letters and digits stay, a hyphen between letters is ``_``, and the rest is hexadecimal."""
    word = re.sub(r"(?<=[^\W\d])-(?=[^\W\d])", "_", word)
    return re.sub(r"\W", lambda match: f"_{ord(match[0]):x}_", word)
