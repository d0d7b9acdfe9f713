"""Prints GUM's documents with numbered NPs, stores the answers, and compares two labellings.

Answers are lines of a document's name and its number-letter pairs: ``GUM_vlog_hair 1n 2g 3o``.
``corpora/nissim/README.md`` gives the letters.
"""

import re
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

import typer
from spacy.tokens import Doc, Span
from spacy.vocab import Vocab

from spacy_lfis.corpora.locations import HOW_TO_GET, corpus_folder
from spacy_lfis.corpora.nissim import CODES, Label, read_document, read_labels, write_labels
from spacy_lfis.doc.labels import SPANS_KEY

app = typer.Typer(help=__doc__, add_completion=False)

# The openings of documents of six spoken genres, since a status depends on all that came before.
SAMPLE = (
    "GUM_conversation_christmas GUM_conversation_vet GUM_vlog_hair GUM_podcast_llms "
    "GUM_court_fire GUM_interview_ants GUM_speech_trump"
).split()
SAMPLE_NPS = 72
SKIP = "-"
_OLD_PRONOUNS = {"Prs", "Dem", "Rel", "Int", "Emp", "Rcp"}
_NOMINAL = {"NOUN", "PROPN", "NUM", "PRON", "ADJ", "DET", "SYM"}


@app.command()
def show(documents: list[str], most: int = 1000) -> None:
    """Print documents, as far as their first MOST NPs, with no labels."""
    for name in documents:
        doc = _document(name)
        print(f"== {name}\n{numbered(doc, candidates(doc)[:most])}\n")


@app.command()
def sample() -> None:
    """Print the NPs of the second labelling, with no labels."""
    show(SAMPLE, SAMPLE_NPS)


@app.command()
def add(answers: Path, labels: Path) -> None:
    """Store ANSWERS in LABELS, in place of any earlier labels of the same NPs."""
    given: dict[tuple[str, int, int], Label] = {}
    if labels.exists():
        given = {label[:3]: label for label in read_labels(labels)}
    for line in filter(str.strip, answers.read_text(encoding="utf-8").splitlines()):
        name, *pairs = line.split()
        spans = candidates(_document(name))
        for pair in pairs:
            match = re.fullmatch(r"(\d+):?(.)", pair)
            if not match or not 0 < int(match[1]) <= len(spans) or match[2] not in (*CODES, SKIP):
                raise typer.BadParameter(f"{name}: {pair!r} is not an NP's number and a letter.")
            span = spans[int(match[1]) - 1]
            place = (name, span.start, span.end)
            given.pop(place, None)
            if match[2] != SKIP:
                given[place] = Label(*place, *CODES[match[2]])
    write_labels(given.values(), labels)
    print(len(given), "labels:", _shares([label.label for label in given.values()]))


@app.command()
def agree(first: Path, second: Path) -> None:
    """Print agreement and Cohen's kappa over the NPs that both files label."""
    ours = {label[:3]: label for label in read_labels(first)}
    pairs = [(ours[label[:3]], label) for label in read_labels(second) if label[:3] in ours]
    if not pairs:
        raise typer.BadParameter("The files have no NP in common.")
    print(len(pairs), "NPs")
    statuses = [(a.label, b.label) for a, b in pairs]
    subtypes = [(a.label + a.subtype, b.label + b.subtype) for a, b in pairs]
    for name, verdicts in (("status", statuses), ("subtype", subtypes)):
        same = sum(a == b for a, b in verdicts) / len(verdicts)
        print(f"{name}: agreement {same:.3f}, kappa {kappa(verdicts):.3f}")
    for (a, b), count in sorted(Counter(statuses).items()):
        print(f"first {a}, second {b}: {count}")


def kappa(pairs: Sequence[tuple[str, str]]) -> float:
    first, second = (Counter(side) for side in zip(*pairs, strict=True))
    chance = sum(first[label] * second[label] for label in first) / len(pairs) ** 2
    observed = sum(a == b for a, b in pairs) / len(pairs)
    return (observed - chance) / (1 - chance) if chance < 1 else float("nan")


def candidates(doc: Doc) -> list[Span]:
    """GUM's mentions that need judging: not pronouns, repeated names, clauses or modifiers."""
    seen, chosen = set(), {}
    for span in sorted(doc.spans[SPANS_KEY], key=lambda span: (span.start, -span.end)):
        head, repeated = span.root, span.id in seen
        seen.add(span.id)
        is_clause = any(child.dep_ == "cop" and child in span for child in head.children)
        if (
            head.pos_ in _NOMINAL
            and head.dep_ not in ("compound", "amod", "flat", "reparandum")
            and not _OLD_PRONOUNS.intersection(head.morph.get("PronType", []))
            and not is_clause
            and not (repeated and head.pos_ == "PROPN")
        ):
            chosen[span.start, span.end] = span
    return list(chosen.values())


def numbered(doc: Doc, spans: Sequence[Span]) -> str:
    """The text to the end of the last NP's sentence, with each NP as ``[7 the door]``."""
    before = {turn.start: f"\n{turn.label_}: " for turn in doc.spans.get("turns", [])}
    closing = Counter(span.end - 1 for span in spans)
    for number, span in enumerate(spans, start=1):
        before[span.start] = f"{before.get(span.start, '')}[{number} "
    words = doc[: spans[-1].sent.end] if spans else doc
    return "".join(
        before.get(word.i, "") + word.text + "]" * closing[word.i] + word.whitespace_
        for word in words
    ).strip()


def _document(name: str) -> Doc:
    if (folder := corpus_folder("gum")) is None:
        raise typer.BadParameter(f"GUM is missing: {HOW_TO_GET}.")
    return read_document(folder, name, Vocab())


def _shares(labels: Sequence[str]) -> str:
    return ", ".join(f"{label} {n / len(labels):.1%}" for label, n in Counter(labels).most_common())


if __name__ == "__main__":
    app()
