"""Comparatives and superlatives, with what they are compared to and measured by."""

from spacy_lfis.lexicon.modifiers import DIMENSIONS
from spacy_lfis.lexicon.values import UNITS, Quantity, read_value
from spacy_lfis.semantics.graph import Graph, Node, Role, unlink

_DEGREE_WORDS = ("more", "less", "most", "least", "as")
_DEGREE_TAGS = {"JJR": "more", "RBR": "more", "JJS": "most", "RBS": "most"}


def read_degrees(graph: Graph) -> None:
    properties = [node for node in graph.nodes if node.pos in ("a", "r")]
    ending_at = {node.head_end + 1: node for node in graph.nodes}
    for node in properties:
        _split_measure(graph, node)
        node.degree = _DEGREE_TAGS.get(node.tag, "")
        before = ending_at.get(node.head_start)
        if before and before.pos in ("a", "r") and before.word in _DEGREE_WORDS:
            if before in node.targets(Role.MODIFIER) or before.pos == "r":
                node.degree = before.word
                for edge in list(before.incoming):
                    unlink(edge)
                graph.merge([before], node)
        elif before and before.word in UNITS and (node.word in DIMENSIONS or node.degree):
            for edge in [edge for edge in before.incoming if edge.role is not Role.MEMBER]:
                unlink(edge)
            node.link(Role.MEASURE, before)
    compared = [node for node in graph.nodes if node.degree in ("more", "less", "as")]
    for node in graph.nodes if compared else ():
        for edge in node.out("than", "as"):
            if word := _compared(compared, edge.marker, edge.start):
                unlink(edge)
                word.link(Role.STANDARD, edge.target, edge.marker, edge.start)
    for word in (n for n in compared if n.word == "more" and n.out(Role.STANDARD)):
        for noun in (n for n in word.sources(Role.MODIFIER) if isinstance(n.value, Quantity)):
            margin = graph.copy(noun)  # "Three more cats than Bo" are not three cats.
            margin.word, margin.variable, noun.value = str(noun.value), "", None
            word.link(Role.MEASURE, margin)


def _split_measure(graph: Graph, node: Node) -> None:
    """*90-year-old* is *90 years old*."""
    amount, _, word = node.word.rpartition("-")
    value = read_value(amount) if word in DIMENSIONS else None
    if isinstance(value, Quantity) and value.unit:
        start, end = node.head_start, node.head_end - len(word) - 1
        node.word = word
        node.link(
            Role.MEASURE, graph.add(Node(value.unit, "n", "", start, end, start, end, value=value))
        )


def _compared(compared: list[Node], marker: str, start: int) -> Node | None:
    """The nearest word before *than* or *as* that still lacks one."""
    fitting = (n for n in reversed(compared) if (n.degree == "as") == (marker == "as"))
    return next((n for n in fitting if n.head_start < start and not n.out(Role.STANDARD)), None)
