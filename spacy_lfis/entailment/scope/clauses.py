"""Clauses: their participants in order of scope, their own negation, and their aspect."""

from dataclasses import replace

from spacy_lfis.doc.form import Event, Predicate
from spacy_lfis.entailment import vocabulary
from spacy_lfis.entailment.formulas import EQUALS, OBJECT, WITH, WORDED, Symbol, escape
from spacy_lfis.entailment.scope.modifiers import read_modifiers
from spacy_lfis.entailment.scope.nouns import REFLEXIVES
from spacy_lfis.entailment.scope.outline import Outline
from spacy_lfis.entailment.scope.phrases import Clause, Force, Link, Modifier, Phrase
from spacy_lfis.entailment.scope.stances import complement_links
from spacy_lfis.entailment.values import number
from spacy_lfis.entailment.vocabulary import words

_BE = words("be am is are was were been being 'm 're 's")
_HAVE = words("have has had 've")
_VERB_GROUP = _BE | _HAVE | words("do does did not never to ever even yet also still just all")
_TIMES = vocabulary.UNITS | words("morning afternoon evening night time weekend summer winter")
_SAME_IN_THE_PAST = words("read put cut set hit let shut hurt cost quit spread split cast")
_SCOPING = (Force.UNIVERSAL, Force.MOST, Force.EXACT)


def read_clause(clause: Clause, event: Event, outline: Outline, details: bool) -> None:
    verb = outline.verbs[event.variable]
    if event.name == "do" and event.object and outline.wording.before(verb.start_char, 1) == ["so"]:
        event = replace(event, subject=event.object, object=None)  # "And so did Bo"
    if event.name == "call" and event.complement in outline.entities and not event.object:
        event = replace(event, object=event.complement, complement=None)
    clause.verb, clause.start = outline.symbol(verb), verb.start_char
    clause.asserted, clause.mood = event.asserted, event.mood
    clause.modal, clause.tense = event.modal, event.tense
    said = outline.said_of(event.variable)
    names = {word.name for word in said if word not in outline.predicatives}
    clause.hedged = not vocabulary.HEDGES.isdisjoint(names)
    _read_roles(clause, event, outline)
    _read_aspect(clause, event, outline)
    _read_scope(clause, event, outline)
    _read_negation(clause, event, names, outline)
    read_adjuncts(clause, outline)
    extent = event.start_char, event.end_char
    predicatives = [w for w in outline.said_of(event.variable) if w in outline.predicatives]
    clause.predicatives = read_modifiers(predicatives, clause.verb, extent, outline)
    if not vocabulary.EXCLUSIVE.isdisjoint(names):
        clause.roles.append(Link((WORDED,), outline.wording.key(verb.start_char, event.end_char)))
    if details:
        clause.roles.append(Link((Symbol("voice"),), escape(event.voice)))
    _read_groups(clause, names, outline)


def read_adjuncts(clause: Clause, outline: Outline) -> None:
    """Conditions, adverbs, prepositions and subordinate clauses, of one verb or of a list."""
    events = outline.events_of(clause)
    negated = any(event.negated for event in events)
    fillers = {filler for event in events for filler in (event.object, event.complement)}
    kept = []
    for word in outline.said_of(clause.variable):
        last = word.args[-1]
        if word in outline.predicatives:
            continue
        if _is_condition(word, events, outline) and last in outline.clauses:
            outline.linked.add(last)
            clause.conditions.append((outline.clauses[last], word.name != "unless"))
        elif word.pos == "r" and word.name in vocabulary.SELDOM:
            clause.modifiers.append(Modifier((Symbol("often", "r"),)))
        elif word.pos == "r":
            is_idle = outline.for_proof and word.name in vocabulary.IDLE
            if not (is_idle or (negated and word.name in vocabulary.POLARITY | {"also"})):
                kept.append(word)
        elif word.name == "by" and any(e.voice == "passive" and e.subject == last for e in events):
            continue
        elif not (word.rule == "infinitive" and last in fillers):
            kept.append(word)
    governor = None if clause.members else clause.verb
    clause.modifiers += read_modifiers(kept, governor, outline.extent(clause), outline)
    for link in clause.links():
        if f"{clause.verb.word}_{link.word}" in vocabulary.INTENSIONAL_WITH_PREPOSITION:
            _imagine(link.target)


