"""``spacy-lfis sample`` and ``spacy-lfis audit``: a part checked, and the rest estimated."""

import json
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer
from typer import Option

from spacy_lfis.cli.correct import AnnotatedFile
from spacy_lfis.cli.errors import fail, plain_errors
from spacy_lfis.cli.options import MaxChars
from spacy_lfis.cli.outputs import Force, check_output, output_kind, save
from spacy_lfis.cli.remarks import note
from spacy_lfis.formats.catalogue import WRITABLE
from spacy_lfis.formats.reading.records import MAX_CHARS

if TYPE_CHECKING:
    from spacy_lfis.formats.mentions.marked import Marked


def sample(
    annotated: AnnotatedFile,
    size: Annotated[int, Option("--size", "-n", min=1, help="How many mentions to draw.")] = 300,
    output: Annotated[
        Path | None,
        Option("--output", "-o", help="An .xlsx, .csv or .tsv file, else CSV on standard output."),
    ] = None,
    seed: Annotated[int, Option(help="The same seed gives the same sample.")] = 0,
    force: Force = False,
    max_chars: MaxChars = MAX_CHARS,
) -> None:
    """Draw a random sample of mentions to check, with enough of each label.

    Mark each row that you have read under `checked`. `correct` takes the table back.
    """
    from spacy_lfis.checking.sampling import sample_table

    check_output(output, force, inputs=[annotated])
    kind = output_kind(output, None if output else "csv")
    if not WRITABLE[kind.format].table:
        fail(f"a sample is a table: end {output} in .xlsx, .csv or .tsv")
    with plain_errors():
        save(sample_table(_read(annotated, max_chars), size, seed, kind), [[]], output)
    typer.echo(f"{size:,} mentions drawn" + (f"; wrote {output}" if output else ""), err=True)


def audit(
    annotated: AnnotatedFile,
    by: Annotated[
        str | None, Option(help="Also for each value of this column, such as speaker.")
    ] = None,
    as_json: Annotated[bool, Option("--json", help="Print the figures as JSON.")] = False,
    max_chars: MaxChars = MAX_CHARS,
) -> None:
    """Estimate the labels' accuracy and true shares from a checked random sample."""
    from spacy_lfis.checking.audit import audit as estimate

    with plain_errors():
        figures = estimate(_read(annotated, max_chars), by)
    if as_json:
        typer.echo(json.dumps(figures, indent=2))
    else:
        _print(figures, by)
    for message in figures["notes"]:
        note(message)


def _read(path: Path, max_chars: int) -> list["Marked"]:
    from spacy_lfis.formats.mentions.files import read_marked, with_texts
    from spacy_lfis.formats.words import english

    return [one for one, _ in with_texts(read_marked(path, english().vocab, note, max_chars))]


def _print(figures: dict[str, Any], by: str | None) -> None:
    from spacy_lfis.evaluation.report import Table
    from spacy_lfis.formats.text import one_line

    typer.echo(
        f"Mentions: {figures['mentions']:,}, of which {figures['checked']:,} are checked and "
        f"{figures['sampled']:,} of those count as random\n"
    )
    if figures["accuracy"] is None:
        return
    labels = list(figures["shares"])
    accuracy, *shares = _with_intervals(figures)
    typer.echo(f"Accuracy, with its 95% interval: {accuracy}\n")
    rows = list(zip(labels, figures["predicted_shares"].values(), shares, strict=True))
    typer.echo(Table("Share of each label", ["", "Predicted", "True"], rows))
    counts = [[name, *map(round, figures["confusion"][n])] for n, name in enumerate(labels)]
    title = "Predicted label by true label, weighted to all mentions"
    typer.echo(Table(title, ["", *figures["labels"]], counts))
    if by:
        groups = [
            [one_line(name) or "(empty)", one["mentions"], one["sampled"], *_with_intervals(one)]
            for name, one in figures["by"].items()
        ]
        typer.echo(Table(f"By {by}", ["", "Mentions", "Random", "Accuracy", *labels], groups))


def _with_intervals(figures: dict[str, Any]) -> list[str]:
    """The accuracy, and each share."""
    if figures["accuracy"] is None:
        return ["-"] * (1 + len(figures["predicted_shares"]))
    values = [figures["accuracy"], *figures["shares"].values()]
    intervals = [figures["accuracy_interval"], *figures["share_intervals"].values()]
    return [f"{v:.3f} ({a:.3f} to {b:.3f})" for v, (a, b) in zip(values, intervals, strict=True)]
