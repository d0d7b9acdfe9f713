"""The edges that one sentence states, between the nodes of its graph."""

from collections.abc import Iterator
from typing import NamedTuple

from spacy_lfis.knowledge.referents import (
    Referents,
    is_name,
    name_beside,
    said_of,
)
from spacy_lfis.lexicon.modifiers import NON_SUBSECTIVE, WEAKENERS
from spacy_lfis.lexicon.names import TITLES
from spacy_lfis.lexicon.operators import CONDITIONALS, HEDGES, WH_ADVERBS
from spacy_lfis.lexicon.pronouns import REFLEXIVES
from spacy_lfis.lexicon.question_words import EQUATING, PORTRAYING
from spacy_lfis.lexicon.signatures import CAUSING
from spacy_lfis.lexicon.values import Date, Quantity
from spacy_lfis.lexicon.verbs import LOCATING, RAISING, SAYING, SYMMETRIC
from spacy_lfis.lexicon.words import lexicon
from spacy_lfis.semantics.graph import Edge, Graph, Node, Role
from spacy_lfis.semantics.scope import is_time

_PLACES = ("in", "near", "at", "from")
_INTANGIBLE = ("abstract", "event", "time")
_NO_RELATIONS = CONDITIONALS | WH_ADVERBS | {"according_to", "while", "although", "though"}
_RUNNING = ("found", "own", "head", "chair", "lead", "direct", "manage", "edit", "work")
_WORD_CHARS = 20
_PARTICIPLES = {"bear": "born", "sell": "sold", "lose": "lost"}


class Statement(NamedTuple):
    """The subject and the object may still be pronouns or conjunctions."""

    subject: Node
    relation: str
    object: Node
    source: Node
    """The event, or the noun that makes the statement."""
    factuality: str = "fact"
    resolve: bool = True
    """False where the object describes the subject, and so must not be resolved to it."""


def statements(graph: Graph, referents: Referents) -> Iterator[Statement]:
    for node in sorted(graph.nodes, key=lambda node: node.head_start):
        if node.pos == "n":
            yield from _of_noun(node, referents)
        elif node.pos == "v" and (not node.implied_by or _is_meant(node, referents)):
            yield from _of_event(graph, node, referents)


def _is_meant(event: Node, referents: Referents) -> bool:
    """*Acme's founder* founded Acme, but *Nina's computer* did not compute Nina."""
    subject, patient = event.target(Role.SUBJECT), event.target(Role.OBJECT)
    if subject and patient and subject is event.implied_by and not subject.name:
        is_agent = referents.type_of(subject) in ("person", "organization", None)
        if patient in subject.targets(Role.COMPOUND) and event.word not in _RUNNING:
            return False  # A Crown prosecutor works for the Crown.
        return is_agent and _is_named(patient, referents)
    if event.word == "work" and (body := event.target("for")):  # Not a professor of History.
        return referents.type_of(body) in ("organization", None)
    others = (edge.target for edge in event.edges if edge.target is not event.implied_by)
    return event.factuality == "fact" or all(map(_is_specific, others))


