"""What each noun phrase of a document stands for, by appositions and coreference links."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from spacy.tokens import Doc

from spacy_lfis.doc.form_storage import read_forms
from spacy_lfis.doc.labels import OLD, SPANS_KEY
from spacy_lfis.doc.links import LinkFinder
from spacy_lfis.doc.marks import Extent, Mark, coreferents
from spacy_lfis.doc.revision import current_marks
from spacy_lfis.lexicon import relations
from spacy_lfis.lexicon.names import NAME_HEADS, PLACE_EPITHETS, TITLES
from spacy_lfis.lexicon.pronouns import DEMONSTRATIVES, PERSONAL, PLURAL
from spacy_lfis.lexicon.question_words import EQUATING
from spacy_lfis.semantics.build import graph_of
from spacy_lfis.semantics.graph import Graph, Node, Role
from spacy_lfis.semantics.implied import is_place
from spacy_lfis.semantics.scope import is_time

LIKELY = 0.5
"""A link with a lower probability is not followed."""

_LARGEST_PLURAL = 20
_ARTICLE = re.compile(r"(?i)(?:(?:the|an?|no|this|these|those) (?!of ))+")
_QUOTES = re.compile(r"""["“”]|(?<!\w)['‘](?=\w)|(?<=[^\Ws])['’](?!\w)""")


class Referent(NamedTuple):
    node: Node
    """A name if there is one, and otherwise the first description."""
    confidence: float = 1.0
    """That of the weakest link on the way to it."""


