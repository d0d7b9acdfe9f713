"""The ``logical_form`` pipeline component."""

from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import Any, Self

import srsly
from spacy.language import Language
from spacy.pipeline import Pipe
from spacy.tokens import Doc
from spacy.training import Example
from spacy.util import registry

from spacy_lfis.doc.form_storage import read_forms, register_extensions, write_forms, write_rows
from spacy_lfis.errors import LfisValueError
from spacy_lfis.syntax.parser_name import pipeline_name, set_parser_name
from spacy_lfis.syntax.requirements import require_english, require_parse

Scorer = Callable[..., dict[str, Any]]
_SENSES_FILE = "senses.msgpack"
_FORMAT_VERSION = 1

register_extensions()


@Language.factory(
    "logical_form",
    requires=["token.dep", "token.head", "token.tag"],
    assigns=["span._.logical_form", "doc._.logical_forms"],
    default_config={
        "multiwords": True,
        "senses": False,
        "repairs": None,
        "scorer": {"@scorers": "spacy_lfis.logical_form_scorer.v1"},
    },
    default_score_weights={"lf_argument_f": 1.0, "lf_predicate_name_f": 0.0},
)
def make_logical_form(
    nlp: Language,
    name: str,
    multiwords: bool,
    senses: bool | str,
    repairs: bool | None,
    scorer: Scorer | None,
) -> "LogicalFormer":
    require_english(nlp, "logical_form")
    register_extensions("logical_form")
    component = LogicalFormer(
        name,
        multiwords=multiwords,
        senses=senses,
        scorer=scorer,
        repairs=repairs,
        parser=pipeline_name(nlp),
    )
    # A pipeline's meta is all that a factory sees of it while it loads. The note says that the
    # sense model was saved too, and so need no longer be where the setting points.
    if component.has_own_senses and nlp.meta.get("lfis_sense_models", {}).get(name) != senses:
        component.read_senses()
        nlp.meta.setdefault("lfis_sense_models", {})[name] = senses
    return component


class LogicalFormer(Pipe):
    """Gives each sentence its logical form, in ``sent._.logical_form``.

    ``multiwords``
        Join names, collocations, phrasal verbs and fixed phrases into one predicate each.
    ``senses``
        Give nouns, verbs, adjectives and adverbs their WordNet sense: ``True`` for the shipped
        model's, ``"first"`` for WordNet's first, or the path of a model of your own.
    ``repairs``
        Repair common parser errors. By default the parser's name, which is stored with the Doc,
        chooses the repairs.
    """

    def __init__(
        self,
        name: str,
        *,
        multiwords: bool,
        senses: bool | str,
        scorer: Scorer | None,
        repairs: bool | None = None,
        parser: str | None = None,
    ) -> None:
        self.name = name
        self.multiwords = multiwords
        self.senses = senses
        self.repairs = repairs
        self.parser = parser
        self.scorer = scorer
        self._senses_file: bytes | None = None
        self._disambiguator: Any = None

    @property
    def has_own_senses(self) -> bool:
        return isinstance(self.senses, str) and self.senses not in ("", "model", "first")

    def __call__(self, doc: Doc) -> Doc:
        # Imported here because every spaCy pipeline loads this module through its entry point.
        from spacy_lfis.logic.convert import convert_doc

        require_parse(doc, "logical_form")
        # A tensor shows that this pipeline's parser made the tree, and that no file gave it.
        if doc.tensor.size:
            set_parser_name(doc, self.parser)
        write_rows(doc, convert_doc(doc, self.multiwords, self.repairs))
        if self.senses:
            from spacy_lfis.logic.senses import add_senses

            if self.has_own_senses and self._senses_file is None:
                self.read_senses()
            method: Any = self._disambiguator or ("first" if self.senses == "first" else "model")
            write_forms(doc, add_senses(doc, read_forms(doc), method))
        return doc

    def read_senses(self, content: bytes | None = None) -> None:
        """Load the sense model that the setting names, unless its ``content`` is given."""
        from spacy_lfis.models.senses.model import load_disambiguator

        path = Path(str(self.senses))
        if content is None and not path.is_file():
            raise LfisValueError(
                "senses must be True, False, 'first' or the path of a sense model, "
                f"not {self.senses!r}."
            )
        self._senses_file = path.read_bytes() if content is None else content
        self._disambiguator = load_disambiguator(path, self._senses_file)

    def to_bytes(self, *, exclude: Sequence[str] = ()) -> bytes:
        """Empty, unless the sense model is the user's own."""
        if not self.has_own_senses or "senses" in exclude:
            return b""
        if self._senses_file is None:
            self.read_senses()
        saved = {"format": _FORMAT_VERSION, "senses": self.senses, "file": self._senses_file}
        return srsly.msgpack_dumps(saved)

    def from_bytes(self, bytes_data: bytes, *, exclude: Sequence[str] = ()) -> Self:
        if bytes_data and "senses" not in exclude:
            saved = srsly.msgpack_loads(bytes_data)
            # A setting that was overridden on loading wins over the saved model.
            if saved["senses"] == self.senses:
                self.read_senses(saved["file"])
        return self

    def to_disk(self, path: str | Path, *, exclude: Sequence[str] = ()) -> None:
        if content := self.to_bytes(exclude=exclude):
            Path(path).mkdir(parents=True, exist_ok=True)
            Path(path, _SENSES_FILE).write_bytes(content)

    def from_disk(self, path: str | Path, *, exclude: Sequence[str] = ()) -> Self:
        file = Path(path, _SENSES_FILE)
        return self.from_bytes(file.read_bytes() if file.is_file() else b"", exclude=exclude)


@registry.scorers("spacy_lfis.logical_form_scorer.v1")
def make_logical_form_scorer() -> Scorer:
    return score_logical_forms


def score_logical_forms(examples: Iterable[Example], **_: Any) -> dict[str, Any]:
    from spacy_lfis.scoring.form_examples import score_examples

    return score_examples(examples)
