"""Where the public corpora are, and whether they are whole."""

import os
from hashlib import sha256
from pathlib import Path

from spacy_lfis.errors import LfisFileNotFoundError

HOW_TO_GET = "run `spacy project assets`, or set LFIS_DATA to a folder that holds it"

# The files that count, and the start of their digest. A failed download does not stop
# `spacy project assets`, and a git asset cannot be pinned to a commit.
CONTENTS = {
    "gum": ("dep/GUM_*.conllu", "b43f484ea904f0ad"),
    "propbank-ewt": ("en_ewt-up-dev.conllu", "70588297850e6ce2"),
    "semcor": ("brown*/tagfiles/br-*", "cfbfdf4201771984"),
    "xwn": ("[av][de][jr]*.xml.gz", "31cc23114d06c30c"),
}


def corpus_folder(name: str) -> Path | None:
    """One of ``CONTENTS``, under ``$LFIS_DATA`` or else ``assets``. An empty folder is none."""
    folder = Path(os.environ.get("LFIS_DATA") or "assets") / name
    return folder if folder.is_dir() and any(folder.iterdir()) else None


def required_folder(name: str) -> Path:
    folder = corpus_folder(name)
    if folder is None:
        raise LfisFileNotFoundError(f"{name} is missing: {HOW_TO_GET}.")
    return folder


def corpus_problem(name: str) -> str | None:
    folder = corpus_folder(name)
    if folder is None:
        return f"{name} is missing: {HOW_TO_GET}."
    pattern, expected = CONTENTS[name]
    if not digest(folder, pattern).startswith(expected):
        return f"{folder} is incomplete, or not the version that corpora/README.md names."
    return None


def digest(folder: Path, pattern: str) -> str:
    """Line ends do not count, and nor do GUM's Reddit files, which have no text."""
    total = sha256()
    for path in sorted(folder.glob(pattern), key=lambda path: path.parts):
        if "_reddit_" not in path.name:
            total.update(path.read_bytes().replace(b"\r\n", b"\n"))
    return total.hexdigest()
