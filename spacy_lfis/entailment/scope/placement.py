"""Give a sentence its plain scope: which box each clause belongs in, and with what standing.

A denied event has no variable to which anything could be linked. Where something must be, or where
the denial is not the writer's own, a *marker* stands in: the bare verb, with ``not`` in its
standing.
"""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from spacy_lfis.entailment.formulas import OBJECT, WORDED, Box, Symbol
from spacy_lfis.entailment.scope.phrases import (
    Clause,
    Force,
    Link,
    Modifier,
    Phrase,
    Sentence,
    Stance,
)
from spacy_lfis.entailment.scope.quantifiers import Quantifiers, Setting, Steps
from spacy_lfis.entailment.scope.standing import (
    Place,
    can_deny,
    denied_standing,
    is_fact,
    standing,
)

# Lists and quantifiers that are read twice multiply. Real sentences take about 10 steps a word.
_STEPS_PER_PREDICATE = 300
_PLAIN = (Force.DEFINITE, Force.SPECIFIC, Force.INDEFINITE)


class _Tie(NamedTuple):
    """The atoms that still lack a clause's event, as their last argument."""

    symbols: tuple[Symbol, ...] = ()
    args: Sequence[str] = ()

    def close(self, event: str, box: Box) -> None:
        box.conditions += [symbol(*self.args, event) for symbol in self.symbols]


_NO_TIE = _Tie()


def formula(sentence: Sentence, setting: Setting, supposed: bool = False) -> Box:
    """A sentence that is not understood, or too involved, says only that it was so worded."""
    variables = (*sentence.phrases, *sentence.clauses)
    scoping = _Scoping(setting, max((int(v[1:]) for v in variables), default=0))
    pending = [scoping.sentence(sentence, supposed)]
    for _ in range(_STEPS_PER_PREDICATE * (sentence.size + 10) * sentence.understood):
        if not pending:
            denials = (box for box in scoping.root.boxes() if box.kind == "not")
            if all(box.conditions for box in denials):
                return scoping.root
            break
        if (steps := next(pending[-1], None)) is None:
            pending.pop()
        else:
            pending.append(steps)
    for phrase in sentence.phrases.values():
        setting.cast.pop(phrase, None)
    return Box(conditions=[WORDED("sentence", sentence.wording)])


