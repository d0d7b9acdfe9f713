"""Contractions with a curly apostrophe, which parsers trained on straight ones misread."""

from spacy_lfis.syntax.editing import attach, attach_all, remove
from spacy_lfis.syntax.english import AUXILIARIES, NOMINAL_TAGS, VERB_TAGS, words
from spacy_lfis.syntax.lemmas import known_lemma
from spacy_lfis.syntax.shapes import has_subject, is_verb
from spacy_lfis.syntax.tree import Node, Tree

_VERBS = {
    "'m": ("be", "VBP"), "'re": ("be", "VBP"), "'s": ("be", "VBZ"), "'ve": ("have", "VBP"),
    "'ll": ("will", "MD"), "'d": ("would", "MD"),
}  # fmt: skip
_BEFORE_IS = words("it that he she there here what who where how")
_BETWEEN = words("RB RBR")


def mend_contractions(tree: Tree) -> None:
    for node in tree.nodes:
        if "’" in node.lower:
            node.lower = node.lower.replace("’", "'")
            if (host := tree.previous(node)) is not None and host.end == node.start:
                if node.lower == "n't":
                    _negation(node, host)
                elif node.lower in ("'s", "'") and _is_genitive(node, host):
                    _genitive(node, host, tree)
                elif node.lower in _VERBS and host.lower != "let":
                    _verb(node, host, tree)


def _negation(node: Node, host: Node) -> None:
    verb = host.head if host.dep in AUXILIARIES and host.head else host
    if verb is node:
        verb = host
    if node.dep != "neg":
        remove(node, heir=verb)
        attach(node, verb, "neg")
    node.tag = "RB"


def _is_genitive(node: Node, host: Node) -> bool:
    if host.lower in _BEFORE_IS or host.tag not in NOMINAL_TAGS:
        return False
    return node.tag not in VERB_TAGS or host.dep == "poss"


def _genitive(node: Node, host: Node, tree: Tree) -> None:
    if node.lower == "'" and node.dep != "case" and host.dep != "poss":
        return
    remove(node, heir=host)
    attach(node, host, "case")
    node.tag = "POS"
    if host.tag == "NN" and host.text.istitle() and not known_lemma(host.lower, "noun"):
        host.tag = "NNP"
    if host.dep in ("compound", "nmod"):
        host.dep = "poss"


def _verb(node: Node, subject: Node, tree: Tree) -> None:
    was_verb = node.tag in VERB_TAGS
    node.lemma, node.tag = _VERBS[node.lower]
    if node.dep in AUXILIARIES:
        return
    following = tree.next(node)
    while following is not None and following.tag in _BETWEEN:
        following = tree.next(following)
    is_auxiliary = following is not None and is_verb(following) and not has_subject(following)
    if following is not None and is_verb(following) and (is_auxiliary or subject.head is following):
        main = following
        if following.dep in AUXILIARIES and following.head and following.head.i > following.i:
            main = following.head
        passive = node.lower in ("'m", "'re") and following.tag == "VBN"
        remove(node, heir=main)
        attach(node, main, "auxpass" if passive else "aux")
        if subject.lower != "there" and subject.tag != "WRB":
            attach(subject, main, "nsubj")
    elif not was_verb and node.head is subject:
        attach(subject, node, "nsubj")
        attach_all([child for child in subject.children if child.i > node.i], node)
