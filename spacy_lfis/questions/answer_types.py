"""Whether a phrase is the kind of thing that a question asks for."""

from spacy_lfis.knowledge.match_roles import identity
from spacy_lfis.knowledge.match_words import (
    LIKELY,
    homelands,
    is_bare_value,
    kind_share,
    pieces,
    similarity,
)
from spacy_lfis.lexicon import circumstances, relations
from spacy_lfis.lexicon.modifiers import (
    AT_TIMES,
    DIMENSIONS,
    DISCOURSE_ADVERBS,
    REGIONS,
    TIME_SHIFTS,
)
from spacy_lfis.lexicon.operators import SELDOM
from spacy_lfis.lexicon.question_words import (
    AMOUNT_NOUNS,
    DIMENSION_NOUNS,
    EFFECTING,
    EQUATING,
    FREQUENCIES,
    PLACE_KINDS,
    PLACING,
    SHARE_NOUNS,
    VAGUE_NOUNS,
)
from spacy_lfis.lexicon.relations import Relation
from spacy_lfis.lexicon.values import Date, Quantity
from spacy_lfis.questions import semantic_types as types
from spacy_lfis.questions.index import Index
from spacy_lfis.questions.question import AnswerType, Question
from spacy_lfis.questions.vectors import relatedness
from spacy_lfis.semantics.graph import Edge, Node, Role
from spacy_lfis.semantics.scope import is_time

FITS, MAY_FIT, UNLIKELY = 1.0, 0.5, 0.0
_TIME_ADVERBS = circumstances.TIME_ADVERBS | TIME_SHIFTS | AT_TIMES | SELDOM
_MEASURING = (Role.MEASURE, Role.OBLIQUE, Role.ADJUNCT, Role.COMPOUND, "of")
_SHORT = 2
"""A question with so few common words has little but its sort to go by."""
_RARE_SENSE = 0.04
_AKIN = 0.28
"""How related a noun must be to a sort under which WordNet does not list it."""
Fit = float | None
"""None rules the phrase out."""


def introducing(node: Node) -> Edge | None:
    """The edge whose preposition or subordinator stands before the node, or before its list."""
    edges = (e for whole in (node, *node.sources(Role.MEMBER)) for e in whole.incoming)
    return next((e for e in edges if e.marker and 0 <= e.start <= node.head_start), None)


def type_fit(question: Question, mentions: list[Node], index: Index) -> Fit:
    """For a node, which is the first of these mentions of one thing."""
    node = mentions[0]
    edge = introducing(node)
    marker = edge.marker if edge else ""
    match question.type:
        case AnswerType.PERSON:
            return _person(node, index)
        case AnswerType.TIME:
            return _time(node, marker, question.sort)
        case AnswerType.PLACE:
            return _place(node, marker, index)
        case AnswerType.REASON:
            return _reason(node, marker)
        case AnswerType.MANNER:
            return _manner(node, marker)
        case AnswerType.AMOUNT:
            return _amount(node, question.sort)
        case AnswerType.DEGREE if question.sort:
            return _degree(node, marker, question.sort)
        case AnswerType.ACTION | AnswerType.EVENT:
            return FITS if node.pos == "v" else None
    if question.sort:
        fit = _instance(mentions, question.sort, index)
        is_short = sum(not (word.name or word.value) for word in question.pattern) <= _SHORT
        return None if fit != FITS and _is_unlike(mentions, question.sort, is_short) else fit
    if node.sources(Role.ATTRIBUTE) or (
        question.is_definition and node.is_thing and not node.value
    ):
        return MAY_FIT
    is_aside = types.is_temporal(node) or node.pos in ("a", "r") or _is_person(node, index)
    return UNLIKELY if is_aside else MAY_FIT


def _categories(node: Node, index: Index) -> list[str]:
    return [category for same in identity(node) for category in index.categories(same)]


def _is_person(node: Node, index: Index) -> bool:
    return _categories(node, index)[:1] == [types.PERSON]


