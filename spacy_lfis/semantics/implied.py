"""What a text states without a verb: *Acme's founder*, *the sale of Borex*, *Berg (1901–1980)*."""

import re
from functools import lru_cache

from spacy_lfis.doc.form import Word
from spacy_lfis.lexicon import relations
from spacy_lfis.lexicon.modifiers import FORMER, NON_SUBSECTIVE
from spacy_lfis.lexicon.names import NAME_HEADS, RULERS, STAFF, TITLES
from spacy_lfis.lexicon.operators import HEDGES
from spacy_lfis.lexicon.relations import Relation
from spacy_lfis.lexicon.signatures import PRESUPPOSED
from spacy_lfis.lexicon.values import Date, Quantity, as_year, read_value
from spacy_lfis.lexicon.verbs import AVERSE, ENDING, FORESTALLING, INTENSIONAL, OCCURRING
from spacy_lfis.lexicon.words import classes, lexicon, words
from spacy_lfis.semantics.graph import Edge, Graph, Node, Role, copy_edge, unlink
from spacy_lfis.semantics.scope import is_time

_DOERS = classes(
    {
        "write": "author",
        "marry": "wife husband spouse widow widower",
        "head": "head chief",
        "chair": "chair chairman chairwoman",
        "found": "co-founder cofounder",
        "succeed": "successor",
        "assassinate": "assassin",
        "coach": "coach",
        "tutor": "tutor",
    }
)
_DEEDS = classes(
    {"die": "death", "bear": "birth", "sell": "sale", "lose": "loss", "resign": "resignation"}
)
_WORKS = classes(
    {"write": "book novel play poem story essay article biography", "paint": "painting"}
)
MEMBERSHIPS = {"member": ("belong", "to"), "employee": ("work", "for")}
"""What whoever is one does, and the preposition for the body."""
_FOREMOST = words("top leading foremost main chief")
_IN_CHARGE = words("found own head chair coach manage lead direct edit create design invent win")
_EVENT_KINDS = ("noun.act", "noun.event", "noun.process")
_FINAL = words("die bear murder assassinate kill arrest discover")
"""Unlike a launch or a sale, these get no date in advance."""
_TAKES_PLACE = words("after during since because_of despite following due_to")
_ORIGINS = {
    **dict.fromkeys(("born", "b."), ("bear", Role.OBJECT, "past")),
    "d.": ("die", Role.SUBJECT, "past"),
    "based": ("base", Role.OBJECT, "present"),
}
_SHORTEST_LIFE = 15


def read_implied(graph: Graph) -> None:
    for node in list(graph.nodes):
        _read_setting(node)
        _read_origin(graph, node)
        if node.name:
            _read_asides(graph, node)
        elif node.pos == "n" and node.edges and not node.value:
            _read_role_noun(graph, node)
            _read_event_noun(graph, node)
            if node.word in _WORKS:
                _read_work(graph, node)


@lru_cache(maxsize=1 << 12)
def doer_verbs(noun: str) -> tuple[str, ...]:
    """What one does who is called so.

    >>> doer_verbs("founder"), doer_verbs("author"), doer_verbs("mother")
    (('found',), ('write',), ())
    """
    if noun in _DOERS:
        return (_DOERS[noun],)
    # WordNet still lists the people who were once called computers.
    usual = relations.common_senses(noun, "n")
    is_device = all(relations.category(sense.synset) == "noun.artifact" for sense in usual)
    is_doer = noun.endswith(("er", "or")) and not is_device
    verbs = _derived(noun, ("noun.person", "noun.group")) if is_doer else ()
    return tuple(verb for verb in verbs if len(verb) < len(noun) and noun.startswith(verb[:-1]))


@lru_cache(maxsize=1 << 12)
def deed_verbs(noun: str) -> tuple[str, ...]:
    """The verbs for the event that a noun names.

    >>> deed_verbs("acquisition"), deed_verbs("table")
    (('acquire',), ())
    """
    return (_DEEDS[noun],) if noun in _DEEDS else _derived(noun, _EVENT_KINDS)


def is_transitive(verb: str) -> bool:
    return lexicon().object_share.get(verb, 50) >= 30


