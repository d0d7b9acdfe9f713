"""A definition as a rule: wherever the headword holds, so does the body."""

from dataclasses import dataclass

from spacy_lfis.doc.form import LogicalForm, Predicate


@dataclass(frozen=True, slots=True)
class Axiom:
    """``str(axiom)`` gives ``headword -> body``.

    The head's variables hold for all values, and the body's other variables for some.
    """

    head: Predicate
    """``(x1)`` for a noun or adjective, and ``(e1)`` for an adverb or a noun defined as an action.
    A verb has ``(e1, x1)``, or ``(e1, x1, x2)`` where the definition has a place for its object."""
    body: LogicalForm
    """Its ``text`` is the part of the definition that was converted, and its offsets index that."""
    definition: str

    def __str__(self) -> str:
        return f"{self.head} -> {self.body}".rstrip()
