"""How far the text commits itself to an event: as a fact, an aim, a possibility or a report."""

from enum import IntEnum

from spacy_lfis.inference import vocabulary
from spacy_lfis.inference.questions.facts.graph import (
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
    described_by,
)
from spacy_lfis.inference.questions.facts.polarity import (
    PROHIBITING,
    averts,
    governors,
    is_negative,
    verb_behind,
)
from spacy_lfis.inference.questions.sorts import categories
from spacy_lfis.lexicon.words import lexicon
from spacy_lfis.syntax.english import words


class Standing(IntEnum):
    """From the firmest to the weakest."""

    FACT = 0
    UNDER_WAY = 1
    """Worked towards, and perhaps not reached: *tried to sell it*, *ran to catch it*."""
    GENERAL = 2
    """Said of a kind of event, and of no single one: *a tool for cutting glass*."""
    POSSIBLE = 3
    """Under a modal, a condition or a wish."""
    REPORTED = 4
    ASKED = 5
    """In a question or an order."""


_ACHIEVING = (vocabulary.VERIDICAL | vocabulary.FACTIVE) - {"certain"} | words(
    "use serve enable able let lead choose come proceed compel prompt find confirm demonstrate "
    "ensure acknowledge"
)
_JUDGING = words(
    "fine punish convict sentence praise thank apologize apologise reward honor honour"
)
_STRIVING = words("try attempt work seek struggle effort allow design hire employ")
_INTENDING = vocabulary.INTENSIONAL | words(
    "hope predict urge attempt try consider threaten recommend postpone delay schedule dream "
    "oppose suggest risk intend prepare call discuss anticipate foresee envisage advocate favor "
    "favour reject abandon avert foil thwart call_off intention proposal threat ask wait"
)
_REPORTING = words(
    "say tell claim allege report announce accuse suspect charge believe think doubt dispute deny "
    "rumor rumour allegation accusation suspicion belief"
)
_HEARSAY = words("allegedly reportedly supposedly purportedly reputedly apparently according_to")
_SUPPOSING = vocabulary.CONDITIONS | vocabulary.SUPPOSITIONS
FUTURE = words("will shall be_going_to")
_HAPPENING = words("be happen occur take_place come go_ahead materialize")


def standing(node: Node) -> Standing:
    """Of a verb, or of a noun or adjective taken as an event."""
    if node.is_quoted:
        return Standing.REPORTED
    if node.event is None:
        return _standing_of_phrase(node)
    verb: Node | None = verb_behind(node)
    weakest = Standing.FACT
    is_description = False
    seen = set()
    while verb and verb.event and not verb.event.asserted and verb not in seen:
        seen.add(verb)
        own = max(_standing_by_marks(verb), _standing_by_place(verb))
        # "May need a tool that cuts glass": the tool cuts glass, needed or not.
        is_outside = is_description and own is Standing.POSSIBLE
        weakest = max(weakest, Standing.GENERAL if is_outside else own)
        is_description = is_description or described_by(verb) is not None
        verb = verb.clause
    return weakest


def _standing_by_marks(verb: Node) -> Standing:
    assert verb.event is not None
    marks = {link.label for link in verb.down} | {word.name for word in verb.below(MODIFIER)}
    if verb.event.mood != "statement":
        return Standing.ASKED
    if marks & _HEARSAY:
        return Standing.REPORTED
    is_hedged = marks & vocabulary.HEDGES or marks & (vocabulary.CONDITIONS - {"whenever"})
    if is_hedged or verb.event.modal not in (None, "can", "used_to", *FUTURE):
        return Standing.POSSIBLE
    is_choice = any(group.name == "or" for group in verb.above(MEMBER)) and not verb.event.negated
    is_general = verb.event.modal == "can" or is_choice or "whenever" in marks
    return Standing.GENERAL if is_general else Standing.FACT


def _standing_by_place(verb: Node) -> Standing:
    """FACT if the verb stands as firmly as the clause around it."""
    outer = verb.clause
    found = [_standing_under(link, verb) for link in governors(verb)]
    if known := [value for value in found if value is not None]:
        return max(known)
    if _standing_by_marks(verb) is not Standing.FACT:
        return Standing.FACT
    if noun := described_by(verb):
        is_every = noun.entity is not None and noun.entity.determiner in ("every", "each", "any")
        if is_every or outer is None or (outer.event and outer.event.asserted):
            return Standing.POSSIBLE if outer and is_negative(outer) else Standing.GENERAL
    # The form does not assert the verb, so the reason lies further out or is not known here.
    is_further_out = outer is not None and outer.event is not None and not outer.event.asserted
    return Standing.FACT if is_further_out else Standing.POSSIBLE


