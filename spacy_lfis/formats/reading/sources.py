"""The files behind a command's arguments."""

import os
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from spacy_lfis.errors import LfisFileNotFoundError
from spacy_lfis.formats.catalogue import READABLE, by_extension
from spacy_lfis.formats.reading.files import InputFile
from spacy_lfis.formats.reading.records import Failure, Notice, ReadOptions, listed

WORKING_ENDINGS = (".partial", ".journal", ".assembling", ".lock")
"""Of the files that stand beside an unfinished output."""


@dataclass(frozen=True, slots=True)
class Source:
    path: Path | None
    """None for standard input."""

    @property
    def name(self) -> str:
        if self.path is None:
            return "stdin"
        return os.fsencode(self.path.as_posix()).decode("utf-8", "backslashreplace")

    @property
    def kind(self) -> str | None:
        format = by_extension(self.name, READABLE)
        return format.name if format else None

    @property
    def size(self) -> int | None:
        """None for a pipe, which can be read only once."""
        return self.path.stat().st_size if self.path and self.path.is_file() else None


def find_sources(inputs: Sequence[str]) -> tuple[list[Source], list[Failure | Notice]]:
    """The files behind the command's arguments, folders in name order, and what was left out."""
    sources: list[Source] = []
    remarks: list[Failure | Notice] = []
    for name in inputs or ["-"]:
        path = Path(name)
        if name == "-":
            sources.append(Source(None))
        elif path.is_dir():
            sources.extend(_in_folder(path, remarks))
        elif path.exists():
            sources.append(Source(path))
        else:
            hint = "; to annotate a sentence, pipe it in" if " " in name else ""
            raise LfisFileNotFoundError(f"no such file or folder: {name}{hint}")
    return sources, remarks


def _in_folder(folder: Path, remarks: list[Failure | Notice]) -> list[Source]:
    def unreadable(error: OSError) -> None:
        remarks.append(Failure(error.filename, f"cannot be read: {error.strerror}"))

    found, visited = [], set()
    for parent, folders, files in os.walk(folder, onerror=unreadable, followlinks=True):
        if (real := Path(parent).resolve()) in visited:
            folders.clear()
            continue
        visited.add(real)
        folders[:] = sorted(name for name in folders if not name.startswith((".", "__MACOSX")))
        found += [Path(parent, name) for name in files if not name.startswith((".", "~$"))]
    sources = [Source(path) for path in sorted(found)]
    known = [source for source in sources if source.kind]
    if not known:
        endings = " ".join(format.extensions for format in READABLE.values())
        raise LfisFileNotFoundError(f"{folder} holds no file that ends in one of {endings}")
    others = [path.name for path in sorted(found) if not Source(path).kind]
    if others := [name for name in others if not name.endswith(WORKING_ENDINGS)]:
        message = f"left out for their extensions, unless named as inputs: {listed(others)}"
        remarks.append(Notice(str(folder), message))
    ours = set(filter(_is_ours, known))
    if len(ours) == len(known):  # Then they are meant, as far as they hold whole documents.
        ours = {source for source in ours if source.kind not in ("jsonl", "spacy", "conllu")}
    names = listed(sorted(Path(source.name).name for source in ours))
    if len(ours) == len(known):
        raise LfisFileNotFoundError(f"{folder} holds no texts, only outputs of spacy-lfis: {names}")
    if ours:
        message = f"left out as outputs of spacy-lfis, unless named as inputs: {names}"
        remarks.append(Notice(str(folder), message))
    return [source for source in known if source not in ours]


def _is_ours(source: Source) -> bool:
    if source.path is None or source.kind is None or not source.size:
        return False
    try:
        with source.path.open("rb") as stream:
            is_ours = getattr(READABLE[source.kind].reader(), "is_ours", None)
            return bool(is_ours and is_ours(InputFile(stream, source.name, ReadOptions())))
    except Exception:  # Reading it in earnest will name the fault.
        return False
