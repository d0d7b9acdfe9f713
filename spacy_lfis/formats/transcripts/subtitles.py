"""WebVTT and SubRip. A speaker is a voice tag, or a label that opens a line."""

import html
import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise

from spacy_lfis.errors import LfisValueError
from spacy_lfis.formats.reading.files import InputFile
from spacy_lfis.formats.reading.records import Item, Notice, ReadOptions, listed
from spacy_lfis.formats.transcripts.cues import (
    Cue,
    in_time_order,
    joined,
    to_record,
    with_typed_speakers,
)
from spacy_lfis.text.stamps import seconds

_SETTING = r"(?:align|line|position|region|size|vertical|[ADLST]|[XY][12]):\S+"
# Word processors turn the arrow into other signs.
_TIMING = re.compile(rf"(?m)^(\d+:[\d:.,]+) *(?:[-–—]+>|→) *(\d[\d:.,]*)(?: {_SETTING})*")
_COMMENT = re.compile(r"(?:NOTE|STYLE|REGION|WEBVTT)(?!\S)")
_VOICE = re.compile(r"<v(?:\.[^\s<>]*)?\s+([^<>]*)>")
_STYLE = "b|c|em|font|i|mark|s|span|strong|u"
_TAG = re.compile(
    rf"<rt>[^<]*|</?(?:{_STYLE}|lang|ruby|rt)(?:[.\s][^<>]*)?>|</v>|<[\d:.]+>|\{{\\[^{{}}]*\}}",
    re.IGNORECASE,
)
_STYLE_END = re.compile(rf"</(?:{_STYLE})>", re.IGNORECASE)
_SOUND = re.compile(r"\[[^\[\]]*\]|\([^()a-z]*\)|[♪♫ ]+")
_NEW_VOICE = re.compile(r"(?:>>+|[-–—](?![-–—]| ?\d))\s*")
_LONGEST_FLICKER = 0.5
"""The most seconds between two captions that may be one caption shown again."""


def read(file: InputFile, options: ReadOptions) -> Iterator[Item]:
    content = "\n".join(" ".join(line.split()) for line in file.markup().splitlines()).strip()
    if not content:
        return
    head, *parts = _TIMING.split(content)
    is_vtt = head.startswith("WEBVTT")
    if not (parts or is_vtt):
        raise LfisValueError("no line gives a cue's times, as 00:00:01,000 --> 00:00:02,500 does")
    if not is_vtt and (above := re.findall(r"(?m)^(?!\d+$).+", head)):
        yield Notice(file.name, f"left out what stands above the first cue: {listed(above)}")
    captions = _unrolled(list(_without_highlights(in_time_order(list(_captions(head, parts))))))
    cues, notices = with_typed_speakers(file.name, [x for one in captions for x in _lines(one)])
    yield from notices
    if sounds := dict.fromkeys(cue.text for cue in cues if _SOUND.fullmatch(cue.text.strip())):
        yield Notice(file.name, f"left out as sounds: {listed(sounds)}")
        cues = [replace(cue, text="") if cue.text in sounds else cue for cue in cues]
    yield to_record(file.name, joined([cue for cue in cues if cue.text or cue.speaker]))


def _captions(head: str, parts: list[str]) -> Iterator[Cue]:
    """All that lies between two timings is a cue's words, but for comments and the next one's id.

    So a blank line too many or too few loses nothing.
    """
    are_numbered = head.strip().rpartition("\n")[2].isdigit()
    have_ids = not head.endswith("\n\n") and head.strip() not in ("", "WEBVTT")
    for n in range(0, len(parts), 3):
        start, end, body = parts[n : n + 3]
        if n + 3 < len(parts):
            rest, _, last = body.rstrip().rpartition("\n")
            leads = rest.endswith("\n") or (not rest and body.startswith("\n\n"))
            is_id = leads and not body.endswith("\n\n") and (rest.strip() or have_ids)
            body = rest if is_id or (are_numbered and last.isdigit()) else body
        first, *blocks = re.split(r"\n\n+", body)
        lines = [first, *(block for block in blocks if not _COMMENT.match(block))]
        text = re.sub(r"(?i)<br ?/?>|\\N", "\n", "\n".join(lines).strip())
        yield Cue(None, text, seconds(start), seconds(end))


def _plain(text: str) -> str:
    return "\n".join(filter(None, map(str.strip, _TAG.sub("", text).split("\n"))))


def _follows(last: Cue, caption: Cue) -> bool:
    return caption.pause_after(last) < _LONGEST_FLICKER


def _without_highlights(captions: list[Cue]) -> Iterator[Cue]:
    """The captions without their tags. Some show a sentence again as each word lights up."""
    last, lit = None, 0
    for caption in captions:
        plain = replace(caption, text=_plain(caption.text))
        styled, *after = _STYLE_END.split(caption.text, maxsplit=1)
        # How far the highlight has come. Italics on the whole caption are none.
        is_partial = after and (_plain(after[0]) or not _TAG.match(styled))
        reach = len(_plain(styled)) if is_partial or (after and lit) else 0
        is_again = reach > lit or (not reach and 0 < lit < len(plain.text))
        if last and last.text == plain.text and is_again and (lit or _follows(last, plain)):
            last, lit = replace(last, end_time=plain.end_time), max(reach, lit)
        else:
            yield from [last] if last else []
            last, lit = plain, reach if is_partial else 0
    yield from [last] if last else []


def _unrolled(captions: list[Cue]) -> list[Cue]:
    """Rolling captions open with the last lines of the one before. Keep what each one adds."""
    captions = [caption for caption in captions if caption.text]
    pairs = [(last, one) for last, one in pairwise(captions) if _follows(last, one)]
    shown = {id(one): _shown_before(last.text, one.text) for last, one in pairs}
    # Someone who says "No." twice does not make the file a rolling one.
    growing = [one for _, one in pairs if 0 < shown[id(one)] < len(one.text)]
    if 2 * sum(map(bool, shown.values())) <= len(pairs) or not growing:
        return captions
    kept: list[Cue] = []
    for caption in captions:
        if added := caption.text[shown.get(id(caption), 0) :].strip():
            kept.append(replace(caption, text=added))
        else:
            kept[-1] = replace(kept[-1], end_time=caption.end_time)
    return kept


def _shown_before(last: str, text: str) -> int:
    """The length of the longest run of ``last``'s closing lines with which ``text`` opens."""
    lines = last.split("\n")[-4:]
    endings = ["\n".join(lines[n:]) for n in range(len(lines))]
    growing = (one for one in endings if text.startswith((one + "\n", one + " ")))
    return len(next(growing, text if text in endings else ""))


def _lines(caption: Cue) -> Iterator[Cue]:
    unvoiced, *voiced = _VOICE.split(caption.text)
    for voice, text in [("", unvoiced), *zip(voiced[::2], voiced[1::2], strict=True)]:
        speaker = html.unescape(voice).strip() or None
        for line in filter(None, map(str.strip, html.unescape(text).splitlines())):
            new_voice = _NEW_VOICE.match(line)
            words = line[new_voice.end() :] if new_voice else line
            yield replace(
                caption, speaker=speaker, text=words, carries_on=not (speaker or new_voice)
            )
            speaker = None
