"""JSON Lines, an object per document. A JSON file of one object or a list of them reads too."""

import json
import math
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import chain
from typing import Any

from pydantic_core import to_json
from spacy.tokens import Span
from spacy.util import minibatch

from spacy_lfis.doc.annotations import Annotations, Sentence
from spacy_lfis.doc.corrections import own_column_names
from spacy_lfis.doc.marks import Extent
from spacy_lfis.doc.turn_storage import get_details
from spacy_lfis.doc.versions import require_version
from spacy_lfis.errors import LfisValueError
from spacy_lfis.formats.forms.json import to_bytes
from spacy_lfis.formats.reading.files import InputFile
from spacy_lfis.formats.reading.records import (
    MAX_CHARS,
    Failure,
    Item,
    ReadOptions,
    Record,
    from_row,
    is_filler,
    looks_binary,
    too_long,
)
from spacy_lfis.formats.tables import carried_names
from spacy_lfis.formats.words import parse_columns
from spacy_lfis.formats.writing import Annotated, Output
from spacy_lfis.text.turns import Turn, with_unspoken

FORMAT_VERSION = 1
VERSION_KEY = "lfis_version"
CORRECTIONS_KEY = "lfis_corrections"
ANNOTATION_KEYS = (
    *(VERSION_KEY, "sentences", "mentions", "non_referential", "turns", "lfis_parse"),
    CORRECTIONS_KEY,
)

MARK_KEYS = """
    relation participant entity_type corrected checked chain reason np_type determiner role
    """.split()

_encode = json.JSONEncoder(
    ensure_ascii=False, separators=(",", ":"), check_circular=False, allow_nan=False, default=str
).encode
_ONE_JSON_VALUE = re.compile(r"\s*(```\w*\s+)?(\[\s*[{\]]|\{[ \t]*[\r\n])")
# Not strict: a raw tab inside a string has only one reading.
_DECODER = json.JSONDecoder(
    strict=False,
    # JSON has no such numbers. NaN is how pandas writes a missing value.
    parse_constant=lambda word: None if word == "NaN" else word,
    parse_float=lambda digits: digits if math.isinf(float(digits)) else float(digits),
)


def render(documents: Sequence[Annotated], output: Output) -> bytes:
    return b"".join(
        _on_one_line(part)
        for _, record, doc in documents
        for part in _line(Annotations(doc), record.id, record.text, record.fields)
    )


def _line(
    found: Annotations, identifier: Any, text: str, fields: Mapping[str, Any]
) -> Iterator[bytes]:
    """UTF-8, in parts. ``text`` is the input's, which the Doc matches in every word and offset."""
    parse = _own_values(parse_columns(found.doc))  # First, while memory is still free.
    names = carried_names(fields, ("id", "text", *ANNOTATION_KEYS))
    opening = {"id": identifier, **dict(zip(names, fields.values(), strict=True)), "text": text}
    lists: dict[str, Iterator[bytes]] = {
        "sentences": map(_sentence, found.sentences),
        "mentions": map(_own_values, mention_objects(found, text)),
        "non_referential": (_own_values(_place(at, text)) for at in found.non_referential),
        "turns": map(_users_values, map(_turn, found.turns)),
    }
    yield _users_values(opening | {VERSION_KEY: FORMAT_VERSION})[:-1]
    for key, items in lists.items():
        yield f',"{key}":['.encode()
        # A few at a time, since each small string costs memory of its own.
        for n, some in enumerate(minibatch(items, 100)):
            yield b"," * bool(n) + b",".join(some)
        yield b"]"
    if found.is_corrected:
        yield f',"{CORRECTIONS_KEY}":'.encode() + _own_values(found.corrections.to_json())
    yield from (b',"lfis_parse":', parse, b"}\n")


def _own_values(value: Any) -> bytes:
    """Four times as fast as the standard library."""
    return to_json(value, inf_nan_mode="null")


def _users_values(value: Any) -> bytes:
    try:
        text = _encode(value)
    except ValueError:  # A NaN, from a DocBin or a sheet.
        text = _encode(_DECODER.decode(json.dumps(value, default=str)))
    return text.encode()


def _on_one_line(data: bytes) -> bytes:
    # JSON allows these raw, but str.splitlines would cut the record at them.
    for separator in "\x85\u2028\u2029":
        if (raw := separator.encode())[-1] in data:  # One byte is much quicker to search for.
            data = data.replace(raw, b"\\u%04x" % ord(separator))
    return data


def _sentence(sentence: Sentence) -> bytes:
    start, end, form = sentence
    opening = {"start_char": start, "end_char": end, "logical_form": str(form or "")}
    return b'%b,"form":%b}' % (_own_values(opening)[:-1], to_bytes(form) if form else b"null")


def offsets(extent: Extent) -> dict[str, Any]:
    return {"start_char": extent[0], "end_char": extent[1]}


def _turn(turn: Span) -> dict[str, Any]:
    start_time, end_time, metadata = get_details(turn)
    details = {"start_time": start_time, "end_time": end_time, "metadata": dict(metadata)}
    return offsets((turn.start_char, turn.end_char)) | {"speaker": turn.label_ or None} | details


def _place(extent: Extent, text: str) -> dict[str, Any]:
    return offsets(extent) | {"text": text[slice(*extent)]}


def mention_objects(found: Annotations, text: str) -> Iterator[dict[str, Any]]:
    for mark, (sentence, variable) in zip(found.marks, found.variables, strict=True):
        yield _place(mark.extent, text) | {
            "status": mark.label,
            "subtype": mark.subtype,
            "confidence": mark.confidence,
            "probabilities": mark.probability_of,
            "link_confidence": mark.link_confidence,
            "antecedent": offsets(whole) if (whole := mark.antecedent) else None,
            "antecedents": list(map(offsets, mark.antecedents)),
            **{name: getattr(mark, name) for name in MARK_KEYS},
            "sentence": sentence,
            "variable": variable,
        }


