"""Refuse what is not one question."""

from spacy.tokens import Doc

from spacy_lfis.errors import LfisTypeError, LfisValueError
from spacy_lfis.lexicon.operators import WH_WORDS
from spacy_lfis.lexicon.pronouns import RELATIVES
from spacy_lfis.lexicon.question_words import AUXILIARIES

MOST_WORDS = 200


def require_one_question(doc: Doc) -> None:
    if not isinstance(doc, Doc):
        raise LfisTypeError(
            f"The question must be a Doc, not a {type(doc).__name__}: pass nlp(question)."
        )
    tokens = [token for token in doc if not (token.is_space or token.is_quote)]
    if not any(token.text[0].isalnum() for token in tokens):
        raise LfisValueError("The question is empty.")
    if len(tokens) > MOST_WORDS:
        raise LfisValueError(
            f"The question has over {MOST_WORDS} words. Pass the text first, then the question."
        )
    marks = [place for place, token in enumerate(tokens) if "?" in token.text]
    if marks and any(token.is_alpha for token in tokens[marks[0] : marks[-1]]):
        raise LfisValueError(f"{doc.text.strip()!r} holds several questions. Ask one at a time.")
    if not marks and not _is_worded_as_question([token.lower_ for token in tokens]):
        raise LfisValueError(
            f"{doc.text.strip()!r} is not a question. Begin it with a word such as 'who' or 'did', "
            "or end it with '?'. To test a statement, use entails."
        )


def _is_worded_as_question(words: list[str]) -> bool:
    if words[0] in AUXILIARIES or words[0] in RELATIVES & WH_WORDS:
        return True
    if words[-1] in (".", "!") or words[0] in ("when", "where"):  # "When she left, he cried."
        return words[0] in WH_WORDS and not AUXILIARIES.isdisjoint(words[1:2])
    return not WH_WORDS.isdisjoint([*words[:2], words[-1]])
