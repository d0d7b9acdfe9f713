"""The eXtended WordNet dialect: another way to print a form.

It tags names in Penn style, gives every verb a subject and an object and no obliques, and keeps
*not*, modals and quantifiers, which our data model holds apart from the predicates.
"""

import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import count

from spacy_lfis.doc.axiom import Axiom
from spacy_lfis.doc.form import Event, LogicalForm, Predicate
from spacy_lfis.errors import LfisTypeError

Term = tuple[str, str, tuple[str, ...]]
"""A name, its tag and its arguments."""

_TAGS_BY_POS = {"n": "NN", "v": "VB", "a": "JJ", "r": "RB"}
_TAGS_BY_RULE = {
    "compound": "",
    "coordination": "CC",
    "genitive": "POS",
    "infinitive": "TO",
    "possessive": "POS",
    "pronoun": "NN",
}
_LEFT_OUT = frozenset({"your", "etc", "etc."})
_QUANTIFIERS = frozenset({"no", "all", "any", "some", "each", "every", "both", "another"})
_LEAD_IN = re.compile(r"\b(in order|so as|(?<!such )(?<!well )as(?: if| though)?) $")
_COMPARED = re.compile(r"[a-z]+(er|est)|worse|worst")
_NEGATION = re.compile(r"\bnot\b|n['’]t\b|\bcannot\b", re.IGNORECASE)


def to_xwn(form: LogicalForm | Axiom) -> str:
    """A form, or a gloss axiom as ``headword -> body``, in eXtended WordNet's dialect."""
    if isinstance(form, LogicalForm):
        return _written(_Writer(form, ()).terms())
    if not isinstance(form, Axiom):
        raise LfisTypeError(
            f"to_xwn takes a LogicalForm, such as sent._.logical_form, or an Axiom, "
            f"not a {type(form).__name__}."
        )
    head = form.head
    writer = _Writer(form.body, head.args)
    args = (*head.args, writer.fresh()) if head.pos == "v" and len(head.args) < 3 else head.args
    headword = (head.name, _TAGS_BY_POS[head.pos or "n"], args)
    return f"{_written([headword])} -> {_written(writer.terms())}".rstrip()


def _written(terms: list[Term]) -> str:
    return " ".join(
        f"{name.lower()}{':' if tag else ''}{tag}({', '.join(args)})" for name, tag, args in terms
    )


