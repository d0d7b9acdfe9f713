"""Whether a word or a text is English, by WordNet's words and spaCy's function words."""

import re
from functools import lru_cache

from spacy.lang.en.stop_words import STOP_WORDS

from spacy_lfis.lexicon.relations import senses

_ENDINGS = {
    "s": [""],
    "es": [""],
    "ies": ["y"],
    "ied": ["y"],
    "ed": ["", "e"],
    "ing": ["", "e"],
    "er": ["", "e"],
    "est": ["", "e"],
    "ly": [""],
}
_WORD = re.compile(r"[\"'“‘(\[*_]*([^\W\d_]+)(?:[-'’/—–][A-Za-z]+)*[\"'”’)\]*_.,;:!?…]*")
_CODE = re.compile(r"\s[=<>!]=?\s|[{}]|\w\((?!s\))|\w\[\D|[a-z]_[a-z]")
_SAMPLE_CHARS = 600
_FEWEST_CHARS = 16
_ENGLISH = 0.4


@lru_cache(maxsize=1 << 14)
def is_word(word: str) -> bool:
    """For a word in lower case. Irregular forms such as *bought* are not known.

    >>> is_word("committees"), is_word("mittees")
    (True, False)
    """
    if word in STOP_WORDS:
        return True
    stems = [word]
    for ending, replacements in _ENDINGS.items():
        if word.endswith(ending) and len(stem := word.removesuffix(ending)) > 2:
            stems += [stem + replacement for replacement in replacements]
            stems.append(re.sub(r"(.)\1$", r"\1", stem))
    return any(senses(stem, pos) for stem in dict.fromkeys(stems) for pos in "nvar")


def english_share(text: str, fewest: int = 1, enough: float = 1.0) -> float:
    """The share of a text's characters that lie in English words, from a sample of it.

    Capitalised words may be names, so they count neither way. With under ``fewest`` other
    characters it is 1. No more words are looked up once the share is ``enough``.

    >>> english_share("Kai sells canoes."), english_share("x = f(y)") < 0.5
    (1.0, True)
    """
    # From three places, since a title page or a table may open an English text.
    step = max(len(text) // 3, _SAMPLE_CHARS)
    sample = " ".join(text[at : at + _SAMPLE_CHARS] for at in range(0, len(text), step)[:3])
    known, total, others = 0, 0, []
    for token in (sample.lower() if sample.isupper() else sample).replace("\0", " ").split():
        found = _WORD.fullmatch(token)
        word = found[1].lower() if found else ""
        if not found or word in STOP_WORDS or not found[1][0].isupper():
            # A character of a script without capitals, such as Chinese, says as much as a syllable.
            total += len(token) * (
                3 if token[0].isalpha() and token.lower() == token.upper() else 1
            )
            if word in STOP_WORDS:
                known += len(token)
            elif len(word) > 2:  # WordNet lists most shorter strings, as symbols and abbreviations.
                others.append((word, len(token)))
    # Code is full of English words, but prose has hardly any of these.
    total += 20 * len(_CODE.findall(sample))
    for word, length in others:
        known += length * (known / total < enough and is_word(word))
    return known / total if total >= fewest else 1.0


def is_english(text: str) -> bool:
    """False for another language, code or a table of numbers. True where it is too short to say.

    >>> is_english("Meine Schwester hat ein altes Haus gekauft. Das Dach war undicht.")
    False
    """
    return english_share(text, _FEWEST_CHARS, _ENGLISH) >= _ENGLISH
