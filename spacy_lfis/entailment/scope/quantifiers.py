"""Noun phrases as quantifiers: each opens the boxes in which the rest of its clause is said.

The walk is written as recursion and run without it. A method gives ``Steps``, and yields the steps
of each method that it would call.
"""

from abc import ABC, abstractmethod
from collections import ChainMap
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any

from spacy_lfis.entailment.formulas import EQUALS, PARTICULAR, REAL, WORDED, Box, Symbol
from spacy_lfis.entailment.scope.phrases import Clause, Force, Link, Modifier, Phrase
from spacy_lfis.entailment.scope.standing import Place

Steps = Iterator[Any]
Then = Callable[[Place], Steps]


@dataclass(frozen=True)
class Setting:
    for_proof: bool = False
    """Keep apart all that a proof must not confuse, beyond what ``to_fol`` has symbols for."""
    prefix: str = ""
    """Starts the names of the outermost entities."""
    closed: bool = True
    """Whether those are variables. If not, they are constants that later sentences can use."""
    timeless: frozenset[str] = frozenset(["present"])
    """The tenses in which *be* says what its subject is."""
    cast: dict[Phrase, str] = field(default_factory=dict)
    """The term of each phrase outside every box, in this sentence and those before it."""


class Quantifiers(ABC):
    def __init__(self, setting: Setting, highest_variable: int) -> None:
        self.root = Box()
        self.setting = setting
        self.top = Place(self.root, ChainMap())
        self.reached: set[Phrase | Clause] = set()
        self._used: set[str] = set()
        self._highest = highest_variable

    @abstractmethod
    def link_clause(self, link: Link, clause: Clause, args: Sequence[str], place: Place) -> Steps:
        """Relate the arguments to a clause."""

    def declare(self, variable: str, box: Box) -> str:
        """A phrase may be read twice, and gets a new variable each time."""
        while variable in self._used or variable[1:] == "0":
            self._highest += 1
            variable = f"{variable[0]}{self._highest}"
        self._used.add(variable)
        term = self.setting.prefix + variable if box is self.root else variable
        if box is not self.root or self.setting.closed:
            box.variables.append(term)
        return term

    def quantify_each(self, phrases: Sequence[Phrase], place: Place, then: Then) -> Steps:
        if not phrases:
            return then(place)
        return self.quantify(phrases[0], place, lambda p: self.quantify_each(phrases[1:], p, then))

    def quantify(self, phrase: Phrase, place: Place, then: Then) -> Steps:
        """Give the phrase a term, and go on in each place where the rest is said of that term."""
        self.reached.add(phrase)
        if phrase in place.terms:
            yield then(place)
        elif phrase.members:
            yield self._group(phrase, place, then)
        elif phrase.only:
            yield self._only(phrase, place, then)
        else:
            yield self._single(phrase, place, then)

    def _single(self, phrase: Phrase, place: Place, then: Then) -> Steps:
        force = phrase.force
        if force is Force.FREE_CHOICE and not (
            place.denied or place.supposed or place.content or place.bound
        ):
            force = Force.UNIVERSAL
        if force is Force.DEFINITE or phrase.antecedent:
            yield self._definite(phrase, place)
            yield then(place)
        elif force is Force.UNIVERSAL:
            if phrase.inhabited and not (self.setting.closed or place.denied):
                some = place.at(place.box)
                yield self._introduce(phrase, phrase.amount, some)
            yield self._every(phrase, place, then)
            yield self._exception(phrase, place.negation, then)
        elif force is Force.NEGATIVE:
            yield self._none(phrase, phrase.amount, place, then)
            yield self._exception(phrase, lambda: place.at(place.box), then)
        elif force in (Force.MOST, Force.GENERIC):
            yield self._most(phrase, place, then)
        else:
            inner = replace(place.at(place.box), bound=place) if force is Force.EXACT else place
            yield self._introduce(phrase, phrase.amount, inner)
            yield then(inner)
            if force is Force.EXACT:
                yield self._none(phrase, phrase.ceiling, place, then)

    def _introduce(self, phrase: Phrase, amount: Symbol | None, place: Place) -> Steps:
        term = place.terms[phrase] = self.declare(phrase.variable, place.box)
        if place.box is self.root:
            self.setting.cast.setdefault(phrase, term)
        if amount:
            place.box.conditions.append(amount(term))
        is_described = phrase.modifiers or phrase.pronoun
        if self.setting.for_proof and place.real and phrase.real and is_described:
            place.box.conditions.append(REAL(term))
        if phrase.exception:
            yield self.predicate(term, phrase.exception, place.negation())
        inner = place if phrase.real else replace(place, real=False)
        yield self.describe(term, phrase.modifiers, self._for_description(inner))

    def _for_description(self, place: Place) -> Place:
        return place if self.setting.for_proof or place.lends_tense else replace(place, tense=None)

    def _every(
        self, phrase: Phrase, place: Place, then: Then, guard: Symbol | None = None
    ) -> Steps:
        restriction, scope = place.box.implication()
        home = replace(place.supposing(restriction), denied=True)
        yield self._introduce(phrase, phrase.amount, home)
        if guard:
            restriction.conditions.append(guard(home.terms[phrase]))
        inner = replace(place, box=scope, terms=home.terms.new_child())
        yield then(replace(inner, bound=inner))

    def _none(self, phrase: Phrase, amount: Symbol | None, place: Place, then: Then) -> Steps:
        inner = place.negation()
        yield self._introduce(phrase, amount, replace(inner, supposed=True))
        yield then(replace(inner, bound=inner))

    def _exception(self, phrase: Phrase, enter: Callable[[], Place], then: Then) -> Steps:
        if phrase.exception:
            yield self.quantify(
                phrase.exception, enter(), partial(self._as, phrase, phrase.exception, then)
            )

    def _as(self, phrase: Phrase, other: Phrase, then: Then, place: Place) -> Steps:
        """Go on with ``other``'s term for the phrase."""
        inner = place.at(place.box)
        inner.terms[phrase] = place.terms[other]
        return then(inner)

    def _most(self, phrase: Phrase, place: Place, then: Then) -> Steps:
        """Some of them, with the very words that say which; or else all of them."""
        inner = place.at(place.box)
        yield self._introduce(phrase, phrase.amount, replace(inner, supposed=True))
        kind = "" if phrase.force is Force.GENERIC else "most_"
        worded = WORDED(inner.terms[phrase], kind + phrase.wording)
        if not self.setting.for_proof:
            inner.box.conditions += [worded] if kind else []
        else:
            as_worded, all_of_them = place.box.choices(2)
            as_worded.conditions.append(worded)
            yield self._every(phrase, place.at(all_of_them), then)
            if phrase.force is Force.GENERIC:
                yield self._every(phrase, place, then, PARTICULAR)
        yield then(inner)

    def _only(self, phrase: Phrase, place: Place, then: Then) -> Steps:
        yield self._single(phrase, place.at(place.box), then)
        condition, result = place.box.implication()
        home = replace(place.supposing(condition), denied=True)
        term = home.terms[phrase] = self.declare(phrase.variable, condition)
        yield then(home)
        yield self.predicate(term, replace(phrase, only=False), place.at(result))

    def _group(self, group: Phrase, place: Place, then: Then) -> Steps:
        if group.force is Force.NEGATIVE:
            place = place.negation()
        count = len(group.members)
        boxes = place.box.choices(count) if group.disjunctive else [place.box] * count

        def with_modifiers(inner: Place) -> Steps:
            yield self.describe(inner.terms[group], group.modifiers, inner)
            yield then(inner)

        for member, box in zip(group.members, boxes, strict=True):
            inner = place if box is place.box else place.at(box)
            if member.excluded:
                inner = inner.negation()
            yield self.quantify(member, inner, partial(self._as, group, member, with_modifiers))

    def _definite(self, phrase: Phrase, place: Place) -> Steps:
        """Leaves the phrase's term in the place."""
        cast, earlier = self.setting.cast, phrase.antecedent
        if earlier and earlier not in place.terms and earlier not in cast and not earlier.members:
            if earlier.force is Force.DEFINITE and earlier not in self.reached:
                self.reached.add(earlier)
                yield self._definite(earlier, place)
        term = earlier and (place.terms.get(earlier) or cast.get(earlier) or earlier.name)
        is_bound = bool(earlier and term and term != (cast.get(earlier) or earlier.name))
        is_described = not (phrase.name or phrase.pronoun)
        # A hypothesis may describe what it denies more fully than the premises do.
        if self.setting.for_proof and self.setting.closed and place.denied and is_described:
            if not (earlier and earlier.words <= phrase.words):
                term = None
            is_bound = True
        if not (term or phrase.name) and (is_bound or self._depends(phrase, place)):
            home = place if is_bound or not place.bound or self.setting.for_proof else place.bound
            yield self._introduce(phrase, phrase.amount, home)
            place.terms[phrase] = home.terms[phrase]
            return
        if is_bound and term:
            place.terms[phrase] = term
            yield self.describe(term, phrase.modifiers, replace(place, supposed=True))
            return
        is_new = phrase not in cast
        if is_new:
            cast[phrase] = term or phrase.name or self.declare(phrase.variable, self.root)
        term = place.terms[phrase] = cast[phrase]
        # A preposition after a name is the verb's, wherever the parser hung it. And what
        # passes for a name may be a kind, which an adjective narrows.
        local = [m for m in phrase.modifiers if not is_described and self._is_circumstance(m)]
        if is_new:
            top = replace(self.top, above=place.above, tense=place.tense).at(self.root)
            top.terms[phrase] = term
            self.root.conditions += [phrase.amount(term)] if phrase.amount else []
            if self.setting.for_proof and is_described:
                self.root.conditions.append(REAL(term))
            modifiers = [modifier for modifier in phrase.modifiers if modifier not in local]
            yield self.describe(term, modifiers, self._for_description(top))
        yield self.describe(term, local, place)

    def _is_circumstance(self, modifier: Modifier) -> bool:
        is_linked = any(link.word not in ("", "of") for link in modifier.links)
        return self.setting.for_proof and (is_linked or any(s.pos == "a" for s in modifier.symbols))

    def _depends(self, phrase: Phrase, place: Place) -> bool:
        """Whether a description varies with a quantifier above it: *every man's best friend*."""
        if not self.setting.for_proof:
            return place.bound is not None and any(
                symbol.pos == "poss" for modifier in phrase.modifiers for symbol in modifier.symbols
            )
        others: list[Phrase] = []
        for link in (link for modifier in phrase.modifiers for link in modifier.all_links()):
            if isinstance(link.target, Clause):
                others += [p for leaf in link.target.leaves() for p in leaf.scoped]
            elif isinstance(link.target, Phrase):
                others.append(link.target)
        terms = ((p.antecedent, place.terms.get(p.antecedent)) for p in others if p.antecedent)
        return any(term and term != self.setting.cast.get(earlier) for earlier, term in terms)

    def predicate(self, term: str, phrase: Phrase, place: Place) -> Steps:
        """Say that the term is what the phrase describes."""
        self.reached.add(phrase)
        if phrase.force is Force.NEGATIVE and phrase not in place.terms:
            place = place.negation()
        if phrase.members:
            count = len(phrase.members)
            boxes = place.box.choices(count) if phrase.disjunctive else [place.box] * count
            for member, box in zip(phrase.members, boxes, strict=True):
                inner = place.at(box)
                yield self.predicate(term, member, inner.negation() if member.excluded else inner)
        elif (
            phrase in place.terms
            or phrase.name
            or (phrase.pronoun and phrase.force is Force.DEFINITE)
        ):
            yield self.relate(
                Link((EQUALS,), replace(phrase, only=False) if phrase.only else phrase),
                (term,),
                place,
            )
        else:
            place.terms[phrase] = term
            if place.box is self.root:
                self.setting.cast.setdefault(phrase, term)
            place.box.conditions += [phrase.amount(term)] if phrase.amount else []
            is_quantified = phrase.force in (Force.UNIVERSAL, Force.MOST, Force.EXACT)
            if is_quantified or phrase.only or phrase.exception:
                place.box.conditions.append(WORDED(term, phrase.wording))
            yield self.describe(term, phrase.modifiers, place)

    def describe(
        self, term: str, modifiers: Sequence[Modifier], place: Place, event: str | None = None
    ) -> Steps:
        """With an event, each word holds in that event only."""
        args = (event, term) if event else (term,)
        for modifier in modifiers:
            inner = place.negation() if modifier.denied else place
            if modifier.choices:
                boxes = inner.box.choices(len(modifier.choices))
                for choice, box in zip(modifier.choices, boxes, strict=True):
                    yield self.describe(term, choice, inner.at(box), event)
            inner.box.conditions += [
                s._replace(indexed=bool(event))(*args) for s in modifier.symbols
            ]
            for link in modifier.links:
                yield self.relate(link, args, inner, indexed=bool(event))

    def relate(self, link: Link, args: Sequence[str], place: Place, indexed: bool = False) -> Steps:
        target = link.target
        if indexed:
            link = replace(link, symbols=tuple(s._replace(indexed=True) for s in link.symbols))
            link.symbols = tuple(s if s.pos else Symbol(f"{s.word}_in") for s in link.symbols)

        def add(inner: Place) -> Steps:
            other = target if isinstance(target, str) else inner.terms[target]
            ordered = (*args[:-1], other, args[-1]) if link.swapped else (*args, other)
            inner.box.conditions += [symbol(*ordered) for symbol in link.symbols]
            yield from ()

        if isinstance(target, Clause):
            return self.link_clause(link, target, args, place)
        if isinstance(target, str):
            return add(place)
        if link.absent:
            self.reached.add(target)
            place = replace(place.negation(), supposed=True)
            target = replace(target) if target.force is not Force.DEFINITE else target
        return self.quantify(target, place, add)
