"""How much of a question one sentence bears out, given where the answer would stand."""

from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass, field

from spacy_lfis.questions import sorts
from spacy_lfis.questions.facts.grades import Standing
from spacy_lfis.questions.facts.polarity import is_negative
from spacy_lfis.questions.facts.standing import is_unreal, standing
from spacy_lfis.questions.graph import (
    COMPLEMENT,
    CORE,
    MEMBER,
    MODIFIER,
    OBJECT,
    OWNER,
    PART,
    SAME,
    SUBJECT,
    Link,
    Node,
    apposed,
    identity,
    members,
    neighbours,
    phrase,
)
from spacy_lfis.questions.matching.firmness import supports
from spacy_lfis.questions.matching.roles import fillers
from spacy_lfis.questions.reading.question import Question
from spacy_lfis.questions.reading.weights import PARTITIVES
from spacy_lfis.questions.words import (
    OPEN,
    PRONOUNS,
    are_opposed,
    are_siblings,
    is_a,
    key,
    likeness,
)

# The credit for a word by how many links part it from where the question puts it.
_BY_DISTANCE = (1.0, 0.9, 0.8, 0.68, 0.58, 0.5)
_FAR = 0.45
_IN_CONTEXT = 0.4
_UNRANKED = 0.75
"""For a sentence about a mayor, where the first mayor was asked for."""
_THROUGH_ANTECEDENT = 0.95


@dataclass
class Alignment:
    placed: dict[Node, Node] = field(default_factory=dict)
    """The sentence's word for each of the question's that it has."""
    credits: dict[Node, float] = field(default_factory=dict)
    doubt: float = 1.0
    """A factor for what speaks against the match."""


