"""What rules a phrase out, in a sentence that fits the question."""

from spacy_lfis.knowledge.match_roles import identity
from spacy_lfis.knowledge.matcher import Match
from spacy_lfis.lexicon.question_words import EQUATING
from spacy_lfis.questions.factuality import is_qualified
from spacy_lfis.questions.question import CIRCUMSTANCES, CORE, Question
from spacy_lfis.semantics.graph import Node, Role
from spacy_lfis.semantics.scope import times


def is_barrier(verb: Node, answer: Node, question: Question, match: Match) -> bool:
    """Whether the answer belongs to this verb, and so not to the pivot."""
    if verb.pos != "v" or verb.implied_by or verb in match.nodes.values() or verb.word in EQUATING:
        return False
    pivots = [match.nodes[pivot] for pivot in question.pivots if pivot in match.nodes]
    # "The outbreak struck in 1720" dates the outbreak, but "its founder died" no founding.
    nouns = (p.implied_by or p for p in pivots if p.implied_by not in p.targets(Role.SUBJECT))
    is_its_own = any(noun in verb.targets(Role.SUBJECT) for noun in nouns)
    # "In May she sold up and left" dates the leaving, as does "She sold up in May, leaving Bo".
    later = [m for group in verb.sources(Role.MEMBER) for m in group.members()]
    later = [*verb.targets(Role.ADJUNCT), *(later if answer.head_start < verb.head_start else ())]
    is_shared = any(p in later and p.head_start > verb.head_start and not times(p) for p in pivots)
    return not (is_its_own or (is_shared and question.type in CIRCUMSTANCES))


def has_other_role(node: Node, question: Question, match: Match) -> bool:
    """The one who chased is no answer to *Who was chased?*"""
    for pivot, label, _ in question.slots:
        # In "Who did someone tell?" the teller is the someone.
        taken = [edge.role for edge in pivot.out(*CORE) if not edge.target.word]
        roles = CORE[:2] if label in CORE[:2] else CORE[:1] if label in CORE else taken
        if pivot in match.nodes and node in match.nodes[pivot].targets(*roles):
            return True
    return False


def measures_another(amount: Node, question: Question, match: Match) -> bool:
    """The width of *a 12-metre-wide road* is not that of its bridge."""
    adjectives = (word for word in amount.sources(Role.MEASURE) if word.pos == "a")
    bearers = [n for a in adjectives for n in (*a.sources(Role.MODIFIER), *a.targets(Role.SUBJECT))]
    things = [same for noun in bearers if noun.pos == "n" for same in identity(noun)]
    asked = [pivot for pivot in question.pivots if pivot.is_thing] or match.nodes
    return bool(things) and set(things).isdisjoint(map(match.nodes.get, asked))


def is_filled(question: Question, match: Match) -> bool:
    """Whether the pivot has a noun of its own as the subject or object that is asked for."""
    slots = (s for s in question.slots if s.label in CORE and match.similarities.get(s.pivot))
    return any(n.pos == "n" for s in slots for n in match.nodes[s.pivot].targets(s.label))


def is_evasive(node: Node, question: Question, match: Match) -> bool:
    """*The founder* for *Who founded it?*, and an alleged thief for *Who is a thief?*"""
    is_past = question.main is not None and question.main.tense == "past"
    for pivot, label, _ in question.slots:
        stated = match.nodes.get(pivot)
        if stated and label == Role.SAME and is_qualified(stated, pivot, is_past):
            return True
        if stated and stated.implied_by is node and not node.name and len(identity(node)) == 1:
            return True
    return False
