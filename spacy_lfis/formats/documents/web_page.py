"""The prose of an HTML page: a paragraph for each block that a browser would show."""

import re
from collections.abc import Iterator

from selectolax.lexbor import LexborHTMLParser, LexborNode

from spacy_lfis.formats.reading.files import InputFile
from spacy_lfis.formats.reading.records import Item, ReadOptions, Record

_NOT_PROSE = (
    "head, title, script, style, template, noscript, nav, svg, math, iframe, object, canvas, "
    "audio, video, button, select, textarea, rt, rp, del, s, pre > code, sup > a, [hidden], "
    '[role="navigation"], [style*="display:none"], [style*="display: none"]'
)
_BLOCKS = frozenset(
    "address article aside blockquote caption center dd details div dl dt fieldset figcaption "
    "figure footer form h1 h2 h3 h4 h5 h6 header hr legend li main ol p pre section summary table "
    "td th tr ul".split()
)
_SPACES = re.compile(r"[ \t\r\n\f]+")


def read(file: InputFile, options: ReadOptions) -> Iterator[Item]:
    yield Record(file.name, prose(file.text()), file.name)


def is_ours(file: InputFile) -> bool:
    """Whether the page is the viewer."""
    return '<div class="lfis"' in file.head


def prose(html: str) -> str:
    """Paragraphs have a blank line between them.

    >>> prose("<style>p {}</style><h1>Tea</h1><p>It is <b>hot</b>\\n &amp; sweet.")
    'Tea\\n\\nIt is hot & sweet.'
    """
    page = LexborHTMLParser(html)
    unwanted = {node.mem_id for node in page.css(_NOT_PROSE)}
    parts: list[str] = []
    pending: list[tuple[LexborNode | None, bool]] = [(page.body, False)]
    while pending:
        node, keeps_lines = pending.pop()
        if node is None:
            parts.append("\n\n")
        elif node.is_text_node:
            text = node.text_content or ""
            parts.append(text if keeps_lines else _SPACES.sub(" ", text))
        elif node.tag == "br":
            parts.append("\n")
        elif node.mem_id not in unwanted:
            if node.tag in _BLOCKS:
                parts.append("\n\n")
                pending.append((None, False))
            children = reversed(list(node.iter(include_text=True)))
            pending += ((child, keeps_lines or node.tag == "pre") for child in children)
    lines = (_SPACES.sub(" ", line).strip() for line in "".join(parts).split("\n"))
    return re.sub(r"\n{3,}", "\n\n", "\n".join(lines)).strip()
