"""Clauses: which box each belongs in, given its negation, its conditions and its signature.

A denied event has no variable to which anything could be linked. Where something must be, or where
the denial is not the writer's own, a *marker* stands in: the bare verb, with ``not`` in its status.
"""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from spacy_lfis.entailment.formulas import EQUALS, OBJECT, REAL, WORDED, Atom, Box, Symbol
from spacy_lfis.entailment.translation.context import Context, Setting, described, key, wording
from spacy_lfis.entailment.translation.modifiers import Then, is_empty
from spacy_lfis.entailment.translation.quantifiers import Quantifiers, TooInvolvedError
from spacy_lfis.entailment.translation.symbols import is_fact, status, symbol, tense_of
from spacy_lfis.lexicon import operators, verbs
from spacy_lfis.lexicon.modifiers import DISCOURSE_ADVERBS
from spacy_lfis.lexicon.operators import SELDOM
from spacy_lfis.semantics.graph import SLOTS, Edge, Graph, Node, Role
from spacy_lfis.semantics.scope import is_time, is_understood, participants, topic

# "Must not go" is an obligation, where "cannot go" is the lack of an ability.
_MODALS_OVER_NEGATION = ("must", "should", "shall", "may", "might", "ought_to", "had_better")


class _Tie(NamedTuple):
    """The atoms that still lack a clause's event, as their last argument."""

    symbols: Sequence[Symbol] = ()
    args: Sequence[str] = ()

    def close(self, event: str, box: Box) -> None:
        box.conditions += [one(*self.args, event) for one in self.symbols]


_NO_TIE = _Tie()


def formula(graph: Graph, setting: Setting) -> Box:
    """A sentence that is not understood, or too involved, says only that it was so worded."""
    known = len(setting.constants)
    try:
        box = _Clauses(graph, setting).sentence() if is_understood(graph) else None
    except (TooInvolvedError, RecursionError):
        box = None
    is_vacuous = setting.is_goal and box and not box.conditions
    if box and not (is_vacuous or is_empty(box)):
        return box
    while len(setting.constants) > known:
        setting.constants.popitem()
    return Box(conditions=[as_worded(graph)])


def as_worded(graph: Graph) -> Atom:
    return WORDED("sentence", key(graph.words(graph.form.start_char, graph.form.end_char)))


def is_copula(event: Node) -> bool:
    """*Be*, or a passive that only says where: *is located in*."""
    return event.word == "be" or (event.word in verbs.LOCATING and not event.out(Role.SUBJECT))


