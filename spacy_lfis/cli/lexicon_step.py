"""The project step that rebuilds the word lists which ship in the package."""

import typer

from spacy_lfis.cli.errors import plain_errors
from spacy_lfis.lexicon.collocations import build_collocations
from spacy_lfis.lexicon.relations import build_relations
from spacy_lfis.lexicon.wordnet import open_wordnet
from spacy_lfis.lexicon.words import build_lexicon


def main() -> None:
    """Build the collocation lists, the lexicon and the relations from WordNet 3.0."""
    with plain_errors():
        wordnet = open_wordnet()
    build_collocations(wordnet)
    build_lexicon(wordnet)
    build_relations(wordnet)
    typer.echo("Wrote the collocation lists, the lexicon and the relations to lexicon/data.")


if __name__ == "__main__":
    typer.run(main)