class _Writer:
    def __init__(self, form: LogicalForm, bound: tuple[str, ...]) -> None:
        self.form = form
        self.subject = next((variable for variable in bound if variable[0] == "x"), None)
        self.groups = [p for p in form.predicates if p.rule == "coordination"]
        used = {*bound, *(arg for predicate in form.predicates for arg in predicate.args)}
        self._unused = (f"x{n}" for n in count(1) if f"x{n}" not in used)

    def fresh(self) -> str:
        return next(self._unused)

    def terms(self) -> list[Term]:
        predicates = self.form.predicates
        arguments = self._arguments()
        before: dict[int, list[Term]] = defaultdict(list)
        for position, name, tag in self._kept_apart():
            before[position].append((name, tag, arguments[position][:1]))
        lead_ins = [self._lead_in(predicate) for predicate in predicates]
        covered = {offset for words in lead_ins for offset in words}
        terms: list[Term] = []
        for i, predicate in enumerate(predicates):
            terms += before[i]
            if predicate.start_char in covered or self._is_left_out(predicate):
                continue
            tag = _TAGS_BY_POS.get(predicate.pos or "") or _TAGS_BY_RULE.get(predicate.rule, "IN")
            if words := lead_ins[i]:
                name = self._text(words.start, words.stop).replace(" ", "_") + predicate.name
                terms.append((name, "IN", arguments[i]))
            else:
                terms.append((self._name(predicate), tag, arguments[i]))
        return terms

    def _text(self, start: int, end: int) -> str:
        return self.form.text[max(0, start - self.form.start_char) : end - self.form.start_char]

    def _name(self, predicate: Predicate) -> str:
        """Comparatives and superlatives stay as written."""
        written = self._text(predicate.start_char, predicate.end_char).lower()
        return (
            written
            if predicate.pos in ("a", "r") and _COMPARED.fullmatch(written)
            else predicate.name
        )

    def _lead_in(self, predicate: Predicate) -> range:
        """The characters that make one name with a preposition: *as if* with, *in order* to."""
        start = predicate.start_char
        is_link = predicate.rule in ("preposition", "infinitive")
        words = _LEAD_IN.search(self._text(start - 16, start).lower()) if is_link else None
        return range(start - len(words[0]) if words else start, start)

    def _is_left_out(self, predicate: Predicate) -> bool:
        """Words of a definition that say nothing of the headword: *one's*, *your*, *etc.*"""
        if self.subject is None:
            return False
        is_ones = predicate.name == "'s" and predicate.args[1] == self.subject
        return predicate.name in _LEFT_OUT or is_ones

    def _arguments(self) -> list[tuple[str, ...]]:
        predicates = self.form.predicates
        arguments = [predicate.args for predicate in predicates]
        verbs = {p.args[0]: i for i, p in enumerate(predicates) if p.pos == "v"}
        for event in self.form.events:
            slots = arguments[verbs[event.variable]] = self._slots(event)
            # In "become hard", the adjective is said of the filler of the object slot.
            if event.object is None and slots[2][0] == "x":
                for i in event.predicatives:
                    if predicates[i].args[0] == event.subject:
                        arguments[i] = (slots[2], *arguments[i][1:])
        shared = self._shared_modifiers()
        for i, predicate in enumerate(predicates):
            first = arguments[i][0]
            if predicate.rule == "possessive":
                arguments[i] = (first, self._possessor(first))
            elif (first, predicate.rule) in shared:
                arguments[i] = (shared[first, predicate.rule], *arguments[i][1:])
        return arguments

    def _shared_modifiers(self) -> dict[tuple[str, str], str]:
        """By member and kind of modifier, the group that the dialect says it of.

        That is so where the members stand side by side: *fall or sink heavily*, *a copy or model
        of it*.
        """
        predicates = self.form.predicates
        places = {p.args[0]: i for i, p in enumerate(predicates) if p.pos in ("n", "v")}
        objects = {event.variable: event.object for event in self.form.events}
        shared: dict[tuple[str, str], str] = {}
        for group, *members in (predicate.args for predicate in self.groups):
            first, last = members[0], members[-1]
            if not places.keys() >= {first, last} or objects.get(first) != objects.get(last):
                continue
            if places[last] - places[first] == len(members):
                shared.update({(last, "adverb"): group, (last, "preposition"): group})
                shared[first, "adjective"] = group
        return shared

    def _possessor(self, possessed: str) -> str:
        """*Greece or its people*. Otherwise the headword's subject, or a variable of its own."""
        first_members = (group.args[1] for group in self.groups if possessed in group.args[2:])
        return next(first_members, self.subject) or self.fresh()

    def _slots(self, event: Event) -> tuple[str, ...]:
        """An infinitive is linked by *to* alone, and leaves the object slot to a filler."""
        complement = event.complement
        if any(p.rule == "infinitive" and p.args[1] == complement for p in self.form.predicates):
            complement = None
        objects = [v for v in (event.object, event.indirect_object, complement) if v]
        return (event.variable, event.subject, *(objects or [self.fresh()]))

    def _kept_apart(self) -> Iterator[tuple[int, str, str]]:
        """Modals, negations and quantifiers: the position that each stands before, name and tag."""
        form = self.form
        events = {event.variable: event for event in form.events}
        determiners = {entity.variable: entity.determiner for entity in form.entities}
        # An event is also negated by "never" or "no dog", which print as themselves.
        negations = len(_NEGATION.findall(form.text))
        for i, predicate in enumerate(form.predicates):
            variable = predicate.args[0]
            event = events.get(variable) if predicate.pos == "v" else None
            if event and event.modal:
                yield i, event.modal, "RB"
            is_denied = i in form.denied and i - 1 not in form.denied
            if negations and (is_denied or (event and event.negated)):
                negations -= 1
                yield i, "not", "RB"
            if (determiner := determiners.pop(variable, None)) and determiner in _QUANTIFIERS:
                yield i, determiner, "JJ"
