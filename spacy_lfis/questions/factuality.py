"""Whether the events that an answer rests on are as a question has them.

Nothing is decided here: an event is a fact, denied or open as the graph says.
"""

from collections.abc import Iterable

from spacy_lfis.knowledge.matcher import Match
from spacy_lfis.lexicon import relations
from spacy_lfis.lexicon.modifiers import FORMER, NON_SUBSECTIVE
from spacy_lfis.lexicon.operators import CONDITIONALS
from spacy_lfis.lexicon.question_words import ATTEMPTING, ENABLING, NECESSITY, POSSIBILITY
from spacy_lfis.lexicon.relations import Relation
from spacy_lfis.lexicon.signatures import PRESUPPOSED
from spacy_lfis.lexicon.verbs import INTENSIONAL
from spacy_lfis.questions.question import Question
from spacy_lfis.questions.semantic_types import governor, is_modal
from spacy_lfis.semantics.graph import Node, Role

_AIMING = ("to", "for", "of", "on", "in", "with", "")


def holds(question: Question, match: Match, between: Iterable[Node] = ()) -> bool:
    """For the matched events, and those between them and the answer."""
    main = question.main or Node("", "v")
    for asked, stated in match.nodes.items():
        if "v" in (asked.pos, stated.pos) and not _pair_holds(question, match, asked, stated):
            return False
    nodes = [*between, *(path.via for path in match.paths.values() if path.via)]
    nodes += [verb for n in (*nodes, *match.nodes.values()) for verb in n.sources(Role.ATTRIBUTE)]
    others = (n for n in nodes if n.pos == "v" and n not in match.nodes.values())
    is_said = bool(match.similarities.get(main))
    return all(
        agrees(main, event)
        or (is_said and (event.factuality == "fact" or _is_under(event, match.nodes[main])))
        for event in others
    )


def _pair_holds(question: Question, match: Match, asked: Node, stated: Node) -> bool:
    main = question.main or Node("", "v")
    # "Made a decision" tells of one. "The crash site" and "feared a crash" do not.
    if stated.pos != "v":
        if any(e.implied_by is stated for n in stated.targets(*Role) for e in n.sources(*Role)):
            return False  # It has an event of its own in the graph.
        verb = governor(stated)
        is_claimed = verb is None or (agrees(main, verb) and verb.word not in INTENSIONAL)
        is_plain = not stated.sources(Role.COMPOUND) and not is_qualified(stated, asked)
        return (is_claimed and is_plain) or (asked is not main and asked not in question.pivots)
    if asked is main or (
        asked in question.pivots and (asked.pos != "v" or asked.factuality == "fact")
    ):
        return agrees(main if asked.factuality != "fact" else asked, stated)
    if asked.pos != "v":
        return True
    is_governed = bool(match.similarities.get(main)) or asked not in question.pivots
    return asked.negated == stated.negated and (is_governed or stated.factuality == "fact")


def _is_under(event: Node, verb: Node) -> bool:
    """*What did Bo say it was?* asks about what he said."""
    return verb.start <= event.head_start < verb.end and bool(verb.out(Role.COMPLEMENT))


def agrees(asked: Node, stated: Node) -> bool:
    """Whether an event has the factuality and the time that a question's verb asks about."""
    if is_modal(asked) or asked.hedged:
        is_possible = asked.hedged or asked.modal in POSSIBILITY
        kinds = (NECESSITY, {"can", *POSSIBILITY})
        is_same = any({asked.modal, stated.modal} <= kind for kind in kinds)
        is_claimed = is_possible or is_same or stated.factuality != "open"
        is_claimed = is_claimed or (asked.modal == "can" and _purpose(stated) in ENABLING)
        return is_claimed and asked.negated == (stated.negated or stated.factuality == "denied")
    if stated.factuality == "open" and asked.negated == stated.negated:
        return _is_in_view(asked, stated)
    if stated.factuality == "denied" and stated.out("until", "till") and not asked.negated:
        return asked.tense == stated.tense == "past"  # "Did not begin until 1811" dates the start.
    is_same_time = (asked.tense == "future") == (tense_of(stated) == "future")
    return is_same_time and stated.factuality == ("denied" if asked.negated else "fact")


def tense_of(event: Node) -> str | None:
    """That of the verb above, for one that has none of its own."""
    above = None if event.tense or event.implied_by else governor(event)
    return above.tense if above else event.tense


def _is_in_view(asked: Node, event: Node) -> bool:
    """Whether an open event answers a question that does not take it as done.

    Who *tried to sell it* was selling it, who *is scheduled to play* will play, and what *can
    cut* wood or *is used to cut* it cuts it.
    """
    purpose, is_current = _purpose(event), tense_of(event) in ("present", "future")
    if asked.progressive:
        return purpose is not None
    if asked.tense == "future":
        return purpose is not None and is_current
    is_general = asked.tense == "present" and not asked.perfect
    is_ability = event.modal == "can" and event.signature == PRESUPPOSED and not governor(event)
    is_ability &= event.mood == "statement" and not (event.hedged or event.out(*CONDITIONALS))
    return is_general and (is_ability or (is_current and purpose in ENABLING | {"by", "to"}))


def _purpose(event: Node) -> str | None:
    """The word that makes an event the aim or the means of something that does happen."""
    for edge in (e for whole in (event, *event.sources(Role.MEMBER)) for e in whole.incoming):
        above = edge.source
        verb = above if above.pos == "v" else governor(above)
        is_listed = above.word in ATTEMPTING | ENABLING and edge.marker in _AIMING
        is_adjunct = edge.role is Role.MARKED and edge.marker in ("to", "by") and above is verb
        if verb and verb.factuality == "fact" and not (event.tense or event.hedged):
            if is_listed or is_adjunct:
                return above.word if is_listed else edge.marker
    return None


def is_qualified(noun: Node, asked: Node, is_past: bool = False) -> bool:
    """An *alleged* thief for a thief, or *the industrial capital of* for *the capital of*."""
    own, wanted = ({w.word for w in n.targets(Role.MODIFIER, Role.COMPOUND)} for n in (noun, asked))
    if asked.quantifier == "the" and asked.out("of") and any(map(_classifies, own - wanted)):
        return True
    return not (own - wanted).isdisjoint(NON_SUBSECTIVE - FORMER if is_past else NON_SUBSECTIVE)


def _classifies(adjective: str) -> bool:
    senses = relations.senses(adjective, "a")[:1]
    return any(
        relations.related(s, Relation.PERTAINYM) and not relations.is_proper(s) for s in senses
    )
