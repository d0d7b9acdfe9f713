"""A text whose lines open with speakers' labels. The text stays as it was typed."""

from collections.abc import Iterator

from spacy_lfis.formats.reading.records import Item, Notice, Record
from spacy_lfis.formats.transcripts.cues import with_turns
from spacy_lfis.text.labels import find_labels
from spacy_lfis.text.stamps import is_stamped
from spacy_lfis.text.turns import label_doubts, looks_like_transcript, turns_after

_SPEAKER_COLUMNS = ("speaker", "speaker_id", "participant", "caller", "who")


def with_typed_turns(record: Record, *, lines: bool = True) -> Iterator[Item]:
    """Notes on doubtful labels, and then the record with its turns."""
    if not _may_have_labels(record):
        yield record
        return
    labels, passed_over = find_labels(record.text)
    if not labels and _speaker_column(record):
        yield record  # The run's hint then names the option.
        return
    if not labels:
        yield Notice(record.where, "no line opens with `Name:`, so it has no speakers")
    for doubt in label_doubts(record.text, labels, passed_over, lines=lines):
        yield Notice(record.where, doubt)
    yield with_turns(record, turns_after(labels, record.text))


def without_stamps(record: Record) -> Record:
    """If its lines open with time stamps, mark those as unspoken."""
    if not (_may_have_labels(record) and is_stamped(record.text)):
        return record
    return with_turns(record, turns_after([], record.text))


def speakers_hint(record: Record) -> str | None:
    """Which option would read this record's speakers, if it seems to have unread ones."""
    if not _may_have_labels(record):
        return None
    if looks_like_transcript(record.text):
        return "looks like a transcript; --speakers reads `Name:` as a speaker"
    if name := _speaker_column(record):
        return f"each row is a document; --speaker-column {name!r} reads the rows as turns"
    return None


def _speaker_column(record: Record) -> str | None:
    return next((name for name in record.fields if name.strip().lower() in _SPEAKER_COLUMNS), None)


def _may_have_labels(record: Record) -> bool:
    is_parsed = record.conllu is not None or record.docbin is not None
    has_turns = any(turn.speaker or turn.start_time is not None for turn in record.turns)
    return not (is_parsed or has_turns) and bool(record.text.strip())
