"""Scores the entities of a collection against GUM's links to Wikipedia."""

from collections import Counter
from collections.abc import Hashable, Iterable, Iterator, Sequence
from typing import NamedTuple

from spacy.tokens import Doc

from spacy_lfis.corpora import gum
from spacy_lfis.corpora.labelled import read_labelled, unparsed_copy
from spacy_lfis.corpora.locations import HOW_TO_GET, corpus_folder
from spacy_lfis.doc.labels import SPANS_KEY
from spacy_lfis.evaluation.form_pipeline import form_pipeline
from spacy_lfis.evaluation.report import Report, Table
from spacy_lfis.knowledge.documents import Document
from spacy_lfis.knowledge.entities import join_names
from spacy_lfis.scoring.statuses import prf
from spacy_lfis.sizes import DEFAULT_SIZE


class Identified(NamedTuple):
    """A mention that the corpus links to an article."""

    document: int
    identity: str
    entity: Hashable
    """Ours. A mention for which we have none is an entity by itself."""
    is_name: bool
    """Whether the corpus tags its head as a proper noun."""


def evaluate(model: str, splits: Sequence[str], size: str = DEFAULT_SIZE) -> Iterator[Report]:
    """Each split is one collection. The corpus gives the words and the sentences."""
    if (folder := corpus_folder("gum")) is None:
        yield Report("entities", notes=[f"gum was not found: {HOW_TO_GET}."])
        return
    nlp, figures, rows = form_pipeline(model, size, statuses=True), {}, []
    for split in splits:
        files = gum.split_files(folder, split)
        references = [doc for file in files for doc in read_labelled(file, nlp.vocab)]
        mentions = identified(references, nlp.pipe(map(unparsed_copy, references)))
        figures[split] = scores(mentions)
        rows += [[f"{split}, {pairs}", *found.values()] for pairs, found in figures[split].items()]
    header = ["pairs of", "gold pairs", "P", "R", "F"]
    table = Table("Mentions of one entity, against links to Wikipedia", header, rows)
    yield Report("entities", {"parser": model, **figures}, [table])


def identified(references: Sequence[Doc], docs: Iterable[Doc]) -> list[Identified]:
    """Our name, pronoun or noun is the corpus's shortest mention that holds it and is headed in it.

    So *Texas* in *University of Texas* is a mention that we miss.
    """
    names, found = [], []
    for number, (reference, doc) in enumerate(zip(references, docs, strict=True)):
        document = Document(doc)
        names.append(document.names)
        nodes = (node for node in document.referents.graph if node.is_thing)
        at = {char: node for node in nodes for char in range(node.head_start, node.head_end)}
        taken = set()
        for span in sorted(reference.spans[SPANS_KEY], key=len):
            node, named = at.get(span.root.idx), None
            if node and span.start_char <= node.head_start and node.head_end <= span.end_char:
                first, *others = document.referents.of(node)
                named = None if others or node in taken else document.named.get(first.node)
                taken.add(node)
            if span.kb_id:
                found.append((number, span.kb_id_, named, span.root.tag_.startswith("NNP")))
    entities = join_names(names, {})
    return [
        Identified(number, identity, entities[named] if named else place, is_name)
        for place, (number, identity, named, is_name) in enumerate(found)
    ]


def scores(mentions: Sequence[Identified]) -> dict[str, dict[str, float | None]]:
    """Precision and recall over pairs of mentions.

    >>> ada, bo = Identified(0, "Ada", "ours", True), Identified(1, "Bo", "ours", True)
    >>> scores([ada, ada, bo])["names"]
    {'gold': 1, 'p': 0.3333333333333333, 'r': 1.0, 'f': 0.5}
    """
    names = [mention for mention in mentions if mention.is_name]
    within = _pair_counts(names, within_documents=True)
    counts = {
        "names": _pair_counts(names),
        "names in different documents": [
            every - inside for every, inside in zip(_pair_counts(names), within, strict=True)
        ],
        "all mentions": _pair_counts(mentions),
    }
    return {name: {"gold": found[2], **prf(*found)} for name, found in counts.items()}


def _pair_counts(mentions: Sequence[Identified], within_documents: bool = False) -> list[int]:
    """The right pairs, ours, and the corpus's."""
    keys = [
        ((m.entity, m.identity), m.entity, m.identity, m.document if within_documents else None)
        for m in mentions
    ]
    sizes = (Counter((key[n], key[3]) for key in keys).values() for n in range(3))
    return [sum(size * (size - 1) // 2 for size in found) for found in sizes]