def _person(node: Node, index: Index) -> Fit:
    if not node.is_thing or types.is_temporal(node) or is_bare_value(node):
        return None
    found = _categories(node, index)
    if types.PERSON in found or types.ORGANIZATION in found or types.is_human_pronoun(node):
        return FITS
    is_named = any(same.name for same in identity(node)) and found[:1] != ["noun.event"]
    return MAY_FIT if is_named or not found or "noun.animal" in found else UNLIKELY


def _time(node: Node, marker: str, sort: Node | None) -> Fit:
    if isinstance(node.value, Date):
        lacks_year = sort and sort.word == "year" and not node.value.year
        return None if lacks_year else FITS
    if types.is_temporal(node):
        is_length = types.is_duration(node) and node.value and not node.edges
        is_length = is_length and marker not in ("after", "in", "within", "for")
        is_acted_on = any(
            verb.word not in EQUATING for verb in node.sources(Role.SUBJECT, Role.OBJECT)
        )
        if is_length or is_acted_on:
            return None
        if sort and sort.word == node.word == "year" and not node.antecedents:
            return UNLIKELY  # "A typical year" does not say which.
        return MAY_FIT if sort and sort.word != node.word else FITS
    if marker == "at" and is_bare_value(node):
        return MAY_FIT
    if sort and sort.word != "time":
        return UNLIKELY if node.name else None
    if marker == "since" and node.is_clause and not any(v.perfect for v in node.sources(marker)):
        return None  # It gives a reason.
    if marker in circumstances.TEMPORAL or (node.pos == "r" and node.word in _TIME_ADVERBS):
        return MAY_FIT if marker else UNLIKELY
    is_occasion = not {"noun.event", "noun.act"}.isdisjoint(types.categories(node.word)[:1])
    return UNLIKELY if marker in circumstances.AT_TIME and is_occasion else None


def _place(node: Node, marker: str, index: Index) -> Fit:
    if node.pos == "r":
        return MAY_FIT if node.word in circumstances.WHEREABOUTS | REGIONS else None
    if not node.is_thing or types.is_temporal(node) or is_bare_value(node):
        return None
    is_place = not {types.PLACE, "noun.object"}.isdisjoint(_categories(node, index))
    if marker in circumstances.SPATIAL:
        return FITS if is_place or node.name else MAY_FIT
    is_other = marker not in ("", "of") or node.value
    return None if not is_place else UNLIKELY if is_other else MAY_FIT


def _reason(node: Node, marker: str) -> Fit:
    causes = (verb.word in EFFECTING for verb in node.sources(Role.SUBJECT))
    if marker in circumstances.CAUSAL or any(causes) or types.consequences(node):
        return FITS
    if types.is_temporal(node) or (marker in ("to", "as", "since") and not node.is_clause):
        return None
    if marker in circumstances.FINAL:
        return FITS if node.is_clause else None if node.name else MAY_FIT
    is_ground = marker in circumstances.GROUNDS and not node.name
    return UNLIKELY if is_ground or (node.is_clause and node.sources(Role.ADJUNCT)) else None


def _manner(node: Node, marker: str) -> Fit:
    if node.pos == "r":
        is_manner = node.word.endswith("ly") and node.word not in _TIME_ADVERBS | DISCOURSE_ADVERBS
        return MAY_FIT if is_manner else None
    if types.is_temporal(node):
        return None
    if marker in circumstances.INSTRUMENTAL or node.word == "use":
        is_someone = node.name or types.PERSON in types.categories(node.word)[:1]
        return None if is_someone and marker in ("with", "by") else FITS
    is_phrase = marker in ("as", "from", "in") or node.sources(Role.ADJUNCT, Role.ATTRIBUTE)
    return UNLIKELY if is_phrase and not node.name else None