class _Clauses(Quantifiers):
    def sentence(self) -> Box:
        self._translated: set[Node] = set()
        top = replace(self.top, tense=None if self.setting.plain else "present")
        for root in self.graph.roots:
            if root.is_clause:
                self._clause(root, _NO_TIE, top)
            elif root.pos in ("a", "r") or root.quantifier in ("no", "every", "few"):
                raise TooInvolvedError  # "No problem" does not say that there is none anywhere.
            elif self.setting.is_goal and root.determiner == "the" and root.out(Role.RELATIVE):
                raise TooInvolvedError  # "The student presented in May" may be a whole clause.
            else:
                self.quantify(root, top, partial(_named, root))
        # A goal that has lost a part would be too easy to prove.
        events = {e for e in self.graph.events if not (e.implied_by or e.sources(Role.STANDARD))}
        is_whole = events <= self._translated and bool(self.graph.roots or not self.graph.nodes)
        if self.setting.is_goal and not is_whole:
            raise TooInvolvedError
        if not (self.setting.plain or self.setting.is_goal):
            self._implied(top)
        return top.box

    def _implied(self, top: Context) -> None:
        """What nouns state, where they stand outside every box."""
        for event in self.graph.events:
            noun = event.implied_by
            if noun in self.setting.constants and event.factuality == "fact":
                if self.setting.assumes("derivations"):
                    known = top.at(top.box)
                    known.terms.update((n, self.setting.constants[n]) for n in self._known(event))
                    known.box.conditions += [REAL(term) for term in known.terms.maps[0].values()]
                    for tense in [event.tense] if event.tense else ["past", "present"]:
                        self._clause(event, _NO_TIE, replace(known, tense=tense))

    def _known(self, event: Node) -> list[Node]:
        things = (member for edge in event.edges for member in edge.target.members())
        return [thing for thing in things if thing in self.setting.constants]

    def _clause(self, node: Node, tie: _Tie, context: Context) -> None:
        self.step()
        if node in context.above:
            return
        self._translated.add(node)
        context = replace(context, above=context.above | {node})
        subjects = {topic(member) for member in node.members()}
        shared = [n for n in subjects if n and len(subjects) == 1]
        conditions = [edge for edge in node.edges if _is_condition(edge)]
        if conditions:
            first = min(edge.target.head_start for edge in conditions)
            shared = [n for n in shared if n.quantifier in operators.GENERAL and n.start < first]
        is_wide = conditions or node.pos == "group"
        rest = partial(self._conditional, node, conditions, tie)
        self.quantify_each(shared if is_wide else [], context, rest)

    def _conditional(self, node: Node, conditions: list[Edge], tie: _Tie, context: Context) -> None:
        opening = self.graph.form.start_char
        necessary = [e for e in conditions if self.graph.words(opening, e.start)[-1:] == ["only"]]
        for edge in necessary:  # "Only if" is the converse of "if".
            condition, consequence = context.implication()
            self._conditional(node, [], _NO_TIE, condition)
            self._clause(edge.target, _NO_TIE, consequence)
        if necessary and necessary == conditions:
            return
        for edge in (edge for edge in conditions if edge not in necessary):
            condition, context = context.implication()
            inner = condition.negation() if edge.marker == "unless" else condition
            self._clause(edge.target, _NO_TIE, inner)
        if node.pos == "group":
            self.each_member(node, context, lambda member, inner: self._clause(member, tie, inner))
        else:
            self._event(node, tie, context)

    def _event(self, event: Node, tie: _Tie, context: Context) -> None:
        context = replace(context, tense=tense_of(event) or context.tense)
        edges = [edge for edge in _own_edges(event) if not _is_condition(edge)]
        scoped = _scoped(event)
        is_negated = event.negated != any(edge.target.word in SELDOM for edge in edges)
        is_denial = not (context.content or event.hedged) and event.mood == "statement"
        is_denial &= event.modal not in _MODALS_OVER_NEGATION
        if not is_negated:
            if any(n.quantifier == "no" and n not in context.terms for n in scoped):
                if tie.symbols or not is_denial:
                    self._marker(event, tie, context)
                tie = _NO_TIE if is_denial else tie
                self._settle([e for e in edges if _is_independent(e)], context)
            if _is_collective(event):
                context = context.at(context.box)
                context.terms[event] = self.declare(event.variable, context.box)
            verb = partial(self._verb, event, edges, tie, status(event, context))
            self.quantify_each(scoped, context, verb)
            return
        wide = [n for n in scoped if n.quantifier == "some" and not context.downward]
        wide = [n for n in wide if not (event.passive and n in event.targets(Role.SUBJECT))]
        subject = topic(event)
        wide[:0] = [subject] if subject and subject.quantifier != "any" else []
        self.quantify_each(wide, context, partial(self._denial, event, edges, tie, is_denial))

    def _denial(
        self, event: Node, edges: list[Edge], tie: _Tie, is_denial: bool, context: Context
    ) -> None:
        """*Must not leave* rules out *must leave*. *Might not* only rules out certainty."""
        beside = [e for e in edges if e.marker in operators.PRESUPPOSING or e.role is Role.ADJUNCT]
        edges = [e for e in edges if e not in beside and not _is_polarity_item(e)]
        if tie.symbols or beside or not is_denial:
            self.modify([self._marker(event, tie, context)], beside, context)
        label = status(event, context)
        if is_denial:
            self._settle(edges, context, is_fact(event, context))
        elif event.modal in ("may", "might") or not (context.content or event.modal):
            label = f"certain_{label}"
        verb = partial(self._verb, event, edges, _NO_TIE if is_denial else tie, label)
        self.quantify_each(_scoped(event), context.negation(), verb)

    def _marker(self, event: Node, tie: _Tie, context: Context) -> str:
        subject = event.target(Role.SUBJECT)
        known = subject and (context.terms.get(subject) or self.setting.constants.get(subject))
        term = self.declare(event.variable, context.box)
        doer = known or self.declare("x", context.box)
        context.box.conditions.append(symbol(event)(term, doer, status(event, context, True)))
        tie.close(term, context.box)
        return term

    def _settle(self, edges: list[Edge], context: Context, is_denied: bool = True) -> None:
        """What the clauses below a denied verb leave standing outside the denial."""
        below = [
            *edges,
            *(e for edge in edges if edge.role is Role.ATTRIBUTE for e in edge.target.edges),
        ]
        for clause in (edge.target for edge in below if edge.target.is_clause):
            mark = clause.members()[0].signature[1 if is_denied else 2]
            if mark != "o" and not context.content:
                inner = context.at(context.box) if mark == "+" else context.negation()
                self._clause(clause, _NO_TIE, inner)

    def _verb(
        self, event: Node, edges: list[Edge], tie: _Tie, label: str, context: Context
    ) -> None:
        fact = is_fact(event, context) and not label.startswith("certain")
        subject = _subject(event, self.setting.plain)
        is_shared = event in context.terms or _names_a_list(event)
        if is_copula(event) and fact and subject and subject.target.is_thing and not is_shared:
            rest = self._copula(event, subject, edges, context)
            if not (rest or tie.symbols):
                return
            edges = rest
        box = context.box
        term = context.terms.get(event) or self.declare(event.variable or "e", box)
        doer = (subject and context.terms.get(subject.target)) or self.declare("x", box)
        tie.close(term, box)
        box.conditions.append(symbol(event, self.setting.plain)(term, doer, label))
        if self.setting.details:
            box.conditions.append(Symbol("voice")(term, "passive" if event.passive else "active"))
        below = replace(context, real=context.real and fact)
        for edge in edges:
            if edge is subject and edge.target.is_clause:
                self.relate(edge, [EQUALS], [doer], below)
            elif edge is not subject and edge.role in SLOTS:
                self._slot(edge, term, below)
        attributes = [edge for edge in edges if edge.role is Role.ATTRIBUTE]
        for about in dict.fromkeys(edge.target.target(Role.SUBJECT) for edge in attributes):
            own = [edge for edge in attributes if edge.target.target(Role.SUBJECT) is about]
            self.modify([term, (about and context.terms.get(about)) or doer], own, below)
        self.modify([term], [e for e in edges if e.role not in (*SLOTS, Role.ATTRIBUTE)], below)

    def _slot(self, edge: Edge, term: str, context: Context) -> None:
        event, target, plain = edge.source, edge.target, self.setting.plain
        role = OBJECT if edge.role is Role.SUBJECT else Symbol(edge.role.value)
        if role == OBJECT and target.is_thing and not plain:
            has_predicate = any(
                not n.is_thing or n.pos == "n" for n in event.targets(Role.COMPLEMENT)
            )
            has_predicate |= any(
                n.target(Role.SUBJECT) is target for n in event.targets(Role.ATTRIBUTE)
            )
            if has_predicate and event.word in verbs.RAISING:
                role = Symbol("theme")
            if event.word in verbs.AVERSE and not target.quantifier:
                context.box.conditions.append(WORDED(term, wording(target)))
        self.relate(edge, [role], [term], context)

    def quantify(self, node: Node, context: Context, then: Then) -> None:
        """The object of *want* need not exist."""
        verb = next((v for v in node.sources(Role.OBJECT) if v in context.above), None)
        if verb and node not in context.terms and verb.word in verbs.INTENSIONAL:
            real = context.real
            context, then = replace(context, real=False), partial(_restored, real, then)
        super().quantify(node, context, then)

    def _copula(
        self, event: Node, subject: Edge, edges: list[Edge], context: Context
    ) -> list[Edge]:
        """Say of the subject what holds whenever it does, and return the edges that need a time."""
        setting, term = self.setting, context.terms[subject.target]
        nouns = [
            e for e in edges if e.role is Role.OBJECT and e is not subject and e.target.is_thing
        ]
        attributes = [edge for edge in edges if edge.role is Role.ATTRIBUTE]
        marked = [e for e in edges if e.role in (Role.MARKED, Role.OBLIQUE) and e.target.is_thing]
        is_bare = not (nouns or attributes)
        places = [e for e in marked if is_bare or not (is_time(e.target) or e.marker == "as")]
        adverbs = [
            e for e in edges if e.role is Role.MODIFIER and e.target.word in DISCOURSE_ADVERBS
        ]
        unlinked = [edge for edge in edges if edge.role is Role.ADJUNCT and edge.target.is_clause]
        said = [subject, *nouns, *attributes, *places, *adverbs, *unlinked]
        rest = [edge for edge in edges if edge not in said]
        is_dated = context.tense == "future" or (context.tense == "past" and event in setting.dated)
        is_timed = len(marked) > len(places) or any(e.target.pos == "r" for e in rest)
        is_empty_frame = is_bare and not (places or event.existential)
        # Who it was on Monday need not be who it was on Friday.
        is_strict = context.downward or setting.is_goal or any(e.target.name for e in nouns)
        if is_empty_frame or is_dated or (is_timed and is_strict):
            return edges
        if context.tense == "past" and not event.existential:
            setting.used.add("time")
        inner = context.at(context.box) if is_timed else context
        for edge in nouns:
            self.predicate(term, edge.target, inner)
        self.modify([term], [*attributes, *places, *unlinked], inner)
        return edges if is_timed else rest and [subject, *rest]

    def link_clause(
        self, edge: Edge, symbols: Sequence[Symbol], args: Sequence[str], context: Context
    ) -> None:
        clause, above, tie = edge.target, edge.source, _Tie(symbols, args)
        verb = clause.members()[0]
        if edge.role is Role.RELATIVE and above.word not in verbs.REPORTS:
            is_done = verb.passive and not verb.tense and not verb.progressive
            self._relative(clause, context, is_done and not self.setting.plain)
            return
        holds = context.real and not context.content
        mark = verb.signature[0 if holds else 2] if not context.content else "o"
        if mark == "o" and holds and _is_reported(edge) and not self.setting.is_goal:
            if not context.downward and self.setting.assumes("reports"):
                self._clause(clause, _NO_TIE, context.at(context.box))
        content = replace(context, content=True, real=False)
        is_governed = edge.role is not Role.MARKED or edge.marker in ("to", "that", "from", "of")
        if mark == "+":
            is_over = above.is_thing and edge.marker == "to"  # "Is the first woman to win it"
            tense = "past" if is_over else context.tense
            self._clause(clause, tie, replace(context, real=True, tense=tense))
        elif mark == "-" or (above.word in verbs.DOWNWARD and is_governed):
            for member in clause.members():
                self._marker(member, tie, content)
            inner = context.negation() if mark == "-" else content.negation()
            self._clause(clause, _NO_TIE if mark == "-" else tie, inner)
        else:
            self._clause(clause, tie, content)
        is_asked = not operators.WH_WORDS.isdisjoint(
            self.graph.words(clause.start, clause.start + 1)
        )
        is_asked |= self.graph.words(clause.start, clause.start + 1) in (["whether"], ["if"])
        if is_governed and (above.word in verbs.NON_MONOTONE or (is_asked and mark == "o")):
            context.box.conditions.append(WORDED(args[-1], wording(clause)))

    def _relative(self, clause: Node, context: Context, is_done: bool) -> None:
        """*A firm founded in 1990* was founded then, and *a hill covered in snow* is so now."""
        tenses = [context.tense if not self.setting.plain or context.tense == "present" else None]
        is_wanted = self.setting.is_goal or context.downward
        if is_done and not context.content:
            tenses = ["past", *["present"] * (is_wanted or context.tense != "past")]
        boxes = context.box.choices(2) if is_wanted and len(tenses) > 1 else [context.box] * 2
        for tense, box in zip(tenses, boxes, strict=False):
            inner = context.at(box) if len(tenses) > 1 else context
            self._clause(clause, _NO_TIE, replace(inner, tense=tense))


