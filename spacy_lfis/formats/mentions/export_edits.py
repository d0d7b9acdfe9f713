"""What someone changed in an annotation tool, found by comparing its export with the original."""

from collections.abc import Hashable, Iterator, Sequence

from spacy_lfis.doc.marks import Extent, Mark, anchors, coreferents
from spacy_lfis.doc.revision import Edit, find_origins


def export_edits(
    before: Sequence[Mark], after: Sequence[Mark], links_mentions: bool
) -> Iterator[Edit]:
    """Only what the formats can say is compared: they have no link to a clause, for one."""
    origins = find_origins(before, (mark.extent for mark in after))
    moved = {old.extent: extent for extent, old in origins.items()}
    entities = {mark.extent: mark.chain for mark in after}
    old_same = coreferents([mark for mark in before if mark.extent in moved])
    old_anchors, new_same, new_anchors = anchors(before), coreferents(after), anchors(after)
    names = ["relation", *(["subtype"] if any(mark.subtype for mark in after) else [])]

    def target(extent: Extent | None) -> Hashable:
        return extent if links_mentions or extent is None else entities[extent]

    for mark in after:
        old, same = origins.get(mark.extent), new_same.get(mark.extent)
        others = tuple(other.extent for other in new_anchors[mark.extent])
        antecedents: tuple[Extent, ...] | None = others or ((same,) if same else ())
        if old:
            was_same = moved[old_same[old.extent]] if old.extent in old_same else None
            were = {moved[one.extent] for one in old_anchors[old.extent] if one.extent in moved}
            if target(was_same) == target(same) and {*map(target, were)} == {*map(target, others)}:
                antecedents = None
        changes = {
            name: getattr(mark, name)
            for name in names
            if getattr(mark, name) != getattr(old, name, None)
        }
        yield Edit(mark.extent, mark.label, old, antecedents, same, changes)
