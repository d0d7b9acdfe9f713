"""The pipeline whose forms are scored."""

from spacy.language import Language

from spacy_lfis.pipelines import load_model


def form_pipeline(model: str) -> Language:
    """The model's parser, followed by ``logical_form`` at its defaults."""
    nlp = load_model(model, exclude=["ner", "logical_form", "information_status"])
    nlp.add_pipe("logical_form")
    return nlp
