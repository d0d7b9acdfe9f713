"""Features for finding mentions: which words head one, and where it starts and ends."""

import numpy as np

from spacy_lfis.status.mentions.arrays import Array, mix, range_sums, ranges, scale
from spacy_lfis.status.mentions.phrases import bracket_depth, group_edges, phrase_edges
from spacy_lfis.status.mentions.words import DEPS, PUNCTUATION, TAGS, VERBS
from spacy_lfis.status.model.features.words import Text
from spacy_lfis.status.model.layers import Inputs, columns

START, END = -1, 1
_REACH = {START: 12, END: 40}
# How far an edge may lie outside the head's subtree, which lets the model overrule the parser.
_OVERREACH = {START: 4, END: 12}


class Sites:
    """Where a mention can be: at any word, and once more at a word that leads a coordination."""

    def __init__(self, text: Text) -> None:
        self.text = text
        words = self.words = text.words
        leads_group = words.has_child(words.labelled("conj") & (words.row > words.head))
        self.word = np.repeat(words.row, 1 + leads_group)
        self.is_group = np.diff(self.word, prepend=-1) == 0
        self.leads_group = leads_group[self.word]
        start, end = phrase_edges(words)
        group_start, group_end = group_edges(words, start, end)
        self._rule = {
            START: np.where(self.is_group, group_start[self.word], start[self.word]),
            END: np.where(self.is_group, group_end[self.word], end[self.word]) - 1,
        }
        self._subtree = {START: words.left, END: words.right}
        self._can_be = {
            START: ~words.tagged(". , : HYPH POS CC '' -RRB-"),
            END: ~words.tagged(", : HYPH CC `` -LRB- PRP$") & ~words.labelled("det aux mark"),
        }
        self._outermost = {side: self._outermost_at(edge) for side, edge in self._subtree.items()}
        is_child = (words.head != words.row) & ~words.labelled("punct")
        self._arcs = np.sort(words.head[is_child] * len(words) + words.row[is_child])
        self._arcs = np.concatenate([[-1], self._arcs, [len(words) ** 2]])
        self._is_punctuation = words.tagged(PUNCTUATION)
        self._brackets = bracket_depth(words)
        kinds = [",", VERBS, "IN", "CC", "`` ''", ": . HYPH"]
        self._running = [np.concatenate([[0], np.cumsum(words.tagged(tags))]) for tags in kinds]
        self._object = words.row.copy()
        self._object[words.head[words.labelled("pobj")]] = words.row[words.labelled("pobj")]
        self._governor = np.where(words.labelled("pobj"), words.head[words.head], words.head)
        self._bigrams = {
            side: _occurrences(mix(words.doc, text.form, text.form[step]))
            for side, step in ((START, words.before), (END, words.after))
        }
        # A modifier is a mention mostly if the text also talks about it on its own.
        cores = mix(words.doc, range_sums(text.lemma * text.is_content, start, words.row + 1))
        self._stands_alone = np.isin(cores, cores[text.is_phrase_head])
        self._same_cores = _occurrences(cores)
        self._crossing = _crossing_arcs(words.head)

    def __len__(self) -> int:
        return len(self.word)

    def at(self, word: Array, is_group: Array) -> Array:
        first = np.searchsorted(self.word, word)
        return first + (is_group & self.leads_group[first])

    def inputs(self) -> Inputs:
        word, words = self.word, self.words
        kind = self.leads_group.astype(np.intp) + self.is_group
        categories = [
            (kind * len(DEPS) + words.dep[word], 3 * len(DEPS)),
            (kind * len(TAGS) + words.tag[word], 3 * len(TAGS)),
            (scale(self._rule[END] - word, 8), 8),
            (scale(self._same_cores[word] - 1, 4) * 2 + self._stands_alone[word], 8),
        ]
        has = [words.has_child(words.labelled(deps))[word] for deps in ("det poss", "cc", "appos")]
        numbers = columns(self.text.is_phrase_head[word], *has)
        return Inputs(words.doc[word], categories, numbers, [word, self._rule[START]])

    def options(self, sites: Array, side: int) -> tuple[Array, Array]:
        """The words that could be the edge of each site, beside the site's place in ``sites``."""
        words = self.words
        head, rule = self.word[sites], self._rule[side][sites]
        limit = (words.sentence_start if side == START else words.sentence_end - 1)[head]
        reach = side * (self._subtree[side][head] - head) + _OVERREACH[side]
        reach = np.minimum(np.minimum(reach, _REACH[side]), side * (limit - head))
        owner, steps = ranges(np.zeros_like(reach), reach + 2)
        # The last option is the rule's edge, if that is out of reach.
        is_extra = steps > reach[owner]
        edge = np.where(is_extra, rule[owner], head[owner] + side * steps)
        is_likely = self._can_be[side][edge] | (steps == 0) | (edge == rule[owner])
        keep = np.where(is_extra, side * (edge - head[owner]) > reach[owner], is_likely)
        return owner[keep], edge[keep]

    def edge_inputs(self, sites: Array, edge: Array, side: int) -> Inputs:
        """One row for each site and edge."""
        words = self.words
        head, is_group = self.word[sites], self.is_group[sites]
        step = words.before if side == START else words.after
        outside = step[edge]
        solid = np.where(self._is_punctuation[outside], step[outside], outside)
        # The largest constituent that begins just outside, and what it depends on.
        neighbour = self._outermost[-side][solid]
        its_head = words.head[neighbour]
        attachment = np.select(
            [
                outside == edge,
                its_head == head,
                side * (its_head - head) < 0,
                side * (its_head - edge) <= 0,
            ],
            [0, 1, 2, 3],
            4,
        )
        # The head's last child inside the edge, and its first child outside.
        base = head * len(words)
        at = np.searchsorted(self._arcs, base + edge + (side == END))
        kept, dropped = (self._arcs[at - 1] - base, self._arcs[at] - base)[::side]
        has_kept = (kept >= 0) & (kept < len(words)) & (side * (kept - head) > 0)
        has_dropped = (dropped >= 0) & (dropped < len(words))
        kept, dropped = np.where(has_kept, kept, head), np.where(has_dropped, dropped, head)
        fit = np.sign(side * (edge - self._subtree[side][kept])) + 1
        first, end = np.minimum(head, edge), np.maximum(head, edge) + 1
        versus_rule = np.sign(side * (edge - self._rule[side][sites])) + 1
        kind = self.leads_group[sites].astype(np.intp) + is_group
        size = len(DEPS)
        categories = [
            (scale(end - first - 1, 9), 9),
            (scale(self._bigrams[side][edge] - 1, 3), 3),
            (versus_rule * 3 + kind, 9),
            (attachment * size + words.dep[neighbour], 5 * size),
            (np.where(has_kept, fit, 3) * size + words.dep[kept], 4 * size),
            (np.where(has_dropped, words.dep[dropped] + 1, 0) * 2 + is_group, 2 * size + 2),
            (words.dep[self._outermost[side][edge]], size),
        ]
        counts = [running[end] - running[first] for running in self._running]
        boundary = edge + (side == END)
        numbers = columns(
            *(count > 0 for count in counts),
            counts[0] > 1,
            counts[4] % 2,
            self._brackets[end] != self._brackets[first],
            side * (edge - self._subtree[side][head]) > 0,
            edge == self._subtree[side][head],
            np.clip(self._crossing[boundary] - self._crossing[head + (side == START)], -3, 3) / 2,
        )
        slots = [head, edge, outside, self._object[neighbour], self._governor[head]]
        return Inputs(words.doc[head], categories, numbers, slots)

    def _outermost_at(self, edges: Array) -> Array:
        """For each word, the highest word whose subtree has that edge, or else itself."""
        words = self.words
        is_top = (edges[words.head] != edges) | (words.head == words.row)
        found = words.row.copy()
        found[edges[is_top]] = words.row[is_top]
        return found


def _occurrences(keys: Array) -> Array:
    _, index, counts = np.unique(keys, return_inverse=True, return_counts=True)
    return counts[index]


def _crossing_arcs(head: Array) -> Array:
    """How many dependencies span each boundary between words."""
    row = np.arange(len(head))
    opened = np.bincount(np.minimum(row, head) + 1, minlength=len(head) + 1)
    return np.cumsum(opened - np.bincount(np.maximum(row, head) + 1, minlength=len(head) + 1))
