"""What a run is running, so that a resumed run or a distant worker cannot run something else."""

import hashlib
from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import NamedTuple

from spacy.util import get_package_path, is_package

import spacy_lfis


class Fingerprint(NamedTuple):
    release: str
    """Our version, and a digest of our code and weights: two clones can share a version."""
    model: str | None
    """A digest of the model's files. None where it has none here, as ``blank:en`` has nowhere."""


def fingerprint(model: str) -> Fingerprint:
    return Fingerprint(_release(), _model_digest(model))


def _model_digest(model: str) -> str | None:
    folder = Path(model)
    if is_package(model):
        # The rest of a package depends on what installed it.
        configs = sorted(get_package_path(model).glob("*/config.cfg"))
        folder = configs[-1].parent if configs else folder
    return _digest(folder, folder.rglob("*")) if (folder / "config.cfg").is_file() else None


@cache
def _release() -> str:
    folder = Path(spacy_lfis.__file__).parent
    files = {*folder.rglob("*.py"), *folder.rglob("*/data/**/*")}
    return f"{spacy_lfis.__version__} ({_digest(folder, files)[:8]})"


def _digest(folder: Path, paths: Iterable[Path]) -> str:
    digest = hashlib.sha1(usedforsecurity=False)
    for name in sorted(path.relative_to(folder).as_posix() for path in paths if path.is_file()):
        if not any(part.startswith((".", "__pycache__")) for part in name.split("/")):
            with (folder / name).open("rb") as file:
                content = hashlib.file_digest(file, lambda: hashlib.sha1(usedforsecurity=False))
            digest.update(f"{name!a} {content.hexdigest()}".encode())
    return digest.hexdigest()
