"""What is wrong with a file of mentions, named by line."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from spacy_lfis.errors import LfisValueError

_PROBLEMS_SHOWN = 20


class ForeignEditsError(LfisValueError):
    def __init__(self, name: str, sign: str = "") -> None:
        super().__init__(
            f"these edits are of another annotation of {name!r}{sign}. Give `correct` the file "
            "annotated from the same text, with the same model and options such as --speakers"
        )


class LineError(LfisValueError):
    """All that is wrong with a file, by line."""

    def __init__(self, source: str, problems: Sequence[tuple[int, str]]) -> None:
        super().__init__(source, problems)
        self.source, self.problems = source, sorted(problems)

    def __str__(self) -> str:
        shown = self.problems[:_PROBLEMS_SHOWN]
        lines = [f"{self.source}, line {line}: {problem}" for line, problem in shown]
        more = len(self.problems) - len(shown)
        return "\n".join([*lines, f"and {more:,} more"] if more else lines)


class Problems:
    """Gathers what is wrong with a file, so that one run names every line."""

    def __init__(self, source: str) -> None:
        self._source = source
        self._found: list[tuple[int, str]] = []

    @contextmanager
    def at(self, line: int) -> Iterator[None]:
        try:
            yield
        except LfisValueError as error:
            self._found.append((line, str(error)))

    def raise_any(self) -> None:
        if self._found:
            raise LineError(self._source, self._found)
