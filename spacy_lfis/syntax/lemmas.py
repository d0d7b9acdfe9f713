"""Lemmas from spacy-lookups-data, for pipelines with no lemmatizer and for retagged words."""

import re
from functools import cache, lru_cache
from typing import Any

from spacy.util import load_language_data, registry

from spacy_lfis.lexicon.words import lexicon

_BASE_TAGS = frozenset("NN VB VBP JJ RB".split())
_CLASSES = {"NN": "noun", "VB": "verb", "JJ": "adj", "RB": "adv"}
_CONTRACTED_VERBS = {"'s": "be", "'m": "be", "'re": "be", "'ve": "have", "'d": "have"}
_CUT_WORDS = {
    "RB": {"n't": "not"},
    "VB": {"gon": "go", "wan": "want", "ai": "be", "am": "be", "are": "be", "were": "be"},
    "MD": {"ca": "can", "wo": "will", "sha": "shall", "'ll": "will", "'d": "would"},
}
_PREFIXED = re.compile(r"(.+-|un|re|mis|pre|over|under|out|co|de|sub)(\w{3,})")
# Stems that would not be spelt so without a final "e": "tweeted", but "googled" and "skyped".
_LOST_AN_E = re.compile(
    r"([^aeiou][aiouy][bcdfgkmpstvz]|[^aeioulr]l|[cuvz]|[dr]g|[^s]s|[^aeiou][aiu]r)$"
)

_DOUBLE_L = "appall enthrall fulfill install distill enroll".split()
MISREAD_FORMS = {
    "verb": {
        **{stem + "ing": stem for stem in ("sing", "swing", "ding", *_DOUBLE_L)},
        **{stem + "ed": stem for stem in ("ding", *_DOUBLE_L)},
        "bathing": "bathe", "got": "get", "forgot": "forget", "premiered": "premiere",
        **dict.fromkeys(["s", "m", "r", "re"], "be"), "ve": "have",
    },
    "noun": {
        "leaves": "leaf", "taxes": "tax", "ashes": "ash", "axes": "axis", "losses": "loss",
        "lures": "lure", "soles": "sole", "syringes": "syringe", "synapses": "synapse",
        "comics": "comic", "lenses": "lens", "crosses": "cross", "marches": "march",
        "bunches": "bunch", "pinches": "pinch", "masses": "mass", "annexes": "annex",
        "auspices": "auspices", "ottomans": "ottoman", "guilders": "guilder", "teens": "teen",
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
    plain = word.replace("’", "'")
    if plain in _CUT_WORDS.get(tag[:2], ()):
        return _CUT_WORDS[tag[:2]][plain]
    word_class = _CLASSES.get(tag[:2])
    if word_class == "verb" and plain in _CONTRACTED_VERBS:
        return _CONTRACTED_VERBS[plain]
    if word_class is None or tag in _BASE_TAGS:
        return word
    if word_class == "noun" and is_its_own_lemma(word):
        return word
    if (
        word_class == "adv"
        and word.endswith(("er", "est"))
        and word not in _table("lemma_exc")["adv"]
    ):
        word_class = "adj"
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


def is_listed(word: str, word_class: str) -> bool:
    """Whether the dictionary has the word just as it is."""
    return word in _dictionary(word_class)


def is_its_own_lemma(noun: str) -> bool:
    """*Clothes*, *species* and *ethics*, but not *allies*, though WordNet lists it too."""
    has_singular = noun.endswith(("ies", "sses")) and noun not in ("species", "series")
    return noun in lexicon().plural_nouns and not (
        has_singular and known_lemma(noun, "noun") != noun
    )


def _guess(word: str, word_class: str) -> str:
    """For a word that the dictionary lacks: by the word after its prefix, or by its spelling.

    >>> [_guess(word, "verb") for word in ("re-elected", "blogging", "googled", "gentrified")]
    ['re-elect', 'blog', 'google', 'gentrify']
    """
    if (parts := _PREFIXED.fullmatch(word)) and (lemma := known_lemma(parts[2], word_class)):
        return parts[1] + lemma
    if word_class == "noun":
        if word[0].isdecimal() or not word.endswith("s") or word.endswith("ss"):
            return word
        if word.endswith(("sses", "xes", "ches", "shes")):
            return word[:-2]
        return (
            word[:-3] + "y"
            if word.endswith(("ties", "ries", "cies", "gies"))
            else word[:-1].rstrip("'’") or word
        )
    endings = ("ing", "ed") if word_class == "verb" else ("er", "est")
    stem = next((word.removesuffix(ending) for ending in endings if word.endswith(ending)), "")
    if len(stem) < 3:
        return next(iter(_stems(word, word_class)), word)
    if stem[-1] == stem[-2] and stem[-1] in "bdgmnprt":
        return stem[:-1]
    if stem[-1] == "i" and not word.endswith("ing"):
        return stem[:-1] + "y"
    return stem + "e" if _LOST_AN_E.search(stem) else stem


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
