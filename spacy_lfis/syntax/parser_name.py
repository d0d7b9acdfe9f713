"""The name of the spaCy pipeline that parsed a Doc, which chooses the Doc's repairs.

It is stored in the key of an empty span group. Unlike ``user_data``, that survives any ``DocBin``
and ``Doc.from_docs``.
"""

from spacy.language import Language
from spacy.tokens import Doc

_PREFIX = "parsed_by:"


def pipeline_name(nlp: Language) -> str | None:
    """Such as ``en_core_web_sm``. None if the pipeline does not have spaCy's own parser."""
    return f"{nlp.lang}_{nlp.meta['name']}" if nlp.has_pipe("parser") else None


def parser_name(doc: Doc) -> str | None:
    """The name that is stored with the Doc, if any.

    >>> import spacy
    >>> doc = spacy.blank("en")("Dogs bark")
    >>> set_parser_name(doc, "en_core_web_sm")
    >>> parser_name(doc)
    'en_core_web_sm'
    """
    return next((key.removeprefix(_PREFIX) for key in doc.spans if key.startswith(_PREFIX)), None)


def set_parser_name(doc: Doc, name: str | None) -> None:
    """Store the name, unless the Doc has one."""
    if name is not None and parser_name(doc) is None:
        doc.spans[_PREFIX + name] = []
