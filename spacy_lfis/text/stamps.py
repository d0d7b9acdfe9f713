"""Time stamps, and the transcriber's other marks that nobody said."""

import re
from collections.abc import Iterator
from unicodedata import normalize

SPACE = r"[^\S\r\n]"
LINE_START = r"(?<![^\r\n])"
LINE_END = r"(?![^\r\n])"

_CLOCK = r"\d{1,3}(?::\d\d?){1,3}(?:[.,]\d{1,6})?(?!:?\d)"
_DATE = r"\d{1,4}[/.-]\d\d?[/.-]\d{1,4},?[ T]"
_MOMENT = rf"(?:{_DATE})?{_CLOCK}(?:{SPACE}?[AaPp]\.?[Mm]\b\.?)?"
_UNTIL = r"-->|[-–—]|\t|,(?=\d+:\d\d:)"
BARE_STAMP = rf"{_MOMENT}(?:{SPACE}?(?:{_UNTIL}){SPACE}?{_MOMENT})?(?!\w)"
ENCLOSED_STAMP = rf"(?:[\[(<{{] ?{BARE_STAMP} ?[\])>}}]|#{_CLOCK}(?:-\d)?#)"
STAMP = rf"(?:{ENCLOSED_STAMP}|{BARE_STAMP})"

# A bare 10:30 that opens a line may be said.
_OPENING_STAMP = rf"{LINE_START}(?=\d+:\d\d:\d|[\d:.,]++ ?-->){BARE_STAMP}(?={SPACE})"
_STAMPED_LINE = re.compile(rf"\s*+(?:{STAMP}\s*+$|{ENCLOSED_STAMP})|{_OPENING_STAMP}")
_SOUND = (
    r"\b(?:laugh(?:s|ing|ter)?|chuckl(?:es?|ing)|giggl(?:es?|ing)|(?:cough|sigh|sniff|gasp|groan|"
    r"whisper|shout|cheer|nod|sob|snort)(?:s|.?ing)?|sneezes?|crying|clears throat|breath(?:es)?|"
    r"(?:in|ex)hales|lipsmack|pauses?|silence|music|applause|noise|inaudible|unintelligible|"
    r"indistinct|unclear|cross-? ?talk|overlap(?:ping)?|phonetic|sic)\b"
)
_UNSPOKEN = re.compile(
    # A stamp's own line goes with its line end, as a sentence may run on past it.
    rf"{LINE_START}{SPACE}*+{STAMP}{SPACE}*+(?:\r?\n|\r|\Z)"
    rf"|{_OPENING_STAMP}"
    # Teams writes this between the turns.
    rf"|{LINE_START}[^\r\n.,:]{{1,80}} (?:started|stopped) transcription{SPACE}*+{LINE_END}"
    rf"|{ENCLOSED_STAMP}"
    r"|\(\([^()\r\n]{1,80}\)\)"  # A transcriber's comment.
    r"|\((?:\.{1,3}|\d?\d?\.\d\d?)\)"  # A pause.
    r"|[\[(<](?!(?:the|my|our|their|i) )"
    rf"(?:\w{{1,20}}[ _-]){{0,2}}{_SOUND}(?:[ ,_-]{{1,2}}[\w:]{{1,20}}){{0,2}}[\])>]",
    re.IGNORECASE,
)
_SECONDS = re.compile(
    r"(?:(?:(\d{1,4}):)?(\d{1,4}):)?(\d{1,12}(?:[.,]\d+)?(?:[Ee][-+]?\d\d?)?) ?s?"
)
_OF_THE_DAY = re.compile(rf"{_DATE}|[AaPp]\.?[Mm]")


def seconds(time: str) -> float | None:
    """A time into a recording, or None for anything else.

    >>> seconds("1:02"), seconds("01:00:02,5"), seconds("2.5"), seconds("1:02 PM")
    (62.0, 3602.5, 2.5, None)
    """
    # A fourth field counts video frames, whose rate is unknown.
    clock = ":".join(normalize("NFKC", time).strip().split(":")[:3])
    if found := _SECONDS.fullmatch(clock):
        hours, minutes, rest = found.groups("0")
        return round(3600 * int(hours) + 60 * int(minutes) + float(rest.replace(",", ".")), 6)
    return None


def stamp_times(stamp: str) -> tuple[float | None, float | None]:
    """A stamp's start, and its end if it is a range. A time of day gives neither.

    >>> stamp_times("0:00:00.599,0:00:04.160"), is_unspoken("0:00:00.599,0:00:04.160")
    ((0.599, 4.16), True)
    """
    if _OF_THE_DAY.search(stamp):
        return None, None
    start, end, *_ = *map(seconds, re.findall(_CLOCK, stamp)), None, None
    return start, end


def find_unspoken(text: str, start: int, end: int) -> Iterator[tuple[int, int]]:
    """Stamps, pauses and marks such as ``[laughs]`` among a turn's words."""
    return (found.span() for found in _UNSPOKEN.finditer(text, start, end))


def is_unspoken(mark: str) -> bool:
    """Whether all of it is a stamp, a pause or a sound, as ``(laughs)`` is."""
    return _UNSPOKEN.fullmatch(mark) is not None


def is_stamped(text: str) -> bool:
    """Whether time stamps open the text's lines as a habit, as speech recognisers write them.

    >>> is_stamped("[00:01] I sold\\n[00:03] my canoe."), is_stamped("10:30 suits me.")
    (True, False)
    """
    lines = [line for line in text[:2000].splitlines() if line.strip()]
    stamps = sum(bool(_STAMPED_LINE.match(line)) for line in lines)
    return 10 * stamps >= len(lines) and stamps > ("-->" not in text[:40])
