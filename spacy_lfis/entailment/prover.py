"""Z3, asked whether some of a list of formulas can be true together."""

from collections.abc import Collection, Sequence
from functools import cached_property
from typing import Literal

import z3

from spacy_lfis.entailment.countermodels import has_model
from spacy_lfis.entailment.formulas import EQUALS, Atom, Box, Symbol, write

_STEP = 10
"""A step of our own search takes as long as about so many of Z3's."""


class Prover:
    """The limit counts Z3's own steps, so the same problem always ends the same way."""

    def __init__(self, formulas: Sequence[Box], limit: int) -> None:
        self.formulas, self._limit = formulas, limit
        self.ran_out = False

    @cached_property
    def _z3(self) -> tuple[z3.Solver, list[z3.BoolRef]]:
        """The solver, and a switch for each formula."""
        # A context of its own: what earlier problems left in a shared one changes the search.
        context = z3.Context()
        solver = z3.SimpleSolver(ctx=context)
        solver.set("rlimit", self._limit)
        solver.set("ctrl_c", False)  # Z3 would take Ctrl-C for a search that ran out.
        notation = _SmtLib()
        texts = [write(formula, notation) for formula in self.formulas]
        lines = ["(declare-sort U 0)"]
        lines += [f"(declare-const {name} U)" for name in notation.terms.values()]
        lines += [
            f"(declare-fun {name} ({'U ' * n}) Bool)" for (_, n), name in notation.symbols.items()
        ]
        lines += [
            f"(declare-const f{n} Bool)(assert (=> f{n} {text}))" for n, text in enumerate(texts)
        ]
        solver.from_string("\n".join(lines))
        return solver, [z3.Bool(f"f{n}", context) for n in range(len(texts))]

    def conflict(self, chosen: Collection[int]) -> set[int] | None:
        """Some of the chosen formulas that cannot all be true, if such are found."""
        if has_model([self.formulas[n] for n in sorted(chosen)], self._limit // _STEP):
            return None
        solver, switches = self._z3
        result = solver.check(*(switches[n] for n in sorted(chosen)))
        self.ran_out |= result == z3.unknown
        if result != z3.unsat:
            return None
        return {int(switch.decl().name()[1:]) for switch in solver.unsat_core()}


class _SmtLib:
    """Every name is a number, so no word is ever read as syntax."""

    true = "true"

    def __init__(self) -> None:
        self.symbols: dict[tuple[Symbol, int], str] = {}
        self.terms: dict[str, str] = {}

    def _term(self, term: str) -> str:
        return self.terms.setdefault(term, f"t{len(self.terms)}")

    def atom(self, atom: Atom, variables: set[str]) -> str:
        key = atom.symbol, len(atom.args)
        name = (
            "=" if atom.symbol == EQUALS else self.symbols.setdefault(key, f"p{len(self.symbols)}")
        )
        return f"({name} {' '.join(map(self._term, atom.args))})"

    def join(self, connective: Literal["and", "or", "if"], parts: list[str]) -> str:
        return f"({'=>' if connective == 'if' else connective} {' '.join(parts)})"

    def negate(self, body: str) -> str:
        return f"(not {body})"

    def bind(self, universal: bool, variables: list[str], parts: list[str]) -> str:
        declared = " ".join(f"({self._term(variable)} U)" for variable in variables)
        return f"({'forall' if universal else 'exists'} ({declared}) (and {' '.join(parts)}))"
