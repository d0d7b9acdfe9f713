"""What kind of thing a noun stands for, by WordNet."""

from dataclasses import replace
from functools import cached_property, lru_cache

import numpy as np

from spacy_lfis.lexicon import relations
from spacy_lfis.status.mentions.descriptions import NP_TYPES, Mentions
from spacy_lfis.status.mentions.predictions import ENTITY_TYPES, Predictions

TITLES = {
    **dict.fromkeys("mr mister sir lord".split(), "male"),
    **dict.fromkeys("mrs ms miss lady madam".split(), "female"),
    **dict.fromkeys("dr prof".split(), None),
}
"""Words before a person's name, each with the sex that it shows."""
_TYPE_OF_CATEGORY = {
    **{name: name for name in ("person", "animal", "plant", "time", "substance", "event")},
    **dict.fromkeys(("artifact", "body", "object"), "object"),
    "food": "substance",
    "location": "place",
    "group": "organization",
    "act": "event",
}
# WordNet files these beside the objects that they stand for in a text, and not above them.
_ANY_OBJECT = frozenset({"thing", "object", "item"})
_SCALES = frozenset({"attribute", "possession", "relation", "phenomenon"})


class Kind:
    """A common noun. Categories are WordNet's files, such as ``animal`` and ``artifact``."""

    def __init__(self, noun: str) -> None:
        self.noun = noun
        senses = [sense for sense in relations.senses(noun, "n") if not relations.is_proper(sense)]
        usual = {*senses[:1], *relations.common_senses(noun, "n")}
        self.synsets = frozenset(sense.synset for sense in senses)
        self.usual = frozenset(sense.synset for sense in senses if sense in usual)
        self.first = senses[0].synset if senses else None
        self.category = _category(senses[0].synset) if senses else None

    @cached_property
    def categories(self) -> frozenset[str]:
        return frozenset(map(_category, self.synsets))

    @cached_property
    def _usually_above(self) -> frozenset[int]:
        return frozenset().union(*map(relations.ancestors, self.usual))

    def is_a(self, other: "Kind") -> bool:
        """
        >>> kind_of("owl").is_a(kind_of("bird")), kind_of("owl").is_a(kind_of("cat"))
        (True, False)
        """
        if other.noun in _ANY_OBJECT:
            return self.category == "artifact"
        return not self._usually_above.isdisjoint(other.usual)

    @cached_property
    def is_scale(self) -> bool:
        """
        >>> [kind_of(noun).is_scale for noun in ("temperature", "rent", "train")]
        [True, True, False]
        """
        return self.category in _SCALES or self._is_under("rate")

    @cached_property
    def shows_sex(self) -> bool:
        """
        >>> [kind_of(noun).shows_sex for noun in ("aunt", "actress", "nurse")]
        [True, True, False]
        """
        is_marked = self.noun.endswith(("ess", "man", "boy", "girl", "king", "queen"))
        return is_marked or self._is_under("man woman boy girl relative aristocrat monk nun")

    def _is_under(self, nouns: str) -> bool:
        above = relations.ancestors(self.first) if self.first else ()
        return any(kind_of(noun).first in above for noun in nouns.split())


@lru_cache(maxsize=1 << 14)
def kind_of(noun: str) -> Kind:
    return Kind(noun)


@lru_cache(maxsize=1 << 12)
def is_known_name(name: str) -> bool:
    """Whether WordNet has the words first of all as the name of something other than a person.

    >>> is_known_name("Christmas"), is_known_name("Baker")
    (True, False)
    """
    senses = relations.senses(name, "n")[:1]
    return any(relations.is_proper(s) and _category(s.synset) != "person" for s in senses)


@lru_cache(maxsize=1 << 12)
def is_verb_of_speech(verb: str) -> bool:
    senses = relations.senses(verb, "v")[:3]
    return any(relations.category(sense.synset) == "verb.communication" for sense in senses)


def with_known_kinds(mentions: Mentions, predictions: Predictions) -> Predictions:
    """Overrule a type that fits no sense of its noun, and a gender that is only a stereotype."""
    types, gender = predictions.entity_type.tolist(), predictions.gender.copy()
    rows = np.flatnonzero(mentions.np_type == NP_TYPES["common"])
    for n, head in zip(rows.tolist(), mentions.head[rows].tolist(), strict=True):
        noun = mentions.words.lemma[head]
        if known := _known_type(noun, ENTITY_TYPES[types[n]]):
            types[n] = ENTITY_TYPES.index(known)
        if kind_of(noun).category == "person" and not kind_of(noun).shows_sex:
            gender[n] = 0
    return replace(predictions, entity_type=np.array(types), gender=gender)


@lru_cache(maxsize=1 << 15)
def _known_type(noun: str, guess: str) -> str | None:
    kind = kind_of(noun)
    if kind.category is None:
        return None
    usual = _TYPE_OF_CATEGORY.get(kind.category, "abstract")
    if usual == "animal" and len(kind.usual) == 1:
        return usual
    possible = {_TYPE_OF_CATEGORY.get(category) for category in kind.categories}
    # GUM's people include groups of them.
    fits = guess in possible or (guess == "person" and "organization" in possible)
    return usual if not fits and {usual, guess} & {"person", "animal"} else None


def _category(synset: int) -> str:
    category = relations.category(synset).partition(".")[2]
    # The top of each hierarchy, such as "person" itself, has a file apart.
    return relations.members(synset)[0] if category == "Tops" else category
