"""eXtended WordNet 2.0-1.1: glosses whose logic forms people checked."""

import gzip
import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from xml.etree import ElementTree
from zlib import crc32

from spacy_lfis.doc.form import LogicalForm, Predicate
from spacy_lfis.errors import LfisValueError

SPLITS = ("dev", "eval")

_FILES = {"v": "verb.xml", "a": "adj.xml"}
_LEAF = re.compile(r"\([^\s()]+ ([^\s()]+)\)")
# The corpus makes a sentence of each definition: "to X is to ...", "X is something ...".
_FRAME = {"v": re.compile(r"^to .+? is (to )?"), "a": re.compile(r"^.+? is (something )?")}
_SPACE_BEFORE_CLITIC = re.compile(r" (?=[,;:.]( |$)|'s\b|' |n't\b)")
_PREDICATE = re.compile(r"([^\s():]+)(?::[^\s()]*)? ?\(([^()]*)\)")


@dataclass(frozen=True, slots=True)
class GoldGloss:
    synset: str
    """The part of speech and the WordNet 2.0 offset, such as ``v00001740``."""
    headword: str
    definition: str
    body: str
    """The form after the arrow, as the corpus writes it."""

    @property
    def pos(self) -> str:
        return self.synset[0]


def read_glosses(folder: Path, split: str) -> Iterator[GoldGloss]:
    """The verb and adjective glosses with one definition and a GOLD form, half in each split."""
    if split not in SPLITS:
        raise LfisValueError(f"There is no split {split!r}: choose from {', '.join(SPLITS)}.")
    for pos, name in _FILES.items():
        for gloss in _gloss_elements(folder, name):
            synset = pos + gloss.attrib["synsetID"]
            parses, forms = gloss.findall("parse"), gloss.findall("lft")
            if SPLITS[crc32(synset.encode()) % 2] != split or not len(parses) == len(forms) == 1:
                continue
            if forms[0].get("quality") == "GOLD":
                sentence = " ".join(_LEAF.findall(parses[0].text or ""))
                definition = _FRAME[pos].sub("", sentence).replace("_", " ").removesuffix(" .")
                yield GoldGloss(
                    synset,
                    gloss.findtext("synonymSet", "").split(",")[0].strip(),
                    _SPACE_BEFORE_CLITIC.sub("", definition),
                    (forms[0].text or "").rpartition("->")[2].strip(),
                )


def read_body(text: str) -> LogicalForm:
    """The names and arguments of a form in the dialect.

    The corpus was corrected by hand and has slips such as a missing tag, so this is lenient.

    >>> print(read_body("of:(x1, x2) pectin:NN(x2)"))
    of(x1, x2) pectin(x2)
    """
    found = _PREDICATE.findall(text)
    return LogicalForm(
        tuple(Predicate(name, None, tuple(re.findall(r"\w+", args))) for name, args in found)
    )


def _gloss_elements(folder: Path, name: str) -> Iterator[ElementTree.Element]:
    path = folder / name if (folder / name).is_file() else folder / f"{name}.gz"
    with gzip.open(path) if path.suffix == ".gz" else path.open("rb") as file:
        try:
            for _, element in ElementTree.iterparse(file):
                element.tag = element.tag.rpartition("}")[2]
                if element.tag == "gloss":
                    yield element
                    element.clear()
        except ElementTree.ParseError as error:
            raise LfisValueError(f"{path} is not well-formed XML: {error}") from None
