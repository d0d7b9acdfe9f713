"""The prose of an HTML page: a paragraph for each block that a browser would show."""

import re
from collections.abc import Iterator
from contextlib import suppress
from html import escape
from itertools import accumulate, islice

from selectolax.lexbor import LexborHTMLParser, LexborNode, SelectolaxError

from spacy_lfis.errors import LfisValueError
from spacy_lfis.formats.reading.files import InputFile
from spacy_lfis.formats.reading.records import Item, Notice, ReadOptions, Record

_FURNITURE = (
    "head, title, script, style, template, noscript, nav, svg, math, iframe, object, canvas, "
    'audio, video, button, select, textarea, rt, rp, sup > a, [role="navigation"]'
)
_NOTED = {
    "code blocks": "pre > code",
    "struck-out text": "del, s, strike",
    "hidden text": "[hidden], dialog:not([open])",
}
_HIDES = re.compile(
    r"(?<![\w-])(?:display\s*:\s*none|visibility\s*:\s*(?:hidden|collapse)|mso-hide)", re.I
)
_RULE = re.compile(r"(?<![^{}])([^{}]*+)\{(?:([^{}]*+)\}|(?:[^{}]*+\{[^{}]*+\})*+[^{}]*+\})")
_PLAIN_SELECTOR = re.compile(r"[\w\s.#>-]+")
_MOST_SELECTORS = 200
_CONTAINER = re.compile(r"<(/?)(?:article|blockquote|div|dl|ol|section|ul)\b", re.IGNORECASE)
_DEEPEST = 5000
# To an HTML parser, XHTML's <script/> holds the rest of the page, and CDATA is a comment.
_SELF_CLOSED = re.compile(r"<(?!br\b)([a-z][a-z\d]*+)(\s[^<>]*?)?/>", re.IGNORECASE)
_CDATA = re.compile(r"<!\[CDATA\[((?:(?!<!\[|\]\]>).)*+)\]\]>", re.DOTALL)
_BLOCKS = frozenset(
    "address article aside blockquote caption center dd details div dl dt fieldset figcaption "
    "figure footer form h1 h2 h3 h4 h5 h6 header hr legend li main ol p pre section summary table "
    "td th tr ul".split()
)
_SPACES = re.compile(r"[ \t\r\n\f]+")


def read(file: InputFile, options: ReadOptions) -> Iterator[Item]:
    content = _CDATA.sub(lambda found: escape(found[1]), file.text())
    return read_page(_SELF_CLOSED.sub(r"<\1\2></\1>", content), file.name)


def is_ours(file: InputFile) -> bool:
    """Whether the page is the viewer."""
    return '<div class="lfis"' in file.head


def read_page(html: str, name: str) -> Iterator[Item]:
    """The page's prose, after a note on any words that a reader might miss."""
    steps = (-1 if closes else 1 for closes in _CONTAINER.findall(html))
    if max(accumulate(steps), default=0) > _DEEPEST:  # The parser's time grows as its square.
        raise LfisValueError(f"its blocks are nested over the limit of {_DEEPEST:,} deep")
    page = LexborHTMLParser(html)
    unwanted = {node.mem_id for node in page.css(_FURNITURE)}
    noted = {node.mem_id: kind for kind, selector in _NOTED.items() for node in page.css(selector)}
    noted |= {node.mem_id: "hidden text" for node in _hidden_by_style(page)}
    left_out: set[str] = set()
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
        elif node.mem_id in noted and node.tag != "body":  # A script shows a hidden body.
            left_out.update([noted[node.mem_id]] if node.text().strip() else [])
        elif node.mem_id not in unwanted:
            if node.tag in _BLOCKS:
                parts.append("\n\n")
                pending.append((None, False))
            children = reversed(list(node.iter(include_text=True)))
            pending += ((child, keeps_lines or node.tag == "pre") for child in children)
    lines = (_SPACES.sub(" ", line).strip() for line in "".join(parts).split("\n"))
    if left_out:
        yield Notice(name, f"left out {', '.join(sorted(left_out))}")
    yield Record(name, re.sub(r"\n{3,}", "\n\n", "\n".join(lines)).strip(), name)


def _hidden_by_style(page: LexborHTMLParser) -> Iterator[LexborNode]:
    """By an element's own style, or by a rule of the page that holds on every screen."""
    yield from (one for one in page.css("[style]") if _HIDES.search(one.attributes["style"] or ""))
    sheets = re.sub(r"/\*[^*]*+\*/", "", " ".join(node.text() for node in page.css("style")))
    hiding = (rule[1] for rule in _RULE.finditer(sheets) if _HIDES.search(rule[2] or ""))
    selectors = (
        one for rule in hiding for one in rule.split(",") if _PLAIN_SELECTOR.fullmatch(one)
    )
    for selector in islice(selectors, _MOST_SELECTORS):
        with suppress(SelectolaxError):
            yield from page.css(selector)
