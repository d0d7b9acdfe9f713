"""``spacy-lfis ask``."""

import json
from heapq import nlargest
from typing import TYPE_CHECKING, Annotated, Any

import typer
from typer import Option

from spacy_lfis.cli import options
from spacy_lfis.cli.errors import plain_errors
from spacy_lfis.cli.remarks import Tally, say

if TYPE_CHECKING:
    from spacy.tokens import Doc

    from spacy_lfis.formats import writing


@options.reads_texts
def ask(
    texts: options.Texts,
    question: Annotated[str, Option("--question", "-q", help="Such as 'Who sold the bike?'")],
    inputs: options.Inputs = None,
    top: Annotated[int, Option(min=1, help="How many answers to show.")] = 5,
    as_json: Annotated[bool, Option("--json", help="One JSON object for each answer.")] = False,
) -> None:
    """Answer a question from texts, best answer first, each with the sentence that gives it.

    Exit status: 0 all read, answered or not; 1 some documents failed (each is named); 2 wrong call.
    """
    from spacy_lfis.batch.pipeline import load_pipeline
    from spacy_lfis.formats.inputs import Reader
    from spacy_lfis.questions.reading import read_question

    tally = Tally()
    with plain_errors():
        reading, sources = texts.reading(), tally.sources(inputs)
        pipeline = load_pipeline(texts.settings())
        asked = pipeline(question)
        read_question(asked)  # Refuses a statement before any input is read.
    # Each batch is asked as it is read, so that none need be kept.
    batches = tally.annotated(pipeline, Reader(sources, reading))
    found = (row for documents in batches for row in _answers(documents, asked))
    rows = nlargest(top, found, key=lambda row: row["score"])
    for row in rows:
        typer.echo(json.dumps(row) if as_json else _listing(row))
    if tally.done and not rows:
        say("The text does not say.")
    raise typer.Exit(tally.exit_status)


def _answers(documents: list["writing.Annotated"], question: "Doc") -> list[dict[str, Any]]:
    from spacy_lfis.questions.answers import ask

    return [
        {
            "text": answer.text,
            "score": answer.score,
            "id": documents[answer.document].record.id,
            "start_char": answer.start_char,
            "end_char": answer.end_char,
            "sentence": answer.sentence.text.strip(),
        }
        for answer in ask([one.doc for one in documents], question)
    ]


def _listing(row: dict[str, Any]) -> str:
    from spacy_lfis.formats.text import one_line

    source = f"{row['id']}:{row['start_char']}-{row['end_char']}, score {row['score']:.2f}"
    lines = (one_line(" ".join(text.split())) for text in (row["text"], row["sentence"], source))
    return "{}\n    {} ({})".format(*lines)
