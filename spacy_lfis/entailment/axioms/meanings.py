"""Which of WordNet's senses a word is taken in, from the surest to the loosest."""

from collections.abc import Collection
from functools import lru_cache

from spacy_lfis.entailment.formulas import Symbol
from spacy_lfis.entailment.vocabulary import NON_SUBSECTIVE, words
from spacy_lfis.lexicon import relations
from spacy_lfis.lexicon.relations import Relation, Sense

_VAGUE_VERBS = words("get take give")
# WordNet files these polite or casual words below the plain ones.
_PLAINER = {
    "lady": "woman", "guy": "man", "gentleman": "man", "bloke": "man", "fellow": "man",
    "lad": "boy", "kid": "child", "clothes": "clothing", "apparel": "clothing",
}  # fmt: skip
# WordNet says these only in its definitions.
_ALSO = {
    "kitten": "cat", "calf": "cattle", "lamb": "sheep", "foal": "horse", "duckling": "duck",
    "piglet": "pig", "chick": "bird", "novel": "book", "boy": "child", "girl": "child",
}  # fmt: skip
_AKIN = {"n": 4, "v": 3, "a": 0, "r": 0}
_OPPOSABLE = {"v": 2, "a": 3}
"""How many of a word's senses are looked at for a word of like or opposite meaning."""


class Meaning:
    """One word's synsets, and those that they lead to. A tagged word has its tagged senses only."""

    def __init__(self, word: str, pos: str, tagged: frozenset[int]) -> None:
        listed = relations.senses(word, pos)
        given = tuple(listed[n - 1] for n in sorted(tagged) if n <= len(listed))
        self.senses = given or usual_senses(word, pos, rare=False)
        self.rare_senses = given or usual_senses(word, pos, rare=True)

        self.first = _synsets(given or self.senses[:1])
        self.usual = _synsets(self.senses)
        self.possible = _synsets(self.rare_senses)
        self.every = _synsets([s for s in given or listed if not relations.is_proper(s)])
        self.kinds = set(map(relations.category, self.usual))
        self.akin = set(self.possible)
        """The senses in which the word may be said of what another word describes."""
        also: set[int] = set()
        if not given:
            self.akin |= _synsets([s for s in listed[: _AKIN[pos]] if self._is_akin(s)])
        if pos == "n" and not given:
            self.akin |= _first(_PLAINER.get(word))
            also = _first(_ALSO.get(word))

        self.nearest = self.first.union(_linked(self.first, Relation.HYPERNYM))
        self.first_above, self.above = _above(self.first), _above(self.usual)
        self.possibly_above = _above(self.possible | also)
        self.similar = _linked(self.usual, Relation.SIMILAR) * (word not in NON_SUBSECTIVE)
        self.opposite = _linked(self.usual, Relation.ANTONYM)
        self.opposable = self.usual | _synsets(listed[: _OPPOSABLE.get(pos, 0)])
        self.entailed = _linked(self.above, Relation.ENTAILMENT)
        self.caused = _linked(self.usual, Relation.CAUSE)
        terms = {term for n in self.above for term in relations.members(n) if term != word}
        self.heads = {term.rpartition("_")[2] for term in terms if "_" in term and pos == "n"}
        """A guitar is a musical instrument, and so an instrument."""

    def _is_akin(self, sense: Sense) -> bool:
        is_general = "noun.Tops" in self.kinds and sense.uses > 0
        is_alike = relations.category(sense.synset) in self.kinds
        return (is_general or is_alike) and not relations.is_proper(sense)

    def reach(self) -> set[int]:
        return self.possibly_above.union(self.similar, self.opposite, self.entailed, self.caused)


meaning = lru_cache(maxsize=1 << 10)(Meaning)


def usual_senses(word: str, pos: str, rare: bool) -> tuple[Sense, ...]:
    """A rare sense is one of the first three, or one that WordNet's texts use more than once."""
    listed = relations.senses(word, pos)
    plain = [sense for sense in listed if not relations.is_proper(sense)] or listed
    if pos == "v" and word in _VAGUE_VERBS:
        return tuple(plain[:1])
    common = {*relations.common_senses(word, pos), *plain[:1]}
    if rare and (pos != "v" or (plain and plain[0].uses < 3)):
        common.update(
            s
            for n, s in enumerate(plain)
            if s.uses > 1 or (n < 3 and (s.uses or plain[0].uses < 5))
        )
    return tuple(sense for sense in plain if sense in common)


def is_a(noun: Symbol, kinds: Collection[str]) -> bool:
    """Whether the noun's first sense is one of the kinds, or falls under one."""
    first = usual_senses(noun.word, "n", rare=False)[:1] if kinds else ()
    above = (synset for sense in first for synset in relations.ancestors(sense.synset))
    return noun.word in kinds or any(w in kinds for n in above for w in relations.members(n))


def _synsets(senses: Collection[Sense]) -> set[int]:
    return {sense.synset for sense in senses}


def _above(synsets: set[int]) -> set[int]:
    return synsets.union(*map(relations.ancestors, synsets))


def _first(noun: str | None) -> set[int]:
    return {sense.synset for sense in relations.senses(noun, "n")[:1]} if noun else set()


def _linked(synsets: set[int], relation: Relation) -> list[int]:
    return [other for synset in synsets for other in relations.linked(synset, relation)]
