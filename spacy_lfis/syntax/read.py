"""From a Doc to one tree per sentence."""

from collections.abc import Iterator
from sys import intern

from spacy.attrs import DEP, HEAD, IDX, LEMMA, ORTH, POS, TAG
from spacy.strings import StringStore
from spacy.tokens import Doc

from spacy_lfis.syntax.editing import remove
from spacy_lfis.syntax.lemmas import lemma_of
from spacy_lfis.syntax.tags import PENN_TAGS, penn_tag, universal_tag
from spacy_lfis.syntax.tree import Node, Tree
from spacy_lfis.syntax.universal import CLEARNLP_ONLY, fold_universal

# Labels are few, and interned ones compare by identity.
_labels: dict[int, str] = {}


def iter_trees(doc: Doc) -> Iterator[Tree]:
    """One tree per sentence, in the ClearNLP shape, with a node for each token but whitespace."""
    if not len(doc):
        return
    strings = doc.vocab.strings
    table = doc.to_array([ORTH, LEMMA, TAG, POS, DEP, IDX, HEAD]).T
    offsets, heads = table[5:].astype("int64").tolist()
    keys: list[list[int]] = table[:5].tolist()
    word_ids, lemma_ids, tag_ids, pos_ids, dep_ids = keys
    words: list[str] = [strings[key] for key in word_ids]
    tags, poses, deps = (_label_column(ids, strings) for ids in (tag_ids, pos_ids, dep_ids))
    if not PENN_TAGS.issuperset(tags):
        tags = [tag if tag in PENN_TAGS else penn_tag(doc[i]) for i, tag in enumerate(tags)]
    if "" in poses:
        poses = [pos or universal_tag(tag) for pos, tag in zip(poses, tags, strict=True)]
    lemmas: list[str] = [strings[key] for key in lemma_ids]
    if 0 in lemma_ids:
        lemmas = [lemma or lemma_of(words[i], tags[i]) for i, lemma in enumerate(lemmas)]
    columns = (range(len(doc)), offsets, words, list(map(str.lower, words)), lemmas, tags, poses)

    for sentence in doc.sents:
        start, end = sentence.start, sentence.end
        labels = deps[start:end]
        nodes = list(map(Node, *[column[start:end] for column in columns], labels))
        tree = Tree(nodes, start, end)
        _link(nodes, heads[start:end])
        if "_SP" in tags[start:end] or any(map(str.isspace, words[start:end])):
            _drop_whitespace(tree)
        if CLEARNLP_ONLY.isdisjoint(labels):
            fold_universal(tree)
        yield tree


def _label_column(ids: list[int], strings: StringStore) -> list[str]:
    try:
        return list(map(_labels.__getitem__, ids))
    except KeyError:
        _labels.update((key, intern(strings[key])) for key in set(ids))
        return list(map(_labels.__getitem__, ids))


def _link(nodes: list[Node], distances: list[int]) -> None:
    size = len(nodes)
    for index, distance in enumerate(distances):
        node = nodes[index]
        if distance and 0 <= index + distance < size:
            node.head = head = nodes[index + distance]
            head.children.append(node)
            if not node.dep:
                node.dep = "dep"
        else:
            node.dep = "ROOT"


def _drop_whitespace(tree: Tree) -> None:
    for node in tree.nodes:
        if node.tag == "_SP" or node.text.isspace():
            heir = None
            if node.head is None and node.children:
                heir = max(node.children, key=lambda child: len(child.children))
            remove(node, heir)
    tree.sweep()
