"""ELAN's own files, which are XML."""

from collections.abc import Iterator
from xml.etree.ElementTree import Element, fromstring

from spacy_lfis.errors import LfisValueError
from spacy_lfis.formats.reading.files import InputFile
from spacy_lfis.formats.reading.records import Item, ReadOptions
from spacy_lfis.formats.transcripts.cues import Cue
from spacy_lfis.formats.transcripts.tiers import Tier, read_tiers


def read(file: InputFile, options: ReadOptions) -> Iterator[Item]:
    root = fromstring(file.text(options.max_bytes).lstrip())
    if root.tag != "ANNOTATION_DOCUMENT":
        raise LfisValueError("not an ELAN file: it is no ANNOTATION_DOCUMENT")
    coded = {
        kind.get("LINGUISTIC_TYPE_ID")
        for kind in root.iterfind("LINGUISTIC_TYPE[@CONTROLLED_VOCABULARY_REF]")
    }
    extents = _extents(root)
    tiers = [
        Tier(
            tier.get("TIER_ID", ""),
            [
                Cue(None, one.findtext("ANNOTATION_VALUE", ""), *extents[one.get("ANNOTATION_ID")])
                for one in tier.iterfind("ANNOTATION/*")
            ],
            tier.get("PARTICIPANT", "").strip(),
            tier.get("PARENT_REF"),
            tier.get("LINGUISTIC_TYPE_REF") in coded,
        )
        for tier in root.iterfind("TIER")
    ]
    yield from read_tiers(file.name, tiers, options)


def _extents(root: Element) -> dict[str | None, tuple[float | None, float | None]]:
    """Each annotation's start and end in seconds. One that refers to another has that one's."""
    times, latest = {}, None
    for slot in root.iterfind("TIME_ORDER/TIME_SLOT"):  # In order, and some have no time.
        latest = float(value) / 1000 if (value := slot.get("TIME_VALUE")) else latest
        times[slot.get("TIME_SLOT_ID")] = latest
    annotations = {one.get("ANNOTATION_ID"): one for one in root.iterfind("TIER/ANNOTATION/*")}
    depth = len(root.findall("TIER"))
    extents = {}
    for key, one in annotations.items():
        for _ in range(depth):
            if (parent := annotations.get(one.get("ANNOTATION_REF", ""))) is None:
                break
            one = parent
        extents[key] = times.get(one.get("TIME_SLOT_REF1")), times.get(one.get("TIME_SLOT_REF2"))
    return extents
