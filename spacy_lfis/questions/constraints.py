"""What rules an answer out, however much else of the question its sentence has."""

import re
from itertools import pairwise

from spacy_lfis.knowledge.match_roles import identity
from spacy_lfis.knowledge.match_words import ENTAILED, is_decade, pieces, similarity
from spacy_lfis.knowledge.matcher import Match, Matcher
from spacy_lfis.knowledge.referents import COPULAS
from spacy_lfis.lexicon import relations
from spacy_lfis.lexicon.given_names import given_names
from spacy_lfis.lexicon.names import HONORIFICS
from spacy_lfis.lexicon.question_words import LIGHT_VERBS
from spacy_lfis.lexicon.relations import Relation
from spacy_lfis.lexicon.values import Date
from spacy_lfis.lexicon.verbs import CONVERSES
from spacy_lfis.questions import semantic_types as types
from spacy_lfis.questions.factuality import is_qualified
from spacy_lfis.questions.index import Index
from spacy_lfis.questions.question import CIRCUMSTANCES, Question, Slot
from spacy_lfis.questions.vectors import relatedness
from spacy_lfis.semantics.graph import Edge, Graph, Node, Role
from spacy_lfis.semantics.scope import times

RELATED = 0.33
"""Two verbs whose vectors are so close may tell of one event."""
_LABEL = re.compile(r"\d+|[ivx]+|[b-h]")
_CORE = (Role.SUBJECT, Role.OBJECT, Role.INDIRECT_OBJECT)


def aliases(node: Node, matcher: Matcher) -> list[Node]:
    """The node's other mentions, and what the sentence says that it is or is called."""
    paths = matcher.fillers(node, Role.SAME).values()
    said = (
        p.target for p in paths if p.via and p.via.factuality == "fact" and p.via.word != "include"
    )
    return list(dict.fromkeys([*identity(node), *(n for n in said if not n.sources(Role.MEMBER))]))


def is_about_a_namesake(question: Question, index: Index) -> bool:
    """Whether the Doc knows only Tomas Berg, and the question asks what Nina Berg did."""
    for asked in question.pattern:
        if " " in asked.name and any(one.sources(*_CORE) for one in asked.apposed()):
            last = pieces(asked.word)[-1]
            kin = [n for n in index.spelled_like(asked) if " " in n.name and last in pieces(n.word)]
            if kin and not any(similarity(asked, other) for other in kin):
                return True
    return False


def has_rival(question: Question, match: Match, matcher: Matcher) -> bool:
    """Whether the sentence is about something else: another name, date, number, thing or deed."""
    taken = {same for node in match.nodes.values() for same in identity(node)}
    spare = [same for n in matcher.graph.nodes if n not in taken for same in identity(n)]
    for asked in question.pattern:
        if asked.name and _is_other_name(asked, match.nodes.get(asked), matcher.graph):
            return True
        if (stated := match.nodes.get(asked)) is None:
            # A mayor is no answer to "Who was the first mayor?"
            is_defining = any(
                Slot(noun, Role.SAME) in question.slots for noun in asked.sources(Role.MODIFIER)
            )
            is_unranked = (
                is_defining and types.is_ranking(asked) and not any(map(types.is_ranking, spare))
            )
            if is_unranked or any(_is_lookalike(asked, node) for node in spare):
                return True
        elif (
            any(e.denied for e in stated.incoming) > any(e.denied for e in asked.incoming)
            or (not match.similarities[asked] and _is_other_deed(asked, stated, match, question))
            or any(_is_displaced(edge, match, matcher) for edge in asked.edges)
        ):
            return True
    return False


def _is_other_name(asked: Node, stated: Node | None, graph: Graph) -> bool:
    """By the words beside it: *Mrs. Holt* for *Mr. Holt*, *the Ariel 3 probe* for *Ariel 4*."""
    *rest, last = asked.word.split("_")
    said = pairwise(part for word in graph.form.words for part in word.text.lower().split("_"))
    labels = {after for word, after in said if [word] == rest[-1:]}
    if _LABEL.fullmatch(last) and last not in labels and any(map(_LABEL.fullmatch, labels)):
        return True
    genders = [_gender(asked), stated and stated.name and _gender(stated)]
    return all(genders) and genders[0] != genders[1]


def _gender(name: Node) -> str | None:
    firsts = (one.word.split("_")[0] for one in identity(name) if " " in one.name)
    return HONORIFICS.get(name.honorific) or next(map(given_names().get, firsts), None)


def _is_lookalike(asked: Node, stated: Node) -> bool:
    """*Gemini 4* for *Gemini 7*, *at Oslo* for *at Lima*, or another date or count."""
    if asked.name and stated.name:
        ours, its = pieces(asked.word), pieces(stated.word)
        markers = [{e.marker for e in n.incoming} - {""} for n in (asked, stated)]
        is_alike = ours[0] == its[0] or ours[-1] == its[-1] or bool(markers[0] & markers[1])
    else:
        is_same_type = asked.value is not None and type(asked.value) is type(stated.value)
        is_alike = is_same_type and (isinstance(asked.value, Date) or asked.word == stated.word)
        is_alike |= ":" in asked.word and ":" in stated.word  # Times of day
        is_alike |= is_decade(asked) and (is_decade(stated) or isinstance(stated.value, Date))
    return is_alike and not similarity(asked, stated)


