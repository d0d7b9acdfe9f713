"""``spacy-lfis tune``: from a corrected file to a pipeline that has learned its labels."""

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from spacy_lfis.cli.errors import fail, plain_errors
from spacy_lfis.cli.evaluate import Scheme
from spacy_lfis.cli.outputs import Force, check_output

if TYPE_CHECKING:
    from spacy.language import Language

    from spacy_lfis.training.status.tuning import Tuned

_GUM_SUBTYPES = {"act", "inact", "com", "inf", "aggr"}


@plain_errors()
def tune(
    annotated: Annotated[
        Path,
        typer.Argument(help="What `correct` wrote, a labelled corpus, or a folder of such files."),
    ],
    output: Annotated[Path, typer.Option("--output", "-o", help="The folder for the pipeline.")],
    model: Annotated[str, typer.Option(help="The pipeline to start from.")] = "lfis_parser",
    scheme: Annotated[
        Scheme | None, typer.Option(help="That of the labels. By default, from their subtypes.")
    ] = None,
    force: Force = False,
) -> None:
    """Teach the status model the labels that you have checked, and save it for --model."""
    from tqdm import tqdm

    from spacy_lfis.corpora.labelled import find_files, read_labelled, unparsed_copy
    from spacy_lfis.doc.labels import SPANS_KEY
    from spacy_lfis.pipelines import COMPONENTS
    from spacy_lfis.scoring.gold import read_gold
    from spacy_lfis.training.status import tuning

    _check_folder(output, force)
    files = find_files(annotated)
    nlp, name = _pipeline(model)
    references = [
        doc for file in files if _is_checked(file, nlp) for doc in read_labelled(file, nlp.vocab)
    ]
    if not references:
        fail(
            f"nothing in {annotated} is checked, so it holds only the model's own labels. Check "
            "some with `spacy-lfis sample`, and bring them in with `spacy-lfis correct`."
        )
    gold = [read_gold(reference, SPANS_KEY) for reference in references]
    is_gum = any(mark.subtype in _GUM_SUBTYPES for marks in gold for mark in marks)
    chosen = scheme.value if scheme else "gum" if is_gum else "nissim"
    ours = [x for x in nlp.pipe_names if nlp.get_pipe_meta(x).factory in COMPONENTS]
    parsed = nlp.pipe(map(unparsed_copy, references), disable=ours)
    docs = list(tqdm(parsed, "Reading", len(references), unit="doc", leave=False))
    component: Any = nlp.get_pipe(name)
    bar = partial(tqdm, desc="Tuning", unit="step", leave=False)
    tuned = tuning.tune(component.network, docs, gold, chosen, bar)
    component.network, nlp.get_pipe_config(name)["scheme"] = tuned.network, chosen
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


def _pipeline(model: str) -> "tuple[Language, str]":
    """With both components, and the name of the status one."""
    from spacy_lfis.pipelines import COMPONENTS, load_model

    nlp = load_model(model)
    names = {nlp.get_pipe_meta(name).factory: name for name in nlp.pipe_names}
    for factory in COMPONENTS:
        if factory not in names:
            nlp.add_pipe(factory)
    name = names.get("information_status", "information_status")
    if nlp.get_pipe_config(name)["method"] == "rules":
        fail(f"{model} labels by the paper's rules, which cannot learn")
    return nlp, name


def _is_checked(file: Path, nlp: "Language") -> bool:
    """Whether a person has checked some of its labels, or no model made them."""
    from spacy_lfis.formats.mentions.files import read_marked

    marks = [mark for document in read_marked(file, nlp.vocab) for mark in document.marks]
    return any(mark.checked for mark in marks) or not any(m.confidence or m.reason for m in marks)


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