def _of_event(graph: Graph, event: Node, referents: Referents) -> Iterator[Statement]:
    subject, patient = (_thing(event, role) for role in (Role.SUBJECT, Role.OBJECT))
    verb, holds = event.word, event.factuality
    if subject is None and patient and not event.out(Role.SUBJECT):
        # With no agent to make it active, a passive is about its patient.
        if not (event.passive or event.implied_by) or not (verb := _passive(graph, event)):
            return
        subject, patient = patient, None
    if subject is None:
        return
    clauses = [node for node in event.targets(Role.COMPLEMENT) if node.is_clause]
    clauses += [n for n in event.targets("to") if patient and n.target(Role.SUBJECT) is patient]
    attributes = event.out(Role.ATTRIBUTE)
    noun = patient if event.word in EQUATING else _thing(event, Role.COMPLEMENT)
    is_described = noun or any(patient in e.target.targets(Role.SUBJECT) for e in attributes)
    if event.word in EQUATING:
        patient = None
    elif patient and (is_described or (verb in PORTRAYING and _thing(event, "as"))):
        # "They elected her mayor" says less of them than of her.
        agent, subject, patient, verb = subject, patient, None, _passive(graph, event)
        if not verb:
            return
        if subject.word not in REFLEXIVES:
            yield Statement(subject, f"{verb}_by", agent, event, holds)
    elif clauses and (verb in RAISING | CAUSING or not (patient or verb in SAYING)):
        return  # "Wanted Bo to leave" and "came to see" say nothing without their clause.
    elif patient:
        yield Statement(subject, verb, patient, event, holds)
    elif verb in SYMMETRIC and len(members := subject.members()) == 2:
        if subject.word == "and" and not event.out("with"):
            yield Statement(members[0], verb, members[1], event, holds)
    if noun:
        yield from _of_description(subject, verb, noun, event, holds)
    for edge in attributes:
        if edge.target.target(Role.SUBJECT) in (subject, None):
            yield from _of_attribute(graph, subject, verb, edge, holds)
    if noun or attributes or verb == "become":
        return  # "Holt became the mayor in 1990" does not say that Holt became in 1990.
    for amount in event.targets(Role.OBLIQUE) if not patient else ():
        if isinstance(amount.value, Quantity) and not (event.passive and is_time(amount)):
            # "Prices rose 5%."
            yield Statement(subject, verb, amount, event, holds)
    for edge, link in _circumstances(event, referents):
        is_hedged = HEDGES.intersection(graph.words(edge.start - _WORD_CHARS, edge.start)[-1:])
        own = "open" if is_hedged else _under(edge, holds)
        yield Statement(subject, f"{verb}_{link}", edge.target, event, own)


def _circumstances(event: Node, referents: Referents) -> Iterator[tuple[Edge, str]]:
    """A verb's other participants, each with its preposition."""
    links = [(edge, link) for edge in event.edges if edge.target.is_thing and (link := _link(edge))]
    first = min((edge.start for edge, _ in links if edge.start > event.head_start), default=0)
    # "Had the better chances in the game" does not say "had in the game".
    is_light = event.word in ("have", "make") and bool(event.out(Role.OBJECT)) and not event.passive
    for edge, link in links:
        other = edge.target
        if event.word == "be" and len(links) > 1 and is_time(other):
            continue  # "Holt was in Oslo in 1990" does not say that Holt was in 1990.
        # A later phrase often belongs to a noun before it, and with no name it is worth little.
        if (
            (edge.start <= first and not is_light)
            or _is_specific(other)
            or is_time(other)
            or _is_named(other, referents)
        ):
            yield edge, link


def _of_description(
    subject: Node, verb: str, noun: Node, source: Node, holds: str
) -> Iterator[Statement]:
    """*Holt is the mayor of Oslo* says what Holt is, and joins Holt to Oslo."""
    yield Statement(subject, verb, noun, source, holds, resolve=False)
    for one in noun.members() if noun.word not in ("or", "nor", "but") else ():
        if one.pos != "n" or is_name(one):
            continue
        before = sorted(one.targets(Role.MODIFIER, Role.COMPOUND), key=lambda n: n.head_start)
        role = "_".join([verb, *(n.word for n in before if n.word in NON_SUBSECTIVE), one.word])
        for edge in one.edges:
            is_employer = edge.role is Role.COMPOUND and one.word in TITLES and is_name(edge.target)
            # "The world's main cause of hunger" is no cause of the world.
            if (edge.role is Role.POSSESSOR and not one.out("of")) or is_employer:
                yield Statement(subject, f"{role}_of", edge.target, source, holds)
        for edge in (*one.out(Role.MARKED), *(source.out(Role.MARKED) if source.is_clause else ())):
            if _is_specific(edge.target) and _link(edge):
                relation = f"{role}_{edge.marker}"
                yield Statement(subject, relation, edge.target, source, _under(edge, holds))


