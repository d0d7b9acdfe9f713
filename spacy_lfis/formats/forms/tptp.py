"""Problems in TPTP's first-order form, which E, Vampire and most other provers read."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import TYPE_CHECKING, Literal

from spacy.tokens import Doc

from spacy_lfis.entailment.axioms.rules import ASSUMPTIONS, Rule, assumed_names
from spacy_lfis.entailment.formulas import EQUALS, Atom, Box, conjoin, write
from spacy_lfis.entailment.problem import Axioms, Problem, conjunction, read_arguments, translate

if TYPE_CHECKING:
    from spacy_lfis.formats.writing import Annotated, Output

_HEADER = "% spacy_lfis TPTP, format 1\n"


def to_tptp(
    premises: Doc | Iterable[Doc],
    hypothesis: Doc | None = None,
    *,
    axioms: Axioms = (),
    assume: str | Iterable[str] = (),
    without: str | Iterable[str] = (),
) -> str:
    """The premises, the axioms that their words call for, and the hypothesis as the conjecture.

    The arguments are those of ``entails``.

    >>> import spacy_lfis
    >>> print(to_tptp(spacy_lfis.load()("Nobody sang.")).splitlines()[-1])
    fof(sentence_1, axiom, ~ (?[X1,E1]: (real(X1) & person_n(X1) & sing_v(E1,X1,past)))).
    """
    arguments = read_arguments(premises, hypothesis, axioms)
    problem = translate(*arguments, assumed_names(assume, without))
    return _HEADER + "".join(_entries(problem, problem.rules(), ""))


def header(output: "Output") -> str:
    return _HEADER


def render(documents: "Sequence[Annotated]", output: "Output") -> str:
    """The sentences alone: axioms between all the words of a corpus would bury them."""
    entries = []
    for one in documents:
        prefix = f"d{one.number}_"
        problem = translate([one.doc], None, [], assumed_names((), ()), prefix)
        entries += [
            f"\n% document {one.number}: {_comment(one.name)}\n",
            *_entries(problem, [], prefix),
        ]
    return "".join(entries)


def _entries(problem: Problem, rules: list[Rule], prefix: str) -> Iterator[str]:
    for number, statement in enumerate(problem.premises, start=1):
        yield _entry(
            f"{prefix}sentence_{number}", "axiom", statement.graph.form.text, statement.formula
        )
    for number, rule in enumerate(rules, start=1):
        kind = f"assumed_{rule.source}" if rule.source in ASSUMPTIONS else rule.source
        yield _entry(f"{prefix}{kind}_{number}", "axiom", "", rule.formula)
    if problem.goals:
        text = " ".join(statement.graph.form.text for statement in problem.goals)
        yield _entry("hypothesis", "conjecture", text, conjunction(problem.goals))


def _entry(name: str, role: str, text: str, formula: Box) -> str:
    comment = f"% {_comment(text)}\n" if text.strip() else ""
    return f"{comment}fof({name}, {role}, {write(formula, _Tptp())}).\n"


def _comment(text: str) -> str:
    """One line of printable ASCII, which is all that TPTP allows."""
    return " ".join(text.split()).encode("unicode_escape").decode()


class _Tptp:
    true = "$true"

    def atom(self, atom: Atom, variables: set[str]) -> str:
        args = [term.upper() if term in variables else _name(term) for term in atom.args]
        if atom.symbol == EQUALS:
            return f"({' = '.join(args)})"
        return f"{_name(str(atom.symbol))}({','.join(args)})"

    def join(self, connective: Literal["and", "or", "if"], parts: list[str]) -> str:
        operator = {"and": " & ", "or": " | ", "if": " => "}[connective]
        return f"({operator.join(parts)})"

    def negate(self, body: str) -> str:
        return f"~ {body}"

    def bind(self, universal: bool, variables: list[str], parts: list[str]) -> str:
        names = ",".join(variable.upper() for variable in variables)
        return f"({'!' if universal else '?'}[{names}]: {conjoin(parts, self)})"


def _name(symbol: str) -> str:
    """
    >>> print(_name("dog_n"), _name("Ada"), _name("Zoë"), _name("3_num"))
    dog_n 'Ada' 'Zo#eb;' '3_num'
    """
    if re.fullmatch(r"[a-z]\w*", symbol, re.ASCII):
        return symbol
    return "'{}'".format(
        re.sub(r"\W", lambda match: f"#{ord(match[0]):x};", symbol, flags=re.ASCII)
    )
