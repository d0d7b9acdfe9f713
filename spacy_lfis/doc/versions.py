"""The one check of a stored format's version."""

from spacy_lfis.errors import LfisValueError


def require_version(found: object, latest: int, what: str) -> None:
    """Refuse ``what`` unless its version, a number or its digits, is from 1 to ``latest``.

    >>> require_version("1", 2, "This file")
    """
    if not (str(found).isdecimal() and 1 <= int(str(found)) <= latest):
        raise LfisValueError(
            f"{what} is in format {found}, which is newer than this release reads "
            f"(up to format {latest}). Upgrade spacy_lfis."
        )
