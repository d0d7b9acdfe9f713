"""The measures of the Senseval-3 logic forms task (Rus 2004).

Counts are summed over sentences before any ratio is taken:
``sum(map(compare, systems, golds), Counts()).measures()``.
"""

from collections import Counter, defaultdict, deque
from dataclasses import astuple, dataclass

from spacy_lfis.doc.form import LogicalForm, Predicate
from spacy_lfis.scoring.matching import best_matching
from spacy_lfis.scoring.statuses import prf


@dataclass(frozen=True, slots=True)
class Counts:
    system_arguments: int = 0
    gold_arguments: int = 0
    right_arguments: int = 0
    system_predicates: int = 0
    gold_predicates: int = 0
    paired_predicates: int = 0
    right_predicates: int = 0
    sentences: int = 0
    """Those attempted."""
    sentences_with_arguments: int = 0
    sentences_with_names: int = 0
    sentences_with_both: int = 0

    def __add__(self, other: "Counts") -> "Counts":
        return Counts(*map(sum, zip(astuple(self), astuple(other), strict=True)))

    def measures(self) -> dict[str, float]:
        """Every measure. A ratio over nothing is 0."""
        predicates = self.system_predicates, self.gold_predicates
        both = self.sentences_with_both
        return {
            **_prf("argument", self.right_arguments, self.system_arguments, self.gold_arguments),
            **_prf("predicate", self.right_predicates, *predicates),
            **_prf("predicate_name", self.paired_predicates, *predicates),
            "sentence_argument": _ratio(self.sentences_with_arguments, self.sentences),
            "sentence_predicate": _ratio(self.sentences_with_names, self.sentences),
            "sentence_argument_predicate": _ratio(both, self.sentences_with_names),
            "sentence_argument_predicate_sentences": _ratio(both, self.sentences),
        }


@dataclass(frozen=True, slots=True)
class Alignment:
    """How a system form lines up with a gold one."""

    system: LogicalForm
    gold: LogicalForm
    pairs: tuple[tuple[int, int], ...]
    """Positions of the system and gold predicates that share a name."""
    mapping: dict[str, str]
    """System variables to gold variables."""

    def right_arguments(self, pair: tuple[int, int]) -> int:
        """How many arguments of one of ``pairs`` agree."""
        ours, theirs = self.system.predicates[pair[0]], self.gold.predicates[pair[1]]
        return sum(self.mapping.get(a) == b for a, b in zip(ours.args, theirs.args, strict=False))

    @property
    def right_pairs(self) -> list[tuple[int, int]]:
        """The pairs of one length with every argument right."""
        ours, theirs = self.system.predicates, self.gold.predicates
        return [
            (i, j)
            for i, j in self.pairs
            if self.right_arguments((i, j)) == len(ours[i].args) == len(theirs[j].args)
        ]

    @property
    def wrong_system(self) -> list[Predicate]:
        """System predicates that are unpaired or not wholly right."""
        return _all_but(self.system, {i for i, _ in self.right_pairs})

    @property
    def wrong_gold(self) -> list[Predicate]:
        """Gold predicates that the system missed or did not get wholly right."""
        return _all_but(self.gold, {j for _, j in self.right_pairs})

    @property
    def counts(self) -> Counts:
        ours, theirs = self.system.predicates, self.gold.predicates
        right_arguments = sum(map(self.right_arguments, self.pairs))
        has_arguments = right_arguments == _argument_count(self.gold)
        has_names = len(self.pairs) == len(ours) == len(theirs)
        return Counts(
            system_arguments=_argument_count(self.system),
            gold_arguments=_argument_count(self.gold),
            right_arguments=right_arguments,
            system_predicates=len(ours),
            gold_predicates=len(theirs),
            paired_predicates=len(self.pairs),
            right_predicates=len(self.right_pairs),
            sentences=1,
            sentences_with_arguments=int(has_arguments),
            sentences_with_names=int(has_names),
            sentences_with_both=int(has_arguments and has_names),
        )


def align(system: LogicalForm, gold: LogicalForm) -> Alignment:
    """Pair predicates by name, in order, then map variables so that the most slots agree."""
    waiting: defaultdict[str, deque[int]] = defaultdict(deque)
    for position, predicate in enumerate(gold.predicates):
        waiting[predicate.name.casefold()].append(position)
    pairs = tuple(
        (position, queue.popleft())
        for position, predicate in enumerate(system.predicates)
        if (queue := waiting[predicate.name.casefold()])
    )
    agreements: Counter[tuple[str, str]] = Counter()
    for i, j in pairs:
        agreements.update(zip(system.predicates[i].args, gold.predicates[j].args, strict=False))
    return Alignment(system, gold, pairs, best_matching(agreements))


def compare(system: LogicalForm | None, gold: LogicalForm) -> Counts:
    """One sentence's counts. ``None`` is a sentence not attempted: it lowers recall only."""
    if system is None:
        return Counts(gold_arguments=_argument_count(gold), gold_predicates=len(gold.predicates))
    return align(system, gold).counts


def _all_but(form: LogicalForm, positions: set[int]) -> list[Predicate]:
    return [predicate for i, predicate in enumerate(form.predicates) if i not in positions]


def _argument_count(form: LogicalForm) -> int:
    return sum(len(predicate.args) for predicate in form.predicates)


def _prf(name: str, right: int, system: int, gold: int) -> dict[str, float]:
    return {f"{name}_{key}": value for key, value in prf(right, system, gold).items()}


def _ratio(part: int, whole: int) -> float:
    return part / whole if whole else 0.0
