"""A flat form as a graph of phrases and clauses, with the constructions that span several."""

from itertools import pairwise

from spacy_lfis.doc.form import LogicalForm, Predicate
from spacy_lfis.entailment import vocabulary
from spacy_lfis.entailment.formulas import WORDED, Symbol
from spacy_lfis.entailment.scope.audit import is_understood
from spacy_lfis.entailment.scope.clauses import read_adjuncts, read_clause
from spacy_lfis.entailment.scope.counting import read_comparison, take_comparisons
from spacy_lfis.entailment.scope.gapping import read_gap, take_gap
from spacy_lfis.entailment.scope.nouns import read_phrases
from spacy_lfis.entailment.scope.outline import Outline
from spacy_lfis.entailment.scope.phrases import (
    Clause,
    Force,
    Link,
    Modifier,
    Phrase,
    Sentence,
    Stance,
)
from spacy_lfis.errors import LfisValueError

_ASKING = vocabulary.words("who whom whose what which when where why how")


def read_sentence(
    form: LogicalForm,
    *,
    for_proof: bool,
    alone: bool = False,
    details: bool = False,
    fill_gaps: bool = False,
) -> Sentence:
    """``alone``: no discourse will say who *she* or *the dog* is, so their words must."""
    events = {event.variable for event in form.events}
    if not all(p.rule and (p.pos != "v" or p.args[0] in events) for p in form.predicates):
        raise LfisValueError(
            "A formula needs a form from the logical_form component or from_json. The Senseval "
            "notation drops negation and modality, so its formula could contradict the text."
        )
    outline = Outline(form, for_proof)
    lists = {v: group for v, group in outline.groups.items() if v in outline.clauses}
    for variable, group in lists.items():
        clause = outline.clauses[variable]
        clause.members = [outline.clauses[v] for v in group.args[1:] if v in outline.clauses]
        outline.linked.update(group.args[1:])
    exceptions = _take_exceptions(outline)
    comparisons = take_comparisons(outline)
    gap = take_gap(outline) if fill_gaps else None
    possessors = read_phrases(outline, alone, details)
    for event in form.events:
        read_clause(outline.clauses[event.variable], event, outline, details)
    for variable, group in lists.items():
        _read_list(outline.clauses[variable], group, outline)
    for word in exceptions:
        _read_exception(word, outline)
    for comparison in comparisons:
        read_comparison(comparison, outline)
    main = read_gap(gap, outline) if gap else _tie_clauses(outline)
    if for_proof and not gap:
        _tie_strays(outline)
        for clause in outline.clauses.values():
            _judge_within_kind(clause)
    phrases = outline.phrases | {v: outline.phrase(v) for v in outline.amounts.same}
    wording = outline.wording.key(form.start_char, form.end_char)
    size = len(form.predicates)
    return Sentence(
        main, outline.clauses, phrases, possessors, wording, size, is_understood(outline), bool(gap)
    )


def asked_word(form: LogicalForm) -> str | None:
    """The *who* or *which* that a question opens with, perhaps after a preposition."""
    if not any(event.mood == "question" for event in form.events):
        return None
    opening = form.text.lower().replace("'", " ").split()[:2]
    has_preposition = bool(form.predicates) and form.predicates[0].rule == "preposition"
    return next((word for word in opening[: 1 + has_preposition] if word in _ASKING), None)


def _read_list(clause: Clause, group: Predicate, outline: Outline) -> None:
    leaves = clause.leaves()
    clause.start = group.start_char
    clause.asserted = all(leaf.asserted for leaf in leaves)
    # "Did not sing or dance" is one negation over the choice, and so denies both.
    denies_each = all(leaf.negated for leaf in leaves) and len({c.subject for c in leaves}) == 1
    if group.name == "nor":
        denies_each = any(leaf.negated for leaf in leaves)
    clause.disjunctive = group.name in ("or", "nor") and not denies_each
    if denies_each and group.name in ("or", "nor"):
        clause.asserted = all(leaf.asserted for leaf in leaves[:1])
    _share_perfect(leaves, outline)
    seen: set[Phrase] = set()
    for leaf in leaves:
        shared = [phrase for phrase in leaf.scoped if phrase in seen]
        if any(other.negated for other in leaves):
            shared = [phrase for phrase in shared if phrase is leaves[0].topic]
        clause.scoped += [phrase for phrase in shared if phrase not in clause.scoped]
        seen.update(leaf.scoped)
    read_adjuncts(clause, outline)


