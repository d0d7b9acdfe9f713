"""A formula as nested boxes, in the manner of Discourse Representation Theory.

Nobody declares a variable: each is bound at the lowest box that holds all its uses, so the formula
is closed whatever was put where. Nothing here recurses, since sentences can nest very deeply.
"""

import re
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Literal

TRUE = "all x.(x = x)"
# NLTK refuses a formula nested 200 deep, and each operand or variable in a row adds a level.
_LONGEST_ROW = 30


@dataclass(frozen=True, slots=True)
class Atom:
    symbol: str
    args: tuple[str, ...]


@dataclass(eq=False, slots=True)
class Box:
    """A conjunction. An ``or`` holds only its choices, and an ``if`` holds its ``then``."""

    kind: Literal["and", "not", "or", "if", "then"] = "and"
    parent: "Box | None" = None
    depth: int = 0
    conditions: "list[Atom | Box]" = field(default_factory=list)

    def negation(self) -> "Box":
        return self._child("not")

    def choices(self, count: int) -> "list[Box]":
        disjunction = self._child("or")
        return [disjunction._child("and") for _ in range(count)]

    def implication(self) -> "tuple[Box, Box]":
        condition = self._child("if")
        return condition, condition._child("then")

    def within(self, other: "Box") -> bool:
        return self.shared_with(other) is other

    def shared_with(self, other: "Box") -> "Box":
        """The lowest box that holds both."""
        box = self
        while box is not other:
            if box.depth < other.depth:
                box, other = other, box
            box = box.parent or other
        return box

    def _child(self, kind: Literal["and", "not", "or", "if", "then"]) -> "Box":
        child = Box(kind, self, self.depth + 1)
        self.conditions.append(child)
        return child


def render(root: Box, term: Callable[[str], str], prefix: str | None = None) -> str:
    """NLTK's notation. With a prefix, the root's variables become constants that start with it.

    >>> root = Box(conditions=[Atom("dog", ("x1",))])
    >>> root.negation().conditions.append(Atom("bark", ("e1", "x1")))
    >>> render(root, str)
    'exists x1.(dog(x1) & -exists e1.(bark(e1,x1)))'
    """
    boxes = [root]
    for box in boxes:
        boxes.extend(child for child in box.conditions if isinstance(child, Box))
    bound = _binders(boxes, term)
    constants = {v: prefix + v for v in bound.pop(root, ())} if prefix else {}

    def write(atom: Atom) -> str:
        args = [constants.get(name := term(arg), name) for arg in atom.args]
        return f"({' = '.join(args)})" if atom.symbol == "=" else f"{atom.symbol}({','.join(args)})"

    texts: dict[Box, str] = {}
    for box in reversed(boxes):
        # Entities, then events, then what is denied or supposed of them: that reads best.
        atoms = [c for c in box.conditions if isinstance(c, Atom)]
        atoms.sort(key=lambda atom: atom.args[0][0] == "e")
        parts = list(dict.fromkeys(map(write, atoms)))
        children = [texts.pop(c) for c in box.conditions if isinstance(c, Box)]
        variables = sorted(bound.get(box, ()), key=lambda v: (v[0] == "e", int(v[1:])))
        if box.kind == "or":
            texts[box] = _join(" | ", children)
        elif box.kind == "if":
            then, *conditions = children
            body = f"({conjoin(parts + conditions)} -> {then})" if parts or conditions else then
            texts[box] = TRUE if then == TRUE else _bind("all", variables, body)
        else:
            body = _exists(variables, parts + children)
            texts[box] = f"-{body}" if box.kind == "not" else body
    return texts[root]


def is_variable(term: str) -> bool:
    return term[0] in "xe" and term[1:].isdecimal()


def _binders(boxes: list[Box], term: Callable[[str], str]) -> dict[Box, list[str]]:
    homes: dict[str, Box] = {}
    for box in boxes:
        for atom in box.conditions:
            if isinstance(atom, Atom):
                for variable in filter(is_variable, map(term, atom.args)):
                    homes[variable] = box.shared_with(homes.get(variable, box))
    bound = defaultdict(list)
    for variable, box in homes.items():
        bound[box.parent if box.kind == "or" and box.parent else box].append(variable)
    return bound


def conjoin(parts: list[str]) -> str:
    parts = [part for part in parts if part != TRUE]
    return _join(" & ", parts) if parts else TRUE


def _join(operator: str, parts: list[str]) -> str:
    while len(parts) > 1:
        rows = (parts[i : i + _LONGEST_ROW] for i in range(0, len(parts), _LONGEST_ROW))
        parts = [f"({operator.join(row)})" if len(row) > 1 else row[0] for row in rows]
    return parts[0]


def _exists(variables: list[str], parts: list[str]) -> str:
    """Where variables are too many for one row, each binds just the parts that use it."""
    while len(variables) > _LONGEST_ROW:
        users: dict[str, list[int]] = {variable: [] for variable in variables}
        for position, part in enumerate(parts):
            for variable in users.keys() & re.findall(r"\w+", part):
                users[variable].append(position)
        # A part is wrapped once a round, so even a long chain ends up shallow.
        wrapped: set[int] = set()
        narrowed = {}
        for variable in sorted(variables, key=lambda variable: len(users[variable])):
            if wrapped.isdisjoint(users[variable]):
                wrapped.update(users[variable])
                body = conjoin([parts[position] for position in users[variable]])
                narrowed[variable] = _bind("exists", [variable], body)
        parts = [*(p for i, p in enumerate(parts) if i not in wrapped), *narrowed.values()]
        variables = [variable for variable in variables if variable not in narrowed]
    return _bind("exists", variables, conjoin(parts))


def _bind(quantifier: str, variables: list[str], body: str) -> str:
    if not variables:
        return body
    return f"{quantifier} {' '.join(variables)}.{body if body[0] == '(' else f'({body})'}"
