"""``spacy-lfis tune``: from a corrected file to a pipeline that has learned its labels."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from spacy_lfis.cli.errors import fail, plain_errors
from spacy_lfis.cli.options import Scheme, SizeOption
from spacy_lfis.cli.outputs import Force, check_output
from spacy_lfis.cli.remarks import note

if TYPE_CHECKING:
    from spacy.language import Language

    from spacy_lfis.formats.mentions.marked import Marked
    from spacy_lfis.training.status.tuning import Tuned


@plain_errors()
def tune(
    annotated: Annotated[
        Path,
        typer.Argument(help="What `correct` wrote, a labelled corpus, or a folder of such files."),
    ],
    output: Annotated[Path, typer.Option("--output", "-o", help="The folder for the pipeline.")],
    model: Annotated[str, typer.Option(help="The pipeline to start from.")] = "lfis_parser",
    size: SizeOption = None,
    scheme: Annotated[
        Scheme | None, typer.Option(help="That of the labels. By default, from their subtypes.")
    ] = None,
    force: Force = False,
) -> None:
    """Teach the status model the labels that you have checked, and save it for --model."""
    from tqdm import tqdm

    from spacy_lfis.batch.pipeline import load_language
    from spacy_lfis.batch.settings import Settings
    from spacy_lfis.corpora.labelled import find_files
    from spacy_lfis.doc.marks import scheme_of
    from spacy_lfis.training.status import tuning

    _check_folder(output, force)
    files = find_files(annotated)
    nlp = load_language(Settings(model, size=size and str(size)))
    name = next(x for x in nlp.pipe_names if nlp.get_pipe_meta(x).factory == "information_status")
    component: Any = nlp.get_pipe(name)
    if component.method == "rules":
        fail(f"{model} labels by the paper's rules, which cannot learn")
    documents = [document for file in files for document in _checked(file, nlp)]
    if not documents:
        fail(
            f"nothing in {annotated} is checked, so it holds only the model's own labels. Check "
            "some with `spacy-lfis sample`, and bring them in with `spacy-lfis correct`."
        )
    marks = (mark for document in documents for mark in document.marks)
    component.scheme = str(scheme or scheme_of(marks) or component.scheme)
    nlp.get_pipe_config(name)["scheme"] = component.scheme
    labelled = ((one.doc, one.marks) for one in documents if one.doc)
    tuned = tuning.tune(
        nlp, name, tqdm(labelled, "Tuning", len(documents), unit="doc", leave=False)
    )
    nlp.to_disk(output)
    _report(tuned)
    typer.echo(f"Wrote the pipeline. Use it with: spacy-lfis annotate --model {output}")


def _check_folder(output: Path, force: bool) -> None:
    """Even --force replaces only a pipeline, and no other files of the user's."""
    if not output.exists():
        check_output(output, force)
    elif not output.is_dir():
        fail(f"the output {output} is a file; name a folder")
    elif any(output.iterdir()) and not (output / "config.cfg").is_file():
        fail(f"{output} holds files that are no pipeline; name a new or empty folder")
    else:
        check_output(output / "config.cfg", force)


def _checked(file: Path, nlp: "Language") -> Iterator["Marked"]:
    """The documents with a checked mention.

    A file in which none is checked counts throughout, unless it holds only the model's labels.
    """
    from spacy_lfis.formats.mentions.files import read_marked, with_texts

    documents = [document for document, _ in with_texts(read_marked(file, nlp.vocab, note))]
    marks = [mark for document in documents for mark in document.marks]
    is_ours = any(m.confidence or m.reason for m in marks) or any(d.corrections for d in documents)
    is_edited = any(not d.tells_edits or d.corrections_so_far().edits for d in documents)
    is_corpus = not any(mark.checked for mark in marks) and (is_edited or not is_ours)
    for document in documents:
        if is_corpus:
            document.marks = [replace(mark, checked=True) for mark in document.marks]
        if any(mark.checked for mark in document.marks):
            yield document


def _report(tuned: "Tuned") -> None:
    held_out, corrected = tuned.held_out, tuned.corrected
    before, after = held_out.before / held_out.labels, held_out.after / held_out.labels
    typer.echo(
        f"Accuracy on {held_out.labels} held-out labels: {before:.3f} before, {after:.3f} after."
    )
    if after <= before:
        typer.echo("Nothing was gained on the held-out labels. Check more, and tune again.")
    typer.echo(
        f"Then it learned all {tuned.given.labels} checked labels, and gives {tuned.given.after} "
        f"of them back, with {corrected.after} of the {corrected.labels} that it had got wrong."
    )
    if tuned.unfound:
        note(f"{tuned.unfound:,} checked phrases were left out, as the pipeline does not find them")
