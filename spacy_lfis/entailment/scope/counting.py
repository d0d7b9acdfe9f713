"""One amount against another: *more orders than Bo*, *twice as many*, *fewer orders*."""

from dataclasses import replace
from typing import NamedTuple

from spacy_lfis.doc.form import Predicate
from spacy_lfis.entailment.formulas import OBJECT, OUTNUMBERS, WORDED, Symbol
from spacy_lfis.entailment.scope.outline import Outline
from spacy_lfis.entailment.scope.phrases import (
    Clause,
    Force,
    Link,
    Modifier,
    Phrase,
    with_participants,
)
from spacy_lfis.entailment.values import number

_REACH = 12


class Comparison(NamedTuple):
    word: Predicate
    than: Predicate | None
    """None for a comparison that is not understood."""
    margins: tuple[Symbol, ...] = ()


def take_comparisons(outline: Outline) -> list[Comparison]:
    """Before the phrases are read, so that these words are left out of them."""
    found = []
    predicates = [word for word in outline.form.predicates if word not in outline.silent]
    for position, word in enumerate(predicates):
        if word.pos != "a" or word in outline.predicatives:
            continue
        written = outline.wording.written(word).lower()
        is_equal = written in ("many", "much") and outline.wording.before(word.start_char, 1) == [
            "as"
        ]
        if not (is_equal or written in ("more", "fewer", "less")):
            continue
        later = predicates[position : position + _REACH]
        than = next((w for w in later if w.name == ("as" if is_equal else "than")), None)
        margins = _margins(word, written, outline) if than and outline.for_proof else ()
        if than and margins:
            start = outline.wording.start_of(word.start_char, _opening(word, outline) * is_equal)
            outline.silent.update((word, than, *outline.wording.predicates(start, word.start_char)))
            outline.amounts.of.pop(outline.whole(word.args[0]), None)
            found.append(Comparison(word, than, margins))
        elif than or written in ("fewer", "less"):
            outline.silent.update([word] * (is_equal and outline.for_proof))
            found.append(Comparison(word, None))
    return found


def _opening(word: Predicate, outline: Outline) -> int:
    """How many words *as*, *twice as* or *three times as* has."""
    before = outline.wording.before(word.start_char, 2)
    return {"twice": 2, "times": 3}.get(before[0], 1) if before else 0


def _margins(word: Predicate, written: str, outline: Outline) -> tuple[Symbol, ...]:
    if written == "more":
        if not (amount := outline.amounts.of.get(outline.whole(word.args[0]))):
            return (OUTNUMBERS,)
        is_exact = amount.value and amount.bound in ("", "exactly")
        return (OUTNUMBERS, Symbol(str(amount.value), "margin", "plus")) if is_exact else ()
    if written != "many" or (size := _opening(word, outline)) == 1:
        return ()
    factor = 2 if size == 2 else number(outline.wording.before(word.start_char, 3)[0])
    is_bounded = not {"almost", "nearly", "about", "than", "least", "most", "over"}.isdisjoint(
        outline.wording.before(word.start_char, size + 1)
    )
    if not factor or factor <= 1 or is_bounded:
        return ()
    return OUTNUMBERS, Symbol(str(factor), "margin", "times")


def read_comparison(comparison: Comparison, outline: Outline) -> None:
    word, than, margins = comparison
    phrase = outline.phrase(word.args[0])
    clause = next((c for c in outline.clauses.values() if phrase in c.scoped), None)
    rival = _rival(phrase, clause, outline.target(than.args[-1])) if than and clause else None
    if rival:
        phrase.force = Force.INDEFINITE
        phrase.modifiers.append(Modifier(links=[Link(margins, rival)]))
        return
    form = outline.form
    key = outline.wording.key(form.start_char, form.end_char)
    phrase.modifiers.append(Modifier(links=[Link((WORDED,), key)]))
    if clause and outline.wording.written(word).lower() in ("fewer", "less"):
        clause.hedged = True  # Who has fewer dogs may have none.


def _rival(phrase: Phrase, clause: Clause, standard: Phrase | Clause) -> Phrase | None:
    """All that the phrase outnumbers: for *won more orders than Bo*, any orders that Bo won."""
    rival = replace(phrase, force=Force.UNIVERSAL, modifiers=list(phrase.modifiers))
    swaps = {phrase: rival}
    if isinstance(standard, Clause):
        if standard.members or standard.roles or phrase is clause.subject:
            return None
        if standard.verb.word != "do":
            own = replace(standard, roles=[Link((OBJECT,), rival)], scoped=[standard.subject])
            rival.modifiers.append(Modifier(links=[Link((), own)]))
            return rival
        swaps[clause.subject] = standard.subject
    elif standard.plural and not standard.determiner and standard.noun and not standard.name:
        rival = replace(standard, force=Force.UNIVERSAL, modifiers=list(standard.modifiers))
        swaps = {phrase: rival}
    elif (standard.name or standard.pronoun) and phrase is not clause.subject:
        swaps[clause.subject] = standard
    else:
        return None
    own = replace(with_participants(clause, swaps), negated=False, conditions=[])
    rival.modifiers.append(Modifier(links=[Link((), own)]))
    return rival
