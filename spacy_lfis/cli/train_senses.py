"""``spacy-lfis train-senses``: a word sense model of the user's own."""

from pathlib import Path
from typing import Annotated

import typer

from spacy_lfis.cli.errors import plain_errors
from spacy_lfis.cli.outputs import Force, check_output


@plain_errors()
def train_senses(
    output: Annotated[Path, typer.Argument(help="The model file to write, such as senses.npz.")],
    vectors: Annotated[
        Path | None, typer.Option(help="Word and synset vectors. Default: the shipped ones.")
    ] = None,
    model: Annotated[str, typer.Option(help="Our parser, or a spaCy pipeline.")] = "lfis_parser",
    force: Force = False,
) -> None:
    """Train a word sense model on SemCor's train part and WordNet's examples."""
    from spacy_lfis.corpora.locations import required_folder
    from spacy_lfis.lexicon.wordnet import open_wordnet
    from spacy_lfis.models.senses.model import SHIPPED, load_arrays
    from spacy_lfis.pipelines import load_model
    from spacy_lfis.training.senses import train_on_semcor

    semcor = required_folder("semcor")
    output.parent.mkdir(parents=True, exist_ok=True)
    check_output(output, force, inputs=[vectors])
    arrays = load_arrays(vectors or SHIPPED)
    train_on_semcor(semcor, open_wordnet(), load_model(model), arrays, typer.echo).save(output)
    typer.echo(f"Wrote {output} ({output.stat().st_size / 1e6:.1f} MB)")
