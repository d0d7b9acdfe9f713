"""Documents that come parsed: CoNLL-U and spaCy's DocBin."""

import json
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any

from spacy.tokens import Doc, DocBin
from spacy.vocab import Vocab

from spacy_lfis.doc.corrections import own_column_names
from spacy_lfis.formats.documents import conllu
from spacy_lfis.formats.reading.files import InputFile
from spacy_lfis.formats.reading.records import (
    Failure,
    Item,
    Notice,
    ReadOptions,
    Record,
    listed,
    too_long,
)

_NEWDOC = re.compile(r"#\s*newdoc\b(?:\s+id\s*=(.*))?")
_UNIVERSAL = frozenset(
    "acl advcl advmod amod appos aux case cc ccomp clf compound conj cop csubj dep det discourse "
    "dislocated expl fixed flat goeswith iobj list mark nmod nsubj nummod obj obl orphan parataxis "
    "punct reparandum root vocative xcomp".split()
)
_CLEARNLP = frozenset(
    "acl acomp advcl advmod agent amod appos attr aux auxpass case cc ccomp compound conj csubj "
    "csubjpass dative dep det dobj expl intj mark meta neg nmod nounmod npadvmod npmod nsubj "
    "nsubjpass nummod oprd parataxis pcomp pobj poss preconj predet prep prt punct quantmod relcl "
    "root xcomp".split()
)
_MOST_UNKNOWN = 0.01
"""The share of unknown labels that may be slips in a scheme that we know."""


def read(file: InputFile, options: ReadOptions) -> Iterator[Item]:
    """Cut the file at each ``# newdoc``. Rows are read later, by whoever annotates them."""
    block: list[str] = []
    size, first_line, number = 0, 1, 1
    identifier, has_words = None, False
    about: dict[str, Any] = {}

    def document() -> Iterator[Item]:
        if has_words and size <= options.max_chars:
            name = identifier or f"{file.name}#{number}"
            record = Record(
                name,
                "",
                file.name,
                first_line,
                about.get("fields") or {},
                conllu="".join(block),
                own_columns=own_column_names(about.get("corrections")),
            )
            rows = (line.split("\t") for line in block if line[0].isdecimal())
            words = [
                (row[conllu.DEPREL], row[conllu.UPOS], row[conllu.XPOS])
                for row in rows
                if len(row) > conllu.MISC and row[conllu.HEAD].isdecimal()
            ]
            yield from with_usable_trees(record, words)

    for line in file.lines(options.max_chars):
        if newdoc := _NEWDOC.match(line or ""):
            if has_words:
                yield from document()
                block, size, first_line, number = [], 0, file.line_number, number + 1
            identifier, has_words, about = (newdoc[1] or "").strip(), False, {}
        if size > options.max_chars:
            continue
        if line and line.startswith("# lfis_sentence = "):
            size -= len(line)  # Our own annotations are no part of its text.
        elif line and line.startswith("# lfis_document = "):
            size -= len(line)
            with suppress(ValueError):  # Whoever reads the rows names the fault.
                about = json.loads(line.partition("=")[2])
        size += options.max_chars + 1 if line is None else len(line)
        if line is None or size > options.max_chars:
            has_words = True
            yield Failure(f"{file.name}:{first_line}", too_long(options))
        else:
            has_words = has_words or not (line.startswith("#") or line.isspace())
            block.append(line.rstrip() + "\n")
    yield from document()


def is_ours(file: InputFile) -> bool:
    return "\n# lfis_version = " in "\n" + file.head


def with_usable_trees(record: Record, words: Sequence[tuple[str, str, str]]) -> Iterator[Item]:
    """The record, marked for a new parse if its words' labels and two tags would be misread."""
    labels = Counter(label.partition(":")[0].lower() for label, _, _ in words)
    # Version 1 of UD has ClearNLP's labels, but hangs a preposition on its noun.
    hung = sum(label == "case" and (pos == "ADP" or tag == "IN") for label, pos, tag in words)
    schemes = [_UNIVERSAL] if hung > labels["prep"] else [_UNIVERSAL, _CLEARNLP]
    unknown = min([sorted(labels.keys() - known) for known in schemes], key=len)
    problem = f"labels that fit neither Universal Dependencies 2 nor spaCy: {listed(unknown)}"
    if words and all({pos, tag} <= {"", "_"} for _, pos, tag in words):
        problem = "it has no part-of-speech tags"
    elif sum(labels[label] for label in unknown) <= _MOST_UNKNOWN * len(words):
        if unknown:
            yield Notice(record.where, problem)
        yield record
        return
    yield Notice(record.where, f"{problem}; so --model parses it anew")
    yield replace(record, reparse=True)


def stored_doc(record: Record, vocab: Vocab) -> Doc | None:
    """The Doc that a record brings with it, if any. It may lack a parse."""
    if record.docbin is not None:
        doc = next(DocBin(store_user_data=True).from_bytes(record.docbin).get_docs(vocab))
        if record.reparse:
            columns: Any = doc.to_array(["HEAD", "DEP", "SENT_START"])
            columns[:, :2] = 0
            doc.from_array(["HEAD", "DEP"], columns[:, :2])
            doc.from_array(["SENT_START"], columns[:, 2:])
        return doc
    if record.conllu is not None:
        sentences = conllu.parse_sentences(record.conllu.split("\n"), record.source, record.line)
        return conllu.to_doc(list(sentences), vocab, trees=not record.reparse)
    return None
