"""``spacy-lfis ask``."""

import json
import sys
from collections.abc import Iterable, Iterator
from heapq import nlargest
from typing import TYPE_CHECKING, Annotated, Any

import typer
from typer import Option

from spacy_lfis.cli import options
from spacy_lfis.cli.errors import fail, plain_errors
from spacy_lfis.formats.reading.records import MAX_CHARS, Failure, Item, ReadOptions, Record

if TYPE_CHECKING:
    from spacy.tokens import Doc

    from spacy_lfis.batch.pipeline import Pipeline

_BATCH_CHARS = 20_000


def ask(
    question: Annotated[str, Option("--question", "-q", help="Such as 'Who sold the bike?'")],
    inputs: options.Inputs = None,
    top: Annotated[int, Option(min=1, help="How many answers to show.")] = 5,
    as_json: Annotated[bool, Option("--json", help="One JSON object for each answer.")] = False,
    input_format: options.InputFormatOption = None,
    encoding: options.Encoding = None,
    text_column: options.TextColumn = None,
    id_column: options.IdColumn = None,
    speaker_column: options.SpeakerColumn = None,
    speakers: options.Speakers = False,
    tiers: options.Tiers = None,
    max_chars: options.MaxChars = MAX_CHARS,
    model: options.Model = None,
    size: options.SizeOption = None,
) -> None:
    """Answer a question from texts, best answer first, each with the sentence that gives it.

    Exit status: 0 all read, answered or not; 1 some documents failed (each is named); 2 wrong call.
    """
    from spacy_lfis.batch.pipeline import load_pipeline
    from spacy_lfis.batch.settings import DEFAULT_MODEL, Settings, SetupError
    from spacy_lfis.formats.inputs import Reader
    from spacy_lfis.formats.reading.sources import find_sources
    from spacy_lfis.questions.reading import read_question

    with plain_errors():
        kind = input_format and str(input_format)
        reading = ReadOptions(
            kind,
            encoding,
            text_column,
            id_column,
            max_chars,
            speaker_column,
            speakers,
            tiers=tuple(tiers or ()),
        )
        sources, remarks = find_sources(inputs or [])
        try:
            pipeline = load_pipeline(
                Settings(model or DEFAULT_MODEL, speakers, size=size and str(size))
            )
        except SetupError as error:
            fail(str(error))
        asked = pipeline.annotate([(0, Record("", question, "--question"))])[0].doc
        read_question(asked)  # Refuses a statement before any input is read.
    if any(source.path is None for source in sources) and sys.stdin.isatty():
        _say("reading standard input; Ctrl-D ends it")
    search = _Search(pipeline, asked)
    found = (row for items in (remarks, Reader(sources, reading)) for row in search.rows(items))
    rows = nlargest(top, found, key=lambda row: row["score"])
    for row in rows:
        typer.echo(json.dumps(row) if as_json else _listing(row))
    if search.documents and not rows:
        _say("The text does not say.")
    if search.failures:
        is_wrong_call = not search.documents and all(one.needs_flag for one in search.failures)
        raise typer.Exit(2 if is_wrong_call else 1)


class _Search:
    """Asks each document as it is read, so that none need be kept."""

    def __init__(self, pipeline: "Pipeline", question: "Doc") -> None:
        self._pipeline = pipeline
        self._question = question
        self.documents = 0
        self.failures: list[Failure] = []

    def rows(self, items: Iterable[Item]) -> Iterator[dict[str, Any]]:
        batch: list[Record] = []
        size = 0
        for item in items:
            if not isinstance(item, Record):
                self._remark(item)
                continue
            batch.append(item)
            size += len(item.text) or _BATCH_CHARS
            if size >= _BATCH_CHARS:
                yield from self._answers(batch)
                batch, size = [], 0
        yield from self._answers(batch)

    def _answers(self, records: list[Record]) -> list[dict[str, Any]]:
        from spacy_lfis.questions.answers import ask

        try:
            annotated = self._pipeline.annotate(list(enumerate(records)))
        except ValueError as error:
            if len(records) > 1:
                return [row for record in records for row in self._answers([record])]
            self._remark(Failure(records[0].where, str(error)))
            return []
        self.documents += len(records)
        return [
            {
                "text": answer.text,
                "score": answer.score,
                "id": records[answer.document].id,
                "start_char": answer.start_char,
                "end_char": answer.end_char,
                "sentence": answer.sentence.text.strip(),
            }
            for answer in ask([one.doc for one in annotated], self._question)
        ]

    def _remark(self, remark: Item) -> None:
        if isinstance(remark, Failure):
            self.failures.append(remark)
        _say(f"{'error' if isinstance(remark, Failure) else 'note'}: {remark}")


def _listing(row: dict[str, Any]) -> str:
    from spacy_lfis.formats.text import one_line

    source = f"{row['id']}:{row['start_char']}-{row['end_char']}, score {row['score']:.2f}"
    lines = (one_line(" ".join(text.split())) for text in (row["text"], row["sentence"], source))
    return "{}\n    {} ({})".format(*lines)


def _say(message: str) -> None:
    from spacy_lfis.formats.text import one_line

    typer.echo(one_line(message), err=True)
