"""What kind of thing a noun stands for, by WordNet."""

from dataclasses import replace
from functools import cached_property, lru_cache

import numpy as np

from spacy_lfis.lexicon import relations
from spacy_lfis.status.mentions.descriptions import NP_TYPES, Mentions
from spacy_lfis.status.mentions.predictions import ENTITY_TYPES, Predictions

_TYPE_OF_CATEGORY = {
    **{name: name for name in ("person", "animal", "plant", "time", "substance", "event")},
    **dict.fromkeys(("artifact", "body", "object"), "object"),
    "food": "substance",
    "location": "place",
    "group": "organization",
    "act": "event",
}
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
    def is_scale(self) -> bool:
        """
        >>> [kind_of(noun).is_scale for noun in ("temperature", "rent", "train")]
        [True, True, False]
        """
        above = relations.ancestors(self.first) if self.first else ()
        return self.category in _SCALES or kind_of("rate").first in above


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
    """Overrule an entity type that fits no sense of its noun."""
    types = predictions.entity_type.tolist()
    rows = np.flatnonzero(mentions.np_type == NP_TYPES["common"])
    for n, head in zip(rows.tolist(), mentions.head[rows].tolist(), strict=True):
        noun = mentions.words.lemma[head]
        if known := _known_type(noun, ENTITY_TYPES[types[n]]):
            types[n] = ENTITY_TYPES.index(known)
    return replace(predictions, entity_type=np.array(types))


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
