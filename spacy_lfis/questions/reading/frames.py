"""The words around a question that are no part of it: *Do you know …*, *…, didn't she?*"""

import re

from spacy.tokens import Token

from spacy_lfis.questions.graph import Node, disconnect

_WH = r"(?:who|whom|whose|what|which|when|where|why|how)\b"
_FRAME = re.compile(
    r"^\W*(?:please )?(?:(?:(?:can|could|would) you (?:please )?)?tell (?:me|us)|do you know)"
    rf",? (?={_WH})"
    r"|(?<=^how )come\b"
    r"|, (?:am|is|are|was|were|do|does|did|has|have|had|can?|could|will|wo|would|should)"
    r"(?:n['’]t)? (?:i|you|he|she|it|we|they|there)\W*$",
    re.IGNORECASE,
)


def unframed(text: str, nodes: list[Node], tokens: list[Token]) -> tuple[list[Node], list[Token]]:
    frames = [range(*match.span()) for match in _FRAME.finditer(text)]
    idle = [node for node in nodes if any(node.position in frame for frame in frames)]
    for node in idle:
        for link in (*node.up, *node.down):
            disconnect(link)
    for node in nodes:
        if node.clause in idle:
            node.clause = None
    kept = [token for token in tokens if not any(token.idx in frame for frame in frames)]
    return [node for node in nodes if node not in idle], kept or tokens
