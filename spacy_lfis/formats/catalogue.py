"""The table of file formats. A format's module is imported only when a file needs it.

A reader's module has ``read(file: InputFile, options: ReadOptions) -> Iterable[Item]``. It may
raise: the error then becomes a failure that names the file. Where we write the format too,
``is_ours(file)`` keeps our own outputs from being read with a folder.

A writer's module has ``render(documents: Sequence[Annotated], output: Output) -> str | bytes``,
which a worker calls for each batch. Batches follow one another, between ``header(output)`` and
``footer(output)`` if it has those. Where they cannot, as in a ZIP archive, it has
``assemble(batches: Iterable[bytes], file: IO[bytes], output: Output)`` instead. For the outputs
that need the whole collection's entities, see ``knowledge.output``.
"""

from dataclasses import dataclass
from importlib import import_module
from pathlib import PurePath
from types import ModuleType

from spacy_lfis.errors import LfisImportError


@dataclass(frozen=True, slots=True)
class Format:
    name: str
    extensions: str = ""
    read: str | None = None
    write: str | None = None
    """The modules that read and write it, named from this folder."""
    extra: str | None = None
    """The extra that installs what those modules import."""
    opening: str | None = None
    """A pattern for its first lines, which decides for pipes, ``.txt`` and unknown extensions."""
    binary: bool = False
    rows: bool = False
    """It is read a row or an object at a time, so ``--text-column`` and the like apply."""
    table: bool = False
    """It is written as one of the tables, so ``--table`` applies."""
    graph: bool = False
    """It holds a whole collection's triples, and its module has ``write(collection, file)``."""

    def reader(self) -> ModuleType:
        return self._module(self.read)

    def writer(self) -> ModuleType:
        return self._module(self.write)

    def _module(self, name: str | None) -> ModuleType:
        try:
            return import_module(f"spacy_lfis.formats.{name}")
        except ImportError as error:
            if self.extra is None:
                raise
            raise LfisImportError(
                f"{self.name} needs the {self.extra} extra: "
                f'pip install ".[{self.extra}]" in a clone of spacy_lfis'
            ) from error


_JSON = r'\s*(\[\s*)?\{\s*"'
_CONLLU = r"\s*#\s*(newdoc|global\.|sent_id)|(\s*#[^\r\n]*)*+\s*1(-\d+)?(\t[^\t\r\n]*){9}"
_WEBANNO = r"\s*#FORMAT=WebAnno"
_HTML = r"(?i)\s*(<\?xml[^>]*>\s*)?<(!doctype html|html)\b"
_ELAN = r"\s*(<\?xml[^>]*>\s*)?<ANNOTATION_DOCUMENT\b"
_PRAAT = r'\s*(File type = )?"ooTextFile'
_SRT = r"\s*\d+\s*[\r\n]\d+:\d\d:\d\d[,.]\d+ *-->"
_TAB = r'[" ]?\t"?'
_TWO_TIMES = rf"\d+:\d\d:\d\d[\d.,:]*{_TAB}\d[\d.,:]*|\d+\.\d+{_TAB}\d+\.\d+"
_ELAN_EXPORT = (
    r'(\s*"?#file:[^\r\n]*)*+\s*("?Begin Time\b|'
    rf'[^\t\r\n]+\t(([^\t\r\n]*\t)?"?({_TWO_TIMES})|[^\t\r\n]*\t"?\d+{_TAB}\d{{3,}})'
    rf"{_TAB}.*[A-Za-z])"
)
_SWITCHBOARD = r"(?s:.{0,4000}?)(?m:^).{0,24}\b[AB](\.\d+\s+utt\d+:|(\.\d+)?:.{0,400}?\{[CDEF] )"
_GRIDS, _DELIMITED, _EDITED = "documents.grids", "documents.delimited", "mentions.inputs"

_TABLE = (
    Format("text", ".txt .text", "text", "text"),
    Format("jsonl", ".jsonl .ndjson .json", "jsonl", "jsonl", opening=_JSON, rows=True),
    Format("csv", ".csv", _GRIDS, _DELIMITED, rows=True, table=True),
    Format("tsv", ".tsv .tab", _GRIDS, _DELIMITED, rows=True, table=True),
    Format("parquet", ".parquet", None, "documents.parquet", "parquet", binary=True, table=True),
    Format("conllu", ".conllu", "documents.parsed", "mentions.corefud_writing", opening=_CONLLU),
    Format("webanno", "", _EDITED, "mentions.webanno_writing", opening=_WEBANNO),
    Format("spacy", ".spacy", "documents.docbin", "documents.docbin", binary=True),
    Format("prolog", ".pl .pro .prolog", write="forms.prolog"),
    Format("fol", ".fol", write="forms.fol"),
    Format("tptp", ".p .tptp", write="forms.tptp"),
    Format("turtle", ".ttl", write="knowledge.turtle", extra="graph", graph=True),
    Format("graphml", ".graphml", write="knowledge.graphml", extra="graph", graph=True),
    Format("html", ".html .htm .xhtml", "documents.web_page", "viewer.html", opening=_HTML),
    Format("markdown", ".md .markdown", "documents.markdown"),
    Format("docx", ".docx", "documents.word", binary=True),
    Format("xlsx", ".xlsx", _EDITED, "documents.workbook", binary=True, rows=True, table=True),
    Format("vtt", ".vtt", "transcripts.subtitles", opening=r"\s*WEBVTT\b"),
    Format("srt", ".srt", "transcripts.subtitles", opening=_SRT),
    Format("chat", ".cha", "transcripts.chat", opening=r"\s*@(UTF8|Begin)\b"),
    Format("elan", ".eaf", "transcripts.elan", opening=_ELAN),
    Format("elan-export", "", "transcripts.elan_export", opening=_ELAN_EXPORT),
    Format("textgrid", ".TextGrid", "transcripts.textgrid", opening=_PRAAT),
    Format("switchboard", ".utt .dff", "transcripts.switchboard", opening=_SWITCHBOARD),
)

READABLE = {format.name: format for format in _TABLE if format.read}
WRITABLE = {format.name: format for format in _TABLE if format.write}


def extension(name: str) -> str:
    """In lower case, and under any ``.gz``.

    >>> extension("Talk.VTT.gz")
    '.vtt'
    """
    return PurePath(name.lower().removesuffix(".gz")).suffix


def by_extension(name: str, among: dict[str, Format]) -> Format | None:
    ending = extension(name)
    return next((one for one in among.values() if ending in one.extensions.lower().split()), None)
