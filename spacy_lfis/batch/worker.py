"""What every kind of worker runs: a batch of records in, output bytes out."""

import threading
from collections.abc import Sequence
from dataclasses import dataclass

from spacy_lfis.batch.batches import Numbered
from spacy_lfis.batch.fingerprint import Fingerprint
from spacy_lfis.batch.pipeline import Pipeline, load_pipeline
from spacy_lfis.batch.settings import Settings
from spacy_lfis.formats.reading.records import Failure
from spacy_lfis.formats.writing import Output

_MOST_STRINGS = 500_000
"""A vocabulary only grows, so past this size the pipeline is loaded afresh."""

_one_batch_at_a_time = threading.Lock()  # A Dask worker may have several threads.


@dataclass(frozen=True, slots=True)
class Result:
    data: bytes
    failures: tuple[Failure, ...]


@dataclass(frozen=True, slots=True)
class Work:
    settings: Settings
    output: Output
    fingerprint: Fingerprint

    def __call__(self, records: Sequence[Numbered]) -> Result:
        """Annotate and render the records. One that fails is named, and the rest go on."""
        with _one_batch_at_a_time:
            pipeline = self.pipeline()
            try:
                return Result(self.output.render(pipeline.annotate(records)), ())
            except Exception:
                documents, failures = pipeline.one_by_one(records, self.output.render)
                return Result(self.output.render(documents), tuple(failures))
            finally:
                if pipeline.new_strings > _MOST_STRINGS:
                    load_pipeline.cache_clear()

    def pipeline(self) -> Pipeline:
        return load_pipeline(self.settings, self.fingerprint)
