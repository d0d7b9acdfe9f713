"""The options that several commands have."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import StrEnum
from functools import wraps
from inspect import Parameter, Signature, signature
from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option

from spacy_lfis.batch.settings import DEFAULT_MODEL, Settings
from spacy_lfis.formats.catalogue import READABLE
from spacy_lfis.formats.reading.records import MAX_CHARS, ReadOptions
from spacy_lfis.sizes import SIZES

InputFormat = StrEnum("InputFormat", list(READABLE))  # type: ignore[misc]
Size = StrEnum("Size", SIZES)  # type: ignore[misc]
Scheme = StrEnum("Scheme", "nissim gum")


def _reading(help: str, *names: str, **checks: Any) -> Any:
    return Option(*names, help=help, rich_help_panel="Reading", **checks)


def annotating(help: str, *names: str) -> Any:
    """An option that ``--help`` lists under *Annotating*."""
    return Option(*names, help=help, rich_help_panel="Annotating")


Inputs = Annotated[
    list[str] | None,
    Argument(
        metavar="[INPUT]...",
        help="Files and folders, in any --input-format, also gzipped. "
        "None, or -, reads standard input.",
        show_default=False,
    ),
]
MaxChars = Annotated[int, _reading("Refuse a longer document.", min=1)]
Aliases = Annotated[
    Path | None,
    Option(help="A table with the columns alias and name, for entities that have several names."),
]
SizeOption = Annotated[Size | None, annotating("The bundled encoder. By default, accurate.")]


@dataclass(frozen=True)
class Texts:
    """How a command reads texts, and what parses them. ``reads_texts`` makes these its options."""

    input_format: Annotated[
        InputFormat | None, _reading("By default from the extension or the content.")
    ] = None
    encoding: Annotated[str | None, _reading("If not UTF-8, UTF-16 or Windows-1252.")] = None
    text_column: Annotated[str | None, _reading("The texts' column or key, if not 'text'.")] = None
    id_column: Annotated[str | None, _reading("The ids' column or key, if not 'id'.")] = None
    speaker_column: Annotated[
        str | None,
        _reading("The speakers' column or key. Rows with one id are then one document's turns."),
    ] = None
    speakers: Annotated[bool, _reading("Lines are turns: 'Name: words'.", "--speakers")] = False
    tier: Annotated[
        list[str] | None, _reading("An ELAN or Praat tier to read as speech. May be repeated.")
    ] = None
    max_chars: MaxChars = MAX_CHARS
    model: Annotated[
        str | None, annotating("A spaCy pipeline or its folder. By default, our own lfis_parser.")
    ] = None
    size: SizeOption = None

    def reading(self, reuse: bool = False) -> ReadOptions:
        """With ``reuse``, annotated files keep their annotations, unless a model is named."""
        return ReadOptions(
            kind=self.input_format and str(self.input_format),
            encoding=self.encoding,
            text_column=self.text_column,
            id_column=self.id_column,
            max_chars=self.max_chars,
            speaker_column=self.speaker_column,
            speakers=self.speakers,
            tiers=tuple(self.tier or ()),
            reuse=reuse and not (self.model or self.size),
        )

    def settings(self, senses: bool = False, scheme: str | None = None) -> Settings:
        size = self.size and str(self.size)
        return Settings(self.model or DEFAULT_MODEL, self.speakers, senses, scheme, size)


def reads_texts(command: Callable[..., None]) -> Callable[..., None]:
    """Give a command the fields of ``Texts`` as options. Its first parameter receives them.

    >>> @reads_texts
    ... def count(texts: Texts, top: int = 5) -> None:
    ...     print(texts.encoding, top)
    >>> count(encoding="cp1250", top=3)
    cp1250 3
    """
    shared = signature(Texts).parameters
    _, *own = signature(command).parameters.values()

    @wraps(command)
    def with_texts(**given: Any) -> None:
        texts = Texts(**{name: given.pop(name) for name in shared.keys() & given.keys()})
        command(texts, **given)

    # Typer has no groups of options: it reads a function's signature and annotations.
    parameters = [one.replace(kind=Parameter.KEYWORD_ONLY) for one in (*own, *shared.values())]
    with_texts.__signature__ = Signature(parameters)  # type: ignore[attr-defined]
    with_texts.__annotations__ = {one.name: one.annotation for one in parameters}
    return with_texts
