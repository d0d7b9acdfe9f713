"""What one document adds to a collection: its named things and its triples, as plain data."""

from collections.abc import Iterator
from itertools import product
from typing import NamedTuple

from spacy.tokens import Doc

from spacy_lfis.knowledge.names import Named, find_names
from spacy_lfis.knowledge.referents import Referent, Referents, is_vague
from spacy_lfis.knowledge.triples import Statement, statements
from spacy_lfis.lexicon.pronouns import REFLEXIVES
from spacy_lfis.lexicon.values import Date, Quantity
from spacy_lfis.semantics.graph import Graph, Node, Role

_MOST_PAIRS = 400
"""Two lists that would give more triples stay whole."""
_LONGEST_SOURCE = 1000


class Term(NamedTuple):
    """A subject or an object."""

    text: str
    named: int | None
    """A position among the document's named things."""
    first: int
    """Where its referent's head starts, which tells one *company* from another."""
    start: int
    end: int
    """With ``start``, this mention."""
    value: int | float | str | None = None
    """A number, or a date in ISO 8601."""
    unit: str | None = None
    bound: str | None = None


class Triple(NamedTuple):
    subject: Term
    relation: str
    object: Term
    factuality: str
    tense: str | None
    confidence: float
    event: str
    sentence: int
    start: int
    end: int
    text: str


class Hit(NamedTuple):
    """A place where a pattern holds."""

    terms: tuple[Term | None, ...]
    factuality: str
    confidence: float
    sentence: int
    start: int
    end: int
    text: str


class Facts(NamedTuple):
    names: list[Named]
    triples: list[Triple]
    hits: list[Hit]


class Document:
    """A Doc's referents, with the name that the document has for each."""

    def __init__(self, doc: Doc) -> None:
        self.referents = Referents(doc)
        self.named = find_names(self.referents)
        self._places = {named: n for n, named in enumerate(dict.fromkeys(self.named.values()))}

    @property
    def names(self) -> list[Named]:
        return list(self._places)

    def link_antecedents(self) -> None:
        """Point each node of the graphs straight at what it stands for, under its fullest name."""
        fullest: dict[Named, Node] = {}
        for node, named in self.named.items():
            fullest[named] = max(fullest.get(named, node), node, key=lambda one: len(one.name))
        for node in self.referents.graph:
            meant = (one.node for one in self.referents.meant_by(node))
            others = (fullest[self.named[one]] if one in self.named else one for one in meant)
            node.antecedents = [other for other in others if other not in node.apposed()]

    def triples(self) -> Iterator[Triple]:
        for sentence, graph in enumerate(self.referents.graphs):
            yield from self._triples(sentence, graph)

    def term(self, referent: Node, mention: Node) -> Term:
        named = self.named.get(referent)
        words = mention if referent.pos == "pron" else referent
        text = named.shown if named else self._description(words)
        place = self._places[named] if named else None
        return Term(text, place, referent.head_start, mention.start, mention.end, *_value(referent))

    def _description(self, node: Node) -> str:
        """*Her brother* is *Nina Holt's brother*."""
        for owner in node.targets(Role.POSSESSOR):
            first, *others = self.referents.of(owner)
            if owner.pos == "pron" and first.node in self.named and not others:
                rest = self.referents.phrase(node, owner.head_end)
                return f"{self.named[first.node].shown}'s {rest}"
        return self.referents.phrase(node)

    def _triples(self, sentence: int, graph: Graph) -> Iterator[Triple]:
        events: dict[Node, str] = {}
        seen = set()
        text = source_text(graph)
        for said in statements(graph, self.referents):
            source = said.source
            is_verb = source.pos == "v" and not source.implied_by
            event = source.variable if is_verb else events.setdefault(source, f"n{len(events) + 1}")
            for subject, object_, factuality, confidence in self._spread(said):
                if (key := (subject[:3], said.relation, object_[:3], source)) not in seen:
                    seen.add(key)
                    yield Triple(
                        *(subject, said.relation, object_, factuality, source.tense, confidence),
                        *(event, sentence, source.start, source.end, text),
                    )

    def _spread(self, said: Statement) -> Iterator[tuple[Term, Term, str, float]]:
        """A pair for each member of the subject with each member of the object."""
        sides = [
            list(self._parts(said.subject, resolve=True)),
            list(self._parts(said.object, said.resolve)),
        ]
        if said.relation.endswith("_between") and said.object.pos == "group":
            sides[1] = [(Referent(said.object), said.object, "fact")]
        if min(map(len, sides)) > 1 and len(sides[0]) * len(sides[1]) > _MOST_PAIRS:
            sides = [[(Referent(node), node, "fact")] for node in (said.subject, said.object)]
        for (one, mention, first), (other, later, second) in product(*sides):
            if self._says_nothing(one.node) or self._says_nothing(other.node):
                continue
            subject, object_ = self.term(one.node, mention), self.term(other.node, later)
            is_same = one.node is other.node or subject.named == object_.named is not None
            if not is_same or later.word in REFLEXIVES:
                factuality = combined(said.factuality, first, second)
                yield subject, object_, factuality, min(one.confidence, other.confidence)

    def _parts(self, node: Node, resolve: bool) -> Iterator[tuple[Referent, Node, str]]:
        """Each referent with its mention, and whether it surely takes part."""
        pending = [(node, "fact")]
        for part, holds in pending:
            if part.pos != "group":
                found = self.referents.of(part) if resolve else [Referent(part)]
                yield from ((referent, part, holds) for referent in found)
            for edge in part.out(Role.MEMBER):
                own = "denied" if edge.denied else "open" if part.word == "or" else "fact"
                pending.append((edge.target, own if holds == "fact" else holds))

    def _says_nothing(self, node: Node) -> bool:
        """As the *it* of *it rains*, which is no mention."""
        is_dummy = node.pos == "pron" and node.word == "it" and node not in self.referents.marks
        return is_vague(node) or (is_dummy and bool(self.referents.marks))


def source_text(graph: Graph) -> str:
    return " ".join(graph.form.text[:_LONGEST_SOURCE].split())


def combined(whole: str, *parts: str) -> str:
    """*Not A or B* denies both, and *A but not B* denies B."""
    if whole == "denied":
        return "open" if "denied" in parts else whole
    if whole == "open" or "open" in parts or parts.count("denied") > 1:
        return "open"
    return "denied" if "denied" in parts else whole


def _value(node: Node) -> tuple[int | float | str | None, str | None, str | None]:
    """A range is given by its lower end."""
    if isinstance(node.value, Quantity) and not (node.partitive and node.value.number == 1):
        number, bound, upper, unit = node.value
        counted = node.word if node.tag != "CD" else None
        plain = int(number) if number.denominator == 1 and abs(number) < 2**63 else float(number)
        return plain, unit or counted, "at_least" if upper else bound or None
    return str(node.value) if isinstance(node.value, Date) else None, None, None
