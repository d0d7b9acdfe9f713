"""What WordNet says of the words at hand.

A step from one word to another must hold for the sense that the word has in its sentence. So it
must hold for most of the word's uses, which rules out an ambiguous word such as *server* or *fire*,
and the sense tagger must be nearly sure of it at each use, which it is not of a laptop's *virus*.
"""

from collections import defaultdict
from collections.abc import Collection, Iterator
from functools import lru_cache
from itertools import permutations

from spacy_lfis.entailment.axioms.rules import WORDNET, Rule, Signature
from spacy_lfis.entailment.formulas import OBJECT, Box, Symbol, implies
from spacy_lfis.lexicon import relations
from spacy_lfis.lexicon.modifiers import PRIVATIVE
from spacy_lfis.lexicon.relations import Relation
from spacy_lfis.lexicon.words import words
from spacy_lfis.semantics.graph import Role

SURE, _FREQUENT, POSSIBLE = 0.6, 0.4, 0.1
"""The share of a word's uses for which a step must hold: by default, for a verb whose sense the
tagger is certain of, and under ``senses``."""
_CERTAIN, _PROBABLE, _LIKELY = 0.9, 0.7, 0.6
"""The tagger's probability that it holds: by default, for a verb's usual sense, and where nearly
all of WordNet's counts agree."""
_MANY_USES, _NEARLY_ALL = 30, 0.95
# Nearly every verb has one of these above it in some sense.
_LIGHT_VERBS = words("be have do make get take give")
# A soldier is a "man" only to an officer.
_FIRST_SENSE_ONLY = words("man woman boy girl")
_STEPS = (Relation.ANTONYM, Relation.ENTAILMENT, Relation.CAUSE, Relation.SIMILAR)
_ALSO = {
    "lady": "woman", "guy": "man", "gentleman": "man", "kid": "child", "boy": "child",
    "girl": "child", "kitten": "cat", "lamb": "sheep", "foal": "horse", "novel": "book",
}  # fmt: skip
"""WordNet says these only in its definitions."""


class _Word:
    """A word's senses, each with its share of the word's uses, and where they lead."""

    def __init__(self, word: str, pos: str) -> None:
        self.word, self.pos, self.listed = word, pos, relations.senses(word, pos)
        senses = [sense for sense in self.listed if not relations.is_proper(sense)] or self.listed
        kinds = {sense: relations.category(sense.synset) for sense in senses}
        if "noun.food" in kinds.values():  # The banana plant is hardly another sense.
            senses = [sense for sense in senses if kinds[sense] != "noun.plant"]
        weights = [sense.uses + rank**-0.5 for rank, sense in enumerate(senses, start=1)]
        self.shares = {s.synset: w / sum(weights) for s, w in zip(senses, weights, strict=True)}
        common = [synset for synset, share in self.shares.items() if share >= POSSIBLE]
        self.usual = {*list(self.shares)[:1], *common * (word not in _FIRST_SENSE_ONLY)}
        self.above = {synset: relations.ancestors(synset) for synset in self.shares}
        above = frozenset().union(*self.above.values())
        self.reach = above.union(*(relations.linked(synset, *_STEPS) for synset in above))
        """Every synset that any step could lead to."""

    def under(self, other: "_Word") -> set[int]:
        if (step := _ALSO.get(self.word)) and includes(step, other.word, self.pos):
            return set(self.shares)
        return {synset for synset, above in self.above.items() if above & other.usual}

    def linked(self, other: "_Word", relation: Relation) -> set[int]:
        """The senses that reach the other word. What is a kind of a cause is a cause too."""
        return {
            synset
            for synset, above in self.above.items()
            for own in (above if relation is Relation.CAUSE else [synset])
            if other.usual.intersection(relations.linked(own, relation))
        }

    def share(self, synsets: Collection[int]) -> float:
        # A verb's senses are finer than a noun's, and the commonest ones are often near.
        return sum(self.shares[synset] for synset in synsets) + 0.05 * (self.pos == "v")

    def opposes(self, other: "_Word") -> bool:
        opposites = (n for synset in self.usual for n in relations.linked(synset, Relation.ANTONYM))
        return any(synset in other.shares for synset in opposites)


_word = lru_cache(maxsize=1 << 11)(_Word)


def includes(narrow: str, wide: str, pos: str) -> bool:
    """Whether one word is a kind of the other, in most of its uses."""
    first = _word(narrow, pos)
    return first.share(first.under(_word(wide, pos))) >= SURE


