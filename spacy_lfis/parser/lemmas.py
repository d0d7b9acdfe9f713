"""Lemmas as spaCy's English pipelines give them, from the words' tags and tree."""

from collections.abc import Iterable, Sequence
from functools import lru_cache

from spacy_lfis.syntax.lemmas import lemma_of

# What the dictionary does not have: pronouns, and words cut short or typed without an apostrophe.
_BY_TAG = {
    "PRP": {
        "i": "I", "me": "I", "him": "he", "her": "she", "us": "we", "'s": "we", "s": "we",
        "them": "they", "'em": "they", "em": "they", "'im": "he", "u": "you", "ya": "you",
    },
    "MD": {"ll": "will", "d": "would"},
    "POS": {"s": "'s"},
    "RB": {"nt": "not"},
    "TO": {"a": "to", "na": "to", "ta": "to"},
    "VB": {"ve": "have", "of": "have"},
    "VBD": {"d": "have"},
    "VBN": {"b.": "bear", "d.": "die", "m.": "marry"},
    "VBP": {"m": "be", "r": "be", "re": "be", "ve": "have"},
    "VBZ": {"s": "be"},
    "NNS": {
        **{word: word for word in "clothes data jeans pants regards troops".split()},
        "hrs": "hour", "mins": "minute", "yrs": "year",
    },
}  # fmt: skip


def lemmas(
    words: Sequence[str], tags: Sequence[str], auxiliaries: Iterable[tuple[int, int]]
) -> list[str]:
    """``auxiliaries`` pairs each active auxiliary with its verb.

    >>> lemmas("She 's been seeing them".split(), "PRP VBZ VBN VBG PRP".split(), [(1, 3), (2, 3)])
    ['she', 'have', 'be', 'see', 'they']
    """
    found = list(map(_lemma, words, tags))
    for word, verb in auxiliaries:
        if words[word].lower() in ("'s", "s") and {"VBN", "VBD"} & {*tags[word + 1 : verb + 1]}:
            found[word] = "be" if tags[verb] == "VBN" and "VBG" in tags[word:verb] else "have"
    return found


@lru_cache(maxsize=50_000)
def _lemma(word: str, tag: str) -> str:
    lower = word.lower()
    if tag == "NNS" and lower.replace("'", "").removesuffix("s").isdecimal():
        return lower.replace("'", "")  # A decade.
    return _BY_TAG.get(tag, {}).get(lower) or lemma_of(word, tag)
