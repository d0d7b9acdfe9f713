"""A batch of parsed Docs as one table with a row for each word. Whitespace tokens have no row."""

from collections.abc import Callable, Collection, Sequence
from functools import cache, cached_property

import numpy as np
from spacy.attrs import DEP, HEAD, IDX, LEMMA, LENGTH, ORTH, SENT_START, TAG
from spacy.strings import get_string_id
from spacy.tokens import Doc

from spacy_lfis.status.mentions.arrays import Array, Inventory
from spacy_lfis.syntax.read import iter_trees
from spacy_lfis.syntax.tags import PENN_TAGS
from spacy_lfis.syntax.universal import CLEARNLP_ONLY

# Trained weights depend on the order of these names.
TAGS = Inventory(
    "XX NN NNS NNP NNPS PRP PRP$ WP WP$ WDT WRB DT PDT EX CD JJ JJR JJS RB RBR RBS RP IN TO CC MD "
    "VB VBD VBG VBN VBP VBZ POS UH FW ADD AFX LS SYM $ . , : HYPH NFP `` '' -LRB- -RRB-"
)
DEPS = Inventory(
    "dep ROOT acl acomp advcl advmod agent amod appos attr aux auxpass case cc ccomp compound conj "
    "csubj csubjpass dative det dobj expl intj mark meta neg nmod npadvmod nsubj nsubjpass nummod "
    "oprd parataxis pcomp pobj poss preconj predet prep prt punct quantmod relcl xcomp"
)
NOUNS = "NN NNS NNP NNPS"
VERBS = "VB VBD VBG VBN VBP VBZ MD"
PUNCTUATION = ". , : HYPH NFP `` '' -LRB- -RRB-"
TURNS_KEY = "turns"

_ORTH, _LEMMA, _TAG, _DEP, _HEAD, _IDX, _LENGTH, _SENT_START = range(8)
_CLEARNLP_ONLY = frozenset(map(get_string_id, CLEARNLP_ONLY))
_READY_TAGS = frozenset(map(get_string_id, [*PENN_TAGS, "_SP"]))


class Strings:
    """A column of strings, stored once each, so that a test runs once per distinct string."""

    def __init__(self, distinct: list[str], index: Array) -> None:
        self.distinct = distinct
        self.index = index

    def __getitem__(self, row: int) -> str:
        return self.distinct[self.index[row]]

    def map(self, function: Callable[[str], object], dtype: type = np.intp) -> Array:
        return np.fromiter(map(function, self.distinct), dtype, len(self.distinct))[self.index]

    def among(self, words: str | Collection[str]) -> Array:
        """Whether each string is one of ``words``. One string of them is split at its spaces."""
        table = np.zeros(len(self.distinct), dtype=bool)
        for word in self._places.keys() & (_word_set(words) if isinstance(words, str) else words):
            table[self._places[word]] = True
        return table[self.index]

    def lower(self) -> "Strings":
        places: dict[str, int] = {}
        lowered = (string.lower().replace("’", "'") for string in self.distinct)
        merged = [places.setdefault(string, len(places)) for string in lowered]
        return Strings(list(places), np.array(merged, dtype=np.intp)[self.index])

    @cached_property
    def _places(self) -> dict[str, int]:
        return {string: n for n, string in enumerate(self.distinct)}