class Aligner:
    """One question and one sentence. ``context`` is the question's words found just before it."""

    def __init__(
        self, question: Question, nodes: list[Node], context: set[Node], weights: dict[Node, float]
    ) -> None:
        self.question = question
        self.nodes = nodes
        self._context = context
        self._weights = {node: weights[node] for node in question.weights}
        self._distances: dict[Node, dict[Node, int]] = {}
        self.matches = {
            asked: {node: value for node in nodes if (value := _likeness(asked, node))}
            for asked in question.nodes
        }

    def support(self, alignment: Alignment) -> float:
        """The share of the question's weight that is found."""
        weights = self._weights
        total = sum(weights.values())
        found = sum(weight * alignment.credits.get(node, 0.0) for node, weight in weights.items())
        return alignment.doubt * found / total if total else 0.0

    def align(self, asked: Node, stated: Node, answer: Node | None) -> Alignment | None:
        """Work outwards from one pair of words. None if the sentence says something else."""
        result = Alignment({asked: stated}, {asked: self.matches[asked].get(stated, 0.0)})
        if is_unreal(stated) and not is_unreal(asked):
            return None
        focus = self.question.focus
        if focus is not None and answer is not None:
            result.placed[focus] = answer
        for node, link, parent in self._walk(asked):
            if node not in result.placed and not self._place(node, link, parent, result):
                return None
        for node in self.question.weights:
            if node not in result.placed and node in self._context:
                result.credits[node] = _IN_CONTEXT
            if node not in result.placed and sorts.is_ranking(node):
                result.doubt *= _UNRANKED
        return result if self._stands(result) else None

    def _walk(self, start: Node) -> Iterator[tuple[Node, Link | None, Node]]:
        """Each other word of the question, with its link to one nearer the start."""
        seen = {start}
        queue = deque([start])
        while queue:
            parent = queue.popleft()
            for link, node in neighbours(parent):
                if node not in seen:
                    seen.add(node)
                    queue.append(node)
                    yield node, link, parent
        yield from ((node, None, start) for node in self.question.nodes if node not in seen)

    def _place(self, node: Node, link: Link | None, parent: Node, result: Alignment) -> bool:
        anchor = result.placed.get(parent)
        is_direct = anchor is not None and link is not None and parent is not self.question.focus
        expected = {}
        if anchor is not None and link is not None:
            expected = self._expected(link, node, anchor)
        if node.name in OPEN:
            if is_direct and link and link.dependent is node and link.label != MODIFIER:
                result.doubt *= _open_fit(node, link, expected, result, self.question)
            return True
        if node not in self.question.weights:
            return True
        anchors = [anchor] if anchor else list(result.placed.values())
        answer = result.placed.get(self.question.focus) if self.question.focus else None
        best, credit = None, 0.0
        for stated, value in self.matches[node].items():
            if stated is answer and not self._describes_answer(node):
                continue
            nearness = max(self.nearness(other, stated) for other in anchors)
            value *= max(nearness, expected.get(stated, 0.0)) * (
                1.0 if stated in expected else 0.95
            )
            if value > credit:
                best, credit = stated, value
        if best is not None and is_unreal(best) and not is_unreal(node):
            return False
        if is_direct and link and anchor and self._contradicts(link, node, anchor, result):
            return False
        if best is not None:
            result.placed[node], result.credits[node] = best, credit
        return True

    def _describes_answer(self, node: Node) -> bool:
        focus = self.question.focus
        return focus is not None and node in phrase(focus)

    def _expected(self, link: Link, node: Node, anchor: Node) -> dict[Node, float]:
        """The sentence's words that stand to ``anchor`` as ``node`` does in the question."""
        if link.dependent is node:
            found = [(filler.node, filler.fit) for filler in fillers(anchor, link.label)]
        else:
            found = [(up.head, 1.0) for up in anchor.up if up.label == link.label]
        return {
            word: fit
            for filler, fit in reversed(found)
            for same in identity(filler)
            for word in (same, *members(same))
        }

    def _contradicts(self, link: Link, node: Node, anchor: Node, result: Alignment) -> bool:
        """Whether the sentence has something else in this word's place."""
        if link.dependent is not node:
            return self._has_other_participant(link, node, anchor)
        rivals = [filler.node for filler in fillers(anchor, link.label) if filler.fit >= 0.95]
        answer = result.placed.get(self.question.focus) if self.question.focus else None
        if link.marker and anchor.pos == "n":  # The verb may have what the question puts here.
            rivals += [word for verb in anchor.above(OBJECT) for word in verb.below(link.label)]
        elif link.marker:
            rivals += [word for noun in anchor.below(OBJECT) for word in noun.below(link.label)]
        inside = {word for rival in rivals for word in phrase(rival)}
        wholes = node.below("of") if node.name in PARTITIVES else []
        own = [n for word in (node, *wholes) for member in members(word) for n in identity(member)]
        if not rivals or any(not inside.isdisjoint(self.matches[word]) for word in own):
            return False
        if anchor.name == "be" and link.label in (SUBJECT, OBJECT):
            others = [filler.node for filler in fillers(anchor, link.label)]
            return not any(word in self.matches[node] for n in others for word in identity(n))
        if node.is_pronoun:
            return link.label in CORE and all(
                rival.name in PRONOUNS and node.name in PRONOUNS for rival in rivals
            )
        if link.label in (SUBJECT, OBJECT) and anchor.pos == "v" and not node.is_clause:
            if any(rival is answer for rival in rivals) and len(rivals) == 1:
                return True
            return not all(self._may_be_same(node, rival, result) for rival in rivals)
        asked = {word for other in self.question.nodes for word in self.matches[other]}
        return any(_excludes(node, r) for r in rivals if r not in asked and r is not answer)

    def _has_other_participant(self, link: Link, verb: Node, noun: Node) -> bool:
        """For *how many cats barked*, whether all that barked is something else."""
        if link.label not in (SUBJECT, OBJECT) or verb.pos != "v":
            return False
        stated = [n for n, value in self.matches[verb].items() if n.pos == "v" and value == 1]
        slots = [[filler.node for filler in fillers(n, link.label)] for n in stated]
        return bool(stated) and all(
            slot and not any(noun in phrase(filler) for filler in slot) for slot in slots
        )

    def _may_be_same(self, asked: Node, stated: Node, result: Alignment) -> bool:
        """Different words that may still mean one participant, at a cost."""
        if asked.is_name and (stated.is_name or stated.antecedents):
            return False
        if stated.is_pronoun and stated.antecedents:
            stated = stated.antecedents[0]
        result.doubt *= 0.9
        if len(self.question.weights) < 4 or _excludes(asked, stated):
            return False
        if asked.is_name or stated.is_name:  # "The leader", "Lefevre".
            return abs(sorts.personhood(asked) - sorts.personhood(stated)) < 0.7
        return is_a(asked, stated.name) or not (
            sorts.is_concrete(asked) or sorts.is_concrete(stated)
        )

    def _stands(self, result: Alignment) -> bool:
        """Whether each matched event is affirmed, and as firmly as the question asks."""
        events = [node for node in result.placed if node.event and node in self.question.weights]
        for asked in events:
            stated = result.placed[asked]
            if is_negative(asked) != is_negative(stated):
                return False
            if not _is_embedded(asked, result) and not supports(stated, asked):
                return False
        if events:
            return True
        main = next((node for node in self.question.nodes if node.event), None)
        for asked, stated in result.placed.items():
            clause = stated if stated.event else stated.clause
            if (
                stated.event is None
                and sorts.is_happening(stated)
                and asked is not self.question.focus
            ):
                if is_negative(stated) or (main and not supports(stated, main)):
                    return False
            if clause is not None and (asked is self.question.focus or stated.event):
                if is_negative(clause) != bool(main and is_negative(main)):
                    return False
                if not (supports(clause, main) if main else standing(clause) is Standing.FACT):
                    return False
        return True

    def nearness(self, first: Node, second: Node) -> float:
        distance = self.distances(first).get(second, len(_BY_DISTANCE))
        return _BY_DISTANCE[distance] if distance < len(_BY_DISTANCE) else _FAR

    def distances(self, start: Node) -> dict[Node, int]:
        """Links are counted, but not those within an apposition or a list."""
        if start not in self._distances:
            found = self._distances[start] = {start: 0}
            queue = deque([start])
            while queue:
                node = queue.popleft()
                for link, other in neighbours(node):
                    is_free = link.label == SAME or (link.label == MEMBER and other is link.head)
                    distance = found[node] + (not is_free)
                    if distance < found.get(other, len(_BY_DISTANCE)):
                        found[other] = distance
                        queue.append(other)
        return self._distances[start]


