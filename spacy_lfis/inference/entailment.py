"""Whether a text proves a hypothesis, proves it false, or leaves it open."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Literal

from spacy.tokens import Doc, Span

from spacy_lfis.errors import LfisTypeError, LfisValueError
from spacy_lfis.inference.axioms.rules import ASSUMPTIONS, Rule, switched_off
from spacy_lfis.inference.formulas import Box
from spacy_lfis.inference.problem import Axioms, Problem, Statement, read_arguments, read_problem
from spacy_lfis.inference.prover import Prover

LIMIT = 300_000
MOST_SENTENCES = 40
_WEAKNESS = {name: rank for rank, name in enumerate(reversed(ASSUMPTIONS), start=1)}


@dataclass(frozen=True)
class Verdict:
    label: Literal["yes", "no", "unknown"]
    sentences: tuple[Span, ...] = ()
    """The premises that the proof used, or those that contradict one another."""
    axioms: tuple[str, ...] = ()
    """Each with its source, as in ``scooter -> vehicle (wordnet)``."""
    assumptions: tuple[str, ...] = ()
    """The names of those that the proof rests on."""
    reason: str | None = None
    """Why the label is ``unknown``."""

    def __str__(self) -> str:
        lines = [f"{self.label}: {self.reason}" if self.reason else self.label]
        lines += [f"  sentence: {' '.join(span.text.split())}" for span in self.sentences]
        lines += [f"  axiom: {axiom}" for axiom in self.axioms]
        lines += [f"  assuming {name}: {ASSUMPTIONS[name]}" for name in self.assumptions]
        return "\n".join(lines)


def entails(
    premises: Doc | Iterable[Doc],
    hypothesis: Doc,
    *,
    axioms: Axioms = (),
    without: str | Iterable[str] = (),
    limit: int = LIMIT,
) -> Verdict:
    """Prove the hypothesis or its negation from the premises, which are one Doc or several.

    ``axioms`` are your own: Docs, or rules such as ``"tram -> vehicle"``. ``without`` names
    assumptions to switch off, or ``"assumptions"`` for all, or ``"wordnet"``. ``limit`` bounds each
    search, in Z3's steps.
    """
    if hypothesis is None:
        raise LfisTypeError("entails needs a hypothesis: pass nlp(text).")
    if isinstance(limit, bool) or not isinstance(limit, int) or not 0 < limit < 2**32:
        raise LfisValueError(f"The limit must be a whole number from 1 to {2**32 - 1}.")
    arguments = read_arguments(premises, hypothesis, axioms)
    off = switched_off(without)
    verdict = _Search(read_problem(*arguments, off, MOST_SENTENCES), limit).verdict()
    # "The door was open. The door was shut." is a story, and no contradiction.
    if verdict.label == "unknown" and "time" in verdict.assumptions:
        verdict = _Search(read_problem(*arguments, off | {"time"}, MOST_SENTENCES), limit).verdict()
    return verdict


class _Search:
    def __init__(self, problem: Problem, limit: int) -> None:
        self._problem = problem
        self._limit = limit
        self._items: list[Statement | Rule] = [*problem.premises, *problem.rules]
        self._given = set(range(len(self._items)))
        self._items += problem.identities
        self._identities = set(range(len(self._items))) - self._given
        claim = problem.claim()
        denial = Box(conditions=[replace(claim, kind="not")])
        formulas = [*(item.formula for item in self._items), denial, replace(claim, variables=[])]
        self._denial, self._claim = len(formulas) - 2, len(formulas) - 1
        self._prover = Prover(formulas, limit)

    def verdict(self) -> Verdict:
        prover = self._prover
        while conflict := prover.conflict(self._given):
            conflict = self._smallest(conflict)
            weakest = max(conflict, key=self._weakness)
            if not self._weakness(weakest):
                reason = "The premises contradict one another, and so prove nothing."
                return self._explained("unknown", conflict, reason)
            self._given.remove(weakest)
        attempts: list[tuple[Literal["yes", "no"], int, set[int]]]
        attempts = [("yes", self._denial, set()), ("no", self._claim, self._identities)]
        for label, goal, extra in attempts:
            if conflict := prover.conflict({*self._given, *extra, goal}):
                conflict = self._smallest(conflict, {*self._given, *extra, goal})
                if goal in conflict:
                    return self._explained(label, conflict - {goal})
        if prover.ran_out:
            reason = f"The prover ran out of resources, at its limit of {self._limit} steps."
        else:
            reason = "Neither the hypothesis nor its negation follows."
        if left_out := self._problem.left_out:
            reason += f" The {left_out} sentences that bear least on it were left out."
        return Verdict("unknown", reason=reason)

    def _weakness(self, number: int) -> int:
        item = self._items[number] if number < len(self._items) else None
        return _WEAKNESS.get(item.source, 0) if isinstance(item, Rule) else 0

    def _smallest(self, conflict: set[int], among: set[int] | None = None) -> set[int]:
        """With no assumption if none is needed, and with nothing that could be left out."""
        if among and any(map(self._weakness, conflict)):
            conflict = (
                self._prover.conflict({n for n in among if not self._weakness(n)}) or conflict
            )
        for number in sorted(conflict, key=lambda n: (-self._weakness(n), n)):
            if number in conflict and len(conflict) > 2:
                conflict = self._prover.conflict(conflict - {number}) or conflict
        return conflict

    def _explained(
        self, label: Literal["yes", "no", "unknown"], used: set[int], reason: str | None = None
    ) -> Verdict:
        items = [self._items[number] for number in sorted(used)]
        statements = [item for item in items if isinstance(item, Statement)]
        rules = [item for item in items if isinstance(item, Rule) and item.text]
        claims = [] if reason else self._problem.hypothesis
        names = {rule.source for rule in rules}.union(*(s.assumptions for s in statements + claims))
        return Verdict(
            label,
            tuple(statement.span for statement in statements),
            tuple(dict.fromkeys(map(str, rules))),
            tuple(sorted(names & ASSUMPTIONS.keys())),
            reason,
        )
