"""The labels, and a mention's verdict before it is written to a Doc."""

from dataclasses import dataclass

OLD, MEDIATED, NEW = LABELS = ("old", "mediated", "new")
RELATIONS = ("part", "situation", "event", "set", "comparison")
METHODS = ("model", "small", "rules")
SCHEMES = ("nissim", "gum")
SPANS_KEY = "information_status"
NON_REFERENTIAL_KEY = "non_referential"
SPLIT_HOLDER = "holds split antecedents"
"""The reason in the record of a stretch that is no NP, but covers a plural's antecedents."""


@dataclass(slots=True)
class Verdict:
    """``start``, ``end`` and ``head`` are rows of ``Words``."""

    start: int
    end: int
    head: int
    np_type: str
    determiner: str
    role: str
    label: str = NEW
    subtype: str | None = None
    confidence: float | None = None
    reason: str = ""
    antecedents: "tuple[Verdict, ...]" = ()
    first: "Verdict | None" = None
    """The first mention of the same entity, if this is a later one."""
    relation: str | None = None
    participant: str | None = None
    entity_type: str | None = None

    def continue_chain(self, antecedent: "Verdict") -> None:
        self.antecedents = (antecedent,)
        self.first = antecedent.first or antecedent