class Words:
    """Columns over the words of some Docs, with trees in the ClearNLP shape.

    ``head``, ``left`` and the like hold row numbers, and a root is its own head. Layout, such
    as a bullet that the parser tagged ``_SP``, has no row either, unless ``with_layout``.
    """

    def __init__(self, docs: Sequence[Doc], *, with_layout: bool = False) -> None:
        self.docs = docs
        sizes = [len(doc) for doc in docs]
        table = np.concatenate([_read(doc) for doc in docs])
        doc_of = np.repeat(np.arange(len(docs)), sizes)
        self._doc_offsets = np.cumsum([0, *sizes])

        text = self._strings(table[:, _ORTH], doc_of)
        is_word = ~text.map(str.isspace, bool)
        is_word &= with_layout | (table[:, _TAG] != get_string_id("_SP"))
        self._rows_before = np.concatenate([[0], np.cumsum(is_word)])
        kept = np.flatnonzero(is_word)
        opens = table[:, _SENT_START] == 1
        opens[self._doc_offsets[:-1][np.array(sizes) > 0]] = True
        sentence = np.cumsum(opens)[kept]
        table = table[kept]

        self.row = np.arange(len(kept))
        self.doc = doc_of[kept]
        self.doc_starts = self._rows_before[self._doc_offsets]
        """The first row of each Doc, and then the number of rows."""
        self.token = kept - self._doc_offsets[self.doc]
        self.start_char = table[:, _IDX].astype(np.intp)
        self.end_char = self.start_char + table[:, _LENGTH].astype(np.intp)
        self.text = Strings(text.distinct, text.index[kept])
        self.lower = self.text.lower()
        self.lemma = self._strings(table[:, _LEMMA], self.doc).lower()
        self.tag = self._strings(table[:, _TAG], self.doc).map(TAGS.__getitem__)
        self.dep = self._strings(table[:, _DEP], self.doc).map(DEPS.__getitem__)
        self.sentence = np.unique(sentence, return_inverse=True)[1]
        self.sentence_start = np.searchsorted(sentence, sentence)
        self.sentence_end = np.searchsorted(sentence, sentence, side="right")

        head_token = kept + table[:, _HEAD].astype(np.int64)
        head = self._rows_before[head_token]
        attached = is_word[head_token] & (head >= self.sentence_start) & (head < self.sentence_end)
        self.head = np.where(attached, head, self.row)
        self.depth, self.left, self.right = _measure_subtrees(self.head)

    def __len__(self) -> int:
        return len(self.row)

    def tagged(self, tags: str) -> Array:
        return TAGS.among(self.tag, tags)

    def labelled(self, deps: str) -> Array:
        return DEPS.among(self.dep, deps)

    def has_child(self, condition: Array) -> Array:
        found = np.zeros(len(self), dtype=bool)
        found[self.head[condition & (self.head != self.row)]] = True
        return found

    def extent(self, start: int, end: int) -> tuple[int, int]:
        """Row boundaries as characters of their Doc."""
        return int(self.start_char[start]), int(self.end_char[end - 1])

    def rows_of(self, doc: int | Array, tokens: Array) -> Array:
        """Token boundaries of a Doc as row boundaries."""
        return self._rows_before[self._doc_offsets[doc] + tokens]

    @cached_property
    def before(self) -> Array:
        """The word before each word, or itself at the start of a sentence."""
        return np.maximum(self.row - 1, self.sentence_start)

    @cached_property
    def after(self) -> Array:
        return np.minimum(self.row + 1, self.sentence_end - 1)

    def _strings(self, keys: Array, doc_of: Array) -> Strings:
        distinct, first, index = np.unique(keys, return_index=True, return_inverse=True)
        stores = [doc.vocab.strings for doc in self.docs]
        owners = doc_of[first].tolist()
        pairs = zip(distinct.tolist(), owners, strict=True)
        return Strings([stores[owner][key] for key, owner in pairs], index)


@cache
def _word_set(words: str) -> frozenset[str]:
    return frozenset(words.split())


def _read(doc: Doc) -> Array:
    table = doc.to_array([ORTH, LEMMA, TAG, DEP, HEAD, IDX, LENGTH, SENT_START]).reshape(-1, 8)
    is_ready = (
        table[:, _LEMMA].all()
        and _READY_TAGS.issuperset(table[:, _TAG].tolist())
        and not _CLEARNLP_ONLY.isdisjoint(table[:, _DEP].tolist())
        and not _has_whitespace_head(table)
    )
    if not is_ready:
        add = doc.vocab.strings.add
        for tree in iter_trees(doc):
            for node in tree.nodes:
                distance = node.head.i - node.i if node.head else 0
                values = add(node.lemma), add(node.tag), add(node.dep), distance % 2**64
                table[node.i, _LEMMA : _HEAD + 1] = np.array(values, dtype=np.uint64)
    return table


def _has_whitespace_head(table: Array) -> bool:
    is_space = table[:, _TAG] == get_string_id("_SP")
    heads = np.arange(len(table)) + table[:, _HEAD].astype(np.int64)
    return bool((is_space[heads] & ~is_space).any())


def _measure_subtrees(head: Array) -> tuple[Array, Array, Array]:
    """Each word's depth, and its subtree's first and last word, in log(depth) steps."""
    row = np.arange(len(head))
    depth = (head != row).astype(np.intp)
    left, right = row.copy(), row.copy()
    ancestor = head
    for _ in range(len(head).bit_length() + 1):
        np.minimum.at(left, ancestor, left.copy())
        np.maximum.at(right, ancestor, right.copy())
        further = ancestor[ancestor]
        if np.array_equal(further, ancestor):
            break
        depth = depth + depth[ancestor]
        ancestor = further
    return depth, left, right
