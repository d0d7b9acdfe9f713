"""The ``project.yml`` steps around the information status model. ``spacy train`` does the rest."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from spacy_lfis.cli.errors import plain_errors
from spacy_lfis.corpora.locations import HOW_TO_GET, corpus_folder
from spacy_lfis.errors import LfisFileNotFoundError, LfisValueError
from spacy_lfis.training.text_vectors import REPOSITORY

if TYPE_CHECKING:
    from spacy.language import Language

    from spacy_lfis.status.pipe import InformationStatus

app = typer.Typer(add_completion=False, no_args_is_help=True, pretty_exceptions_enable=False)
_DATA = Path(__file__).parents[1] / "status" / "model" / "data"


@app.command()
def convert(
    output: Path,
    genres: Annotated[str, typer.Option(help="all, or GUM's genres with commas between.")] = "all",
) -> None:
    """Write GUM's three splits to OUTPUT as train.spacy, dev.spacy and eval.spacy."""
    import spacy
    from spacy.tokens import DocBin

    from spacy_lfis.corpora.labelled import find_files, read_labelled

    with plain_errors():
        if (folder := corpus_folder("gum")) is None:
            raise LfisFileNotFoundError(f"GUM was not found: {HOW_TO_GET}.")
        vocab = spacy.blank("en").vocab
        output.mkdir(parents=True, exist_ok=True)
        for split in ("train", "dev", "eval"):
            files = find_files(folder, split, genres)
            docs = DocBin(
                store_user_data=True, docs=(d for f in files for d in read_labelled(f, vocab))
            )
            docs.to_disk(output / f"{split}.spacy")
            typer.echo(f"Wrote {len(docs)} documents to {output / split}.spacy")


@app.command()
def calibrate(pipeline: Path, dev: Path) -> None:
    """Fit a trained pipeline's confidences to DEV, which training must not have learned from."""
    from spacy_lfis.corpora.labelled import create_corpus
    from spacy_lfis.scoring.gold import read_gold
    from spacy_lfis.status.mentions.words import Words
    from spacy_lfis.training import calibration

    with plain_errors():
        nlp, component = _load(pipeline)
        corpus = create_corpus(dev, "dev", spans_key=component.spans_key, parse=True)
        examples = list(corpus(nlp))
        words = Words([example.predicted for example in examples])
        gold = [read_gold(example.reference, component.spans_key) for example in examples]
        fitted = calibration.calibrate(component.model, component.scheme, words, gold)
        component.to_disk(pipeline / component.name)
    typer.echo(f"Saved {fitted} in {pipeline}")


@app.command()
def bundle(pipeline: Path, output: Path = _DATA) -> None:
    """Make a trained small model's weights the ones that ship with the package."""
    import numpy as np

    from spacy_lfis.status.model.small import weights
    from spacy_lfis.status.model.small.model import NAME, lexicon_of

    with plain_errors():
        _, component = _load(pipeline)
        if component.model.name != NAME:
            raise LfisValueError(f"{pipeline} does not have the small model. Use it with --model.")
        halved = weights.dump_weights(component.model, np.float16)
        (output / weights.WEIGHTS_FILE).write_bytes(halved)
        words = weights.dump_lexicon(lexicon_of(component.model))
        (output / weights.LEXICON_FILE).write_bytes(words)
    typer.echo(f"Wrote the weights and their lexicon to {output}")


@app.command()
def lexicon(
    output: Path,
    encoder: Annotated[
        str, typer.Option(help="A Hugging Face repository or a folder.")
    ] = REPOSITORY,
) -> None:
    """Distil the model's lexicon from all-MiniLM-L6-v2 and WordNet."""
    from spacy_lfis.status.model.small.weights import dump_lexicon
    from spacy_lfis.training.small.distil import build_lexicon

    with plain_errors():
        output.parent.mkdir(parents=True, exist_ok=True)
        built = build_lexicon(encoder)
        output.write_bytes(dump_lexicon(built))
    typer.echo(f"Wrote {len(built.keys):,} words to {output}")


def _load(pipeline: Path) -> "tuple[Language, InformationStatus]":
    import spacy

    from spacy_lfis.status.pipe import InformationStatus

    nlp = spacy.load(pipeline)
    for _, component in nlp.pipeline:
        if isinstance(component, InformationStatus) and component.is_trainable:
            return nlp, component
    raise LfisValueError(f"{pipeline} has no trained information_status component.")


if __name__ == "__main__":
    app()
