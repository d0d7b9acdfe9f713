"""Which tiers of an ELAN or Praat file hold speech, and whose."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property

from spacy_lfis.formats.reading.grid import SERIAL
from spacy_lfis.formats.reading.records import (
    ColumnError,
    Item,
    Notice,
    ReadOptions,
    folded,
    listed,
)
from spacy_lfis.formats.transcripts.cues import (
    Cue,
    in_time_order,
    joined,
    merged,
    to_record,
    with_typed_speakers,
)
from spacy_lfis.text.abbreviations import ends_sentence
from spacy_lfis.text.english import english_share


def _level(names: str) -> re.Pattern[str]:
    return re.compile(rf"(?<![^\W_])(?:{names})(?![^\W_])", re.IGNORECASE)


_SPEECH = _level(
    "default|ipus?|ort(?:ho|-mau)?|orthograph(?:y|ic)|phrases?|sentences?|speech|text|trans|"
    "transcript(?:ion)?s?|turns?|tx|txt|utt|utterances?|words?"
)
_ANALYSIS = _level(
    "actions?|breaks?|codes?|coding|comments?|events?|ft|gaze|gestures?|gloss(?:es)?|ipa|lemmas?|"
    "misc|morph(?:emes?|ology)?|noises?|notes?|pauses?|phon(?:es?|emes?|etics?)?|pos|prosody|ref|"
    "segments?|silences?|stress|syllables?|tones?|topics?|translations?|vowels?"
)
_SILENCE = re.compile(r"sp|sil|<[\w:]+>|\{[A-Za-z]{2,3}\}|[#_*]")
_LONGEST_GAP = 0.5
"""Seconds between two words of one utterance."""


@dataclass(frozen=True, eq=False)
class Tier:
    name: str
    cues: list[Cue]
    participant: str | None = None
    parent: str | None = None
    is_coded: bool = False
    """It marks points in time, or its values come from a fixed list."""

    @cached_property
    def speaker(self) -> str | None:
        """*Ann* for a tier called ``Ann``, ``Ann - words`` or ``tx@Ann``; nobody for ``words``."""
        return self.participant or _SPEECH.sub("", self.name).strip(" -_@.") or None

    @cached_property
    def is_named_speech(self) -> bool:
        return bool(_SPEECH.search(self.name)) or self.name == self.participant

    @cached_property
    def is_by_word(self) -> bool:
        return 10 * sum(len(cue.text.split()) > 1 for cue in self.cues) < len(self.cues)

    @cached_property
    def is_numbering(self) -> bool:
        """Its values are ids, such as ``story_0001``."""
        return all(SERIAL.fullmatch(cue.text.strip()) for cue in self.cues)

    @cached_property
    def is_english(self) -> bool:
        return english_share(" ".join(cue.text.lower() for cue in self.cues)) >= 0.5

    @cached_property
    def _starts(self) -> list[float]:
        return [cue.start_time or 0 for cue in self.cues]

    def nearest(self, cue: Cue) -> Cue:
        """This tier's last cue to start before the middle of ``cue``."""
        return self.cues[max(bisect_right(self._starts, _middle(cue)) - 1, 0)]

    def holds(self, cue: Cue) -> bool:
        own = self.nearest(cue)
        return (own.start_time or 0) <= _middle(cue) <= (own.end_time or 0)


def _middle(cue: Cue) -> float:
    return ((cue.start_time or 0) + (cue.end_time or 0)) / 2


