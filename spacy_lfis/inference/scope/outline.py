"""What a flat form implies about its structure: what hangs on what, and how each entity refers."""

from collections import Counter, defaultdict
from enum import Enum, auto

from spacy_lfis.data.form import Entity, Event, LogicalForm, Predicate
from spacy_lfis.inference.scope.symbols import NOMINATIVES, constant

_CONDITIONALS = frozenset("if unless as_long_as provided providing assuming supposing".split())
_SPEAKERS = frozenset(("I", "you", "we"))
_OTHERS = frozenset(("he", "she", "they"))
NOMINAL_RULES = ("noun", "pronoun", "compound")
PEOPLE = frozenset("someone somebody anyone anybody everyone everybody no_one nobody".split())


class Force(Enum):
    DEFINITE = auto()
    """Exists outside every negation and condition."""
    SPECIFIC = auto()
    """Exists outside its clause's negation."""
    INDEFINITE = auto()
    FREE_CHOICE = auto()
    """*Any*: inside every negation, and universal as the subject of a plain claim."""
    UNIVERSAL = auto()
    NEGATIVE = auto()


_FORCES = {
    word: force
    for force, words in {
        Force.DEFINITE: "the this that these those both",
        Force.SPECIFIC: "some someone somebody something",
        Force.INDEFINITE: "a an another one many few several much more most",
        Force.FREE_CHOICE: "any anyone anybody anything either",
        Force.UNIVERSAL: "every each all everyone everybody everything whoever whatever",
        Force.NEGATIVE: "no neither no_one no-one nobody nothing none",
    }.items()
    for word in words.split()
}


class Tie(Enum):
    """How a clause depends on the entity or clause above it."""

    CONTENT = auto()
    """What is said, wanted, planned or done without."""
    CONDITION = auto()
    EXCEPTION = auto()
    """Under *unless*."""
    ADJUNCT = auto()
    """A relative, participial or adverbial clause."""


