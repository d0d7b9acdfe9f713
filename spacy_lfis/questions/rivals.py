"""What rules a sentence out: another name, date, number, thing or deed than the question's."""

import re
from collections import defaultdict
from itertools import pairwise

from spacy_lfis.knowledge.match_roles import identity
from spacy_lfis.knowledge.match_words import (
    ENTAILED,
    LIKELY,
    homelands,
    is_decade,
    pieces,
    similarity,
)
from spacy_lfis.knowledge.matcher import Match, Matcher
from spacy_lfis.lexicon import relations
from spacy_lfis.lexicon.names import HONORIFICS, given_names
from spacy_lfis.lexicon.question_words import LIGHT_VERBS
from spacy_lfis.lexicon.relations import Relation
from spacy_lfis.lexicon.values import DURATIONS, Date, read_label, read_ordinal
from spacy_lfis.lexicon.verbs import CONVERSES
from spacy_lfis.questions import semantic_types as types
from spacy_lfis.questions.index import Index
from spacy_lfis.questions.question import CORE, Question, Slot
from spacy_lfis.questions.retrieval import Sentence
from spacy_lfis.questions.times import is_at_another_time, is_dated, is_point
from spacy_lfis.questions.vectors import relatedness
from spacy_lfis.semantics.graph import Edge, Graph, Node, Role
from spacy_lfis.semantics.scope import is_time

RELATED = 0.33
"""Two verbs whose vectors are so close may tell of one event."""
_CODE = re.compile(r"\d*[A-Z]|[A-Z]+-?\d+[A-Z]?")
_ENOUGH = 3
"""With so many other words matched, a time that the Doc lacks may be its setting."""


def aliases(node: Node, matcher: Matcher) -> list[Node]:
    """The node's other mentions, and what the sentence says that it is or is called."""
    paths = matcher.fillers(node, Role.SAME).values()
    said = (
        p.target for p in paths if p.via and p.via.factuality == "fact" and p.via.word != "include"
    )
    return list(dict.fromkeys([*identity(node), *(n for n in said if not n.sources(Role.MEMBER))]))


def is_about_a_namesake(question: Question, index: Index) -> bool:
    """Whether the Doc knows only Tomas Berg or Gemini 4, and not Nina Berg or Gemini 7."""
    for asked in question.pattern:
        if " " in asked.name:
            first, last = pieces(asked.word)[0], pieces(asked.word)[-1]
            others = [node for node in index.spelled_like(asked) if " " in node.name]
            kin = []
            if any(one.sources(*CORE) for one in asked.apposed()):
                kin += [node for node in others if last in pieces(node.word)]
            if read_label(asked.name.split()[-1]):
                labelled = (node for node in others if read_label(node.name.split()[-1]))
                kin += [node for node in labelled if pieces(node.word)[0] == first]
            if kin and not any(similarity(asked, other) for other in kin):
                return True
    return False


def has_rival(question: Question, sentence: Sentence, match: Match, matcher: Matcher) -> bool:
    """Whether the sentence is about something else: another name, date, number, thing or deed."""
    ours, its = _labels(question.graph), _labels(matcher.graph)
    if any(ours[word].isdisjoint(its[word]) for word in ours.keys() & its.keys()):
        return True
    taken = {same for node in match.nodes.values() for same in identity(node)}
    spare = [same for n in matcher.graph.nodes if n not in taken for same in identity(n)]
    for asked in question.pattern:
        if (stated := match.nodes.get(asked)) is None:
            # A mayor is no answer to "Who was the first mayor?"
            is_defining = any(
                Slot(noun, Role.SAME) in question.slots for noun in asked.sources(Role.MODIFIER)
            )
            is_defining &= asked.word not in ("main", "top")  # A text seldom says these.
            is_unranked = (
                is_defining and types.is_ranking(asked) and not any(map(types.is_ranking, spare))
            )
            if is_unranked or any(_is_lookalike(asked, node) for node in spare):
                return True
            if _is_unfounded(asked, question, sentence, match):
                return True
        elif (
            any(e.denied for e in stated.incoming) > any(e.denied for e in asked.incoming)
            or (asked.quantifier == "every" and any(map(types.is_amount, stated.sources("of"))))
            or {_gender(asked), _gender(stated)} == {"masculine", "feminine"}
            or (not match.similarities[asked] and _is_other_deed(asked, stated, match, question))
            or any(is_at_another_time(edge, match) for edge in asked.edges)
            or any(_is_displaced(edge, match, matcher) for edge in asked.edges)
        ):
            return True
    return False


