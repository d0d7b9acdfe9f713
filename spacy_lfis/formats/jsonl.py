"""One JSON object per document."""

import json
from collections.abc import Collection, Iterable, Mapping
from typing import Any

from .annotations import Annotations, Mention, Sentence
from .json import to_dict

FORMAT_VERSION = 1
VERSION_KEY = "lfis_version"
ANNOTATION_KEYS = (VERSION_KEY, "sentences", "mentions", "non_referential", "turns")

_encode = json.JSONEncoder(
    ensure_ascii=False, separators=(",", ":"), check_circular=False, default=str
).encode


def to_line(found: Annotations, identifier: Any, text: str, fields: Mapping[str, Any]) -> str:
    """``text`` is the input's, which the Doc matches in every word and offset."""
    names = carried_names(fields, ("id", "text", *ANNOTATION_KEYS))
    record = {
        "id": identifier,
        **dict(zip(names, fields.values(), strict=True)),
        "text": text,
        "sentences": [_sentence(sentence) for sentence in found.sentences],
        "mentions": [_mention(mention, text) for mention in found.mentions],
        "non_referential": [
            {
                "start_char": s.start_char,
                "end_char": s.end_char,
                "text": text[s.start_char : s.end_char],
            }
            for s in found.doc.spans.get("non_referential", ())
        ],
        "turns": [
            {"start_char": turn.start_char, "end_char": turn.end_char, "speaker": turn.label_}
            for turn in found.turns
        ],
        VERSION_KEY: FORMAT_VERSION,
    }
    line = _encode(record)
    if not line.isascii():
        # JSON allows these raw, but str.splitlines would cut the record at them.
        for separator in "\x85\u2028\u2029":
            line = line.replace(separator, f"\\u{ord(separator):04x}")
    return line + "\n"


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


def _mention(mention: Mention, text: str) -> dict[str, Any]:
    span, status, sentence, variable = mention
    antecedent = status.antecedent
    return {
        "start_char": span.start_char,
        "end_char": span.end_char,
        "text": text[span.start_char : span.end_char],
        "status": status.label,
        "subtype": status.subtype,
        "confidence": status.confidence,
        "antecedent": None
        if antecedent is None
        else {"start_char": antecedent.start_char, "end_char": antecedent.end_char},
        "chain": status.chain,
        "reason": status.reason,
        "np_type": status.np_type,
        "determiner": status.determiner,
        "role": status.role,
        "sentence": sentence,
        "variable": variable,
    }
