"""ELAN's own files."""

from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

from pympi import Eaf

from spacy_lfis.formats.reading.files import InputFile
from spacy_lfis.formats.reading.records import Item, ReadOptions
from spacy_lfis.formats.transcripts.cues import Cue
from spacy_lfis.formats.transcripts.tiers import Tier, read_tiers


def read(file: InputFile, options: ReadOptions) -> Iterator[Item]:
    with TemporaryDirectory() as folder:  # The library reads only from a path.
        path = Path(folder, "copy.eaf")
        path.write_bytes(file.data())
        eaf = Eaf(path, suppress_version_warning=True)
    yield from read_tiers(file.name, [_tier(eaf, name) for name in eaf.get_tier_names()])


def _tier(eaf: Eaf, name: str) -> Tier:
    settings = eaf.get_parameters_for_tier(name)
    kind = eaf.linguistic_types.get(settings.get("LINGUISTIC_TYPE_REF"), {})
    cues = [
        Cue(None, text, _seconds(start), _seconds(end))
        for start, end, text, *_ in eaf.get_annotation_data_for_tier(name)
    ]
    is_coded = "CONTROLLED_VOCABULARY_REF" in kind
    return Tier(name, cues, settings.get("PARTICIPANT"), settings.get("PARENT_REF"), is_coded)


def _seconds(milliseconds: int | None) -> float | None:
    return None if milliseconds is None else milliseconds / 1000
