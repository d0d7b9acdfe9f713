"""Documents with labelled mentions: CoNLL-U as GUM writes it, or ``.spacy`` files."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from spacy.language import Language
from spacy.tokens import Doc, DocBin, Span, SpanGroup
from spacy.training import Example
from spacy.util import registry
from spacy.vocab import Vocab

from spacy_lfis.corpora import gum
from spacy_lfis.data.labels import SPANS_KEY
from spacy_lfis.errors import LfisFileNotFoundError, LfisValueError
from spacy_lfis.formats.documents import conllu
from spacy_lfis.scoring.gold import DETAILS, UNSCORED, split_label

_GUM_FIELDS = "GRP-etype-infstat-salience-centering-minspan-link-identity"
_BRACKET = re.compile(r"\((?P<opened>[^()]+)(?P<alone>\))?|(?P<closed>[^()]+)\)")
_SUFFIXES = (".conllu", ".conllu.gz", ".spacy")


@dataclass
class _Mention:
    entity: str
    fields: dict[str, str]
    line: int
    start: int
    end: int = 0
    anchors: list[str] = field(default_factory=list)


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
        files = sorted(file for file in path.rglob("*") if file.name.endswith(_SUFFIXES))
    else:
        files = [path]
    if not files:
        raise LfisValueError(f"{path} holds no .conllu or .spacy file.")
    if genres == "all":
        return files
    wanted = set(genres.replace(",", " ").split())
    present = {genre for file in files if (genre := gum.genre(file.name))}
    if missing := sorted(wanted - present):
        raise LfisValueError(
            f"{path} has no genre {missing[0]!r}. It has: {', '.join(sorted(present)) or 'none'}."
        )
    return [file for file in files if gum.genre(file.name) in wanted]


def read_labelled(path: Path, vocab: Vocab, spans_key: str = SPANS_KEY) -> list[Doc]:
    """Docs whose ``spans[spans_key]`` are the labelled mentions, named by ``user_data["id"]``."""
    if path.suffix != ".spacy":
        docs = [
            _from_conllu(document, vocab, spans_key) for document in conllu.read_documents(path)
        ]
        if not any(doc.spans[spans_key] for doc in docs):
            raise LfisValueError(
                f"{path} has no mentions: its MISC column needs Entity=, as in GUM."
            )
        return docs
    try:
        docs = list(DocBin().from_disk(path).get_docs(vocab))
    except ValueError as error:
        raise LfisValueError(f"{path} is not a DocBin that spaCy can read.") from error
    if not any(doc.spans.get(spans_key) for doc in docs):
        keys = sorted({key for doc in docs for key in doc.spans})
        raise LfisValueError(
            f"{path} has no spans in doc.spans[{spans_key!r}]. Its groups: {keys}."
        )
    for number, doc in enumerate(docs, start=1):
        doc.user_data.setdefault("id", f"{path.stem}-{number}")
    return docs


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


def _from_conllu(document: conllu.Document, vocab: Vocab, spans_key: str) -> Doc:
    doc = conllu.to_doc(document.sentences, vocab)
    doc.user_data["id"] = document.id
    numbers: dict[str, int] = {}
    spans, details = [], {}
    for mention in _read_mentions(document.sentences):
        try:
            label, subtype = split_label(mention.fields.get("infstat", ""))
        except ValueError as error:
            source = document.sentences[0].source
            raise conllu.ConlluError(source, mention.line, str(error)) from None
        entity, *anchors = (
            numbers.setdefault(name, len(numbers) + 1)
            for name in (mention.entity, *mention.anchors)
        )
        link = mention.fields.get("identity", "")
        span = Span(doc, mention.start, mention.end, label or UNSCORED, kb_id=link, span_id=entity)
        spans.append(span)
        details[f"{span.start_char}:{span.end_char}"] = {
            "subtype": subtype,
            "entity_type": mention.fields.get("etype"),
            "anchors": anchors,
        }
    doc.spans[spans_key] = SpanGroup(doc, name=spans_key, spans=spans, attrs={DETAILS: details})
    return doc


def _read_mentions(sentences: Sequence[conllu.Sentence]) -> list[_Mention]:
    source = sentences[0].source
    names = sentences[0].comments.get("global.Entity", _GUM_FIELDS).split("-")
    mentions: list[_Mention] = []
    still_open: dict[str, list[_Mention]] = {}
    for start, end, line, row in _rows(sentences):
        misc = conllu.misc(row)
        opened_here = {}
        for bracket in _BRACKET.finditer(misc.get("Entity", "")):
            if bracket["opened"]:
                values = bracket["opened"].split("-", len(names) - 1)
                mention = _Mention(values[0], dict(zip(names, values, strict=False)), line, start)
                mentions.append(mention)
                opened_here[mention.entity] = mention
                still_open.setdefault(mention.entity, []).append(mention)
            if bracket["alone"] or bracket["closed"]:
                entity = bracket["closed"] or mentions[-1].entity
                if not still_open.get(entity):
                    raise conllu.ConlluError(
                        source, line, f"entity {entity} closes but is not open"
                    )
                still_open[entity].pop().end = end
        for link in f"{misc.get('Bridge', '')},{misc.get('SplitAnte', '')}".split(","):
            anchor, _, anaphor = link.partition(":")[0].partition("<")
            if anaphor in opened_here:
                opened_here[anaphor].anchors.append(anchor)
    for stack in still_open.values():
        if stack:
            raise conllu.ConlluError(
                source, stack[0].line, f"entity {stack[0].entity} never closes"
            )
    return [mention for mention in mentions if mention.start < mention.end]


def _rows(sentences: Iterable[conllu.Sentence]) -> Iterator[tuple[int, int, int, list[str]]]:
    """Each row in file order, after its token range (empty for an empty node) and line number."""
    offset = 0
    for sentence in sentences:
        words = enumerate(zip(sentence.lines, sentence.rows, strict=True), start=offset)
        rows = [(n, n + 1, line, row) for n, (line, row) in words]
        rows += [(offset + n, offset + n, line, row) for n, line, row in sentence.empty_nodes]
        yield from sorted(rows, key=lambda row: row[2])
        offset += len(sentence.rows)
