"""Someone's words that a form does not show as such: it sees one sentence, and may misread that."""

import re
from bisect import bisect_right

from spacy_lfis.questions.graph import COMPLEMENT, OBJECT, SUBJECT, Node
from spacy_lfis.syntax.english import words

_QUOTATION = re.compile(r'(?:“|(?<![^\s(:])"(?=\S))(?:(?!\n\s*\n)[^"“”])*+(?:”|(?<=\S)")')
_CLAIMING = words("say claim allege state assert insist believe think")


class Quotations:
    def __init__(self, text: str) -> None:
        self._spans = [range(*match.span()) for match in _QUOTATION.finditer(text)]
        self._starts = [span.start for span in self._spans]

    def mark(self, nodes: list[Node]) -> None:
        """Sets ``is_quoted`` in one sentence. A word or a name in quote marks is no quotation."""
        spans = {node: self._around(node.position) for node in nodes}
        statements = {
            span
            for node, span in spans.items()
            if span and (_runs_on(span, node) or _is_statement(span, node))
        }
        for node in nodes:
            node.is_quoted = spans[node] in statements
        for verb in filter(_lacks_its_clause, nodes):
            later = [node for node in nodes if node.position > verb.position]
            for node in later if any(node.event for node in later) else ():
                node.is_quoted = True

    def _around(self, position: int) -> range | None:
        place = bisect_right(self._starts, position) - 1
        return self._spans[place] if place >= 0 and position in self._spans[place] else None


def _runs_on(span: range, node: Node) -> bool:
    """Whether more than its quote marks lies outside the node's sentence."""
    return span.start + 1 < node.form.start_char or span.stop - 2 > node.form.end_char


def _is_statement(span: range, verb: Node) -> bool:
    is_finite = verb.event is not None and verb.event.tense is not None
    return is_finite and any(noun.position in span for noun in verb.below(SUBJECT, OBJECT))


def _lacks_its_clause(verb: Node) -> bool:
    """Then the parser has lost what was said, which most likely follows."""
    if verb.name not in _CLAIMING or verb.event is None or verb.up:
        return False
    has_topic = any(link.label in ("of", "about", "in") for link in verb.down)
    return not (verb.below(OBJECT, COMPLEMENT) or has_topic)
