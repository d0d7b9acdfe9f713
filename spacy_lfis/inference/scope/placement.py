"""Give a flat form its plain scope: which box each clause, entity and predicate belongs in.

The walk goes down from the main clauses. An entity is introduced where it is first needed, and an
atom is placed only once the clauses that it mentions have their boxes.
"""

from collections import Counter, deque
from collections.abc import Callable
from dataclasses import replace
from functools import partial

from spacy_lfis.data.form import Event, LogicalForm, Predicate
from spacy_lfis.inference.scope.boxes import Atom, Box
from spacy_lfis.inference.scope.omissions import equates, is_bare_copula, is_implied
from spacy_lfis.inference.scope.outline import (
    NOMINAL_RULES,
    PEOPLE,
    Force,
    Outline,
    Tie,
    participants,
    slots,
)
from spacy_lfis.inference.scope.standing import Place, can_deny, is_fact, is_timeless, standing
from spacy_lfis.inference.scope.symbols import escape, predicate_symbol


class Scoping:
    def __init__(self, form: LogicalForm, details: bool = False, alone: bool = True) -> None:
        """``alone``: no discourse will say who *she* or *the dog* is, so their words must."""
        self.root = Box()
        self._outline = outline = Outline(form)
        self._details = details
        self._top = Place(self.root, self.root)
        self._names = {v: name for v in outline.entities if (name := outline.name(v))}
        self._descriptions = outline.descriptions() if alone else {}
        self._same = dict(outline.wholes)
        self._seen: set[str] = set()
        self._scopes: dict[str, Box] = {}
        """For an event or a quantified entity, the box outside which it cannot be mentioned."""
        self._restrictions: dict[str, Box] = {}
        self._denied: set[str] = set()
        self._negated_by_quantifier: set[str] = set()
        self._flipped: dict[str, Box] = {}
        self._choices: dict[object, list[Box]] = {}
        self._denials: dict[int, Box] = {}
        self._steps: deque[Callable[[], None]] = deque()
        self._atoms: deque[tuple[Place, Atom]] = deque()
        # Main clauses reach nearly everything. The rest is fragments and names called out.
        for variable in (*outline.main_clauses, *outline.groups, *outline.entities):
            if variable[0] == "x" or variable in outline.main_clauses:
                self._start(variable)
        for variable in (*outline.clauses, *outline.said_of):
            self._start(variable)

    def term(self, variable: str) -> str:
        for _ in self._same:
            if variable not in self._same:
                break
            variable = self._same[variable]
        return self._names.get(variable) or self._descriptions.get(variable, variable)

    def _start(self, variable: str) -> None:
        variable = self._outline.whole(variable)
        if variable[0] == "e":
            self._clause(variable, self._top)
        elif variable not in self._seen:
            self._introduce(variable, self._top)
            if variable in self._names:
                self._add(self._top, "named", variable)
        while self._steps or self._atoms:
            if self._steps:
                self._steps.popleft()()
            else:
                self._place(*self._atoms.popleft())

    def _later(self, clause: str, place: Place) -> None:
        self._steps.append(partial(self._clause, clause, place))

    def _add(self, place: Place, symbol: str, *args: str) -> None:
        self._atoms.append((place, Atom(symbol, args)))

    # Clauses

    def _clause(self, clause: str, place: Place) -> None:
        if clause in self._seen:
            return
        self._seen.add(clause)
        outline = self._outline
        dependents = outline.dependents[clause]
        outer = place
        for condition, tie in dependents:
            if tie in (Tie.CONDITION, Tie.EXCEPTION):
                supposition, then = place.box.implication()
                box = supposition if tie is Tie.CONDITION else supposition.negation()
                self._later(condition, place.supposing(box))
                place = place.supposing(then)
        if place is not outer:
            # The condition goes first, so that a noun it shares is introduced there.
            self._steps.append(partial(self._conditioned, clause, place))
        else:
            self._conditioned(clause, place)

    def _conditioned(self, clause: str, outer: Place) -> None:
        outline = self._outline
        if clause in outline.groups:
            inner = self._coordination(outline.groups[clause], outer)
        elif clause in outline.events:
            inner = self._event(outline.events[clause], outer)
        else:
            inner = outer
        if not all(is_fact(event, outer) for event in outline.events_of(clause)):
            outer, inner = replace(outer, supposed=False), replace(inner, supposed=False)
        if tense := next((event.tense for event in outline.events_of(clause)), None):
            outer, inner = replace(outer, tense=tense), replace(inner, tense=tense)
        for dependent, tie in outline.dependents[clause]:
            events = outline.events_of(dependent)
            if tie is Tie.CONTENT and not all(event.asserted for event in events):
                self._later(dependent, replace(inner, content=True))
            elif tie in (Tie.CONTENT, Tie.ADJUNCT):
                quantified = any(v in self._scopes for e in events for v in slots(e) if v[0] == "x")
                self._later(dependent, inner if quantified else outer)
        self._describe(clause, inner)

    def _coordination(self, group: Predicate, place: Place) -> Place:
        outline = self._outline
        events = outline.events_of(group.args[0])
        uses = Counter(v for event in events for v in dict.fromkeys(participants(event)))
        for variable in (v for v, count in uses.items() if count > 1 and v[0] == "x"):
            users = [event for event in events if variable in participants(event)]
            place = self._quantify(variable, users, place)
            self._introduce(variable, place)
        members = group.args[1:]
        # "Did not sing or dance" is one negation over the choice, and so denies both.
        denies_each = all(map(self._is_negated, events)) and (
            group.name == "nor" or len({event.subject for event in events}) == 1
        )
        if group.name not in ("or", "nor"):
            places = [place] * len(members)
        elif denies_each or (group.name == "nor" and any(map(self._is_negated, events))):
            places = [place.supposing(place.box)] * len(members)
        else:
            places = [place.supposing(box) for box in place.box.choices(len(members))]
        for member, its_place in zip(members, places, strict=True):
            if member[0] == "e":
                self._later(member, its_place)
            else:
                self._introduce(member, its_place)
        return place

    def _event(self, event: Event, place: Place) -> Place:
        outline = self._outline
        variable = event.variable
        its_standing = standing(event, place, self._is_negated(event))
        is_equation = equates(event, place, outline)
        nouns = [v for v in participants(event) if v[0] == "x"]
        if is_equation and event.object:
            nouns = [v for v in nouns if v != event.object or v == event.subject]
        for noun in nouns:
            if _is_reflexive(outline.pronoun(noun)) and noun != event.subject:
                self._identify(noun, event.subject)
        # Some nouns outscope the clause's negation and quantifiers. A group's members otherwise
        # wait, so that each exists only in its own choice.
        is_passive = event.voice == "passive" and not _is_named(event.subject, outline)
        topic = event.object if is_passive and event.object else event.subject
        for noun in nouns:
            for leaf in outline.leaves(noun) if event.negated else [noun]:
                force = outline.force(leaf)
                if force is Force.SPECIFIC or (noun == topic and force is Force.INDEFINITE):
                    self._introduce(leaf, place)

        fresh = (leaf for noun in nouns for leaf in outline.leaves(noun) if leaf not in self._seen)
        negative = any(outline.force(leaf) is Force.NEGATIVE for leaf in fresh)
        if can_deny(event, place) and self._is_negated(event) and not negative:
            place = place.at(place.box.negation())
            self._denied.add(variable)
            if topic in outline.groups:
                self._flipped[topic] = place.box
        for noun in nouns:
            place = self._quantify(noun, [event], place)
        if variable in self._negated_by_quantifier:
            self._denied.add(variable)
            if not event.negated:
                place = place.at(place.box.negation())
        self._scopes[variable] = place.box

        if is_equation and event.object:
            self._add(place, "=", event.subject, event.object)
        if self._details or not is_bare_copula(event, place, outline):
            self._add(
                place,
                predicate_symbol(outline.verbs[variable]),
                variable,
                event.subject,
                its_standing,
            )
            if self._details:
                self._add(place, "voice", variable, escape(event.voice))
        for role in ("object", "indirect_object", "complement"):
            if (filler := getattr(event, role)) and not (is_equation and role == "object"):
                self._add(place, role, variable, filler)
        for filler in event.obliques:
            if filler not in outline.after_preposition:
                self._add(place, "oblique", variable, filler)
        return place

    def _is_negated(self, event: Event) -> bool:
        return event.negated and event.variable not in self._negated_by_quantifier

    # Entities

    def _quantify(self, variable: str, users: list[Event], place: Place) -> Place:
        """If the entity is quantified, introduce it and return its scope."""
        force = self._outline.force(variable)
        if variable in self._seen:
            return place
        if force is Force.FREE_CHOICE and place.box is self.root:
            is_subject = all(event.subject == variable and not event.negated for event in users)
            force = Force.UNIVERSAL if is_subject else force
        if force is Force.NEGATIVE:
            if not any(event.negated or variable in slots(event) for event in users):
                return place  # "Left with no money" denies the money only.
            if not all(can_deny(event, place) for event in users):
                force = Force.UNIVERSAL  # "No one must go": everyone must not.
            elif any(event.variable in self._negated_by_quantifier for event in users):
                return self._introduce(variable, place, Force.INDEFINITE)
            else:
                self._negated_by_quantifier.update(event.variable for event in users)
        if force in (Force.UNIVERSAL, Force.NEGATIVE):
            return self._introduce(variable, place, force)
        return place

    def _introduce(self, variable: str, place: Place, force: Force | None = None) -> Place:
        """Describe an entity, once, and return the place for what is said about it."""
        if variable in self._seen or variable[0] == "e":
            return place
        self._seen.add(variable)
        outline = self._outline
        force = force or outline.force(variable)
        home = place
        if force is Force.UNIVERSAL:
            restriction, scope = place.box.implication()
            home, place = place.supposing(restriction), replace(place, box=scope, bound=scope)
            self._restrictions[variable], self._scopes[variable] = restriction, scope
        elif force is Force.NEGATIVE:
            self._scopes[variable] = scope = place.box.negation()
            place = replace(place, box=scope, bound=scope)
            home = place.supposing(scope)
        elif force is Force.DEFINITE:
            is_bound = bool(outline.words(variable, "possessive")) and place.bound is not self.root
            home = place.at(place.bound) if is_bound else self._top
        for clause, tie in outline.dependents[variable]:
            content = home.content or tie is Tie.CONTENT
            self._later(clause, replace(home, content=content, tense=None))
        self._steps.append(partial(self._describe, variable, home))
        if self._details and (entity := outline.entities.get(variable)):
            for feature in ("determiner", "number"):
                if value := getattr(entity, feature):
                    self._add(home, feature, variable, f"{escape(value)}_")
        return place

    def _identify(self, variable: str, other: str) -> bool:
        """Use ``other`` for ``variable``, unless something is already said of it."""
        if variable in self._seen or other in self._outline.groups or self.term(other) == variable:
            return False
        self._seen.add(variable)
        self._same[variable] = other
        return True

    # Predicates

    def _describe(self, variable: str, place: Place) -> None:
        outline = self._outline
        for position in outline.said_of[variable]:
            predicate = outline.form.predicates[position]
            if is_implied(predicate, outline):
                continue
            symbol, args = predicate_symbol(predicate), predicate.args
            if predicate.rule == "compound":
                for noun in args[1:-1]:
                    self._add(place, "nn", args[0], noun)
                continue
            if predicate.rule == "pronoun" and predicate.name in PEOPLE:
                symbol = "person_n"
            if position in outline.predicatives and not is_timeless(
                outline.events[variable], place
            ):
                symbol, args = f"{symbol}_in", (variable, *args)
            self._add(place.at(self._box_of(position, place.box)), symbol, *args)

    def _box_of(self, position: int, box: Box) -> Box:
        """Follow the *or* and the *not* that belong to one modifier."""
        form = self._outline.form
        for choices in form.alternatives:
            for number, positions in enumerate(choices):
                if position in positions:
                    box = self._choice_boxes(choices, len(choices), box)[number]
        if position not in form.denied or form.predicates[position].rule in NOMINAL_RULES:
            return box
        # "Not very light" and "not proud of him" are one denial each.
        previous = self._denials.get(position - 1)
        continues = form.predicates[position - 1].pos == "r" or not form.predicates[position].pos
        joins = previous and continues and previous.parent is box
        self._denials[position] = previous if previous and joins else box.negation()
        return self._denials[position]

    def _choice_boxes(self, key: object, count: int, box: Box) -> list[Box]:
        """One choice is made once, so that all that is said of it stays together."""
        if key not in self._choices or not self._choices[key][0].within(box):
            self._choices[key] = box.choices(count)
        return self._choices[key]

    def _place(self, place: Place, atom: Atom) -> None:
        outline = self._outline
        args = tuple(map(outline.whole, atom.args))
        for index, variable in enumerate(args):
            if variable in outline.groups:
                self._distribute(place, Atom(atom.symbol, args), index)
                return
        if waiting := [v for v in args if v in outline.events and v not in self._seen]:
            self._later(waiting[0], place)
            self._atoms.append((place, atom))
            return
        if atom.symbol == "=" and self._predicate_noun(place, *args):
            return
        for index, variable in enumerate(args):
            if variable in outline.entities:
                place = self._introduce(variable, place)
            scope = self._scopes.get(variable)
            if scope is None or place.box.within(self._restrictions.get(variable, scope)):
                continue
            if scope.within(place.box) and (index == 0 or variable not in self._denied):
                place = place.at(scope)
            elif variable in outline.events:
                # A link to an event that is denied, or only supposed, has nothing to point at.
                if not atom.symbol.rstrip("0123456789").endswith("_v"):
                    return
                args = (*args[:index], f"{variable[0]}0{variable[1:]}", *args[index + 1 :])
        place.box.conditions.append(Atom(atom.symbol, args))

    def _distribute(self, place: Place, atom: Atom, index: int) -> None:
        """Say of each member, or of one or another, what is said of a group."""
        variable = atom.args[index]
        group = self._outline.groups[variable]
        members = group.args[1:]
        boxes = [place.box] * len(members)
        if variable[0] == "x":
            self._introduce(variable, place)
            events = self._outline.form.events
            # A subject is outside its verb's negation, so inside it De Morgan's laws apply.
            flipped = variable in self._flipped and place.box.within(self._flipped[variable])
            if variable in self._outline.negative_groups:
                is_denied = any(e.negated and variable in participants(e) for e in events)
                box = place.box if is_denied else place.box.negation()
                boxes = self._choice_boxes(variable, len(members), box)
            elif (group.name == "or") != flipped:
                boxes = self._choice_boxes(variable, len(members), place.box)
        for member, box in reversed(list(zip(members, boxes, strict=True))):
            args = (*atom.args[:index], member, *atom.args[index + 1 :])
            box = box.negation() if member in self._outline.excluded else box
            self._atoms.appendleft((place.at(box), Atom(atom.symbol, args)))

    def _predicate_noun(self, place: Place, subject: str, noun: str) -> bool:
        """*Ana is a nurse* describes Ana herself, which spares a prover the equality."""
        outline = self._outline
        if noun in self._names or outline.pronoun(noun) or noun in self._seen or noun == subject:
            return False
        self._introduce(subject, place)
        self._introduce(noun, place, Force.INDEFINITE)
        self._same[noun] = subject
        return True


def _is_named(variable: str, outline: Outline) -> bool:
    return variable in outline.entities or variable in outline.groups or variable[0] == "e"


def _is_reflexive(pronoun: str | None) -> bool:
    return bool(pronoun and pronoun.endswith(("self", "selves")))