def read_tiers(name: str, tiers: list[Tier], options: ReadOptions) -> Iterator[Item]:
    """One document from the tiers that ``--tier`` names, or else from those that hold speech."""
    names = [tier.name for tier in tiers]
    if missing := [one for one in options.tiers if folded(one) not in map(folded, names)]:
        raise ColumnError(f"no tier is named {missing[0]!r} (found {listed(names)}); check --tier")
    tiers = [replace(tier, cues=in_time_order(list(filter(_is_said, tier.cues)))) for tier in tiers]
    tiers = [tier for tier in tiers if tier.cues]
    roster = next((t for t in tiers if t.name.lower() in ("speaker", "speakers")), None)
    if not any(tier.speaker is None for tier in tiers):
        roster = None
    tiers = [tier for tier in tiers if tier is not roster]
    spoken = [tier for tier in tiers if folded(tier.name) in map(folded, options.tiers)]
    if not options.tiers:
        spoken = _spoken(tiers)
        used, others = ([t.name for t in tiers if (t in spoken) == one] for one in (True, False))
        if others and not used:
            raise ColumnError(f"none of {listed(others)} seems to hold speech; --tier names one")
        if others:
            message = f"read the tiers {listed(used)} as speech; left out {listed(others)}"
            yield Notice(name, f"{message}; --tier chooses others")
    cues = in_time_order([cue for tier in spoken for cue in _utterances(tier, roster)])
    if not any(cue.speaker for cue in cues):
        cues, notices = with_typed_speakers(name, [replace(cue, carries_on=True) for cue in cues])
        yield from notices
    yield to_record(name, joined(cues))


def _is_said(cue: Cue) -> bool:
    return bool(cue.text.strip()) and not _SILENCE.fullmatch(cue.text.strip())


def _spoken(tiers: list[Tier]) -> list[Tier]:
    """The tiers of speech. Of several that hold the same speech, the likeliest is taken."""
    ids = {tier.name for tier in tiers if tier.is_numbering}
    possible = [t for t in tiers if not (t.is_coded or t.is_numbering or _ANALYSIS.search(t.name))]
    names = {tier.name for tier in possible}
    # A dependent tier describes its parent's words, unless the parent has none.
    independent = [
        tier
        for tier in possible
        if tier.parent is None
        or (tier.parent not in names and (tier.parent in ids or tier.is_named_speech))
    ]
    chosen: list[Tier] = []
    for tier in sorted(independent, key=_likelihood, reverse=True):
        if not _repeats(tier, chosen):
            chosen.append(tier)
    return [tier for tier in tiers if tier in chosen]


def _likelihood(tier: Tier) -> tuple[bool, bool, bool, int]:
    has_sentences = tier.is_english and not tier.is_by_word
    size = sum(len(cue.text) for cue in tier.cues)
    return tier.is_named_speech and not tier.is_by_word, has_sentences, tier.is_named_speech, size


def _repeats(tier: Tier, chosen: list[Tier]) -> bool:
    """Whether the tier is another view of speech that is read already: its words or its sounds."""
    if twins := [one for one in chosen if one.name == tier.name]:  # Praat allows that.
        return any(twin.cues == tier.cues for twin in twins)
    if own := [one for one in chosen if one.speaker == tier.speaker]:
        return not tier.is_named_speech or _lies_within(tier, own)
    if tier.speaker is None:
        return tier.is_by_word and _lies_within(tier, chosen)
    # Someone who only says "mhm" is within another's speech too, but does not fill it.
    fills = any(_lies_within(one, [tier]) for one in chosen)
    return tier.is_by_word and not tier.is_english and fills and _lies_within(tier, chosen)


def _lies_within(tier: Tier, others: list[Tier]) -> bool:
    held = sum(any(other.holds(cue) for other in others) for cue in tier.cues)
    return held >= 0.8 * len(tier.cues)


def _utterances(tier: Tier, roster: Tier | None) -> Iterator[Cue]:
    """Single words are joined first, or overlapping speakers would alternate word by word.

    ``roster`` says who speaks when, in a file whose tier of words names nobody.
    """
    cues = (
        replace(cue, speaker=tier.speaker or (roster.nearest(cue).text if roster else None))
        for cue in tier.cues
    )
    return merged(cues, lambda last, cue: tier.is_by_word and _is_next_word(last, cue))


def _is_next_word(last: Cue, cue: Cue) -> bool:
    is_close = cue.pause_after(last) < _LONGEST_GAP and cue.speaker == last.speaker
    return is_close and not ends_sentence(last.text, cue.text)
