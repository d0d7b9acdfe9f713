"""Dates and amounts become one node each, and a count goes onto the noun that it counts.

Parsers disagree on the tree of *at most ten* or *July 4th, 1994*, so these are found among the
words in their order, and whatever nodes they cover are merged.
"""

from collections.abc import Iterator

from spacy_lfis.doc.form import Word
from spacy_lfis.lexicon.values import (
    UNITS,
    Date,
    Quantity,
    Value,
    as_year,
    find_values,
    pieces,
    read_label,
    read_value,
)
from spacy_lfis.lexicon.words import words
from spacy_lfis.semantics.graph import Graph, Node, Role, unlink

_DASHES = ("-", "–", "—")
_BREAK = "|"
# "Jumped over three fences" has no bound.
_ALSO_PREPOSITIONS = words("over under about around up close")

# "One in five voters" and "from ten to twenty hens", where the parser sees one amount.
_INSIDE_AMOUNTS = {"in": ["out", "of", "every"], "from": [_BREAK]}


def read_amounts(graph: Graph) -> None:
    for places, value in list(_values(graph)):
        covered = [graph.form.words[place] for place in places]
        nodes = list(dict.fromkeys(graph.at[place] for place in places if place in graph.at))
        if (
            not nodes
            or any(node.pos == "v" for node in nodes)
            or _is_no_value(graph, places, value)
        ):
            continue
        counted = (
            _counted(graph, places) if isinstance(value, Quantity) and not value.unit else None
        )
        is_count = counted and counted.plural and not counted.determiner
        if len(covered) == 1 and not is_count and (year := as_year(value, covered[0].text)):
            value, counted = year, None
        origin = graph.form.start_char
        start, end = origin + covered[0].start, origin + covered[-1].end
        node = counted or next((n for n in reversed(nodes) if n.pos == "n"), nodes[-1])
        graph.merge(nodes, node)
        node.value, node.start, node.end = value, min(node.start, start), max(node.end, end)
        if not counted:
            node.word = value.unit or str(value) if isinstance(value, Quantity) else str(value)
            node.pos, node.name, node.head_start, node.head_end = "n", "", start, end
        if start <= node.start:
            node.determiner = ""
        _mend_edges(node, start, end)


def _values(graph: Graph) -> Iterator[tuple[list[int], Value]]:
    """Those that take up whole words, each with the positions of its words."""
    cut: list[str] = []
    owners: list[int] = []
    for place, word in enumerate(graph.form.words):
        if word.kind != "compound":
            own = _pieces(word, graph.at.get(place))
            is_year = word.before in (",", ".") and len(word.text) == 4 and word.text.isdecimal()
            is_day = word.before == "." and word.text[:1].isdecimal()
            mark = word.before if word.before in _DASHES else _BREAK
            marks = [mark] if word.before and not (is_year or is_day) else []
            cut += marks + own
            owners += [-1] * len(marks) + [place] * len(own)
    owners.append(-1)
    for start, end, value in find_values(cut):
        if owners[start - 1] != owners[start] and owners[end] != owners[end - 1]:
            yield [place for place in dict.fromkeys(owners[start:end]) if place >= 0], value


def _pieces(word: Word, node: Node | None) -> list[str]:
    if word.dep == "quantmod" and word.text.lower() in _INSIDE_AMOUNTS:
        return _INSIDE_AMOUNTS[word.text.lower()]
    is_preposition = word.kind == "preposition" and word.text.lower() in _ALSO_PREPOSITIONS
    name = node.name if node else ""
    is_labelled = name[-1:].isdecimal() or read_label(name.rpartition(" ")[2])
    is_part = len(name) > len(word.text)
    if is_preposition or ((is_labelled or is_part) and not read_value(name)):
        return [_BREAK]
    return [word.text] if word.text.isalpha() else pieces(word.text)


def _is_no_value(graph: Graph, places: list[int], value: Value) -> bool:
    """*A blue one*, and *May* as a person."""
    word = graph.form.words[places[0]]
    if len(places) > 1:
        return False
    if isinstance(value, Date):
        return not (value.year or value.day) and word.dep in ("nsubj", "dobj", "poss", "dative")
    is_one = word.text.lower() == "one" and word.kind != "adjective"
    return is_one and not graph.at[places[0]].out("of")


def _counted(graph: Graph, places: list[int]) -> Node | None:
    """The noun after a number, which either heads the number or hangs on it."""
    tree = graph.form.words
    for place in range(places[-1] + 1, min(places[-1] + 8, len(tree))):
        word, node = tree[place], graph.at.get(place)
        heads_it = any(tree[own].head == place for own in places)
        is_whole = node is not None and any(graph.at.get(tree[own].head) is node for own in places)
        last = tree[places[-1]]  # One verb has no two direct objects.
        is_twin = place == places[-1] + 1 and word.dep == last.dep == "dobj"
        if node and node.pos == "n" and (heads_it or is_whole or is_twin or word.head in places):
            is_measured = node.word in UNITS or not node.sources(Role.COMPOUND)
            return None if word.before.strip(",") or node.value or not is_measured else node
        if word.kind not in ("adjective", "adverb", "noun", "compound"):
            break
    return next(
        (n for p in places if (n := graph.at.get(tree[p].head)) and _heads(n, graph, p)), None
    )


def _heads(node: Node, graph: Graph, place: int) -> bool:
    word = graph.form.words[place]
    is_later = node.head_start > graph.form.start_char + word.end
    return word.dep == "nummod" and node.pos == "n" and is_later and node.tag != "CD"


def _mend_edges(node: Node, start: int, end: int) -> None:
    """A value that was read as a modifier, or whose *between* was read as a preposition."""
    for edge in list(node.incoming):
        if edge.role is not Role.OBJECT and node in edge.source.targets(Role.OBJECT):
            unlink(edge)
        elif edge.role is Role.MARKED and start <= edge.start < end:
            is_object = edge.source.pos == "v" and not edge.source.out(Role.OBJECT)
            edge.role, edge.marker = Role.OBJECT if is_object else Role.OBLIQUE, ""
        elif edge.role is Role.MODIFIER and node.pos == "n":
            edge.role = Role.COMPOUND if edge.source.is_thing else Role.OBLIQUE
        elif edge.role is Role.ATTRIBUTE:
            edge.role = Role.OBJECT
            for back in node.out(Role.SUBJECT):
                unlink(back)
