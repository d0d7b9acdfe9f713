"""Three tables: a row per noun phrase, a row per predicate, and a row per document."""

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any

from spacy.tokens import Doc, Span

from spacy_lfis.doc.annotations import Annotations, document_id, missing_component
from spacy_lfis.doc.arguments import as_docs
from spacy_lfis.doc.form import SLOTS
from spacy_lfis.doc.form_storage import has_forms
from spacy_lfis.doc.labels import LABELS, SPANS_KEY
from spacy_lfis.doc.marks import Mark
from spacy_lfis.doc.slots import Slot, Slots
from spacy_lfis.doc.status_storage import read_spans
from spacy_lfis.formats.shown import as_shown
from spacy_lfis.formats.words import span_at
from spacy_lfis.status.mentions.traits import describe, find_traits

if TYPE_CHECKING:
    from pandas import DataFrame

Row = tuple[Any, ...]

_DTYPES = {str: "string", int: "Int64", float: "float64", bool: "boolean"}
_CONTEXT_WORDS = 10


@dataclass(frozen=True, slots=True)
class Table:
    columns: dict[str, type]
    """All but the first column, ``document``."""
    rows: Callable[[Annotations], Iterator[Row]]

    def rows_with_fields(
        self, found: Annotations, fields: Mapping[str, Any]
    ) -> Iterator[tuple[Row, Mapping[str, Any]]]:
        """Each row with other columns: the document's, its turn's, and its mention's own."""
        places = {name: n for n, name in enumerate(self.columns)}
        keys = found.corrections.keys() if "mention" in places and found.is_corrected else {}
        for row in self.rows(found):
            own = found.turn_details[row[places["turn"]] if "turn" in places else None].metadata
            if keys and (key := keys.get(found.marks[row[places["mention"]]].extent)):
                own = {**own, **found.corrections.own_columns(key)}
            yield row, {**fields, **own} if own else fields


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

    rows, others = [], []
    for position, found in enumerate(documents):
        fields = found.doc.user_data.get("fields")
        for row, own in table.rows_with_fields(found, fields if isinstance(fields, dict) else {}):
            rows.append((document_id(found.doc, position), *row))
            others.append(own)
    frame = pandas.DataFrame(rows, columns=["document", *table.columns])
    frame = frame.astype({name: _DTYPES[kind] for name, kind in table.columns.items()})
    carried = pandas.DataFrame(others, index=frame.index)
    names = carried_names(list(map(str, carried)), frame.columns)
    return frame.join(carried.set_axis(names, axis="columns")) if names else frame


def carried_names(names: Collection[str], taken: Iterable[str]) -> list[str]:
    """The input's column names, with a prefix for those that the output uses itself.

    >>> carried_names(["year", "status"], ["status"])
    ['year', 'input_status']
    """
    ours = set(taken)
    carried: list[str] = []
    for name in names:
        if name in ours:
            while name in ours or name in names or name in carried:
                name = f"input_{name}"
        carried.append(name)
    return carried


def _mention_rows(found: Annotations) -> Iterator[Row]:
    text, marks = found.text, described(found.doc, found.marks)
    slots = [Slots(form) for form in found.forms]
    verbs = [{p.args[0]: p.head_char for p in f.predicates if p.pos == "v"} for f in found.forms]
    shown = as_shown(marks, found.corrections)
    phrases = [(span, span.root, mark) for span, mark in zip(found.spans, marks, strict=True)]
    seen, in_all = Counter[object](), Counter(mark.chain for mark in marks)
    for number, traits in enumerate(find_traits(phrases)):
        (span, head, mark), (sentence, variable) = phrases[number], found.variables[number]
        start, end = mark.extent
        event, role, preposition = slots[sentence].of(variable, span, head) if variable else Slot()
        antecedent: Row = (None, None, None)
        sentences_back = words_back = None
        if before := mark.antecedent:
            antecedent = (text[slice(*before)], *before)
            sentences_back = sentence - found.sentence_at(before[0])
            words_back = max(found.count_words(before[1], start), 0)
        seen[mark.chain] += 1
        turn, speaker = found.turn_at(start)
        yield (
            *(sentence, turn, speaker),
            *(start, end, text[start:end], head.text),
            *(mark.np_type, mark.determiner, found.count_words(start, end), mark.role),
            *(event and event.name, role, variable),
            *(mark.label, mark.subtype, mark.confidence),
            *antecedent,
            *(mark.chain, sentences_back, mark.reason),
            *(number, shown[number].antecedent_number, mark.relation),
            *(event and event.variable, preposition, event and event.voice),
            *traits,
            *found.context(start, end, _CONTEXT_WORDS),
            *(seen[mark.chain] - 1, in_all[mark.chain] - seen[mark.chain], words_back),
            *(mark.participant, mark.corrected),
            *found.turn_details[turn][:2],
            *(mark.probabilities or [None] * len(LABELS)),
            *(mark.link_confidence, mark.checked),
            event and _verb_offset(found, verbs[sentence].get(event.variable), span),
            str(shown[number]),
        )


