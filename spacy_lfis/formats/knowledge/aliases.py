"""A table of aliases: a column ``alias``, and a column ``name`` with the name to use for it."""

from pathlib import Path

from spacy_lfis.errors import LfisValueError
from spacy_lfis.formats.documents.grids import read_grids
from spacy_lfis.formats.reading.files import open_input
from spacy_lfis.formats.reading.grid import read_grid
from spacy_lfis.formats.reading.records import ColumnError, Failure, ReadOptions, Record
from spacy_lfis.knowledge.entities import read_aliases

_OPTIONS = ReadOptions(text_column="alias", id_column="name")


def read_alias_file(path: Path) -> tuple[tuple[str, tuple[str, ...]], ...]:
    """Each name with its aliases."""
    found: dict[str, list[str]] = {}
    with open_input(path, _OPTIONS) as file:
        try:
            rows = [row for grid in read_grids(file, "alias") for row in read_grid(grid, _OPTIONS)]
        except ColumnError:
            raise LfisValueError(f"{path} needs the columns alias and name.") from None
    for row in rows:
        if isinstance(row, Failure):
            raise LfisValueError(str(row))
        if isinstance(row, Record):
            if not (row.has_id and row.text.strip()):
                raise LfisValueError(f"{row.where}: a row needs both an alias and a name.")
            found.setdefault(row.id.strip(), []).append(row.text.strip())
    read_aliases(found)  # It refuses an alias with two names, before any text is read.
    return tuple((name, tuple(others)) for name, others in found.items())
