"""WebAnno TSV and Excel as inputs. Those that we wrote bring their mentions, however edited."""

import json
import re
import warnings
from collections.abc import Iterable, Iterator
from dataclasses import replace

from spacy_lfis.doc.corrections import own_column_names
from spacy_lfis.formats.documents import grids
from spacy_lfis.formats.documents.docbin import packed, record_of
from spacy_lfis.formats.mentions import webanno
from spacy_lfis.formats.mentions.files import with_texts
from spacy_lfis.formats.mentions.marked import Marked
from spacy_lfis.formats.mentions.sheets.alone import read_tables
from spacy_lfis.formats.mentions.sheets.reading import read_sheet
from spacy_lfis.formats.reading.files import OLD_OFFICE, ZIP, InputFile
from spacy_lfis.formats.reading.records import Item, Notice, ReadOptions, Record
from spacy_lfis.formats.words import english

is_ours = grids.is_ours

_OUR_WEBANNO = re.compile(
    r"#T_SP=(?=[^\r\n]*\|(infstat|status)\b)[^\r\n]*\|(subtype|checked)\b|#Sentence\.id=\S*@\d+~"
)
_SENTENCE = re.compile(r"(?:^#Text=.*\n)+", re.MULTILINE)


def read(file: InputFile, options: ReadOptions) -> Iterator[Item]:
    if file.start.startswith((ZIP, OLD_OFFICE)):
        yield from _workbook(file, options)
    elif _OUR_WEBANNO.search(file.head):
        yield from _records(webanno.read_webanno(file, english().vocab), file)
    else:
        yield Notice(file.name, "only its text is read; `correct` and `agree` read its labels")
        found = _SENTENCE.findall(file.markup() + "\n")
        text = "\n".join(re.sub("(?m)^#Text=", "", sentence) for sentence in found)
        yield Record(file.name, webanno.unescaped(text).rstrip(), file.name)


def _workbook(file: InputFile, options: ReadOptions) -> Iterator[Item]:
    if options.text_column or not is_ours(file):
        return grids.read(file, options)
    if all(grid.title != grids.SENTENCES for grid in grids.read_grids(file, "", hidden=True)):
        raise grids.NoTextError(file.name)
    return _records(read_tables(read_sheet(file), english().vocab, warnings.warn), file)


def _records(documents: Iterable[Marked], file: InputFile) -> Iterator[Item]:
    is_noted = False
    for number, (one, doc) in enumerate(with_texts(documents), 1):
        if not (one.tells_edits or is_noted):
            is_noted = True
            yield Notice(
                file.name,
                "it does not say which mentions people have set, so all are kept, whatever the "
                "model; `spacy-lfis correct ANNOTATED EDITS` tells the two apart",
            )
        stored = one.corrections_so_far().to_json()
        yield replace(
            record_of(doc, file.name, number),
            docbin=packed([doc]),
            mentions=json.dumps(stored),
            tells_edits=one.tells_edits,
            own_columns=own_column_names(stored),
        )
