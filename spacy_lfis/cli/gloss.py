"""``spacy-lfis gloss``: WordNet's definitions as axioms."""

import json
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from spacy_lfis.cli.errors import fail, plain_errors
from spacy_lfis.cli.options import SizeOption
from spacy_lfis.sizes import DEFAULT_SIZE

if TYPE_CHECKING:
    from spacy_lfis.doc.axiom import Axiom

Format = StrEnum("Format", "text xwn jsonl")


class PartOfSpeech(StrEnum):
    NOUN = "n"
    VERB = "v"
    ADJECTIVE = "a"
    ADVERB = "r"


def gloss(
    words: Annotated[list[str] | None, typer.Argument(help="Words, or quoted phrases.")] = None,
    everything: Annotated[
        bool, typer.Option("--all", help="Every synset of WordNet, under its first word.")
    ] = False,
    pos: Annotated[PartOfSpeech | None, typer.Option(help="One part of speech only.")] = None,
    output_format: Annotated[Format, typer.Option("--format")] = Format.text,
    senses: Annotated[bool, typer.Option("--senses", help="Tag the body's words too.")] = False,
    model: Annotated[str, typer.Option(help="Our parser, or a spaCy pipeline.")] = "lfis_parser",
    size: SizeOption = None,
    wordnet: Annotated[
        Path | None, typer.Option(help="The folder of WordNet 3.0, if it is not found.")
    ] = None,
) -> None:
    """Print the definition of each sense of a word as an axiom, `headword -> body`."""
    if bool(words) == everything:
        fail("Give a word, as in `spacy-lfis gloss beagle`, or --all, but not both.")

    from tqdm import tqdm

    from spacy_lfis.glosses.axioms import Gloss, convert_glosses
    from spacy_lfis.lexicon.lookup import senses_of
    from spacy_lfis.lexicon.wordnet import open_wordnet
    from spacy_lfis.pipelines import load_model

    with plain_errors():
        database = open_wordnet(wordnet)
    try:
        nlp = load_model(model, ["ner", "logical_form"], str(size or DEFAULT_SIZE))
    except OSError:
        fail(f"There is no pipeline {model!r}. Install it: python -m spacy download {model}")

    found = {word: senses_of(database, word, pos or "nvar") for word in words or ()}
    lemmas = (
        (synset.lemmas()[0] for synset in database.all_synsets(pos and pos.value))
        if everything
        else (lemma for senses_of_word in found.values() for lemma in senses_of_word)
    )
    with plain_errors():
        nlp.add_pipe("logical_form", config={"senses": senses})
        axioms = convert_glosses(nlp, (Gloss.of(database, lemma) for lemma in lemmas))
        for axiom in tqdm(axioms, unit=" glosses", disable=None if everything else True):
            typer.echo(_written(axiom, output_format))
    if unknown := [word for word, its_senses in found.items() if not its_senses]:
        kind = f" as {pos.name.lower()}" if pos else ""
        typer.echo(f"WordNet 3.0 does not list{kind}: {', '.join(unknown)}", err=True)
        raise typer.Exit(1)


def _written(axiom: "Axiom", output_format: Format) -> str:
    from spacy_lfis.formats.forms.xwn import to_xwn

    if output_format is Format.jsonl:
        record = {
            "format_version": 1,
            "sense": axiom.head.sense,
            "definition": axiom.definition,
            "head": str(axiom.head),
            "body": str(axiom.body),
        }
        return json.dumps(record)
    written = to_xwn(axiom) if output_format is Format.xwn else axiom
    return f"# {axiom.head.sense}  {axiom.definition}\n{written}"
