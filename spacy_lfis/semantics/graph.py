"""The graph's data: a node for each thing, event or property, and an edge for each role.

Offsets are characters of the Doc, as in a form. ``Graph.span`` gives a node's tokens.
"""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from enum import StrEnum

from spacy.tokens import Doc, Span

from spacy_lfis.doc.form import SLOTS as SLOT_NAMES
from spacy_lfis.doc.form import LogicalForm
from spacy_lfis.lexicon.signatures import OPEN
from spacy_lfis.lexicon.values import Value


class Role(StrEnum):
    SUBJECT = "subject"
    """The logical subject: in a passive, the agent. Of an attribute, what it is said of."""
    OBJECT = "object"
    """Also the noun after *be*."""
    INDIRECT_OBJECT = "indirect_object"
    COMPLEMENT = "complement"
    """A clause, or a noun said of the object: *elected her mayor*."""
    OBLIQUE = "oblique"
    """A time or measure with no preposition: *last week*."""
    MARKED = "marked"
    """Through the edge's ``marker``: a preposition, a subordinator, *to* or *that*."""
    ATTRIBUTE = "attribute"
    """From a verb to an adjective that is said through it: *is proud*, *made him happy*."""
    MODIFIER = "modifier"
    """To an adjective or adverb."""
    COMPOUND = "compound"
    """From *gate* to *garden* in *garden gate*."""
    POSSESSOR = "possessor"
    SAME = "same"
    """To an apposition, a title or an abbreviation."""
    MEMBER = "member"
    RELATIVE = "relative"
    """From a noun to its relative clause, which has an edge back to the noun."""
    ADJUNCT = "adjunct"
    """To a clause or phrase that no word links: *Smiling, she waved*."""
    STANDARD = "standard"
    """From a compared word to what follows *than* or *as*."""
    MEASURE = "measure"
    """From *wide* to *ten metres*."""


SLOTS = tuple(map(Role, SLOT_NAMES))
"""The roles that a form's verb has before its ``;``."""


@dataclass(eq=False, slots=True, repr=False)
class Edge:
    role: Role
    source: "Node"
    target: "Node"
    marker: str = ""
    """The word that makes the link, such as ``in`` or ``because``. A passive's agent has ``by``."""
    start: int = -1
    """Where the marker starts."""
    denied: bool = False
    """Under a *not* of its own: *coffee* in *tea but not coffee*."""
    choice: int = 0
    """Modifiers that *or* joins share a number above 0: *a red or blue car*."""

    @property
    def label(self) -> str:
        """The marker of a marked edge, and otherwise the role."""
        return self.marker if self.role is Role.MARKED else self.role

    def __repr__(self) -> str:
        return f"{self.source!r} -{self.label}-> {self.target!r}"


@dataclass(eq=False, slots=True, repr=False)
class Node:
    word: str
    """The lemma in lower case, with ``_`` for a space. For a compound, that of its head noun."""
    pos: str
    """``n``, ``v``, ``a``, ``r``, ``pron``, or ``group`` for a conjunction with its members."""
    variable: str = ""
    """The form's. Modifiers, possessive pronouns and implied nodes have none."""
    head_start: int = 0
    head_end: int = 0
    """With ``head_start``, the node's own words: a whole name, a whole amount, one noun."""
    start: int = 0
    end: int = 0
    """With ``start``, the whole phrase or clause."""
    tag: str = ""
    sense: int | None = None
    """The WordNet sense number, where the form has senses."""
    edges: list[Edge] = field(default_factory=list)
    incoming: list[Edge] = field(default_factory=list)

    # Things
    name: str = ""
    """A proper name as written, whole and with no title: ``University of Oslo``."""
    honorific: str = ""
    """Such as ``mrs``. It is no part of the name."""
    value: Value | None = None
    """The date or amount that it is, or how many there are of it."""
    determiner: str = ""
    quantifier: str = ""
    """``the`` (also names, pronouns and possessed things), ``a``, ``some``, ``any``, ``every``,
    ``not_every``, ``no``, ``most``, ``many``, ``several``, ``few``, ``generic`` or empty."""
    plural: bool = False
    partitive: bool = False
    """*Two of the dogs* is one node, *dog*, with this set."""
    only: bool = False
    antecedents: list["Node"] = field(default_factory=list)
    """The nearest earlier mention, or each of those that *they* sums up."""

    # Events
    factuality: str = ""
    """``fact``, ``denied`` or ``open``: that of the form's ``Event``."""
    signature: str = OPEN
    """What the word above implies about this clause. See ``lexicon.signatures``."""
    negated: bool = False
    """By its own *not* or *never*, and not through a participant or a verb above."""
    always: bool = False
    """Whether that denial is of every time: *never*."""
    hedged: bool = False
    modal: str | None = None
    tense: str | None = None
    perfect: bool = False
    progressive: bool = False
    passive: bool = False
    existential: bool = False
    mood: str = "statement"
    implied_by: "Node | None" = None
    """For an event with no verb, the noun that states it: *founder*, *acquisition*."""

    # Properties
    degree: str = ""
    """``more``, ``less``, ``most``, ``least``, ``as`` or empty."""

    def __repr__(self) -> str:
        return self.name or self.word

    @property
    def is_clause(self) -> bool:
        """Whether it is an event or a group of events."""
        return self.pos == "v" or (self.pos == "group" and self.variable.startswith("e"))

    @property
    def is_thing(self) -> bool:
        return self.pos in ("n", "pron", "group") and not self.is_clause

    def out(self, *labels: str) -> list[Edge]:
        """The edges with any of these roles, or marked with any of these words."""
        return [
            e
            for e in self.edges
            if e.role in labels or (e.marker in labels and e.role is Role.MARKED)
        ]

    def targets(self, *labels: str) -> list["Node"]:
        return [edge.target for edge in self.out(*labels)]

    def target(self, *labels: str) -> "Node | None":
        return next(iter(self.targets(*labels)), None)

    def sources(self, *labels: str) -> list["Node"]:
        return [
            edge.source
            for edge in self.incoming
            if edge.role in labels or (edge.marker in labels and edge.role is Role.MARKED)
        ]

    def members(self) -> list["Node"]:
        """What a group holds, at any depth. Any other node is its own only member."""
        found = [self]
        for node in found:
            found += [member for member in node.targets(Role.MEMBER) if member not in found]
        return [node for node in found if node.pos != "group"]

    def apposed(self) -> list["Node"]:
        """The node with its appositions, titles and abbreviations."""
        found = [self]
        for node in found:
            others = (*node.targets(Role.SAME), *node.sources(Role.SAME))
            found += [other for other in dict.fromkeys(others) if other not in found]
        return found

    def link(self, role: Role, target: "Node", marker: str = "", start: int = -1) -> Edge:
        edge = Edge(role, self, target, marker, start)
        self.edges.append(edge)
        target.incoming.append(edge)
        return edge