def read(file: InputFile, options: ReadOptions) -> Iterator[Item]:
    rest = file.lines(options.max_raw_chars)
    held: list[str | None] = []
    if _ONE_JSON_VALUE.match(file.head):
        if not _hold_all(rest, held, options.max_raw_chars):
            reason = f"{too_long(options)}, and JSON Lines has no limit on the whole file"
            yield Failure(f"{file.name}:1", reason)
            return
        try:
            values = list(_values_with_lines("".join(map(_unfenced, held))))
        except (ValueError, RecursionError) as error:
            # It may still be JSON Lines with a bad first line.
            if not any(line and line.startswith('{"') for line in held[1:]):
                yield Failure(f"{file.name}:{getattr(error, 'lineno', 1)}", _broken(error))
                return
        else:
            for number, (line, value) in enumerate(values, 1):
                yield _from_value(value, file.name, line, number, options)
            return
    yield from _one_per_line(chain(held, rest), file.name, options)


def is_ours(file: InputFile) -> bool:
    return f',"{VERSION_KEY}":' in (next(file.lines(20 * MAX_CHARS), "") or "")


def _one_per_line(lines: Iterable[str | None], source: str, options: ReadOptions) -> Iterator[Item]:
    number = 0
    for line_number, line in enumerate(lines, 1):
        if line is not None and is_filler(line):
            continue
        number += 1
        where = f"{source}:{line_number}"
        if line is None:
            yield Failure(where, too_long(options))
            continue
        try:
            value = _DECODER.decode(line.strip())
        except (ValueError, RecursionError) as error:
            yield Failure(where, "binary data, not text" if looks_binary(line) else _broken(error))
        else:
            yield _from_value(value, source, line_number, number, options)


def _unfenced(line: str | None) -> str:
    return "\n" if line is None or is_filler(line) else line


def _hold_all(lines: Iterator[str | None], held: list[str | None], limit: int) -> bool:
    for line in lines:
        if line is None or (limit := limit - len(line)) < 0:
            return False
        held.append(line)
    return True


def _values_with_lines(text: str) -> Iterator[tuple[int, Any]]:
    """The members of a JSON list, or objects one after another, each with its first line."""
    between = re.compile(r"[\s,\[\]]*")
    if text.lstrip().startswith("["):
        _DECODER.decode(text)  # A list that is cut short must not pass for a whole one.
    line, counted, position = 1, 0, 0
    while (gap := between.match(text, position)) and gap.end() < len(text):
        line += text.count("\n", counted, gap.end())
        counted = gap.end()
        value, position = _DECODER.raw_decode(text, counted)
        yield line, value


def _broken(error: Exception) -> str:
    if isinstance(error, json.JSONDecodeError):
        return f"broken JSON at column {error.colno}: {error.msg.removesuffix(' at')}"
    return f"broken JSON: {error}"


def _from_value(value: Any, source: str, line: int, number: int, options: ReadOptions) -> Item:
    where = f"{source}:{line}"
    if not isinstance(value, dict):
        return Failure(where, 'no text: expected a JSON object such as {"text": "..."}')
    if VERSION_KEY not in value:
        return from_row(value, source, line, number, options)
    try:
        require_version(value[VERSION_KEY], FORMAT_VERSION, "it")
        row = {key: item for key, item in value.items() if key not in ANNOTATION_KEYS}
        item = from_row(row, source, line, number, options)
        return _with_annotations(item, value, options) if isinstance(item, Record) else item
    except LfisValueError as error:
        return Failure(where, str(error))
    except (ValueError, LookupError, TypeError, AttributeError) as error:
        return Failure(where, not_ours(error))


def not_ours(error: Exception) -> str:
    return f"not a record as `annotate` writes it ({type(error).__name__}: {error})"


def _with_annotations(record: Record, stored: Mapping[str, Any], options: ReadOptions) -> Record:
    """Our own output keeps its turns. The rest is made anew, unless people have worked on it."""
    flags = (one.get("checked") or one.get("corrected") for one in stored.get("mentions", ()))
    is_begun = CORRECTIONS_KEY in stored or any(flags)
    if not _still_fits(stored, record.text):
        if is_begun:
            raise LfisValueError("its text has changed, so its corrections cannot be kept")
        return record
    if is_begun or options.reuse:
        columns = own_column_names(stored.get(CORRECTIONS_KEY))
        record = replace(record, corrected=_encode(stored), own_columns=columns)
    if stored.get("turns"):
        record = replace(record, turns=tuple(_stored_turns(stored, record.text)))
    return record


def _still_fits(stored: Mapping[str, Any], text: str) -> bool:
    """Whether the offsets hold for the text, which may have been edited since."""
    mentions, sentences = stored.get("mentions", ()), stored.get("sentences")
    if not sentences or any(map(str.isalnum, text[sentences[-1]["end_char"] :])):
        return False
    return all(text[one["start_char"] : one["end_char"]] == one["text"] for one in mentions)


def _stored_turns(stored: Mapping[str, Any], text: str) -> Iterator[Turn]:
    first = stored["turns"][0]["start_char"]
    if before := [one["end_char"] for one in stored["sentences"] if 0 < one["end_char"] <= first]:
        yield Turn(None, 0, max(before))
    for turn in stored["turns"]:
        details = map(turn.get, ("start_time", "end_time", "metadata"))
        yield with_unspoken(
            text, Turn(turn["speaker"], turn["start_char"], turn["end_char"], *details)
        )
