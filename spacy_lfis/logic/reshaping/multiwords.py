"""Words that make one predicate between them."""

from itertools import pairwise

from spacy_lfis.lexicon.collocations import noun_collocations, noun_openings, verb_collocations
from spacy_lfis.lexicon.word_classes import NUMBER_WORDS, PARTICLES
from spacy_lfis.lexicon.words import words
from spacy_lfis.logic.names import verb_name
from spacy_lfis.syntax.editing import highest, merge
from spacy_lfis.syntax.english import (
    ADJECTIVE_TAGS,
    COMMON_TAGS,
    NOUN_TAGS,
    PREMODIFIERS,
    PROPER_TAGS,
    VERB_TAGS,
)
from spacy_lfis.syntax.shapes import first_word, is_finite
from spacy_lfis.syntax.tree import Node, Tree

_CAN_OPEN_A_NOUN = NOUN_TAGS | ADJECTIVE_TAGS | words("VBG VBN CD FW")
_INSIDE_A_NOUN = words("amod compound nmod nummod poss")
_LONGEST_NOUN = 6


def join_idioms(tree: Tree) -> None:
    """*Take place*, *make sure*: a verb and the bare noun or adjective right after it."""
    for verb, word in pairwise(tree.nodes):
        if word.head is verb and verb.tag in VERB_TAGS and verb.dep and _is_idiom(word, verb):
            for clause in word.children:
                if clause.dep in ("acl", "relcl") or first_word(clause).lower == "that":
                    clause.dep = "ccomp" if is_finite(clause) else "xcomp"
            merge([verb, word], verb, f"{verb.lemma}_{word.lower}")


def join_multiwords(tree: Tree) -> None:
    """Names, numbers, noun collocations and phrasal verbs."""
    _join_names_and_numbers(tree)
    _join_collocations(tree)
    for node in tree.nodes:
        if node.dep == "prt" or node.lower in PARTICLES:
            verb = node.head
            if verb is not None and verb.i < node.i and _is_particle(node, verb):
                merge([verb, node], verb, f"{verb_name(verb)}_{node.lower}")
    tree.sweep()


def _join_names_and_numbers(tree: Tree) -> None:
    runs: list[list[Node]] = []
    previous = None
    for node in tree.nodes:
        if node.tag in PROPER_TAGS or node.tag == "CD" or (previous and node.tag == "FW"):
            if previous is not None and _continues(previous, node):
                runs[-1].append(node)
            else:
                runs.append([node])
            previous = node
        else:
            previous = None
    runs = [run for run in runs if len(run) > 1]
    for run in runs:
        merge(run, highest(run), "_".join([word.text for word in run]))
    if runs:
        tree.sweep()


def _continues(previous: Node, node: Node) -> bool:
    if node.before and not (node.before == "." and len(previous.text) < 4):
        return False
    if "@" in node.text or "@" in previous.text or (node.text == "I" and node.dep == "nsubj"):
        return False
    if previous.tag == "CD" or node.tag == "CD":
        return previous.tag == node.tag and node.lower.partition("-")[0] in NUMBER_WORDS
    lower_case = [word.text for word in (previous, node) if word.text.islower()]
    if len(lower_case) == 1 and len(lower_case[0]) > 3:
        return False
    if node.lower == "et":
        return True  # "Lee et al."
    # Two names side by side may be two phrases, as in "gave Ann Rome".
    return previous.dep in _INSIDE_A_NOUN or (node.head is previous and node.dep != "conj")


def _join_collocations(tree: Tree) -> None:
    nodes, openings = tree.nodes, noun_openings()
    matches = []
    for start in range(len(nodes) - 1):
        node = nodes[start]
        is_linked = node.dep in _INSIDE_A_NOUN or nodes[start + 1].head is node
        if is_linked and node.tag in _CAN_OPEN_A_NOUN:
            if node.lower in openings or node.lemma in openings or node.dep == "poss":
                matches += _matches_from(nodes[start : start + _LONGEST_NOUN])
    taken: set[Node] = set()
    for span, head, name in sorted(matches, key=lambda m: (len(m[0]), m[0][0].i), reverse=True):
        if taken.isdisjoint(span):
            taken.update(span)
            merge(span, head, name)
    if matches:
        tree.sweep()


def _matches_from(window: list[Node]) -> list[tuple[list[Node], Node, str]]:
    """Each collocation that starts at the first word: its words, its head and its name."""
    nouns, openings = noun_collocations(), noun_openings()
    first = window[0]
    heads_it = first.dep not in _INSIDE_A_NOUN or window[1].dep == "prep"
    opening = first.lemma.lower() if heads_it and first.tag == "NNS" else first.lower
    matches = []
    for end in range(1, len(window)):
        last = window[end]
        if last.before:
            break
        if last.dep == "case":
            opening += last.lower
            continue
        whole = f"{opening}_{last.lower}"
        plural = last.tag in ("NNS", "NNPS") and f"{opening}_{last.lemma.lower()}" in nouns
        if plural or whole in nouns:
            span = window[: end + 1]
            if head := _head_of_noun(span):
                key = f"{opening}_{last.lemma.lower()}" if plural else whole
                matches.append((span, head, _with_capitals(key, span)))
        if whole not in openings:
            break
        opening = whole
    return matches


def _head_of_noun(span: list[Node]) -> Node | None:
    """The head, if the words lie in one noun phrase."""
    outer = [word for word in span if word.head not in span]
    head = outer[-1]
    if head.tag not in NOUN_TAGS:
        return None
    if len(outer) > 1 and not all(word.dep in PREMODIFIERS for word in outer):
        return None
    return head


def _with_capitals(key: str, span: list[Node]) -> str:
    capitals = {
        part.lower(): part
        for word in span
        if word.tag in PROPER_TAGS or (word.text.istitle() and span[-1].tag in PROPER_TAGS)
        for part in word.text.split("_")
    }
    return "_".join([capitals.get(part, part) for part in key.split("_")])


def _is_particle(word: Node, verb: Node) -> bool:
    if verb.tag not in VERB_TAGS or verb.dep in ("amod", "prep") or "_" in verb.lemma:
        return False
    return word.dep == "prt" or (
        word.dep in ("advmod", "prep")
        and verb.lemma != "be"
        and word.child_in(("pobj", "pcomp", "conj", "npadvmod")) is None
        and f"{verb.lemma}_{word.lower}" in verb_collocations()
    )


def _is_idiom(word: Node, verb: Node) -> bool:
    return (
        (word.tag in COMMON_TAGS or word.tag == "JJ")
        and f"{verb.lemma}_{word.lower}" in verb_collocations()
        and verb.lemma != "be"
        and word.child("conj") is None
    )
