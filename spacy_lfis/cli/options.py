"""The arguments that every command which reads texts has."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from spacy_lfis.formats.catalogue import READABLE
from spacy_lfis.sizes import SIZES

InputFormat = StrEnum("InputFormat", list(READABLE))  # type: ignore[misc]
Size = StrEnum("Size", SIZES)  # type: ignore[misc]

_READING = "Reading"

Inputs = Annotated[
    list[str] | None,
    Argument(
        metavar="[INPUT]...",
        help="Files and folders, in any --input-format, also gzipped. "
        "None, or -, reads standard input.",
        show_default=False,
    ),
]
InputFormatOption = Annotated[
    InputFormat | None,
    Option(help="By default from the extension or the content.", rich_help_panel=_READING),
]
Encoding = Annotated[
    str | None, Option(help="If not UTF-8, UTF-16 or Windows-1252.", rich_help_panel=_READING)
]
TextColumn = Annotated[
    str | None,
    Option(help="The column or key of the texts, if not 'text'.", rich_help_panel=_READING),
]
IdColumn = Annotated[
    str | None, Option(help="The column or key of the ids, if not 'id'.", rich_help_panel=_READING)
]
SpeakerColumn = Annotated[
    str | None,
    Option(
        help="The column or key of the speakers. A row is then a turn, and rows with one id are "
        "one document.",
        rich_help_panel=_READING,
    ),
]
Speakers = Annotated[
    bool, Option("--speakers", help="Lines are turns: 'Name: words'.", rich_help_panel=_READING)
]
Tiers = Annotated[
    list[str] | None,
    Option(
        "--tier",
        help="An ELAN or Praat tier to read as speech. May be repeated.",
        rich_help_panel=_READING,
    ),
]
MaxChars = Annotated[int, Option(min=1, help="Refuse a longer document.", rich_help_panel=_READING)]
Aliases = Annotated[
    Path | None,
    Option(help="A table with the columns alias and name, for entities that have several names."),
]
Model = Annotated[
    str | None,
    Option(
        help="A spaCy pipeline or its folder, to parse with. By default, the bundled lfis_parser.",
        rich_help_panel="Annotating",
    ),
]
SizeOption = Annotated[
    Size | None,
    Option(help="The bundled encoder. By default, accurate.", rich_help_panel="Annotating"),
]
