"""Questions that ask whether. No partial match will do for these.

The answer is *yes* if a fact has all that the question has. It is *no* if the question has all
that a denied event has: *did not buy a car* denies a red car, but *not a red car* denies no other.
"""

from collections.abc import Iterator

from spacy_lfis.entailment import vocabulary
from spacy_lfis.questions import sorts
from spacy_lfis.questions.facts.grades import Standing
from spacy_lfis.questions.facts.polarity import is_negative
from spacy_lfis.questions.facts.standing import holds, standing, tense
from spacy_lfis.questions.graph import (
    ALONGSIDE,
    COMPLEMENT,
    MEMBER,
    MODIFIER,
    OBJECT,
    PART,
    SAME,
    SUBJECT,
    Link,
    Node,
    described_by,
    identity,
    members,
)
from spacy_lfis.questions.matching.roles import fillers
from spacy_lfis.questions.reading.question import Question
from spacy_lfis.questions.words import NARROWER, OPEN, likeness
from spacy_lfis.syntax.english import NEGATIVE_PRONOUNS, words

_LEAST_FIT = 0.8
_UNIVERSAL = words("every each all both not_every not_all")
_LIMITING = (
    vocabulary.NON_SUBSECTIVE
    | vocabulary.NON_SUBSECTIVE_NOUNS
    | vocabulary.WEAKENERS - {"once", "previously", "formerly"}
    | vocabulary.SELDOM
    | words("few fewer less zero 0 at_most under up")
)
_IDLE = (vocabulary.IDLE | vocabulary.POLARITY | words("actually really there")) - {"still"}
_MODALS = {"may": "might", "could": "can", "have_to": "must", "ought_to": "should"}
_FUTURE = words("will shall be_going_to")


def verdicts(question: Question, nodes: list[Node]) -> Iterator[tuple[bool, Node]]:
    """Each word of a sentence that settles the question, and which way."""
    verbs = [node for node in question.nodes if node.pos == "v" and node.clause is None]
    if not verbs:
        return
    for stated in nodes:
        if len(verbs) == 1 and _denies(stated, verbs[0]):
            yield False, stated
        elif _affirms(stated, verbs[0]):
            if all(any(_affirms(node, verb) for node in nodes) for verb in verbs[1:]):
                yield True, stated


def _affirms(stated: Node, verb: Node) -> bool:
    if is_negative(stated):
        return False
    if likeness(verb, stated) >= NARROWER and _is_as_firm(stated, verb):
        if _Cover(denial=False).covers(verb, stated):
            return True
    # "Is Ada a nurse?" is also answered by "Ada, a nurse, left".
    things = verb.below(SUBJECT)
    if verb.name == "be" and things and verb.below(OBJECT) and stated.pos == "n":
        is_apposed = stated.clause is None or stated.clause.name != "be"
        is_plain = standing(stated) is Standing.FACT and not (verb.event and verb.event.modal)
        return is_apposed and is_plain and _Cover(denial=False).covers(things[0], stated)
    return False


def _denies(stated: Node, verb: Node) -> bool:
    if stated.pos != "v" or not is_negative(stated) or likeness(stated, verb) < NARROWER:
        return False
    return _is_as_firm(stated, verb) and _Cover(denial=True).covers(stated, verb)


def _is_as_firm(stated: Node, asked: Node) -> bool:
    wanted, found = _modal(asked), _modal(stated)
    if (tense(stated) == "future") != (tense(asked) == "future"):
        return False
    if wanted or found:
        is_main = stated.clause is None and standing(stated) < Standing.REPORTED
        is_conditional = any(link.label in vocabulary.CONDITIONS for link in stated.down)
        # "Could not swim" denies the swimming, and "may not swim" leaves it open.
        is_unable = found == "can" and wanted is None and is_negative(stated)
        return is_main and not is_conditional and (wanted == found or is_unable)
    # "Was a nurse" does not say what she is, nor "is not a nurse" what she was.
    is_state = asked.name in ("be", "have") or is_negative(stated)
    is_perfect = stated.event is not None and stated.written.lower() != stated.name
    if is_state and {tense(stated), tense(asked)} == {"past", "present"}:
        if asked.name in ("be", "have") or not is_perfect:
            return False
    return standing(stated) is Standing.FACT


def _modal(node: Node) -> str | None:
    modal = node.event.modal if node.event else None
    return None if modal is None or modal in _FUTURE else _MODALS.get(modal, modal)


