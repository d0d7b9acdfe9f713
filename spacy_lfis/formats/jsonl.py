"""One JSON object per document."""

import json
from collections.abc import Collection, Iterable, Iterator, Mapping
from typing import Any

from spacy.tokens import Span
from spacy.util import minibatch

from spacy_lfis.data.annotations import Annotations, Mention, Sentence
from spacy_lfis.formats.forms.json import to_dict

FORMAT_VERSION = 1
VERSION_KEY = "lfis_version"
ANNOTATION_KEYS = (VERSION_KEY, "sentences", "mentions", "non_referential", "turns")

_encode = json.JSONEncoder(
    ensure_ascii=False, separators=(",", ":"), check_circular=False, default=str
).encode


def to_line(found: Annotations, identifier: Any, text: str, fields: Mapping[str, Any]) -> bytes:
    """UTF-8. ``text`` is the input's, which the Doc matches in every word and offset."""
    names = carried_names(fields, ("id", "text", *ANNOTATION_KEYS))
    opening = {"id": identifier, **dict(zip(names, fields.values(), strict=True)), "text": text}
    non_referential = found.doc.spans.get("non_referential", ())
    lists: dict[str, Iterator[dict[str, Any]]] = {
        "sentences": map(_sentence, found.sentences),
        "mentions": (_mention(mention, text) for mention in found.mentions),
        "non_referential": (_place(span, text) for span in non_referential),
        "turns": (_offsets(turn) | {"speaker": turn.label_} for turn in found.turns),
    }
    parts = [_encoded(opening | {VERSION_KEY: FORMAT_VERSION})[:-1]]
    for key, items in lists.items():
        # A few at a time: all of a long document's dictionaries would double the peak memory.
        members = b",".join(_encoded(some)[1:-1] for some in minibatch(items, 100))
        parts += [f',"{key}":['.encode(), members, b"]"]
    return b"".join([*parts, b"}\n"])


def _encoded(value: Any) -> bytes:
    text = _encode(value)
    if not text.isascii():
        # JSON allows these raw, but str.splitlines would cut the record at them.
        for separator in "\x85\u2028\u2029":
            text = text.replace(separator, f"\\u{ord(separator):04x}")
    return text.encode()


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


def _sentence(sentence: Sentence) -> dict[str, Any]:
    return {
        "start_char": sentence.start_char,
        "end_char": sentence.end_char,
        "logical_form": str(sentence.form or ""),
        "form": sentence.form and to_dict(sentence.form),
    }


def _offsets(span: Span) -> dict[str, Any]:
    return {"start_char": span.start_char, "end_char": span.end_char}


def _place(span: Span, text: str) -> dict[str, Any]:
    return _offsets(span) | {"text": text[span.start_char : span.end_char]}


def _mention(mention: Mention, text: str) -> dict[str, Any]:
    span, status, sentence, variable = mention
    return _place(span, text) | {
        "status": status.label,
        "subtype": status.subtype,
        "confidence": status.confidence,
        "antecedent": None if status.antecedent is None else _offsets(status.antecedent),
        "antecedents": list(map(_offsets, status.antecedents)),
        "chain": status.chain,
        "reason": status.reason,
        "np_type": status.np_type,
        "determiner": status.determiner,
        "role": status.role,
        "sentence": sentence,
        "variable": variable,
    }
