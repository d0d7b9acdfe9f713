"""Where the public corpora are."""

import os
from pathlib import Path

HOW_TO_GET = "run `spacy project assets`, or set LFIS_DATA to a folder that holds it"


def corpus_folder(name: str) -> Path | None:
    """``gum``, ``propbank-ewt``, ``xwn`` or ``semcor``, under ``$LFIS_DATA`` or else ``assets``."""
    folder = Path(os.environ.get("LFIS_DATA") or "assets") / name
    return folder if folder.is_dir() else None
