"""``spacy-lfis entails``."""

import json
import os
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer
from typer import Argument, Option

from spacy_lfis.cli import options
from spacy_lfis.cli.errors import fail, plain_errors
from spacy_lfis.cli.remarks import Tally
from spacy_lfis.errors import LfisValueError
from spacy_lfis.formats.reading.records import Item, ReadOptions, Record

if TYPE_CHECKING:
    from spacy_lfis.entailment.entailment import Verdict


@options.reads_texts
def entails(
    texts: options.Texts,
    premises: Annotated[str, Argument(help="A text, a file, a folder, or - for standard input.")],
    hypothesis: Annotated[str, Argument(help="A statement or yes-no question, or its file.")],
    axiom: Annotated[
        list[str] | None, Option(help="'tram -> vehicle', or a sentence. May be repeated.")
    ] = None,
    axioms: Annotated[Path | None, Option(help="A file with an axiom on each line.")] = None,
    assume: Annotated[
        list[str] | None, Option(help="An assumption to turn on, such as 'reports'.")
    ] = None,
    without: Annotated[
        list[str] | None,
        Option(help="An assumption to switch off, 'assumptions' for all, or 'wordnet'."),
    ] = None,
    limit: Annotated[int | None, Option(min=1, help="The prover's steps for each search.")] = None,
    as_json: Annotated[bool, Option("--json", help="The verdict as a JSON object.")] = False,
    as_tptp: Annotated[
        bool, Option("--tptp", help="Print the problem, and prove nothing.")
    ] = False,
) -> None:
    """Say whether premises prove a hypothesis: yes, no or unknown, with what the proof used.

    Exit status: 0 a verdict, whichever; 1 some documents failed (each is named); 2 wrong call.
    """

    from spacy_lfis.batch.pipeline import load_pipeline
    from spacy_lfis.entailment import entailment
    from spacy_lfis.entailment.axioms.rules import assumed_names
    from spacy_lfis.entailment.axioms.user import is_word_rule
    from spacy_lfis.formats.forms.tptp import to_tptp
    from spacy_lfis.formats.text import one_line

    with plain_errors():
        on, off = (
            [name.strip().lower() for text in names or () for name in text.split(",")]
            for names in (assume, without)
        )
        assumed_names(on, off)
        given = list(_items(premises, texts.reading()))
        claims = list(_items(hypothesis, ReadOptions(encoding=texts.encoding)))
        tally = Tally()
        tally.show(item for item in (*given, *claims) if not isinstance(item, Record))
        records, asked = ([i for i in items if isinstance(i, Record)] for items in (given, claims))
        if not any(record.text.strip() or record.conllu or record.docbin for record in records):
            fail("There are no premises: the first argument holds no text.")
        if len(asked) != 1:
            fail(f"The hypothesis must be one text, and {hypothesis} holds {len(asked)}.")
        lines = [*(axiom or ()), *(_axiom_lines(axioms, texts.encoding) if axioms else ())]
        pipeline = load_pipeline(texts.settings())
        own = [line if is_word_rule(line) else pipeline(line) for line in lines]
        docs = [one.doc for batch in tally.annotated(pipeline, records) for one in batch]
        claim = pipeline.annotate([(0, asked[0])])[0].doc
        if as_tptp:
            typer.echo(to_tptp(docs, claim, axioms=own, assume=on, without=off), nl=False)
        else:
            steps = limit or entailment.LIMIT
            verdict = entailment.entails(
                docs, claim, axioms=own, assume=on, without=off, limit=steps
            )
            listing = "\n  ".join(one_line(line.strip()) for line in str(verdict).split("\n"))
            typer.echo(_json(verdict) if as_json else listing)
    raise typer.Exit(tally.exit_status)


def _items(argument: str, reading: ReadOptions) -> Iterator[Item]:
    """What looks like a file's name must be one, so that a slip is not reasoned about."""
    from spacy_lfis.formats.inputs import Reader
    from spacy_lfis.formats.reading.sources import Source, find_sources

    is_there = os.path.exists(argument)  # noqa: PTH110 (Path.exists raises for a long sentence)
    is_one_word = len(argument.split()) == 1 and not argument.endswith((".", "?", "!"))
    if is_there or is_one_word or (argument.strip() and Source(Path(argument)).kind):
        sources, remarks = find_sources([argument])
        yield from remarks
        yield from Reader(sources, reading)
    else:
        yield Record("", argument, "argument")


def _axiom_lines(path: Path, encoding: str | None) -> list[str]:
    from spacy_lfis.formats.reading.files import open_input

    with open_input(path, ReadOptions(encoding=encoding)) as file:
        text = file.text()
    lines = [line for line in map(str.strip, text.splitlines()) if line and line[0] != "#"]
    if not lines:
        raise LfisValueError(f"{path} holds no axioms.")
    return lines


def _json(verdict: "Verdict") -> str:
    record = {
        "format_version": 1,
        "label": verdict.label,
        "sentences": [span.text.strip() for span in verdict.sentences],
        "axioms": verdict.axioms,
        "assumptions": verdict.assumptions,
        "reason": verdict.reason,
    }
    return json.dumps(record)
