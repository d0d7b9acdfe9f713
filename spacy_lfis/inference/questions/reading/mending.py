"""What word order settles in a question, where a parser may have read it otherwise."""

from spacy_lfis.inference.questions.facts.graph import (
    COMPLEMENT,
    OBJECT,
    SAME,
    SUBJECT,
    Node,
    connect,
)


def mend_copulas(nodes: list[Node]) -> None:
    """Inversion puts a copula's two nouns side by side, where they may be read as an apposition."""
    for verb in nodes:
        if verb.name != "be":
            continue
        loose = [node for node in nodes if node.pos == "n" and node.clause is verb and not node.up]
        if loose and not verb.below(SUBJECT):
            connect(SUBJECT, verb, loose[0])
        elif not verb.below(OBJECT, COMPLEMENT) and not any(link.marker for link in verb.down):
            for subject in verb.below(SUBJECT):
                for other in subject.below(SAME):
                    connect(OBJECT, verb, other)
