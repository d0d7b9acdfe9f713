"""Where in a question's graph the answer stands, and of what sort it is."""

from spacy.tokens import Token

from spacy_lfis.questions.facts.equations import PLACING
from spacy_lfis.questions.graph import (
    COMPLEMENT,
    MODIFIER,
    OBJECT,
    OWNER,
    SAME,
    SUBJECT,
    Node,
    identity,
)
from spacy_lfis.questions.reading.question import Asks, Gap, Question
from spacy_lfis.questions.reading.weights import KINDS, NAMES, PARTITIVES
from spacy_lfis.questions.reading.wording import WH, asked_noun
from spacy_lfis.syntax.english import words

SORTS = {
    **dict.fromkeys(words("year date day month century decade time era period"), Asks.WHEN),
    **dict.fromkeys(words("percentage percent number amount proportion fraction"), Asks.NUMBER),
    **dict.fromkeys(words("reason purpose"), Asks.WHY),
    **dict.fromkeys(words("way manner"), Asks.HOW),
}
_HAPPENING = words("happen occur take_place")
_DIRECTIONS = {Asks.WHERE: words("from"), Asks.WHEN: words("since until")}
_CIRCUMSTANCES = (Asks.WHEN, Asks.WHERE, Asks.WHY, Asks.HOW)


def find_focus(question: Question, word: Token) -> None:
    is_how_come = word.doc[word.i : word.i + 2].text.lower() == "how come"
    question.asks = Asks.WHY if is_how_come else WH[word.lower_]
    own = next((node for node in question.nodes if node.predicate.start_char == word.idx), None)
    later = [node for node in question.nodes if node.predicate.start_char > word.idx]
    question.focus = own
    if question.asks is Asks.HOW and later and _follows(later[0], word) and later[0].pos != "v":
        if not later[0].is_pronoun or later[0].name in ("many", "much"):
            _read_degree(question, later[0])
            return
    if question.asks in _CIRCUMSTANCES:
        hosts = _hosts(own, later or question.nodes)
        question.gaps = [Gap(host, _direction(question, host)) for host in hosts]
    elif question.asks is Asks.WHOSE:
        owned = (own.above(OWNER) if own else []) or [n for n in later if n.pos == "n"][:1]
        question.gaps = [Gap(noun, OWNER) for noun in owned]
    else:
        question.focus = asked_noun(question.nodes, word)
        question.sort = None if question.focus is own else question.focus
        _read_participant(question)


def _direction(question: Question, host: Node) -> str:
    """The *from* of *Where did she come from?*, and the *since* of *Since when?*"""
    focus = question.focus
    found = [word.name for word in host.below(MODIFIER)]
    if focus is not None:
        found += [link.label for link in focus.up] + [word.name for word in focus.below(MODIFIER)]
    return next((word for word in found if word in _DIRECTIONS.get(question.asks, ())), MODIFIER)


def _follows(node: Node, word: Token) -> bool:
    return node.predicate.start_char <= word.idx + len(word) + 1


def _hosts(adverb: Node | None, nodes: list[Node]) -> list[Node]:
    """What *when* or *where* is asked of: a verb, or what a copula joins."""
    hosts = adverb.above(MODIFIER) if adverb else []
    verbs = [node for node in nodes if node.pos == "v"]
    if not any(host.pos == "v" for host in hosts):
        hosts = verbs[:1] or hosts
    if hosts and hosts[0].name in ("be", "do", "have"):
        said = [node for node in hosts[0].below(COMPLEMENT) if node.event]
        is_auxiliary = not hosts[0].below(OBJECT) or hosts[0].name == "do"
        hosts = said or (verbs[1:2] if is_auxiliary else []) or hosts
    return hosts


def _read_degree(question: Question, word: Node) -> None:
    question.focus = word
    if word.name in ("many", "much"):
        question.asks = Asks.NUMBER
        counted = [n for n in (*word.above(MODIFIER), *word.below("of")) if n.pos == "n"]
        if counted:
            question.sort = counted[0]
            question.gaps = [Gap(counted[0], MODIFIER)]
        else:
            question.gaps = _gaps_around(word) or [
                Gap(verb, MODIFIER) for verb in _hosts(None, question.nodes)
            ]
    else:
        question.asks, question.sort = Asks.DEGREE, word
        hosts = [word] if word.event else _hosts(word, question.nodes)
        question.gaps = [Gap(host, MODIFIER) for host in hosts]


def _read_participant(question: Question) -> None:
    focus, sort = question.focus, question.sort
    if focus is None:
        return
    question.gaps = _gaps_around(focus)
    if sort is not None and sort.name in KINDS and sort.below("of"):
        question.asks, question.sort = Asks.KIND, sort.below("of")[0]
        question.gaps = [gap for gap in question.gaps if gap.pivot is not question.sort]
    elif sort is not None:
        question.asks = SORTS.get(sort.name, question.asks)
    for verb in focus.above(OBJECT):
        if verb.name == "do" and sort is None and not verb.below(COMPLEMENT):
            question.asks, question.gaps = Asks.ACTION, _gaps_around(verb, without=focus)
    for verb in focus.above(SUBJECT):
        if verb.name in PLACING and not verb.below(OBJECT, COMPLEMENT):
            shared = [link for link in focus.down if link.marker and link.label != "of"]
            question.gaps += [Gap(link.dependent, link.label, True) for link in shared]
            if verb.name in _HAPPENING and shared and sort is None:
                question.asks = Asks.EVENT
                for thing in focus.below("to"):  # "What happened to the bridge?"
                    question.gaps += [Gap(thing, OBJECT, True), Gap(thing, SUBJECT, True)]
        elif verb.name in ("have", "own"):
            question.gaps += [Gap(thing, OWNER) for thing in verb.below(OBJECT)]
    if any(gap.label == SAME for gap in question.gaps) and not any(map(_is_hedged, question.nodes)):
        question.gaps = [gap for gap in question.gaps if gap.pivot.name != "be"]
    for name in identity(focus)[1:]:
        if name.name in PARTITIVES:
            question.gaps += [Gap(whole, SAME) for whole in name.below("of")]
        elif name.name in NAMES:
            question.gaps += [Gap(named, SAME) for named in name.below("of", "for", OWNER)]


def _is_hedged(node: Node) -> bool:
    return node.name == "be" and node.event is not None and node.event.modal is not None


def _gaps_around(focus: Node, without: Node | None = None) -> list[Gap]:
    gaps = [Gap(link.head, link.label) for link in focus.up]
    below = [link for link in focus.down if link.dependent is not without]
    if without is not None and gaps:
        return gaps
    wanted = [link for link in below if link.label == SAME or without is not None]
    return gaps + [Gap(link.dependent, link.label, link.label != SAME) for link in wanted]
