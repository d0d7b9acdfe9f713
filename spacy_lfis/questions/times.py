"""When a sentence's events are: what *that year* stands for, and what is another time."""

from collections.abc import Sequence

from spacy_lfis.knowledge.match_words import LIKELY, is_decade
from spacy_lfis.knowledge.matcher import Match
from spacy_lfis.lexicon.circumstances import AT_TIME
from spacy_lfis.lexicon.question_words import ORDER
from spacy_lfis.lexicon.values import Date, Quantity
from spacy_lfis.questions.semantic_types import governor
from spacy_lfis.semantics.graph import Edge, Graph, Node, Role
from spacy_lfis.semantics.scope import is_time

_SIDES = ORDER | dict.fromkeys((*AT_TIME, "since", "until", "till"), 0)
_REACH = 4
"""For so many sentences after it, a date is the time that the text has come to."""


def resolve_times(graphs: Sequence[Graph]) -> list[Node | None]:
    """Give *that year* and *two years later* their dates. Returns each sentence's setting.

    The setting is the latest date of a main clause, in that sentence or shortly before it.
    """
    settings: list[Node | None] = []
    latest, stated_in = None, 0
    for number, graph in enumerate(graphs):
        latest = latest if number - stated_in <= _REACH else None
        for node in sorted(filter(is_time, graph.nodes), key=lambda node: node.head_start):
            events = _dated_by(node)
            if events and latest and (date := _relative(node, latest)):
                node.antecedents = [latest] if date == latest.value else []
                node = graph.add(Node(str(date), "n", value=date, implied_by=node))
                for event in events:
                    event.link(Role.MARKED, node, "in")
            is_main = any(not (event.implied_by or governor(event)) for event in events)
            if is_main and isinstance(node.value, Date) and node.value.year:
                latest, stated_in = node, number
        settings.append(latest)
    return settings


def _dated_by(time: Node) -> list[Node]:
    """The events that are at this time, also in *the summer of 1985* and *a year later*."""
    phrases = (time, *time.sources(Role.MEASURE), *filter(is_time, time.sources("of")))
    return [
        edge.source
        for phrase in phrases
        for edge in phrase.incoming
        if edge.source.is_clause and edge.label in (*AT_TIME, Role.OBLIQUE, Role.MODIFIER)
    ]


def _relative(time: Node, setting: Node) -> Date | None:
    date = setting.value
    if time.word not in Date._fields or time.out("of") or not isinstance(date, Date):
        return None
    said = {word.word for word in time.targets(Role.MODIFIER)}
    if time.determiner == "that" or "same" in said:
        size = Date._fields.index(time.word) + 1
        return Date(*date[:size]) if date[size - 1] else None
    # "Next year" counts from the time of writing, and "the next year" from the text's.
    steps = said if time.determiner == "the" else {w.word for w in time.sources(Role.MEASURE)}
    sign = next((ORDER[word] for word in steps if word in ORDER), 0)
    count = time.value if isinstance(time.value, Quantity) else None
    is_exact = not count or (count.number.denominator == 1 and not (count.bound or count.upper))
    if time.word != "year" or not (sign and is_exact) or (time.plural and not count):
        return None
    return Date(date.year + sign * int(count.number if count else 1))


def is_dated(node: Node) -> bool:
    return isinstance(node.value, Date) or is_decade(node)


def is_at_another_time(edge: Edge, match: Match) -> bool:
    """*Yesterday* for *in 1990*, *at noon* for *at midnight*, *before the war* for *after* it."""
    event, asked = match.nodes[edge.source], edge.target
    if (stated := match.nodes.get(asked)) is not None:
        markers = {own.marker for own in event.edges if own.target is stated} | {edge.marker}
        sides = {_SIDES[marker] for marker in markers if marker in _SIDES}
        # In "Rex, born in 1950, led it" the year is that of the birth.
        asides = (verb for verb in _dated_by(stated) if verb.sources(Role.RELATIVE, Role.ADJUNCT))
        is_aside = any(not verb.start <= event.head_start < verb.end for verb in asides)
        is_aside &= is_dated(stated) and event.pos == "v" and edge not in match.paths
        return (len(sides) > 1 and match.similarities[asked] > LIKELY) or is_aside
    if not (is_point(asked) and event.pos == "v"):
        return False
    phrases = event.targets(*AT_TIME, Role.OBLIQUE, Role.MODIFIER)
    own = [p for p in phrases if is_point(p) or any(map(is_time, p.targets(Role.MEASURE)))]
    # A date may be on the Monday, or in the century, that is asked about.
    return any(
        time not in match.nodes.values() and (is_dated(asked) or not is_dated(time)) for time in own
    )


def is_point(node: Node) -> bool:
    """A time, and not a length of time."""
    is_named = is_time(node) and node.pos != "a" and node.word not in ("time", "second")
    return is_dated(node) or (is_named and not (node.plural or node.value))
