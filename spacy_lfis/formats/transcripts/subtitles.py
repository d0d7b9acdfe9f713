"""WebVTT and SubRip. A speaker is a voice tag, or a ``Name:`` that opens a line."""

import html
import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import groupby

import webvtt

from spacy_lfis.formats.reading.files import InputFile
from spacy_lfis.formats.reading.records import Item, Notice, ReadOptions
from spacy_lfis.formats.transcripts.cues import (
    Cue,
    in_time_order,
    joined,
    to_record,
    with_typed_speakers,
)
from spacy_lfis.text.stamps import seconds

# The library knows only the first voice of a cue, and takes any "<" for the start of a tag.
_VOICE = re.compile(r"<v(?:\.[^\s<>]*)?\s+([^<>]*)>")
_TAG = re.compile(r"<rt>[^<]*|</?[A-Za-z][^<>]*>|<[\d:.]+>|\{\\[^{}]*\}")
_SOUND = re.compile(r"\[[^\[\]]*\]|\([^()a-z]*\)|[♪♫ ]+")
_NEW_VOICE = re.compile(r"(?:>>+|[-–—](?![-–—]| ?\d))\s*")


def read(file: InputFile, options: ReadOptions) -> Iterator[Item]:
    content = re.sub(r"\r\n?", "\n", file.text().lstrip())
    if not content:
        return
    kind = "vtt" if content.startswith("WEBVTT") else "srt"
    # A line of spaces parts two cues, except where rolling captions open a cue with one.
    content = re.sub(r"(?m)^([\d:.,]++ *+-->.*+\n)[ \t]+\n(?!\d+\n)", r"\1", content)
    lines = (line.strip() for line in content.split("\n"))
    captions = webvtt.WebVTT.from_buffer(lines, format=kind).captions
    timings = len(re.findall(r"\d\s*-+>\s*\d", content))
    if timings > len(captions):
        lost = f"{timings - len(captions):,} of {timings:,} cues"
        yield Notice(file.name, f"left out {lost}, which lack words, a number or valid times")
    cues = in_time_order([cue for caption in captions for cue in _lines(caption)])
    if "><c>" in content:
        cues = list(_without_repeats(cues))
    if not any(cue.speaker for cue in cues):
        cues, notices = with_typed_speakers(file.name, cues)
        yield from notices
    yield to_record(file.name, joined(cues))


def _lines(caption: webvtt.Caption) -> Iterator[Cue]:
    times = seconds(caption.start), seconds(caption.end)
    unvoiced, *voiced = _VOICE.split(caption.raw_text)
    for voice, text in [("", unvoiced), *zip(voiced[::2], voiced[1::2], strict=True)]:
        speaker = html.unescape(voice).strip() or None
        for line in html.unescape(_TAG.sub("", text)).splitlines():
            line = line.strip()
            new_voice = _NEW_VOICE.match(line)
            words = line[new_voice.end() :] if new_voice else line
            if words and not _SOUND.fullmatch(words):
                yield Cue(speaker, words, *times, carries_on=not (speaker or new_voice))
                speaker = None


def _without_repeats(cues: Iterable[Cue]) -> Iterator[Cue]:
    """Rolling captions show each line again while the next is being spoken."""
    for _, showings in groupby(cues, key=lambda cue: cue.text):
        first, *again = showings
        yield replace(first, end_time=again[0].end_time) if again else first
