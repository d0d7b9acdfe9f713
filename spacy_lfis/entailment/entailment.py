"""Whether a text proves a hypothesis, proves it false, or leaves it open."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass, replace
from typing import Literal

from spacy.tokens import Doc, Span

from spacy_lfis.entailment.axioms.rules import ASSUMPTIONS, WORDNET, Rule, switched_off
from spacy_lfis.entailment.formulas import Box
from spacy_lfis.entailment.problem import Axioms, Problem, Translation, read_arguments, translate
from spacy_lfis.entailment.prover import Prover
from spacy_lfis.entailment.statements import Statement
from spacy_lfis.errors import LfisTypeError, LfisValueError

Label = Literal["yes", "no", "unknown"]

LIMIT = 1_000_000
MOST_SENTENCES = 40
_FIRST_TRIES = (2, 6)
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
    verdict = _judge(translate(*arguments, off), limit)
    # "The door was open. The door was shut." is a story, and no contradiction.
    if verdict.label == "unknown" and "time" in verdict.assumptions:
        verdict = _judge(translate(*arguments, off | {"time"}), limit)
    return verdict


def _judge(translation: Translation, limit: int) -> Verdict:
    problem = translation.problem(MOST_SENTENCES)
    search = _Search(problem, limit)
    if verdict := search.contradiction():
        return verdict
    # Most proofs need few sentences, and the others' axioms only slow the search.
    for size in (size for size in _FIRST_TRIES if size < len(problem.premises) - 1):
        # Which dog is "the dog" cannot be told from a part of the text.
        narrow = _Search(replace(translation.problem(size), identities=[]), limit, search.belied)
        if not narrow.contradiction() and (verdict := narrow.proof()):
            return verdict
    if verdict := search.proof():
        return verdict
    reason = "Neither the hypothesis nor its negation follows."
    if search.ran_out:
        reason = f"The prover ran out of resources, at its limit of {limit} steps."
    if problem.left_out:
        reason += f" The {problem.left_out} sentences that bear least on it were left out."
    return Verdict("unknown", reason=reason)


def _source(item: Statement | Rule) -> str:
    return item.source if isinstance(item, Rule) else ""


class _Search:
    def __init__(self, problem: Problem, limit: int, belied: Collection[str] = ()) -> None:
        self._problem = problem
        self.belied = set(belied)
        """The axioms that the text contradicts."""
        self._items: list[Statement | Rule] = [*problem.premises]
        self._items += [rule for rule in problem.rules if str(rule) not in belied]
        self._given = set(range(len(self._items)))
        self._items += problem.identities
        self._identities = set(range(len(self._items))) - self._given
        claim = problem.claim()
        denial = Box(conditions=[replace(claim, kind="not")])
        formulas = [*(item.formula for item in self._items), denial, replace(claim, variables=[])]
        self._denial, self._claim = len(formulas) - 2, len(formulas) - 1
        self._prover = Prover(formulas, limit)

    @property
    def ran_out(self) -> bool:
        return self._prover.ran_out

    def proof(self) -> Verdict | None:
        goals: dict[Label, set[int]] = {
            "yes": {self._denial},
            "no": {self._claim, *self._identities},
        }
        for label, goal in goals.items():
            if conflict := self._prover.conflict(self._given | goal):
                conflict = self._smallest(conflict, self._given | goal)
                if used := conflict & {self._denial, self._claim}:
                    return self._explained(label, conflict - used)
        return None

    def contradiction(self) -> Verdict | None:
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
                    reason = "The premises contradict one another, and so prove nothing."
                    return self._explained("unknown", conflict, reason)
            self._given.remove(doubtful[-1])
            self.belied.add(str(self._items[doubtful[-1]]))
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
        rules = [item for item in items if isinstance(item, Rule)]
        claims = [] if reason else self._problem.hypothesis
        names = {rule.source for rule in rules}.union(*(s.assumptions for s in statements + claims))
        return Verdict(
            label,
            tuple(statement.span for statement in statements),
            tuple(dict.fromkeys(str(rule) for rule in rules if rule.text)),
            tuple(sorted(names & ASSUMPTIONS.keys())),
            reason,
        )
