"""Words that are left out because they were just said: *a blue one*, *Bo did too*, *On Friday*."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from spacy_lfis.entailment.formulas import OBJECT
from spacy_lfis.entailment.scope.phrases import (
    Clause,
    Force,
    Modifier,
    Phrase,
    Sentence,
    Stance,
    with_participants,
)
from spacy_lfis.entailment.vocabulary import words
from spacy_lfis.lexicon.words import lexicon

_MANNERS = words("well badly fine better best poorly")
_DEEDS = words("everything something anything nothing all what")
_DEEPEST = 3


def fill_gaps(sentences: Sequence[Sentence]) -> bool:
    """Complete the last sentence from itself and those before it, and say if anything changed."""
    filled = _fill_nouns(sentences) | _fill_relatives(sentences)
    return filled | _fill_verbs(sentences) | _fill_fragment(sentences)


def _fill_nouns(sentences: Sequence[Sentence]) -> bool:
    """*A blue one*, after *a red car*."""
    filled = False
    nouns: list[Phrase] = []
    for sentence in sentences:
        roles = {p: c.subject is p for c in sentence.clauses.values() for p in c.scoped}
        for phrase in sorted(dict.fromkeys(sentence.phrases.values()), key=lambda p: p.start):
            is_one = "one" in (phrase.pronoun, phrase.noun and phrase.noun.word)
            if not is_one and phrase.noun and phrase.real and not (phrase.name or phrase.pronoun):
                nouns.append(phrase)
            elif is_one and len({noun.noun for noun in nouns}) == 1 and sentence is sentences[-1]:
                if phrase.determiner or roles.get(phrase) is False:
                    noun = phrase.noun = nouns[0].noun
                    kept = [m for m in phrase.modifiers if all(s.word != "one" for s in m.symbols)]
                    phrase.modifiers = [*kept, Modifier((noun,) if noun else ())]
                    phrase.words = phrase.words - {"one"} | {noun.word if noun else ""}
                    phrase.pronoun, filled = None, True
    return filled


def _fill_relatives(sentences: Sequence[Sentence]) -> bool:
    """*Ada spoke to everyone that Bo did*."""
    clauses = [clause for clause in sentences[-1].clauses.values() if not clause.members]
    filled = False
    for clause in (c for c in clauses if c.verb.word == "do" and not c.modifiers):
        head = clause.role(OBJECT)
        if not head or head.start > clause.subject.start or head.pronoun in _DEEDS:
            continue
        models = [
            c for c in clauses if c is not clause and head in c.scoped and c.subject is not head
        ]
        if len(models) == 1 and (
            head.pronoun or (head.noun and head.noun.word in lexicon().persons)
        ):
            _fill(clause, with_participants(models[0], {models[0].subject: clause.subject}))
            filled = True
    return filled


def _fill_verbs(sentences: Sequence[Sentence]) -> bool:
    """*Bo did too*, after *Ada spoke to Cy*."""
    filled = False
    model: Clause | None = None
    for sentence in sentences:
        clauses = [clause for clause in sentence.clauses.values() if not clause.members]
        owners: tuple[Clause | Phrase, ...] = (*clauses, *sentence.phrases.values())
        links = [link for o in owners for m in o.modifiers for link in m.links]
        links += [link for clause in clauses for link in clause.roles]
        adverbial = (Stance.ADJUNCT, Stance.REASON)
        inner = {k.target for k in links if not (k.word and k.stance in adverbial)}
        inner |= {leaf for group in inner if isinstance(group, Clause) for leaf in group.leaves()}
        for clause in sorted(set(clauses) - inner, key=lambda c: (c.start, c.variable)):
            if not _is_elliptical(clause, model):
                model = clause
            elif model and sentence is sentences[-1]:
                _fill_both_ways(clause, _meant(model, clause))
                filled = True
    # "Said that Ada left, and that Bo did too"
    for group in (clause for clause in sentences[-1].clauses.values() if clause in inner):
        for before, clause in pairwise(group.members):
            if not (before.members or clause.members) and _is_elliptical(clause, before):
                _fill_both_ways(clause, before)
                filled = True
    return filled


def _is_elliptical(clause: Clause, model: Clause | None) -> bool:
    if clause.roles or clause.predicate or clause.predicatives or clause.existential:
        return False
    said = {symbol.word for modifier in clause.modifiers for symbol in modifier.symbols}
    if clause.verb.word == "be":
        is_fitting = model is not None and (model.progressive or model.verb.word == "be")
        return (
            is_fitting
            and not any(modifier.links for modifier in clause.modifiers)
            and not said - {"so"}
        )
    return clause.verb.word in ("do", "have") and said.isdisjoint(_MANNERS)


def _meant(model: Clause, clause: Clause) -> Clause:
    """In *Ada wanted to leave, and she did*, the leaving."""
    inner = [k.target for k in model.roles if isinstance(k.target, Clause)]
    is_same = clause.subject.referent is model.subject.referent
    if is_same and inner and inner[0].subject is model.subject and not inner[0].members:
        return inner[0]
    return model


def _fill_both_ways(clause: Clause, model: Clause) -> None:
    """*Ada washed her car, and so did Bo* may mean Ada's car or his own."""
    things = (p for p in model.scoped if p.force is Force.INDEFINITE and not p.members)
    others = {thing: replace(thing) for thing in things} | {model.subject: clause.subject}
    strict = with_participants(model, others)
    swaps = _own_things(model, model.subject.referent, clause.subject, _DEEPEST)
    if not swaps or clause.negated:
        _fill(clause, strict)
        return
    readings = [replace(clause, conditions=[]) for _ in range(2)]
    _fill(readings[0], strict)
    _fill(readings[1], with_participants(model, others | swaps))
    clause.members, clause.modifiers = readings, []


