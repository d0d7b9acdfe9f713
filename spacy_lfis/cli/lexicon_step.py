"""The project step that rebuilds the word lists which ``logical_form`` reads."""

import typer

from spacy_lfis.wordnet.collocations import build_collocations
from spacy_lfis.wordnet.database import WordNetNotFoundError, open_wordnet
from spacy_lfis.wordnet.lexicon import build_lexicon


def main() -> None:
    """Build the collocation lists and the lexicon from WordNet 3.0."""
    try:
        wordnet = open_wordnet()
    except (ImportError, WordNetNotFoundError) as error:
        typer.echo(error, err=True)
        raise typer.Exit(1) from None
    build_collocations(wordnet)
    build_lexicon(wordnet)
    typer.echo("Wrote the collocation lists and the lexicon to spacy_lfis/wordnet/data.")


if __name__ == "__main__":
    typer.run(main)
