"""The graph of a logical form."""

from collections import defaultdict

from spacy_lfis.doc.form import Event, LogicalForm, Predicate
from spacy_lfis.logic import kinds
from spacy_lfis.questions.graph import (
    ALONGSIDE,
    BARE,
    COMPLEMENT,
    CORE,
    HOLDERS,
    INFINITIVE,
    MEMBER,
    MODIFIER,
    OWNER,
    PART,
    SAME,
    SUBJECT,
    Node,
    connect,
    described_by,
    members,
)

_MODIFIERS = (kinds.ADJECTIVE, kinds.ADVERB, kinds.POSSESSIVE)
_RELATIONS = (kinds.PREPOSITION, kinds.SUBORDINATOR, kinds.INFINITIVE, kinds.NOUN_CLAUSE)


def read_graph(form: LogicalForm) -> list[Node]:
    """The nodes, in word order."""
    return _Reader(form).read()


class _Reader:
    def __init__(self, form: LogicalForm) -> None:
        self._form = form
        self._nodes = {
            place: Node(form, predicate, predicate.name.lower(), denied=place in form.denied)
            for place, predicate in enumerate(form.predicates)
            if predicate.rule in HOLDERS or predicate.rule in _MODIFIERS
        }
        self._holders: dict[str, list[Node]] = defaultdict(list)
        self._said_by = {place: event for event in form.events for place in event.predicatives}

    def read(self) -> list[Node]:
        self._name_variables()
        self._link_modifiers()
        for place, predicate in enumerate(self._form.predicates):
            if predicate.rule in _RELATIONS and place not in self._form.denied:
                self._link_relation(place, predicate)
            elif predicate.rule == kinds.GENITIVE:
                self._link(OWNER, *predicate.args[:2])
            elif predicate.rule == kinds.COORDINATION:
                for member in predicate.args[1:]:
                    self._link(MEMBER, predicate.args[0], member)
        for event in self._form.events:
            self._link_slots(event)
        nodes = list(self._nodes.values())
        _find_clauses(nodes)
        return nodes

    def _name_variables(self) -> None:
        for node in self._nodes.values():
            if node.predicate.rule in HOLDERS:
                self._holders[node.predicate.args[0]].append(node)
        for predicate in reversed(self._form.predicates):
            if predicate.rule == kinds.COMPOUND and (head := self._first(predicate.args[-1])):
                self._holders[predicate.args[0]].append(head)
                for part in predicate.args[1:-1]:
                    self._link(PART, predicate.args[-1], part)
        for first, *others in filter(None, self._holders.values()):
            for other in others:
                left, right = sorted((first, other), key=lambda node: node.position)
                connect(SAME, left, right)
        for holders in self._holders.values():
            holders.sort(key=lambda node: node.position)
        for entity in self._form.entities:
            # A compound's head has two entities, and the wider one is the whole.
            if holder := self._first(entity.variable):
                if holder.entity is None or entity.start_char < holder.entity.start_char:
                    holder.entity = entity
        for event in self._form.events:
            if verb := self._first(event.variable):
                verb.event = event

    def _link_modifiers(self) -> None:
        following: Node | None = None
        for place, node in reversed(self._nodes.items()):
            if node.predicate.rule not in _MODIFIERS:
                following = None
                continue
            variable = node.predicate.args[0]
            event = self._said_by.get(place)
            if node.pos == "r" and following and following.predicate.args == (variable,):
                if variable[0] == "x" or _touch(node, following):
                    connect(MODIFIER, following, node)
                    continue
            if event and node.pos == "a" and (verb := self._first(event.variable)):
                node.event = event
                connect(COMPLEMENT, verb, node)
                if subject := self._first(variable):
                    connect(SUBJECT, node, subject)
            elif holders := self._holders.get(variable):
                host = next((n for n in holders if n.position > node.position), holders[-1])
                connect(OWNER if node.is_pronoun else MODIFIER, host, node)
            following = node if node.pos else None

    def _link_relation(self, place: int, predicate: Predicate) -> None:
        source, target = predicate.args[:2]
        hosts = self._holders.get(source, [])
        if event := self._said_by.get(place):
            said = (self._nodes.get(other) for other in event.predicatives)
            hosts = [node for node in said if node and node.event] or hosts
        dependent = self._first(target)
        if not hosts or dependent is None:
            return
        host = next((n for n in reversed(hosts) if n.position < predicate.head_char), hosts[0])
        label = INFINITIVE if predicate.rule == kinds.INFINITIVE else predicate.name.lower()
        for head in members(host) if host.is_clause else [host]:
            if not (label == INFINITIVE and head.event and head.event.complement == target):
                connect(label, head, dependent, predicate)

    def _link_slots(self, event: Event) -> None:
        slots = (event.subject, event.object, event.indirect_object, event.complement)
        for label, variable in zip(CORE, slots, strict=True):
            if variable:
                self._link(label, event.variable, variable)
        if verb := self._first(event.variable):
            marked = {link.marker.args[1] for link in verb.down if link.marker}
            denied = {self._form.predicates[place].args[-1] for place in self._form.denied}
            for variable in event.obliques:
                if variable not in marked and variable not in denied:
                    self._link(BARE, event.variable, variable)

    def _link(self, label: str, head: str, dependent: str) -> None:
        if (upper := self._first(head)) and (lower := self._first(dependent)):
            connect(label, upper, lower)

    def _first(self, variable: str) -> Node | None:
        holders = self._holders.get(variable)
        return holders[0] if holders else None


def _touch(left: Node, right: Node) -> bool:
    return right.predicate.start_char - left.predicate.end_char <= 1


def _own_start(verb: Node) -> int:
    """The clause of *sell* in *What did she try to sell?* begins after *try*."""
    assert verb.event is not None
    outer = (head for head in verb.above(COMPLEMENT, INFINITIVE) if head.position < verb.position)
    return max([verb.event.start_char, *(head.predicate.end_char for head in outer)])


def _find_clauses(nodes: list[Node]) -> None:
    clauses = [(_own_start(n), n.event.end_char, n) for n in nodes if n.event and n.pos == "v"]
    waiting = sorted(clauses, key=lambda clause: (-clause[0], clause[1]))
    around: list[tuple[int, Node]] = []
    for node in nodes:
        while waiting and waiting[-1][0] <= node.position:
            around.append(waiting.pop()[1:])
        while around and around[-1][0] <= node.position:
            around.pop()
        inner = (verb for end, verb in reversed(around) if verb is not node and end > node.position)
        node.clause = next(inner, None)
    for node in nodes:
        if node.is_clause and node.clause and not node.up and not described_by(node):
            connect(ALONGSIDE, node.clause, node)
