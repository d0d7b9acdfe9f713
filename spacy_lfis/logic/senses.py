"""Gives the noun, verb, adjective and adverb predicates of a Doc their WordNet senses."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from operator import attrgetter
from typing import Literal

from spacy.tokens import Doc

from spacy_lfis.doc.form import LogicalForm, Predicate
from spacy_lfis.models.senses.context import SentenceTargets, Target
from spacy_lfis.models.senses.inventory import Inventory
from spacy_lfis.models.senses.model import Disambiguator, shipped_disambiguator
from spacy_lfis.syntax.read import iter_trees
from spacy_lfis.syntax.tree import Node, Tree

# What is read together. The bounds keep time linear and memory flat on a book.
_PASSAGE_SENTENCES = 150
_PASSAGE_WORDS = 4000

_start = attrgetter("start")


def add_senses(
    doc: Doc,
    forms: Sequence[LogicalForm],
    method: Literal["model", "first"] | Disambiguator = "model",
) -> list[LogicalForm]:
    """``forms``, one per sentence of ``doc``, with senses.

    ``method`` is ``model`` for the shipped one, ``first`` for WordNet's first sense, or a model.
    """
    if not forms:
        return []
    model = shipped_disambiguator() if isinstance(method, str) else method
    inventory = model.inventory
    tagged = []
    for passage in _passages(zip(forms, iter_trees(doc), strict=True)):
        targets = [
            [_target(predicate, tree.nodes, inventory) for predicate in form.predicates]
            for form, tree in passage
        ]
        ambiguous = [
            SentenceTargets(
                tree.nodes, [target for target in row if target and len(target.senses) > 1]
            )
            for (_, tree), row in zip(passage, targets, strict=True)
        ]
        choices = iter(() if method == "first" else model.choose(ambiguous))
        for (form, _), row in zip(passage, targets, strict=True):
            predicates = _with_senses(form.predicates, row, choices, inventory)
            tagged.append(replace(form, predicates=tuple(predicates)))
    return tagged


def _passages(
    sentences: Iterable[tuple[LogicalForm, Tree]],
) -> Iterator[list[tuple[LogicalForm, Tree]]]:
    passage, words = [], 0
    for form, tree in sentences:
        passage.append((form, tree))
        words += len(tree.nodes)
        if len(passage) == _PASSAGE_SENTENCES or words >= _PASSAGE_WORDS:
            yield passage
            passage, words = [], 0
    if passage:
        yield passage


def _target(predicate: Predicate, nodes: list[Node], inventory: Inventory) -> Target | None:
    if predicate.pos is None:
        return None
    head = max(0, bisect_right(nodes, predicate.head_char, key=_start) - 1)
    first = min(head, bisect_left(nodes, predicate.start_char, key=_start))
    last = max(head, bisect_left(nodes, predicate.end_char, key=_start) - 1)
    senses = inventory.senses(predicate.name, predicate.pos)
    if not senses and nodes[last].tag in ("NNS", "NNPS"):
        senses = inventory.senses(predicate.name.removesuffix("s"), predicate.pos)
    if not senses and first == last:
        # The lemmatizer may have cut too much: *clothes* is a noun, and *clothe* is not.
        senses = inventory.senses(nodes[head].lower, predicate.pos)
    if predicate.pos == "v" and last > head + predicate.name.count("_"):
        last = head  # In *give the plan up*, the words in between are context.
    return Target(head, first, last, senses) if senses else None


def _with_senses(
    predicates: Sequence[Predicate],
    targets: Sequence[Target | None],
    choices: Iterator[int],
    inventory: Inventory,
) -> Iterator[Predicate]:
    for predicate, target in zip(predicates, targets, strict=True):
        if target is None:
            yield predicate
        else:
            first = target.senses[0]
            sense = next(choices, first) if len(target.senses) > 1 else first
            yield replace(predicate, sense=inventory.keys[sense], sense_number=sense - first + 1)
