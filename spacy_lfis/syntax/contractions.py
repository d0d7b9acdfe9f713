"""Contractions that parsers misread: given as one token, or written with a curly apostrophe."""

import re

from spacy_lfis.lexicon.word_classes import NOMINATIVES
from spacy_lfis.lexicon.words import classes, lexicon, words
from spacy_lfis.syntax.editing import attach, attach_all, remove
from spacy_lfis.syntax.english import (
    ADJECTIVE_TAGS,
    AUXILIARIES,
    NOMINAL_TAGS,
    PREMODIFIERS,
    SUBJECTS,
    VERB_TAGS,
)
from spacy_lfis.syntax.lemmas import known_lemma, lemma_of
from spacy_lfis.syntax.shapes import first_word, has_subject, is_verb
from spacy_lfis.syntax.tree import Node, Tree

_CLITICS = {"'m": "VBP", "'re": "VBP", "'s": "VBZ", "'ve": "VBP", "'ll": "MD", "'d": "MD"}
_HOSTS = classes(
    {
        "VBP": "do ai are have",
        "VBZ": "does is has",
        "VBD": "did was were had",
        "MD": "ca wo sha can could would should must might need",
    }
)
_FUSED = re.compile(rf"({'|'.join(_HOSTS)})(n'?t)|(can)(not)|([^\W\d_]+)({'|'.join(_CLITICS)})")
_HOST_TAGS = {
    **dict.fromkeys(NOMINATIVES | {"you", "it"}, "PRP"),
    "that": "DT", "there": "EX", "here": "RB", "what": "WP", "who": "WP", "where": "WRB",
    "how": "WRB",
}  # fmt: skip
_BETWEEN = words("RB RBR")


def split_contractions(tree: Tree) -> None:
    """*Didn't* and *she's*, as single tokens, become the two words that treebanks have."""
    nodes: list[Node] = []
    pairs = []
    for node in tree.nodes:
        nodes.append(node)
        match = _FUSED.fullmatch(node.lower.replace("’", "'"))
        if match and len(node.lower) == len(node.text):
            host, clitic = filter(None, match.groups())
            if _is_contraction(node, host, clitic):
                nodes.append(_split(node, host, clitic))
                pairs.append((node, nodes[-1]))
    if pairs:
        tree.nodes = nodes
        tree.renumber()
        for node, second in pairs:
            attach(second, node, "dep")
        for node, second in pairs:
            _mend_pair(node, second, tree)


def mend_curly_contractions(tree: Tree) -> None:
    """Retag *n’t*, *’s* and the like, which small parsers misread with a curly apostrophe."""
    for node in tree.nodes:
        if "’" in node.lower:
            node.lower = node.lower.replace("’", "'")
            if (host := tree.previous(node)) is not None and host.end == node.start:
                if node.lower == "n't":
                    _negation(node, host)
                elif node.lower in ("'s", "'") and _is_genitive(node, host):
                    _genitive(node, host)
                elif node.lower in _CLITICS and host.lower != "let":
                    _verb(node, _CLITICS[node.lower], tree)


def _is_contraction(node: Node, host: str, clitic: str) -> bool:
    """*Cant* and *wont* are nouns too, and *Macy's* may be a whole name."""
    if clitic == "nt" and host in ("ca", "wo"):
        return not node.child_in(("det", "poss", "amod")) and node.tag != "JJ"
    if clitic != "'s" or host in _HOST_TAGS or host == "let":
        return True
    return node.dep in PREMODIFIERS or (node.dep in SUBJECTS and _lacks_its_verb(node))


def _lacks_its_verb(subject: Node) -> bool:
    head = subject.head
    is_predicate = head is not None and head.tag in ("VBG", "VBN", "JJ")
    return is_predicate and head is not None and not head.child_in(AUXILIARIES)


def _split(node: Node, host: str, clitic: str) -> Node:
    cut = len(host)
    second = Node(node.i, node.start + cut, node.text[cut:], clitic, clitic, "XX", "X", "dep")
    node.text, node.lower, node.lemma, node.end = node.text[:cut], host, host, second.start
    return second


def _mend_pair(host: Node, clitic: Node, tree: Tree) -> None:
    if clitic.lower not in _CLITICS:
        _negation(clitic, host)
        _verb(host, _HOSTS[host.lower], tree)
        _negation(clitic, host)
    elif host.lower == "let":
        host.tag, clitic.tag, clitic.dep = "VB", "PRP", "dobj"
        if is_verb(verb := tree.next(clitic)) and verb is not None:
            attach(verb, host, "xcomp")
    elif host.lower in _HOSTS:  # Should've.
        clitic.lemma, clitic.tag, clitic.dep = "have", "VB", "aux"
        _verb(host, _HOSTS[host.lower], tree)
    elif clitic.lower == "'s" and host.lower not in _HOST_TAGS and host.dep in PREMODIFIERS:
        host.tag = host.tag if host.tag in NOMINAL_TAGS else "NN"
        host.dep = "poss"
        _genitive(clitic, host)
    else:
        host.tag = _HOST_TAGS.get(host.lower, host.tag)
        _verb(clitic, _CLITICS[clitic.lower], tree)


