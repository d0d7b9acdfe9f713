"""Whether a text proves a hypothesis, proves it false, or leaves it open."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from itertools import product
from typing import Literal

from spacy.tokens import Doc, Span

from spacy_lfis.errors import LfisTypeError, LfisValueError
from spacy_lfis.inference.axioms.rules import ASSUMPTIONS, WORDNET, Rule, switched_off
from spacy_lfis.inference.formulas import Box
from spacy_lfis.inference.problem import Axioms, Problem, read_arguments, read_problem
from spacy_lfis.inference.prover import Prover
from spacy_lfis.inference.relevance import relevant
from spacy_lfis.inference.statements import Statement

Label = Literal["yes", "no", "unknown"]

LIMIT = 1_000_000
MOST_SENTENCES = 40
_FIRST_TRY = 4
_WEAKNESS = {name: rank for rank, name in enumerate(reversed(ASSUMPTIONS), start=1)}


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


def _source(item: Statement | Rule) -> str:
    return item.source if isinstance(item, Rule) else ""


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
        if conflict := self._contradiction():
            reason = "The premises contradict one another, and so prove nothing."
            return self._explained("unknown", conflict, reason)
        premises = [statement.formula for statement in self._problem.premises]
        rounds = [self._given]
        if len(premises) > _FIRST_TRY:
            # Most proofs need few sentences, and the others only slow the search.
            closest = relevant(premises, [self._problem.claim()], _FIRST_TRY)
            rounds.insert(0, self._given - (set(range(len(premises))) - set(closest)))
        goals: dict[Label, set[int]] = {
            "yes": {self._denial},
            "no": {self._claim, *self._identities},
        }
        for given, (label, goal) in product(rounds, goals.items()):
            if conflict := self._prover.conflict(given | goal):
                conflict = self._smallest(conflict, given | goal)
                if used := conflict & {self._denial, self._claim}:
                    return self._explained(label, conflict - used)
        if self._prover.ran_out:
            reason = f"The prover ran out of resources, at its limit of {self._limit} steps."
        else:
            reason = "Neither the hypothesis nor its negation follows."
        if left_out := self._problem.left_out:
            reason += f" The {left_out} sentences that bear least on it were left out."
        return Verdict("unknown", reason=reason)

    def _contradiction(self) -> set[int] | None:
        """What cannot be true together, once each assumption that the text belies is dropped."""
        while conflict := self._prover.conflict(self._given):
            conflict = self._smallest(conflict)
            doubtful = [max(sorted(conflict), key=self._weakness)]
            if not self._weakness(doubtful[0]):
                sources = {number: _source(self._items[number]) for number in sorted(conflict)}
                # One sentence that uses opposites of one thing means them in other senses.
                is_one_sentence = list(sources.values()).count("") == 1
                doubtful = [n for n, source in sources.items() if source == WORDNET]
                if not (doubtful and is_one_sentence):
                    return conflict
            self._given.remove(doubtful[-1])
        return None

    def _weakness(self, number: int) -> int:
        return _WEAKNESS.get(_source(self._items[number]), 0) if number < len(self._items) else 0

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

    def _explained(self, label: Label, used: set[int], reason: str | None = None) -> Verdict:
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
