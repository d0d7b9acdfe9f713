"""What word order settles in a question, where a parser may have read it otherwise.

Treebanks hold few questions, so parsers take most question words for objects.
"""

from spacy.tokens import Token

from spacy_lfis.lexicon.relations import senses
from spacy_lfis.questions.facts.equations import NAMING
from spacy_lfis.questions.graph import (
    COMPLEMENT,
    CORE,
    MODIFIER,
    OBJECT,
    RECIPIENT,
    SAME,
    SUBJECT,
    Node,
    connect,
    disconnect,
    phrase,
)
from spacy_lfis.questions.reading.wording import PREPOSITIONS, asked_noun
from spacy_lfis.syntax.english import words

_DO = words("do does did")
_TWO_OBJECTS = NAMING | words(
    "give offer send tell show award pay teach ask grant deny promise lend sell hand assign charge "
    "fine allow owe feed serve bring leave make elect appoint consider declare"
)


def mend(nodes: list[Node], tokens: list[Token], word: Token | None) -> None:
    """``word`` is the question word."""
    _split_appositions(nodes)
    if not _DO.isdisjoint(token.lower_ for token in tokens[:4]):
        _keep_base_forms(nodes)
    if word is None or (focus := asked_noun(nodes, word)) is None:
        return
    before = [token.lower_ for token in tokens if token.i < word.i]
    if before[-2:-1] in ([], [","]) and before and before[-1] in PREPOSITIONS:
        _attach_preposition(nodes, focus, before[-1])
    elif before[-1:] in ([], [","]):
        _make_subject(nodes, focus, tokens)
        _restore_copula(focus)


def _split_appositions(nodes: list[Node]) -> None:
    """Inversion puts a copula's two nouns side by side, where they may be read as an apposition."""
    for verb in nodes:
        if verb.name != "be":
            continue
        if not verb.below(SUBJECT) and (loose := _loose_nouns(nodes, verb)):
            connect(SUBJECT, verb, loose[0])
        elif not verb.below(OBJECT, COMPLEMENT) and not any(link.marker for link in verb.down):
            for subject in verb.below(SUBJECT):
                for other in subject.below(SAME):
                    connect(OBJECT, verb, other)


def _loose_nouns(nodes: list[Node], verb: Node) -> list[Node]:
    return [node for node in nodes if node.pos == "n" and node.clause is verb and not node.up]


def _keep_base_forms(nodes: list[Node]) -> None:
    """*What did she found?* has no form of *find*."""
    for verb in nodes:
        if verb.pos == "v" and verb.clause is None and "_" not in verb.name:
            if senses(verb.written, "v"):
                verb.name = verb.written.lower()


def _attach_preposition(nodes: list[Node], focus: Node, preposition: str) -> None:
    """*In which town does she live?*"""
    for link in [link for link in focus.up if link.label in CORE]:
        verb = link.head
        stray = [node for node in verb.below(MODIFIER) if node.name == preposition]
        if stray and stray[0].position < focus.position:
            disconnect(link)
            connect(preposition, verb, focus, stray[0].predicate)
            _relabel(verb, stray[0], None)
            nodes.remove(stray[0])
            for thing in verb.below(RECIPIENT):
                _relabel(verb, thing, OBJECT)


def _make_subject(nodes: list[Node], focus: Node, tokens: list[Token]) -> None:
    """With no other noun before the verb, *which team* is the subject of *had the ball*."""
    own = phrase(focus)
    later = [node for node in nodes if node.position > focus.position and node not in own]
    verb = next((node for node in later if node.pos != "r"), None)
    if verb is None or verb.pos != "v" or verb.event is None or verb.name == "be":
        return
    role = OBJECT if verb.event.voice == "passive" else SUBJECT
    has_do = any(token.lower_ in _DO and token.idx < verb.position for token in tokens)
    if has_do or focus in verb.below(role):
        return
    for link in [link for link in focus.up if link.label in CORE]:
        disconnect(link)
    for inverted in verb.below(SUBJECT) if role == SUBJECT else ():
        _relabel(verb, inverted, OBJECT)
    connect(role, verb, focus)
    controlled = [node for node in verb.below(COMPLEMENT) if node.pos == "v"]
    for clause in (verb, *controlled):
        if clause is not verb and not clause.below(SUBJECT):
            connect(SUBJECT, clause, focus)
        if not clause.below(OBJECT) and (loose := _loose_nouns(nodes, clause)):
            connect(OBJECT, clause, loose[0])


def _restore_copula(focus: Node) -> None:
    """*What is the town founded in 1564?* is no passive, since *found* takes one object."""
    for verb in focus.above(OBJECT):
        is_passive = verb.event is not None and verb.event.voice == "passive"
        if is_passive and verb.name not in _TWO_OBJECTS:
            for noun in verb.below(RECIPIENT):
                _relabel(verb, focus, None)
                _relabel(verb, noun, None)
                connect(SAME, focus, noun)
                connect(OBJECT, verb, (noun.below("of") or [noun])[0])


def _relabel(head: Node, dependent: Node, label: str | None) -> None:
    for link in [link for link in head.down if link.dependent is dependent]:
        disconnect(link)
    if label:
        connect(label, head, dependent)
