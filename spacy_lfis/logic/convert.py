"""From a tree to a form, in the plain values that a Doc stores."""

from typing import Any

from spacy_lfis.logic.analysis import Analysis
from spacy_lfis.logic.events import stances
from spacy_lfis.logic.kinds import COMPOUND, VERB
from spacy_lfis.logic.phrases import alternatives, denied, entity_rows, extents, predicatives
from spacy_lfis.logic.rules import ONE_PLACE, RULES
from spacy_lfis.syntax.tree import Node, Tree

Row = tuple[Any, ...]
"""The fields of a ``Predicate``, an ``Event`` or an ``Entity``, in their order."""


def convert(
    tree: Tree, multiwords: bool = True
) -> tuple[list[Row], list[Row], list[Row], Row, Row]:
    """The first five fields of a ``LogicalForm``."""
    analysis = Analysis(tree, multiwords)
    of, frames = analysis.variables.of, analysis.frames
    predicates: list[Row] = []
    places: dict[Node, int] = {}
    for node in tree.nodes:
        kind = node.kind
        name, start, obliques = node.lemma, node.start, 0
        if kind in ONE_PLACE:
            pos, args = ONE_PLACE[kind], (of[node],)
        elif kind in RULES:
            pos, args = None, RULES[kind](node, analysis)
            if kind == VERB:
                pos, obliques = "v", len(frames[node].obliques)
            elif kind == COMPOUND:
                name, start = "nn", analysis.parts[node][0].start
        else:
            continue
        places[node] = len(predicates)
        predicates.append((name, pos, args, start, node.end, kind, obliques, node.anchor))

    spans = extents(analysis)
    events = []
    for verb, stance in sorted(stances(analysis).items(), key=lambda item: places[item[0]]):
        frame = frames[verb]
        events.append((
            verb.lemma, of[verb], frame.subject, frame.object, frame.indirect_object,
            frame.complement, frame.obliques, stance.negated, stance.modal, stance.tense,
            "passive" if frame.passive else "active", stance.asserted, stance.mood, *spans[verb],
            predicatives(verb, places),
        ))  # fmt: skip
    if len(analysis.variables.implied) > 1:
        _renumber_implied(analysis.variables.implied, predicates, events)
    entities = entity_rows(analysis, spans)
    return predicates, events, entities, alternatives(analysis, places), denied(analysis, places)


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
