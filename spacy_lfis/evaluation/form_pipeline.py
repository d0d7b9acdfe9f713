"""The pipeline whose forms are scored, and the tokens behind a form's variables."""

from spacy.language import Language
from spacy.tokens import Doc

from spacy_lfis.doc.form import LogicalForm
from spacy_lfis.logic.kinds import INTRODUCING
from spacy_lfis.pipelines import load_model


def form_pipeline(model: str) -> Language:
    """The model's parser, followed by ``logical_form`` at its defaults."""
    nlp = load_model(model, exclude=["ner", "logical_form", "information_status"])
    nlp.add_pipe("logical_form")
    return nlp


def tokens_by_character(doc: Doc) -> dict[int, int]:
    return {char: token.i for token in doc for char in range(token.idx, token.idx + len(token))}


def introducing_tokens(form: LogicalForm, token_at: dict[int, int]) -> dict[str, int]:
    """For each variable, the head token of the first predicate that introduces it."""
    heads: dict[str, int] = {}
    for predicate in form.predicates:
        if predicate.rule in INTRODUCING:
            heads.setdefault(predicate.args[0], token_at[predicate.head_char])
    return heads
