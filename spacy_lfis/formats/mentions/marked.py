"""A document with its labelled mentions, whichever file it came from."""

import re
from bisect import bisect_left
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from itertools import zip_longest
from typing import Any

from spacy.tokens import Doc

from spacy_lfis.doc.annotations import Annotations
from spacy_lfis.doc.corrections import Corrections, own_column_names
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

_PROBLEMS_SHOWN = 20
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

    def removed(self) -> set[Extent]:
        """What a person has said is no mention."""
        edits = self.corrections.edits if self.corrections else {}
        return {key for key, edit in edits.items() if edit.get("status") in REMOVALS}

    def corrections_so_far(self) -> Corrections:
        """Where the file keeps none, they start from its mentions as they are."""
        if self.corrections is None:
            self.corrections = Corrections.none(self.doc.text if self.doc else "", self.marks)
        return self.corrections


class ForeignEditsError(LfisValueError):
    def __init__(self, name: str, sign: str = "") -> None:
        super().__init__(
            f"these edits are of another annotation of {name!r}{sign}. Give `correct` the file "
            "annotated from the same text, with the same model and options such as --speakers"
        )


class LineError(LfisValueError):
    """All that is wrong with a file, by line."""

    def __init__(self, source: str, problems: Sequence[tuple[int, str]]) -> None:
        super().__init__(source, problems)
        self.source, self.problems = source, sorted(problems)

    def __str__(self) -> str:
        shown = self.problems[:_PROBLEMS_SHOWN]
        lines = [f"{self.source}, line {line}: {problem}" for line, problem in shown]
        more = len(self.problems) - len(shown)
        return "\n".join([*lines, f"and {more:,} more"] if more else lines)


def carried_names(documents: Sequence[Marked], own: bool = True) -> tuple[str, ...]:
    """The columns that follow ours in a table: the input's, its turns', and the user's own."""
    names: dict[str, object] = {}
    for one in documents:
        assert one.doc is not None
        names |= one.doc.user_data.get("fields") or {}
        for details in Annotations(one.doc).turn_details.values():
            names |= details.metadata
    for one in documents if own else ():
        if one.corrections and one.corrections.edits:
            names |= dict.fromkeys(own_column_names(one.corrections.to_json()))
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


def aligned(document: Marked, other: Marked) -> list[Mark]:
    """The document's mentions at the other's offsets. The two texts may differ in spacing."""
    if document.doc is None or other.doc is None:
        return document.marks
    own, theirs = document.doc.text, other.doc.text
    if own == theirs:
        return document.marks
    if without_spaces(own) != without_spaces(theirs):
        pairs = zip_longest(without_spaces(own), without_spaces(theirs))
        agreed = next(n for n, (ours, other_one) in enumerate(pairs) if ours != other_one)
        here, there = (text[[*_letters(text), len(text)][agreed] :][:30] for text in (own, theirs))
        raise LfisValueError(
            f"{document.source} and {other.source} differ in the text of {document.id!r}: "
            f"one goes on with {here!r}, the other with {there!r}."
        )
    move = _mover(_letters(own), _letters(theirs))
    return [
        replace(
            mark,
            start=move(mark.extent)[0],
            end=move(mark.extent)[1],
            antecedents=tuple(map(move, mark.antecedents)),
        )
        for mark in document.marks
    ]


def _letters(text: str) -> list[int]:
    return [found.start() for found in re.finditer(r"\S", text)]


def _mover(own: list[int], theirs: list[int]) -> Callable[[Extent], Extent]:
    def move(extent: Extent) -> Extent:
        first, after = (bisect_left(own, edge) for edge in extent)
        return theirs[min(first, len(theirs) - 1)], theirs[after - 1] + 1

    return move


def pair_documents(
    first: Sequence[Marked], second: Sequence[Marked]
) -> list[tuple[Marked, Marked]]:
    """By id, or else by text, since annotation tools rename documents. Two lone ones are a pair."""
    if len(first) == len(second) == 1:
        return [(first[0], second[0])]
    partners: dict[int, Marked] = {}
    left = list(second)
    for key in (lambda one: str(one.id), lambda one: one.doc and without_spaces(one.doc.text)):
        waiting: dict[Any, list[Marked]] = {}
        for one in reversed(left):
            waiting.setdefault(key(one), []).append(one)
        for n, one in enumerate(first):
            if n not in partners and (name := key(one)) and waiting.get(name):
                partners[n] = waiting[name].pop()
        left = [one for group in waiting.values() for one in reversed(group)]
    return [(first[n], partners[n]) for n in sorted(partners)]
