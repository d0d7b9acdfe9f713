"""Lemmas from spacy-lookups-data, for pipelines with no lemmatizer and for retagged words."""

from functools import cache, lru_cache
from typing import Any

from spacy.util import load_language_data, registry

_BASE_TAGS = frozenset("NN VB VBP JJ RB".split())
_CLASSES = {"NN": "noun", "VB": "verb", "JJ": "adj", "RB": "adv"}
_CONTRACTED_VERBS = {"'s": "be", "'m": "be", "'re": "be", "'ve": "have", "'d": "have"}

_DOUBLE_L = "appall enthrall fulfill install distill enroll".split()
MISREAD_FORMS = {
    "verb": {
        **{stem + "ing": stem for stem in ("sing", "swing", "ding", *_DOUBLE_L)},
        **{stem + "ed": stem for stem in ("ding", *_DOUBLE_L)},
        "bathing": "bathe", "got": "get", "forgot": "forget", "premiered": "premiere",
    },
    "noun": {
        "leaves": "leaf", "taxes": "tax", "ashes": "ash", "axes": "axis", "losses": "loss",
        "lures": "lure", "soles": "sole", "syringes": "syringe", "synapses": "synapse",
        "comics": "comic", "lenses": "lens", "crosses": "cross", "marches": "march",
        "bunches": "bunch", "pinches": "pinch", "masses": "mass", "annexes": "annex",
        "auspices": "auspices", "ottomans": "ottoman", "guilders": "guilder",
    },
}  # fmt: skip
"""Where two words of the dictionary share a form, and the tables give the rarer one."""


def lemma_of(word: str, tag: str) -> str:
    """The lemma of a word with a Penn tag.

    >>> lemma_of("Sank", "VBD"), lemma_of("mice", "NNS"), lemma_of("Ada", "NNP")
    ('sink', 'mouse', 'Ada')
    """
    if tag.startswith("NNP") or word == "I":
        return word
    word = word.lower()
    word_class = _CLASSES.get(tag[:2])
    if word_class is None or (tag in _BASE_TAGS and word not in ("am", "are", "'m", "'re")):
        return word
    return known_lemma(word, word_class) or _guess(word, word_class)


@lru_cache(maxsize=20_000)
def known_lemma(word: str, word_class: str) -> str | None:
    """The dictionary's ``noun``, ``verb``, ``adj`` or ``adv`` of which the word is a form."""
    if word_class == "verb" and word.replace("’", "'") in _CONTRACTED_VERBS:
        return _CONTRACTED_VERBS[word.replace("’", "'")]
    if word in MISREAD_FORMS.get(word_class, ()):
        return MISREAD_FORMS[word_class][word]
    irregular = _table("lemma_exc").get(word_class, {}).get(word)
    if irregular:
        return str(irregular[0])
    dictionary = _dictionary(word_class)
    return next((form for form in [*_stems(word, word_class), word] if form in dictionary), None)


def _guess(word: str, word_class: str) -> str:
    stems = _stems(word, word_class)
    return stems[0] if stems else word


def _stems(word: str, word_class: str) -> list[str]:
    return [
        word.removesuffix(ending) + replacement
        for ending, replacement in _table("lemma_rules").get(word_class, ())
        if word.endswith(ending) and len(word) > len(ending) + 1 and not word.endswith("ss")
    ]


@cache
def _dictionary(word_class: str) -> frozenset[str]:
    return frozenset(_table("lemma_index").get(word_class, ()))


@cache
def _table(name: str) -> Any:
    return load_language_data(registry.lookups.get("en")[name])
