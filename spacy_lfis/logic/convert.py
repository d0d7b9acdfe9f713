"""From a tree to a form, in the plain values that a Doc stores."""

from collections.abc import Sequence
from typing import Any

from spacy_lfis.logic.analysis import Analysis
from spacy_lfis.logic.assertion import stances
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
from spacy_lfis.logic.rules import ONE_PLACE, RULES
from spacy_lfis.syntax.tree import Node, Tree

Row = tuple[Any, ...]
"""The fields of a ``Predicate``, an ``Event`` or an ``Entity``, in their order."""


def convert(tree: Tree, multiwords: bool = True) -> tuple[Sequence[Any], ...]:
    """The first five fields of a ``LogicalForm``. The tree is used up."""
    analysis = Analysis(tree, multiwords)
    places: dict[Node, int] = {}
    predicates = _predicate_rows(analysis, places)
    spans = extents(analysis)
    events = _event_rows(analysis, places, spans)
    if len(analysis.variables.implied) > 1:
        _renumber_implied(analysis.variables.implied, predicates, events)
    entities = entity_rows(analysis, spans)
    dropped = alternatives(analysis, places), denied(analysis, places)
    # Without their cycles the nodes are freed at once, which spares the garbage collector.
    for node in analysis.order:
        node.head = None
    return tuple(predicates), tuple(events), tuple(entities), *dropped


def _predicate_rows(analysis: Analysis, places: dict[Node, int]) -> list[Row]:
    """Also notes in ``places`` which predicate each word gives."""
    variable_of = analysis.variables.of
    rows: list[Row] = []
    for node in analysis.tree.nodes:
        kind = node.kind
        name, start, obliques = node.lemma, node.start, 0
        args: tuple[str, ...]
        if kind in ONE_PLACE:
            pos, args = ONE_PLACE[kind], (variable_of[node],)
        elif kind in RULES:
            pos, args = None, RULES[kind](node, analysis)
            if kind == VERB:
                pos, obliques = "v", len(analysis.frames[node].obliques)
            elif kind == COMPOUND:
                name, start = "nn", analysis.parts[node][0].start
        else:
            continue
        places[node] = len(rows)
        rows.append((name, pos, args, start, node.end, kind, obliques, node.anchor))
    return rows


def _event_rows(analysis: Analysis, places: dict[Node, int], spans: Extents) -> list[Row]:
    rows: list[Row] = []
    found = stances(analysis)
    for verb in sorted(found, key=places.__getitem__):
        frame, group = analysis.frames[verb], found[verb].group
        voice = "passive" if frame.passive else "active"
        rows.append((
            verb.lemma, analysis.variables.of[verb], frame.subject, frame.object,
            frame.indirect_object, frame.complement, frame.obliques, group.negated, group.modal,
            group.tense, voice, found[verb].asserted, group.mood, *extent(verb, spans),
            predicatives(verb, places),
        ))  # fmt: skip
    return rows


def _renumber_implied(implied: list[str], predicates: list[Row], events: list[Row]) -> None:
    """Heads get their variables first, but the notation numbers in word order."""
    used = list(dict.fromkeys(arg for row in predicates for arg in row[2] if arg in implied))
    if used == implied[: len(used)]:
        return
    renamed = dict(zip(used, implied, strict=False))

    def rename(variables: Row) -> Row:
        return tuple(renamed.get(variable, variable) for variable in variables)

    predicates[:] = [(*row[:2], rename(row[2]), *row[3:]) for row in predicates]
    events[:] = [(*row[:2], *rename(row[2:6]), rename(row[6]), *row[7:]) for row in events]
