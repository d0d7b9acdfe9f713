"""Where a pattern holds in a sentence's graph: wholly, or as nearly as it can.

A pattern is a list of nodes with their edges. A node with no word stands for any thing or event.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from heapq import nlargest

from spacy_lfis.knowledge.match_roles import Path, identity, paths
from spacy_lfis.knowledge.match_words import EXACT, LIKELY, name_similarity, similarity
from spacy_lfis.semantics.graph import Edge, Graph, Node, Role

_BEAM = 12
_EDGE_WEIGHT = 0.3
_FARTHEST = 6
_DESCRIBING = (Role.MODIFIER, Role.COMPOUND, Role.POSSESSOR, "of")


@dataclass(frozen=True, slots=True)
class Match:
    nodes: dict[Node, Node] = field(default_factory=dict)
    """From the pattern's to the text's. A pronoun stays the pronoun."""
    similarities: dict[Node, float] = field(default_factory=dict)
    paths: dict[Edge, Path] = field(default_factory=dict)
    """For each edge of the pattern that the text has."""
    score: float = 0.0

    @property
    def events(self) -> list[Node]:
        """Those that the match rests on. It holds as a fact only if they all do."""
        found = (*self.nodes.values(), *(path.via for path in self.paths.values()))
        return [node for node in dict.fromkeys(found) if node and node.pos == "v"]


class Matcher:
    """One sentence. Keep it to try many patterns, which match whatever an event's factuality.

    >>> import spacy_lfis
    >>> from spacy_lfis.semantics.build import graph_of
    >>> (form,) = spacy_lfis.load()("Ada and Bo sang.")._.logical_forms
    >>> sing, anyone = Node("sing", "v"), Node("", "n")
    >>> _ = sing.link(Role.SUBJECT, anyone)
    >>> [match.nodes[anyone] for match in Matcher(graph_of(form)).matches([sing, anyone])]
    [Ada, Bo]
    """

    def __init__(self, graph: Graph) -> None:
        self.graph = graph
        self._mentions = {n: [n, *identity(n)[len(n.apposed()) :]] for n in graph.nodes}
        self._mentions |= {word: [word] for word in borrowed(graph) if word not in self._mentions}
        self._paths: dict[Node, dict[str, dict[Node, Path]]] = {}
        self._routes: dict[Node, dict[Node, tuple[Node, ...]]] = {}

    def matches(self, pattern: Sequence[Node], least: float = EXACT) -> Iterator[Match]:
        """Those in which each word and each edge is matched at least as well as ``least``."""
        options = {node: self._options(node, least) for node in pattern}
        if any(node.word and not found for node, found in options.items()):
            return
        seen = set()
        for match in self._complete(Match(), _connected(pattern), options, least):
            key = tuple(frozenset(node.apposed()) for node in match.nodes.values())
            if key not in seen:
                seen.add(key)
                yield match

    def alignments(self, weights: Mapping[Node, float]) -> list[Match]:
        """The best partial matches of a pattern whose nodes have these weights, best first.

        A node may be left out, and a verb that the text lacks may be given any other.
        """
        options = {node: self._options(node, 0.0) for node in weights}
        order = sorted(_connected(list(weights)), key=lambda node: not options[node])
        beam = [Match()]
        for node in order:
            is_lost = node.pos == "v" and max(options[node].values(), default=0.0) < LIKELY
            tried = dict.fromkeys(self.graph.events if is_lost else (), 0.0) | options[node]
            longer = [
                extended
                for match in beam
                for stated, fit in tried.items()
                if stated not in match.nodes.values()
                and (extended := self._extend(match, node, stated, fit, weights[node]))
                and (fit or len(extended.paths) > len(match.paths))
            ]
            beam = nlargest(_BEAM, [*longer, *beam], key=lambda match: match.score)
        return beam

    def similarity(self, asked: Node, stated: Node) -> float:
        """To the node or an earlier mention. A *Berg* who is Tomas Berg is not *Nina Berg*."""
        mentions = self._mentions.get(stated, [stated])
        if asked.name and len(stated.antecedents) < 2:
            surname = asked.word.rpartition("_")[2]
            kin = (n for n in mentions[1:] or mentions if n.name and surname in n.word.split("_"))
            if not all(name_similarity(asked.name, other.name) for other in kin):
                return 0.0
        return max(similarity(asked, mention) for mention in mentions)

    def fillers(self, source: Node, label: str) -> dict[Node, Path]:
        """The nodes that fill a role or follow a preposition, each with its strongest path."""
        if source not in self._paths:
            by_label = self._paths[source] = {}
            for path in sorted(paths(source), key=lambda path: -path.strength):
                by_label.setdefault(path.label, {}).setdefault(path.target, path)
        return self._paths[source].get(label, {})

    def routes(self, source: Node) -> dict[Node, tuple[Node, ...]]:
        """For each node within a few edges, in either direction, the nodes in between."""
        if source not in self._routes:
            found: dict[Node, tuple[Node, ...]] = {source: ()}
            queue = [source]
            for node in queue:
                between = (*found[node], node) if node is not source else ()
                near = [*(e.target for e in node.edges), *(e.source for e in node.incoming)]
                for other in (same for one in near for same in one.apposed()):
                    if other not in found and len(between) < _FARTHEST:
                        found[other] = between
                        queue.append(other)
            self._routes[source] = found
        return self._routes[source]

    def _options(self, asked: Node, least: float) -> dict[Node, float]:
        nodes = self._mentions if asked.word else self.graph.nodes
        if not asked.word:
            nodes = [n for n in nodes if n.pos != "group" and n.is_thing == asked.is_thing]
        fits = ((stated, self.similarity(asked, stated)) for stated in nodes)
        return {stated: fit for stated, fit in fits if fit and fit >= least}

    def _complete(
        self, match: Match, rest: list[Node], options: dict[Node, dict[Node, float]], least: float
    ) -> Iterator[Match]:
        if not rest:
            yield match
            return
        node = rest[0]
        edges = [
            e for e in (*node.edges, *node.incoming) if {e.source, e.target} & match.nodes.keys()
        ]
        found = options[node]
        for edge in [edge for edge in edges if edge.target is node][:1]:
            fillers = self.fillers(match.nodes[edge.source], edge.label)
            found = {stated: found[stated] for stated in fillers if stated in found}
        for stated, fit in found.items():
            if stated not in match.nodes.values():
                extended = self._extend(match, node, stated, fit, 1.0)
                held = (extended.paths.get(edge) for edge in edges)
                if all(path and path.strength >= least for path in held):
                    yield from self._complete(extended, rest[1:], options, least)
        if _is_unsaid_agent(node, match):
            yield from self._complete(match, rest[1:], options, least)

    def _extend(self, match: Match, node: Node, stated: Node, fit: float, weight: float) -> Match:
        nodes, found = {**match.nodes, node: stated}, dict(match.paths)
        score = match.score + weight * fit
        for edge in (*node.edges, *node.incoming):
            if edge.source in nodes and edge.target in nodes:
                source, target = nodes[edge.source], nodes[edge.target]
                if path := self.fillers(source, edge.label).get(target):
                    found[edge] = path
                    score += _EDGE_WEIGHT * path.strength
                elif (between := self.routes(source).get(target)) is not None:
                    score += _EDGE_WEIGHT / (2 + len(between))
        return Match(nodes, {**match.similarities, node: fit}, found, score)


def borrowed(graph: Graph) -> list[Node]:
    """The words that describe an antecedent: in *It broke*, the bike is still red."""
    earlier = (same for node in graph.nodes for one in node.antecedents for same in one.apposed())
    return [word for one in earlier for word in one.targets(*_DESCRIBING)]


def _is_unsaid_agent(node: Node, match: Match) -> bool:
    """*Lumo was bought* has a buyer, though no word for it."""
    if node.word or node.value or node.edges or len(node.incoming) != 1:
        return False
    (edge,) = node.incoming
    verb = match.nodes.get(edge.source)
    return edge.role is Role.SUBJECT and verb is not None and not verb.out(Role.SUBJECT)


def _connected(pattern: Sequence[Node]) -> list[Node]:
    """From a verb outwards, so that each node is tied to one before it wherever it can be."""
    order: list[Node] = []
    for first in sorted(pattern, key=lambda node: (not node.word, node.pos != "v")):
        part = [] if first in order else [first]
        for node in part:
            near = (*(e.target for e in node.edges), *(e.source for e in node.incoming))
            part += [
                other for other in dict.fromkeys(near) if other in pattern and other not in part
            ]
        order += part
    return order
