"""The files of the GUM corpus (Zeldes 2017), by official split."""

from pathlib import Path

from spacy_lfis.errors import LfisFileNotFoundError, LfisValueError

_HEADINGS = {"train": "train", "dev": "dev", "eval": "test", "gentle": "test2"}


def split_files(folder: str | Path, split: str) -> list[Path]:
    """The files at hand for ``train``, ``dev``, ``eval`` or ``gentle`` (out of domain).

    Reddit documents are left out, because GUM is distributed without their text.
    """
    if split not in _HEADINGS:
        raise LfisValueError(f"GUM has no split {split!r}: choose from {', '.join(_HEADINGS)}.")
    listing = Path(folder) / "splits.md"
    if not listing.is_file():
        raise LfisFileNotFoundError(f"{folder} is not a copy of GUM: it has no splits.md.")
    names, heading = [], None
    for line in listing.read_text(encoding="utf-8").splitlines():
        marker, _, text = line.strip().partition(" ")
        if marker == "##":
            heading = text.strip()
        elif marker == "*" and heading == _HEADINGS[split]:
            names.append(text.strip())
    paths = (Path(folder) / "dep" / f"{name}.conllu" for name in names if genre(name) != "reddit")
    return [path for path in paths if path.is_file()]


def genre(document_id: str) -> str | None:
    """
    >>> genre("GUM_news_nasa"), genre("notes")
    ('news', None)
    """
    parts = document_id.split("_")
    return parts[1] if len(parts) > 2 and parts[0] in ("GUM", "GENTLE") else None
