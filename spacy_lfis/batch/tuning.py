"""Shortcuts that make a loaded pipeline faster and leave its answers alone.

They are for a pipeline that only annotates: it cannot be saved or edited afterwards.
"""

from typing import Any

from spacy.attrs import DEP, LOWER, TAG
from spacy.matcher import Matcher
from spacy.pipeline import AttributeRuler, Lemmatizer, TrainablePipe
from spacy.tokens import Doc
from thinc.api import Model, NumpyOps

_KNOWN_FROM_KEY = {"LOWER", "TAG", "DEP", "IS_SPACE"}


def tune(pipes: list[object]) -> None:
    for pipe in pipes:
        if isinstance(pipe, TrainablePipe) and isinstance(pipe.model, Model):
            _multiply_with_numpy(pipe.model)
        elif isinstance(pipe, Lemmatizer) and pipe.lookups.has_table("lemma_index"):
            index = pipe.lookups.get_table("lemma_index")
            for pos in list(index):
                index[pos] = frozenset(index[pos])  # Stored as lists, and searched for each word.
        elif type(pipe) is AttributeRuler:
            pipe.match = _RememberedMatches(pipe)  # type: ignore[method-assign]


def _multiply_with_numpy(model: Model) -> None:
    """NumPy's BLAS has kernels for more processors than Thinc's own."""
    ops = NumpyOps(use_blis=False)
    for layer in model.walk():
        if type(layer.ops) is NumpyOps:
            layer.ops = ops


class _RememberedMatches:
    """``AttributeRuler.match``, which tries one-word patterns once per word, tag and label."""

    def __init__(self, ruler: AttributeRuler) -> None:
        self._one_word = Matcher(ruler.vocab, validate=False)
        self._others = Matcher(ruler.vocab, validate=False)
        self._rules: dict[int, int] = {}
        self._known: dict[tuple[int, ...], tuple[int, ...]] = {}
        rules: list[Any] = ruler.patterns
        for number, rule in enumerate(rules):
            self._rules[ruler.vocab.strings.add(str(number))] = number
            for pattern in rule["patterns"]:
                is_simple = len(pattern) == 1 and pattern[0].keys() <= _KNOWN_FROM_KEY
                (self._one_word if is_simple else self._others).add(str(number), [pattern])

    def __call__(self, doc: Doc) -> list[tuple[int, int, int, int]]:
        matches = self._others(doc, allow_missing=True) if len(self._others) else []
        if len(self._one_word):
            for i, key in enumerate(map(tuple, doc.to_array([LOWER, TAG, DEP]).tolist())):
                if key not in self._known:
                    found = self._one_word(doc[i : i + 1], allow_missing=True)
                    self._known[key] = tuple([match[0] for match in found])
                matches += [(name, i, i + 1) for name in self._known[key]]
        return sorted([(self._rules[name], name, start, end) for name, start, end in matches])
