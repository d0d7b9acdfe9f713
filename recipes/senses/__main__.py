"""``python -m recipes.senses``: build the sense tagger's vectors, and train it."""

from pathlib import Path
from typing import Annotated

import typer

from recipes.senses.inventory import build_inventory
from recipes.senses.storage import save_arrays, save_model, table_arrays
from recipes.senses.training import train_on_semcor
from recipes.senses.vectors import build_vectors
from recipes.text_vectors import REPOSITORY, encode
from spacy_lfis.cli.errors import plain_errors
from spacy_lfis.cli.outputs import Force, check_output
from spacy_lfis.corpora.locations import required_folder
from spacy_lfis.lexicon.wordnet import open_wordnet
from spacy_lfis.models.senses.model import SHIPPED, load_arrays
from spacy_lfis.pipelines import PARSER, load_model

app = typer.Typer(add_completion=False, pretty_exceptions_enable=False)


@app.command()
@plain_errors()
def vectors(
    output: Path,
    encoder: Annotated[
        str, typer.Option(help="A Hugging Face repository or a folder.")
    ] = REPOSITORY,
    force: Force = False,
) -> None:
    """Distil word and synset vectors from WordNet and all-MiniLM-L6-v2."""
    output.parent.mkdir(parents=True, exist_ok=True)
    check_output(output, force)
    wordnet = open_wordnet()
    inventory, synsets = build_inventory(wordnet)
    built = build_vectors(wordnet, inventory, synsets, lambda texts: encode(texts, encoder))
    save_arrays(output, table_arrays(inventory, built))
    typer.echo(f"Wrote {len(built.words):,} words and {len(synsets):,} synsets to {output}")


@app.command()
@plain_errors()
def train(
    output: Annotated[Path, typer.Argument(help="The model file to write, such as senses.npz.")],
    vectors: Annotated[Path, typer.Option(help="Word and synset vectors.")] = SHIPPED,
    model: Annotated[str, typer.Option(help="Our parser, or a spaCy pipeline.")] = PARSER,
    size: Annotated[str, typer.Option(help="The encoder of our parser.")] = "fast",
    force: Force = False,
) -> None:
    """Train a word sense model on SemCor's train part and WordNet's examples."""
    semcor = required_folder("semcor")
    output.parent.mkdir(parents=True, exist_ok=True)
    check_output(output, force, inputs=[vectors])
    nlp, arrays = load_model(model, size=size), load_arrays(vectors)
    save_model(output, train_on_semcor(semcor, open_wordnet(), nlp, arrays, typer.echo))
    typer.echo(f"Wrote {output} ({output.stat().st_size / 1e6:.1f} MB)")


if __name__ == "__main__":
    app()