def _is_embedded(asked: Node, result: Alignment) -> bool:
    """*What did she say he sold?* is answered by a reported sale, if it is she who says so."""
    outer = asked.clause
    if outer is None or asked.pos != "v" or asked.event is None:
        return False
    is_governed = asked.event.tense is None or bool(asked.above(COMPLEMENT))
    if outer in result.placed:
        return is_governed
    return asked.event.tense is None and standing(result.placed[asked]) <= Standing.PLANNED


def _likeness(asked: Node, stated: Node) -> float:
    best = likeness(asked, stated)
    if best < _THROUGH_ANTECEDENT and asked.pos != "v":
        for antecedent in stated.antecedents:
            for same in identity(antecedent):
                for word in (*members(same), *same.below(MODIFIER, PART, OWNER, "of")):
                    if word in (same, *members(same)) or asked.above(MODIFIER, PART, OWNER, "of"):
                        best = max(best, _THROUGH_ANTECEDENT * likeness(asked, word))
    return best


def _excludes(asked: Node, stated: Node) -> bool:
    """Two values of one attribute: dates, numbers, names, colours, opposites."""
    if key(asked) == key(stated):
        return False
    if sorts.is_date(asked) or sorts.is_date(stated):
        return sorts.is_date(asked) and sorts.is_date(stated)
    if sorts.is_number(asked) and sorts.is_number(stated):
        return True
    if asked.is_name or stated.is_name:
        return asked.is_name and stated.is_name
    return are_opposed(asked, stated) or are_siblings(asked, stated)


def _open_fit(
    node: Node, link: Link, expected: dict[Node, float], result: Alignment, question: Question
) -> float:
    """*Someone* or *something* asks for no word, but it prefers a fact that has the slot."""
    answer = result.placed.get(question.focus) if question.focus else None
    taken = [n for same in apposed(answer) for n in (same, *members(same))] if answer else []
    others = [word for word in expected if word not in taken]
    if not others:
        return 0.55 if expected else 0.98 if link.label == SUBJECT else 0.94
    is_person = node.name in ("someone", "somebody", "anyone", "anybody")
    fits = (sorts.personhood(w) > 0.4 if is_person else sorts.personhood(w) < 0.9 for w in others)
    return 1.0 if any(fits) else 0.96
