"""NPs that refer to nothing, and so have no status: expletives, idioms and fillers."""

from functools import cache
from typing import NamedTuple

import numpy as np

from spacy_lfis.status.mentions.arrays import Array
from spacy_lfis.status.mentions.phrases import Phrases
from spacy_lfis.status.mentions.words import PUNCTUATION, Words

# The NP is in brackets. An idiom counts only if its noun has no modifier beyond these words.
_IDIOMS = """
    of [course], in [fact], for [example], for [instance], in [addition], in [general],
    by [the way], at [all], at [least], at [last], at [first], at [once], after [all],
    on [the other hand], on [the one hand], on [the contrary], on [the whole], in [other words],
    in [particular], in [turn], in [short], in [any case], at [any rate], as [a result],
    as [a matter of fact], all of [a sudden], in [a way], [no doubt], [no matter],
    [no wonder], on [purpose], by [no means], thank [goodness], thank [god], oh [my god],
    oh [my gosh], oh [my goodness], oh [god], oh [dear]
"""
_VAGUE = "stuff things something anything everything whatever whatnot"
# Prepositions of several words, whose noun takes whatever follows.
_PREPOSITIONS = """
    in [front] of, in [spite] of, in [terms] of, in [order] to, in [order] for, on [behalf] of,
    by [means] of, on [top] of, in [case] of, in [addition] to, with [respect] to,
    with [regard] to, in [light] of, on [account] of, in [favor] of, in [favour] of,
    in [accordance] with, by [virtue] of, as [a result] of
"""


def find_non_referential(words: Words, is_expletive: Array) -> Phrases:
    pronouns = np.flatnonzero(is_expletive | _filler_subjects(words))
    found = Phrases(pronouns, pronouns + 1)
    return (found + _fixed_phrases(words) + _general_extenders(words)).ordered()


def covers(words: Words, non_referential: Phrases, heads: Array) -> Array:
    """Whether each of these head words lies in a non-referential NP."""
    steps = np.zeros(len(words) + 1, dtype=np.intp)
    np.add.at(steps, non_referential.start, 1)
    np.add.at(steps, non_referential.end, -1)
    return np.cumsum(steps)[heads] > 0


def _general_extenders(words: Words) -> Phrases:
    """The vague end of a list: *and stuff*, *or something like that*."""
    lower, after = words.lower, words.after
    is_vague = (
        lower.among(_VAGUE) & lower.among("and or")[words.before] & (words.before < words.row)
    )
    has_tail = lower.among("like")[after] & lower.among("that this")[after[after]]
    last = np.where(has_tail, after[after], words.row)
    is_final = (after[last] == last) | words.tagged(PUNCTUATION + " UH CC")[after[last]]
    rows = np.flatnonzero(is_vague & (is_final | has_tail) & ~words.labelled("nsubj nsubjpass"))
    return Phrases(rows, last[rows] + 1)


def _filler_subjects(words: Words) -> Array:
    """The pronouns of *you know*, *you see* and *I mean*, where the verb has no object."""
    lower, verb = words.lower, words.after
    opens = lower.among("you ya y'") & lower.among("know see")[verb]
    opens |= lower.among("i") & lower.among("mean")[verb]
    is_plain = ~words.has_child(words.labelled("aux dobj mark neg") | words.tagged("WRB"))
    is_set_off = words.tagged(PUNCTUATION + " UH")[words.after[verb]] | (words.after[verb] == verb)
    is_aside = words.labelled("parataxis intj") | is_set_off
    return opens & (is_plain & ~words.labelled("relcl"))[verb] & is_aside[verb] & (verb > words.row)


class _Pattern(NamedTuple):
    words: list[str]
    start: int
    end: int
    may_be_modified: bool


@cache
def _patterns() -> dict[tuple[str, ...], list[_Pattern]]:
    """By their first two words."""
    patterns: dict[tuple[str, ...], list[_Pattern]] = {}
    for listing, may_be_modified in ((_PREPOSITIONS, True), (_IDIOMS, False)):
        for entry in listing.split(","):
            before, noun, after = (part.split() for part in entry.replace("]", "[").split("["))
            words = before + noun + after
            pattern = _Pattern(words, len(before), len(before + noun), may_be_modified)
            patterns.setdefault(tuple(words[:2]), []).append(pattern)
    return patterns


def _fixed_phrases(words: Words) -> Phrases:
    lower = words.lower
    first, second = (" ".join(column) for column in zip(*_patterns(), strict=True))
    goes_on = words.labelled("det predet amod compound nummod poss nmod")
    goes_on |= words.has_child(words.labelled("prep relcl acl") & (words.row > words.head))
    found = []
    for row in np.flatnonzero(lower.among(first) & lower.among(second)[words.after]).tolist():
        following = [lower[n] for n in range(row, min(row + 5, words.sentence_end[row]))]
        for pattern in _patterns().get(tuple(following[:2]), ()):
            is_match = following[: len(pattern.words)] == pattern.words
            if is_match and (pattern.may_be_modified or not goes_on[row + pattern.end - 1]):
                found.append((row + pattern.start, row + pattern.end))
                break
    return Phrases(*np.array(found, dtype=np.intp).reshape(-1, 2).T)
