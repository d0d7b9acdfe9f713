"""The hand-crafted rules of Nissim (2006)."""

from collections.abc import Iterator
from dataclasses import dataclass
from heapq import heappop, heappush

import numpy as np

from spacy_lfis.doc.labels import MEDIATED, NEW, OLD
from spacy_lfis.doc.marks import Mark
from spacy_lfis.status.mentions.descriptions import NP_TYPES, Mentions
from spacy_lfis.status.mentions.words import NOUNS

RULES = {
    "pronoun": OLD,
    "proper noun, first occurrence": MEDIATED,
    "proper noun, mentioned before": OLD,
    "common noun, mentioned before": OLD,
    "common noun, partly mentioned before": MEDIATED,
    "common noun, definite": MEDIATED,
    "common noun, indefinite or bare": NEW,
    "other": OLD,
}


@dataclass(frozen=True, slots=True)
class History:
    """What came before a mention. Case is ignored, and an NP that is still open does not count."""

    identical: int
    """The latest mention with the same words, or -1."""
    times: int
    """How many such mentions there are."""
    partial: bool
    """Whether one of its nouns, adjectives or numbers occurred in an earlier mention."""


def histories(mentions: Mentions) -> Iterator[History]:
    words = mentions.words
    lower = [words.lower.distinct[n] for n in words.lower.index.tolist()]
    is_content = words.tagged(NOUNS + " JJ JJR JJS CD").tolist()
    # "Anna's" mentions Anna again, so the ending is no part of the string.
    ends = mentions.end - (words.tagged("POS")[mentions.last] & (mentions.last > mentions.start))
    columns = (mentions.doc.tolist(), mentions.start.tolist(), ends.tolist())
    spans = list(zip(*columns, strict=True))
    strings: dict[tuple[int, str], list[int]] = {}
    seen: set[tuple[int, str]] = set()
    still_open: list[tuple[int, int]] = []
    for n, (doc, start, end) in enumerate(spans):
        while still_open and still_open[0][0] <= start:
            _, closed = heappop(still_open)
            its_doc, its_start, its_end = spans[closed]
            strings.setdefault((its_doc, " ".join(lower[its_start:its_end])), []).append(closed)
            seen.update((its_doc, word) for word in lower[its_start:its_end])
        same = strings.get((doc, " ".join(lower[start:end])), [])
        partial = any(is_content[row] and (doc, lower[row]) in seen for row in range(start, end))
        yield History(same[-1] if same else -1, len(same), partial)
        heappush(still_open, (end, n))


def apply_rules(mentions: Mentions) -> list[Mark]:
    past = list(histories(mentions))
    is_full = NP_TYPES.among(mentions.np_type, "proper common")
    marks = mentions.marks(np.where(is_full, [x.identical for x in past], -1).tolist())
    for mark, history in zip(marks, past, strict=True):
        mark.reason = _rule(mark, history)
        mark.label = RULES[mark.reason]
    return marks


def _rule(mention: Mark, history: History) -> str:
    if mention.np_type in ("pronoun", "other"):
        return mention.np_type
    if mention.np_type == "proper":
        return f"proper noun, {'mentioned before' if history.times else 'first occurrence'}"
    if history.times:
        return "common noun, mentioned before"
    if history.partial:
        return "common noun, partly mentioned before"
    if mention.determiner in ("definite", "demonstrative", "possessive"):
        return "common noun, definite"
    return "common noun, indefinite or bare"
