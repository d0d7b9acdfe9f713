"""A document with its labelled mentions, whichever file it came from."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from spacy.tokens import Doc

from spacy_lfis.doc.annotations import Annotations
from spacy_lfis.doc.corrections import Corrections
from spacy_lfis.doc.edits import REMOVALS
from spacy_lfis.doc.labels import RELATIONS
from spacy_lfis.doc.marks import (
    UNDEFINED,
    Extent,
    Mark,
    anchors,
    coreferents,
    in_text_order,
    with_chain_numbers,
)
from spacy_lfis.errors import LfisValueError
from spacy_lfis.scoring.gold import split_label

UNNAMED = "unnamed"
"""Stands for the annotation of a workbook's document that has none of its rows left."""

_YES = """
    true t yes y x 1 ok ✓ ✔ ✅ ☑ checked done ja oui si sí wahr vrai verdadero vero verdadeiro waar
    sant sand sann tosi prawda pravda igaz истина
    """.split()
_NO = """
    false f no n 0 ☐ nein nee non falsch faux falso onwaar falskt falsk usann epätosi fałsz nepravda
    hamis ложь
    """.split()
# The bridging types of GUMBridge and of CorefUD's corpora, by how they begin.
_RELATION_OF = {
    "entity-meronomy": "part",
    "entity-resultative": "event",
    "entity": "situation",
    "other": "situation",
    "subset": "set",
    **{name: name for name in RELATIONS},
}


class ForeignEditsError(LfisValueError):
    def __init__(self, name: str, sign: str = "") -> None:
        super().__init__(
            f"these edits are of another annotation of {name!r}{sign}. Give `correct` the file "
            "annotated from the same text, with the same model and options such as --speakers"
        )


@dataclass
class Marked:
    id: Any
    source: str
    marks: list[Mark]
    """In text order."""
    doc: Doc | None = None
    """The words and whatever else the file has. A table has none."""
    links_mentions: bool = True
    """False where a link names only an entity, as in CorefUD."""
    phrases: dict[Extent, str] = field(default_factory=dict)
    """A table's column of texts."""
    corrections: Corrections | None = None
    """Those that led to ``marks``, where the file keeps them."""
    tells_edits: bool = True
    """False if people may have set any of its mentions, and the file does not say which."""

    def removed(self) -> set[Extent]:
        """What a person has said is no mention."""
        edits = self.corrections.edits if self.corrections else {}
        return {key for key, edit in edits.items() if edit.get("status") in REMOVALS}

    def corrections_so_far(self) -> Corrections:
        """Where the file keeps none, they start from its mentions as they are."""
        if self.corrections is None:
            self.corrections = Corrections.none(self.doc.text if self.doc else "", self.marks)
        return self.corrections


def other_columns(documents: Sequence[Marked], own: bool = True) -> tuple[str, ...]:
    """The columns that follow ours in a table: the input's, its turns', and the user's own."""
    names: dict[str, object] = {}
    for doc in (one.doc for one in documents if one.doc is not None):
        names |= doc.user_data.get("fields") or {}
        for details in Annotations(doc).turn_details.values():
            names |= details.metadata
    for one in documents if own else ():
        done = one.corrections_so_far()
        names |= dict.fromkeys(sorted({name for at in done.edits for name in done.own_columns(at)}))
    return tuple(names)


def label_and_subtype(written: str) -> tuple[str, str | None]:
    """
    >>> label_and_subtype("Mediated "), label_and_subtype("giv:act")
    (('mediated', None), ('old', 'act'))
    """
    label, subtype = split_label("".join(written.split()))
    return label or UNDEFINED, subtype


def yes_or_no(written: str, name: str) -> bool | None:
    """A tick, as people type it and as spreadsheets write TRUE in their own language.

    >>> [yes_or_no(cell, "checked") for cell in ("x", "WAHR", "False", "")]
    [True, True, False, None]
    """
    word = written.strip().lower().removesuffix(".0").removesuffix(",0").rstrip("\ufe0f")
    if word and word not in (*_YES, *_NO):
        raise LfisValueError(f"{name} is {written!r:.60}: use yes or x, or leave it empty")
    return word in _YES if word else None


def relation_of(bridging_type: str) -> str | None:
    """
    >>> relation_of("set-member;comparison-sense"), relation_of("poss")
    ('set', None)
    """
    name = bridging_type.strip().lower()
    return next((ours for start, ours in _RELATION_OF.items() if name.startswith(start)), None)


def settled(marks: Sequence[Mark]) -> list[Mark]:
    """A corpus's mentions as the component gives them: anchors, or else an earlier mention."""
    marks = in_text_order(marks)
    same, others = coreferents(marks), anchors(marks)
    linked = []
    for mark in marks:
        links = sorted({other.extent for other in others[mark.extent]})
        if not links and mark.extent in same:
            links = [same[mark.extent]]
        linked.append(replace(mark, antecedents=tuple(links)))
    return with_chain_numbers(linked, [mark.chain for mark in marks])


def without_spaces(text: str) -> str:
    return "".join(text.split())