def _standing_under(link: Link, verb: Node) -> Standing | None:
    head, label = link.head, link.label
    is_finite = verb.event is not None and bool(verb.event.tense or verb.event.modal)
    if label in _SUPPOSING:
        return Standing.POSSIBLE
    if label == ALONGSIDE or (is_finite and label not in (COMPLEMENT, "that")):
        return None
    if head.name in _REPORTING and head.pos != "a":
        return Standing.REPORTED
    if is_finite and not _reports(head, verb):
        return Standing.FACT
    if is_negative(head) or head.name in PROHIBITING:
        return Standing.REPORTED if is_finite else Standing.POSSIBLE
    if averts(link) or (head.name in _ACHIEVING and label in (COMPLEMENT, INFINITIVE, "that")):
        is_plain = head.pos != "n" and not _is_wh_clause(verb)
        return Standing.FACT if is_plain and head.name != "hear" else Standing.POSSIBLE
    if is_finite:
        return Standing.REPORTED
    if head.name in _STRIVING:
        return Standing.UNDER_WAY
    if head.name in _INTENDING or label == COMPLEMENT:
        return Standing.POSSIBLE
    if label == INFINITIVE:
        return Standing.UNDER_WAY if head.pos == "v" else Standing.GENERAL
    is_done = head.pos == "v" and label in ("in", "by", "with", "into", "after", "while", "when")
    is_done = is_done or (label == "for" and head.name in _JUDGING)
    return Standing.FACT if is_done else Standing.GENERAL


def _reports(head: Node, verb: Node) -> bool:
    """A parser makes the first of two clauses side by side a complement of the second."""
    if head.pos != "v" or verb.position > head.position or verb.event is None:
        return True
    origin = head.form.start_char
    between = head.form.text[verb.event.end_char - origin : head.position - origin]
    if ";" in between:
        return False
    is_speech = head.name in lexicon().clause_verbs or "verb.communication" in categories(head)
    return is_speech or not (head.below(OBJECT) or head.name == "be")


def _is_wh_clause(verb: Node) -> bool:
    """*Showed whether it works* leaves open that it does."""
    assert verb.event is not None
    opening = verb.form.text[verb.event.start_char - verb.form.start_char :][:8].lower()
    return opening.startswith(("whether", "if "))


def _standing_of_phrase(node: Node) -> Standing:
    if node.pos == "a" and (nouns := node.above(MODIFIER)):
        node = nouns[0]
    if is_unreal(node):
        return Standing.POSSIBLE
    clause = node.clause
    for link in governors(node):
        head = link.head
        if link.label in (OBJECT, "of", "for", "with", "about"):
            if head.name in _REPORTING:
                return Standing.REPORTED
            if head.name in _INTENDING or head.name in PROHIBITING:
                return Standing.POSSIBLE
        if link.label in ("without", "instead_of", "against", "in_case"):
            return Standing.POSSIBLE
        if link.label == SUBJECT and head.name == "fail":
            return Standing.POSSIBLE
    if clause is None:
        return Standing.FACT
    said = {word.name for word in clause.below(COMPLEMENT, OBJECT) if node in clause.below(SUBJECT)}
    if clause.name == "be" and said & (vocabulary.NON_SUBSECTIVE | words("myth lie hoax rumor")):
        return Standing.POSSIBLE
    if is_negative(clause) and not _is_presupposed(node, clause):
        return Standing.POSSIBLE
    return standing(clause)


def is_unreal(noun: Node) -> bool:
    """*The alleged theft*, *the planned sale*."""
    unreal = vocabulary.NON_SUBSECTIVE - {"past", "previous", "theoretical", "artificial"}
    return any(word.name in unreal for word in noun.below(MODIFIER, PART))


def _is_presupposed(noun: Node, clause: Node) -> bool:
    """*The sale did not please her* takes the sale as given; *the sale never happened* does not."""
    is_definite = noun.entity is not None and noun.entity.determiner in ("the", "this", "that")
    return is_definite and clause.name not in _HAPPENING


def holds(node: Node) -> bool:
    return not is_negative(node) and standing(node) is Standing.FACT


def tense(node: Node) -> str | None:
    """A verb with no tense has that of the clause around it."""
    if node.event and node.event.tense:
        return node.event.tense
    return node.clause.event.tense if node.clause and node.clause.event else None
