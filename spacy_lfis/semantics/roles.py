"""The first draft of a graph: a node for each content word, and the edges between them.

A form's arguments say who fills each slot. Its tree says what the flat form cannot: which adjective
has which preposition, and which noun has which relative clause.
"""

from spacy_lfis.doc.form import Entity, Event, LogicalForm, Predicate
from spacy_lfis.lexicon.pronouns import PERSONAL
from spacy_lfis.semantics.graph import SLOTS, Edge, Graph, Node, Role

_WITHOUT_PREDICATE = ("silent", "gap")
_MARKERS = ("preposition", "subordinator", "infinitive", "noun_clause")
_POS = {"pronoun": "pron", "possessive": "pron", "coordination": "group", "compound": "n"}


def has_tree(form: LogicalForm) -> bool:
    """False for a form of format 1, and for one whose predicates were edited."""
    kinds = [word.kind for word in form.words if word.kind not in _WITHOUT_PREDICATE]
    return kinds == [predicate.rule for predicate in form.predicates]


def draft(form: LogicalForm) -> Graph:
    return _Draft(form).graph


class _Draft:
    def __init__(self, form: LogicalForm) -> None:
        self.graph = Graph(form)
        self._words = form.words
        places = (n for n, word in enumerate(form.words) if word.kind not in _WITHOUT_PREDICATE)
        self._predicates = dict(zip(places, form.predicates, strict=True))
        self._children: list[list[int]] = [[] for _ in form.words]
        for place, word in enumerate(form.words):
            if word.head >= 0:
                self._children[word.head].append(place)
        self._edges: dict[int, Edge] = {}
        """The edge that each predicate gave, by its word."""
        self._add_nodes()
        for event in form.events:
            self._add_slots(event)
        for place, predicate in self._predicates.items():
            self._add_edges(place, predicate)
        for event in form.events:
            self._add_obliques(event)
        self._add_unlinked()
        self._mark_edges()

    def _add_nodes(self) -> None:
        graph, form = self.graph, self.graph.form
        entities = {entity.variable: entity for entity in form.entities}
        events = {event.variable: event for event in form.events}
        wholes: dict[str, Node] = {}
        for place, predicate in self._predicates.items():
            word, variable = self._words[place], predicate.args[0]
            if not (pos := predicate.pos or _POS.get(predicate.rule)):
                continue
            start, end = predicate.start_char, predicate.end_char
            node = wholes.pop(variable, None) if predicate.rule == "noun" else None
            if node:  # The head noun of a compound is the whole.
                node.word, node.sense = predicate.name.lower(), predicate.sense_number
                node.head_start, node.head_end = start, end
            else:
                node = graph.add(Node(predicate.name.lower(), pos, "", start, end, start, end))
                node.tag, node.sense = word.tag, predicate.sense_number
            graph.at[place] = node
            if predicate.rule == "compound":
                wholes[predicate.args[-1]] = node
            if pos in ("a", "r") or predicate.rule == "possessive":
                continue
            is_apposed = word.dep == "appos" or pos == "group"
            if not is_apposed or variable not in graph.variables:
                graph.variables[variable] = node
            if not node.variable:
                node.variable = variable
                self._describe(node, place, entities.get(variable), events.get(variable))
        for node in graph.nodes:
            if node.pos == "pron" and (personal := PERSONAL.get(node.word)):
                node.plural = personal.number == "plural"
        for place in reversed(self._top_down()):
            if (node := graph.at.get(place)) and (above := self._above(place)):
                if self._words[place].dep not in ("conj", "cc"):
                    above.start, above.end = min(above.start, node.start), max(above.end, node.end)

    def _describe(self, node: Node, place: int, entity: Entity | None, event: Event | None) -> None:
        children = [self._words[child] for child in self._children[place]]
        if event:
            node.start, node.end, node.factuality = (
                event.start_char,
                event.end_char,
                event.factuality,
            )
            node.modal, node.tense, node.mood = event.modal, event.tense, event.mood
            node.passive = event.voice == "passive"
            node.signature, *flags = self._words[place].features.split()
            node.negated, node.hedged = "not" in flags, "hedged" in flags
            node.perfect, node.progressive = "perfect" in flags, "progressive" in flags
            node.existential = any(child.dep == "expl" for child in children)
        elif node.pos == "group" and entity and entity.head_char != node.head_start:
            return
        elif entity and (self._words[place].dep != "appos" or entity.head_char == node.head_start):
            node.start, node.end = entity.start_char, entity.end_char
            node.determiner, node.plural = entity.determiner or "", entity.number == "plural"
        elif entity:
            node.plural = node.tag in ("NNS", "NNPS")
            for child in children:
                if child.dep == "det" and child.kind == "silent":
                    node.determiner = child.text.lower()
                    node.start = self.graph.form.start_char + child.start

    def _top_down(self) -> list[int]:
        order = [place for place, word in enumerate(self._words) if word.head < 0]
        for place in order:
            order += self._children[place]
        return order

    def _above(self, place: int) -> Node | None:
        """The nearest node that the word hangs under."""
        own = self.graph.at.get(place)
        for _ in self._words:
            place = self._words[place].head
            if place < 0 or self.graph.at.get(place, own) is not own:
                break
        return self.graph.at.get(place)

    def _node(self, variable: str, near: Node | None) -> Node | None:
        """An apposition shares its variable, so the tree says which of the words is meant."""
        return near if near and near.variable == variable else self.graph.variables.get(variable)

    def _add_slots(self, event: Event) -> None:
        node = self.graph.variables[event.variable]
        for role in SLOTS:
            if (filler := self.graph.variables.get(getattr(event, role))) and filler is not node:
                node.link(role, filler)

    def _add_edges(self, place: int, predicate: Predicate) -> None:
        graph, word, rule = self.graph, self._words[place], predicate.rule
        node, above = graph.at.get(place), self._above(place)
        owner = self._node(predicate.args[0], above)
        if rule in _MARKERS:
            self._add_marked(place, predicate)
        elif node and rule in ("adjective", "adverb"):
            self._add_property(place, node, owner)
        elif node and rule in ("compound", "coordination"):
            role = Role.COMPOUND if rule == "compound" else Role.MEMBER
            for part in map(graph.variables.get, predicate.args[1:]):
                if part and part is not node:
                    node.link(role, part)
                    node.start, node.end = min(node.start, part.start), max(node.end, part.end)
            if (noun := graph.variables.get(predicate.args[0], node)) is not node:
                noun.link(Role.SAME, node)
        elif rule in ("possessive", "genitive"):
            possessor = node or graph.variables.get(predicate.args[-1])
            owner = self._node(predicate.args[0], above if node else self._above(word.head))
            if owner and possessor and owner is not possessor:
                owner.link(Role.POSSESSOR, possessor)
        elif node and above and word.dep == "appos" and above.is_thing and node.is_thing:
            if above.variable == node.variable:
                above.link(Role.SAME, node)

    def _add_property(self, place: int, node: Node, owner: Node | None) -> None:
        first = self._first_member(place)
        above = self._above(first)
        if above and above.pos in ("a", "r"):
            self._edges[place] = above.link(Role.MODIFIER, node)
        elif above and (above.pos, node.pos) == ("v", "a") and owner is not above:
            self._edges[place] = above.link(Role.ATTRIBUTE, node)
            if owner:
                node.link(Role.SUBJECT, owner)
        elif owner := self._node(self._predicates[place].args[0], above):
            self._edges[place] = owner.link(Role.MODIFIER, node)

    def _first_member(self, place: int) -> int:
        for _ in self._words:
            word = self._words[place]
            if word.dep != "conj" or word.head < 0 or self._words[word.head].kind != word.kind:
                break
            place = word.head
        return place

    def _add_marked(self, place: int, predicate: Predicate) -> None:
        word = self._words[place]
        is_preposition = predicate.rule == "preposition" or word.head < 0
        above = self._above(self._first_member(place if is_preposition else word.head))
        is_property = above is not None and above.pos in ("a", "r")
        source = above if is_property else self._node(predicate.args[0], above)
        target = self.graph.variables.get(predicate.args[-1])
        if not (source and target) or source is target:
            return
        marker, start = predicate.name.lower(), predicate.start_char
        if source.passive and word.dep == "agent":
            slots = [edge for edge in source.out(Role.SUBJECT) if edge.target is target]
        else:
            slots = [e for e in source.out(*SLOTS) if e.target is target and target.is_clause]
        for edge in slots:
            edge.marker, edge.start = marker, start
        if not slots:
            self._edges[place] = source.link(Role.MARKED, target, marker, start)

    def _add_obliques(self, event: Event) -> None:
        node = self.graph.variables[event.variable]
        for filler in map(self.graph.variables.get, event.obliques):
            if filler and not filler.sources(Role.MARKED) and filler not in node.targets(*SLOTS):
                node.link(Role.OBLIQUE, filler)

    def _add_unlinked(self) -> None:
        """Relative clauses, participles and asides, which no predicate ties to their head."""
        for place, node in self.graph.at.items():
            word = self._words[place]
            if node.pos == "group" or not node.variable or not (above := self._above(place)):
                continue
            while groups := node.sources(Role.MEMBER):
                node = groups[0]
            outer = (e for e in node.incoming if not node.start <= e.source.head_start < node.end)
            is_linked = any(outer) or any(edge.source is above for edge in node.incoming)
            if not is_linked and above not in node.members() and not node.sources(Role.SAME):
                is_relative = above.is_thing and node.is_clause and word.dep in ("relcl", "acl")
                is_list = word.dep == "appos" and node.pos == "group" and above.is_thing
                role = Role.SAME if is_list and node.is_thing else Role.ADJUNCT
                above.link(Role.RELATIVE if is_relative else role, node)

    def _mark_edges(self) -> None:
        form, places = self.graph.form, list(self._predicates)
        for position in form.denied:
            node = self.graph.at.get(places[position])
            if edge := self._edges.get(places[position]):
                edge.denied = True
            elif node:
                for edge in node.incoming:
                    edge.denied |= edge.role is Role.MEMBER
        for number, choices in enumerate(form.alternatives, start=1):
            edges = (self._edges.get(places[position]) for choice in choices for position in choice)
            found = [edge for edge in edges if edge]
            inner = {edge.target for edge in found}
            for edge in found:
                edge.choice = 0 if edge.source in inner else number
