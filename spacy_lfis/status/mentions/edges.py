"""A model's mentions, brought into line with the tree that the logical form is read from."""

import re

import numpy as np

from spacy_lfis.status.mentions.descriptions import Mentions, relativised_nouns
from spacy_lfis.status.mentions.non_referential import covers
from spacy_lfis.status.mentions.phrases import Phrases, balanced, phrase_edges, uncrossed
from spacy_lfis.status.mentions.words import NOUNS, Words

_HESITATION = re.compile(r"h*m+[h-]*m+|h+m+|u+[hm]+|e+h+r?|er+m?|uh-huh")


def fit_to_tree(words: Words, found: Phrases) -> Phrases:
    """An NP has the phrases and relative clauses that the tree gives it.

    Every pronoun is one, and so is every subject, object or predicate with an article.
    """
    mentions = Mentions(words, found)
    head, start, end = mentions.head, found.start, found.end
    starts, ends = phrase_edges(words)
    tree_end = ends[head]
    is_plain = words.tagged(NOUNS)[head] & ~mentions.is_group

    gap = np.minimum(np.minimum(end, tree_end), len(words) - 1)
    is_at_preposition = words.labelled("prep")[gap] & (words.sentence[gap] == words.sentence[head])
    is_attached = (words.head[gap] >= start) & (words.head[gap] < gap)
    end = np.where(is_plain & is_at_preposition & (is_attached == (tree_end > end)), tree_end, end)
    stops_at_relative = relativised_nouns(words)[gap] == head
    end = np.where(is_plain & stops_at_relative, np.maximum(tree_end, end), end)

    is_pronoun = words.tagged("PRP PRP$") & ~words.labelled("compound nummod")
    is_pronoun |= (
        words.lower.among("this that these those")
        & words.tagged("DT")
        & words.labelled("nsubj nsubjpass dobj pobj")
    )
    # A model also misses the name in "Bob, come here".
    is_name = words.tagged("NNP") & words.text.among(",")[words.after] & (words.before == words.row)
    is_name &= words.text.map(str.istitle, bool) & ~covers(words, found, words.row)
    missed = np.flatnonzero((is_pronoun | is_name) & (mentions.headed_by[:-1] < 0))
    is_argument = words.tagged("NN NNS") & words.labelled("nsubj nsubjpass dobj attr")
    is_argument &= words.has_child(words.lower.among("a an the") & words.labelled("det"))
    lost = np.flatnonzero(is_argument & ~covers(words, found, words.row))
    is_noise = words.lower.map(_HESITATION.fullmatch, bool) & ~words.text.map(str.isupper, bool)
    kept = _across_acronyms(words, Phrases(start, end)[~is_noise[head]])
    added = Phrases(missed, missed + 1) + Phrases(starts[lost], ends[lost])
    return uncrossed(balanced(words, kept + added).ordered())


def _across_acronyms(words: Words, phrases: Phrases) -> Phrases:
    """*The recovery unit (HRU) filter* is one NP, though parsers start afresh at the bracket."""
    opening, closing = words.before, words.after
    is_inside = words.text.map(str.isupper, bool) & words.text.among("(")[opening]
    is_inside &= words.text.among(")")[closing] & words.tagged(NOUNS)[opening[opening]]
    is_inside &= words.tagged("NN NNS")[closing[closing]]
    start, end = phrases.start.copy(), phrases.end.copy()
    keep = np.ones(len(phrases), dtype=bool)
    for row in np.flatnonzero(is_inside).tolist():
        near = np.arange(*np.searchsorted(phrases.start, [words.sentence_start[row], row + 3]))
        before = near[(start[near] < row - 1) & np.isin(end[near], (row - 1, row + 2))]
        after = near[(start[near] >= row - 1) & (end[near] > row + 2)]
        if len(before) and len(after):
            start[after], keep[before[-1]] = start[before[-1]], False
        elif len(before):
            end[before[-1]] = row + 3
    return Phrases(start, end)[keep]
