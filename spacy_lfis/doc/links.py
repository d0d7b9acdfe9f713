"""Where the two components meet: which variable of which form a noun phrase stands for."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from spacy.tokens import Span

from spacy_lfis.doc.form import LogicalForm, Predicate


@dataclass(frozen=True, slots=True)
class Link:
    sentence: int
    """A position in the Doc's forms."""
    variable: str


def link_spans(spans: Iterable[Span], forms: Sequence[LogicalForm]) -> list[Link | None]:
    """The variable behind each span, given the forms of the spans' Doc.

    A compound gives the whole, a coordination its group and a clause its event. A possessive or
    relative pronoun has no variable of its own, and gives None.
    """
    finder = LinkFinder(forms)
    return [finder.link(span) for span in spans]


class LinkFinder:
    def __init__(self, forms: Sequence[LogicalForm]) -> None:
        self._forms = forms
        self._starts = [form.start_char for form in forms]
        self._indexes: dict[int, _Index] = {}

    def link(self, span: Span) -> Link | None:
        if not (len(span) and self._forms):
            return None
        head_char = span.root.idx
        sentence, index = self._index_at(head_char)
        variable = index.variable(head_char, span.start_char, span.end_char)
        return Link(sentence, variable) if variable else None

    def possessed(self, span: Span) -> Link | None:
        """For a possessive pronoun, the thing possessed."""
        if len(span) != 1 or not self._forms:
            return None
        sentence, index = self._index_at(span.start_char)
        variable = index.possessed.get(span.start_char)
        return Link(sentence, variable) if variable else None

    def _index_at(self, char: int) -> tuple[int, "_Index"]:
        sentence = max(bisect_right(self._starts, char) - 1, 0)
        if sentence not in self._indexes:
            self._indexes[sentence] = _Index(self._forms[sentence])
        return sentence, self._indexes[sentence]


class _Index:
    """One form's variables, by where their words stand."""

    def __init__(self, form: LogicalForm) -> None:
        self.possessed = {
            p.start_char: p.args[0] for p in form.predicates if p.rule == "possessive"
        }
        self._words = sorted(filter(_names_a_variable, form.predicates), key=_head_char)
        self._first_char = {p.args[0]: p.head_char for p in reversed(self._words)}
        self._wholes: dict[str, Predicate] = {}
        for predicate in form.predicates:
            if predicate.rule == "compound":
                self._wholes[predicate.args[-1]] = predicate
            elif predicate.rule == "coordination":
                self._wholes.update(dict.fromkeys(predicate.args[1:], predicate))

    def variable(self, head_char: int, start: int, end: int) -> str | None:
        word = self._word(head_char, start, end)
        if word is None:
            return None
        variable = word.args[0]
        seen = {variable}
        while (whole := self._wholes.get(variable)) and whole.args[0] not in seen:
            # "John and Mary" is the group, while "John" is one member. A span that stops short of
            # a compound's first noun is still that compound: its head has no life of its own.
            if whole.rule == "coordination" and not self._spans_group(whole, start, end):
                break
            variable = whole.args[0]
            seen.add(variable)
        return variable

    def _spans_group(self, group: Predicate, start: int, end: int) -> bool:
        chars = [self._first_char.get(v, group.head_char) for v in (group.args[1], group.args[-1])]
        return all(start <= char < end for char in (group.head_char, *chars))

    def _word(self, head_char: int, start: int, end: int) -> Predicate | None:
        """The predicate of the span's head word, or else of the last naming word in the span."""
        words = self._words
        after = bisect_left(words, head_char, key=_head_char)
        # A multi-word predicate's own head may stand on either side of the span's.
        for word in (*words[after : after + 1], *words[max(after - 1, 0) : after]):
            covers = word.pos != "v" and word.start_char <= head_char < word.end_char
            if word.head_char == head_char or covers:
                return word if start <= word.head_char < end else None
        last = bisect_left(words, end, key=_head_char) - 1
        return words[last] if last >= 0 and words[last].head_char >= start else None


def _names_a_variable(predicate: Predicate) -> bool:
    return predicate.pos in ("n", "v") or predicate.rule == "pronoun"


def _head_char(predicate: Predicate) -> int:
    return predicate.head_char
