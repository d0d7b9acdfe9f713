"""Sentences of the kinds that treebanks lack, made by filling the slots of written trees."""

import random
import re
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path

from spacy.tokens import Doc
from spacy.vocab import Vocab

from recipes.encoder.trees.patterns import Grammar, Item, Pattern, read_grammar
from spacy_lfis.errors import LfisValueError

_NOMINAL = "nsubj nsubjpass dobj pobj attr dative appos conj compound nmod npadvmod poss oprd ROOT"
_OTHER = "acl advcl agent aux auxpass case cc ccomp csubj dep det expl intj meta neg parataxis"
_TAG_OF_LABEL = {
    "amod": "JJ",
    "acomp": "JJ",
    "advmod": "RB",
    "nummod": "CD",
    "prt": "RP",
    "mark": "IN",
    "prep": "IN",
}
LABELS = frozenset(
    f"{_NOMINAL} {_OTHER} pcomp preconj predet punct quantmod relcl xcomp".split()
).union(_TAG_OF_LABEL)
_TAKES_AN = re.compile(r"(?!uni|use|eu|one)[aeiou]|hour|honest|8|1[18]$", re.IGNORECASE)
_NO_SPACE_BEFORE = re.compile(r"[.,;:?!%)\]-]|n't|'(s|d|ve|re|ll|m)?")
# People often leave the last mark out, so the tree must not depend on it.
_UNPUNCTUATED = 0.12
_TITLE_CASE = 0.15
_REDRAWS = 4


@dataclass(eq=False)
class _Word:
    text: str
    tag: str | None
    label: str | None
    lemma: str = ""
    head: "_Word | None" = None
    target: bool = False


def written(vocab: Vocab, folder: Path, seed: int) -> list[Doc]:
    """One Doc a sentence, with tags and a tree. Only *'s* and *'d* have a lemma."""
    grammar, rng = read_grammar(folder), random.Random(seed)
    docs = {}
    for kind in grammar.kinds:
        for pattern in kind.patterns * kind.copies:
            words = _Sentence(grammar, rng).build(pattern)
            if words[-1].text in ".?" and rng.random() < _UNPUNCTUATED:
                words.pop()
            titled = kind.name == "headlines" and rng.random() < _TITLE_CASE
            texts = _spelled(words, titled)
            docs[" ".join(texts)] = _doc(vocab, words, texts)
    return list(docs.values())


class _Sentence:
    def __init__(self, grammar: Grammar, rng: random.Random) -> None:
        self.grammar, self.rng = grammar, rng
        self.drawn: set[Pattern] = set()

    def build(self, pattern: Pattern) -> list[_Word]:
        words = self._fill(pattern, {})
        _attach(words).label = "ROOT"
        for word in words:
            if word.label and word.label.startswith(">"):
                word.label = word.label[1:]
                word.head = next((other for other in words if other.target), word)
            word.tag = word.tag or _usual_tag(word)
        _validate(words)
        return words

    def _fill(self, pattern: Pattern, rows: dict[str, dict[str, list[Pattern]]]) -> list[_Word]:
        words = []
        for item in pattern:
            if item.optional and self.rng.random() < 0.5:
                continue
            if item.slot:
                filled = self._fill(self._draw(item.text, rows), {})
            else:
                filled = self._fill(item.parts, rows) if item.parts else [self._word(item)]
            if filled and (item.label or item.tag or item.target):
                self._mark(_attach(filled), item)
            words += filled
        return words

    def _word(self, item: Item) -> _Word:
        usual = Item() if item.tag else self.grammar.closed.get(item.text, Item())
        return _Word(item.text, item.tag or usual.tag, usual.label, item.lemma or usual.lemma)

    def _mark(self, head: _Word, item: Item) -> None:
        if item.tag == "IN":
            head.tag, head.label = "IN", None
        elif item.tag and not head.tag:
            head.text, head.tag = _inflect(head.text, item.tag, self.grammar.forms), item.tag
        head.label = item.label or head.label
        head.target |= item.target

    def _draw(self, slot: str, rows: dict[str, dict[str, list[Pattern]]]) -> Pattern:
        name, _, column = slot.partition(".")
        try:
            if column and name not in rows:
                rows[name] = self.rng.choice(self.grammar.frames[name.rstrip("0123456789")])
            choices = rows[name][column] if column else self.grammar.slots[name]
        except KeyError:
            raise LfisValueError(f"No list fills the slot {slot}.") from None
        draws = self.rng.choices(choices, k=_REDRAWS)
        choice = next((draw for draw in draws if draw not in self.drawn), draws[0])
        if len(choice) == 1 and not choice[0].slot:
            self.drawn.add(choice)
        return choice


