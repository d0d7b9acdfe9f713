"""Builds the tables of single words and the lists of collocations."""

import gzip
import json
from pathlib import Path
from typing import Any

# Numbers of WordNet's verb frames, as in wninput(5WN).
_OBJECT_FRAMES = {5, 8, 9, 10, 11, 14, 15, 16, 17, 18, 19, 20, 21, 24, 25, 30, 31}
_NO_OBJECT_FRAMES = {1, 2, 3, 4, 6, 7, 12, 13, 22, 23, 27}
_FRAMES = {"clause_verbs": {26, 29, 34}, "infinitive_verbs": {28}, "object_control_verbs": {24, 25}}


def build_collocations(wordnet: Any, path: Path, pos: str) -> None:
    """Write one part of speech's multi-word lemmas, from NLTK's WordNet reader."""
    names = sorted(name for name in wordnet.all_lemma_names(pos) if "_" in name)
    path.write_bytes(gzip.compress("\n".join(names).encode(), mtime=0))


def build_lexicon(wordnet: Any, path: Path) -> None:
    """Write the tables from NLTK's WordNet reader."""
    tables: dict[str, Any] = {"verb_share": {}, "object_share": {}}
    tables |= {name: [] for name in (*_FRAMES, "persons", "common_nouns", "plural_nouns")}
    for word in sorted(filter(str.isalpha, wordnet.all_lemma_names("v"))):
        senses = wordnet.lemmas(word, "v")
        tables["verb_share"][word] = round(100 * _weight(senses) / _weight(wordnet.lemmas(word)))
        with_object = _weight(senses, _OBJECT_FRAMES)
        total = with_object + _weight(senses, _NO_OBJECT_FRAMES)
        tables["object_share"][word] = round(100 * with_object / total) if total else 50
        for name, frames in _FRAMES.items():
            if _weight(senses, frames):
                tables[name].append(word)
    for word in sorted(filter(str.isalpha, wordnet.all_lemma_names("n"))):
        senses = wordnet.lemmas(word, "n")
        persons = [
            s for s in senses if s.name().islower() and s.synset().lexname() == "noun.person"
        ]
        if (persons and persons[0] is senses[0]) or len(persons) > len(senses) / 2:
            tables["persons"].append(word)
        if all(sense.name().islower() for sense in senses):
            tables["common_nouns"].append(word)
        if word.endswith("s") and not word.endswith("ss"):
            singular = wordnet.lemmas(word[:-1], "n")
            if word.endswith("ics") or _weight(senses) > 4 * _weight(singular):
                tables["plural_nouns"].append(word)
    path.write_bytes(gzip.compress(json.dumps(tables).encode(), mtime=0))


def _weight(senses: list[Any], frames: set[int] | None = None) -> float:
    return sum(
        sense.count() + 0.5
        for sense in senses
        if frames is None or frames.intersection(sense.frame_ids())
    )
