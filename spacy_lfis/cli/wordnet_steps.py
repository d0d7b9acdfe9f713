"""The ``project.yml`` steps that build the sense model."""

from pathlib import Path
from typing import Annotated

import typer

from spacy_lfis.cli.errors import plain_errors
from spacy_lfis.corpora.locations import HOW_TO_GET, corpus_folder
from spacy_lfis.training.text_vectors import REPOSITORY

app = typer.Typer(add_completion=False, no_args_is_help=True, pretty_exceptions_enable=False)


@app.command()
@plain_errors()
def vectors(
    output: Path,
    encoder: Annotated[
        str, typer.Option(help="A Hugging Face repository or a folder.")
    ] = REPOSITORY,
) -> None:
    """Distil word and synset vectors from WordNet and all-MiniLM-L6-v2."""
    from spacy_lfis.lexicon.wordnet import open_wordnet
    from spacy_lfis.models.senses.inventory import build_inventory
    from spacy_lfis.models.senses.model import save_arrays
    from spacy_lfis.training.senses.distil import build_vectors
    from spacy_lfis.training.text_vectors import encode

    wordnet = open_wordnet()
    inventory, synsets = build_inventory(wordnet)
    built = build_vectors(wordnet, inventory, synsets, lambda texts: encode(texts, encoder))
    save_arrays(output, inventory.to_arrays() | built.to_arrays())
    typer.echo(f"Wrote {len(built.words):,} words and {len(synsets):,} synsets to {output}")


@app.command()
@plain_errors()
def train(
    output: Path,
    vectors: Annotated[
        Path | None, typer.Option(help="From the vectors step. Default: the shipped ones.")
    ] = None,
    model: str = "lfis_parser",
) -> None:
    """Train the disambiguator on SemCor's train part and WordNet's examples."""
    from spacy_lfis.corpora import semcor
    from spacy_lfis.lexicon.wordnet import open_wordnet
    from spacy_lfis.models.senses.inventory import Inventory
    from spacy_lfis.models.senses.model import SHIPPED, load_arrays
    from spacy_lfis.models.senses.vectors import Vectors
    from spacy_lfis.pipelines import load_model
    from spacy_lfis.training.senses import fitting as training

    if (folder := corpus_folder("semcor")) is None:
        typer.echo(f"SemCor is not here: {HOW_TO_GET}.", err=True)
        raise typer.Exit(1)
    wordnet = open_wordnet()
    arrays = load_arrays(vectors or SHIPPED)
    lexicon = Inventory.from_arrays(arrays), Vectors.from_arrays(arrays)
    nlp = load_model(model)

    typer.echo("Parsing SemCor and WordNet's examples")
    documents: list[training.Tagged] = []
    extra: list[training.Tagged] = []
    for path in semcor.split_files(folder, "train"):
        sentences = semcor.read_document(path)
        passage = nlp.pipe(((s.text, s.first_keys) for s in sentences), as_tuples=True)
        if tagged := training.read_tagged(passage, *lexicon):
            (documents if semcor.is_fully_tagged(path) else extra).append(tagged)
    for example in training.tagged_examples(nlp, wordnet.all_synsets()):
        if tagged := training.read_tagged([example], *lexicon):
            extra.append(tagged)

    training.train(*lexicon, documents, extra, typer.echo).save(output)
    typer.echo(f"Wrote {output} ({output.stat().st_size / 1e6:.1f} MB)")


if __name__ == "__main__":
    app()
