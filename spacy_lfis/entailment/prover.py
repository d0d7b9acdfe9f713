"""Z3, asked whether some of a list of formulas can be true together."""

from collections.abc import Collection, Sequence
from typing import Literal

import z3

from spacy_lfis.entailment.formulas import EQUALS, Atom, Box, Symbol, write


class Prover:
    """The limit counts Z3's own steps, so the same problem always ends the same way."""

    def __init__(self, formulas: Sequence[Box], limit: int) -> None:
        # A context of its own: what earlier problems left in a shared one changes the search.
        self._context = z3.Context()
        self._solver = z3.SimpleSolver(ctx=self._context)
        self._solver.set("rlimit", limit)
        notation = _SmtLib()
        texts = [write(formula, notation) for formula in formulas]
        lines = ["(declare-sort U 0)"]
        lines += [f"(declare-const {name} U)" for name in notation.terms.values()]
        lines += [
            f"(declare-fun {name} ({'U ' * n}) Bool)" for (_, n), name in notation.symbols.items()
        ]
        lines += [
            f"(declare-const f{n} Bool)(assert (=> f{n} {text}))" for n, text in enumerate(texts)
        ]
        self._solver.from_string("\n".join(lines))
        self._switches = [z3.Bool(f"f{n}", self._context) for n in range(len(texts))]
        self.ran_out = False

    def conflict(self, chosen: Collection[int]) -> set[int] | None:
        """Some of the chosen formulas that cannot all be true, if such are found."""
        result = self._solver.check(*(self._switches[n] for n in sorted(chosen)))
        self.ran_out |= result == z3.unknown
        if result != z3.unsat:
            return None
        return {int(switch.decl().name()[1:]) for switch in self._solver.unsat_core()}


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