def _amount(node: Node, sort: Node | None) -> Fit:
    if not types.is_amount(node):
        is_vague = node.quantifier in ("many", "several", "few", "most")
        return UNLIKELY if is_vague and (not sort or similarity(sort, node)) else None
    unit = node.value.unit if isinstance(node.value, Quantity) else ""
    if sort is None:
        return FITS if is_bare_value(node) and not types.is_duration(node) else MAY_FIT
    if _dimensions(sort) and (measured := _measured(node)):
        return FITS if _dimensions(sort) & measured else None
    if sort.word in SHARE_NOUNS:
        return FITS if unit == "percent" or (node.pos == "n" and not node.value) else UNLIKELY
    counted = identity(node) if is_bare_value(node) and not unit else [node]
    counted += [*node.targets("of", Role.COMPOUND), *node.sources(Role.COMPOUND)]
    nouns = (Node(noun.word, noun.pos) for noun in counted)  # Without their numbers
    is_counted = any(names_sort(n, sort) or names_sort(sort, n) or _is_a(n, sort) for n in nouns)
    are_people = sort.word == "people" and types.PERSON in types.categories(node.word)
    if is_counted or are_people or node.word.endswith(f"-{sort.word}"):
        return FITS
    if sort.word in AMOUNT_NOUNS or (sort.word in ("money", "time") and unit):
        is_other = types.is_duration(node) and sort.word not in ("time", "length", "age", "amount")
        return None if is_other else MAY_FIT
    if unit:
        is_unit = unit != "percent" and types.categories(sort.word)[:1] == ("noun.quantity",)
        return MAY_FIT if is_unit else None
    if any(whole.pos == "n" for whole in node.targets("of")):
        return UNLIKELY  # "Half of the forest" counts no nations.
    if is_bare_value(node) or (not node.value and "-" not in node.word):
        return MAY_FIT
    return UNLIKELY if types.CONCRETE.isdisjoint(types.categories(node.word)[:1]) else None


def _degree(node: Node, marker: str, sort: Node) -> Fit:
    if sort.word in ("often", "frequently"):
        is_regular = node.quantifier == "every" or (node.word == "time" and node.value)
        return FITS if is_regular or node.word in AT_TIMES | SELDOM | FREQUENCIES else None
    is_age = node.word.startswith("age_") or any(n.word == "age" for n in node.sources(Role.SAME))
    if is_age and sort.word == "old":
        return FITS
    if not types.is_amount(node) and not types.is_duration(node):
        is_span = marker == "from" and is_time(node) and any(v.out("to") for v in _around(node))
        is_span |= node.quantifier == "every" and is_time(node)  # "All night"
        is_span |= marker in ("since", "until", "throughout")
        return FITS if sort.word == "long" and is_span else None
    if measured := _measured(node):
        return FITS if _dimensions(sort) & measured else None
    if types.is_duration(node):
        is_pace = sort.word in ("quickly", "fast") and marker in ("in", "within")
        return FITS if is_pace or sort.word in ("long", "old", "soon") else None
    if sort.word in ("old", "young"):
        return MAY_FIT if is_bare_value(node) and not node.value.unit else None  # type: ignore[union-attr]
    unit = pieces(node.word)[-1]
    is_length = kind_share(unit, "linear_unit", "n") > 0
    is_length &= not any(e.target.word in ("square", "cubic") for e in node.edges)
    if sort.word == "heavy":
        return (
            FITS
            if any(kind_share(unit, kind, "n") for kind in ("mass_unit", "weight_unit"))
            else None
        )
    if sort.word in DIMENSIONS or sort.word == "far":
        is_distance = any(other.out("from") for other in _around(node))
        if not is_length or (is_distance and sort.word != "far"):
            return None
        is_size = all(n.word in PLACING or not n.is_clause for n in _around(node))
        return MAY_FIT if is_size or sort.word == "far" else UNLIKELY
    return MAY_FIT


def _around(node: Node) -> list[Node]:
    """The node and the words that it hangs on: parsers attach a preposition after it to either."""
    return [node, *(edge.source for edge in node.incoming)]


def _measured(amount: Node) -> set[str]:
    words = (*amount.sources(*_MEASURING), *amount.targets("in"))
    return {name for word in words for name in _dimensions(word)}


def _dimensions(node: Node) -> set[str]:
    """*Length* for *long*, and for *length*."""
    if node.pos == "n":
        return {node.word} & DIMENSION_NOUNS
    senses = relations.senses(node.word, "a") if node.word in DIMENSIONS else ()
    found = {other.word for s in senses for other in relations.related(s, Relation.ATTRIBUTE)}
    return found & DIMENSION_NOUNS | {node.word} & DIMENSIONS


