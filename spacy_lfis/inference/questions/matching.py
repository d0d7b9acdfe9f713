"""The words of one sentence that could answer a wh-question, each with its score."""

from collections.abc import Iterator
from typing import NamedTuple

from spacy_lfis.inference.questions import sorts
from spacy_lfis.inference.questions.alignment import Aligner, Alignment
from spacy_lfis.inference.questions.circumstances import circumstances
from spacy_lfis.inference.questions.graph import (
    CORE,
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
    phrase,
    pieces,
)
from spacy_lfis.inference.questions.question import Asks, Gap, Question
from spacy_lfis.inference.questions.roles import Filler, fillers, link_fit, loose_fillers
from spacy_lfis.inference.questions.standing import is_negative, supports
from spacy_lfis.inference.questions.words import NARROWER, OPEN, are_opposed, is_a, likeness
from spacy_lfis.syntax.english import NEGATIVE_PRONOUNS, words


class Match(NamedTuple):
    score: float
    node: Node
    link: Link | None
    """Given where the answer should begin with the link's preposition."""
    asked: frozenset[Node]
    """The sentence's words that the question itself has."""
    why: str = ""


_CIRCUMSTANCES = (Asks.WHEN, Asks.WHERE, Asks.WHY, Asks.HOW, Asks.DEGREE)
_EMPTY = OPEN | words("what who whom which whose")
_WELL_SORTED = words("noun.animal noun.plant noun.body")
"""Where WordNet's hierarchy is full enough to rule a word out."""
_CONCRETE = _WELL_SORTED | words("noun.person noun.location noun.food noun.artifact")
_OUT_OF_PLACE = 0.85
"""For a word of the right sort that is near the question's words, though in another role."""
_OTHER_VERB = 0.9
_ENOUGH_WITHOUT_VERB = 3.0


def find_matches(aligner: Aligner) -> list[Match]:
    return [*_by_role(aligner), *_by_sort(aligner)]


def _by_role(aligner: Aligner) -> Iterator[Match]:
    question = aligner.question
    for gap in question.gaps:
        for pivot in _pivots(aligner, gap):
            for filler in _candidates(question, gap, pivot):
                fit = filler.fit * _suitability(aligner, filler.node, gap)
                if fit and (alignment := aligner.align(gap.pivot, pivot, filler.node)):
                    if match := _scored(aligner, alignment, filler, fit):
                        yield match._replace(why=f"role {gap.label} {pivot} fit={fit:.2f} {match.why}")


def _pivots(aligner: Aligner, gap: Gap) -> list[Node]:
    if gap.pivot.name in OPEN:
        return []
    found = aligner.matches[gap.pivot]
    exact = [node for node in found if found[node] == 1 and node.pos == gap.pivot.pos == "v"]
    return exact or list(found)


def _candidates(question: Question, gap: Gap, pivot: Node) -> Iterator[Filler]:
    asks = question.asks
    if gap.is_above:
        for link in (link for same in identity(pivot) for link in same.up):
            if link.head.is_clause == (asks in (Asks.ACTION, Asks.EVENT)) or asks is Asks.EVENT:
                if link.head.name != "be" and (fit := link_fit(gap.label, link)):
                    yield Filler(link.head, fit)
    elif asks is Asks.NUMBER and gap.pivot is question.sort:
        yield from _counts(pivot)
    elif asks in _CIRCUMSTANCES and gap.label not in (SUBJECT, SAME):
        is_named = gap.label not in (MODIFIER, "in", "on", "at", "during", "BARE", "OBJECT")
        if question.sort is not None and asks is not Asks.DEGREE:
            yield from fillers(pivot, gap.label)
        if not is_named or asks is not Asks.WHEN:
            yield from circumstances(pivot, asks, question.sort)
    else:
        yield from fillers(pivot, gap.label)
        yield from loose_fillers(pivot, gap.label, gap.pivot)
        if asks is Asks.NUMBER:
            yield from circumstances(pivot, asks, None)


def _counts(noun: Node) -> Iterator[Filler]:
    for same in (*identity(noun), *noun.above(PART)):
        for number in sorts.numbers_of(same):
            if not sorts.is_year(number) or (same.entity and same.entity.determiner is None):
                yield Filler(number, 1.0 if sorts.is_number(number) else 0.8)
        for whole in same.above("of"):
            if sorts.is_measure(whole) or whole.name in sorts.VAGUE_AMOUNTS:
                yield Filler(whole, 0.95)


