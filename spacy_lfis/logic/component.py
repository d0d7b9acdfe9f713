"""The ``logical_form`` pipeline component."""

from collections.abc import Callable, Iterable
from typing import Any

from spacy.language import Language
from spacy.pipeline import Pipe
from spacy.tokens import Doc
from spacy.training import Example
from spacy.util import registry

from spacy_lfis.data.form_storage import read_forms, register_extensions, write_forms, write_rows
from spacy_lfis.syntax.requirements import require_english, require_parse

Scorer = Callable[..., dict[str, Any]]

register_extensions()


@Language.factory(
    "logical_form",
    requires=["token.dep", "token.head", "token.tag"],
    assigns=["span._.logical_form", "doc._.logical_forms"],
    default_config={
        "multiwords": True,
        "senses": False,
        "scorer": {"@scorers": "spacy_lfis.logical_form_scorer.v1"},
    },
    default_score_weights={"lf_argument_f": 1.0, "lf_predicate_name_f": 0.0},
)
def make_logical_form(
    nlp: Language, name: str, multiwords: bool, senses: bool | str, scorer: Scorer | None
) -> "LogicalFormer":
    require_english(nlp, "logical_form")
    register_extensions("logical_form")
    return LogicalFormer(name, multiwords=multiwords, senses=senses, scorer=scorer)


class LogicalFormer(Pipe):
    """Gives each sentence its logical form, in ``sent._.logical_form``.

    ``multiwords``
        Join names, collocations, phrasal verbs and fixed phrases into one predicate each.
    ``senses``
        Give nouns, verbs, adjectives and adverbs their WordNet sense.
    """

    def __init__(
        self, name: str, *, multiwords: bool, senses: bool | str, scorer: Scorer | None
    ) -> None:
        self.name = name
        self.multiwords = multiwords
        self.senses = senses
        self.scorer = scorer

    def __call__(self, doc: Doc) -> Doc:
        # Imported here because every spaCy pipeline loads this module through its entry point.
        from spacy_lfis.logic.convert import convert
        from spacy_lfis.syntax.read import iter_trees

        require_parse(doc, "logical_form")
        trees = iter_trees(doc)
        write_rows(doc, [(t.start_char, t.end_char, convert(t, self.multiwords)) for t in trees])
        if self.senses:
            from spacy_lfis.logic.senses import add_senses

            method: dict[str, Any] = {} if self.senses is True else {"method": self.senses}
            write_forms(doc, add_senses(doc, read_forms(doc), **method))
        return doc


@registry.scorers("spacy_lfis.logical_form_scorer.v1")
def make_logical_form_scorer() -> Scorer:
    return score_logical_forms


def score_logical_forms(examples: Iterable[Example], **_: Any) -> dict[str, Any]:
    from spacy_lfis.scoring.form_examples import score_examples

    return score_examples(examples)
