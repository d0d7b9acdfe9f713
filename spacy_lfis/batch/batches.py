"""A stream of records, cut into batches.

The cuts depend on the input alone, so neither workers nor resuming can change the output.
"""

import hashlib
import json
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from spacy_lfis.formats.reading.records import Failure, Item, Notice, Record

BATCH_CHARS = 30_000
BATCH_ITEMS = 256

Numbered = tuple[int, Record]


@dataclass(slots=True)
class Batch:
    records: list[Numbered] = field(default_factory=list)
    remarks: list[Failure | Notice] = field(default_factory=list)
    size: int = 0

    @property
    def is_full(self) -> bool:
        return self.size >= BATCH_CHARS or len(self.records) + len(self.remarks) >= BATCH_ITEMS

    def digest(self) -> str:
        """Of all that its output depends on, apart from the run's settings."""
        digest = hashlib.sha256()
        for number, record in self.records:
            values = [getattr(record, name) for name in record.__slots__ if name != "docbin"]
            digest.update(json.dumps([number, *values], default=repr).encode())
            digest.update(record.docbin or b"")
        return digest.hexdigest()[:32]


def cut_into_batches(items: Iterable[Item]) -> Iterator[Batch]:
    """Records are numbered from 1. The last batch is never full, and may be empty."""
    batch, number = Batch(), 0
    for item in items:
        if isinstance(item, Record):
            number += 1
            batch.records.append((number, item))
            batch.size += len(item.text) + len(item.conllu or "") // 10
        else:
            batch.remarks.append(item)
        if batch.is_full:
            yield batch
            batch = Batch()
    yield batch