def _by_sort(aligner: Aligner) -> Iterator[Match]:
    """For a text that words the event in another way, where the sort of the answer picks it out."""
    question = aligner.question
    if question.focus is None or len(question.weights) < 2:
        return
    for node in aligner.nodes:
        fit = _OUT_OF_PLACE * _distinctiveness(aligner, node)
        if fit and (alignment := aligner.align(question.focus, node, node)):
            if _belongs(aligner, alignment, node):
                links = [link for link in node.up if link.marker and link.head.pos == "v"]
                is_marked = question.asks in (Asks.WHEN, Asks.WHERE)
                filler = Filler(node, fit, links[0] if links and is_marked else None)
                if match := _scored(aligner, alignment, filler, fit):
                    yield match._replace(why=f"sort fit={fit:.2f} {match.why}")


def _belongs(aligner: Aligner, alignment: Alignment, answer: Node) -> bool:
    """Whether the word may be said of the question's event, and not only of another."""
    question = aligner.question
    for gap in question.gaps:
        verb = alignment.placed.get(gap.pivot)
        if verb is None or verb.pos != "v" or gap.pivot.pos != "v":
            continue
        if gap.label in CORE and question.asks not in _CIRCUMSTANCES:
            slot = [filler.node for filler in fillers(verb, gap.label)]
            if any(answer in phrase(node) for node in slot):
                continue
            is_elsewhere = any(link.head is verb for link in answer.up)
            if slot or is_elsewhere or question.sort is None:
                return False
        clause = answer.clause
        if clause is not None and clause is not verb and clause.event and clause.event.tense:
            if clause.name != "be" and (described_by(clause) or question.sort is None):
                return False
    return True


def _scored(aligner: Aligner, alignment: Alignment, filler: Filler, fit: float) -> Match | None:
    question = aligner.question
    asked = frozenset(
        stated for node, stated in alignment.placed.items() if node in question.weights
    )
    answer = _best_name(filler.node, asked, question)
    if answer is None:
        return None
    support = aligner.support(alignment) * _without_verb(aligner, alignment)
    if answer.is_clause and question.asks in (Asks.ACTION, Asks.EVENT):
        main = next(node for node in question.nodes if node.event)
        if any(gap.is_above for gap in question.gaps):
            support *= supports(answer, main) and is_negative(answer) == is_negative(main)
    if any(node in asked for node in members(filler.node)) and filler.node.is_group:
        support *= 0.9
    why = f"sup={support:.2f} " + " ".join(f"{n}:{alignment.credits.get(n,0):.1f}" for n in question.weights)
    return Match(fit * support, answer, filler.link, asked, why)


def _without_verb(aligner: Aligner, alignment: Alignment) -> float:
    """The factor for a match that lacks the question's verb, which much else must make up for."""
    question = aligner.question
    pivots = [gap.pivot for gap in question.gaps]
    verbs = [v for pivot in pivots for v in (pivot, *pivot.above(*CORE)) if v.pos == "v"]
    missing = [verb for verb in verbs if verb in question.weights and verb not in alignment.placed]
    if not missing:
        return 1.0
    verb = missing[0]
    if verb.name in ("have", "own"):
        owners = [alignment.placed.get(node) for node in verb.below(SUBJECT, OBJECT)]
        if len(owners) == 2 and owners[0] and owners[1] and aligner.nearness(*owners) >= 0.9:
            return 1.0
    if any(are_opposed(verb, node) for node in aligner.nodes):
        return 0.0
    found = sum(question.weights.get(node, 0.0) for node in alignment.placed)
    return _OTHER_VERB * (found >= _ENOUGH_WITHOUT_VERB)


def _best_name(node: Node, asked: frozenset[Node], question: Question) -> Node | None:
    """Of the words for one thing, the one that tells most and does not repeat the question."""
    if node.pos != "n" and not node.is_pronoun and not node.is_group:
        return None if node in asked and not node.is_clause else node
    if node.denied:
        return None
    names = [same for same in identity(node) if same.name not in _EMPTY and not same.denied]

    def adds(same: Node) -> bool:
        if same in asked and same is not node:
            return False
        if question.sort is not None and likeness(question.sort, same) >= 0.95:
            own = [word for word in phrase(same) if word not in asked and word not in identity(same)]
            return bool(own) or len(pieces(same.name)) > len(pieces(question.sort.name))
        return same not in asked or question.asks is Asks.KIND

    names = list(filter(adds, names))
    if question.asks in (Asks.WHEN, Asks.NUMBER, Asks.DEGREE) or not names:
        return node if node in names else None
    # The two sides of a verb are two answers to two questions: "What did Ada become?"
    sides = [link.dependent for verb in node.above(*CORE) for link in verb.down]
    names = [same for same in names if same is node or same not in sides] or names
    return max(names, key=lambda same: _informativeness(same, node))