def _attach(words: list[_Word]) -> _Word:
    """Hang a phrase's loose words on its head, which is the one without a label."""
    loose = [word for word in words if word.head is None]
    heads = loose if len(loose) == 1 else [word for word in loose if word.label is None]
    if len(heads) != 1:
        raise LfisValueError(f"{_text(words)!r} has {len(heads)} heads: {_text(heads)}")
    for word in loose:
        word.head = None if word is heads[0] else heads[0]
    return heads[0]


def _usual_tag(word: _Word) -> str | None:
    if word.text[0].isdigit():
        return "CD"
    if word.label not in _NOMINAL.split():
        return _TAG_OF_LABEL.get(word.label or "")
    if word.text[0].isupper():
        return "NNP"
    return "NNS" if re.search(r"[^sui]s$", word.text) else "NN"


def _inflect(base: str, tag: str, irregular: dict[str, list[str]]) -> str:
    """
    >>> [_inflect("dry", tag, {}) for tag in ("VBZ", "VBD", "VBG")], _inflect("stop", "VBN", {})
    (['dries', 'dried', 'drying'], 'stopped')
    """
    forms = irregular.get(base, [])
    if tag == "NNS" and len(forms) == 1:
        return forms[0]
    if tag in ("VBD", "VBN") and len(forms) > 1:
        return forms[tag == "VBN"]
    if tag == "VBG" and len(forms) > 2:
        return forms[2]
    if tag in ("NNS", "VBZ"):
        stem = re.sub(r"(?<=[^aeiou])y$", "ie", base)
        return stem + ("es" if re.search(r"(s|x|z|ch|sh|^go|ato)$", base) else "s")
    doubled = re.sub(r"^((?:qu|[^aeiou])*[aeiou])([bdgklmnprt])$", r"\1\2\2", base)
    if tag == "VBG":
        return re.sub(r"(?<=[^eoy])e$", "", re.sub("ie$", "y", doubled)) + "ing"
    if tag in ("VBD", "VBN"):
        return re.sub(r"(?<=[^aeiou])y$", "i", doubled).removesuffix("e") + "ed"
    return base


def _validate(words: list[_Word]) -> None:
    for word in words:
        if word.label not in LABELS or not word.tag:
            raise LfisValueError(f"{word.text!r} lacks a tag or a known label in {_text(words)!r}")
        above: _Word | None = word
        for _ in words:
            above = above and above.head
        if above:
            raise LfisValueError(f"{word.text!r} does not reach the root of {_text(words)!r}")


def _spelled(words: list[_Word], titled: bool) -> list[str]:
    texts = [word.text for word in words]
    first = next(i for i, text in enumerate(texts) if text[0].isalnum())
    for i, word in enumerate(words):
        if word.text == "a" and _TAKES_AN.match(texts[i + 1]):
            texts[i] = "an"
        if i == first or (titled and word.tag not in ("IN", "DT", "CC", "TO")):
            texts[i] = texts[i][0].upper() + texts[i][1:]
    return texts


def _doc(vocab: Vocab, words: list[_Word], texts: list[str]) -> Doc:
    spaces = [
        word.tag not in ("-LRB-", "``", "HYPH", "$")
        and after.tag != "''"
        and not _NO_SPACE_BEFORE.fullmatch(after.text)
        for word, after in pairwise(words)
    ]
    return Doc(
        vocab,
        words=texts,
        spaces=[*spaces, False],
        tags=[word.tag or "" for word in words],
        heads=[words.index(word.head or word) for word in words],
        deps=[word.label or "" for word in words],
        lemmas=[word.lemma for word in words],
    )


def _text(words: list[_Word]) -> str:
    return " ".join(word.text for word in words)
