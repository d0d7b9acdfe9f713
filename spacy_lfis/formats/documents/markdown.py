"""The prose of a Markdown file: what it would show as a page, less its code blocks."""

import re
from collections.abc import Iterator
from html import escape

from markdown_it import MarkdownIt

from spacy_lfis.errors import LfisValueError
from spacy_lfis.formats.documents.web_page import read_page
from spacy_lfis.formats.reading.files import InputFile
from spacy_lfis.formats.reading.records import MAX_NESTING, Item, ReadOptions
from spacy_lfis.text.english import english_share

# Common additions that CommonMark would show as text: front matter, task boxes, footnote marks.
_FRONT_MATTER = re.compile(
    r"\A(---|\+\+\+) *\n(?=[\w-]+ ?[:=] ?).*?\n(?:\1|\.\.\.) *$", re.S | re.M
)
_MARKS = re.compile(r"(?<=[-*+.] )\[[ xX]\] |\[\^[\w-]+\]:?")
# "[Ann]: Yes." is speech, though it has the shape of a link's definition.
_LABEL = re.compile(r"^(?= {0,3}\[[^\]\n]+\]:(?!\s*+\S*?(?:[/#]|\.\w)))", re.MULTILINE)


def read(file: InputFile, options: ReadOptions) -> Iterator[Item]:
    # Markdown is slow to parse and nearly all text, so it gets little room for markup.
    source = file.markup(options.max_chars + 1_000_000)
    source = _LABEL.sub("&#32;", _MARKS.sub("", _FRONT_MATTER.sub("", source)))
    # Lines are kept, since each may open with a speaker's label.
    parser = MarkdownIt("commonmark", {"breaks": True, "maxNesting": MAX_NESTING + 1})
    tokens = parser.enable(["table", "strikethrough"]).parse(source)
    for token in tokens:
        if token.level >= MAX_NESTING:  # The parser drops what lies deeper.
            raise LfisValueError(f"its blocks are nested over the limit of {MAX_NESTING} deep")
        # People indent quotations and speech, as well as code.
        if token.type == "code_block" and english_share(token.content) > 0.6:
            token.type, token.content = "html_block", f"<pre>{escape(token.content)}</pre>"
    return read_page(parser.renderer.render(tokens, parser.options, {}), file.name)
