"""Which of the words for one thing to give as the answer."""

from spacy_lfis.questions.graph import (
    CORE,
    MODIFIER,
    OWNER,
    PART,
    Node,
    apposed,
    identity,
    members,
)
from spacy_lfis.questions.matching.suitability import EXAMPLES
from spacy_lfis.questions.reading.question import Asks, Question
from spacy_lfis.questions.words import (
    NARROWER,
    OPEN,
    index_words,
    likeness,
)
from spacy_lfis.syntax.english import words

_EMPTY = OPEN | words("what who whom which whose")
_INDEFINITE = words("other several many some various numerous such certain different")


def best_name(node: Node, asked: frozenset[Node], question: Question) -> Node | None:
    """Of the words for one thing, the one that tells most and does not repeat the question."""
    if node.pos != "n" and not node.is_pronoun and not node.is_group:
        return None if node in asked and not node.is_clause else node
    if node.denied:
        return None
    if node.is_group and not node.is_clause:
        others = [member for member in members(node) if member not in asked]
        if len(others) < min(2, len(members(node))):
            return best_name(others[0], asked, question) if others else None
    names = [same for same in identity(node) if _tells(same, asked, question)]
    if question.asks in (Asks.WHEN, Asks.NUMBER, Asks.DEGREE):
        return node if node in names else None
    # The two sides of a verb answer two questions: "Who became mayor?", "What did Ada become?"
    verbs = [verb for verb in node.above(*CORE) if verb in asked or not asked]
    sides = [link.dependent for verb in verbs for link in verb.down]
    names = [same for same in names if same is node or same not in sides] or names
    examples = [word for word in node.below(*EXAMPLES) if _tells(word, asked, question)]
    is_general = question.asks is Asks.WHAT and question.sort and not any(n.is_name for n in names)
    if not names or (examples and is_general):
        return next(iter(examples), None)
    is_chosen = question.asks is Asks.WHO or question.sort is not None
    if node in names and not is_chosen and not node.is_pronoun:  # "What fell?" wants no more.
        names = [same for same in names if same in apposed(node) or same.is_name]
    return max(names, key=lambda same: _informativeness(same, node))


def _tells(node: Node, asked: frozenset[Node], question: Question) -> bool:
    """Whether the word's phrase says anything that the question did not."""
    if node.name in _EMPTY or node.denied:
        return False
    given = {word for other in question.nodes for word in index_words(other.name)}
    if node.is_group or node.is_pronoun:
        names = (index_words(antecedent.name) for antecedent in node.antecedents[:1])
        return node not in asked and not any(map(given.issuperset, names))
    if node in asked and (question.sort is None or likeness(question.sort, node) < NARROWER):
        return False
    own = [node, *node.below(MODIFIER, PART, OWNER, "of")]
    return any(
        not given.issuperset(index_words(word.name)) and word.name not in _INDEFINITE
        for word in own
    )


def _informativeness(name: Node, filler: Node) -> tuple[bool, ...]:
    origin = name.form.start_char
    is_bracketed = "(" in name.form.text[filler.position - origin : name.position - origin]
    is_whole_name = name.is_name and (name.entity is None or name.entity.determiner != "a")
    return is_whole_name and not is_bracketed, name is filler, not name.is_pronoun