class _Cover:
    """Whether all that one word says is said of another, each part in the same role."""

    def __init__(self, *, denial: bool) -> None:
        self._denial = denial
        self._open: set[Node] = set()

    def covers(self, wide: Node, narrow: Node) -> bool:
        if wide in self._open or wide.name in NEGATIVE_PRONOUNS:
            return True
        if wide.name in OPEN:
            return not (self._denial and wide.name.startswith("some") and wide.above(SUBJECT))
        self._open.add(wide)
        try:
            if wide.is_group:
                results = (self.covers(member, narrow) for member in wide.below(MEMBER))
                return any(results) if wide.name in ("or", "nor") else all(results)
            return any(self._fits(wide, node) for node in self._choices(narrow))
        finally:
            self._open.discard(wide)

    def _choices(self, narrow: Node) -> list[Node]:
        if narrow.is_group:
            return [] if narrow.name == "or" else [n for n in members(narrow) if not n.denied]
        return [same for node in (narrow, *narrow.antecedents) for same in identity(node)]

    def _fits(self, wide: Node, narrow: Node) -> bool:
        names = [wide, *wide.antecedents, *(identity(wide)[1:] if self._denial else ())]
        if not any(_says(name, narrow) for name in names) or not self._reaches(wide, narrow):
            return False
        if (
            self._denial
            and sorts.is_definite(wide)
            and sorts.is_definite(narrow)
            and not narrow.down
        ):
            return True  # "The bike" is the bike that the text describes more fully.
        if wide.event and narrow.event and wide.clause and wide.pos == "v":
            if is_negative(wide) != is_negative(narrow) and not self._denial:
                return False
        links = [link for link in wide.down if self._matters(link)]
        clauses = [n.head for n in wide.up if n.head.pos == "v" and described_by(n.head) is wide]
        return all(self._has(narrow, link) for link in links) and all(
            any(self.covers(clause, up.head) for up in narrow.up if not is_negative(up.head))
            for clause in clauses
        )

    def _matters(self, link: Link) -> bool:
        if link.label == MODIFIER and link.dependent.name in _IDLE:
            return False
        if link.label == "by" and link.dependent in link.head.below(SUBJECT):
            return False
        return not (self._denial and link.label in (SAME, ALONGSIDE, *vocabulary.OUTSIDE_NEGATION))

    def _has(self, narrow: Node, link: Link) -> bool:
        wide = link.dependent
        found = [
            filler.node
            for node in (narrow, *narrow.antecedents)
            for filler in fillers(node, link.label)
            if filler.fit >= _LEAST_FIT and (self._denial or not filler.node.denied)
        ]
        if link.label == SUBJECT and not found:
            return wide.name in OPEN or wide.name in NEGATIVE_PRONOUNS
        if link.label in (MODIFIER, COMPLEMENT) and wide.pos == "a" and narrow.pos == "n":
            found += [n for n in narrow.above(SUBJECT) if n.pos == "a" and holds(n)]
        return any(self.covers(wide, node) for node in found)

    def _reaches(self, wide: Node, narrow: Node) -> bool:
        """Whether the quantifiers allow it: *a dog barked* does not say that every dog did."""
        if _is_universal(wide) and not _is_universal(narrow):
            return False
        if self._denial:
            if wide.pos != "n" or _determiner(wide) in ("no", "any") or _is_universal(wide):
                return True
            is_bare = _determiner(wide) is None and not sorts.numbers_of(wide)
            if sorts.is_definite(wide):
                return sorts.is_definite(narrow)
            return is_bare or (_determiner(wide) != "some" and not wide.above(SUBJECT))
        limits = {word.name for word in _modifiers(narrow)} & _LIMITING
        return limits <= {word.name for word in _modifiers(wide)}


def _says(wide: Node, narrow: Node) -> bool:
    """*Taller* does not say *tall*, nor *tall* say *tallest*."""
    if wide.pos == narrow.pos == "a" and _degree(wide) != _degree(narrow):
        return False
    return likeness(wide, narrow) >= NARROWER


def _degree(adjective: Node) -> str:
    written = adjective.written.lower()
    graded = {word.name for word in adjective.below(MODIFIER)} & words("more most less least as")
    return min(graded, default="") or ("" if written == adjective.name else written[-2:])


def _modifiers(node: Node) -> list[Node]:
    found = node.below(MODIFIER, PART)
    return found + [inner for word in found for inner in word.below(MODIFIER)]


def _determiner(noun: Node) -> str | None:
    return noun.entity.determiner if noun.entity else None


def _is_universal(noun: Node) -> bool:
    return _determiner(noun) in _UNIVERSAL or noun.name.startswith("every")
