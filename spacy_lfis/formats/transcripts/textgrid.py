"""Praat's TextGrid, as a long or a short text file."""

from collections.abc import Iterator

from praatio.utilities.textgrid_io import parseTextgridStr

from spacy_lfis.errors import LfisValueError
from spacy_lfis.formats.reading.files import InputFile
from spacy_lfis.formats.reading.records import Item, ReadOptions
from spacy_lfis.formats.transcripts.cues import Cue
from spacy_lfis.formats.transcripts.tiers import Tier, read_tiers


def read(file: InputFile, options: ReadOptions) -> Iterator[Item]:
    content = "\n".join(file.text().strip().splitlines()) + "\n"
    if "ooTextFile" not in content[:100] or '"TextGrid"' not in content[:100]:
        raise LfisValueError("not a TextGrid in text form; in Praat, use 'Save as text file'")
    tiers = [
        Tier(
            tier["name"],
            [Cue(None, text, float(start), float(end)) for start, end, text in tier["entries"]],
        )
        for tier in parseTextgridStr(content)["tiers"]
        if tier["class"] == "IntervalTier"
    ]
    yield from read_tiers(file.name, tiers)
