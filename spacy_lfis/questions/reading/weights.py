"""How much it matters that the text has each of a question's words."""

from spacy_lfis.questions.facts.equations import NAMING, PLACING
from spacy_lfis.questions.graph import OBJECT, PART, SAME, Node, identity
from spacy_lfis.questions.reading.question import Question
from spacy_lfis.questions.reading.wording import PREPOSITIONS, WH
from spacy_lfis.questions.sorts import is_number, is_ranking
from spacy_lfis.questions.words import OPEN, PRONOUNS
from spacy_lfis.syntax.english import PARTICLES, words

KINDS = words("kind type sort form genre")
NAMES = words("name term word title example")
PARTITIVES = KINDS | words(
    "majority most much many some part group number amount all one two three"
)
MINOR_VERBS = words("have tend manage begin start continue seem appear become")
_FILLERS = words(
    "also ever actually really originally typically usually generally commonly often sometimes "
    "currently now then other another one such specific particular main certain many much there"
)


def weight_of(node: Node, question: Question) -> float:
    if node is question.focus or node.is_group or node.name in OPEN or node.name in _FILLERS:
        return 0.0
    if node.name in WH or (node.pos == "r" and node.name in PARTICLES | PREPOSITIONS):
        return 0.0
    if node.pos == "v":
        if _has_only_open_company(node, question):
            return 1.0
        return 0.0 if _is_light(node, question) else 0.4 if node.name in MINOR_VERBS else 1.0
    if node is question.sort and node.name == "old":
        return 0.0
    if node.is_pronoun:
        return {"i": 1.0, "we": 1.0, "you": 1.0}.get(PRONOUNS.get(node.name, ""), 0.2)
    if node.name in NAMES and question.focus in identity(node):
        return 0.0
    if node.name in PARTITIVES and node.below("of"):
        return 0.0
    if node.is_name or is_number(node) or is_ranking(node):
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
    return all(node.name in OPEN or node.name in WH for node in others)
