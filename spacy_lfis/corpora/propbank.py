"""Universal Propositions: UD trees with a PropBank role on the head word of each argument."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from zlib import crc32

from spacy_lfis.formats.documents.conllu import DEPREL, HEAD, UPOS, Sentence, read_documents

_ROLESET = 10
_CORE_ROLE = re.compile(r"ARG[0-5]")


@dataclass(frozen=True)
class Proposition:
    """Words are counted from 0 in their sentence."""

    verb: int
    arguments: list[tuple[str, frozenset[int]]]
    """Each of ``ARG0`` to ``ARG5`` with the words that it covers."""


def read_propositions(path: Path, split: str) -> Iterator[tuple[Sentence, list[Proposition]]]:
    """The labelled sentences of ``dev`` or ``eval``. A checksum of its id places each document."""
    for document in read_documents(path):
        if ("dev", "eval")[crc32(document.id.encode()) % 2] == split:
            for sentence in document.sentences:
                if sentence.comments.get("propbank") != "no-up":
                    yield sentence, list(propositions(sentence))


def propositions(sentence: Sentence) -> Iterator[Proposition]:
    """One for each predicate that is a verb and not an attribute of a noun."""
    rows = sentence.rows
    verbs = [i for i, row in enumerate(rows) if len(row) > _ROLESET and row[_ROLESET] not in "_"]
    for column, verb in enumerate(verbs, start=_ROLESET + 1):
        if rows[verb][UPOS] == "VERB" and rows[verb][DEPREL] != "amod":
            arguments = [
                (row[column], _covered(sentence, word, verb))
                for word, row in enumerate(rows)
                if _CORE_ROLE.fullmatch(row[column])
            ]
            yield Proposition(verb, arguments)


def _covered(sentence: Sentence, word: int, verb: int) -> frozenset[int]:
    words = _subtree(sentence, word)
    return words - _subtree(sentence, verb) if verb in words else words


def _subtree(sentence: Sentence, word: int) -> frozenset[int]:
    found = [word]
    for head in found:
        found += [i for i, row in enumerate(sentence.rows) if row[HEAD] == str(head + 1)]
    return frozenset(found)
