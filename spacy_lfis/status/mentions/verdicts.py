"""A mention while it is being labelled. It becomes a ``Mark`` when it is written to its Doc."""

from dataclasses import dataclass

from spacy_lfis.doc.labels import NEW


@dataclass(slots=True, eq=False)
class Verdict:
    """``start``, ``end`` and ``head`` are rows of ``Words``. ``Status`` explains the rest."""

    start: int
    end: int
    head: int
    np_type: str
    determiner: str
    role: str
    label: str = NEW
    subtype: str | None = None
    probabilities: tuple[float, float, float] | None = None
    reason: str = ""
    antecedents: "tuple[Verdict, ...]" = ()
    link_confidence: float | None = None
    first: "Verdict | None" = None
    """The first mention of the same entity, if this is a later one."""
    relation: str | None = None
    participant: str | None = None
    entity_type: str | None = None

    def continue_chain(self, antecedent: "Verdict") -> None:
        self.antecedents = (antecedent,)
        self.first = antecedent.first or antecedent
