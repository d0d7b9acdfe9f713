"""Whether the text states a thing as firmly as the question asks it."""

from enum import Enum, auto

from spacy_lfis.inference.questions.graph import (
    ALONGSIDE,
    COMPLEMENT,
    INFINITIVE,
    MEMBER,
    MODIFIER,
    OBJECT,
    PART,
    SUBJECT,
    Link,
    Node,
)
from spacy_lfis.syntax.english import words


class Standing(Enum):
    FACT = auto()
    GENERAL = auto()
    """Said of a kind of event, and of no single one: *a tool for cutting glass*."""
    POSSIBLE = auto()
    """Under a modal, a condition, a wish or a purpose."""
    REPORTED = auto()
    ASKED = auto()
    """In a question or an order."""


# What these govern does not happen.
_AVERTING = words(
    "fail refuse decline neglect unable prevent stop avoid avert cancel abandon foil thwart "
    "call_off forbid prohibit bar ban deny failure refusal"
)
# What these govern may not happen, or may not have.
_INTENDING = words(
    "plan propose want hope expect fear predict demand order urge seek attempt try consider "
    "promise threaten recommend request await postpone delay schedule imagine dream oppose "
    "suggest risk intend prepare call discuss anticipate foresee envisage advocate favor favour"
)
_REPORTING = words(
    "say tell claim allege report announce accuse suspect charge believe think doubt dispute "
    "rumor rumour allegation accusation suspicion belief"
)
UNREAL = words(
    "alleged supposed purported reported rumored rumoured suspected so-called possible potential "
    "planned proposed intended expected attempted failed aborted would-be fake false imaginary "
    "hypothetical future"
)
_HEARSAY = words("allegedly reportedly supposedly purportedly apparently according_to")
_NEARLY = words("almost nearly")
_TENTATIVE = words("may might could would")
_FUTURE = words("will shall be_going_to")
_PURPOSES = words("use serve design need require allow enable able help")


def is_negative(node: Node) -> bool:
    """Whether the text says that it does not happen, or is not so."""
    if node.event is None:
        determiner = node.entity.determiner if node.entity else None
        return node.denied or determiner == "no"
    averted = any(link.head.name in _AVERTING and _is_averted(link) for link in _governors(node))
    return node.event.negated ^ node.denied ^ averted


def _is_averted(link: Link) -> bool:
    return link.label in (COMPLEMENT, OBJECT, INFINITIVE, "from") and not (
        link.head.event and link.head.event.negated
    )


def _governors(node: Node) -> list[Link]:
    node = _verb(node)
    return [link for holder in (node, *node.above(MEMBER)) for link in holder.up]


def _verb(node: Node) -> Node:
    """The copula of a predicate adjective."""
    return (node.above(COMPLEMENT) or [node])[0] if node.pos == "a" else node


def standing(node: Node) -> Standing:
    """Of a verb, or of a noun or adjective taken as an event."""
    if node.event is None:
        return _standing_of_phrase(node)
    if node.event.asserted:
        return Standing.FACT
    verb: Node | None = _verb(node)
    weakest = None
    seen = set()
    while verb and verb.event and not verb.event.asserted and verb not in seen:
        seen.add(verb)
        own = _own_standing(verb)
        if own and (weakest is None or own.value > weakest.value):
            weakest = own
        verb = verb.clause
    return weakest or Standing.POSSIBLE


def _own_standing(verb: Node) -> Standing | None:
    """What this verb's own marks and its place in the next clause say. None for nothing."""
    assert verb.event is not None
    event = verb.event
    if event.mood != "statement":
        return Standing.ASKED
    marks = {link.label for link in verb.down} | {word.name for word in verb.below(MODIFIER)}
    links = [link for link in _governors(verb) if link.label != MEMBER]
    for link in links:
        is_content = link.label in (COMPLEMENT, "that") and bool(event.tense or event.modal)
        if is_content or (link.head.name in _REPORTING and link.label != ALONGSIDE):
            return Standing.REPORTED
    if marks & _HEARSAY:
        return Standing.REPORTED
    if event.modal not in (None, "can", *_FUTURE) or marks & _NEARLY or marks & {"if", "unless"}:
        return Standing.POSSIBLE
    for link in links:
        if link.head.name in _PURPOSES and link.label in (COMPLEMENT, INFINITIVE):
            return Standing.GENERAL
        if link.label in (COMPLEMENT, INFINITIVE, "if", "unless") or link.head.name in _INTENDING:
            return Standing.POSSIBLE
    is_kind = event.modal == "can" or (event.tense is None and any(links))
    return Standing.GENERAL if is_kind or verb.above(MEMBER) else None


def _standing_of_phrase(node: Node) -> Standing:
    if node.pos == "a" and (nouns := node.above(MODIFIER)):
        node = nouns[0]
    if any(word.name in UNREAL for word in node.below(MODIFIER, PART)):
        return Standing.POSSIBLE
    for link in _governors(node):
        head = link.head
        if link.label in (OBJECT, "of", "for", "with", "about", "against"):
            if head.name in _REPORTING:
                return Standing.REPORTED
            if head.name in _INTENDING or head.name in _AVERTING:
                return Standing.POSSIBLE
        if link.label == SUBJECT and head.name == "fail":
            return Standing.POSSIBLE
        if link.label in ("without", "instead_of", "against"):
            return Standing.POSSIBLE
    clause = node.clause
    if clause is None or clause.event is None:
        return Standing.FACT
    if is_negative(clause) and not _is_presupposed(node):
        return Standing.POSSIBLE
    return standing(clause)


def _is_presupposed(noun: Node) -> bool:
    """*The sale did not please her* takes the sale as given; *the sale never happened* does not."""
    is_definite = noun.entity is not None and noun.entity.determiner in ("the", "this", "that")
    verbs = ("be", "happen", "occur", "take_place", "come", "go_ahead", "materialize")
    return is_definite and noun.clause is not None and noun.clause.name not in verbs


def supports(stated: Node, asked: Node) -> bool:
    """*Who may leave?* is answered by a possibility, and *Who left?* only by a fact."""
    found = standing(stated)
    wanted = asked.event
    modal = wanted.modal if wanted else None
    if found is Standing.ASKED:
        return False
    if modal in _TENTATIVE:
        return True
    if found is Standing.REPORTED:
        return False
    tense = _tense(stated)
    if modal in _FUTURE:
        has_other_modal = stated.event is not None and stated.event.modal not in (None, *_FUTURE)
        return not has_other_modal and (tense != "past" or found is not Standing.FACT)
    if modal and modal != "used_to":
        return modal == "can" or found is not Standing.FACT
    is_present = wanted is not None and wanted.tense == "present"
    if tense == "future":
        return False
    return found is Standing.FACT or (found is Standing.GENERAL and is_present)


def _tense(node: Node) -> str | None:
    """A verb with no tense has that of the clause around it."""
    if node.event and node.event.tense:
        return node.event.tense
    return node.clause.event.tense if node.clause and node.clause.event else None
