"""The pipeline whose forms are scored."""

import spacy
from spacy.language import Language


def form_pipeline(model: str) -> Language:
    """The model's parser, followed by ``logical_form`` at its defaults."""
    nlp = spacy.load(model, exclude=["ner", "logical_form", "information_status"])
    nlp.add_pipe("logical_form")
    return nlp
