"""GUMBridge (Levine and Zeldes 2025): GUM's documents, with bridging marked far more fully."""

from collections.abc import Iterator
from pathlib import Path

from spacy.tokens import Doc, Span
from spacy.vocab import Vocab

from spacy_lfis.corpora import gum
from spacy_lfis.corpora.labelled import read_labelled
from spacy_lfis.status.mentions.words import TURNS_KEY

_FOLDERS = {"train": "train", "dev": "dev", "eval": "test"}


def read_split(folder: Path, split: str, vocab: Vocab, gum_folder: Path | None) -> Iterator[Doc]:
    """Its files name no speakers, so those come from GUM's copy where the tokens are the same."""
    for path in sorted((folder / _FOLDERS[split]).glob("GUM_*.tsv")):
        if gum.genre(path.stem) == "reddit":
            continue
        (doc,) = read_labelled(path, vocab)
        twin = gum_folder and gum_folder / "dep" / f"{path.stem}.conllu"
        for other in read_labelled(twin, vocab) if twin and twin.is_file() else ():
            if len(other) == len(doc) and TURNS_KEY in other.spans:
                turns = other.spans[TURNS_KEY]
                doc.spans[TURNS_KEY] = [Span(doc, t.start, t.end, t.label_) for t in turns]
        yield doc