class Referents:
    """A Doc's graphs, joined to its mentions. Without ``information_status`` there are no links."""

    def __init__(self, doc: Doc) -> None:
        self.forms = read_forms(doc)
        self.graphs = [graph_of(form) for form in self.forms]
        for graph in self.graphs:
            _join_regions(graph)
        self._finder = LinkFinder(self.forms)
        self._doc = doc
        marks = current_marks(doc) if SPANS_KEY in doc.spans else []
        for mark in marks:
            self._complete_name(mark)
        self.graph = {node: graph for graph in self.graphs for node in graph.nodes}
        self.marks: dict[Node, Mark] = {}
        self.linked_names: list[tuple[Node, Node]] = []
        """Each name with the earlier name that its links lead to."""
        self._linked: dict[Node, Sequence[Referent]] = {}
        self._follow_links(marks)

    def of(self, node: Node) -> Sequence[Referent]:
        """One referent, or several for a plural. That of a conjunction is the conjunction."""
        if name := name_beside(node):
            return [Referent(name)]
        found = self._linked.get(node, ())
        # A pronoun that comes before its name is known only at the end.
        return [
            _weaker(later, one.confidence)
            for one in found
            for later in (self._linked.get(one.node) if one.node.pos == "pron" else None) or [one]
        ] or [Referent(node)]

    def meant_by(self, node: Node) -> Sequence[Referent]:
        """As ``of``, but *a doctor* in *Nina is a doctor* stays a doctor."""
        return [Referent(node)] if said_of(node) and not name_beside(node) else self.of(node)

    def phrase(self, node: Node, start: int | None = None) -> str:
        """A noun with its modifiers and its *of* phrase, and with no article or clause."""
        form, last = self.graph[node].form, node
        while (after := last.out("of")) and after[0].start == last.head_end + 1:
            last = after[0].target
            if last.pos == "group":
                last = max(last.members(), key=lambda member: member.head_end, default=last)
        end = node.end if node.pos == "group" else last.head_end
        first = (node.start if start is None else start) - form.start_char
        text = " ".join(form.text[first : end - form.start_char].split())
        if node.sources(Role.MEMBER):
            text = re.sub("(?i)^(both|n?either) ", "", text)
        article = _ARTICLE.match(text)
        text = text[article.end() :] if article else text
        return _QUOTES.sub("", text) if len(_QUOTES.findall(text)) % 2 else text

    def type_of(self, node: Node) -> str | None:
        marks = (self.marks[same] for same in node.apposed() if same in self.marks)
        return next((mark.entity_type for mark in marks), None)

    def _complete_name(self, mark: Mark) -> None:
        """*Statue of Liberty* and *The King's Man* are whole names, though headed by a noun."""
        if mark.entity_type == "person" or not (located := self._locate(mark)):
            return
        graph, node = located
        if not node.name or " " in node.name or node.out(Role.SAME, "in"):
            return
        inner = [n for n in graph.nodes if mark.start <= n.head_start and n.head_end <= mark.end]
        edges = (edge for part in inner for edge in part.edges if edge.target in inner)
        is_plain = all(
            e.marker in ("", "of", "on", "for") and e.role is not Role.SAME for e in edges
        )
        is_title = all(n.pos != "group" and graph.text(n, False)[:1].isupper() for n in inner)
        if len(inner) > 1 and is_plain and is_title and is_common(node.name):
            node.head_start = min(part.head_start for part in inner)
            node.head_end = max(part.head_end for part in inner)
            graph.merge(inner, node)
            node.name = graph.text(node, whole=False)
            node.word = node.name.lower().replace(" ", "_")

    def _follow_links(self, marks: Sequence[Mark]) -> None:
        earlier = coreferents(marks)
        reached: dict[Extent, Sequence[Referent]] = {}
        for mark, node in zip(marks, self._nodes(marks), strict=True):
            sources = [earlier[mark.extent]] if mark.extent in earlier else []
            if not sources and mark.label == OLD and len(mark.antecedents) > 1:
                sources = list(mark.antecedents)
            confidence = 1.0 if mark.link_confidence is None else mark.link_confidence
            found = [_weaker(r, confidence) for source in sources for r in reached.get(source, ())]
            if confidence < LIKELY or len(found) > _LARGEST_PLURAL:
                found = []
            if node:
                self.marks.setdefault(node, mark)
                found = [one for one in found if self._agree(node, one.node)]
                if len(found) == 1 and _is_plural(node) and self._is_one_person(found[0].node):
                    found = []
            reached[mark.extent] = self._settle(node, found) if node else found

    def _settle(self, node: Node, linked: Sequence[Referent]) -> Sequence[Referent]:
        """Note what the node stands for, and give what a later link to it would reach."""
        if name := name_beside(node):
            for other, confidence in linked if len(linked) == 1 else ():
                if is_name(other):
                    self.linked_names.append((name, other))
                elif is_third_person(other) and self.graph[other] is self.graph[name]:
                    self._linked.setdefault(other, [Referent(name, confidence)])
            return [Referent(name)]
        if subject := said_of(node):
            if subject is node or subject.pos == "group" or not subject.is_thing:
                return linked or [Referent(node)]
            if (found := self.of(subject))[0].node.pos != "pron" and not node.value:
                self._linked[node] = found
            return found
        if node.pos == "group":
            parts = [one for member in node.members() for one in self.of(member)]
            return parts if node.word == "and" else [Referent(node)]
        is_definite = node.quantifier == "the" and not (node.partitive or is_vague(node))
        if linked and is_definite and not (node.value and not node.plural) and not is_time(node):
            self._linked[node] = linked
            return linked
        return [Referent(node)]

    def _agree(self, node: Node, other: Node) -> bool:
        """Whether the words of the other node can stand for this one."""
        if other.is_clause or is_vague(other) or node in other.targets(Role.POSSESSOR):
            return False
        if name_beside(node):
            return True
        if node.pos == "pron":
            one, two = PERSONAL.get(node.word), PERSONAL.get(other.word)
            if other.pos == "pron":
                return bool(one and two and one.nominative == two.nominative)
            return is_name(other) or not one or one.person == 3  # "We" seldom means a noun.
        if not is_name(other):
            # A link between two nouns is often loose: "the attack" is not "the website",
            # nor "his death" "the death of his mother".
            return node.word == other.word and not node.out(Role.POSSESSOR, "of")
        is_person = self.type_of(node) == "person", self.type_of(other) == "person"
        return is_person[0] == is_person[1] and not node.out(Role.RELATIVE)

    def _is_one_person(self, node: Node) -> bool:
        return is_name(node) and not node.plural and self.type_of(node) == "person"

    def _nodes(self, marks: Sequence[Mark]) -> Iterator[Node | None]:
        by_start = {node.head_start: node for node in self.graph if node.pos == "pron"}
        for mark in marks:
            if (pronoun := by_start.get(mark.start)) and pronoun.head_end == mark.end:
                yield pronoun  # A possessive one has no variable.
            else:
                yield located[1] if (located := self._locate(mark)) else None

    def _locate(self, mark: Mark) -> tuple[Graph, Node] | None:
        """Appositions share a variable. None for a part of a longer name or date."""
        span = self._doc.char_span(*mark.extent, alignment_mode="expand")
        if span is None or not (link := self._finder.link(span)):
            return None
        graph = self.graphs[link.sentence]
        for node in (
            graph.variables[link.variable].apposed() if link.variable in graph.variables else ()
        ):
            if node.pos == "group" or (mark.start <= node.head_start and node.head_end <= mark.end):
                return graph, node
        return None