def unlink(edge: Edge) -> None:
    edge.source.edges.remove(edge)
    edge.target.incoming.remove(edge)


def copy_edge(edge: Edge, source: Node | None = None, target: Node | None = None) -> Edge:
    """The same edge between other nodes."""
    copy = replace(edge, source=source or edge.source, target=target or edge.target)
    copy.source.edges.append(copy)
    copy.target.incoming.append(copy)
    return copy


@dataclass(eq=False, repr=False)
class Graph:
    """One sentence. ``str(graph)`` lists its edges."""

    form: LogicalForm
    nodes: list[Node] = field(default_factory=list)
    """In word order, and then the nodes that no word of their own gives."""
    variables: dict[str, Node] = field(default_factory=dict)
    """Several variables may stand for one node, and an implied participant's for none."""
    at: dict[int, Node] = field(default_factory=dict)
    """By position in ``form.words``, the node that each word is part of."""

    def __str__(self) -> str:
        return "\n".join(repr(edge) for node in self.nodes for edge in node.edges)

    @property
    def events(self) -> list[Node]:
        return [node for node in self.nodes if node.pos == "v"]

    @property
    def roots(self) -> list[Node]:
        """The main clauses, and the phrases that stand in no clause."""
        return [
            node
            for node in self.nodes
            if not node.implied_by
            and (node.variable or not node.incoming)
            and all(
                edge.source.implied_by or (edge.source.is_clause and _is_inside(edge.source, node))
                for edge in node.incoming
            )
        ]

    def text(self, node: Node, whole: bool = True) -> str:
        """The node's phrase as written, or just its own words."""
        start, end = (node.start, node.end) if whole else (node.head_start, node.head_end)
        return self.form.text[start - self.form.start_char : end - self.form.start_char]

    def span(self, node: Node, doc: Doc, whole: bool = True) -> Span:
        start, end = (node.start, node.end) if whole else (node.head_start, node.head_end)
        return doc.char_span(start, end, alignment_mode="expand") or doc[0:0]

    def words(self, start: int, end: int) -> list[str]:
        """The words between two offsets, in lower case and with no punctuation."""
        origin = self.form.start_char
        inside = (w for w in self.form.words if start <= origin + w.start < end)
        return [
            word.text.lower()
            for word in inside
            if word.kind not in ("compound", "gap") and word.text
        ]

    def add(self, node: Node) -> Node:
        self.nodes.append(node)
        return node

    def copy(self, node: Node) -> Node:
        """A second node like this one, with no edges."""
        return self.add(replace(node, edges=[], incoming=[]))

    def merge(self, others: Iterable[Node], into: Node) -> None:
        """One node takes over the edges, words and variables of others."""
        gone = dict.fromkeys(other for other in others if other is not into)
        for other in gone:
            for edge in list(dict.fromkeys((*other.edges, *other.incoming))):
                unlink(edge)
                source, target = (into if n in gone else n for n in (edge.source, edge.target))
                if source is not target and target not in source.targets(edge.label):
                    copy_edge(edge, source, target)
            into.start, into.end = min(into.start, other.start), max(into.end, other.end)
        if gone:
            self.nodes = [node for node in self.nodes if node not in gone]
            self.variables = {v: into if n in gone else n for v, n in self.variables.items()}
            self.at = {place: into if n in gone else n for place, n in self.at.items()}


def _is_inside(clause: Node, noun: Node) -> bool:
    """A main clause is not, though *everyone … except Bo* reaches round its verb."""
    is_within = noun.start <= clause.head_start < noun.end
    return is_within and bool(clause.incoming) and not noun.is_clause