class _Scoping(Quantifiers):
    def sentence(self, sentence: Sentence, supposed: bool) -> Steps:
        tense = "present" if self.setting.for_proof else None
        top = replace(self.top, supposed=supposed, tense=tense)
        for clause in sentence.main:
            yield self._clause(clause, top, _NO_TIE)
        # Main clauses reach nearly everything. The rest is fragments and names called out.
        rest = [p for p in sentence.phrases.values() if p.modifiers or p.name or p.members]
        inner = {link.target for p in rest for m in p.modifiers for link in m.all_links()}
        for phrase in sorted(rest, key=lambda p: (p in inner, p.start, not p.members)):
            if phrase in self.reached or not phrase.real:
                continue
            is_plain = all(part.force in _PLAIN for part in (phrase, *phrase.leaves()))
            if is_plain or (phrase.modifiers and not self.setting.for_proof):
                yield self.quantify(phrase, top, partial(self._name, phrase))
            else:  # "No problem" does not say that there is none anywhere.
                self.root.conditions.append(WORDED("sentence", sentence.wording))

    def _name(self, phrase: Phrase, place: Place) -> Steps:
        if phrase.name and not phrase.modifiers:
            place.box.conditions.append(Symbol("named")(place.terms[phrase]))
        yield from ()

    def _clause(self, clause: Clause, place: Place, tie: _Tie) -> Steps:
        if clause in place.above:
            return
        place = replace(place, above=place.above | {clause})
        for condition, holds in clause.conditions:
            supposition, then = place.box.implication()
            home = replace(place.supposing(supposition), denied=True)
            yield self._clause(condition, home if holds else home.negation(), _NO_TIE)
            place = replace(place, box=then, terms=home.terms.new_child(), supposed=True)
        if clause.members:
            yield self.quantify_each(clause.scoped, place, partial(self._list, clause, tie))
        else:
            yield self._event(clause, place, tie)

    def _list(self, clause: Clause, tie: _Tie, place: Place) -> Steps:
        count = len(clause.members)
        boxes = place.box.choices(count) if clause.disjunctive else [place.box] * count
        for member, box in zip(clause.members, boxes, strict=True):
            inner = place.supposing(box) if clause.disjunctive else place
            if clause.modifiers:
                member = replace(member, modifiers=[*member.modifiers, *clause.modifiers])
            if any(phrase.force is Force.NEGATIVE for phrase in clause.scoped):
                inner = replace(inner, supposed=inner.supposed or clause.members[0].asserted)
            yield self._clause(member, inner, tie)

    def _event(self, clause: Clause, place: Place, tie: _Tie) -> Steps:
        place = replace(place, tense=clause.tense or place.tense, lends_tense=clause.existential)
        fresh = (p for p in (*clause.scoped, clause.predicate) if p and p not in place.terms)
        has_negative = any(
            Force.NEGATIVE in (p.force, *(m.force for m in p.members)) for p in fresh
        )
        label = standing(clause, place)
        if clause.negated or has_negative:
            is_denial = can_deny(clause, place)
            reasons = [m for m in clause.modifiers if _has(m, Stance.REASON)]
            is_repeated = clause.negated and not (is_denial or self.setting.for_proof)
            if (tie.symbols or not is_denial or (reasons and clause.negated)) and not is_repeated:
                marker = self._marker(clause, place, tie)
                if clause.negated:
                    clause = _without(clause, reasons)
                    yield self.quantify_each(
                        [clause.topic] if clause.topic and reasons else [],
                        place,
                        partial(self.describe, marker, reasons),
                    )
            if is_denial:
                tie = _NO_TIE
            elif clause.negated:
                label = denied_standing(clause, place)
                if is_repeated:  # to_fol's marker is the whole clause.
                    said = standing(clause, place, negated=True)
                    yield self._participants(
                        replace(clause, negated=False), place.at(place.box), tie, said
                    )
        if has_negative or not is_fact(clause, place):
            for link in clause.links():
                if link.stance is Stance.FACTIVE or (has_negative and link.word):
                    yield self._project(link, clause, place)
        yield self._participants(clause, place, tie, label)

    def _marker(self, clause: Clause, place: Place, tie: _Tie) -> str:
        subject = clause.subject
        known = place.terms.get(subject) or (None if subject.antecedent else subject.name)
        event = self.declare(clause.variable, place.box)
        doer = known or self.declare("x0", place.box)
        place.box.conditions.append(clause.verb(event, doer, standing(clause, place, negated=True)))
        tie.close(event, place.box)
        return event

    def _project(self, link: Link, clause: Clause, place: Place) -> Steps:
        """*Nobody knew that Bo left* takes his leaving for granted."""
        target = link.target
        if isinstance(target, Clause) and target.asserted and not place.content:
            others = [phrase for leaf in target.leaves() for phrase in leaf.scoped]
            if not any(p.pronoun or p.possessed or p in clause.scoped for p in others):
                yield self._clause(target, place.at(place.box), _NO_TIE)

    def _participants(self, clause: Clause, place: Place, tie: _Tie, label: str) -> Steps:
        if not clause.negated:
            groups = [phrase for phrase in clause.scoped if phrase.members]
            is_one_event = all(
                leaf.force in _PLAIN and not (leaf.excluded or leaf.only)
                for phrase in clause.scoped
                for leaf in (phrase, *phrase.leaves())
            )
            if groups and clause.collective and is_one_event:
                place = place.at(place.box)
                place.terms[clause] = self.declare(clause.variable, place.box)
            wide = clause.scoped[: clause.scoped.index(clause.topic) + 1] if clause.topic else []
        else:
            specific = [] if place.supposed else clause.scoped
            wide = [p for p in specific if p.force is Force.SPECIFIC]
            wide = [clause.topic, *wide] if clause.topic else wide
        return self.quantify_each(wide, place, partial(self._predication, clause, tie, label))

    def _predication(self, clause: Clause, tie: _Tie, label: str, place: Place) -> Steps:
        """All that follows the topic."""
        fact = is_fact(clause, place)
        if clause.negated:
            beside = [m for m in clause.modifiers if _is_unlinked_fact(m)]
            clause = _without(clause, beside)
            for link in clause.links():
                yield self._settle(link, fact, place)
            yield self.describe("", beside, place)
            place = replace(place.negation(), supposed=place.supposed or fact)
        place = replace(place, real=place.real and fact)
        yield self.quantify_each(clause.scoped, place, partial(self._verb, clause, tie, label))

    def _settle(self, link: Link, fact: bool, place: Place) -> Steps:
        """What a clause below a denied verb leaves standing outside the denial."""
        target = link.target
        if not isinstance(target, Clause) or place.content:
            return
        inner = place.at(place.box)
        if link.two_way and fact and not target.members:
            negated = target.negated != (link.stance is not Stance.FAILURE)
            yield self._clause(
                replace(target, negated=negated), replace(inner, supposed=True), _NO_TIE
            )
        elif link.stance in (Stance.FACTIVE, Stance.ADJUNCT) and target.asserted:
            yield self._clause(target, inner, _NO_TIE)

    def _verb(self, clause: Clause, tie: _Tie, label: str, place: Place) -> Steps:
        fact = is_fact(clause, place)
        subject = place.terms[clause.subject]
        is_copula = clause.verb.word == "be" and fact
        is_timeless = is_copula and place.tense in self.setting.timeless
        is_timeless &= self.setting.for_proof or clause.tense is not None
        roles, modifiers = clause.roles, clause.modifiers
        equates = is_timeless if self.setting.for_proof else is_copula
        equates &= not (clause.subject.members and clause.collective)
        below = replace(
            place, supposed=(place.supposed or place.denied) and fact, lends_tense=False
        )
        if clause.predicate and equates:
            yield self.predicate(subject, clause.predicate, below)
        elif clause.predicate:
            roles = [Link((OBJECT,), clause.predicate), *roles]
        if is_timeless:
            if self.setting.for_proof and not clause.predicatives:
                located = [m for m in modifiers if _is_prepositional(m)]
                yield self.describe(subject, located, below)
                modifiers = [modifier for modifier in modifiers if modifier not in located]
            yield self._predicatives(clause, None, below)
            says_more = roles or tie.symbols or any(not _is_unlinked(m) for m in modifiers)
            says_some = clause.predicate or clause.predicatives or clause.existential
            if not says_more and (says_some or modifiers != clause.modifiers):
                yield self.describe("", modifiers, below)
                return
        event = place.terms.get(clause) or self.declare(clause.variable, place.box)
        tie.close(event, place.box)
        place.box.conditions.append(clause.verb(event, subject, label))
        if not fact:
            below = replace(below, real=False, uncertain=True)
        for link in roles:
            yield self.relate(link, (event,), below)
        yield self._predicatives(clause, event, below)
        yield self.describe(event, modifiers, below)

    def _predicatives(self, clause: Clause, event: str | None, place: Place) -> Steps:
        for modifier in clause.predicatives:
            about = modifier.about or clause.subject

            def say(inner: Place, modifier: Modifier = modifier, about: Phrase = about) -> Steps:
                return self.describe(inner.terms[about], [modifier], inner, event)

            yield self.quantify(about, place, say)

    def link_clause(self, link: Link, clause: Clause, args: Sequence[str], place: Place) -> Steps:
        tie, stance = _Tie(link.symbols, args), link.stance
        holds = not (place.content or place.uncertain)
        place = replace(place, uncertain=False, lends_tense=False)
        content = replace(place, content=True, real=False)
        if stance in (Stance.ADJUNCT, Stance.REASON):
            yield self._clause(clause, place, tie)
        elif stance in (Stance.DENIAL, Stance.FAILURE):
            for leaf in clause.leaves():
                self._marker(replace(leaf, negated=False), content, tie)
            if stance is Stance.FAILURE and holds:
                yield self._clause(clause, replace(place.negation(), supposed=True), _NO_TIE)
            else:
                yield self._clause(clause, content.negation(), tie)
        elif holds and stance is not Stance.CONTENT:
            yield self._clause(clause, replace(place, supposed=True), tie)
        else:
            yield self._clause(clause, content, tie)


def _without(clause: Clause, modifiers: list[Modifier]) -> Clause:
    return replace(clause, modifiers=[m for m in clause.modifiers if m not in modifiers])


def _has(modifier: Modifier, stance: Stance) -> bool:
    return any(link.stance is stance for link in modifier.links)


def _is_unlinked(modifier: Modifier) -> bool:
    return bool(modifier.links) and not (modifier.symbols or modifier.links[0].symbols)


def _is_unlinked_fact(modifier: Modifier) -> bool:
    """*Smiling* in *Smiling, she did not wave*."""
    if not _is_unlinked(modifier):
        return False
    target = modifier.links[0].target
    return isinstance(target, Clause) and target.asserted


def _is_prepositional(modifier: Modifier) -> bool:
    links = list(modifier.all_links())
    return bool(links) and all(link.word and isinstance(link.target, Phrase) for link in links)
