"""Documents from JSON Lines, or from a JSON file that holds one object or a list of them."""

import json
import re
from collections.abc import Iterable, Iterator
from itertools import chain
from typing import Any

from spacy_lfis.formats.jsonl import ANNOTATION_KEYS, FORMAT_VERSION, VERSION_KEY
from spacy_lfis.formats.reading.decoding import Lines
from spacy_lfis.formats.reading.records import (
    Failure,
    Item,
    ReadOptions,
    from_row,
    is_filler,
    looks_binary,
    too_long,
)

_ONE_JSON_VALUE = re.compile(r"\s*(\[\s*[{\]]|\{[ \t]*[\r\n])")
# Not strict: a raw tab inside a string has only one reading.
_DECODER = json.JSONDecoder(strict=False)


def read_json_lines(lines: Lines, options: ReadOptions) -> Iterator[Item]:
    rest = lines.each(options.max_raw_chars)
    held: list[str | None] = []
    if _ONE_JSON_VALUE.match(lines.head):
        if not _hold_all(rest, held, options.max_raw_chars):
            reason = f"{too_long(options)}, and JSON Lines has no limit on the whole file"
            yield Failure(f"{lines.source}:1", reason)
            return
        try:
            values = list(_values_with_lines("".join(filter(None, held))))
        except (ValueError, RecursionError) as error:
            # It may still be JSON Lines with a bad first line.
            if not any(line and line.startswith('{"') for line in held[1:]):
                yield Failure(f"{lines.source}:{getattr(error, 'lineno', 1)}", _broken(error))
                return
        else:
            for number, (line, value) in enumerate(values, 1):
                yield _from_value(value, lines.source, line, number, options)
            return
    yield from _one_per_line(chain(held, rest), lines.source, options)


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
    if VERSION_KEY in value:
        # Our own output: its annotations are made anew.
        version = value[VERSION_KEY]
        if not isinstance(version, int) or version > FORMAT_VERSION:
            reason = f"format version {version!r} is newer than this release reads; upgrade it"
            return Failure(where, reason)
        value = {key: item for key, item in value.items() if key not in ANNOTATION_KEYS}
    return from_row(value, source, line, number, options)
