"""How far the text commits itself to an event: as a fact, an aim, a possibility or a report."""

from spacy_lfis.entailment import vocabulary
from spacy_lfis.questions.facts.embedding import (
    INTENDING,
    REPORTING,
    SUPPOSING,
    standing_under,
)
from spacy_lfis.questions.facts.grades import Standing
from spacy_lfis.questions.facts.polarity import (
    PROHIBITING,
    governors,
    is_negative,
    verb_behind,
)
from spacy_lfis.questions.graph import (
    COMPLEMENT,
    INFINITIVE,
    MEMBER,
    MODIFIER,
    OBJECT,
    OWNER,
    PART,
    SUBJECT,
    Node,
    described_by,
)
from spacy_lfis.questions.sorts import is_definite
from spacy_lfis.syntax.english import words

_HEARSAY = words("allegedly reportedly supposedly purportedly reputedly apparently according_to")
_VIEWS = words("opinion view dream imagination mind account version telling eye")
_FORESTALLING = words("die kill stop catch arrest cancel abandon intercept defuse end")
_UNREAL = vocabulary.NON_SUBSECTIVE - words("past previous theoretical artificial")
_BACKGROUND = words("because since as while although though even_though whereas")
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
    is_description = is_given = False
    seen = set()
    while verb and verb.event and verb not in seen:
        if verb.event.asserted and not (_is_attributed(verb) or _is_forestalled(verb)):
            break
        seen.add(verb)
        own = max(_standing_by_marks(verb), _standing_by_place(verb))
        # "May need a tool that cuts glass": the tool cuts glass, needed or not.
        if is_description and own in (Standing.PLANNED, Standing.POSSIBLE):
            own = Standing.GENERAL
        if not is_given or own >= Standing.REPORTED or _is_supposed(verb):
            weakest = max(weakest, own)
        is_given = is_given or _is_taken_as_given(verb)
        is_description = is_description or described_by(verb) is not None
        verb = verb.clause
    return weakest


def _is_supposed(verb: Node) -> bool:
    return any(link.label in SUPPOSING for link in (*verb.down, *governors(verb)))


def _standing_by_marks(verb: Node) -> Standing:
    assert verb.event is not None
    marks = {link.label for link in verb.down} | {word.name for word in verb.below(MODIFIER)}
    if verb.event.mood != "statement":
        return Standing.ASKED
    if marks & _HEARSAY or _is_attributed(verb):
        return Standing.REPORTED
    if _is_forestalled(verb):
        return Standing.POSSIBLE
    is_open = verb.event.modal not in (None, "can", "used_to", *FUTURE) and not _was_obliged(verb)
    if is_open or marks & (vocabulary.HEDGES | vocabulary.CONDITIONS - {"whenever"}):
        return Standing.POSSIBLE
    is_choice = any(group.name == "or" for group in verb.above(MEMBER)) and not verb.event.negated
    is_general = verb.event.modal == "can" or is_choice or "whenever" in marks
    return Standing.GENERAL if is_general else Standing.FACT


def _is_attributed(verb: Node) -> bool:
    """*In Bo's opinion*, *as Bo tells it*, *or so Bo says*."""
    views = [noun for noun in verb.below("in") if noun.name in _VIEWS and noun.below(OWNER, "of")]
    tellers = [clause for clause in verb.below("as", "so") if clause.name in REPORTING]
    return bool(views) or any(clause.below(SUBJECT) and clause.is_clause for clause in tellers)


def _is_forestalled(verb: Node) -> bool:
    """*Died before finishing it*."""
    return any(n.label == "before" and n.head.name in _FORESTALLING for n in governors(verb))


def _was_obliged(verb: Node) -> bool:
    """Who *had to leave* left."""
    event = verb.event
    return bool(event and event.modal == "have_to" and event.tense == "past" and not event.negated)


def _is_taken_as_given(verb: Node) -> bool:
    """*May sell the bike that Bo stole*, *may leave because it rained*."""
    assert verb.event is not None
    if (noun := described_by(verb)) and not verb.above(INFINITIVE):
        return is_definite(noun) or (verb.event.tense == "past" and not is_negative(noun))
    return verb.event.tense is not None and any(n.label in _BACKGROUND for n in governors(verb))


def _standing_by_place(verb: Node) -> Standing:
    """FACT if the verb stands as firmly as the clause around it."""
    outer = verb.clause
    found = [standing_under(link, verb) for link in governors(verb)]
    if known := [value for value in found if value is not None]:
        return max(known)
    if _standing_by_marks(verb) is not Standing.FACT or _was_obliged(verb):
        return Standing.FACT
    if noun := described_by(verb):
        is_every = noun.entity is not None and noun.entity.determiner in ("every", "each", "any")
        if is_every or outer is None or (outer.event and outer.event.asserted):
            return Standing.POSSIBLE if outer and is_negative(outer) else Standing.GENERAL
    # The form does not assert the verb, so the reason lies further out or is not known here.
    is_further_out = outer is not None and outer.event is not None and not outer.event.asserted
    return Standing.FACT if is_further_out else Standing.POSSIBLE


def _standing_of_phrase(node: Node) -> Standing:
    if node.pos == "a" and (nouns := node.above(MODIFIER)):
        return _standing_of_attribute(node, nouns[0])
    if is_unreal(node):
        return Standing.POSSIBLE
    clause = node.clause
    for link in governors(node):
        head = link.head
        if link.label in (OBJECT, "of", "for", "with", "about"):
            if head.name in REPORTING:
                return Standing.REPORTED
            if head.name in INTENDING or head.name in PROHIBITING:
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


def _standing_of_attribute(adjective: Node, noun: Node) -> Standing:
    """*May sell the stolen bike* takes the theft as given, and *may buy a stolen bike* does not."""
    if any(word is not adjective for word in _unreal_words(noun)):
        return Standing.POSSIBLE
    found = standing(noun.clause) if noun.clause else Standing.FACT
    if is_definite(noun):
        return Standing.FACT if found < Standing.REPORTED else found
    found = _standing_of_phrase(noun)
    return Standing.GENERAL if found is Standing.POSSIBLE else found


def is_unreal(noun: Node) -> bool:
    """*The alleged theft*, *the planned sale*."""
    return bool(_unreal_words(noun))


def _unreal_words(noun: Node) -> list[Node]:
    return [word for word in noun.below(MODIFIER, PART) if word.name in _UNREAL]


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
    if node.event and node.event.voice == "passive" and described_by(node) and not governors(node):
        return None  # "Will sell the bike known as Bo": it is known so already.
    return node.clause.event.tense if node.clause and node.clause.event else None