def _named(node: Node, context: Context) -> None:
    if node.name and not node.edges:
        context.box.conditions.append(Symbol("named")(context.terms[node]))


def _restored(real: bool, then: Then, context: Context) -> None:
    then(replace(context, real=real))


def _scoped(event: Node) -> list[Node]:
    """The noun after *be* is no second thing."""
    predicates = event.targets(Role.OBJECT) if event.word == "be" else []
    return [node for node in participants(event) if node not in predicates]


def _own_edges(event: Node) -> list[Edge]:
    """A verb's edges, with the modifiers of each list that it is in."""
    groups = event.sources(Role.MEMBER)
    for group in groups:
        groups += [outer for outer in group.sources(Role.MEMBER) if outer not in groups]
    shared = (e for group in groups for e in group.edges if e.role is not Role.MEMBER)
    return [*event.edges, *(edge for edge in shared if not _is_condition(edge))]


def _subject(event: Node, plain: bool) -> Edge | None:
    """The edge of the verb's second argument. In *the boat sank*, the boat is what was sunk."""
    if event.word in verbs.LOCATING and is_copula(event):
        return next(iter(event.out(Role.OBJECT)), None)
    is_undergone = event.word in verbs.ERGATIVE and not event.out(Role.OBJECT, Role.COMPLEMENT)
    return None if is_undergone and not plain else next(iter(event.out(Role.SUBJECT)), None)


