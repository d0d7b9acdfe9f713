"""A Doc's graphs, and its sentences by their words. Kept while the Doc lives unchanged."""

from bisect import bisect_right
from collections import defaultdict
from functools import cache
from operator import is_
from weakref import WeakKeyDictionary

import numpy as np
from spacy.tokens import Doc

from spacy_lfis.knowledge.documents import Document
from spacy_lfis.knowledge.match_roles import identity
from spacy_lfis.knowledge.match_words import pieces, similarity, spelling
from spacy_lfis.knowledge.matcher import Matcher, borrowed
from spacy_lfis.knowledge.names import initials
from spacy_lfis.lexicon.values import Date
from spacy_lfis.lexicon.verbs import CONVERSES
from spacy_lfis.questions.semantic_types import FILES, categories, governor
from spacy_lfis.questions.times import resolve_times
from spacy_lfis.questions.vectors import vector
from spacy_lfis.semantics.graph import Graph, Node, Role, copy_edge

_NEAREST = 100
"""WordNet is asked about so many of the Doc's words, those nearest to a question's by vector."""


class Index:
    """It holds no reference to the Doc."""

    def __init__(self, doc: Doc) -> None:
        document = Document(doc)
        document.link_antecedents()
        self.graphs = document.referents.graphs
        self.settings = resolve_times(self.graphs)
        self._stored = list(doc.user_data.values())
        self._starts = [graph.form.start_char for graph in self.graphs]
        self._types = {node: document.referents.type_of(node) for node in document.named}
        self.matcher = cache(lambda number, graphs=self.graphs: Matcher(graphs[number]))
        examples: dict[tuple[object, ...], Node] = {}
        self._sentences: dict[Node, set[int]] = defaultdict(set)
        for number, graph in enumerate(self.graphs):
            _add_entailed(graph)
            earlier = (same for node in graph.nodes if node.antecedents for same in identity(node))
            for node in (*graph.nodes, *earlier, *borrowed(graph)):
                key = node.word, node.pos, node.name, node.value
                self._sentences[examples.setdefault(key, node)].add(number)
        self._words = list(self._sentences)
        self._vectors = np.array([vector(node.word) for node in self._words], np.float32)
        self._spelled: dict[str, list[Node]] = defaultdict(list)
        for node in self._words:
            for spelled in _keys(node):
                self._spelled[spelled].append(node)

    def is_current(self, doc: Doc) -> bool:
        values = doc.user_data.values()
        return len(values) == len(self._stored) and all(map(is_, values, self._stored))

    def sentences_with(self, asked: Node) -> dict[int, float]:
        """Every sentence with the word, or one like it, and how similar its best one is."""
        cosines = self._vectors @ vector(asked.word) if self._words else np.empty(0)
        words = [self._words[place] for place in np.argsort(-cosines, kind="stable")[:_NEAREST]]
        words += self.spelled_like(asked)
        found: dict[int, float] = {}
        for fit, word in sorted(((similarity(asked, w), w) for w in words), key=lambda p: p[0]):
            found |= dict.fromkeys(self._sentences[word] if fit else (), fit)
        return found

    def spelled_like(self, asked: Node) -> list[Node]:
        """One node for each word that has a part or a value in common with this one."""
        return [word for key in _keys(asked) for word in self._spelled.get(key, ())]

    def graph_at(self, char: int) -> Graph:
        return self.graphs[max(bisect_right(self._starts, char) - 1, 0)]

    def text(self, start: int, end: int) -> str:
        form = self.graph_at(start).form
        return form.text[start - form.start_char : end - form.start_char]

    def categories(self, node: Node) -> tuple[str, ...]:
        """WordNet's lexicographer files for a noun, after a name's entity type."""
        kind = self._types.get(node)
        given = kind and FILES.get(kind, f"noun.{kind}")
        known = categories(node.word, bool(node.name)) if node.pos == "n" else ()
        return (given, *known) if given else known


def _keys(node: Node) -> set[str]:
    """What a word shares with those that are spelled like it, or have the same value."""
    numbers = node.value if isinstance(node.value, Date) else node.value[:1] if node.value else ()
    keys = {spelling(node.word).replace("_", ""), *pieces(node.word), *initials(node.name)}
    return keys | {f"={number}" for number in numbers if number}


def _add_entailed(graph: Graph) -> None:
    """*Ada sold it to Bo* says that Bo bought it, and *pets, including cats* that pets include."""
    for edge in [edge for node in graph.nodes for edge in node.out("including")]:
        if edge.source.is_thing and (verb := governor(edge.target)):
            added = graph.copy(verb)
            added.word, added.implied_by = "include", verb
            added.link(Role.SUBJECT, edge.source)
            added.link(Role.OBJECT, edge.target)
    for event in graph.events:
        for first, second, roles in CONVERSES:
            if event.word in (first, second):
                pairs = dict(pair if event.word == first else pair[::-1] for pair in roles.items())
                if all(event.out(own) or (event.passive and own == Role.SUBJECT) for own in pairs):
                    _add_event(graph, event, second if event.word == first else first, pairs)


def _add_event(graph: Graph, event: Node, verb: str, roles: dict[str, str]) -> None:
    added = graph.copy(event)
    added.word, added.implied_by = verb, event
    for edge in event.edges:
        copy = copy_edge(edge, added)
        if label := roles.get(edge.label):
            copy.role, copy.marker = (
                (Role(label), "") if label in list(Role) else (Role.MARKED, label)
            )
            copy.start = -1


_indexes: "WeakKeyDictionary[Doc, Index]" = WeakKeyDictionary()


def index_of(doc: Doc) -> Index:
    index = _indexes.get(doc)
    if index is None or not index.is_current(doc):
        index = _indexes[doc] = Index(doc)
    return index
