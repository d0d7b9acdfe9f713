"""Whether a text proves a hypothesis, proves it false, or leaves it open."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Literal

from spacy.tokens import Doc, Span

from spacy_lfis.entailment.axioms.rules import ASSUMPTIONS, WORDNET, Rule, assumed_names
from spacy_lfis.entailment.formulas import Box
from spacy_lfis.entailment.occasions import stretches_a_denial
from spacy_lfis.entailment.problem import (
    Axioms,
    Problem,
    Statement,
    conjunction,
    read_arguments,
    translate,
)
from spacy_lfis.entailment.prover import Prover
from spacy_lfis.errors import LfisTypeError, LfisValueError

Label = Literal["yes", "no", "unknown"]

LIMIT = 1_000_000
MOST_SENTENCES = 40
_FIRST_TRIES = (3, 8)
_SHORT_TEXT = 12
_WEAKNESS = {name: rank for rank, name in enumerate(reversed([*ASSUMPTIONS, WORDNET]), start=1)}


@dataclass(frozen=True)
class Verdict:
    label: Label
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
    assume: str | Iterable[str] = (),
    without: str | Iterable[str] = (),
    limit: int = LIMIT,
) -> Verdict:
    """Prove the hypothesis or its negation from the premises, which are one Doc or several.

    ``axioms`` are your own: Docs, or rules such as ``"tram -> vehicle"``. ``assume`` turns on
    assumptions that are not safe on every text, such as ``"reports"``. ``without`` turns off
    assumptions by name, or ``"assumptions"`` for all, or ``"wordnet"``. ``limit`` bounds each
    search, in Z3's steps. A hypothesis that is empty or asks *who* raises a ``ValueError``.

    >>> import spacy_lfis
    >>> nlp = spacy_lfis.load()
    >>> entails(nlp("Acme bought Borex."), nlp("Borex was sold to Acme.")).label
    'yes'
    """
    if hypothesis is None:
        raise LfisTypeError("entails needs a hypothesis: pass nlp(text).")
    if isinstance(limit, bool) or not isinstance(limit, int) or not 0 < limit < 2**32:
        raise LfisValueError(f"The limit must be a whole number from 1 to {2**32 - 1}.")
    arguments, assumed = (
        read_arguments(premises, hypothesis, axioms),
        assumed_names(assume, without),
    )
    verdict = _decide(translate(*arguments, assumed), limit)
    is_ambiguous = "either" not in assumed and any(t.lower_ == "either" for t in hypothesis)
    if verdict.label == "yes" and is_ambiguous:
        if _decide(translate(*arguments, assumed | {"either"}), limit).label != "yes":
            return Verdict("unknown", reason="It depends on whether 'either' rules out both.")
    return verdict


def _decide(whole: Problem, limit: int) -> Verdict:
    # Most proofs need few sentences, and the others and their axioms only slow the search.
    is_long = len(whole.premises) > _SHORT_TEXT
    for size in (*_FIRST_TRIES * is_long, MOST_SENTENCES):
        problem = whole.narrowed(size)
        search = _Search(problem, limit if size == MOST_SENTENCES else limit // 5 + 1)
        if verdict := search.contradiction() or search.proof():
            return verdict
    reason = "Neither the hypothesis nor its negation follows."
    if search.ran_out:
        reason = f"The prover ran out of resources, at its limit of {limit} steps."
    if left_out := len(whole.premises) - len(problem.premises):
        reason += f" The {left_out} sentences that bear least on it were left out."
    return Verdict("unknown", reason=reason)


class _Search:
    def __init__(self, problem: Problem, limit: int) -> None:
        self._problem = problem
        self._items: list[Statement | Rule] = [*problem.premises, *problem.rules()]
        self._given = set(range(len(self._items)))
        denial = Box(conditions=[replace(conjunction(problem.goals), kind="not")])
        formulas = [*(item.formula for item in self._items), denial, conjunction(problem.claims)]
        self._goals: dict[Label, int] = {"yes": len(formulas) - 2, "no": len(formulas) - 1}
        self._prover, self._has_dropped = Prover(formulas, limit), False

    @property
    def ran_out(self) -> bool:
        return self._prover.ran_out

    def proof(self) -> Verdict | None:
        for label, goal in self._goals.items():
            if conflict := self._prover.conflict(self._given | {goal}):
                conflict = self._smallest(conflict, self._given | {goal})
                claims = self._problem.goals if label == "yes" else self._problem.claims
                used = self._statements(conflict - {goal})
                graphs = [s.graph for s in used], [s.graph for s in claims]
                is_sound = not stretches_a_denial(*graphs, proves=label == "yes")
                is_sound &= not (label == "no" and self._has_dropped and self._denies(goal))
                if goal in conflict and is_sound:
                    return self._explained(label, conflict - {goal}, claims)
        return None

    def contradiction(self) -> Verdict | None:
        """What cannot be true together, once each assumption that the text belies is dropped."""
        while conflict := self._prover.conflict(self._given):
            conflict = self._smallest(conflict)
            weakest = max(sorted(conflict), key=self._weakness)
            statements = self._statements(conflict)
            if not self._weakness(weakest):
                graphs = [statement.graph for statement in statements]
                if len(graphs) > 1 and not stretches_a_denial(graphs, [], proves=False):
                    reason = "The premises contradict one another, and so prove nothing."
                    return replace(self._explained("unknown", conflict, []), reason=reason)
                # The denial is of another occasion, or one sentence was misread.
                weakest, self._has_dropped = max(sorted(conflict), key=self._denies), True
            self._given.remove(weakest)
        return None

    def _statements(self, numbers: set[int]) -> list[Statement]:
        items = (self._items[number] for number in sorted(numbers))
        return [item for item in items if isinstance(item, Statement)]

    def _denies(self, number: int) -> bool:
        return any(box.kind == "not" for box in self._prover.formulas[number].boxes())

    def _weakness(self, number: int) -> int:
        item = self._items[number] if number < len(self._items) else None
        return _WEAKNESS.get(item.source, 0) if isinstance(item, Rule) else 0

    def _smallest(self, conflict: set[int], among: set[int] | None = None) -> set[int]:
        """With no assumption if none is needed, and with nothing that could be left out."""
        if among and any(self._weakness(number) > 1 for number in conflict):
            conflict = (
                self._prover.conflict({n for n in among if self._weakness(n) < 2}) or conflict
            )
        for number in sorted(conflict, key=lambda n: (-self._weakness(n), n)):
            if number in conflict and len(conflict) > 2 and number < len(self._items):
                conflict = self._prover.conflict(conflict - {number}) or conflict
        return conflict

    def _explained(self, label: Label, used: set[int], claims: list[Statement]) -> Verdict:
        statements = self._statements(used)
        rules = [item for n in sorted(used) if isinstance(item := self._items[n], Rule)]
        names = {rule.source for rule in rules}.union(*(s.assumptions for s in statements + claims))
        return Verdict(
            label,
            tuple(statement.span for statement in statements),
            tuple(dict.fromkeys(str(rule) for rule in rules if rule.text)),
            tuple(sorted(names & ASSUMPTIONS.keys())),
        )