def _of_attribute(
    graph: Graph, subject: Node, verb: str, edge: Edge, holds: str
) -> Iterator[Statement]:
    adjective, holds = edge.target, _under(edge, holds)
    if any(word.word in WEAKENERS for word in adjective.targets(Role.MODIFIER)):
        holds = "open"
    written = graph.text(adjective, whole=False).lower().replace(" ", "_")
    if adjective.degree and written == adjective.word:
        written = f"{adjective.degree}_{written}"
    others = adjective.out(Role.MARKED, Role.STANDARD, Role.MEASURE)
    if not others:
        yield Statement(subject, verb, adjective, edge.source, holds)
    for other in others:
        if other.target.is_thing:
            marker = other.marker or ("as" if adjective.degree == "as" else "than")
            relation = f"{verb}_{written}" + ("" if other.role is Role.MEASURE else f"_{marker}")
            yield Statement(subject, relation, other.target, edge.source, _under(other, holds))


def _of_noun(noun: Node, referents: Referents) -> Iterator[Statement]:
    name = name_beside(noun)
    if name and not is_name(noun):
        is_value = noun.value or is_time(noun) or noun.tag == "CD"
        form = referents.graph[noun].form
        after = [word for word in form.words if form.start_char + word.start >= noun.head_end]
        is_caption = bool(after) and after[0].before.startswith(":")  # "Image: Bo Berg"
        if noun.plural == name.plural and not (is_value or (is_caption and not noun.determiner)):
            yield from _of_description(name, "be", noun, noun, "fact")
    elif not said_of(noun) and (name or referents.type_of(noun) not in _INTANGIBLE):
        for owner in noun.targets(Role.POSSESSOR):
            if name and referents.type_of(name) == "person" and is_name(owner):
                yield Statement(name, "be_of", owner, noun)  # "Acme's Nina Holt"
            elif _is_named(owner, referents) and not is_time(noun):
                yield Statement(owner, "have", noun, noun)
    if noun is name and not (said_of(noun) and noun.word in lexicon().persons):
        # "Nina Holt of Oslo" is from there, but "Food Standards of Australia" is one name.
        for edge in noun.out(*_PLACES, *["of"] * (referents.type_of(noun) == "person")):
            others = edge.target.members()
            if all(is_name(n) and referents.type_of(n) not in _INTANGIBLE for n in others):
                yield Statement(noun, f"be_{edge.marker}", edge.target, noun, _under(edge, "fact"))
        for adjective in noun.targets(Role.MODIFIER):
            for measure in adjective.targets(Role.MEASURE):
                yield Statement(noun, f"be_{adjective.word}", measure, noun)


def _thing(event: Node, role: str) -> Node | None:
    return next((node for node in event.targets(role) if node.is_thing), None)


def _is_named(node: Node, referents: Referents) -> bool:
    return all(is_name(one.node) for part in node.members() for one in referents.of(part))


def _is_specific(node: Node) -> bool:
    return node.is_thing and any(name_beside(one) or one.value for one in node.members())


def _link(edge: Edge) -> str:
    """The preposition, or one that fits a phrase which has none."""
    if edge.role is Role.MARKED:
        return "" if edge.marker in _NO_RELATIONS else edge.marker
    if edge.role is Role.INDIRECT_OBJECT:
        return "to"
    if edge.role is not Role.OBLIQUE:
        return ""
    if isinstance(date := edge.target.value, Date):
        return "on" if date.day else "in"
    return "when" if is_time(edge.target) and not edge.target.value else ""


def _under(edge: Edge, holds: str) -> str:
    if edge.choice:
        return "open" if holds == "fact" else holds
    return holds if not edge.denied else "denied" if holds == "fact" else "open"


def _passive(graph: Graph, event: Node) -> str:
    """Such as ``be_born``. Empty if the text does not show how the participle is spelled."""
    verb, _, particle = event.word.partition("_")
    written = graph.text(event, whole=False).lower().split()[0]
    if event.passive and verb in LOCATING and not event.out("on", "upon"):
        return "be"
    if not (event.passive or event.tag == "VBN" or written.endswith("ed")) or event.implied_by:
        regular = f"{verb}d" if verb.endswith("e") else f"{verb}ed" if verb.endswith("ct") else ""
        if not (written := _PARTICIPLES.get(verb, regular if event.implied_by else "")):
            return ""
    return "_".join(filter(None, ("be", written, particle)))
