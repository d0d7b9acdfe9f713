"""CHAT, the format of CHILDES and TalkBank. Each utterance of a main tier is a turn."""

import re
import warnings
from collections.abc import Iterator
from typing import Any

from pylangacq import CHAT

from spacy_lfis.errors import LfisValueError
from spacy_lfis.formats.reading.files import InputFile
from spacy_lfis.formats.reading.records import Item, Notice, ReadOptions
from spacy_lfis.formats.transcripts.cues import Cue, in_time_order, to_record

_BULLET = re.compile(r"\x15[^\x15]*?(\d+)_(\d+)\x15")
_TERMINATOR = re.compile(r"\+\S*([.!?])")
_PROSODY = re.compile("[:^ˈˌ↑↓→↗↘⇗⇘∆∇≈≋°⌈⌉⌊⌋]")
_INDENT_OF_TIER = re.compile(r"^(?:[^\S\n]|[\u200b\ufeff])++(?=[*%]\w+:|@[A-Z])", re.MULTILINE)
_STRAY_LINE = re.compile(r"^(?![@%\t]|\*[^\s:]+:) *\S", re.MULTILINE)


def read(file: InputFile, options: ReadOptions) -> Iterator[Item]:
    content = re.sub(r"\r\n?", "\n", file.text())
    content = _INDENT_OF_TIER.sub("", content)
    content = re.sub(r"\n +(?=\S)", "\n\t", content)  # Editors turn the tab into spaces.
    if not content.strip():
        return
    with warnings.catch_warnings(action="ignore"):  # They are about tiers that we do not read.
        chat = CHAT.from_strs([content], parallel=False, strict=False, mor_tier=None, gra_tier=None)
    (headers,) = chat.headers()
    people = {person.code: _about(person) for person in headers.participants}
    cues = [_cue(one, people) for one in chat.utterances() if one.participant]
    if not cues:
        raise LfisValueError("no CHAT utterances: no line opens with a code such as *CHI:")
    if stray := _STRAY_LINE.search(content):
        line = content.count("\n", 0, stray.start()) + 1
        yield Notice(f"{file.name}:{line}", "left out lines that open with no tier's code or tab")
    fields = _known({name: getattr(headers, name) for name in ("date", "location", "situation")})
    yield to_record(file.name, in_time_order(cues), fields)


def _about(person: Any) -> dict[str, str]:
    names = ("name", "role", "age", "sex", "group")
    return _known({f"speaker_{name}": getattr(person, name) for name in names})


def _known(values: dict[str, Any]) -> dict[str, str]:
    return {name: str(value) for name, value in values.items() if value}


def _cue(utterance: Any, people: dict[str, dict[str, str]]) -> Cue:
    speaker = utterance.participant
    # The library gives only the first of an utterance's time marks.
    marks = _BULLET.findall(utterance.tiers[speaker])
    start, end = (int(marks[0][0]) / 1000, int(marks[-1][1]) / 1000) if marks else (None, None)
    text = re.sub(r" (?=[,;.!?])", "", " ".join(_word(token.word) for token in utterance.tokens))
    has_words = any(map(str.isalnum, text))
    return Cue(speaker, text if has_words else "", start, end, people.get(speaker, {}))


def _word(token: str) -> str:
    if token in ("‡", "„"):
        return ","
    if terminator := _TERMINATOR.fullmatch(token):
        return "..." if token == "+..." else terminator[1]
    return re.sub("[+_]", " ", _PROSODY.sub("", token))