def _derived(noun: str, kinds: tuple[str, ...]) -> tuple[str, ...]:
    senses = (
        s for s in relations.common_senses(noun, "n") if relations.category(s.synset) in kinds
    )
    if noun.endswith(("er", "or")):  # The first sense of "founder" is a horse's disease.
        senses = (s for s in relations.senses(noun, "n") if relations.category(s.synset) in kinds)
    found = (other for sense in senses for other in relations.related(sense, Relation.DERIVATION))
    return tuple(dict.fromkeys(other.word for other in found if other.pos == "v"))


def _event(graph: Graph, verb: str, noun: Node, holds: bool, tense: str | None) -> Node:
    event = Node(verb, "v", "", noun.head_start, noun.head_end, noun.start, noun.end)
    event.factuality, event.signature = "fact" if holds else "open", PRESUPPOSED
    event.tense, event.implied_by = tense, noun
    return graph.add(event)


def _modifiers(noun: Node) -> set[str]:
    return {word.word for word in noun.targets(Role.MODIFIER, Role.COMPOUND)}


def _governors(noun: Node) -> list[Edge]:
    """The edges from outside to the phrase, or to the list that it is in."""
    wholes = [noun, *noun.sources(Role.MEMBER)]
    edges = (edge for whole in wholes for edge in whole.incoming if not edge.source.implied_by)
    return [e for e in edges if e.role is not Role.MEMBER and not _is_inside(e.source, noun)]


def _is_inside(node: Node, phrase: Node) -> bool:
    return phrase.start <= node.head_start < phrase.end


def _read_role_noun(graph: Graph, noun: Node) -> None:
    owners = [n for n in _patients(noun) if n.is_thing and not isinstance(n.value, Date)]
    if not (noun.word in STAFF or noun.word in MEMBERSHIPS or (owners and doer_verbs(noun.word))):
        return
    is_given = noun.quantifier == "the" or len(noun.apposed()) > 1
    holds = all(
        edge.source.factuality in ("fact", "")
        or (is_given and not (edge.role is Role.OBJECT and edge.source.word in ("be", "become")))
        for edge in _governors(noun)
    )
    holds &= _modifiers(noun).isdisjoint(NON_SUBSECTIVE - FORMER | HEDGES)
    holds &= noun.quantifier not in ("no", "any", "every", "few")
    tenses = {
        "past" if edge.source.perfect else edge.source.tense
        for edge in _governors(noun)
        if edge.source.word in ("be", "become") and edge.role is Role.OBJECT
    }
    holds &= "future" not in tenses
    is_over = "past" in tenses or _modifiers(noun) & (FORMER | {"first", "late"})
    has_ended = any(edge.source.word in ENDING for n in noun.apposed() for edge in _governors(n))
    tense = "past" if is_over or has_ended or noun.word.startswith("widow") else None
    for verb in doer_verbs(noun.word)[:1] if owners else ():
        event = _event(graph, verb, noun, holds, tense)
        event.link(Role.SUBJECT, noun)
        event.link(Role.OBJECT, owners[0])
    if noun.word in STAFF or noun.word in MEMBERSHIPS:
        verb, marker = MEMBERSHIPS.get(noun.word, MEMBERSHIPS["employee"])
        for body in noun.targets("of", "at", "for", "with", Role.POSSESSOR, Role.COMPOUND):
            if body.name and not is_place(body.name) and body.word != "state":
                event = _event(graph, verb, noun, holds, tense)
                event.link(Role.SUBJECT, noun)
                event.link(Role.MARKED, body, marker)


def _patients(noun: Node) -> list[Node]:
    """An *Oslo writer* did not write Oslo, nor did *the world's largest maker* make the world."""
    parts = noun.targets(Role.COMPOUND)[-1:]
    owners = noun.targets("of", Role.POSSESSOR)
    if not _IN_CHARGE.isdisjoint(doer_verbs(noun.word)):
        return owners or parts
    is_ranked = any(n.degree == "most" or n.word in _FOREMOST for n in noun.targets(Role.MODIFIER))
    wholes = noun.targets(Role.POSSESSOR) if is_ranked else []
    owners = [n for n in owners if n not in wholes and not (is_ranked and n.word == "world")]
    return owners or [part for part in parts if not part.name]


