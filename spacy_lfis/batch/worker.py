"""The one function that every kind of worker runs: a batch of records in, output bytes out."""

import gc
import threading
from collections.abc import Sequence
from dataclasses import dataclass

from spacy_lfis.batch.pipeline import Numbered, Pipeline, load_pipeline
from spacy_lfis.batch.settings import Settings
from spacy_lfis.formats.documents.conllu import ConlluError
from spacy_lfis.formats.reading.records import Failure
from spacy_lfis.formats.writing import Output

_MOST_STRINGS = 500_000
"""A vocabulary only grows, so past this size the pipeline is loaded afresh."""

_one_batch_at_a_time = threading.Lock()  # A Dask worker may have several threads.


@dataclass(frozen=True, slots=True)
class Result:
    data: bytes
    failures: tuple[Failure, ...]


def annotate_batch(settings: Settings, output: Output, records: Sequence[Numbered]) -> Result:
    """Annotate and render the records. One that fails is named, and the rest go on."""
    with _one_batch_at_a_time:
        pipeline = load_pipeline(settings)
        try:
            return Result(output.render(pipeline.annotate(records)), ())
        except Exception:
            return _one_by_one(pipeline, output, records)
        finally:
            if pipeline.new_strings > _MOST_STRINGS:
                load_pipeline.cache_clear()
                gc.unfreeze()


def _one_by_one(pipeline: Pipeline, output: Output, records: Sequence[Numbered]) -> Result:
    done, failures = [], []
    for numbered in records:
        try:
            annotated = pipeline.annotate([numbered])
            output.render(annotated)
        except ConlluError as error:
            failures.append(Failure(f"{error.source}:{error.line}", error.problem))
        except Exception as error:
            failures.append(Failure(numbered[1].where, f"{type(error).__name__}: {error}"))
        else:
            done += annotated
    return Result(output.render(done), tuple(failures))
