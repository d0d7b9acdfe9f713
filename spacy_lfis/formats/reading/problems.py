"""What is wrong with a file, named by line."""

from collections.abc import Iterator
from contextlib import contextmanager

from spacy_lfis.errors import LfisValueError

_PROBLEMS_SHOWN = 20


class LineError(LfisValueError):
    """A line and its problem, and any ``others`` in the same file."""

    def __init__(self, source: str, line: int, problem: str, *others: tuple[int, str]) -> None:
        super().__init__(source, line, problem, *others)
        self.source, self.problems = source, sorted([(line, problem), *others])

    def __str__(self) -> str:
        shown = self.problems[:_PROBLEMS_SHOWN]
        lines = [f"{self.source}, line {line}: {problem}" for line, problem in shown]
        more = len(self.problems) - len(shown)
        return "\n".join([*lines, f"and {more:,} more"] if more else lines)


class Problems(list[tuple[int, str]]):
    """Gathers what is wrong with a file, so that one run names every line."""

    def __init__(self, source: str) -> None:
        self.source = source

    @contextmanager
    def at(self, line: int) -> Iterator[None]:
        try:
            yield
        except LfisValueError as error:
            self.append((line, str(error)))

    def raise_any(self) -> None:
        if self:
            raise LineError(self.source, *self[0], *self[1:])
