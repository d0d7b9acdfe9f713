"""Three tables: a row per noun phrase, a row per predicate, and a row per document."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from itertools import islice
from typing import TYPE_CHECKING, Any

from spacy.tokens import Doc, Span, Token

from spacy_lfis.data.annotations import SPANS_KEY, Annotations, document_id, missing_component
from spacy_lfis.data.arguments import as_docs
from spacy_lfis.data.form import LogicalForm
from spacy_lfis.data.form_storage import has_forms

if TYPE_CHECKING:
    from pandas import DataFrame

Row = tuple[Any, ...]

_LABELS = ("old", "mediated", "new")
_SLOTS = ("subject", "object", "indirect_object", "complement")
_DTYPES = {str: "string", int: "Int64", float: "float64", bool: "boolean"}
_STEPS_TO_GOVERNOR = 6


@dataclass(frozen=True, slots=True)
class Table:
    columns: dict[str, type]
    """All but the first column, ``document``."""
    rows: Callable[[Annotations], Iterator[Row]]


def mention_table(docs: Doc | Iterable[Doc], *, spans_key: str = SPANS_KEY) -> "DataFrame":
    """A row per noun phrase. The logical columns are empty without ``logical_form``."""
    return _frame(TABLES["mentions"], _with_status(docs, spans_key, "mention_table"))


def status_table(docs: Doc | Iterable[Doc], *, spans_key: str = SPANS_KEY) -> "DataFrame":
    """A row per document, with the count and the share of each status."""
    return _frame(TABLES["statuses"], _with_status(docs, spans_key, "status_table"))


def predicate_table(docs: Doc | Iterable[Doc]) -> "DataFrame":
    """A row per predicate. A verb's row also has the words in its slots, its tense and so on."""
    return _frame(TABLES["predicates"], _with_forms(docs))


def _with_status(docs: Doc | Iterable[Doc], spans_key: str, caller: str) -> Iterator[Annotations]:
    for doc in as_docs(docs):
        if spans_key not in doc.spans:
            raise missing_component(caller, "information_status")
        yield Annotations(doc, spans_key)


def _with_forms(docs: Doc | Iterable[Doc]) -> Iterator[Annotations]:
    for doc in as_docs(docs):
        if not has_forms(doc):
            raise missing_component("predicate_table", "logical_form")
        yield Annotations(doc)


def _frame(table: Table, documents: Iterable[Annotations]) -> "DataFrame":
    import pandas

    rows = [
        (document_id(found.doc, position), *row)
        for position, found in enumerate(documents)
        for row in table.rows(found)
    ]
    frame = pandas.DataFrame(rows, columns=["document", *table.columns])
    return frame.astype({name: _DTYPES[kind] for name, kind in table.columns.items()})


def _mention_rows(found: Annotations) -> Iterator[Row]:
    text = found.text
    roles = [_Roles(form) for form in found.forms]
    for span, status, sentence, variable in found.mentions:
        start, end, head = span.start_char, span.end_char, span.root
        before = status.antecedent
        antecedent: Row = (None, None, None)
        distance = None
        if before is not None:
            antecedent = (
                text[before.start_char : before.end_char],
                before.start_char,
                before.end_char,
            )
            distance = sentence - found.sentence_at(before.start_char)
        yield (
            sentence,
            *found.turn_at(start),
            start,
            end,
            text[start:end],
            head.text,
            status.np_type,
            status.determiner,
            found.count_words(start, end),
            status.role,
            *(roles[sentence].of(variable, span, head) if variable else (None, None)),
            variable,
            status.label,
            status.subtype,
            status.confidence,
            *antecedent,
            status.chain,
            distance,
            status.reason,
        )


class _Roles:
    """Which slots of which verbs each variable of a form fills."""

    def __init__(self, form: LogicalForm) -> None:
        verb_chars = {p.args[0]: p.head_char for p in form.predicates if p.pos == "v"}
        members = {p.args[0]: p.args[1:] for p in form.predicates if p.rule == "coordination"}
        self._slots: dict[str, dict[int, tuple[str, str]]] = defaultdict(dict)
        for event in form.events:
            filled = [(getattr(event, slot), slot) for slot in _SLOTS]
            filled += [(variable, "oblique") for variable in event.obliques]
            verb_char = verb_chars.get(event.variable, -1)
            for variable, role in filled:  # Grows: a group's members share its role.
                if variable and verb_char not in self._slots[variable]:
                    self._slots[variable][verb_char] = (event.name, role)
                    filled += [(member, role) for member in members.get(variable, ())]

    def of(self, variable: str, span: Span, head: Token) -> tuple[str | None, str | None]:
        """The governing verb and the role there. The phrase's own relative clause has neither."""
        slots = self._slots.get(variable, {})
        outside = [char for char in slots if not span.start_char <= char < span.end_char]
        if len(outside) > 1:
            above = (token.idx for token in islice(head.ancestors, _STEPS_TO_GOVERNOR))
            outside = [char for char in above if char in outside] or outside
        return slots[outside[0]] if outside else (None, None)


def _predicate_rows(found: Annotations) -> Iterator[Row]:
    for sentence, form in enumerate(found.forms):
        events = {event.variable: event for event in form.events}
        turn = found.turn_at(found.sentences[sentence].start_char)
        for predicate in form.predicates:
            event = events.get(predicate.args[0]) if predicate.pos == "v" else None
            about_event: Row = (None,) * 9
            if event:
                fillers = (getattr(event, slot) for slot in _SLOTS)
                about_event = (
                    *(filler and form.text_of(filler) for filler in fillers),
                    *(event.negated, event.modal, event.tense, event.voice, event.asserted),
                )
            yield (
                sentence,
                *turn,
                predicate.start_char,
                predicate.end_char,
                found.text[predicate.start_char : predicate.end_char],
                str(predicate),
                predicate.name,
                predicate.pos,
                " ".join(predicate.args),
                predicate.rule,
                predicate.sense,
                *about_event,
            )


def _status_rows(found: Annotations) -> Iterator[Row]:
    counts = Counter(span.label_ for span in found.doc.spans[found.spans_key])
    total = counts.total()
    yield (
        sum(start < end for start, end, _ in found.sentences),
        found.count_words(0, len(found.text)),
        total,
        *(counts[label] for label in _LABELS),
        *(counts[label] / total if total else None for label in _LABELS),
    )


_PLACE = {
    "sentence": int,
    "turn": int,
    "speaker": str,
    "start_char": int,
    "end_char": int,
    "text": str,
}

TABLES = {
    "mentions": Table(
        _PLACE
        | dict.fromkeys(("head", "np_type", "determiner"), str)
        | {"length": int}
        | dict.fromkeys(("grammatical_role", "governing_verb", "logical_role", "variable"), str)
        | {"status": str, "subtype": str, "confidence": float}
        | {"antecedent": str, "antecedent_start_char": int, "antecedent_end_char": int}
        | {"chain": int, "distance": int, "reason": str},
        _mention_rows,
    ),
    "predicates": Table(
        _PLACE
        | dict.fromkeys(("predicate", "name", "pos", "args", "rule", "sense", *_SLOTS), str)
        | {"negated": bool, "modal": str, "tense": str, "voice": str, "asserted": bool},
        _predicate_rows,
    ),
    "statuses": Table(
        dict.fromkeys(("sentences", "words", "mentions", *_LABELS), int)
        | {f"{label}_share": float for label in _LABELS},
        _status_rows,
    ),
}
