"""The user's WordNet 3.0, opened with NLTK's reader."""

import io
import os
import warnings
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any

from spacy_lfis.errors import LfisError, LfisImportError

if TYPE_CHECKING:
    from nltk.corpus.reader.wordnet import WordNetCorpusReader

SETTING = "LFIS_WORDNET"
SYSTEM_FOLDERS = ("/usr/share/wordnet", "/usr/local/WordNet-3.0/dict")
HOW_TO_INSTALL = (
    "Install it with `sudo apt-get install wordnet-base wordnet-sense-index` or "
    f"`python -m nltk.downloader wordnet`, or set {SETTING} to the folder that holds data.noun."
)

# Debian leaves out the `lexnames` file, which NLTK reads first. lexnames(5WN) gives this order.
LEXICOGRAPHER_FILES = """
    adj.all adj.pert adv.all noun.Tops noun.act noun.animal noun.artifact noun.attribute noun.body
    noun.cognition noun.communication noun.event noun.feeling noun.food noun.group noun.location
    noun.motive noun.object noun.person noun.phenomenon noun.plant noun.possession noun.process
    noun.quantity noun.relation noun.shape noun.state noun.substance noun.time verb.body verb.change
    verb.cognition verb.communication verb.competition verb.consumption verb.contact verb.creation
    verb.emotion verb.motion verb.perception verb.possession verb.social verb.stative verb.weather
    adj.ppl
""".split()


class WordNetNotFoundError(LfisError, LookupError):
    """There is no usable WordNet 3.0. The message says how to get one."""


def open_wordnet(path: str | Path | None = None) -> "WordNetCorpusReader":
    """WordNet 3.0 from ``path``, else from ``$LFIS_WORDNET``, else where Debian or NLTK puts it.

    The path is a folder of database files, a folder with those under ``dict``, or NLTK's
    ``wordnet.zip``. Opening takes a few seconds, so each database is opened once per process.
    """
    try:
        import nltk.data
    except ImportError:
        raise LfisImportError(
            'Reading WordNet needs NLTK. From a clone of spacy_lfis, run: pip install ".[wordnet]"'
        ) from None

    if named := path or os.environ.get(SETTING):
        places = [Path(named).expanduser(), Path(named).expanduser() / "dict"]
    else:
        places = [Path(folder) for folder in SYSTEM_FOLDERS]
        for folder in nltk.data.path:
            places += [Path(folder, "corpora", name) for name in ("wordnet", "wordnet.zip")]
    problem = f"WordNet 3.0 was not found{f' in {named}' if named else ''}."
    for place in places:
        if (place / "data.noun").is_file() or (place.suffix == ".zip" and place.is_file()):
            try:
                return _open(place.resolve(), os.getpid())
            except WordNetNotFoundError as error:
                problem = str(error)
    raise WordNetNotFoundError(f"{problem} {HOW_TO_INSTALL}")


@cache
def _open(place: Path, _process: int) -> "WordNetCorpusReader":
    """Keyed by process too: a forked child would share the parent's file positions."""
    from zipfile import BadZipFile

    import nltk.data
    from nltk.corpus.reader.wordnet import WordNetCorpusReader, WordNetError

    class Reader(WordNetCorpusReader):
        """NLTK's own class opens no WordNet but the one that its downloader installs."""

        def open(self, file: str) -> Any:
            if file == "lexnames":
                lines = (f"{i} {name} 0\n" for i, name in enumerate(LEXICOGRAPHER_FILES))
                return io.StringIO("".join(lines))
            return super().open(file)

        def map_wn(self, version: str = "wordnet") -> None:
            """The map serves other languages only, and would need NLTK's own copy of WordNet."""

    # Its search path is NLTK's setting for the folders that it may read.
    folder = str(place if place.is_dir() else place.parent)
    if folder not in nltk.data.path:
        nltk.data.path.append(folder)
    try:
        root = (
            str(place) if place.is_dir() else nltk.data.ZipFilePathPointer(str(place), "wordnet/")
        )
        with warnings.catch_warnings():
            warnings.filterwarnings("ignore", "The multilingual functions")
            reader = Reader(root, None)
    except (OSError, BadZipFile, WordNetError) as error:
        raise WordNetNotFoundError(f"The WordNet in {place} cannot be read: {error}.") from error
    if (version := reader.get_version()) != "3.0":
        raise WordNetNotFoundError(f"{place} holds WordNet {version}, and sense keys need 3.0.")
    return reader
