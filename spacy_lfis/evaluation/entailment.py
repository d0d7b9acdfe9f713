"""``entails`` against people's judgements: RTE, FOLIO, SICK, FraCaS and MED."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from statistics import median
from time import process_time

from spacy.language import Language

from spacy_lfis.corpora.entailment import (
    Example,
    read_folio,
    read_fracas,
    read_med,
    read_rte,
    read_sick,
)
from spacy_lfis.corpora.locations import HOW_TO_GET, corpus_folder
from spacy_lfis.entailment.entailment import entails
from spacy_lfis.errors import LfisValueError
from spacy_lfis.evaluation.form_pipeline import form_pipeline
from spacy_lfis.evaluation.report import Report, Table
from spacy_lfis.sizes import DEFAULT_SIZE

_TITLES = {"rte": "RTE", "folio": "FOLIO", "sick": "SICK", "fracas": "FraCaS", "med": "MED"}
_FILES = {
    "rte": (read_rte, {"dev": "rte[123]_dev.xml", "eval": "rte[123]_test.xml"}),
    "folio": (read_folio, {"dev": "folio-train.jsonl*", "eval": "folio-validation.jsonl*"}),
    "sick": (read_sick, {"dev": "SICK_trial.txt", "eval": "SICK_test_annotated.txt"}),
}


@dataclass
class EntailmentScore:
    two_classes: bool = False
    """Then ``no`` counts as ``unknown``."""
    problems: int = 0
    right: int = 0
    answered: int = 0
    answered_right: int = 0
    true: Counter[str] = field(default_factory=Counter)
    """The verdicts on the true hypotheses, before any ``no`` is changed."""
    costs: list[float] = field(default_factory=list)
    errors: list[str] = field(default_factory=list)

    def add(self, example: Example, label: str) -> None:
        self.true[label] += example.label == "yes"
        label = "unknown" if self.two_classes and label == "no" else label
        self.problems += 1
        self.right += label == example.label
        self.answered += label != "unknown"
        self.answered_right += label == example.label != "unknown"
        if label != example.label:
            self.errors.append("\t".join([*example, label]))

    def measures(self) -> dict[str, float]:
        return {
            "problems": self.problems,
            "accuracy": self.right / self.problems,
            "precision": self.answered_right / self.answered if self.answered else 0.0,
            "true_proved": self.true["yes"] / max(self.true.total(), 1),
            "true_refuted": self.true["no"] / max(self.true.total(), 1),
            "proof_over_annotation": median(self.costs) if self.costs else 0.0,
        }


def evaluate(model: str, splits: Sequence[str], size: str = DEFAULT_SIZE) -> Iterator[Report]:
    report = Report("entailment")
    nlp = None
    rows = []
    for name, title in _TITLES.items():
        for split in splits:
            if not (examples := _examples(name, split)):
                report.notes.append(f"{title}'s {split} split was not scored: {HOW_TO_GET}.")
                continue
            nlp = nlp or form_pipeline(model, size, statuses=True)
            score = score_examples(nlp, examples, two_classes=name in ("med", "rte"))
            report.figures.setdefault(name, {})[split] = score.measures()
            rows.append([f"{title} {split}", *score.measures().values()])
            if split == "dev":
                lines = ["id\tpremises\thypothesis\tgold\tverdict", *score.errors, ""]
                report.files[f"entailment_errors_{name}.tsv"] = "\n".join(lines)
    if rows:
        header = ["", "Problems", "Accuracy", "Precision", "True: proved", "True: refuted"]
        header.append("Proof time / annotation time")
        report.tables.append(Table(f"Verdicts, {model}", header, rows))
    yield report


def score_examples(
    nlp: Language, examples: Iterable[Example], two_classes: bool
) -> EntailmentScore:
    score = EntailmentScore(two_classes)
    for example in examples:
        start = process_time()
        premises, hypothesis = nlp.pipe([example.premises, example.hypothesis])
        annotated = process_time()
        try:
            label: str = entails(premises, hypothesis).label
        except LfisValueError:  # A hypothesis that is refused is one more unproved.
            label = "unknown"
        if annotated > start:
            score.costs.append((process_time() - annotated) / (annotated - start))
        score.add(example, label)
    return score


def _examples(name: str, split: str) -> list[Example]:
    """FraCaS's odd problems are dev and its even ones eval. MED is all dev."""
    if (folder := corpus_folder(name)) is None:
        return []
    if name in _FILES:
        read, patterns = _FILES[name]
        return [x for path in sorted(folder.glob(patterns[split])) for x in read(path)]
    if name == "fracas":
        problems = (x for path in sorted(folder.glob("fracas*.xml")) for x in read_fracas(path))
        return [x for x in dict.fromkeys(problems) if int(x.id) % 2 == (split == "dev")]
    paths = sorted(folder.glob("MED*.tsv")) if split == "dev" else []
    return list(dict.fromkeys(x for path in paths for x in read_med(path)))
