"""A verb's filled slots."""

from dataclasses import dataclass

from spacy_lfis.doc.form import SLOTS


@dataclass(slots=True)
class Frame:
    """The variables in one verb's slots."""

    subject: str
    """The logical subject: in a passive, the agent."""
    object: str | None
    indirect_object: str | None
    complement: str | None
    obliques: tuple[str, ...]
    surface: str
    """The grammatical subject, which other verbs and adjectives share."""
    passive: bool

    @property
    def fillers(self) -> set[str | None]:
        return {*(getattr(self, slot) for slot in SLOTS), *self.obliques}

    def rename(self, names: dict[str, str]) -> None:
        for slot in (*SLOTS, "surface"):
            setattr(self, slot, names.get(getattr(self, slot), getattr(self, slot)))
        self.obliques = tuple([names.get(variable, variable) for variable in self.obliques])
