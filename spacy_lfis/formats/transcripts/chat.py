"""CHAT, the format of CHILDES and TalkBank. Each utterance of a main tier is a turn.

The words are those that the speaker meant: less fillers, fragments and whatever was retraced.
"""

import re
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime

from spacy_lfis.errors import LfisValueError
from spacy_lfis.formats.reading.files import InputFile
from spacy_lfis.formats.reading.records import Item, Notice, ReadOptions
from spacy_lfis.formats.transcripts.cues import Cue, in_time_order, to_record

_TIER = re.compile(r"[\s\u200b\ufeff]*([*%][^\s:]+ ?:|@[A-Z][^:]*(?::|$))(.*)")
_BULLET = re.compile(r"\x15[^\x15]*?(?<!\d)(\d++)_(\d++)[^\x15]*+\x15")
_TOKEN = re.compile(r"\[[^\[\]]*\]|\+[^\s\w\[]+|[<>]|[^\s<>\[\]]+")
_RETRACINGS = ("[/]", "[//]", "[///]", "[/-]", "[/?]", "[e]")
_NOT_A_WORD = re.compile(r"&.*|0(?![.,:]?\d).*|(xxx?|yyy?|www)\b.*|\([\d:.]+\)|\+[^.!?]*")
_MARKS = re.compile(
    r"↫[^↫]*↫"  # A stuttered sound.
    r"|[@$][\w:&+$-]*(?<![-])(?=\W*$)(?<!\d)"  # A special form or a part of speech.
    r"|(?<!\d):|:(?!\d)"  # A long sound.
    r"|[()^ˈˌ“”‹›〔〕°§∙·≠≡≈≋∆∇∞∬∮∾⁇⁎⁑↑↓→↗↘⇗⇘↻⌈⌉⌊⌋▁▔◉☺♋⤆⤇⤋Ϋ\x01-\x08]"
)


def read(file: InputFile, options: ReadOptions) -> Iterator[Item]:
    tiers: list[tuple[str, list[str]]] = []
    strays = []
    for number, line in enumerate(file.markup().splitlines(), 1):
        if found := _TIER.fullmatch(line):
            tiers.append((found[1].rstrip(": "), [found[2]]))
        elif tiers and tiers[-1][1] != [""] and (line[:1].isspace() or tiers[-1][0][0] == "*"):
            tiers[-1][1].append(line)  # Editors turn its opening tab into spaces, or drop it.
        elif line.strip():
            strays.append(number)
    if not tiers and not strays:
        return
    lines = [(code, " ".join(" ".join(parts).split())) for code, parts in tiers]
    people = _people(lines)
    cues = [_cue(code[1:], line, people[code[1:]]) for code, line in lines if code[0] == "*"]
    if not cues:
        raise LfisValueError("no CHAT utterances: no line opens with a code such as *CHI:")
    if strays:
        where = f"{file.name}:{strays[0]}"
        yield Notice(where, "left out lines that open with no tier's code or tab")
    first = dict(reversed(lines))
    fields = {name: first.get(f"@{name.title()}", "") for name in ("date", "location", "situation")}
    with suppress(ValueError):
        fields["date"] = str(datetime.strptime(fields["date"], "%d-%b-%Y").date())
    yield to_record(file.name, in_time_order(cues), _known(fields))


def _people(lines: list[tuple[str, str]]) -> dict[str, dict[str, str]]:
    """What ``@Participants`` and ``@ID`` say of each speaker's code."""
    about: dict[str, dict[str, str]] = defaultdict(dict)
    for header, line in lines:
        if header == "@Participants":
            for code, *rest in filter(None, map(str.split, line.split(","))):
                about[code] |= {"name": " ".join(rest[:-1]), "role": "".join(rest[-1:])}
        elif header == "@ID":
            _, _, code, age, sex, group, _, role, *_ = map(str.strip, (line + "|" * 8).split("|"))
            about[code] |= _known({"age": age, "sex": sex, "group": group, "role": role})
    for code, values in about.items():
        about[code] = _known({f"speaker_{name}": value for name, value in values.items()})
    return about


def _known(values: dict[str, str]) -> dict[str, str]:
    return {name: value for name, value in values.items() if value}


def _cue(speaker: str, line: str, metadata: dict[str, str]) -> Cue:
    marks = _BULLET.findall(line)
    start, end = (int(marks[0][0]) / 1000, int(marks[-1][1]) / 1000) if marks else (None, None)
    words = " ".join(" ".join(map(_word, _meant(re.sub(r"\x15[^\x15]*\x15", " ", line)))).split())
    text = re.sub(r" (?=[,;!?]|\.(?!\w))", "", words).lstrip(", ")
    return Cue(speaker, text if any(map(str.isalnum, text)) else "", start, end, metadata)


def _meant(line: str) -> list[str]:
    """A code in square brackets applies to the word, or the ``<group>``, before it.

    >>> _meant("<I want> [//] I goed [: went] [* m] home")
    ['I', 'went', 'home']
    """
    kept: list[str] = []
    groups: list[int] = []
    scope = 0
    for token in _TOKEN.findall(line):
        if token == "<":
            groups.append(len(kept))
        elif token == ">":
            scope = groups.pop() if groups else scope
        elif token in _RETRACINGS:
            del kept[scope:]
        elif token.startswith("[: "):
            kept[scope:] = token[2:-1].split()
        elif not token.startswith("["):
            scope = len(kept)
            kept.append(token)
    return kept


def _word(token: str) -> str:
    if token in ("‡", "„"):
        return ","
    if _NOT_A_WORD.fullmatch(token):
        return ""
    if token.startswith("+"):
        return "..." if token == "+..." else token[-1]
    return re.sub("[+_]", " ", _MARKS.sub("", token))
