"""What a flat form implies about its structure: which predicates describe what."""

from collections import defaultdict
from itertools import pairwise

from spacy_lfis.doc.form import Entity, Event, LogicalForm, Predicate
from spacy_lfis.entailment.formulas import Symbol
from spacy_lfis.entailment.scope.amounts import read_amounts
from spacy_lfis.entailment.scope.phrases import Clause, Phrase
from spacy_lfis.entailment.scope.wording import Wording
from spacy_lfis.entailment.vocabulary import UNITS, words

# A passive and its active must name the same people.
NOMINATIVES = {"me": "I", "him": "he", "her": "she", "us": "we", "them": "they", "whom": "who"}
_DIMENSIONS = words("tall high long wide deep thick old young short heavy early late")


class Outline:
    """Holds an empty phrase or clause for each variable, for the readers to fill."""

    def __init__(self, form: LogicalForm, for_proof: bool) -> None:
        self.form = form
        self.for_proof = for_proof
        self.wording = Wording(form)
        self.amounts = read_amounts(form, self.wording, for_proof)
        self.whole = self.amounts.whole
        self.silent = self.amounts.silent
        """Predicates that some construction has taken over."""
        self.events = {event.variable: event for event in form.events}
        self.entities = {entity.variable: entity for entity in form.entities}
        self.groups = {p.args[0]: p for p in form.predicates if p.rule == "coordination"}
        self.verbs = {p.args[0]: p for p in form.predicates if p.pos == "v"}
        self.arguments = {self.whole(v) for word in form.predicates for v in word.args[1:]}
        compounds = (word for word in form.predicates if word.rule == "compound")
        self.parts = {
            self.whole(part)
            for word in compounds
            for part in word.args[1:-1]
            if self.whole(part) != self.whole(word.args[0])
        }
        """*Dog* in *dog food*."""
        self.measures = {
            word: self.whole(unit.args[0])
            for unit, word in pairwise(form.predicates)
            if unit.name in UNITS and word.pos in ("a", "r") and word.name in _DIMENSIONS
            if unit.end_char + 1 == word.start_char and unit.args[0] != word.args[0]
        }
        """The metres of *ten metres wide*, by the adjective."""
        self.arguments.update(self.measures.values())
        self.denied = {form.predicates[position] for position in form.denied}
        self.predicatives = {
            form.predicates[position]: event.variable
            for event in form.events
            for position in event.predicatives
        }
        self.choices = {
            form.predicates[position]: (number, choice)
            for number, choices in enumerate(form.alternatives)
            for choice, positions in enumerate(choices)
            for position in positions
        }
        self._said_of: defaultdict[str, list[Predicate]] = defaultdict(list)
        self.phrases: dict[str, Phrase] = {}
        self.clauses: dict[str, Clause] = {}
        for predicate in form.predicates:
            if predicate.pos != "v" and predicate.rule != "coordination":
                owner = self.predicatives.get(predicate) or self.whole(predicate.args[0])
                self._said_of[owner].append(predicate)
            for variable in map(self.whole, predicate.args):
                if variable in self.events or (variable[0] == "e" and variable in self.groups):
                    self.clauses.setdefault(variable, Clause(variable))
                else:
                    self.phrases.setdefault(variable, Phrase(variable))
        self.linked: set[str] = set()
        """The clauses that some link leads to."""

    def said_of(self, variable: str, *rules: str) -> list[Predicate]:
        found = (word for word in self._said_of.get(variable, ()) if word not in self.silent)
        return [word for word in found if not rules or word.rule in rules]

    def phrase(self, variable: str) -> Phrase:
        variable = self.whole(variable)
        return self.phrases.setdefault(variable, Phrase(variable))

    def target(self, variable: str) -> Phrase | Clause:
        if variable not in self.clauses:
            return self.phrase(variable)
        self.linked.add(variable)
        return self.clauses[variable]

    def events_of(self, clause: Clause) -> list[Event]:
        return [self.events[leaf.variable] for leaf in clause.leaves()]

    def extent(self, clause: Clause) -> tuple[int, int]:
        events = self.events_of(clause)
        starts, ends = [e.start_char for e in events], [e.end_char for e in events]
        return min(starts, default=0), max(ends, default=0)

    def is_own(self, phrase: Phrase, event: Event) -> bool:
        """Whether a phrase stands in the event's clause or list, and is not borrowed from above."""
        clause = self.clauses[event.variable]
        lists = (self.clauses[v] for v in self.groups if v in self.clauses)
        extents = map(self.extent, (clause, *(c for c in lists if clause in c.members)))
        return any(start <= phrase.start < end for start, end in extents)

    def enclosure(self, clause: Clause) -> str | None:
        """No predicate links a relative or participial clause, but the offsets show where it is."""
        start, end = self.extent(clause)
        phrases: list[Entity | Event] = [*self.form.entities, *self.form.events]
        around = [
            phrase
            for phrase in phrases
            if phrase.start_char <= start
            and end <= phrase.end_char
            and phrase.end_char - phrase.start_char > end - start
        ]
        nearest = min(around, key=lambda phrase: phrase.end_char - phrase.start_char, default=None)
        return self.whole(nearest.variable) if nearest else None

    def symbol(self, predicate: Predicate) -> Symbol:
        name = predicate.name
        if predicate.rule == "pronoun":
            name = NOMINATIVES.get(name, name)
        pos = predicate.pos or {"pronoun": "pron", "possessive": "poss"}.get(predicate.rule, "p")
        if self.for_proof:
            return Symbol("person" if name == "people" else name.lower(), pos)
        return Symbol(name, pos, sense=predicate.sense_number)