def _verb_offset(found: Annotations, verb: int | None, span: Span) -> int | None:
    """1 for a phrase that directly follows the verb, and -1 for one that directly precedes it."""
    if verb is None:
        return None
    if verb < span.start_char:
        return found.count_words(verb, span.start_char)
    return -1 - found.count_words(span.end_char, verb)


def described(doc: Doc, marks: Sequence[Mark]) -> list[Mark]:
    """With an NP type, a determiner and a role for any that was moved, added or read without."""
    fresh = iter(describe([span_at(doc, mark.extent) for mark in marks if not mark.np_type]))
    return [mark if mark.np_type else replace(mark, **next(fresh)) for mark in marks]


def _predicate_rows(found: Annotations) -> Iterator[Row]:
    for sentence, form in enumerate(found.forms):
        events = {event.variable: event for event in form.events}
        turn = found.turn_at(found.sentences[sentence].start_char)
        for predicate in form.predicates:
            event = events.get(predicate.args[0]) if predicate.pos == "v" else None
            about_event: Row = (None,) * 9
            if event:
                fillers = (getattr(event, slot) for slot in SLOTS)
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
                event and event.variable,
                *found.turn_details[turn[0]][:2],
            )


def _status_rows(found: Annotations) -> Iterator[Row]:
    counts = Counter(span.label_.strip().lower() for span in read_spans(found.doc, found.spans_key))
    total = counts.total()
    yield (
        sum(start < end for start, end, _ in found.sentences),
        found.count_words(0, len(found.text)),
        total,
        *(counts[label] for label in LABELS),
        *(counts[label] / total if total else None for label in LABELS),
    )


_PLACE = {
    "sentence": int,
    "turn": int,
    "speaker": str,
    "start_char": int,
    "end_char": int,
    "text": str,
}
_TIMES = {"turn_start": float, "turn_end": float}

TABLES = {
    "mentions": Table(
        _PLACE
        | dict.fromkeys(("head", "np_type", "determiner"), str)
        | {"length": int}
        | dict.fromkeys(("grammatical_role", "governing_verb", "logical_role", "variable"), str)
        | {"status": str, "subtype": str, "confidence": float}
        | {"antecedent": str, "antecedent_start_char": int, "antecedent_end_char": int}
        | {"chain": int, "distance": int, "reason": str}
        | {"mention": int, "antecedent_mention": int}
        | dict.fromkeys(("relation", "event", "preposition", "voice"), str)
        | {"head_lemma": str, "person": int, "number": str, "animacy": str, "definiteness": str}
        | {"left_context": str, "right_context": str}
        | dict.fromkeys(("previous_mentions", "next_mentions", "distance_words"), int)
        | {"participant": str, "corrected": bool}
        | _TIMES
        | {f"p_{label}": float for label in LABELS}
        | {"link_confidence": float, "checked": bool, "verb_offset": int, "shown": str},
        _mention_rows,
    ),
    "predicates": Table(
        _PLACE
        | dict.fromkeys(("predicate", "name", "pos", "args", "rule", "sense", *SLOTS), str)
        | {"negated": bool, "modal": str, "tense": str, "voice": str, "asserted": bool}
        | {"event": str}
        | _TIMES,
        _predicate_rows,
    ),
    "statuses": Table(
        dict.fromkeys(("sentences", "words", "mentions", *LABELS), int)
        | {f"{label}_share": float for label in LABELS},
        _status_rows,
    ),
}
