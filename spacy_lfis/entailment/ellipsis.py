"""Words that are left out because they were just said: *a blue one*, *Bo did too*."""

from collections.abc import Sequence

from spacy_lfis.lexicon.modifiers import DISCOURSE_ADVERBS
from spacy_lfis.semantics.graph import Edge, Graph, Node, Role, copy_edge, unlink


def fill_gaps(graphs: Sequence[Graph]) -> bool:
    """Complete the last graph from itself and those before it, and say if anything changed."""
    return _fill_nouns(graphs) | _fill_verbs(graphs)


def _fill_nouns(graphs: Sequence[Graph]) -> bool:
    filled = False
    nouns: set[str] = set()
    for graph in graphs:
        for node in graph.nodes:
            if node.word != "one" and node.pos == "n" and node.sources(Role.OBJECT):
                nouns.update([] if node.name else [node.word])
            elif node.word == "one" and len(nouns) == 1 and graph is graphs[-1]:
                if node.determiner or node.sources(Role.OBJECT):
                    node.word, node.pos, filled = min(nouns), "n", True
    return filled


def _fill_verbs(graphs: Sequence[Graph]) -> bool:
    filled = False
    model: Node | None = None
    for graph in graphs:
        for event in graph.events:
            is_main = not (event.implied_by or event.sources(Role.COMPLEMENT, Role.RELATIVE))
            if not _is_elliptical(event, model):
                model = event if is_main else model
            elif model and graph is graphs[-1]:
                _fill(event, model, graph)
                filled = True
    return filled


def _is_elliptical(event: Node, model: Node | None) -> bool:
    if model and model.variable != event.variable and model.head_start == event.head_start:
        return True  # The form has repeated the verb of "and Bo by train".
    is_bare = all(e.role in (Role.SUBJECT, Role.MARKED) or _is_idle(e) for e in event.edges)
    if not (is_bare and model and event.out(Role.SUBJECT)) or event.existential:
        return False
    if event.word == "be":
        is_whole = event.out(Role.MARKED) or event.sources(Role.RELATIVE)
        return not is_whole and (model.progressive or model.word == "be")
    return event.word in ("do", "have")


def _is_idle(edge: Edge) -> bool:
    return edge.target.word in DISCOURSE_ADVERBS | {"so", "as", "then"}


def _fill(event: Node, model: Node, graph: Graph) -> None:
    """*Bo did by train* keeps all of *Ada went to Rome by bus* but Ada and the bus."""
    for edge in filter(_is_idle, list(event.edges)):
        unlink(edge)
        graph.merge([edge.target], event)
    own = {edge.label for edge in event.edges}
    copies = dict(zip(model.targets(Role.SUBJECT), event.targets(Role.SUBJECT), strict=False))
    copies[model] = event
    pending = [e for e in model.edges if e.label not in own and e.marker != "if"]
    for edge in pending:
        if edge.target not in copies and edge.target is not event:
            copy = copies[edge.target] = graph.copy(edge.target)
            pending += edge.target.edges
            earlier = [
                *copy.antecedents,
                *(n for some in copy.antecedents for n in some.antecedents),
            ]
            if copy.pos == "pron" and model.target(Role.SUBJECT) in earlier:
                copy.antecedents = event.targets(Role.SUBJECT)  # Bo washed his own car.
    for edge in (edge for edge in pending if edge.target is not event):
        copy_edge(edge, copies[edge.source], copies[edge.target])
    event.word, event.perfect = model.word, model.perfect and event.word == "have"
