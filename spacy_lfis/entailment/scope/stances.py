"""What the word above a clause lets one conclude about it."""

from spacy_lfis.entailment import vocabulary
from spacy_lfis.entailment.formulas import WORDED, Symbol
from spacy_lfis.entailment.scope.outline import Outline
from spacy_lfis.entailment.scope.phrases import Clause, Link, Stance
from spacy_lfis.entailment.vocabulary import words

_ASKING = words("whether if who whom whose what which when where why how")
_PHASES = words("begin start continue keep resume go_on")
_VERIDICAL_WITH_THAT = words("true obvious prove show turn_out happen")
_OF_TIME_OR_MEANS = words("by after while before for in on upon since")
_DENYING = words("without instead_of rather_than")
_NEGATIVE_NOUNS = words("refusal failure inability reluctance unwillingness denial")


def complement_links(
    symbols: tuple[Symbol, ...], governor: str, clause: Clause, outline: Outline, word: str = ""
) -> list[Link]:
    """The link to a clause that completes a word, and its wording if that must stay as it is."""
    events = outline.events_of(clause)
    start, end = outline.extent(clause)
    wording = outline.wording
    is_finite = any(event.tense or event.modal for event in events)
    asserted = all(event.asserted for event in events)
    asks = not _ASKING.isdisjoint(wording.after(start, 1))
    is_gerund = not is_finite and "to" not in wording.after(start, 2)
    link = Link(symbols, clause, word, Stance.CONTENT)
    if asks:
        pass
    elif is_finite and governor in vocabulary.FACTIVE:
        link.stance = Stance.FACTIVE
        return [link]
    elif governor in vocabulary.DOWNWARD and not (governor == "forget" and is_gerund):
        link.stance = Stance.FAILURE if governor in vocabulary.COUNTER else Stance.DENIAL
        link.two_way = governor in vocabulary.TWO_WAY_COUNTER
        return [link]
    elif governor in vocabulary.VERIDICAL or governor in vocabulary.UPWARD:
        holds = governor in (_VERIDICAL_WITH_THAT if is_finite else vocabulary.VERIDICAL)
        # Who begins to write a book has not yet written one.
        is_open = outline.for_proof and governor in _PHASES and any(e.object for e in events)
        if (holds or asserted) and not is_open:
            link.stance = Stance.VERIDICAL
        link.two_way = governor in vocabulary.TWO_WAY and not is_gerund
        return [link]
    if asserted:
        link.stance = Stance.FACTIVE if is_finite else Stance.VERIDICAL
    return [link, Link((WORDED,), wording.key(start, end))]


def adjunct_links(
    symbols: tuple[Symbol, ...],
    word: str,
    rule: str,
    governor: Symbol | None,
    clause: Clause,
    outline: Outline,
) -> list[Link]:
    """The link that a preposition, subordinator, *to* or *that* makes to a clause."""
    above = governor.word if governor else ""
    is_listed = above in vocabulary.DOWNWARD or above in _NEGATIVE_NOUNS
    if word == "from" and above in vocabulary.HINDERING:
        return [Link(symbols, clause, word, Stance.FAILURE)]
    if word == "before" and _is_forestalled(above, clause, outline):
        return [Link(symbols, clause, word, Stance.CONTENT)]
    if word in ("where", "when", "why") or (
        rule == "subordinator" and word not in vocabulary.SUPPOSITIONS
    ):
        stance = Stance.REASON if word in vocabulary.OUTSIDE_NEGATION else Stance.ADJUNCT
        return [Link(symbols, clause, word, stance)]
    if rule == "subordinator":
        return complement_links(symbols, "", clause, outline, word)
    if word in _DENYING:
        return [Link(symbols, clause, word, Stance.VERIDICAL)]
    if rule == "preposition" and not is_listed and governor and governor.pos != "a":
        if all(event.asserted for event in outline.events_of(clause)):
            return [Link(symbols, clause, word)]
        if word in _OF_TIME_OR_MEANS:
            return [Link(symbols, clause, word, Stance.CONTENT)]
    if word == "to" and governor and (governor.pos == "v" or not is_listed) and governor.pos != "a":
        return [Link(symbols, clause, word, Stance.CONTENT)]
    return complement_links(symbols, above, clause, outline, word)


def _is_forestalled(above: str, clause: Clause, outline: Outline) -> bool:
    """*Died before she wrote it*, *left before finishing it*."""
    start = outline.extent(clause)[0]
    if all(verb.start_char >= start for verb in outline.verbs.values()):
        return False
    ends = any(event.name in ("finish", "complete") for event in outline.events_of(clause))
    return ends or above in vocabulary.FORESTALLING