def _own_things(model: Clause, old: Phrase, new: Phrase, depth: int) -> dict[Phrase, Phrase]:
    """The pronouns for the old subject, and what it possesses, with the new subject's instead."""
    swaps: dict[Phrase, Phrase] = {}
    for link in model.roles:
        if isinstance(link.target, Clause) and depth:
            swaps |= _own_things(link.target, old, new, depth - 1)
    for phrase in model.scoped:
        if phrase.pronoun and phrase.antecedent is old:
            swaps[phrase] = new
        owned = [m for m in phrase.modifiers if m.links and m.links[0].word == "'s"]
        owner = owned[0].links[0].target if owned else None
        if isinstance(owner, Phrase) and owner.pronoun and owner.antecedent is old:
            own = Modifier(links=[replace(owned[0].links[0], target=new)])
            modifiers = [own if m is owned[0] else m for m in phrase.modifiers]
            swaps[phrase] = replace(phrase, modifiers=modifiers, antecedent=None)
    return swaps


def _fill(clause: Clause, copy: Clause) -> None:
    own = [m for m in clause.modifiers if all(symbol.word != "so" for symbol in m.symbols)]
    if clause.verb.word == "have" and clause.tense == "present":
        clause.tense = copy.tense
    clause.verb, clause.roles, clause.predicate = copy.verb, copy.roles, copy.predicate
    clause.predicatives, clause.modifiers = copy.predicatives, copy.modifiers_with(own)
    clause.scoped = list(dict.fromkeys([*clause.scoped, *copy.scoped]))
    clause.topic = clause.subject


def _fill_fragment(sentences: Sequence[Sentence]) -> bool:
    """*On Friday*, or *And to Bo*, after *Ada spoke to Cy*."""
    fragment, models = sentences[-1], sentences[0].main
    if fragment.clauses or len(models) != 1 or not fragment.understood:
        return False
    model = models[0]
    holders = [
        p
        for p in fragment.phrases.values()
        if p.modifiers and not (p.noun or p.start or p.name or p.pronoun or p.amount)
    ]
    own = [modifier for holder in holders for modifier in holder.modifiers]
    is_plain = model.asserted and not (model.members or model.negated)
    if not (is_plain and own and all(m.links and m.links[0].word and not m.denied for m in own)):
        return False
    for holder in holders:
        holder.modifiers = []
    fragment.main.append(replace(model, modifiers=model.modifiers_with(own)))
    return True