def _labels(graph: Graph) -> dict[str, set[int | str]]:
    """By the word beside them, whatever the parse: *Ariel 3*, *5th Division*, *came third*."""
    found: dict[str, set[int | str]] = defaultdict(set)
    nodes = ((word, graph.at.get(place)) for place, word in enumerate(graph.form.words))
    words = (word for word, node in nodes if not (node and is_dated(node)))
    said = ((part, word.tag) for word in words for part in word.text.split("_") if part != "the")
    for (first, tag), (second, later_tag) in pairwise(said):
        is_code = later_tag[:1] in ("N", "C") and _CODE.fullmatch(second)
        label = read_label(second) if later_tag != "PRP" or tag == "NNP" else None
        if tag.startswith("N") and (label or is_code):
            found[f"{first.lower()} _"].add(label or second)
        elif rank := read_ordinal(second) if tag.startswith("V") else None:
            found[f"{first.lower()} _"].add(rank)
        if later_tag.startswith("N") and (rank := read_ordinal(first)):
            found[f"_ {second.lower()}"].add(rank)
    return found


def _is_unfounded(asked: Node, question: Question, sentence: Sentence, match: Match) -> bool:
    """For a name or a time that the sentence lacks: whether nothing else vouches for it."""
    if asked.name and not is_time(asked):
        has_part = any(match.similarities.get(verb) for verb in asked.sources(*CORE))
        return has_part and asked not in sentence.known
    if not is_point(asked) or not any(edge.source.pos == "v" for edge in asked.incoming):
        return False
    has_year = is_decade(asked) or (isinstance(asked.value, Date) and asked.value.year)
    if has_year and sentence.setting:
        return not similarity(asked, sentence.setting)
    others = sum(fit >= LIKELY for fit in match.similarities.values()) + bool(question.sort)
    is_vague = asked.word in DURATIONS or asked.word == "today"
    return others < _ENOUGH and not (is_vague or asked in sentence.known)


def _gender(name: Node) -> str | None:
    """By an honorific or a given name. *Mrs. Holt* is not *Mr. Holt*."""
    if not name.name:
        return None
    firsts = (one.word.split("_")[0] for one in identity(name) if " " in one.name)
    return HONORIFICS.get(name.honorific) or next(map(given_names().get, firsts), None)


def _is_lookalike(asked: Node, stated: Node) -> bool:
    """*Gemini 4* for *Gemini 7*, *at Oslo* for *at Lima*, or another date or count."""
    if asked.name and stated.name:
        ours, its = pieces(asked.word), pieces(stated.word)
        markers = [{e.marker for e in n.incoming} - {"", "of"} for n in (asked, stated)]
        is_alike = ours[0] == its[0] or ours[-1] == its[-1] or bool(markers[0] & markers[1])
    else:
        is_same_type = asked.value is not None and type(asked.value) is type(stated.value)
        is_alike = is_same_type and (isinstance(asked.value, Date) or asked.word == stated.word)
        is_alike |= all(types.is_amount(n) and n.out("of") for n in (asked, stated))  # Fractions
        is_alike &= not isinstance(stated.value, Date) or is_dated(asked)
        is_alike |= is_decade(asked) and (is_decade(stated) or isinstance(stated.value, Date))
    shape, other = (re.sub(r"\d+", "0", node.word) for node in (asked, stated))
    is_alike |= shape == other != "0" and "0" in shape  # "T-5", "9:30", "3-1"
    return is_alike and not similarity(asked, stated)


def _is_other_deed(asked: Node, stated: Node, match: Match, question: Question) -> bool:
    """*Sold the bike* for *painted the bike*."""
    paths = (match.paths.get(edge) for edge in asked.out(*CORE, Role.COMPLEMENT))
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
    is_core = edge.role in CORE and is_sure
    if found and is_core and edge not in match.paths and found in source.targets(*CORE):
        return True  # The roles are swapped.
    if not found and source.pos == "n" and homelands(asked):  # "Spanish" for "of France"
        others = source.targets(Role.MODIFIER, Role.POSSESSOR, "of")
        if any(homelands(other) and other not in match.nodes.values() for other in others):
            return True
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
