"""The sizes of the bundled encoder."""

from spacy_lfis.errors import LfisValueError

SIZES = ("accurate", "fast")
DEFAULT_SIZE = "accurate"


def require_size(size: object) -> None:
    if size not in SIZES:
        raise LfisValueError(f"size must be 'accurate' or 'fast', not {size!r}.")
