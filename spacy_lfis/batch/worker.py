"""What every kind of worker runs: a batch of records in, output bytes out."""

import gc
import threading
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

from spacy.tokens import Doc

from spacy_lfis.batch.fingerprint import Fingerprint, fingerprint
from spacy_lfis.batch.pipeline import Numbered, Pipeline, load_pipeline
from spacy_lfis.batch.settings import Settings, SetupError
from spacy_lfis.doc.annotations import SPANS_KEY
from spacy_lfis.errors import LfisError, LfisValueError
from spacy_lfis.formats.documents.conllu import ConlluError
from spacy_lfis.formats.reading.records import MAX_NESTING, Failure
from spacy_lfis.formats.writing import Annotated, Output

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
                return Result(self.output.render(_annotated(pipeline, records)), ())
            except Exception:
                return _one_by_one(pipeline, self.output, records)
            finally:
                if pipeline.new_strings > _MOST_STRINGS:
                    _pipeline.cache_clear()

    def pipeline(self) -> Pipeline:
        return _pipeline(self.settings, self.fingerprint)


@lru_cache(maxsize=1)
def _pipeline(settings: Settings, expected: Fingerprint) -> Pipeline:
    """A Dask worker outlives a run, so a model is known by its contents as well as its name."""
    load_pipeline.cache_clear()
    gc.unfreeze()
    pipeline = load_pipeline(settings)
    if fingerprint(settings.model) != expected:
        raise SetupError(f"spacy_lfis or --model {settings.model} has changed since the run began")
    return pipeline


def _annotated(pipeline: Pipeline, records: Sequence[Numbered]) -> list[Annotated]:
    documents = pipeline.annotate(records)
    for document in documents:
        _check_nesting(document.doc)
    return documents


def _check_nesting(doc: Doc) -> None:
    """Each phrase is written with its words, so output grows as the square of the depth."""
    ends: list[int] = []
    for span in sorted(doc.spans.get(SPANS_KEY, ()), key=lambda span: (span.start, -span.end)):
        ends = [end for end in ends if end > span.start] + [span.end]
        if len(ends) > MAX_NESTING:
            raise LfisValueError(
                f"its noun phrases are nested over the limit of {MAX_NESTING} deep, at character "
                f"{span.start_char:,}; cut that sentence into several"
            )


def _one_by_one(pipeline: Pipeline, output: Output, records: Sequence[Numbered]) -> Result:
    done, failures = [], []
    for numbered in records:
        try:
            annotated = _annotated(pipeline, [numbered])
            output.render(annotated)
        except ConlluError as error:
            failures.append(Failure(f"{error.source}:{error.line}", error.problem))
        except LfisError as error:
            failures.append(Failure(numbered[1].where, str(error)))
        except Exception as error:
            failures.append(Failure(numbered[1].where, f"{type(error).__name__}: {error}"))
        else:
            done += annotated
    return Result(output.render(done), tuple(failures))
