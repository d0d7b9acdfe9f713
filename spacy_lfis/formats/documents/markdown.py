"""The prose of a Markdown file: what it would show as a page, less its code blocks."""

import re
from collections.abc import Iterator

from markdown_it import MarkdownIt

from spacy_lfis.formats.documents.web_page import prose
from spacy_lfis.formats.reading.files import InputFile
from spacy_lfis.formats.reading.records import Item, ReadOptions, Record

# Common additions that CommonMark would show as text: front matter, task boxes, footnote marks.
_FRONT_MATTER = re.compile(
    r"\A(---|\+\+\+) *\n(?=[\w-]+ ?[:=] ?).*?\n(?:\1|\.\.\.) *$", re.S | re.M
)
_MARKS = re.compile(r"(?<=[-*+.] )\[[ xX]\] |\[\^[\w-]+\]:?")


def read(file: InputFile, options: ReadOptions) -> Iterator[Item]:
    source = _MARKS.sub("", _FRONT_MATTER.sub("", "\n".join(file.text().splitlines())))
    # Lines are kept, since each may open with a speaker's label.
    parser = MarkdownIt("commonmark", {"breaks": True}).enable(["table", "strikethrough"])
    yield Record(file.name, prose(parser.render(source)), file.name)