def word_rules(signature: Signature) -> Iterator[Rule]:
    alike: defaultdict[object, list[tuple[Symbol, _Word]]] = defaultdict(list)
    for symbol in (symbol for pos in "nvar" for symbol in signature.symbols(pos)):
        if (entry := _word(symbol.word, symbol.pos)).shares:
            alike[symbol._replace(word=""), signature.arity[symbol]].append((symbol, entry))
    left_open = _left_open(signature)
    for entries in alike.values():
        for (one, first), (other, second) in permutations(entries, 2):
            if first.reach.isdisjoint(second.shares) and one.word not in _ALSO:
                continue
            if other in signature.needed and (one.word, other.word) not in left_open:
                for text, synsets, formula in _steps(one, other, first, second, signature):
                    if first.share(synsets) >= POSSIBLE:
                        is_safe = _is_meant(first, synsets, signature)
                        yield Rule(text, WORDNET if is_safe else "senses", formula)
            if one.pos in "av" and (first.opposes(second) or second.opposes(first)):
                yield from _opposites(one, other, signature)


def _left_open(signature: Signature) -> set[tuple[str, str]]:
    """Whoever says that *some* streets are roads does not mean the words as WordNet does."""
    return {
        (subject.word, member.word)
        for verb in signature.given
        for subject in verb.targets(Role.SUBJECT)
        for predicate in verb.targets(Role.OBJECT) * (verb.word == "be")
        if subject.quantifier == "some"
        or any(g.word != "and" for g in verb.sources(Role.MEMBER))
        or predicate.word == "or"
        for member in predicate.members()
    }


def _is_meant(word: _Word, synsets: set[int], signature: Signature) -> bool:
    """Whether each use of the word is in one of these senses."""
    if len(synsets) == len(word.shares):
        return True
    share = word.share(synsets)
    if share < (_FREQUENT if word.pos == "v" else SURE):
        return False
    is_common = share >= SURE
    counted = sum(sense.uses for sense in word.listed)
    agreeing = sum(sense.uses for sense in word.listed if sense.synset in synsets)
    is_usual = agreeing >= max(_MANY_USES, _NEARLY_ALL * counted)
    # The tagger confuses the near senses of a verb, and the ways to call a person.
    near = {relations.category(synset) for synset in synsets}
    near = near if word.pos == "v" else near & {"noun.person"}
    rivals = [s for s in word.shares if s in synsets or relations.category(s) not in near]
    least = _LIKELY if is_usual else _PROBABLE if is_common and word.pos == "v" else _CERTAIN
    uses = list(signature.sense_chances(word.word, word.pos))
    for chances in uses:
        found = dict(zip((sense.synset for sense in word.listed), chances, strict=False))
        meant, total = (sum(found.get(s, 0) for s in some) for some in (synsets, rivals))
        if meant < total * least:
            return False
    return is_common or bool(uses)


def _steps(
    one: Symbol, other: Symbol, first: _Word, second: _Word, signature: Signature
) -> Iterator[tuple[str, set[int], Box]]:
    """Each with the senses of the first word for which it holds."""
    text = f"{one.word} -> {other.word}"
    is_light = (
        other.pos == "v" and other.word in _LIGHT_VERBS and one.word not in ("own", "possess")
    )
    if not (is_light or one.word.replace("-", "_").partition("_")[0] in PRIVATIVE):
        synsets = first.under(second)
        if one.variant not in ("", "of_p"):  # The largest beagle is not the largest dog.
            synsets = second.usual & first.shares.keys()
        elif one.pos == "a":
            synsets |= first.linked(second, Relation.SIMILAR)
        yield text, synsets, implies([signature.general(one)], [signature.general(other)])
    if one.pos == "v":
        event = one("e1", "x1", "x3")
        entailed = implies([event], [other("e2", "x1", "x3")])
        yield text, first.linked(second, Relation.ENTAILMENT), entailed
        caused = implies([event, OBJECT("e1", "x2")], [other("e1", "x2", "x3")])
        text = f"{one.word} someone -> they {other.word}"
        yield text, first.linked(second, Relation.CAUSE), caused


def _opposites(one: Symbol, other: Symbol, signature: Signature) -> Iterator[Rule]:
    text, general = f"{one.word} -> not {other.word}", signature.general
    if one.variant in ("more", "as") and not one.indexed:
        formula = implies([one("x1", "x2")], [other("x2", "x1")])
        yield Rule(f"{one.word}, compared -> {other.word}, in reverse", WORDNET, formula)
    elif one.pos == "v":
        given = [one("e1", "x1", "x3"), OBJECT("e1", "x2")]
        then = [other("e2", "x1", "x3"), OBJECT("e2", "x2")]
        yield Rule(text, "opposites", implies(given, then, deny=True))
    elif not one.variant and one.word not in ("black", "white"):
        formula = implies([general(one)], [general(other)], deny=True)
        # One can be happy and unhappy at different times, or at home and at work.
        is_now = all(node.tense == "present" for node in signature.wanted if node.tense)
        uses = [node for node in signature.nodes if node.word in (one.word, other.word)]
        heads = (head for node in uses for head in (node, *node.sources(Role.ATTRIBUTE)))
        is_plain = is_now and not any(head.out(Role.MARKED) for head in heads)
        yield Rule(text, WORDNET if is_plain else "opposites", formula)
