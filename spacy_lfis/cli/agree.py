"""``spacy-lfis agree``: two people's labels compared."""

import json
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from spacy_lfis.cli.errors import fail, plain_errors
from spacy_lfis.cli.options import MaxChars
from spacy_lfis.cli.remarks import note
from spacy_lfis.formats.reading.records import MAX_CHARS

if TYPE_CHECKING:
    from spacy_lfis.formats.mentions.marked import Marked
    from spacy_lfis.scoring.agreement import Disagreement

_MEASURES = {
    "kappa": "Status, Cohen's kappa",
    "agreement": "Status, share agreed",
    "mention_f": "Mention F",
    "link_f": "Link F (coreference)",
    "anchor_f": "Anchor F",
}


def agree(
    first: Annotated[Path, typer.Argument(help="One person's file.")],
    second: Annotated[Path, typer.Argument(help="The other's.")],
    as_json: Annotated[bool, typer.Option("--json", help="Print the figures as JSON.")] = False,
    max_chars: MaxChars = MAX_CHARS,
) -> None:
    """Compare two labellings of the same texts, and list where they differ.

    Each file is a mention table (CSV, TSV or Excel), JSON Lines, CoNLL-U, WebAnno TSV or .spacy.
    Where a file has checked mentions, only those count.
    """
    from spacy_lfis.formats.mentions.exports import aligned, pair_documents
    from spacy_lfis.formats.mentions.files import read_marked
    from spacy_lfis.formats.words import english
    from spacy_lfis.scoring.agreement import Agreement

    differences = []
    with plain_errors():
        sides = [read_marked(path, english().vocab, note, max_chars) for path in (first, second)]
        checked = [[m for one in side for m in one.marks if m.checked] for side in sides]
        agreement = Agreement((bool(checked[0]), bool(checked[1])))
        pairs = pair_documents(*sides)
        for one, other in pairs:
            found = agreement.add(one.marks, aligned(other, one), (one.removed(), other.removed()))
            differences += _described(found, one, other)
    if not pairs:
        fail(f"{first} and {second} have no document in common, by id or by text.")
    paired = {id(document) for pair in pairs for document in pair}
    for path, documents in zip((first, second), sides, strict=True):
        if alone := [one.id for one in documents if id(one) not in paired and one.marks]:
            note(
                f"left out, as only {path} has them: {len(alone):,} documents from {alone[0]!r} on"
            )
    if any(checked) and not agreement.counts["shared_mentions"]:
        fail(f"No mention is checked in both {first} and {second}: tick the same rows in each.")
    if not any(checked):
        note("nothing is checked, so every mention counts, even one that nobody has read")
    for path, marks in zip((first, second), checked, strict=True):
        if marks:
            note(f"only the checked mentions of {path} count: it has {len(marks):,}")
        if marks and all(mark.corrected for mark in marks):
            note("all of those were changed, so agreement is understated: tick the right ones too")
    figures = agreement.figures()
    if as_json:
        typer.echo(json.dumps(figures | {"disagreements": differences}, indent=2))
    else:
        _print(figures, differences)


def _described(found: list["Disagreement"], one: "Marked", other: "Marked") -> list[dict[str, Any]]:
    doc = one.doc or other.doc
    text = doc.text if doc else ""

    def place(extent: tuple[int, int]) -> dict[str, Any]:
        words = text[slice(*extent)] or one.phrases.get(extent) or other.phrases.get(extent, "")
        return {"start_char": extent[0], "end_char": extent[1], "text": words}

    return [
        {"document": one.id, **place(extent), "kind": kind}
        | {
            side: list(map(place, value)) if isinstance(value, list) else value
            for side, value in zip(("first", "second"), values, strict=True)
        }
        for extent, kind, *values in found
    ]


def _print(figures: dict[str, Any], differences: list[dict[str, Any]]) -> None:
    from spacy_lfis.evaluation.report import Table
    from spacy_lfis.formats.text import one_line

    counts, labels = figures["counts"], figures["labels"]
    title = (
        f"Mentions: {counts['first_mentions']:,} in the first file, "
        f"{counts['second_mentions']:,} in the second, {counts['shared_mentions']:,} in both"
    )
    typer.echo(Table(title, ["Measure", ""], [[n, figures[key]] for key, n in _MEASURES.items()]))
    rows = [[label, *row] for label, row in zip(labels, figures["confusion"], strict=True)]
    typer.echo(Table("The first file's status by the second's", ["", *labels], rows))
    typer.echo(f"Disagreements: {len(differences):,}")
    for one in differences:
        sides = f"{one['kind']}: {_shown(one['first'])} | {_shown(one['second'])}"
        typer.echo(one_line(f"{one['document']}: {_shown([one])}, {sides}"))


def _shown(value: str | list[dict[str, Any]] | None) -> str:
    if isinstance(value, list) and value:
        return " + ".join(f"{place['text']!r:.50} at {place['start_char']}" for place in value)
    return str(value or "-")
