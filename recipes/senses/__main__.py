"""``python -m recipes.senses``: the vectors for ``spacy-lfis train-senses --vectors``."""

from pathlib import Path
from typing import Annotated

import typer

from recipes.senses.inventory import build_inventory
from recipes.senses.vectors import build_vectors
from recipes.text_vectors import REPOSITORY, encode
from spacy_lfis.cli.errors import plain_errors
from spacy_lfis.cli.outputs import Force, check_output
from spacy_lfis.lexicon.wordnet import open_wordnet
from spacy_lfis.models.senses.model import save_arrays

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
    save_arrays(output, inventory.to_arrays() | built.to_arrays())
    typer.echo(f"Wrote {len(built.words):,} words and {len(synsets):,} synsets to {output}")


if __name__ == "__main__":
    app()
