"""Logical forms against the project's corpus."""

from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

from spacy.language import Language

from spacy_lfis.corpora.pairs import Pair, read_pairs
from spacy_lfis.doc.form import LogicalForm, Predicate
from spacy_lfis.doc.form_storage import read_forms
from spacy_lfis.evaluation.report import Report, Table
from spacy_lfis.lexicon.word_classes import SUBORDINATORS
from spacy_lfis.pipelines import load_model
from spacy_lfis.scoring.form_examples import joined
from spacy_lfis.scoring.forms import Alignment, Counts, align
from spacy_lfis.sizes import DEFAULT_SIZE

CORPUS = Path("corpora/logical-forms")

_MEASURES = {
    "argument_p": "Argument P",
    "argument_r": "Argument R",
    "argument_f": "Argument F",
    "predicate_p": "Predicate P (strict)",
    "predicate_r": "Predicate R (strict)",
    "predicate_f": "Predicate F (strict)",
    "predicate_name_p": "Predicate-name P",
    "predicate_name_r": "Predicate-name R",
    "predicate_name_f": "Predicate-name F",
    "sentence_argument": "Sentence-argument",
    "sentence_predicate": "Sentence-predicate",
    "sentence_argument_predicate": "Sentence-argument-predicate",
    "sentence_argument_predicate_sentences": "Sentences wholly right",
}
_BRIEF = ("argument_f", "predicate_name_f", "sentence_argument_predicate_sentences")

# A sentence has a construction if one of its gold predicates passes the test.
_CONSTRUCTIONS: dict[str, Callable[[Predicate], bool]] = {
    "coordination": lambda p: p.name in ("and", "or", "but", "nor", "as_well_as"),
    "noun compound": lambda p: p.name == "nn",
    "multi-word noun": lambda p: "_" in p.name and p.pos == "n",
    "multi-word verb": lambda p: "_" in p.name and p.pos == "v",
    "fixed phrase": lambda p: "_" in p.name and p.pos in (None, "r"),
    "genitive": lambda p: p.name == "'s",
    "copula": lambda p: p.name == "be",
    "oblique": lambda p: p.oblique_count > 0,
    "two objects": lambda p: p.pos == "v" and sum(arg[0] == "x" for arg in p.slots) > 2,
    "clause in a slot": lambda p: p.pos == "v" and any(arg[0] == "e" for arg in p.slots[1:]),
    "infinitive": lambda p: p.name == "to" and p.args[-1][0] == "e",
    "subordinator": lambda p: p.name in SUBORDINATORS and p.args[-1][0] == "e" and not p.pos,
}


def evaluate(model: str, splits: Sequence[str], size: str = DEFAULT_SIZE) -> Iterator[Report]:
    if not CORPUS.is_dir():
        yield Report("forms", notes=[f"Forms were not scored: run this in a clone, for {CORPUS}."])
        return
    report = Report("forms")
    nlp = load_model(model, size=size)
    columns: dict[str, dict[str, float]] = {}
    breakdowns = []
    for split in splits:
        pairs = read_pairs(CORPUS / f"{split}.tsv")
        for multiwords in (True, False):
            setting = "default" if multiwords else "multiwords=False"
            alignments = _align(nlp, pairs, multiwords)
            measures = columns[f"{split}, {setting}"] = _measures(alignments)
            breakdown = _by_construction(alignments)
            report.figures.setdefault(split, {})[setting] = {**measures, "constructions": breakdown}
            breakdowns.append(
                Table(
                    f"By construction: {split}, {setting}",
                    ["Construction", "Sentences", *(_MEASURES[key] for key in _BRIEF)],
                    [[name, *row.values()] for name, row in breakdown.items()],
                )
            )
            if multiwords:
                header = "id sentence wrong missed system gold"
                report.list_errors(f"errors_{split}", header, _errors(pairs, alignments))
    rows = [[title, *(c[key] for c in columns.values())] for key, title in _MEASURES.items()]
    report.tables += [Table(f"Logical forms with {model}", ["", *columns], rows), *breakdowns]
    report.notes.append("The gold forms are model-labelled: see corpora/README.md.")
    yield report


def _align(nlp: Language, pairs: list[Pair], multiwords: bool) -> list[Alignment]:
    component = nlp.create_pipe("logical_form", config={"multiwords": multiwords})
    docs = map(component, nlp.pipe(pair.sentence for pair in pairs))
    forms: Iterator[LogicalForm] = (joined(read_forms(doc)) for doc in docs)
    return [align(form, pair.form) for form, pair in zip(forms, pairs, strict=True)]


def _measures(alignments: list[Alignment]) -> dict[str, float]:
    return sum((alignment.counts for alignment in alignments), Counts()).measures()


def _by_construction(alignments: list[Alignment]) -> dict[str, dict[str, float]]:
    breakdown = {}
    for name, test in _CONSTRUCTIONS.items():
        if chosen := [a for a in alignments if any(map(test, a.gold.predicates))]:
            measures = _measures(chosen)
            breakdown[name] = {"sentences": len(chosen), **{key: measures[key] for key in _BRIEF}}
    return breakdown


def _errors(pairs: list[Pair], alignments: list[Alignment]) -> Iterator[str]:
    for pair, alignment in zip(pairs, alignments, strict=True):
        wrong, missed = alignment.wrong_system, alignment.wrong_gold
        if wrong or missed:
            forms = (wrong, missed, alignment.system.predicates, pair.form.predicates)
            yield "\t".join([pair.id, pair.sentence, *(" ".join(map(str, f)) for f in forms)])
