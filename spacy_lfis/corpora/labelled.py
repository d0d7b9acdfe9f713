"""Documents with labelled mentions, to train and score on, from any file that holds them."""

from collections.abc import Callable, Hashable, Iterator, Sequence
from pathlib import Path
from typing import Any

from spacy.language import Language
from spacy.tokens import Doc, Span, SpanGroup
from spacy.training import Example
from spacy.util import registry
from spacy.vocab import Vocab

from spacy_lfis.corpora import gum
from spacy_lfis.doc.labels import SPANS_KEY
from spacy_lfis.doc.marks import UNDEFINED, Mark, anchors
from spacy_lfis.doc.revision import current_marks
from spacy_lfis.doc.status_storage import stored_marks
from spacy_lfis.errors import LfisFileNotFoundError, LfisValueError
from spacy_lfis.scoring.gold import DETAILS

_SUFFIXES = (".conllu", ".spacy")
_OTHER_SUFFIXES = (".jsonl", ".tsv", ".webanno", ".xlsx")


@registry.readers("spacy_lfis.LabelledCorpus.v1")
def create_corpus(
    path: Path | None,
    split: str | None = None,
    genres: str = "all",
    spans_key: str = SPANS_KEY,
    parse: bool = False,
) -> Callable[[Language], Iterator[Example]]:
    """Examples from a file, a folder of files, or one ``split`` of a copy of GUM.

    ``genres`` is ``all``, or GUM's genres separated by commas. The Doc to be predicted has the
    corpus's words, sentence starts and turns. With ``parse``, the rest of the pipeline annotates
    it here, once, which spares ``annotating_components`` doing so in every epoch.
    """

    def corpus(nlp: Language) -> Iterator[Example]:
        if path is None:
            raise LfisValueError("The corpus has no path: pass --paths.train and --paths.dev.")
        ours = [n for n in nlp.pipe_names if nlp.get_pipe_meta(n).factory == "information_status"]
        for file in find_files(path, split, genres):
            for reference in read_labelled(file, nlp.vocab, spans_key):
                doc = unparsed_copy(reference)
                yield Example(nlp(doc, disable=ours) if parse else doc, reference)

    return corpus


def find_files(path: str | Path, split: str | None = None, genres: str = "all") -> list[Path]:
    path = Path(path)
    if not path.exists():
        raise LfisFileNotFoundError(f"{path} does not exist.")
    if split and (path / "splits.md").is_file():
        files = gum.split_files(path, split)
    elif path.is_dir():
        # A corpus's folder often has tables and lists beside its CoNLL-U.
        files = _ending_in(path, _SUFFIXES) or _ending_in(path, _OTHER_SUFFIXES)
    else:
        files = [path]
    if not files:
        raise LfisValueError(f"{path} holds no {', '.join(_SUFFIXES + _OTHER_SUFFIXES)} file.")
    if genres == "all":
        return files
    wanted = set(genres.replace(",", " ").split())
    present = {genre for file in files if (genre := gum.genre(file.name))}
    if missing := sorted(wanted - present):
        raise LfisValueError(
            f"{path} has no genre {missing[0]!r}. It has: {', '.join(sorted(present)) or 'none'}."
        )
    return [file for file in files if gum.genre(file.name) in wanted]


def _ending_in(folder: Path, suffixes: tuple[str, ...]) -> list[Path]:
    files = (file for file in folder.rglob("*") if not file.name.startswith((".", "~$")))
    return sorted(file for file in files if file.name.removesuffix(".gz").endswith(suffixes))


def read_labelled(path: Path, vocab: Vocab, spans_key: str = SPANS_KEY) -> list[Doc]:
    """Docs whose ``spans[spans_key]`` are the labelled mentions, named by ``user_data["id"]``.

    Where anything in the file is checked, the other mentions are ``undefined``, a group that has
    such says ``partial`` in its ``attrs``, and documents with nothing checked are left out.
    """
    # Imported here because spaCy loads this module through its entry point.
    from spacy_lfis.formats.mentions.files import read_docbin, read_marked, with_texts

    documents: list[tuple[Doc, list[Mark] | None]]
    if path.suffix != ".spacy":
        documents = [(doc, one.marks) for one, doc in with_texts(read_marked(path, vocab))]
        if not any(marks for _, marks in documents):
            raise LfisValueError(f"{path} has no mentions. In CoNLL-U they are Entity=, as in GUM.")
    else:
        docs = read_docbin(path, vocab)
        if not any(doc.spans.get(spans_key) for doc in docs):
            keys = sorted({key for doc in docs for key in doc.spans})
            raise LfisValueError(
                f"{path} has no spans in doc.spans[{spans_key!r}]. Its groups: {keys}."
            )
        for number, doc in enumerate(docs, start=1):
            doc.user_data.setdefault("id", f"{path.stem}-{number}")
        # Spans that someone made for training have no records, and stay as they are.
        documents = [
            (doc, current_marks(doc, spans_key) if stored_marks(doc, spans_key) else None)
            for doc in docs
        ]
    checked = [(doc, marks) for doc, marks in documents if any(m.checked for m in marks or ())]
    return [
        doc if marks is None else _as_reference(doc, marks, spans_key, bool(checked))
        for doc, marks in checked or documents
    ]


def unparsed_copy(doc: Doc) -> Doc:
    """The words, sentence starts and turns alone."""
    starts: Any = (
        [token.is_sent_start for token in doc] if doc.has_annotation("SENT_START") else None
    )
    spaces = [bool(token.whitespace_) for token in doc]
    copy = Doc(doc.vocab, [token.text for token in doc], spaces, sent_starts=starts)
    if "turns" in doc.spans:
        copy.spans["turns"] = [Span(copy, t.start, t.end, t.label_) for t in doc.spans["turns"]]
    return copy


def _as_reference(doc: Doc, marks: Sequence[Mark], spans_key: str, only_checked: bool) -> Doc:
    """Entities are numbered from 1, as they first appear."""
    numbers: dict[Hashable, int] = {}
    for mark in marks:
        numbers.setdefault(mark.chain, len(numbers) + 1)
    spans, details, others = [], {}, anchors(marks)
    for mark in marks:
        is_unread = only_checked and not mark.checked
        if is_unread:
            mark, others[mark.extent] = Mark(*mark.extent, UNDEFINED, mark.chain), []
        span = doc.char_span(*mark.extent, mark.label, mark.identity, span_id=numbers[mark.chain])
        assert span is not None
        spans.append(span)
        details[f"{mark.start}:{mark.end}"] = {
            "subtype": mark.subtype,
            "entity_type": mark.entity_type,
            "anchors": [numbers[other.chain] for other in others[mark.extent]],
            "relation": mark.relation,
        } | ({"checked": not is_unread} if only_checked else {})
    attrs: dict[str, Any] = {DETAILS: details}
    if only_checked and not all(mark.checked for mark in marks):
        attrs["partial"] = True
    doc.spans[spans_key] = SpanGroup(doc, name=spans_key, spans=spans, attrs=attrs)
    return doc