def _is_condition(edge: Edge) -> bool:
    if edge.role is not Role.MARKED or not (edge.target.is_clause and edge.source.is_clause):
        return False
    verb = edge.target.members()[0]
    is_whenever = edge.marker == "when" and verb.tense == "present" and verb.signature[0] == "o"
    return edge.marker in operators.CONDITIONALS or is_whenever


def _is_independent(edge: Edge) -> bool:
    """Whether a clause is about nothing that a quantifier above it could bind."""
    inside = described(edge.target)
    below = (own.target for node in inside for own in node.edges)
    return edge.target.is_clause and all(n in inside and n.pos != "pron" for n in below)


def _is_polarity_item(edge: Edge) -> bool:
    return edge.role is Role.MODIFIER and edge.target.word in operators.NEGATIVE_POLARITY | SELDOM


def _is_collective(event: Node) -> bool:
    """*Ada and Bo married* is one event, which two separate weddings do not make."""
    groups = [node for node in participants(event) if node.word == "and"]
    said = {event.word, *(edge.target.word for edge in event.edges)}
    is_plain = all(
        n.quantifier in ("the", "a", "") for p in participants(event) for n in p.members()
    )
    return bool(groups) and is_plain and not said.isdisjoint(verbs.COLLECTIVE)


def _names_a_list(event: Node) -> bool:
    """In *Ada and Bo are the Holts*, neither of them is the Holts."""
    is_list = any(node.word == "and" for node in event.targets(Role.SUBJECT))
    return is_list and any(node.name or node.value for node in event.targets(Role.OBJECT))


def _is_reported(edge: Edge) -> bool:
    verb = edge.target.members()[0]
    return edge.source.word in verbs.SAYING and edge.role is Role.COMPLEMENT and bool(verb.tense)
