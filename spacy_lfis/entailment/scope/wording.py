"""The sentence's own words, for what a form leaves out: *a* before *few*, *-est*, *-ing*."""

import re
from bisect import bisect_left
from hashlib import sha256

from spacy_lfis.doc.form import LogicalForm, Predicate
from spacy_lfis.entailment.formulas import escape

_WORD = re.compile(r"n['’]t\b|\w+?(?=n['’]t\b)|can(?=not\b)|['’](?:s|ve|d|re|m|ll)\b|\w+|[,;:]")
_LONGEST_KEY = 60


class Wording:
    def __init__(self, form: LogicalForm) -> None:
        self._form = form
        matches = list(_WORD.finditer(form.text))
        self._starts = [match.start() + form.start_char for match in matches]
        self.words = [match[0].lower().replace("’", "'").replace("n't", "not") for match in matches]
        self._predicates = sorted(form.predicates, key=lambda predicate: predicate.start_char)
        self._predicate_starts = [predicate.start_char for predicate in self._predicates]

    def text(self, start: int, end: int) -> str:
        offset = self._form.start_char
        return self._form.text[max(start - offset, 0) : max(end - offset, 0)]

    def written(self, predicate: Predicate) -> str:
        return self.text(predicate.start_char, predicate.end_char)

    def before(self, char: int, count: int) -> list[str]:
        """In lower case, and with *n't* as ``not``."""
        end = bisect_left(self._starts, char)
        return self.words[max(end - count, 0) : end]

    def after(self, char: int, count: int) -> list[str]:
        start = bisect_left(self._starts, char)
        return self.words[start : start + count]

    def start_of(self, char: int, words_back: int) -> int:
        return self._starts[bisect_left(self._starts, char) - words_back] if words_back else char

    def predicate_at(self, place: int) -> Predicate | None:
        """The predicate that the word with this number gives by itself."""
        start = self._starts[place]
        found = (word for word in self.predicates(start, start + 1) if word.rule != "compound")
        return next((w for w in found if self.written(w).lower() == self.words[place]), None)

    def predicates(self, start: int, end: int, limit: int | None = None) -> list[Predicate]:
        first, last = (bisect_left(self._predicate_starts, char) for char in (start, end))
        return self._predicates[first : min(last, first + limit) if limit else last]

    def key(self, start: int, end: int, skipping: frozenset[str] = frozenset()) -> str:
        """A constant that only the same words give."""
        first, last = (bisect_left(self._starts, char) for char in (start, end))
        words = (w for w in self.words[first:last] if w not in skipping and w not in ",;:")
        key = escape("_".join(["as", *words]))
        if len(key) > _LONGEST_KEY:
            key = f"{key[:_LONGEST_KEY]}_{sha256(key.encode()).hexdigest()[:12]}"
        return key
