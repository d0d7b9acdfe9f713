"""What WordNet says of the words at hand.

A step from one word to another must hold for the sense that the word has in its sentence. That is
its tagged sense where the form has senses. Otherwise the step must hold for most of the word's
uses, so that an ambiguous word such as *server* or *fire* leads nowhere, and the sense tagger must
not take the word for another kind of thing, as it does a computer's *mouse*.
"""

from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache
from itertools import permutations

from spacy_lfis.entailment.axioms.rules import WORDNET, Rule, Signature
from spacy_lfis.entailment.formulas import OBJECT, Symbol, implies
from spacy_lfis.lexicon import relations
from spacy_lfis.lexicon.modifiers import PRIVATIVE
from spacy_lfis.lexicon.relations import Relation
from spacy_lfis.lexicon.words import words

SURE, POSSIBLE = 0.6, 0.1
"""The shares of a word's uses for which a step must hold: by default, and under ``senses``."""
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

    def __init__(self, word: str, pos: str, tagged: frozenset[int]) -> None:
        self.pos, listed = pos, relations.senses(word, pos)
        plain = [sense for sense in listed if not relations.is_proper(sense)] or listed
        kinds = {sense: relations.category(sense.synset) for sense in plain}
        if "noun.food" in kinds.values():  # The banana plant is hardly another sense.
            plain = [sense for sense in plain if kinds[sense] != "noun.plant"]
        senses = [listed[n - 1] for n in sorted(tagged) if n <= len(listed)] or plain
        weights = [1 if tagged else s.uses + rank**-0.5 for rank, s in enumerate(senses, start=1)]
        self.shares = {s.synset: w / sum(weights) for s, w in zip(senses, weights, strict=True)}
        self.senses = senses[: 1 if word in _FIRST_SENSE_ONLY else None]
        self.usual = {
            s.synset for s in self.senses if self.shares[s.synset] >= POSSIBLE or s is senses[0]
        }
        self.above = {synset: relations.ancestors(synset) for synset in self.shares}
        above = frozenset().union(*self.above.values())
        self.reach = above.union(*(relations.linked(synset, *_STEPS) for synset in above))
        """Every synset that any step could lead to."""

    def share(self, other: "_Word", relation: Relation | None = None) -> float:
        """Of the uses that fall under the other word, or that reach it by a relation."""
        return sum(
            share
            for synset, share in self.shares.items()
            if not other.usual.isdisjoint(
                relations.linked(synset, relation) if relation else self.above[synset]
            )
        )

    def opposes(self, other: "_Word") -> bool:
        opposites = (n for synset in self.usual for n in relations.linked(synset, Relation.ANTONYM))
        return any(synset in other.shares for synset in opposites)


_word = lru_cache(maxsize=1 << 11)(_Word)


def includes(narrow: str, wide: str, pos: str) -> bool:
    entries = (_word(word, pos, frozenset()) for word in (narrow, wide))
    return _inclusion_share(narrow, wide, *entries) >= SURE


def _inclusion_share(narrow: str, wide: str, first: _Word, second: _Word) -> float:
    if narrow in _ALSO and wide != narrow:
        step = _ALSO[narrow]
        if step == wide or includes(step, wide, "n"):
            return 1
    # A verb's senses are finer than a noun's, and the commonest ones are often near.
    return first.share(second) + 0.05 * (first.pos == "v")


def word_rules(signature: Signature) -> Iterator[Rule]:
    tagged: defaultdict[tuple[str, str], set[int]] = defaultdict(set)
    for node in signature.nodes:
        tagged[node.word, node.pos].update([node.sense] if node.sense else [])
    alike: defaultdict[object, list[tuple[Symbol, _Word]]] = defaultdict(list)
    for symbol in (symbol for pos in "nvar" for symbol in signature.symbols(pos)):
        entry = _word(symbol.word, symbol.pos, frozenset(tagged[symbol.word, symbol.pos]))
        if entry.shares:
            alike[symbol._replace(word=""), signature.arity[symbol]].append((symbol, entry))
    is_now = all(node.tense == "present" for node in signature.wanted if node.tense)
    for entries in alike.values():
        for (one, first), (other, second) in permutations(entries, 2):
            if first.reach.isdisjoint(second.shares) and one.word not in _ALSO:
                continue
            steps = [*_inclusion(one, other, first, second, signature)]
            steps += _consequences(one, other, first, second) if one.pos == "v" else ()
            for step in steps:
                is_doubtful = step.source == WORDNET and _is_meant_otherwise(one, first, signature)
                yield step._replace(source="senses") if is_doubtful else step
            if one.pos in "av" and (first.opposes(second) or second.opposes(first)):
                yield from _opposites(one, other, is_now, signature)


def _is_meant_otherwise(symbol: Symbol, entry: _Word, signature: Signature) -> bool:
    """Senses are compared by lexicographer file, since the tagger often confuses finer ones."""
    kinds: defaultdict[str, float] = defaultdict(float)
    for synset, share in entry.shares.items():
        kinds[relations.category(synset)] += share
    rare = {kind for kind, share in kinds.items() if share < max(kinds.values())}
    senses = relations.senses(symbol.word, symbol.pos)
    numbers = signature.guessed_senses(symbol.word, symbol.pos) if rare else ()
    return any(relations.category(s.synset) in rare for n in numbers for s in senses[n - 1 : n])


def _source(share: float) -> Iterator[str]:
    if share >= POSSIBLE:
        yield WORDNET if share >= SURE else "senses"


def _inclusion(
    one: Symbol, other: Symbol, first: _Word, second: _Word, signature: Signature
) -> Iterator[Rule]:
    is_light = (
        other.pos == "v" and other.word in _LIGHT_VERBS and one.word not in ("own", "possess")
    )
    if is_light or one.word.replace("-", "_").partition("_")[0] in PRIVATIVE:
        return
    share = _inclusion_share(one.word, other.word, first, second)
    if one.variant not in ("", "of_p"):  # The largest beagle is not the largest dog.
        share = sum(first.shares.get(synset, 0) for synset in second.usual)
    elif one.pos == "a":
        share += first.share(second, Relation.SIMILAR)
    for source in _source(share):
        formula = implies([signature.general(one)], [signature.general(other)])
        yield Rule(f"{one.word} -> {other.word}", source, formula)


def _consequences(verb: Symbol, other: Symbol, first: _Word, second: _Word) -> Iterator[Rule]:
    event = verb("e1", "x1", "x3")
    for source in _source(first.share(second, Relation.ENTAILMENT)):
        formula = implies([event], [other("e2", "x1", "x3")])
        yield Rule(f"{verb.word} -> {other.word}", source, formula)
    causes = (
        share
        for synset, share in first.shares.items()
        if any(second.usual & {*relations.linked(n, Relation.CAUSE)} for n in first.above[synset])
    )
    for source in _source(sum(causes)):
        formula = implies([event, OBJECT("e1", "x2")], [other("e1", "x2", "x3")])
        yield Rule(f"{verb.word} someone -> they {other.word}", source, formula)


def _opposites(one: Symbol, other: Symbol, is_now: bool, signature: Signature) -> Iterator[Rule]:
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
        yield Rule(text, WORDNET if is_now else "opposites", formula)
