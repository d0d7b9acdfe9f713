"""A Doc's graphs, and its sentences by their words. Kept while the Doc lives unchanged."""

from bisect import bisect_right
from collections import defaultdict
from functools import cache
from operator import is_
from weakref import WeakKeyDictionary

from spacy.tokens import Doc

from spacy_lfis.doc.revision import current_marks
from spacy_lfis.knowledge.match_roles import COPULAS, identity
from spacy_lfis.knowledge.match_words import (
    asked_keys,
    name_similarity,
    similarity,
    stated_keys,
)
from spacy_lfis.knowledge.matcher import Matcher
from spacy_lfis.lexicon.verbs import CONVERSES
from spacy_lfis.questions.semantic_types import ENTITY_TYPES, categories
from spacy_lfis.semantics.build import graphs_of
from spacy_lfis.semantics.graph import Graph, Node, Role
from spacy_lfis.semantics.names import is_short_for


class Index:
    """It holds no reference to the Doc."""

    def __init__(self, doc: Doc) -> None:
        self.graphs = graphs_of(doc)
        marks = current_marks(doc)
        self._stored = list(doc.user_data.values())
        self._starts = [graph.form.start_char for graph in self.graphs]
        self._types = {m.end: m.entity_type for m in marks if m.np_type == "proper"}
        self.matcher = cache(lambda number, graphs=self.graphs: Matcher(graphs[number]))
        self._examples: dict[tuple[object, ...], Node] = {}
        self._sentences: dict[Node, set[int]] = defaultdict(set)
        doubtful = {
            m.extent for m in marks if m.link_confidence is not None and m.link_confidence < 0.5
        }
        surnames: dict[str, Node] = {}
        for number, graph in enumerate(self.graphs):
            _add_converses(graph)
            for node in graph.nodes:
                if (node.start, node.end) in doubtful:
                    node.antecedents = []
                _resolve(node, surnames)
            for node in graph.nodes:
                for same in identity(node) if node.antecedents else [node]:
                    parts = same.targets(Role.MODIFIER, Role.COMPOUND) if same is not node else []
                    for word in (same, *parts):
                        key = word.word, word.pos, word.name, word.value
                        self._sentences[self._examples.setdefault(key, word)].add(number)
        self._words: dict[str, list[Node]] = defaultdict(list)
        for example in self._sentences:
            for term in stated_keys(example):
                self._words[term].append(example)

    def is_current(self, doc: Doc) -> bool:
        values = doc.user_data.values()
        return len(values) == len(self._stored) and all(map(is_, values, self._stored))

    def sentences_with(self, asked: Node) -> dict[int, float]:
        """Every sentence with a similar word, and how similar its best one is."""
        words = {word for key in asked_keys(asked) for word in self._words.get(key, ())}
        found: dict[int, float] = {}
        for fit, word in sorted(((similarity(asked, w), w) for w in words), key=lambda p: p[0]):
            found |= dict.fromkeys(self._sentences[word] if fit else (), fit)
        return found

    def graph_at(self, char: int) -> Graph:
        return self.graphs[max(bisect_right(self._starts, char) - 1, 0)]

    def text(self, start: int, end: int) -> str:
        form = self.graph_at(start).form
        return form.text[start - form.start_char : end - form.start_char]

    def categories(self, node: Node) -> tuple[str, ...]:
        """WordNet's lexicographer files for a noun, after a name's entity type."""
        given = ENTITY_TYPES.get(self._types.get(node.head_end) or "") if node.name else None
        known = categories(node.word, bool(node.name)) if node.pos == "n" else ()
        return (given, *known) if given else known


def _resolve(node: Node, surnames: dict[str, Node]) -> None:
    """Link a mention straight to its entity's name or description, if it may mean that."""
    earlier = [mention for near in node.antecedents for mention in _fullest(near)]
    node.antecedents = [mention for mention in earlier if _may_mean(node, mention)]
    if " " in node.name:
        surnames[node.name.rpartition(" ")[2]] = node
    elif (full := surnames.get(node.name)) and is_short_for(node.name, full.name):
        if not any(" " in same.name for same in identity(node)):
            node.antecedents = [full]


def _fullest(mention: Node) -> list[Node]:
    is_whole = " " in mention.name or not mention.antecedents
    return [mention] if is_whole else mention.antecedents


def _may_mean(mention: Node, earlier: Node) -> bool:
    """Links between two different nouns or two different names are too often wrong to follow."""
    names = [same.name for same in earlier.apposed() if same.name]
    if mention.name:
        return any(name_similarity(mention.name, name) for name in names)
    is_predicate = any(verb.word in COPULAS for verb in mention.sources(Role.OBJECT))
    if mention.pos == "n" and (is_predicate or mention.sources(Role.COMPLEMENT, "as")):
        return False  # The verb says whether it is so.
    return mention.pos == "pron" or bool(names) or mention.word == earlier.word


def _add_converses(graph: Graph) -> None:
    """*Ada sold it to Bo* says that Bo bought it."""
    for event in graph.events:
        for first, second, roles in CONVERSES:
            if event.word in (first, second):
                pairs = [pair if event.word == first else pair[::-1] for pair in roles.items()]
                if all(event.out(own) for own, _ in pairs):
                    _add_converse(
                        graph, event, second if event.word == first else first, dict(pairs)
                    )


def _add_converse(graph: Graph, event: Node, verb: str, roles: dict[str, str]) -> None:
    converse = graph.copy(event)
    converse.word, converse.implied_by = verb, event
    for edge in event.edges:
        label = roles.get(edge.label, edge.label)
        role, marker = (Role(label), "") if label in list(Role) else (Role.MARKED, label)
        converse.link(
            role, edge.target, marker, edge.start if label == edge.label else -1
        ).denied = edge.denied


_indexes: "WeakKeyDictionary[Doc, Index]" = WeakKeyDictionary()


def index_of(doc: Doc) -> Index:
    index = _indexes.get(doc)
    if index is None or not index.is_current(doc):
        index = _indexes[doc] = Index(doc)
    return index
