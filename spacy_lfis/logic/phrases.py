"""What the string leaves out about phrases: extent, determiner, number, a dropped *or* or *not*."""

from typing import Any

from spacy_lfis.lexicon.pronouns import (
    DEMONSTRATIVES,
    PERSONAL,
    POSSESSIVE_PRONOUNS,
    QUANTIFYING,
    SINGULAR,
)
from spacy_lfis.lexicon.word_classes import INDEFINITE_PRONOUNS
from spacy_lfis.lexicon.words import words
from spacy_lfis.logic.analysis import Analysis
from spacy_lfis.logic.kinds import (
    ADJECTIVE,
    ADVERB,
    COORDINATION,
    ENTITIES,
    INFINITIVE,
    NOUN_CLAUSE,
    PREPOSITION,
    REFERENTS,
    SILENT,
    VERB,
)
from spacy_lfis.syntax.shapes import first_word, is_denied, is_verb, negates
from spacy_lfis.syntax.tree import Node

Extents = dict[Node, tuple[int, int]]

_NUMBER_BY_TAG = {"NN": "singular", "NNP": "singular", "NNS": "plural", "NNPS": "plural"}
_NUMBER_BY_WORD = {
    **dict.fromkeys(INDEFINITE_PRONOUNS, SINGULAR),
    **{
        word: pronoun.number
        for word, pronoun in PERSONAL.items()
        if word not in POSSESSIVE_PRONOUNS
    },
    **DEMONSTRATIVES,
    **QUANTIFYING,
}
_LONGEST_CONTRAST = 8
_CLAUSE_LINKS = (INFINITIVE, NOUN_CLAUSE)
_OUTSIDE_THE_PHRASE = words("conj cc preconj case")
_CLOSERS = {"(": ")", "[": "]", "“": "”"}
_MODIFIERS = (ADJECTIVE, ADVERB, PREPOSITION)


def extents(analysis: Analysis) -> Extents:
    """The characters of each phrase. A member leaves the later ones to its conjunction."""
    spans: Extents = {}
    list_ends: dict[Node, int] = {}
    for node in reversed(analysis.order):
        if not node.children:
            continue
        start, end = node.start, node.end
        for child in node.children:
            left, right = spans[child] if child.children else (child.start, child.end)
            if child.dep in _OUTSIDE_THE_PHRASE:
                if child.dep == "conj":
                    list_ends[node] = list_ends.get(child, right)
                continue
            if left < start:
                start = left
            if child in list_ends:
                right = max(right, list_ends[child])
            if right > end:
                end = right
        spans[node] = start, end
    for conjunction, members in analysis.coordinations.groups.items():
        covered = [extent(member, spans) for member in members]
        spans[conjunction] = min(covered)[0], max(end for _, end in covered)
    for first, conjunction in analysis.coordinations.outermost.items():
        start, end = spans[conjunction]
        spans[conjunction] = start, max(end, list_ends.get(first, end))
    marks = analysis.tree.marks
    if len(marks) > 1 and not _CLOSERS.keys().isdisjoint([mark.text for mark in marks]):
        _close_brackets(spans, marks)
    return spans


def extent(node: Node, spans: Extents) -> tuple[int, int]:
    return spans.get(node) or (node.start, node.end)


def _close_brackets(spans: Extents, marks: list[Node]) -> None:
    opened: list[Node] = []
    for mark in marks:
        if mark.text in _CLOSERS:
            opened.append(mark)
        elif opened and mark.text == _CLOSERS[opened[-1].text]:
            left = opened.pop().start
            for node, (start, end) in spans.items():
                if start <= left < end <= mark.start:
                    spans[node] = start, mark.end
                elif left < start <= mark.start < end:
                    spans[node] = left, end


def entity_rows(analysis: Analysis, spans: Extents) -> list[tuple[Any, ...]]:
    """One row per ``x`` variable, from the first word that introduces it."""
    of = analysis.variables.of
    rows: dict[str, tuple[Any, ...]] = {}
    for node in analysis.tree.nodes:
        if node.kind in ENTITIES:
            variable = of[node]
            if variable not in rows:
                determiner = _determiner(node) if node.children else None
                number = _NUMBER_BY_TAG.get(node.tag) or _NUMBER_BY_WORD.get(node.lower)
                start, end = extent(node, spans)
                rows[variable] = node.lemma, variable, determiner, number, start, end, node.anchor
        elif node.kind == COORDINATION and of[node][0] == "x" and of[node] not in rows:
            number = "plural" if node.lemma in ("and", "as_well_as") else None
            rows[of[node]] = node.lemma, of[node], None, number, *spans[node], node.anchor
    return list(rows.values())


def _determiner(noun: Node) -> str | None:
    """*All the* is ``all``; *not a* is ``no``; *not every* is ``not_every``."""
    first = noun.children[0]
    if first.dep == "det" and first.kind == SILENT and not first.children:
        return first.lower
    word = noun.child_in(("predet", "det"))
    if word is not None and word.kind != SILENT:
        word = noun.child("det")
    if is_denied(noun):
        return "no" if word is None or word.lower in ("a", "an") else f"not_{word.lower}"
    return word.lower if word is not None and word.kind == SILENT else None


def predicatives(verb: Node, places: dict[Node, int]) -> tuple[int, ...]:
    """The adjectives said through a verb, with their modifiers."""
    found: list[int] = []
    for child in verb.children:
        if child.kind == ADJECTIVE:
            found += _with_modifiers(child, places, partners=True)
            for clause in child.children:
                found += [places[word] for word in clause.children if word.kind in _CLAUSE_LINKS]
    return tuple(sorted(found)) if found else ()


def alternatives(analysis: Analysis, places: dict[Node, int]) -> tuple[Any, ...]:
    """Lists of modifiers joined by *or*, which have no conjunction predicate."""
    found = []
    for first, chain in analysis.coordinations.chains.items():
        if first.kind not in REFERENTS and any(w and w.lower in ("or", "/") for w, _ in chain):
            choices = [tuple(_with_modifiers(member, places)) for _, member in chain]
            if all(choices):
                found.append(tuple(choices))
    return tuple(found)


def denied(analysis: Analysis, places: dict[Node, int]) -> tuple[int, ...]:
    """Modifiers and members of a list under a *not* of their own, or under *neither … nor*."""
    tree = analysis.tree
    found = set()
    for node in tree.nodes:
        if node.dep == "neg" and node.kind == SILENT and node.head and node.head.kind in _MODIFIERS:
            if negates(node, tree):
                found.add(node.head)
    for first, chain in analysis.coordinations.chains.items():
        if first.kind == VERB:
            continue
        if first.kind in _MODIFIERS and any(word and word.lower == "nor" for word, _ in chain):
            found.update(member for _, member in chain)
        for _, member in chain[:_LONGEST_CONTRAST]:
            opener = first_word(member)
            word = opener if opener.lower == "not" else tree.previous(opener)
            # A "not" of the verb has already negated the event.
            if word and word.lower == "not" and negates(word, tree) and not is_verb(word.head):
                found.add(member)
    return tuple(sorted(places[node] for node in found if node in places)) if found else ()


def _with_modifiers(node: Node, places: dict[Node, int], partners: bool = False) -> list[int]:
    """The positions of a modifier and of all that shares its variable."""
    nodes = [node]
    for word in nodes:
        nodes += [
            child
            for child in word.children
            if child.kind in _MODIFIERS and (partners or child.dep != "conj")
        ]
    return sorted(places[word] for word in nodes if word in places)
