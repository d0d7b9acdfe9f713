"""What an evaluation hands back: figures for a JSON file, and tables for the terminal."""

import json
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Literal

from wasabi import table


@dataclass(frozen=True)
class Table:
    title: str
    header: Sequence[str]
    rows: Sequence[Sequence[Any]]

    def __str__(self) -> str:
        cells = [[_cell(value) for value in row] for row in self.rows]
        aligns: list[Literal["l", "r"]] = ["r" if i else "l" for i in range(len(self.header))]
        body = table(cells, header=self.header, divider=True, aligns=aligns, max_col=60, spacing=2)
        return f"{self.title}\n{body}"


@dataclass
class Report:
    """``figures`` go to ``<name>.json``, and ``files`` maps other file names to their text.

    Every name starts with its task's, so that ``evaluate`` knows beforehand what it would replace.
    """

    name: str
    figures: dict[str, Any] = field(default_factory=dict)
    tables: list[Table] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    files: dict[str, str] = field(default_factory=dict)

    def __str__(self) -> str:
        return "\n".join([f"== {self.name} ==\n", *map(str, self.tables), *self.notes, ""])

    def list_errors(self, name: str, header: str, lines: Iterable[str]) -> None:
        """Add the file ``TASK_name.tsv``. The header's columns are parted by spaces."""
        self.files[f"{self.name}_{name}.tsv"] = "\n".join([header.replace(" ", "\t"), *lines, ""])

    def write(self, folder: Path, replace: bool = False) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        texts = dict(self.files)
        if self.figures:
            texts[f"{self.name}.json"] = json.dumps(self.figures, indent=2) + "\n"
        for name, text in texts.items():
            with (folder / name).open("w" if replace else "x", encoding="utf-8") as file:
                file.write(text)


def _cell(value: Any) -> str:
    if value is None:
        return "-"
    return f"{value:.3f}" if isinstance(value, float) else str(value)