def _informativeness(name: Node, filler: Node) -> tuple[bool, ...]:
    origin = name.form.start_char
    is_bracketed = "(" in name.form.text[filler.position - origin : name.position - origin]
    return not name.is_pronoun, name.is_name and not is_bracketed, name is filler


def _suitability(aligner: Aligner, node: Node, gap: Gap) -> float:
    """How well a word in the right role suits the question word."""
    question = aligner.question
    asks, sort = question.asks, question.sort
    if node.name in NEGATIVE_PRONOUNS or (node.event is None and is_negative(node)):
        return 0.0
    if asks is Asks.WHO:
        return 0.0 if node.is_clause else 0.6 + 0.4 * max(map(sorts.personhood, identity(node)))
    if asks is Asks.ACTION:
        return 1.0 if node.is_clause else 0.7
    if asks is Asks.EVENT:
        return float(node.is_clause or sorts.is_happening(node))
    if asks is Asks.NUMBER and gap.pivot is not sort:
        is_amount = sorts.is_measure(node) or node.name in sorts.VAGUE_AMOUNTS
        return 1.0 if is_amount else 0.8 if sorts.numbers_of(node) else 0.0
    if asks is Asks.WHEN and sort is not None:
        return _date_fit(sort, node)
    if asks in (Asks.WHAT, Asks.KIND) and sort is not None:
        return max(_sort_fit(aligner, sort, node), _unknown_fit(sort, node))
    if asks is Asks.WHAT:
        return 0.85 if sorts.personhood(node) == 1 else 1.0
    return 1.0


def _date_fit(sort: Node, node: Node) -> float:
    words = phrase(node)
    if sort.name == "year":
        return float(any(map(sorts.is_year, words)))
    if any(word.name == sort.name for word in words):
        return 1.0
    return 0.9 if sorts.is_time(node) else 0.0


def _sort_fit(aligner: Aligner, sort: Node, node: Node) -> float:
    """How clearly the text or WordNet says that the word is of this sort."""
    best = 0.0
    for member in members(node):
        for same in (*identity(member), *member.antecedents):
            value = aligner.matches[sort].get(same, 0.0)
            if value >= NARROWER or is_a(same, sort.name):
                best = max(best, 1.0 if value >= 0.9 else 0.95)
            elif any(aligner.matches[sort].get(n, 0) >= 0.9 for n in (*same.below(PART), *same.above("of", "such_as", "including", "like"))):
                best = max(best, 0.9)
    return best


def _unknown_fit(sort: Node, node: Node) -> float:
    """WordNet lacks most names and many links, but *which city* is no question about a dog."""
    node = (members(node) or [node])[0]
    if node.is_clause or node.is_pronoun:
        return 0.6
    if sorts.is_date(node):
        return 0.3
    wanted, found = set(sorts.categories(sort)), set(sorts.categories(node))
    if node.is_name or not wanted or not found:
        return 0.85
    if wanted <= _WELL_SORTED:
        return 0.4
    if wanted <= _CONCRETE and not wanted & found:
        return 0.4
    return 0.85 if wanted & found else 0.8


def _distinctiveness(aligner: Aligner, node: Node) -> float:
    """How surely the word is of the sort asked for, whatever its role."""
    question = aligner.question
    asks, sort = question.asks, question.sort
    if node.denied or node.is_clause or node.above("MEMBER"):
        return 0.0
    if asks is Asks.WHEN:
        if not sorts.is_time(node) or any(sorts.is_time(link.head) for link in node.up):
            return float(sorts.is_year(node) and node.pos == "a")
        return (1.0 if sorts.is_date(node) else 0.75) * (_date_fit(sort, node) if sort else 1.0)
    if asks is Asks.NUMBER or asks is Asks.DEGREE:
        if asks is Asks.NUMBER and sort is not None and sort.name.startswith("percent"):
            return float(node.name in ("%", "percent") or node.name.endswith("%"))
        return 0.9 * (sorts.is_measure(node) and not any(sorts.is_measure(n) or sorts.is_date(n) for n in node.above(MODIFIER, PART)))
    if node.above(PART) or node.pos not in ("n", None):
        return 0.0
    if asks is Asks.WHERE:
        return 0.9 * (sorts.is_place(node) and bool(node.above("in", "at", "near", "on")))
    if asks is Asks.WHO:
        is_named = (members(node) or [node])[0].is_name
        return 0.9 * (is_named and sorts.personhood(node) == 1)
    if asks in (Asks.WHAT, Asks.KIND) and sort is not None:
        fit = _sort_fit(aligner, sort, node)
        is_person = sorts.personhood(sort) == 1 and node.is_name and sorts.personhood(node) == 1
        return max(fit, 0.85 * is_person)
    return 0.0