def _read_work(graph: Graph, noun: Node) -> None:
    """*A novel by Holt* was written by her."""
    edges = _governors(noun)
    holds = all(e.source.factuality in ("fact", "") for e in edges) or len(noun.apposed()) > 1
    holds &= not any(e.source.word in INTENSIONAL or e.source.tense == "future" for e in edges)
    holds &= _modifiers(noun).isdisjoint(NON_SUBSECTIVE) and noun.quantifier not in ("no", "any")
    for maker in noun.targets("by"):
        if all(member.name and not is_place(member.name) for member in maker.members()):
            event = _event(graph, _WORKS[noun.word], noun, holds, "past")
            event.link(Role.SUBJECT, maker)
            event.link(Role.OBJECT, noun)


def _read_event_noun(graph: Graph, noun: Node) -> None:
    """A genitive is the agent beside an *of*. Alone it may be either, and so is neither."""
    of, by, possessor = (noun.target(label) for label in ("of", "by", Role.POSSESSOR))
    for verb in deed_verbs(noun.word)[:1] if of or by or possessor else ():
        subject, patient = by or (of and possessor), of
        if not is_transitive(verb) or verb in ("resign", "retire"):
            subject, patient = of or possessor or by, None
        if not (subject or patient):
            continue
        holds = noun.quantifier == "the" and _modifiers(noun).isdisjoint(NON_SUBSECTIVE)
        holds &= any(map(_vouches, _governors(noun))) or (verb in _FINAL and _is_history(noun))
        event = _event(graph, verb, noun, holds, "past")
        for role, filler in ((Role.SUBJECT, subject), (Role.OBJECT, patient)):
            if filler:
                event.link(role, filler)
        for edge in noun.out(Role.MARKED):
            if edge.target not in (subject, patient):
                copy_edge(edge, event)
        for part in noun.targets(Role.COMPOUND):
            if isinstance(part.value, Date):
                event.link(Role.MARKED, part, "in")


def _is_history(noun: Node) -> bool:
    """*The 1968 murder of King* took place, unless it was planned, feared or prevented."""
    is_dated = any(isinstance(edge.target.value, Date) for edge in noun.edges)
    above = {edge.source.word for edge in _governors(noun)}
    return is_dated and above.isdisjoint(INTENSIONAL | AVERSE | FORESTALLING | {"fake", "predict"})


def _vouches(edge: Edge) -> bool:
    """*The capture ended the war* tells of a capture, and *feared the capture* does not."""
    verb = edge.source
    if edge.marker in _TAKES_PLACE:
        return verb.tense != "future" and not verb.modal
    is_over = verb.factuality == "fact" and (verb.tense == "past" or verb.perfect)
    is_subject = edge.role is Role.SUBJECT and (
        verb.word in OCCURRING or (verb.word in ("begin", "start") and bool(verb.out(Role.OBJECT)))
    )
    is_object = edge.role is Role.OBJECT and verb.word in ("complete", "witness", "follow", "cause")
    return is_over and (is_subject or is_object) and not verb.out(Role.ATTRIBUTE)


def _read_setting(noun: Node) -> None:
    """*In 1997, when he won* says that he won in 1997; so does *the town where* of a place."""
    for edge in noun.out("when", "where") if noun.is_thing else ():
        if edge.target.is_clause and (edge.marker == "when") == is_time(noun):
            edge.role, edge.marker = Role.RELATIVE, ""
            edge.target.link(Role.MARKED, noun, "in")


def _read_origin(graph: Graph, noun: Node) -> None:
    """*Ohio-born*, *Paris-based*, *(b. 1950)* and *(d. 1990)*."""
    for word in noun.targets(Role.MODIFIER) if noun.pos == "n" else ():
        place, _, participle = graph.text(word, whole=False).rpartition("-")
        where = word.target(Role.ADJUNCT, Role.OBLIQUE)
        if participle in _ORIGINS and place.istitle() and is_place(place):
            start, end = word.head_start, word.head_start + len(place)
            where = graph.add(Node(place.lower(), "n", "", start, end, start, end, "NNP"))
            where.name, where.quantifier = place, "the"
        if participle in _ORIGINS and where and (where.name or isinstance(where.value, Date)):
            verb, role, tense = _ORIGINS[participle]
            event = _event(graph, verb, noun, noun.quantifier in ("the", "a"), tense)
            event.link(role, noun)
            event.link(Role.MARKED, where, "in")


