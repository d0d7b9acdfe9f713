"""Full, nested noun phrases, read off the tree by rule."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from spacy.tokens import Span

from spacy_lfis.errors import LfisValueError
from spacy_lfis.status.mentions.arrays import Array, range_sums
from spacy_lfis.status.mentions.words import NOUNS, PUNCTUATION, Words

_NOMINAL_SLOTS = "nsubj nsubjpass dobj dative pobj attr poss appos"
_BEFORE_HEAD = "det predet amod compound nummod nmod poss quantmod"
_AFTER_HEAD = "prep relcl acl case nummod amod ccomp compound nmod det"


@dataclass(frozen=True)
class Phrases:
    """Spans as rows of ``Words``: ``start`` up to but not including ``end``."""

    start: Array
    end: Array

    def __len__(self) -> int:
        return len(self.start)

    def __getitem__(self, selection: Array) -> "Phrases":
        return Phrases(self.start[selection], self.end[selection])

    def __add__(self, other: "Phrases") -> "Phrases":
        return Phrases(np.append(self.start, other.start), np.append(self.end, other.end))

    @property
    def keys(self) -> Array:
        """Numbers that sort into text order, an outer phrase before those inside it."""
        return (self.start.astype(np.int64) << 32) - self.end

    def ordered(self) -> "Phrases":
        """In text order, each once."""
        return self[np.unique(self.keys, return_index=True)[1]]


def from_spans(words: Words, groups: Sequence[Sequence[Span]]) -> Phrases:
    """One group of spans per Doc, kept in the order given."""
    bounds = [(n, span.start, span.end) for n, group in enumerate(groups) for span in group]
    doc, start, end = np.array(bounds, dtype=np.intp).reshape(-1, 3).T
    phrases = Phrases(words.rows_of(doc, start), words.rows_of(doc, end))
    for wordless in np.flatnonzero(phrases.start >= phrases.end)[:1]:
        raise LfisValueError(
            f"The span of tokens {start[wordless]} to {end[wordless]} holds no word, "
            "so it cannot be a mention. Remove it from the span group."
        )
    return phrases


def find_phrases(words: Words) -> Phrases:
    """Every NP with its modifiers; a coordination as well as its members."""
    heads = np.flatnonzero(phrase_heads(words))
    start, end = phrase_edges(words)
    group_start, group_end = group_edges(words, start, end)
    leaders = heads[(group_end > end)[heads] & ~words.labelled("conj")[heads]]
    singles = Phrases(start[heads], end[heads])
    groups = Phrases(group_start[leaders], group_end[leaders])
    return uncrossed(balanced(words, singles + groups).ordered())


def free_relatives(words: Words) -> Phrases:
    """*What she saw was a comet*: a subject that looks like a clause, but stands for a thing."""
    opens = words.lower.among("what whatever whoever")[words.left] & (words.left < words.row)
    verbs = np.flatnonzero(opens & words.labelled("csubj csubjpass"))
    start, end = trimmed(words, words.left, words.right + 1)
    return Phrases(start[verbs], end[verbs])


def phrase_heads(words: Words) -> Array:
    fills_slot = words.labelled(_NOMINAL_SLOTS)
    noun = words.tagged(NOUNS + " ADD") & ~words.labelled("compound amod nmod quantmod punct")
    pronoun = words.tagged("PRP PRP$ WP$") | (words.tagged("WP") & ~words.labelled("det"))
    stands_alone = words.tagged("DT WDT CD $ FW JJ JJR JJS") & fills_slot
    headless = words.tagged("JJ JJR JJS CD") & words.has_child(words.labelled("det"))
    return noun | pronoun | stands_alone | (headless & ~words.labelled(_BEFORE_HEAD))


def phrase_edges(words: Words) -> tuple[Array, Array]:
    """Where the NP of each word would start and end, without conjuncts and appositions."""
    row, head = words.row, words.head
    start, end = row.copy(), row + 1
    leads = (row < head) & words.labelled(_BEFORE_HEAD)
    np.minimum.at(start, head[leads], words.left[leads])

    # What follows an apposition or a conjunction belongs to that, or to the whole group.
    barrier = np.full(len(words), len(words))
    blocks = (row > head) & words.labelled("cc conj")
    np.minimum.at(barrier, head[blocks], row[blocks])
    follows = (row > head) & (row < barrier[head]) & words.labelled(_AFTER_HEAD)
    follows &= ~words.tagged("PRP PRP$")[head] | words.labelled("relcl det")
    np.maximum.at(end, head[follows], words.right[follows] + 1)
    return trimmed(words, start, end)


def group_edges(words: Words, start: Array, end: Array) -> tuple[Array, Array]:
    """The same edges, widened over the conjuncts that follow each word."""
    row, head = words.row, words.head
    start, end = start.copy(), end.copy()
    joins = (row > head) & words.labelled("conj") & phrase_heads(words)
    np.maximum.at(end, head[joins], words.right[joins] + 1)
    opens = words.labelled("preconj") & words.has_child(joins)[head]
    np.minimum.at(start, head[opens], row[opens])
    return trimmed(words, start, end)


def bracket_depth(words: Words) -> Array:
    """How many brackets are open at each boundary between words."""
    steps = words.lower.among("( [ {").astype(np.intp) - words.lower.among(") ] }")
    return np.concatenate([[0], np.cumsum(steps)])


def balanced(words: Words, phrases: Phrases) -> Phrases:
    """Take in a bracket that lies just outside a phrase, or else cut at the one left unpaired."""
    opens, closes = words.lower.among("( [ {"), words.lower.among(") ] }")
    start, end = phrases.start.copy(), phrases.end.copy()
    for n in np.flatnonzero(range_sums(opens | closes, start, end)):
        unclosed: list[int] = []
        for row in (start[n] + np.flatnonzero((opens | closes)[start[n] : end[n]])).tolist():
            if opens[row]:
                unclosed.append(row)
            elif unclosed:
                unclosed.pop()
            elif start[n] > words.sentence_start[row] and opens[start[n] - 1]:
                start[n] -= 1
            else:
                start[n] = row + 1
        while unclosed and end[n] < words.sentence_end[end[n] - 1] and closes[end[n]]:
            unclosed.pop()
            end[n] += 1
        if unclosed:
            end[n] = unclosed[0]
    return Phrases(start, end)[start < end]


def uncrossed(phrases: Phrases, priority: Array | None = None) -> Phrases:
    """Of two ordered phrases that overlap without nesting, keep the earlier or the better."""
    ranks = [0.0] * len(phrases) if priority is None else priority.tolist()
    ends = phrases.end.tolist()
    keep = np.ones(len(phrases), dtype=bool)
    enclosing: list[int] = []
    for n, start in enumerate(phrases.start.tolist()):
        while enclosing and ends[enclosing[-1]] <= start:
            enclosing.pop()
        while enclosing and ends[enclosing[-1]] < ends[n] and ranks[enclosing[-1]] < ranks[n]:
            keep[enclosing.pop()] = False
        if enclosing and ends[enclosing[-1]] < ends[n]:
            keep[n] = False
        else:
            enclosing.append(n)
    return phrases[keep]


def trimmed(words: Words, start: Array, end: Array) -> tuple[Array, Array]:
    """Drop punctuation at the edges, but for a quotation mark whose partner is inside."""
    row = words.row
    solid = ~words.tagged(PUNCTUATION)
    next_solid = np.minimum.accumulate(np.where(solid, row, len(words))[::-1])[::-1]
    last_solid = np.maximum.accumulate(np.where(solid, row, -1))
    start, end = np.minimum(next_solid[start], row), np.maximum(last_solid[end - 1], row) + 1
    opens, closes = words.tagged("``"), words.tagged("''")
    unclosed = range_sums(opens.astype(np.intp) - closes, start, end)
    start = np.where((unclosed < 0) & opens[words.before[start]], words.before[start], start)
    end = np.where((unclosed > 0) & closes[words.after[end - 1]], words.after[end - 1] + 1, end)
    return start, end
