"""The project step that rebuilds the word lists which ``logical_form`` reads."""

import typer

from spacy_lfis.cli.errors import plain_errors
from spacy_lfis.lexicon.collocations import build_collocations
from spacy_lfis.lexicon.wordnet import open_wordnet
from spacy_lfis.lexicon.words import build_lexicon


def main() -> None:
    """Build the collocation lists and the lexicon from WordNet 3.0."""
    with plain_errors():
        wordnet = open_wordnet()
    build_collocations(wordnet)
    build_lexicon(wordnet)
    typer.echo("Wrote the collocation lists and the lexicon to spacy_lfis/wordnet/data.")


if __name__ == "__main__":
    typer.run(main)
