"""What a Doc and a pipeline must have before a tree can be read."""

from spacy.language import Language
from spacy.tokens import Doc

from spacy_lfis.errors import LfisTypeError, LfisValueError


def require_english(nlp: Language, component: str) -> None:
    """Raise an error that names ``component``, unless the pipeline is English."""
    if nlp.lang != "en":
        raise LfisValueError(
            f"{component} handles English only, and this pipeline's language is {nlp.lang!r}. "
            "Add it to an English pipeline with a parser, or use spacy_lfis.load()."
        )


def require_parse(doc: Doc, component: str) -> None:
    """Raise an error that names ``component``, unless the Doc has tags and a parse."""
    advice = (
        f"Add {component} after lfis_parser, or after the tagger and parser of a pipeline "
        "such as spacy.load('en_core_web_sm'), and call nlp(text)."
    )
    if not isinstance(doc, Doc):
        raise LfisTypeError(f"{component} needs a parsed Doc, not a {type(doc).__name__}. {advice}")
    if not doc.has_annotation("DEP"):
        raise LfisValueError(f"{component} needs a parsed Doc, and this one has no parse. {advice}")
    if not (doc.has_annotation("TAG") or doc.has_annotation("POS")):
        raise LfisValueError(f"{component} needs a parsed Doc with part-of-speech tags. {advice}")