class Outline:
    def __init__(self, form: LogicalForm) -> None:
        self.form = form
        self.events = {event.variable: event for event in form.events}
        self.entities = {entity.variable: entity for entity in form.entities}
        self.groups = {p.args[0]: p for p in form.predicates if p.rule == "coordination"}
        self.verbs = {p.args[0]: p for p in form.predicates if p.pos == "v"}
        self.wholes = {p.args[-1]: p.args[0] for p in form.predicates if p.rule == "compound"}
        """A compound's head noun says what the whole is, so the two share a variable here."""
        self.after_preposition = {p.args[-1] for p in form.predicates if p.rule == "preposition"}
        self._determiners = {entity.variable: entity.determiner for entity in form.entities}
        self.negative_groups = {v for v, group in self.groups.items() if self._share_out(group)}
        """*Neither A nor B*, *no A or B*: a choice under one negation."""
        denied = (form.predicates[position] for position in form.denied)
        self.excluded = {self.whole(p.args[0]) for p in denied if p.rule in NOMINAL_RULES}
        """*Coffee* in *tea but not coffee*."""
        self.predicatives = {i: e.variable for e in form.events for i in e.predicatives}
        self.said_of: defaultdict[str, list[int]] = defaultdict(list)
        """Positions of the predicates that describe a variable."""
        for position, predicate in enumerate(form.predicates):
            if predicate.pos != "v" and predicate.rule != "coordination":
                owner = self.predicatives.get(position) or self.whole(predicate.args[0])
                self.said_of[owner].append(position)
        self.clauses = list(self.events) + [v for v in self.groups if v[0] == "e"]
        self.dependents: defaultdict[str, list[tuple[str, Tie]]] = defaultdict(list)
        self.main_clauses: list[str] = []
        self._tie_clauses()

    def whole(self, variable: str) -> str:
        return self.wholes.get(variable, variable)

    def leaves(self, variable: str) -> list[str]:
        """A group's members at any depth, or else the variable itself."""
        found, pending, opened = [], [variable], set()
        while pending:
            current = pending.pop()
            if current not in self.groups:
                found.append(current)
            elif current not in opened:
                opened.add(current)
                pending.extend(reversed(self.groups[current].args[1:]))
        return found

    def events_of(self, clause: str) -> list[Event]:
        return [self.events[v] for v in self.leaves(clause) if v in self.events]

    def words(self, variable: str, *rules: str) -> list[Predicate]:
        predicates = (self.form.predicates[i] for i in self.said_of.get(variable, ()))
        return [predicate for predicate in predicates if predicate.rule in rules]

    def pronoun(self, variable: str) -> str | None:
        return next((word.name for word in self.words(variable, "pronoun")), None)

    def is_possessed(self, variable: str) -> bool:
        return bool(self.words(variable, "possessive", "genitive"))

    def name(self, variable: str) -> str | None:
        """The constant for a proper name. *A Ford* and *the Smiths* name no one thing."""
        entity = self.entities.get(variable)
        if (
            not entity
            or self._determiners.get(variable) not in (None, "the")
            or self.is_possessed(variable)
        ):
            return None
        if entity.number == "plural":
            return None
        names = (word.name for word in self.words(variable, "noun") if word.name[:1].isupper())
        return next(map(constant, names), None)

    def descriptions(self) -> dict[str, str]:
        """Constants for personal pronouns and for a bare *the dog*.

        *The red car* gets none, so that it stays apart from *the blue car*. Nor do words that the
        sentence uses twice, perhaps for two things.
        """
        found = {}
        for variable, entity in self.entities.items():
            is_bare = len(self.said_of[variable]) == 1 and not self.dependents[variable]
            pronoun = NOMINATIVES.get(entity.name, entity.name) if self.pronoun(variable) else None
            if pronoun in _SPEAKERS or pronoun in _OTHERS or (pronoun == "it" and is_bare):
                found[variable] = pronoun
            elif is_bare and entity.determiner == "the" and self.words(variable, "noun"):
                found[variable] = f"the_{entity.name}"
        uses = Counter(found.values())
        return {v: constant(w) for v, w in found.items() if uses[w] == 1 or w in _SPEAKERS}

    def force(self, variable: str) -> Force:
        if variable in self.groups:
            definite = all(self.force(v) is Force.DEFINITE for v in self.leaves(variable))
            return Force.DEFINITE if definite else Force.INDEFINITE
        pronoun = self.pronoun(variable)
        if pronoun == "one" and self._determiners.get(variable):
            pronoun = None
        elif pronoun == "no":
            return Force.INDEFINITE
        # "We all" is no more than "we".
        if force := _FORCES.get(pronoun or self._determiners.get(variable) or ""):
            return force
        if pronoun or self.name(variable) or self.is_possessed(variable):
            return Force.DEFINITE
        return Force.INDEFINITE

    def _share_out(self, group: Predicate) -> bool:
        """Settle whom a group's opening word is for, and say whether the group is negative."""
        members = [member for member in group.args[1:] if member in self._determiners]
        if not members:
            return False
        determiners = self._determiners
        opener = determiners[members[0]]
        if opener in ("both", "either", "neither"):
            determiners[members[0]] = None
        elif opener in ("no", "every", "each", "any"):
            determiners.update({member: determiners[member] or opener for member in members})
        if all(determiners[member] == "no" for member in members):
            determiners.update(dict.fromkeys(members, "any"))
            return True
        return group.name == "nor"

    def _tie_clauses(self) -> None:
        above: dict[str, tuple[str, Tie]] = {}
        for event in self.form.events:
            for filler in participants(event):
                above.setdefault(filler, (event.variable, Tie.CONTENT))
        for position, link in enumerate(self.form.predicates):
            if link.pos is None and len(link.args) == 2 and link.rule != "coordination":
                owner = self.predicatives.get(position) or self.whole(link.args[0])
                above.setdefault(link.args[1], (owner, _tie(link)))
        members = {v for g, group in self.groups.items() if g[0] == "e" for v in group.args[1:]}
        for clause in self.clauses:
            if clause in members:
                continue
            if tie := above.get(clause) or self._enclosure(clause):
                self.dependents[tie[0]].append((clause, tie[1]))
            else:
                self.main_clauses.append(clause)

    def _enclosure(self, clause: str) -> tuple[str, Tie] | None:
        """No predicate links a relative or participial clause, but the offsets show where it is."""
        events = self.events_of(clause)
        if not events:
            return None
        start, end = min(e.start_char for e in events), max(e.end_char for e in events)
        phrases: list[Entity | Event] = [*self.form.entities, *self.form.events]
        around = [
            phrase
            for phrase in phrases
            if phrase.start_char <= start
            and end <= phrase.end_char
            and phrase.end_char - phrase.start_char > end - start
        ]
        nearest = min(around, key=lambda phrase: phrase.end_char - phrase.start_char, default=None)
        return (self.whole(nearest.variable), Tie.ADJUNCT) if nearest else None


def slots(event: Event) -> list[str]:
    fillers = (event.subject, event.indirect_object, event.object, event.complement)
    return [filler for filler in fillers if filler]


def participants(event: Event) -> list[str]:
    """In order of scope, widest first."""
    return [*slots(event), *event.obliques]


def is_condition(predicate: Predicate) -> bool:
    return predicate.rule == "subordinator" and predicate.name in _CONDITIONALS


def _tie(link: Predicate) -> Tie:
    if is_condition(link):
        return Tie.EXCEPTION if link.name == "unless" else Tie.CONDITION
    if link.name in ("where", "when", "why"):
        return Tie.ADJUNCT
    supposes = link.name in ("even_if", "whether", "as_if", "as_though", "so_that", "lest")
    return Tie.ADJUNCT if link.rule == "subordinator" and not supposes else Tie.CONTENT