def _instance(mentions: list[Node], sort: Node, index: Index) -> Fit:
    """*Which animal*, *what colour*."""
    node, wanted = mentions[0], types.categories(sort.word, every=True)
    is_concrete = not types.CONCRETE.isdisjoint(types.categories(sort.word)[:1])
    if node.pos == "a" and _is_value_of(node, sort):
        return FITS
    if sort.word in AMOUNT_NOUNS and types.is_amount(node):
        return FITS
    if not node.is_thing or types.is_temporal(node):
        is_its_word = any(similarity(sort, noun) >= LIKELY for noun in node.sources(Role.MODIFIER))
        return None if is_concrete and not is_its_word else UNLIKELY
    if any(names_sort(same, sort) or _is_a(same, sort) for same in mentions):
        return FITS
    if node.name and any(similarity(sort, head) >= LIKELY for head in node.sources(Role.COMPOUND)):
        return FITS  # "The Titan rocket"
    found = _categories(node, index)
    if any(same.name for same in mentions):
        is_other = types.is_full_name(node) or any(_is_a(node, Node(k, "n")) for k in PLACE_KINDS)
        if sort.word in PLACE_KINDS and is_other:
            return None
        is_known = bool(types.categories(node.word, is_name=True)) or types.PERSON in found[:1]
        if node.name and homelands(node) and not is_concrete and sort.word not in VAGUE_NOUNS:
            return UNLIKELY if types.ORGANIZATION in wanted else None  # Oslo is no subject.
        return UNLIKELY if is_known and set(wanted[:2]).isdisjoint(found) else MAY_FIT
    own = types.categories(node.word, every=True)
    return MAY_FIT if not own or not set(wanted[:2]).isdisjoint(found) else UNLIKELY


def names_sort(node: Node, sort: Node) -> bool:
    """By its own word or a synonym. A *play* is no *player*, though they share a stem."""
    fit = similarity(sort, node)
    if sort.word in pieces(node.word)[:-1] and not node.name and "_of_" not in node.word:
        return False  # A plea bargain is no plea.
    kinds = (set(types.categories(one.word, every=True)) for one in (node, sort))
    return fit > LIKELY or (fit == LIKELY and bool(node.name or set.intersection(*kinds)))


def _is_unlike(mentions: list[Node], sort: Node, is_short: bool) -> bool:
    """A visa is no medal, and patience no battle. Nearly anything may be a *feature*."""
    word, kinds = mentions[0].word, set(types.categories(sort.word)[:1])
    is_common = all(n.pos == "n" and not n.name and types.categories(n.word) for n in mentions)
    own = types.categories(word)
    are_concrete = kinds <= types.CONCRETE and not types.CONCRETE.isdisjoint(own[:1])
    is_other = is_short or are_concrete or kinds.isdisjoint(own)
    is_far = sort.word not in VAGUE_NOUNS and relatedness(sort.word, word) < _AKIN
    # Related words may be rivals too: a cat is no dog.
    return is_common and ((is_other and is_far) or (is_short and are_concrete))


def _is_a(node: Node, sort: Node) -> bool:
    """In a common sense of either word. A name counts as WordNet lists it: *Paris* is a city."""
    if node.name and not types.categories(node.word, is_name=True):
        return False
    kinds = {sense.synset for sense in relations.senses(sort.word, "n")}
    senses = (
        () if node.name or sort.word in VAGUE_NOUNS else relations.common_senses(node.word, "n")
    )
    is_listed = any(kinds & relations.ancestors(sense.synset) for sense in senses)
    least = 0.0 if node.name or node.pos == "a" else _RARE_SENSE
    return is_listed or kind_share(node.word, sort.word, "n", bool(node.name)) > least


def _is_value_of(adjective: Node, sort: Node) -> bool:
    """*Red* of *colour*, *Korean* of *nationality*."""
    if sort.word == "nationality":
        return any(map(relations.is_proper, relations.senses(adjective.word, "a")))
    return sort.word in _dimensions(adjective) or _is_a(adjective, sort)
