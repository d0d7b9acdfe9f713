"""Whether a full stop belongs to its word."""

import re

from spacy.lang.en.stop_words import STOP_WORDS
from spacy.lang.en.tokenizer_exceptions import TOKENIZER_EXCEPTIONS

from spacy_lfis.text.english import is_word

_INITIALS = re.compile(r"(?:[A-Za-z]{1,2}\.){2,}|[A-HJ-Z]\.|[B-DF-HJ-NP-TV-Z][b-df-hj-np-tv-xz]+\.")
_SHORT = re.compile(r"[A-Za-z][a-z]{0,5}\.")
_KNOWN = frozenset(
    """al approx assn ave blvd capt cf ch chap col dept eq esp est etc excl ext fig figs govt incl
    inst misc para pp ref refs sect tel univ viz vol vols""".split()
)
_BEFORE_NUMBERS = frozenset("art no nos op p sec".split())
_FINISHED = re.compile(r"[.!?…][\"'”’)\]]*(?: [\[(#][^\])]*[\])#])?$")


def ends_sentence(text: str, following: str = "") -> bool:
    """By its last mark, before any aside. The full stop of *Dr.* or *U.S.* need not end one.

    >>> ends_sentence("I left. [laughs]"), ends_sentence("I met Dr.")
    (True, False)
    """
    if not _FINISHED.search(end := text.rstrip()[-50:]):
        return False
    return not is_abbreviation(end.split()[-1], following.lstrip())


def is_abbreviation(word: str, following: str) -> bool:
    """Whether the word ends in a full stop of its own, given the text after any space.

    >>> [is_abbreviation(*two) for two in [("Dept.", "of"), ("No.", "5"), ("No.", "I left")]]
    [True, True, False]
    """
    if not word.endswith("."):
        return False
    if word in TOKENIZER_EXCEPTIONS or _INITIALS.fullmatch(word):
        return True
    stem, after = word[:-1].lower(), following[:1]
    if not _SHORT.fullmatch(word) or not after:
        return False
    if stem in _BEFORE_NUMBERS:
        return after.isdigit()
    if stem in _KNOWN:
        return after.islower() or after.isdigit() or after in ",;:(["
    # People who type in lower case also end sentences in names, but put no comma after that.
    return after in ",;" and word.istitle() and stem not in STOP_WORDS and not is_word(stem)
