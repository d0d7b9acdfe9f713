"""From a tree to a form, in the plain values that a Doc stores."""

from bisect import bisect_right
from collections.abc import Sequence
from typing import Any

from spacy.tokens import Doc

from spacy_lfis.logic.analysis import Analysis
from spacy_lfis.logic.factuality import DENIED, UNKNOWN, Claim, claims, quotations
from spacy_lfis.logic.kinds import COMPOUND, VERB
from spacy_lfis.logic.phrases import (
    Extents,
    alternatives,
    denied,
    entity_rows,
    extent,
    extents,
    predicatives,
)
from spacy_lfis.logic.rules import ONE_PLACE, RULES, Arguments
from spacy_lfis.syntax.read import iter_trees
from spacy_lfis.syntax.repairs import ALL_REPAIRS, Repairs, repairs_for
from spacy_lfis.syntax.tree import Node, Tree

Row = tuple[Any, ...]
"""The fields of a ``Predicate``, an ``Event``, an ``Entity`` or a ``Word``, in their order."""


def convert_doc(
    doc: Doc, multiwords: bool = True, repairs: bool | None = None
) -> list[tuple[int, int, tuple[Sequence[Any], ...]]]:
    """Each sentence's start, end and rows. By default, its parser decides on repairs."""
    chosen = repairs_for(doc) if repairs is None else ALL_REPAIRS if repairs else ()
    quoted = quotations(doc.text)
    sentences = []
    for tree in iter_trees(doc):
        start, end = tree.start_char, tree.end_char
        first = bisect_right(quoted, start, key=lambda some: some.stop)
        last = bisect_right(quoted, end - 1, key=lambda some: some.start)
        around = [some for some in quoted[first:last] if some.start <= start or end <= some.stop]
        sentences.append((start, end, convert(tree, multiwords, chosen, around)))
    return sentences


def convert(
    tree: Tree, multiwords: bool, repairs: Repairs, quoted: Sequence[range] = ()
) -> tuple[Sequence[Any], ...]:
    """The fields of a ``LogicalForm``, less its text and its start. The tree is used up."""
    analysis = Analysis(tree, multiwords, repairs)
    arguments = _arguments(analysis)
    if len(analysis.variables.implied) > 1:
        _renumber_implied(analysis, arguments)
    places = {node: place for place, node in enumerate(arguments)}
    predicates = [_predicate_row(node, args, analysis) for node, args in arguments.items()]
    spans = extents(analysis)
    found = claims(analysis, quoted)
    events = _event_rows(analysis, found, places, spans)
    words = _word_rows(analysis.tree, found)
    entities = entity_rows(analysis, spans)
    dropped = alternatives(analysis, places), denied(analysis, places)
    # Without their cycles the nodes are freed at once, which spares the garbage collector.
    for node in analysis.order:
        node.head = None
    return tuple(predicates), tuple(events), tuple(entities), *dropped, words


def _arguments(analysis: Analysis) -> dict[Node, Arguments]:
    """Of each word that gives a predicate, in word order."""
    variable_of = analysis.variables.of
    found: dict[Node, Arguments] = {}
    for node in analysis.tree.nodes:
        if node.kind in ONE_PLACE:
            found[node] = (variable_of[node],)
        elif node.kind in RULES:
            found[node] = RULES[node.kind](node, analysis)
    return found


def _predicate_row(node: Node, args: Arguments, analysis: Analysis) -> Row:
    kind = node.kind
    name, pos, start, obliques = node.lemma, ONE_PLACE.get(kind), node.start, 0
    if kind == VERB:
        pos, obliques = "v", len(analysis.frames[node].obliques)
    elif kind == COMPOUND:
        name, start = "nn", analysis.parts[node][0].start
    return name, pos, args, start, node.end, kind, obliques, node.anchor


def _event_rows(
    analysis: Analysis, found: dict[Node, Claim], places: dict[Node, int], spans: Extents
) -> list[Row]:
    rows: list[Row] = []
    for verb in sorted(found, key=places.__getitem__):
        frame, claim = analysis.frames[verb], found[verb]
        group, asserted = claim.group, claim.factuality != UNKNOWN
        negated = claim.factuality == DENIED if asserted else group.negated
        voice = "passive" if frame.passive else "active"
        rows.append((
            verb.lemma, analysis.variables.of[verb], frame.subject, frame.object,
            frame.indirect_object, frame.complement, frame.obliques, negated, group.modal,
            group.tense, voice, asserted, group.mood, *extent(verb, spans),
            predicatives(verb, places),
        ))  # fmt: skip
    return rows


def _word_rows(tree: Tree, found: dict[Node, Claim]) -> tuple[Row, ...]:
    places: dict[Node | None, int] = {node: place for place, node in enumerate(tree.nodes)}
    origin = tree.start_char
    return tuple([
        (
            node.text, node.tag, node.dep, places.get(node.head, -1), node.start - origin,
            node.end - origin, node.kind, node.before,
            _features(found[node]) if node in found else "",
        )
        for node in tree.nodes
    ])  # fmt: skip


def _features(claim: Claim) -> str:
    group = claim.group
    flags = (" not" * group.says_not, " hedged" * group.hedged, " perfect" * group.perfect)
    return claim.signature + "".join(flags) + " progressive" * group.progressive


def _renumber_implied(analysis: Analysis, arguments: dict[Node, Arguments]) -> None:
    """Heads get their variables first, but the notation numbers in word order."""
    implied = analysis.variables.implied
    is_implied = set(implied).__contains__
    used = list(
        dict.fromkeys(arg for args in arguments.values() for arg in args if is_implied(arg))
    )
    if used == implied[: len(used)]:
        return
    renamed = dict(zip(used, implied, strict=False))
    for node, args in arguments.items():
        arguments[node] = tuple([renamed.get(variable, variable) for variable in args])
    for frame in analysis.frames.values():
        frame.rename(renamed)