def _is_condition(word: Predicate, events: list[Event], outline: Outline) -> bool:
    if word.rule != "subordinator":
        return False
    if word.name == "when" and outline.for_proof:
        other = outline.events.get(word.args[-1])
        return bool(other) and all(e and e.tense == "present" for e in (*events, other))
    return word.name in vocabulary.CONDITIONS


def _imagine(target: Phrase | Clause | str) -> None:
    if isinstance(target, Phrase):
        for phrase in target.leaves():
            phrase.real = False


def _read_roles(clause: Clause, event: Event, outline: Outline) -> None:
    verb = event.name
    subject = outline.target(event.subject)
    if isinstance(subject, Clause):
        links = complement_links((EQUALS,), "", subject, outline)
        subject = Phrase("x0", modifiers=[Modifier(links=links)], real=False)
    clause.subject = subject
    for role in ("object", "indirect_object", "complement"):
        if not (filler := getattr(event, role)):
            continue
        symbol, target = Symbol(role), outline.target(filler)
        if isinstance(target, Clause):
            clause.roles += complement_links((symbol,), verb, target, outline)
            continue
        if target.pronoun in REFLEXIVES and target is not subject:
            target.antecedent, target.modifiers = subject, []
        if role != "object":
            clause.roles.append(Link((symbol,), target))
        elif verb == "be":
            clause.predicate = target
        else:
            clause.roles += _object_links(target, event, outline)
    prepositions = outline.said_of(event.variable, "preposition")
    governed = {outline.whole(word.args[-1]) for word in prepositions}
    for filler in dict.fromkeys(map(outline.whole, event.obliques)):
        is_taken = filler in governed or filler == subject.variable or filler in outline.clauses
        is_taken |= outline.for_proof and filler in outline.measures.values()
        if not is_taken and filler in outline.entities and _is_bare(filler, outline):
            clause.roles.append(Link((Symbol("oblique"),), outline.phrase(filler)))
    is_alone = not (event.object or event.complement) and event.voice == "active"
    if outline.for_proof and verb in vocabulary.ERGATIVE and is_alone:
        clause.roles.append(Link((OBJECT,), subject))
        clause.subject = Phrase("x0", real=False)


def _is_bare(variable: str, outline: Outline) -> bool:
    """Whether an oblique has no preposition anywhere, not even a silent one."""
    return not any(
        word.rule == "preposition"
        and outline.whole(word.args[-1]) == variable
        and word.name not in ("of", "at")
        for word in outline.wording.predicates(*_opening(variable, outline))
    )


def _opening(variable: str, outline: Outline) -> tuple[int, int]:
    start = outline.entities[variable].start_char
    return start - 15, start


def _object_links(target: Phrase, event: Event, outline: Outline) -> list[Link]:
    verb = event.name
    if verb in vocabulary.INTENSIONAL:
        _imagine(target)
    links = [Link((OBJECT,), target)]
    if verb in vocabulary.LACKING:
        absent = Link((WITH,), target, absent=True)
        return [absent] if outline.for_proof else [*links, absent]
    if verb in vocabulary.AVERSE and target.force is Force.INDEFINITE and not target.determiner:
        links.append(Link((WORDED,), target.wording or "as"))
    is_raised = verb not in vocabulary.TRUE_OBJECT and event.complement in outline.clauses
    has_predicate = event.predicatives or (event.complement or "e")[0] == "x"
    if outline.for_proof and (is_raised or (verb in vocabulary.SMALL_CLAUSE and has_predicate)):
        links[0].symbols = (Symbol("theme"),)
    return links


