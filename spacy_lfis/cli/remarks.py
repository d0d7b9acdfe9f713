"""What a command says on standard error while it reads, and the exit status that follows."""

import sys
from collections.abc import Iterable, Iterator, Sequence
from typing import TYPE_CHECKING

from spacy_lfis.formats.reading.records import Failure, Item, Notice

if TYPE_CHECKING:
    from spacy_lfis.batch.pipeline import Pipeline
    from spacy_lfis.formats.reading.sources import Source
    from spacy_lfis.formats.writing import Annotated


def say(message: str) -> None:
    """Print one line on standard error, above any progress bar."""
    from tqdm import tqdm

    from spacy_lfis.formats.text import one_line

    tqdm.write(one_line(message), file=sys.stderr)


def note(message: str) -> None:
    say(f"note: {message}")


class Tally:
    """Prints each failure and note, and counts the documents that were done."""

    def __init__(self) -> None:
        self.done = self.failed = self._need_flags = 0

    def show(self, remarks: Iterable[Failure | Notice]) -> None:
        for remark in remarks:
            if isinstance(remark, Failure):
                self.failed += 1
                self._need_flags += remark.needs_flag
            say(f"{'error' if isinstance(remark, Failure) else 'note'}: {remark}")

    def sources(self, inputs: Sequence[str] | None) -> list["Source"]:
        """The files behind a command's arguments. What a folder leaves out is shown."""
        from spacy_lfis.formats.reading.sources import find_sources

        sources, remarks = find_sources(inputs or [])
        self.show(remarks)
        if any(source.path is None for source in sources) and sys.stdin.isatty():
            say("reading standard input; Ctrl-D ends it")
        return sources

    def annotated(self, pipeline: "Pipeline", items: Iterable[Item]) -> Iterator[list["Annotated"]]:
        """The documents, a batch at a time. One that fails is shown, and the rest go on."""
        from spacy_lfis.batch.batches import cut_into_batches

        for batch in cut_into_batches(items):
            documents, failures = pipeline.annotate_each(batch.records)
            self.show([*batch.remarks, *failures])
            self.done += len(documents)
            yield documents

    @property
    def exit_status(self) -> int:
        """0 if nothing failed, 2 if nothing could be read for want of an option, and else 1."""
        is_wrong_call = not self.done and self._need_flags == self.failed
        return 0 if not self.failed else 2 if is_wrong_call else 1
