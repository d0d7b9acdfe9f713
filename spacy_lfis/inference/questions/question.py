"""What a question asks for, and what it takes as given."""

from dataclasses import dataclass, field, replace
from enum import Enum, auto
from itertools import pairwise
from typing import NamedTuple

from spacy.tokens import Doc, Token

from spacy_lfis.data.form_storage import read_forms
from spacy_lfis.errors import LfisTypeError, LfisValueError
from spacy_lfis.inference.questions.bare import read_bare_question
from spacy_lfis.inference.questions.equations import NAMING, PLACING, add_equations
from spacy_lfis.inference.questions.graph import (
    COMPLEMENT,
    MODIFIER,
    OBJECT,
    OWNER,
    PART,
    SAME,
    SUBJECT,
    Node,
    connect,
    described_by,
    identity,
    read_graph,
)
from spacy_lfis.inference.questions.sorts import is_number
from spacy_lfis.inference.questions.words import OPEN, PRONOUNS
from spacy_lfis.lexicon.relations import senses
from spacy_lfis.syntax.english import PARTICLES, words

MOST_WORDS = 200


class Asks(Enum):
    WHETHER = auto()
    WHO = auto()
    WHAT = auto()
    WHOSE = auto()
    KIND = auto()
    ACTION = auto()
    """*What did she do?*"""
    EVENT = auto()
    """*What happened?*"""
    WHEN = auto()
    WHERE = auto()
    WHY = auto()
    HOW = auto()
    NUMBER = auto()
    DEGREE = auto()
    """*How tall*, *how long*, *how often*."""


class Gap(NamedTuple):
    """One place where the answer may stand: below ``pivot`` by this label, or above it."""

    pivot: Node
    label: str
    is_above: bool = False


@dataclass
class Question:
    nodes: list[Node]
    asks: Asks = Asks.WHETHER
    focus: Node | None = None
    """The word that the answer takes the place of."""
    sort: Node | None = None
    """What the answer must be: *city* in *which city*, *tall* in *how tall*."""
    gaps: list[Gap] = field(default_factory=list)
    weights: dict[Node, float] = field(default_factory=dict)
    """How much it matters that the text has each word."""


_WH = {
    **dict.fromkeys(["who", "whom"], Asks.WHO),
    **dict.fromkeys(["what", "which"], Asks.WHAT),
    "whose": Asks.WHOSE,
    "when": Asks.WHEN,
    "where": Asks.WHERE,
    "why": Asks.WHY,
    "how": Asks.HOW,
}
_AUXILIARIES = words(
    "am is are was were 's 're do does did have has had can ca could may might must shall should "
    "will wo would"
)
_SORTS = {
    **dict.fromkeys(words("year date day month century decade time era period"), Asks.WHEN),
    **dict.fromkeys(words("percentage percent number amount proportion fraction"), Asks.NUMBER),
    **dict.fromkeys(words("reason purpose"), Asks.WHY),
    **dict.fromkeys(words("way manner"), Asks.HOW),
}
_KINDS = words("kind type sort form genre")
_QUANTITIES = words(
    "population height length width depth weight area size price cost fee speed distance age "
    "temperature score number amount percentage rate value capacity total"
)
PARTITIVES = _KINDS | words("majority most much many some part group number amount all one")
_MINOR_VERBS = words("have tend manage begin start continue seem appear become")
_NAMES = words("name term word title example")
_HAPPENING = words("happen occur take_place")
_FILLERS = words(
    "also ever actually really originally typically usually generally commonly often sometimes "
    "currently now then other another one such specific particular main certain many much there"
)
_PREPOSITIONS = words("to of for from with as at into between during than")
_CIRCUMSTANCES = (Asks.WHEN, Asks.WHERE, Asks.WHY, Asks.HOW)


def read_question(doc: Doc) -> Question:
    if not isinstance(doc, Doc):
        raise LfisTypeError(
            f"The question must be a Doc, not a {type(doc).__name__}: pass nlp(question)."
        )
    tokens = [token for token in doc if not (token.is_space or token.is_quote)]
    _require_one_question(doc, tokens)
    forms = read_forms(doc)
    bare = read_bare_question(doc.text)
    nodes = [node for form in ([bare] if bare else forms) for node in read_graph(form)]
    _mend_copulas(nodes)
    if any(token.lower_ in ("do", "does", "did") for token in tokens[:4]):
        for verb in nodes:  # "What did she found?" has no form of "find".
            if verb.pos == "v" and verb.clause is None and senses(verb.written, "v"):
                verb.name = verb.name if "_" in verb.name else verb.written.lower()
    add_equations(nodes, asking=True)
    question = Question(nodes)
    if word := _question_word(tokens):
        _find_focus(question, word)
    question.weights = {node: weight for node in nodes if (weight := _weight(node, question))}
    return question