def _verb_group(verb: Predicate, outline: Outline) -> list[str]:
    """The auxiliaries and small adverbs right before a verb."""
    before = outline.wording.before(verb.start_char, 5)
    size = 0
    while size < len(before) and (
        before[-size - 1] in _VERB_GROUP or before[-size - 1][-2:] == "ly"
    ):
        size += 1
    return before[len(before) - size :]


def _read_aspect(clause: Clause, event: Event, outline: Outline) -> None:
    verb, wording = outline.verbs[event.variable], outline.wording
    group = _verb_group(verb, outline)
    written = wording.after(verb.start_char, 1)
    is_ing = bool(written) and written[0].endswith("ing") and written[0] != event.name
    clause.progressive = is_ing or "being" in group
    nearby = [*wording.before(verb.start_char, len(group) + 2), *wording.after(verb.end_char, 1)]
    subject = outline.entities.get(event.subject)
    is_inverted = subject is not None and subject.start_char > verb.start_char
    has_there = "there" in nearby and not any(
        w.name == "there" for w in outline.said_of(event.variable)
    )
    clause.existential = event.name == "be" and is_inverted and has_there and not event.object
    if not outline.for_proof:
        return
    is_perfect = not _HAVE.isdisjoint(group) and "to" not in group and not event.modal
    if is_perfect and event.tense == "present" and not clause.progressive and written != ["got"]:
        clause.tense = "past"
    if event.name in _SAME_IN_THE_PAST and written == [event.name] and event.tense == "present":
        is_third = subject and subject.number == "singular" and subject.name not in ("I", "you")
        if is_third and not (group or event.modal or event.mood != "statement"):
            clause.tense = "past"
    is_bounded = event.object is not None or event.name in vocabulary.ACHIEVEMENTS
    clause.unfinished = clause.progressive and is_bounded and not _BE.isdisjoint(group)


def _read_scope(clause: Clause, event: Event, outline: Outline) -> None:
    """Quantifiers follow the order of the words, but *every morning* comes first."""
    roles = (link.target for link in clause.roles if not link.absent)
    found = [p for p in (clause.subject, *roles) if isinstance(p, Phrase)]
    for filler in event.obliques:
        if filler in outline.entities:
            phrase = outline.phrase(filler)
            forces = {phrase.force, *(leaf.force for leaf in phrase.leaves())}
            is_negative = event.negated and Force.NEGATIVE in forces
            if is_negative or phrase.only or phrase.amount or not forces.isdisjoint(_SCOPING):
                found += [phrase] if phrase.force is not Force.INDEFINITE or phrase.members else []
    found = list(dict.fromkeys(found))
    named = [phrase for phrase in found if phrase.variable in outline.entities]
    slots = [p for p in named if p.variable not in event.obliques and p.start < clause.start]
    clause.topic = max(slots, key=lambda phrase: phrase.start, default=None)

    def rank(phrase: Phrase) -> tuple[int, int]:
        is_time = phrase.noun is not None and phrase.noun.word in _TIMES
        if is_time and phrase.force is Force.UNIVERSAL and phrase.start > clause.start:
            return 1, 0
        return (
            (0 if phrase.start < clause.start else 2, phrase.start) if phrase in named else (3, 0)
        )

    clause.scoped = sorted(found, key=rank)
    topic = clause.topic
    if not topic or not outline.is_own(topic, event):
        return
    before = outline.wording.before(
        clause.start, len(_verb_group(outline.verbs[event.variable], outline)) + 1
    )
    after = outline.wording.after(clause.start, 2) if event.name == "be" else []
    is_floating = not {"all", "each"}.isdisjoint([*before, *after]) and "at" not in before
    if is_floating and outline.for_proof and topic.plural and topic.noun and not topic.members:
        topic.force, topic.inhabited = Force.UNIVERSAL, True
        for word in outline.said_of(event.variable):
            outline.silent.update([word] if word.name in ("all", "each") else [])
    elif _is_generic(topic, clause, event):
        topic.force = Force.GENERIC


