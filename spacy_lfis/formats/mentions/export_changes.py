"""What someone changed in an annotation tool: its export, compared with what went into it."""

from collections.abc import Iterator, Sequence

from spacy_lfis.doc.corrections import Change, differences
from spacy_lfis.doc.marks import UNDEFINED
from spacy_lfis.errors import LfisValueError
from spacy_lfis.formats.mentions.marked import ForeignEditsError, Marked, aligned, pair_documents
from spacy_lfis.formats.mentions.sheet_places import Places, Problems


def export_changes(
    documents: Sequence[Marked], exported: Sequence[Marked], problems: Problems
) -> Iterator[tuple[int, list[Change]]]:
    """For each document's position. A mention that its export lacks is deleted."""
    positions = {id(original): n for n, original in enumerate(documents)}
    pairs = pair_documents(exported, documents)
    paired = {id(export) for export, _ in pairs}
    for export in exported:
        if id(export) not in paired:
            raise LfisValueError(
                f"{export.source} has a document {export.id!r} whose id and text are those of no "
                "annotated document."
            )
    for export, original in pairs:
        assert original.doc is not None
        marks, places = aligned(export, original), Places(original.doc)
        ours, theirs = original.corrections_so_far(), export.corrections
        if theirs and theirs.annotation != ours.annotation:
            raise LfisValueError(f"{export.source}: {ForeignEditsError(str(original.id))}")
        left_open = {mark.extent for mark in original.marks if mark.label == UNDEFINED}
        for mark in marks:
            with problems.at(mark.line):
                places.checked(mark.extent)
                if mark.label == UNDEFINED and mark.extent not in left_open:
                    words = places.text[mark.start : mark.end]
                    raise LfisValueError(f"{words!r:.60} has no status: use old, mediated or new")
        # Only someone who was shown all the corrections so far may replace them.
        is_current = theirs and theirs.stored_revision == ours.revision()
        before, keys = (ours.marks(), ours.keys()) if is_current else (ours.predicted, {})
        yield positions[id(original)], list(differences(before, marks, export.links_mentions, keys))
