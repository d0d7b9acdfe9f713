"""Which tiers of an ELAN or Praat file hold speech, and whose."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass, replace

from spacy_lfis.errors import LfisValueError
from spacy_lfis.formats.reading.records import Item, Notice, listed
from spacy_lfis.formats.transcripts.cues import (
    Cue,
    as_one,
    in_time_order,
    joined,
    to_record,
    with_typed_speakers,
)

_SPEECH = (
    "default|ipus?|ort(?:ho)?|orthograph(?:y|ic)|phrases?|sentences?|speech|text|trans|"
    "transcript(?:ion)?s?|turns?|tx|txt|utt|utterances?|words?"
)
_ANALYSIS = (
    "actions?|breaks?|codes?|coding|comments?|events?|ft|gaze|gestures?|gloss(?:es)?|ipa|lemmas?|"
    "misc|morph(?:emes?|ology)?|noises?|notes?|pauses?|phon(?:es?|emes?|etics?)?|pos|prosody|ref|"
    "segments?|silences?|stress|syllables?|tones?|topics?|translations?|vowels?"
)
_SILENCE = re.compile(r"sp|sil|<\w+>|\{[A-Za-z]{2,3}\}|[#_*]")
_LONGEST_GAP = 0.5
"""Seconds between two words of one utterance."""


@dataclass(frozen=True, slots=True)
class Tier:
    name: str
    cues: list[Cue]
    participant: str | None = None
    parent: str | None = None
    is_coded: bool = False
    """Its values come from a fixed list."""

    @property
    def speaker(self) -> str | None:
        """*Ann* for a tier called ``Ann``, ``Ann - words`` or ``tx@Ann``; nobody for ``words``."""
        return self.participant or _level(_SPEECH).sub("", self.name).strip(" -_@.") or None

    @property
    def size(self) -> int:
        return sum(len(cue.text) for cue in self.cues)

    def is_called(self, levels: str) -> bool:
        return _level(levels).search(self.name) is not None


def _level(names: str) -> re.Pattern[str]:
    return re.compile(rf"(?<![^\W_])(?:{names})(?![^\W_])", re.IGNORECASE)


def read_tiers(name: str, tiers: list[Tier]) -> Iterator[Item]:
    tiers = [replace(tier, cues=[cue for cue in tier.cues if _is_said(cue)]) for tier in tiers]
    tiers = [tier for tier in tiers if tier.cues]
    roster = next((t for t in tiers if t.name.lower() in ("speaker", "speakers")), None)
    if roster and not any(t.speaker is None for t in tiers):
        roster = None
    spoken = _spoken([tier for tier in tiers if tier is not roster])
    used = [tier.name for tier in spoken]
    if others := [tier.name for tier in tiers if tier.name not in used and tier is not roster]:
        if not used:
            raise LfisValueError(
                f"none of the tiers {listed(others)} seems to hold speech; "
                "name the one that does for its speaker"
            )
        yield Notice(name, f"read the tiers {listed(used)} as speech; left out {listed(others)}")
    cues = in_time_order([cue for tier in spoken for cue in _utterances(tier)])
    if roster:
        cues = list(_named_by(roster, cues))
    if not any(cue.speaker for cue in cues):
        cues, notices = with_typed_speakers(name, [replace(cue, carries_on=True) for cue in cues])
        yield from notices
    yield to_record(name, joined(cues))


def _is_said(cue: Cue) -> bool:
    return bool(cue.text.strip()) and not _SILENCE.fullmatch(cue.text.strip())


def _spoken(tiers: list[Tier]) -> list[Tier]:
    """One tier for each speaker."""
    possible = {t.name: t for t in tiers if not (t.is_coded or t.is_called(_ANALYSIS))}
    # A dependent tier describes its parent's words, unless the parent only numbers them.
    independent = [
        tier
        for tier in possible.values()
        if tier.parent is None or (tier.parent not in possible and tier.is_called(_SPEECH))
    ]
    best: dict[str | None, Tier] = {}
    for tier in sorted(independent, key=_promise):
        best[tier.speaker] = tier
    if (words := best.get(None)) and words.is_called("words?"):
        if sum(tier.size for tier in best.values()) > 1.5 * words.size:
            del best[None]  # The named tiers' words over again.
    return [tier for tier in independent if best.get(tier.speaker) is tier]


def _promise(tier: Tier) -> tuple[bool, bool, int]:
    is_named_so = tier.is_called(_SPEECH) or tier.name == tier.participant
    return is_named_so, not tier.is_called("words?"), tier.size


def _utterances(tier: Tier) -> Iterator[Cue]:
    """Single words are joined first, or overlapping speakers would alternate word by word."""
    by_word = tier.is_called("words?")
    speaker = tier.speaker
    run: list[Cue] = []
    for cue in in_time_order(tier.cues):
        if run and not (by_word and (cue.start_time or 0) - (run[-1].end_time or 0) < _LONGEST_GAP):
            yield as_one(run)
            run = []
        run.append(replace(cue, speaker=speaker))
    yield as_one(run)


def _named_by(roster: Tier, cues: list[Cue]) -> Iterator[Cue]:
    """For files with one tier of words, and another that says who speaks when."""
    names = in_time_order(roster.cues)
    starts = [name.start_time or 0 for name in names]
    for cue in cues:
        middle = ((cue.start_time or 0) + (cue.end_time or 0)) / 2
        name = names[max(bisect_right(starts, middle) - 1, 0)]
        yield replace(cue, speaker=cue.speaker or name.text)
