"""The pipeline whose forms are scored, and the tokens behind a form's variables."""

from spacy.language import Language
from spacy.tokens import Doc

from spacy_lfis.doc.form import LogicalForm
from spacy_lfis.logic.kinds import INTRODUCING
from spacy_lfis.pipelines import COMPONENTS, load_model
from spacy_lfis.sizes import DEFAULT_SIZE


def form_pipeline(model: str, size: str = DEFAULT_SIZE, statuses: bool = False) -> Language:
    """The model's parser and ``logical_form`` at its defaults, and perhaps ``information_status``.

    A saved pipeline's own status component is the one that is used.
    """
    left_out = ["ner", "logical_form"] if statuses else ["ner", *COMPONENTS]
    nlp = load_model(model, left_out, size)
    nlp.add_pipe("logical_form")
    if statuses and "information_status" not in nlp.pipe_factories.values():
        nlp.add_pipe("information_status", config={"size": size})
    return nlp


def one_sentence(nlp: Language, words: list[str]) -> Doc:
    """A corpus's own tokens, which the parser may not cut into several sentences."""
    return Doc(nlp.vocab, words, sent_starts=[place == 0 for place in range(len(words))])


def tokens_by_character(doc: Doc) -> dict[int, int]:
    return {char: token.i for token in doc for char in range(token.idx, token.idx + len(token))}


def introducing_tokens(form: LogicalForm, token_at: dict[int, int]) -> dict[str, int]:
    """For each variable, the head token of the first predicate that introduces it."""
    heads: dict[str, int] = {}
    for predicate in form.predicates:
        if predicate.rule in INTRODUCING:
            heads.setdefault(predicate.args[0], token_at[predicate.head_char])
    return heads