def readings(question: Question) -> list[Question]:
    """*What is the storm that hit Lima?* also asks *Which storm hit Lima?*"""
    found = [question]
    for gap in question.gaps if question.sort is None else ():
        noun = gap.pivot
        if gap.label == SAME and noun.pos == "n" and not noun.is_name and noun in question.weights:
            gaps = [
                Gap(link.head, link.label) for link in noun.up if described_by(link.head) is noun
            ]
            asks = Asks.NUMBER if noun.name in _QUANTITIES else _SORTS.get(noun.name, Asks.WHAT)
            if asks is Asks.NUMBER:
                found.append(replace(question, asks=asks, gaps=[Gap(noun, MODIFIER)]))
            elif gaps:
                weights = {n: weight for n, weight in question.weights.items() if n is not noun}
                found.append(Question(question.nodes, asks, noun, noun, gaps, weights))
    return found


def _mend_copulas(nodes: list[Node]) -> None:
    """Inversion puts a copula's two nouns side by side, where they may be read as an apposition."""
    for verb in nodes:
        if verb.name != "be":
            continue
        loose = [node for node in nodes if node.pos == "n" and node.clause is verb and not node.up]
        if loose and not verb.below(SUBJECT):
            connect(SUBJECT, verb, loose[0])
        elif not verb.below(OBJECT, COMPLEMENT) and not any(link.marker for link in verb.down):
            for subject in verb.below(SUBJECT):
                for other in subject.below(SAME):
                    connect(OBJECT, verb, other)


def _require_one_question(doc: Doc, tokens: list[Token]) -> None:
    if not any(token.text[0].isalnum() for token in tokens):
        raise LfisValueError("The question is empty.")
    if len(tokens) > MOST_WORDS:
        raise LfisValueError(
            f"The question has over {MOST_WORDS} words. Pass the text first, then the question."
        )
    marks = [i for i, token in enumerate(tokens) if "?" in token.text]
    if any(token.is_alpha for token in tokens[marks[0] : marks[-1]]) if marks else False:
        raise LfisValueError(f"{doc.text.strip()!r} holds several questions. Ask one at a time.")
    if not marks and not _is_worded_as_question(tokens):
        raise LfisValueError(
            f"{doc.text.strip()!r} is not a question. Begin it with a word such as 'who' or 'did', "
            "or end it with '?'. To test a statement, use entails."
        )


def _is_worded_as_question(tokens: list[Token]) -> bool:
    lower = [token.lower_ for token in tokens]
    if lower[0] in _AUXILIARIES or lower[0] in ("who", "whom", "whose", "which"):
        return True
    if lower[-1] in (".", "!"):  # "When she left, he cried."
        return lower[0] in _WH and lower[1] in _AUXILIARIES
    if lower[0] in ("when", "where"):
        return not _AUXILIARIES.isdisjoint(lower[1:2])
    return not _WH.keys().isdisjoint([*lower[:2], lower[-1]])


def _question_word(tokens: list[Token]) -> Token | None:
    """Not the *when* of *When it fell, who ran?*, nor a relative pronoun."""
    if tokens[0].lower_ in _AUXILIARIES:
        return None
    ranked = []
    for place, token in enumerate(tokens):
        if token.lower_ not in _WH:
            continue
        before = tokens[place - 1] if place else None
        after = [other.lower_ for other in tokens[place + 1 : place + 2]]
        if token.lower_ in ("when", "where") and _AUXILIARIES.isdisjoint(after):
            rank = 1 if place == 0 or after in ([], ["?"]) else 0
        elif before is None or token.lower_ == "what":
            rank = 4 if before is None else 3
        else:
            rank = 2 if before.is_punct or place == 1 or after in ([], ["?"]) else 0
        ranked.append((rank, -place, token))
    if not ranked:
        return None
    rank, _, token = max(ranked, key=lambda row: row[:2])
    is_inverted = any(token.lower_ in _AUXILIARIES for token in _after_commas(tokens))
    return token if rank > 1 or not is_inverted else None


