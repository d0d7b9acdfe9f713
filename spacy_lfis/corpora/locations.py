"""Where the public corpora are."""

import os
from pathlib import Path

from spacy_lfis.errors import LfisFileNotFoundError

HOW_TO_GET = "run `spacy project assets`, or set LFIS_DATA to a folder that holds it"


def corpus_folder(name: str) -> Path | None:
    """Under ``$LFIS_DATA`` or else ``assets``. An empty folder is none."""
    folder = Path(os.environ.get("LFIS_DATA") or "assets") / name
    return folder if folder.is_dir() and any(folder.iterdir()) else None


def required_folder(name: str) -> Path:
    folder = corpus_folder(name)
    if folder is None:
        raise LfisFileNotFoundError(f"{name} is missing: {HOW_TO_GET}.")
    return folder