def _share_perfect(leaves: list[Clause], outline: Outline) -> None:
    """The *has* of *has opened and closed it* makes both past."""
    for first, leaf in pairwise(leaves):
        is_perfect = first.tense == "past" and outline.events[first.variable].tense == "present"
        word = outline.wording.written(outline.verbs[leaf.variable]).lower()
        is_participle = word != leaf.verb.word and not word.endswith(("s", "ing"))
        has_own_be = not {"is", "are", "am"}.isdisjoint(outline.wording.before(leaf.start, 2))
        if is_perfect and is_participle and leaf.topic is first.topic and not has_own_be:
            leaf.tense = "past"


def _tie_clauses(outline: Outline) -> list[Clause]:
    """Hang each unlinked clause on the phrase around it, and return those that have none."""
    main = []
    for variable, clause in outline.clauses.items():
        if variable in outline.linked:
            continue
        owner = outline.enclosure(clause)
        if above := outline.clauses.get(owner or "") or outline.phrases.get(owner or ""):
            link = Link((), clause)
            if _is_reported(clause, above, outline):
                link = Link((Symbol("that", "p"),), clause, "that", Stance.CONTENT)
            above.modifiers.append(Modifier(links=[link]))
        else:
            main.append(clause)
    return main


def _is_reported(clause: Clause, above: Clause | Phrase, outline: Outline) -> bool:
    """*The rumour that Bo left*, where the parser saw a relative clause."""
    noun = above.noun if isinstance(above, Phrase) else None
    is_report = noun is not None and noun.word in vocabulary.REPORTS and clause.subject is not above
    start = outline.extent(clause)[0]
    return is_report and "that" in outline.wording.before(start, 1) + outline.wording.after(
        start, 1
    )


def _tie_strays(outline: Outline) -> None:
    """A noun that the form links to nothing, as in *is not navy blue*, stays in its clause."""
    linked = outline.arguments | {outline.whole(word.args[0]) for word in outline.predicatives}
    for variable, phrase in outline.phrases.items():
        if variable in linked or not (phrase.noun or phrase.amount) or phrase.name:
            continue
        around = [e for e in outline.form.events if e.start_char <= phrase.start < e.end_char]
        if around:
            event = min(around, key=lambda event: event.end_char - event.start_char)
            clause = outline.clauses[event.variable]
            later = [m for m in clause.predicatives if m.symbols or m.links]
            link = Link((Symbol("beside"),), phrase)
            if later:
                later[0].links.append(link)
            elif phrase.force is not Force.NEGATIVE:
                clause.roles.append(link)


def _take_exceptions(outline: Outline) -> list[Predicate]:
    found = [
        word
        for word in outline.form.predicates
        if word.rule == "preposition"
        and word.name in vocabulary.EXCEPTIONS
        and word.args[-1] in outline.entities
    ]
    outline.silent.update(found)
    return found


def _read_exception(word: Predicate, outline: Outline) -> None:
    """*Everyone left except Bo*, wherever the parser hung the *except*."""
    target = outline.phrase(word.args[-1])
    general = [
        phrase
        for phrase in outline.phrases.values()
        if phrase.force in (Force.UNIVERSAL, Force.NEGATIVE, Force.FREE_CHOICE)
        and not (phrase.members or phrase.exception or phrase is target)
    ]
    if general:
        earlier = [phrase for phrase in general if phrase.start < word.start_char]
        max(earlier or general, key=lambda phrase: phrase.start).exception = target
        return
    owner = outline.clauses.get(word.args[0]) or outline.phrase(word.args[0])
    links = [Link((outline.symbol(word),), target), Link((WORDED,), target.wording or "as")]
    owner.modifiers.append(Modifier(links=links))


def _judge_within_kind(clause: Clause) -> None:
    """*Dumbo is a small elephant* says that he is small for an elephant."""
    noun = clause.predicate and clause.predicate.noun
    if not (noun and clause.predicate) or noun.word == "one":
        return

    def judged(symbol: Symbol) -> Symbol:
        is_relative = symbol.pos == "a" and symbol.word in vocabulary.RELATIVE
        return (
            symbol._replace(variant=f"for_{noun.word}")
            if is_relative and not symbol.variant
            else symbol
        )

    for modifier in clause.predicate.modifiers:
        modifier.symbols = tuple(map(judged, modifier.symbols))