def _negation(node: Node, host: Node) -> None:
    verb = host.head if host.dep in AUXILIARIES and host.head else host
    if verb is node:
        verb = host
    if node.dep != "neg":
        remove(node, heir=verb)
        attach(node, verb, "neg")
    node.tag = "RB"


def _is_genitive(node: Node, host: Node) -> bool:
    if host.lower in _HOST_TAGS or host.tag not in NOMINAL_TAGS:
        return False
    return node.tag not in VERB_TAGS or host.dep == "poss"


def _genitive(node: Node, host: Node) -> None:
    if node.lower == "'" and node.dep != "case" and host.dep != "poss":
        return
    remove(node, heir=host)
    attach(node, host, "case")
    node.tag = "POS"
    if host.tag == "NN" and host.text.istitle() and not known_lemma(host.lower, "noun"):
        host.tag = "NNP"
    if host.dep in ("compound", "nmod"):
        host.dep = "poss"


def _verb(node: Node, tag: str, tree: Tree) -> None:
    """Give a contraction's verb its place: under the verb after it, or over its predicate."""
    was_verb = node.tag in VERB_TAGS
    node.lemma, node.tag = lemma_of(node.lower, "VBZ" if tag == "VBP" else tag), tag
    if node.dep in AUXILIARIES:
        return
    subject = tree.previous(node)
    if subject is not None and subject.tag not in NOMINAL_TAGS | {"EX"}:
        if subject.head is node and subject.dep in PREMODIFIERS and subject.text.istitle():
            subject.tag = "NNP"
        else:
            subject = None
    main = _verb_after(node, subject, tree)
    if main is not None and not (was_verb and node.lemma == "be" and main.head is node):
        passive = node.lemma == "be" and main.tag == "VBN"
        attach(node, main, "auxpass" if passive else "aux")
        attach_all(node.children, main)
    elif was_verb:
        return
    else:
        main = node
        _take_the_clause(node, node.head if node.head is not subject else subject)
    if subject is not None and (subject.head is main or not has_subject(main)):
        earlier = [c for c in main.children if c.i < subject.i and c.dep in PREMODIFIERS]
        attach(subject, main, "expl" if subject.tag == "EX" else "nsubj")
        attach_all(earlier, subject)


def _verb_after(auxiliary: Node, subject: Node | None, tree: Tree) -> Node | None:
    word = tree.next(auxiliary)
    while word and (word.tag in _BETWEEN or word.lower == "'ve" or word.tag == "PRP"):
        if word.tag == "PRP" and subject is not None and subject.tag[0] != "W":
            return None
        word = tree.next(word)
    if word is None:
        return None
    if word.dep in AUXILIARIES and word.head is not None and word.head.i > word.i:
        return word.head
    if auxiliary.lemma in ("be", "have"):
        word.tag = "VBN" if word.tag == "VBD" else word.tag
        return word if word.tag in ("VBN", "VBG") and word.dep != "amod" else None
    is_question = subject is None and not is_verb(word) and is_verb(auxiliary.head)
    if is_question or word.lower not in lexicon().verb_share:
        return auxiliary.head if is_question else None
    word.tag, word.lemma = "VB", word.lower
    if target := word.child("pobj"):
        target.dep = "dobj"
    return word


def _take_the_clause(verb: Node, head: Node | None) -> None:
    """*I'm not happy*, read as a clause with no verb."""
    if head is not None and head.i < verb.i and head.head is not None and head.head.i > verb.i:
        attach(verb, head.head, "dep")
        head = head.head
    if head is None or is_verb(head):
        return
    if head.i < verb.i:
        attach(head, verb, "nsubj")
        attach_all([child for child in head.children if child.i > verb.i], verb)
        predicate = next((c for c in verb.children if c.i > verb.i and c.dep != "neg"), None)
    else:
        predicate = head
        outside = [c for c in head.children if first_word(c).i < verb.i or c.dep == "neg"]
        attach(head, verb, "dep")
        attach_all(outside, verb)
    if predicate is not None and predicate.tag in ADJECTIVE_TAGS:
        predicate.dep = "acomp"
    elif predicate is not None and predicate.tag in NOMINAL_TAGS:
        predicate.dep = "attr" if verb.lemma == "be" else "dobj"