def _join_regions(graph: Graph) -> None:
    """*Northern Italy* is not all of Italy, and *ancient Greece* is not today's."""
    for node in [node for node in graph.nodes if node.name and is_place(node.name)]:
        for part in [edge.target for edge in node.edges if edge.target.word in PLACE_EPITHETS]:
            if part.head_end + 1 == node.head_start:
                graph.merge([part], node)
                node.head_start = part.head_start
                node.name = graph.text(node, whole=False)
                node.word = node.name.lower().replace(" ", "_")


def is_name(node: Node) -> bool:
    """Not a day, nor a common noun with a capital, such as *the University*."""
    if not node.name or is_time(node) or not any(map(str.isalpha, node.name)):
        return False
    is_one_of_a_kind = node.quantifier in ("a", "every") and is_common(node.name)
    return not (node.word in NAME_HEADS or node.word in TITLES or is_one_of_a_kind)


def is_common(name: str) -> bool:
    """Whether WordNet knows the words first as a common noun."""
    return any(not relations.is_proper(sense) for sense in relations.senses(name, "n")[:1])


def name_beside(node: Node) -> Node | None:
    """The node if it is a name, or else the name in apposition to it."""
    if is_name(node):
        return node
    has_apposition = any(edge.role is Role.SAME for edge in (*node.edges, *node.incoming))
    return next(filter(is_name, node.apposed()), None) if has_apposition else None


def is_vague(node: Node) -> bool:
    """A pronoun that says nothing by itself: *this*, *what*, *which*."""
    return node.pos == "pron" and (node.word in DEMONSTRATIVES or node.word.startswith("wh"))


def is_third_person(node: Node) -> bool:
    return node.pos == "pron" and node.word in PERSONAL and PERSONAL[node.word].person == 3


def _is_plural(node: Node) -> bool:
    is_they = node.pos == "pron" and node.word in PERSONAL and PERSONAL[node.word].number == PLURAL
    return is_they or (node.plural and not node.name)


def _weaker(referent: Referent, confidence: float) -> Referent:
    return Referent(referent.node, min(referent.confidence, confidence))


def said_of(noun: Node) -> Node | None:
    """For *a doctor* in *Nina is a doctor*, Nina. None if the noun is not said of anything.

    In *Nina may be a doctor* and *they call Nina a doctor*, the noun itself.
    """
    for edge in (e for whole in (noun, *noun.sources(Role.MEMBER)) for e in whole.incoming):
        verb = edge.source
        if edge.role is Role.COMPLEMENT and noun.is_thing:
            return noun
        if edge.role is Role.OBJECT and verb.word in EQUATING and not verb.implied_by:
            return (verb.factuality == "fact" and verb.target(Role.SUBJECT)) or noun
    return None