def _after_commas(tokens: list[Token]) -> list[Token]:
    return [after for comma, after in pairwise(tokens) if comma.text == ","]


def _find_focus(question: Question, word: Token) -> None:
    question.asks = _WH[word.lower_]
    own = next((node for node in question.nodes if node.predicate.start_char == word.idx), None)
    later = [node for node in question.nodes if node.predicate.start_char > word.idx]
    question.focus = own
    if word.lower_ == "how" and later and _follows(later[0], word) and later[0].pos != "v":
        if not later[0].is_pronoun or later[0].name in ("many", "much"):
            _read_degree(question, later[0])
            return
    if question.asks in _CIRCUMSTANCES:
        question.gaps = [Gap(pivot, MODIFIER) for pivot in _hosts(own, later or question.nodes)]
    elif question.asks is Asks.WHOSE:
        owned = (own.above(OWNER) if own else []) or [n for n in later if n.pos == "n"][:1]
        question.gaps = [Gap(noun, OWNER) for noun in owned]
    else:
        if own is None or own.above(MODIFIER, PART):
            nouns = [node for node in later if node.pos == "n" and not node.above(PART)]
            question.focus = question.sort = next(iter(nouns), own)
        _read_participant(question)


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
    if sort is not None and sort.name in _KINDS and sort.below("of"):
        question.asks, question.sort = Asks.KIND, sort.below("of")[0]
        question.gaps = [gap for gap in question.gaps if gap.pivot is not question.sort]
    elif sort is not None:
        question.asks = _SORTS.get(sort.name, question.asks)
    for verb in focus.above(OBJECT):
        if verb.name == "do" and sort is None and not verb.below(COMPLEMENT):
            question.asks, question.gaps = Asks.ACTION, _gaps_around(verb, without=focus)
    for verb in focus.above(SUBJECT):
        if verb.name in PLACING and not verb.below(OBJECT, COMPLEMENT):
            shared = [link for link in focus.down if link.marker and link.label != "of"]
            question.gaps += [Gap(link.dependent, link.label, True) for link in shared]
            if verb.name in _HAPPENING and shared and sort is None:
                question.asks = Asks.EVENT
        elif verb.name in ("have", "own"):
            question.gaps += [Gap(thing, OWNER) for thing in verb.below(OBJECT)]
    if any(gap.label == SAME for gap in question.gaps) and not any(map(_is_hedged, question.nodes)):
        question.gaps = [gap for gap in question.gaps if gap.pivot.name != "be"]
    for name in identity(focus)[1:]:
        if name.name in _NAMES:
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


def _weight(node: Node, question: Question) -> float:
    if node is question.focus or node.is_group or node.name in OPEN or node.name in _FILLERS:
        return 0.0
    if node.name in _WH or (node.pos == "r" and node.name in PARTICLES | _PREPOSITIONS):
        return 0.0
    if node.pos == "v":
        if _has_only_open_company(node, question):
            return 1.0
        return 0.0 if _is_light(node, question) else 0.4 if node.name in _MINOR_VERBS else 1.0
    if node.is_pronoun:
        return {"i": 1.0, "we": 1.0, "you": 1.0}.get(PRONOUNS.get(node.name, ""), 0.2)
    if node.name in _NAMES and question.focus in identity(node):
        return 0.0
    if node.name in PARTITIVES and node.below("of"):
        return 0.0
    if node.is_name or is_number(node):
        return 1.2
    if node.event or (node.pos == "n" and not node.above(PART)):
        return 1.0
    return 0.4 if node.pos == "r" else 0.7


def _is_light(verb: Node, question: Question) -> bool:
    """Whether the verb only joins other words."""
    if verb.name in NAMING:
        return any(thing.below(SAME) or thing.above(SAME) for thing in verb.below(OBJECT))
    if verb.name == "do":
        return all(thing is question.focus or thing.name in OPEN for thing in verb.below(OBJECT))
    return verb.name in PLACING or verb.name in ("locate", "situate")


def _has_only_open_company(verb: Node, question: Question) -> bool:
    """In *Who has something?* the verb is all there is to match."""
    others = (node for node in question.nodes if node is not verb and node is not question.focus)
    return all(node.name in OPEN or node.name in _WH for node in others)
