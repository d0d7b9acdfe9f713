"""``python -m recipes.lexicon spacy_lfis/lexicon/data --force`` rebuilds the shipped tables."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import typer

from recipes.lexicon.relations import build_relations
from recipes.lexicon.words import build_collocations, build_lexicon
from spacy_lfis.cli.errors import plain_errors
from spacy_lfis.cli.outputs import Force, check_output
from spacy_lfis.lexicon.wordnet import open_wordnet

_BUILDERS: dict[str, Callable[[Any, Path], None]] = {
    "noun_collocations.txt.gz": partial(build_collocations, pos="n"),
    "verb_collocations.txt.gz": partial(build_collocations, pos="v"),
    "lexicon.json.gz": build_lexicon,
    "relations.txt.gz": build_relations,
}

app = typer.Typer(add_completion=False, pretty_exceptions_enable=False)


@app.command()
@plain_errors()
def tables(folder: Path, force: Force = False) -> None:
    """Build the collocation lists, the lexicon and the relations from WordNet 3.0."""
    folder.mkdir(parents=True, exist_ok=True)
    for name in _BUILDERS:
        check_output(folder / name, force)
    wordnet = open_wordnet()
    for name, build in _BUILDERS.items():
        build(wordnet, folder / name)
        typer.echo(f"Wrote {folder / name}")


if __name__ == "__main__":
    app()