def _read_asides(graph: Graph, name: Node) -> None:
    _read_life(graph, name)
    for edge in name.out(Role.ADJUNCT, Role.SAME):
        other = edge.target
        first = next((w for p, w in enumerate(graph.form.words) if graph.at.get(p) is other), None)
        marks = first.before if first else ""
        if "(" in marks and other.name.isupper():
            edge.role = Role.SAME
        elif marks == "," and edge.role is Role.ADJUNCT and is_place(other.name):
            edge.role, edge.marker = Role.MARKED, "in"
        elif marks == "," and other.tag == "CD" and isinstance(other.value, Quantity):
            if not other.value.unit and other.value.number < 120:  # "Nina, 45,"
                unlink(edge)
                other.word, other.value = "year", other.value._replace(unit="year")
                old = graph.add(Node("old", "a", "", other.end, other.end, other.start, other.end))
                name.link(Role.MODIFIER, old)
                old.link(Role.MEASURE, other)


def is_place(name: str) -> bool:
    """Whether WordNet knows a name first as that of a place."""
    senses = [s for s in relations.senses(name, "n") if relations.is_proper(s)][:1]
    return any(relations.category(s.synset) in ("noun.location", "noun.object") for s in senses)


def _read_life(graph: Graph, name: Node) -> None:
    """Two dates in brackets after a person's name are those of birth and death."""
    bracketed = _bracketed_after(graph, name)
    dates = [_date_node(part) for part in _sides_of_a_range(bracketed, graph.form.start_char)]
    if len(dates) != 2 or not _has_a_life(name):
        return
    born, died = (node.value for node in dates)
    if (
        isinstance(born, Date)
        and isinstance(died, Date)
        and died.year - born.year >= _SHORTEST_LIFE
    ):
        inside = (node for node in graph.nodes if name.head_end <= node.head_start < dates[1].end)
        graph.merge(inside, name)
        for verb, role, when, date in (
            ("bear", Role.OBJECT, dates[0], born),
            ("die", Role.SUBJECT, dates[1], died),
        ):
            event = _event(graph, verb, name, True, "past")
            event.link(role, name)
            event.link(Role.MARKED, graph.add(when), "on" if date.day else "in")


def _has_a_life(name: Node) -> bool:
    """After a ruler, a place or what is ruled, the dates may be those of a term in office."""
    verbs = [verb for verb in name.sources(Role.SUBJECT) if verb.word == "be"]
    nouns = [*name.apposed(), *(noun for verb in verbs for noun in verb.targets(Role.OBJECT))]
    senses = (s for noun in nouns if not noun.name for s in relations.senses(noun.word, "n")[:1])
    kinds = {relations.category(sense.synset) for sense in senses}
    return not (
        name.determiner
        or name.word.rpartition("_")[2] in NAME_HEADS
        or is_place(name.name)
        or any(noun.word in TITLES for noun in name.sources("of"))
        or any(noun.word in RULERS and noun.head_start < name.head_start for noun in name.apposed())
        or (bool(kinds) and kinds <= {"noun.group", "noun.artifact", "noun.communication"})
    )


def _bracketed_after(graph: Graph, name: Node) -> list[Word]:
    """The words in round brackets right after a name, from the last semicolon on."""
    after = name.head_end - graph.form.start_char
    found: list[Word] = []
    for word in (w for w in graph.form.words if w.start >= after and w.kind != "compound"):
        if ")" in word.before or not (found or "(" in word.before):
            break
        found = [word] if ";" in word.before else [*found, word]
    return found


def _sides_of_a_range(said: list[Word], origin: int) -> list[list[tuple[str, int]]]:
    """The words between dashes, each with its start. A dash may be inside a word."""
    sides: list[list[tuple[str, int]]] = [[]]
    for word in said:
        for piece in re.finditer("[^-–—]+", word.text):
            if piece.start() or word.before.endswith(tuple("-–—")):
                sides.append([])
            sides[-1].append((piece[0].replace("_", " "), origin + word.start + piece.start()))
    return [side for side in sides if side]


def _date_node(side: list[tuple[str, int]]) -> Node:
    text, start, end = (
        " ".join(word for word, _ in side),
        side[0][1],
        side[-1][1] + len(side[-1][0]),
    )
    value = as_year(read_value(text), text) or read_value(text)
    return Node(str(value), "n", "", start, end, start, end, "CD", value=value)
