"""``Event.factuality`` against people's judgements in UDS-IH2 (Rudinger et al. 2018)."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

import srsly
from spacy.language import Language
from spacy.tokens import Doc

from spacy_lfis.corpora.locations import HOW_TO_GET, corpus_folder
from spacy_lfis.doc.form import Event
from spacy_lfis.doc.form_storage import read_forms
from spacy_lfis.evaluation.form_pipeline import form_pipeline, one_sentence
from spacy_lfis.evaluation.report import Report, Table
from spacy_lfis.sizes import DEFAULT_SIZE

_FILES = {"dev": "uds-ih2-dev.jsonl*", "eval": "uds-ih2-test.jsonl*"}
_LEAST_FOR_A_FACT = 1.5
"""People's scores run from -3, certainly did not happen, to 3, certainly did."""


def evaluate(model: str, splits: Sequence[str], size: str = DEFAULT_SIZE) -> Iterator[Report]:
    report, folder = Report("factuality"), corpus_folder("factuality")
    rows = []
    for split in splits:
        if not (path := folder and next(folder.glob(_FILES[split]), None)):
            report.notes.append(f"UDS-IH2's {split} split was not scored: {HOW_TO_GET}.")
            continue
        records = srsly.read_gzip_jsonl(path) if path.suffix == ".gz" else srsly.read_jsonl(path)
        report.figures[split] = score(form_pipeline(model, size), list(records))
        rows.append([f"UDS-IH2 {split}", *report.figures[split].values()])
    if rows:
        header = ["", "Events", "Precision", "Recall", "Precision if all are facts"]
        report.tables.append(Table(f"Facts, {model}", header, rows))
    yield report


def score(nlp: Language, records: Sequence[Any]) -> dict[str, float]:
    """Over the targets that have an event whose tense is not future."""
    docs = (one_sentence(nlp, record["text"].split()) for record in records)
    counts: Counter[tuple[bool, bool]] = Counter()
    for record, doc in zip(records, nlp.pipe(docs), strict=True):
        counts.update(judgements(doc, record["targets"]))
    events, right = counts.total(), counts[True, True]
    theirs = right + counts[False, True]
    return {
        "events": events,
        "precision": right / max(right + counts[True, False], 1),
        "recall": right / max(theirs, 1),
        "baseline_precision": theirs / max(events, 1),
    }


def judgements(doc: Doc, targets: Iterable[Any]) -> Iterator[tuple[bool, bool]]:
    """For each target: whether it is a fact to us, and whether it is to people."""
    events: dict[int, Event] = {}
    for form in read_forms(doc):
        verbs = {p.args[0]: p.head_char for p in form.predicates if p.pos == "v"}
        events |= {verbs[event.variable]: event for event in form.events}
    for target in targets:
        event = events.get(doc[target["span1"][0]].idx)
        if event and event.tense != "future":
            yield event.factuality == "fact", target["label"] >= _LEAST_FOR_A_FACT