def _is_generic(topic: Phrase, clause: Clause, event: Event) -> bool:
    """*Black swans are rare* does not say that swans are."""
    is_bare = not (topic.determiner or topic.amount or topic.pronoun or topic.members or topic.only)
    if not is_bare or topic.force is not Force.INDEFINITE or not topic.noun:
        return False
    is_located = event.name == "be" and not (event.object or event.predicatives)
    is_counted = not topic.words.isdisjoint(("one", "several", "few", "more", "other", "many"))
    is_habit = clause.tense == "present" or event.modal not in (None, "will", "be_going_to")
    has_numeral = any(word[0].isdigit() for word in topic.words) or any(
        symbol.pos == "a" and number(symbol.word) for m in topic.modifiers for symbol in m.symbols
    )
    return is_habit and not (clause.progressive or is_located or is_counted or has_numeral)


def _read_negation(clause: Clause, event: Event, names: set[str], outline: Outline) -> None:
    """A form marks *no dog barked* as negated, though its verb has no *not*."""
    verb, wording = outline.verbs[event.variable], outline.wording
    participants = [*clause.scoped, *filter(None, [clause.predicate])]
    negatives = [p for group in participants for p in (group, *group.leaves())]
    negatives = [p for p in negatives if p.force is Force.NEGATIVE or p.excluded]
    negatives = [phrase for phrase in negatives if outline.is_own(phrase, event)]
    says_not = not {"not", "never"}.isdisjoint(_verb_group(verb, outline))
    if event.name == "be" and clause.topic:
        says_not |= wording.after(verb.end_char, 1) == ["not"]
    # "Did not see nobody" is one negation, where "nobody did not see" is two.
    counting = [p for p in negatives if p is clause.topic or p.amount or not says_not]
    clause.negated = event.negated and (not negatives or (says_not and bool(counting)))
    clause.negated |= not names.isdisjoint(vocabulary.SELDOM)
    topic = clause.topic
    if clause.negated and topic:
        is_under = (topic.determiner or "").startswith("not_") or topic.force is Force.FREE_CHOICE
        is_under |= "not" in wording.before(topic.start, 1) + wording.after(topic.start, 1)
        if is_under or (topic.force is Force.UNIVERSAL and not outline.for_proof):
            clause.topic = None
    at_times = [w for w in outline.said_of(event.variable) if w.name in vocabulary.AT_TIMES]
    if clause.negated and any("not" in wording.after(w.end_char, 6) for w in at_times):
        clause.hedged = True


def _read_groups(clause: Clause, names: set[str], outline: Outline) -> None:
    """*Ada and Bo married* is one event, which two separate weddings do not make."""
    said = {clause.verb.word, *names, *(p.pronoun or "" for p in clause.scoped)}
    said.update(symbol.word for modifier in clause.predicatives for symbol in modifier.symbols)
    if clause.predicate and clause.predicate.noun:
        said.add(clause.predicate.noun.word)
    group = clause.subject
    is_shared_out = any(
        p.amount and p.force is not Force.DEFINITE for p in clause.scoped if p is not group
    )
    is_plain = all(leaf.force is Force.DEFINITE for leaf in group.leaves()) and "each" not in said
    if outline.for_proof and group.members and not group.disjunctive and is_shared_out and is_plain:
        # "Ada and Bo signed two contracts" may be two each, or two between them.
        members = Modifier(
            links=[Link((Symbol("member"),), group), Link((WORDED,), f"of_{len(group.members)}")]
        )
        together = Phrase("x0", modifiers=[members], real=False)
        clause.subject = Phrase("x0", members=[together, group], disjunctive=True)
        clause.scoped = [clause.subject if p is group else p for p in clause.scoped]
        clause.topic = clause.subject if clause.topic is group else clause.topic
    clause.collective = not outline.for_proof or not vocabulary.COLLECTIVE.isdisjoint(said)
