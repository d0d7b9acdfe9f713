"""Where a text's layout ends a sentence: paragraphs, headings and list items."""

import re
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

_BREAKS = "\n\r\v\f\x85\u2028\u2029"
_LINE = re.compile(rf"([^{_BREAKS}]*)(\r*\n|[{_BREAKS}]|$)")
_BULLET = re.compile(r"(#{1,6}|[-*+•‣◦▪·])\s+(?=\S)")
_NUMBERED = re.compile(r"\(?(\d{1,2})([.)])\s+(?=\S)")
_SIGNED = re.compile(r"[-+]\s+[$£€]?\.?\d")
_RULER = re.compile(r"([-=_*~#]\s*){3,}")
_SENTENCE_END = re.compile(r"[.!?…][\"'”’)\]]*(\[\d+\])*$")
_OPENERS = frozenset(
    "A After All An Although As At But Each Every For He Her Here His How However If In It Its "
    "Many Most My On Our She Some That The Their There These They This Those We What When While "
    "Why You Your".split()
)
_NEVER_LAST = frozenset(
    "a about an and are as at be because been between but by for from had has have her his if in "
    "into is its my of on or our said than that the their to was were when which who with "
    "your".split()
)
_PAST_TENSE = re.compile(r"[a-z]{2,}ed|brought|found|gave|left|met|saw|sent|told|took")
_USUAL_WIDTH = 60
_WIDEST_WRAP = 160


class _Line(NamedTuple):
    start: int
    text: str
    """Without the whitespace around it."""


def find_passages(text: str, start: int, end: int) -> Iterator[tuple[int, int]]:
    """The stretches of ``text[start:end]`` that no sentence crosses, less bullets and rulers."""
    blocks = list(_blocks(text, start, end))
    wrap_width = max(map(_width, filter(_is_wrapped, blocks)), default=_USUAL_WIDTH)
    markers = _markers([line for block in blocks for line in block], after_label=start > 0)
    for block in blocks:
        width = _width(block)
        if not _is_wrapped(block):
            width = max(width, min(wrap_width, _USUAL_WIDTH))
        first, opens_sentence, in_list = block[0], True, False
        for line, following in zip(block, [*block[1:], None], strict=True):
            in_list = in_list or first.start in markers
            if following is None or _breaks(line, following, width, opens_sentence, in_list):
                yield first.start + markers.get(first.start, 0), line.start + len(line.text)
                first, opens_sentence = following or first, True
            else:
                opens_sentence = _ends_sentence(line.text)


def _blocks(text: str, start: int, end: int) -> Iterator[list[_Line]]:
    block: list[_Line] = []
    for found in _LINE.finditer(text, start, end):
        content = found[1].strip()
        is_blank = not content or _RULER.fullmatch(content)
        if not is_blank:
            block.append(_Line(found.start() + found[1].index(content), content))
        if block and (is_blank or found[2] in ("", "\u2029")):
            yield block
            block = []


def _markers(lines: list[_Line], after_label: bool) -> dict[int, int]:
    """The length of each bullet or item's number, by where it starts.

    With no second item to show a list, ``42.`` is an answer and ``- 5 degrees`` has a sign.
    """
    numbered = {line: found for line in lines if (found := _NUMBERED.match(line.text))}
    bulleted = {line: found for line in lines if (found := _BULLET.match(line.text))}
    numbers = {int(found[1]) for found in numbered.values()}
    bullets = Counter(found[1] for found in bulleted.values())
    markers = {}
    for line, found in numbered.items():
        number = int(found[1])
        is_answer = number > 9 or (after_label and line is lines[0])
        if found[2] == ")" or number - 1 in numbers or number + 1 in numbers or not is_answer:
            markers[line.start] = found.end()
    for line, found in bulleted.items():
        if bullets[found[1]] > 1 or not _SIGNED.match(line.text):
            markers[line.start] = found.end()
    return markers


def _width(block: list[_Line]) -> int:
    return max(len(line.text) for line in block)


def _is_wrapped(block: list[_Line]) -> bool:
    return any(line.text[0].islower() for line in block[1:])


def _ends_sentence(line: str) -> bool:
    return _SENTENCE_END.search(line[-20:]) is not None


def _breaks(line: _Line, following: _Line, width: int, opens_sentence: bool, in_list: bool) -> bool:
    """Whether the writer ended this line, not word wrap. A full stop is left to the parser."""
    next_word = following.text.split(maxsplit=1)[0]
    had_room = len(line.text) + 1 + len(next_word) <= 0.75 * width or width > _WIDEST_WRAP
    if line.text.startswith("#") and _BULLET.match(line.text):
        return True
    if _BULLET.match(following.text) or _NUMBERED.match(following.text):
        # A wrap can put a dash or a number first on a line too.
        return in_list or had_room or line.text.endswith(":")
    if not opens_sentence or _ends_sentence(line.text) or line.text[-1] in ",;-–—&(":
        return False
    words = line.text.split()
    if words[-1] in _NEVER_LAST:
        return False
    if next_word not in _OPENERS and words[0] in _OPENERS and _PAST_TENSE.fullmatch(words[-1]):
        return False  # "We visited", and then a name.
    initial = next_word.lstrip("\"'“‘([")[:1]
    if not (initial.isupper() or initial.isdigit()):
        return False
    return had_room or (next_word in _OPENERS and len(line.text) < 0.75 * max(width, _USUAL_WIDTH))