def _is_other_deed(asked: Node, stated: Node, match: Match, question: Question) -> bool:
    """*Sold the bike* for *painted the bike*."""
    paths = (match.paths.get(edge) for edge in asked.out(*_CORE, Role.COMPLEMENT))
    shares_role = any(path and path.strength >= ENTAILED for path in paths)
    is_asked = asked is question.main or asked in question.pivots
    # The vector of "draw up" says little of its meaning.
    are_weighty = all(n.word not in LIGHT_VERBS and "_" not in n.word for n in (asked, stated))
    is_unrelated = are_weighty and relatedness(asked.word, stated.word) < RELATED
    is_converse = any({asked.word, stated.word} == set(pair[:2]) for pair in CONVERSES)
    is_opposite = is_converse or stated.word in _antonyms(asked)
    return is_opposite or (is_asked and shares_role and is_unrelated)


def rivals(edge: Edge, match: Match, matcher: Matcher) -> list[Node]:
    """What the sentence has in the place of an edge's target."""
    path = match.paths.get(edge)
    if (
        edge.source not in match.nodes
        or not edge.target.word
        or (path and path.strength >= ENTAILED)
    ):
        return []
    siblings = {match.nodes.get(other.target) for other in edge.source.edges}
    return [
        node
        for node, path in matcher.fillers(match.nodes[edge.source], edge.label).items()
        if path.strength >= ENTAILED
        and node.pos != "group"
        and siblings.isdisjoint(aliases(node, matcher))
    ]


def _is_displaced(edge: Edge, match: Match, matcher: Matcher) -> bool:
    asked, found = edge.target, match.nodes.get(edge.target)
    source, is_sure = match.nodes[edge.source], bool(match.similarities[edge.source])
    is_core = edge.role in _CORE and is_sure
    if found and is_core and edge not in match.paths and found in source.targets(*_CORE):
        return True  # The roles are swapped.
    for rival in rivals(edge, match, matcher):
        is_person = types.categories(rival.word)[:1] == (types.PERSON,) and not rival.name
        if found and is_core and asked.name and is_person:
            return True  # Ada's sister is not Ada.
        is_inside = found and rival.start <= found.head_start < rival.end
        is_doubtful = not is_sure and (found or not (asked.name or asked.value))
        if not (is_inside or is_doubtful) and _contrast(asked, aliases(rival, matcher)):
            return True
    return False


def _contrast(asked: Node, mentions: list[Node]) -> bool:
    """Two names, dates, ranks, colours or concrete things, where only one has room."""
    stated = mentions[0]
    if any(similarity(asked, other) or similarity(other, asked) for other in mentions):
        return False
    if asked.name:
        return any(other.name for other in stated.apposed()) or (
            stated.pos == "pron" and any(other.name for other in mentions)
        )
    if asked.value:
        return type(asked.value) is type(stated.value)
    if asked.pos == "a":
        are_ranks = types.is_ranking(asked) and types.is_ranking(stated) and not asked.degree
        return (
            are_ranks or stated.word in _antonyms(asked) or bool(_parents(asked) & _parents(stated))
        )
    is_common = asked.pos == stated.pos == "n" and not any(other.name for other in mentions)
    kinds = (types.categories(node.word)[:1] for node in (asked, stated))
    return is_common and all(not types.CONCRETE.isdisjoint(kind) for kind in kinds)


def _antonyms(node: Node) -> set[str]:
    senses = relations.senses(node.word, node.pos)
    return {other.word for sense in senses for other in relations.related(sense, Relation.ANTONYM)}


def _parents(adjective: Node) -> set[int]:
    """*Red* and *blue* have one, as nouns."""
    senses = relations.senses(adjective.word, "n")[:1]
    return {n for sense in senses for n in relations.linked(sense.synset, Relation.HYPERNYM)}


def is_barrier(verb: Node, answer: Node, question: Question, match: Match) -> bool:
    """Whether the answer belongs to this verb, and so not to the pivot."""
    if verb.pos != "v" or verb.implied_by or verb in match.nodes.values() or verb.word in COPULAS:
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
    pivots = (match.nodes.get(s.pivot) for s in question.slots if s.label in _CORE[:2])
    return any(pivot and node in pivot.targets(*_CORE[:2]) for pivot in pivots)


def is_filled(question: Question, match: Match) -> bool:
    """Whether the pivot has a noun of its own as the subject or object that is asked for."""
    slots = (s for s in question.slots if s.label in _CORE and match.similarities.get(s.pivot))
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
