"""The text of a WebAnno TSV file, to be annotated anew."""

import re
from collections.abc import Iterator

from spacy_lfis.formats.reading.files import InputFile
from spacy_lfis.formats.reading.records import Item, Notice, ReadOptions, Record

_SENTENCE = re.compile(r"(?:^#Text=.*\n)+", re.MULTILINE)
_CONTROLS = {"t": "\t", "n": "\n", "r": "\r", "f": "\f", "b": "\b"}


def read(file: InputFile, options: ReadOptions) -> Iterator[Item]:
    content = file.markup() + "\n"
    text = "\n".join(re.sub("(?m)^#Text=", "", one) for one in _SENTENCE.findall(content))
    text = re.sub(r"\\([^\w\s]|[_tnrfb])", lambda found: _CONTROLS.get(found[1], found[1]), text)
    yield Notice(file.name, "only its text is read; `correct` and `agree` read its annotations")
    yield Record(file.name, text.rstrip(), file.name)
