"""What WordNet says of the words at hand."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from functools import lru_cache

from spacy_lfis.inference.axioms.rules import WORDNET, Rule, Signature, rule
from spacy_lfis.inference.formulas import COMPOUND, OBJECT, OF, Symbol, implies
from spacy_lfis.inference.vocabulary import NON_SUBSECTIVE, PRIVATIVE, words
from spacy_lfis.lexicon import relations
from spacy_lfis.lexicon.relations import Relation, Sense
from spacy_lfis.lexicon.words import lexicon

Tagged = Mapping[tuple[str, str], set[int]]
"""The sense numbers that the forms give a word and its part of speech."""

# Nearly every verb has one of these above it in some sense, and their own meaning is in the rest.
_LIGHT_VERBS = words("be have do")
_LASTING = ("verb.emotion", "verb.competition", "verb.stative", "verb.cognition")
# WordNet files these polite or casual words below the plain ones.
_REGISTERS = {
    "woman": ("lady",),
    "man": ("guy", "gentleman", "bloke", "fellow"),
    "boy": ("lad", "kid"),
    "girl": ("kid",),
}
_MINGLING = words("black white")
_SEXES = words("man woman boy girl male female")


class _Entry:
    """One word's synsets, and those that they lead to."""

    def __init__(self, word: str, pos: str, tagged: frozenset[int]) -> None:
        listed = relations.senses(word, pos)
        given = tuple(listed[n - 1] for n in sorted(tagged) if n <= len(listed))
        self.senses = given or _usual_senses(word, pos, rare=False)
        self.rare_senses = given or _usual_senses(word, pos, rare=True)
        self.usual = {sense.synset for sense in self.senses}
        self.possible = {sense.synset for sense in self.rare_senses}
        self.above = self.usual.union(*map(relations.ancestors, self.usual))
        self.possibly_above = self.possible.union(*map(relations.ancestors, self.possible))
        self.similar = _linked(self.usual, Relation.SIMILAR) * (word not in NON_SUBSECTIVE)
        self.opposite = _linked(self.usual, Relation.ANTONYM)
        self.entailed = _linked(self.above, Relation.ENTAILMENT)
        self.caused = _linked(self.usual, Relation.CAUSE)
        self.opposable = self.usual | {sense.synset for sense in listed[: 2 * (pos == "v")]}
        self.kinds = set(map(relations.category, self.usual))
        terms = {term for n in self.above for term in relations.members(n) if term != word}
        self.heads = {term.rpartition("_")[2] for term in terms if "_" in term and pos == "n"}
        """A guitar is a musical instrument, and so an instrument."""

    def reach(self) -> set[int]:
        return self.possibly_above.union(self.similar, self.opposite, self.entailed, self.caused)


_entry = lru_cache(maxsize=1 << 12)(_Entry)


def _linked(synsets: set[int], relation: Relation) -> list[int]:
    return [other for synset in synsets for other in relations.linked(synset, relation)]


class Words:
    def __init__(self, signature: Signature, tagged: Tagged) -> None:
        self._signature = signature
        self._tagged = tagged

    def _of(self, symbol: Symbol) -> _Entry:
        return _entry(*symbol[:2], frozenset(self._tagged.get((symbol.word, symbol.pos), ())))

    def inclusion(self, narrow: Symbol, wide: Symbol) -> str | None:
        """The source of ``narrow -> wide``, if it has one."""
        if wide.pos == "v" and wide.word in _LIGHT_VERBS and narrow.word not in ("own", "possess"):
            return None
        if narrow.word.replace("-", "_").partition("_")[0] in PRIVATIVE:
            return None
        if wide.pos == "n" and wide.word in _REGISTERS.get(narrow.word, ()):
            return "senses"
        if {narrow.word, wide.word} <= _SEXES - {"male", "female"}:
            return None
        one, other = self._of(narrow), self._of(wide)
        # The largest beagle is not the largest dog, so other variants take synonyms only.
        is_absolute = narrow.variant in ("", "of_p")
        above, possibly = (
            (one.above, one.possibly_above) if is_absolute else (one.usual, one.possible)
        )
        if above & other.usual:
            return WORDNET
        is_near = not narrow.variant and not other.usual.isdisjoint(one.similar)
        is_headed = is_absolute and wide.word in one.heads and one.kinds & other.kinds
        is_rare = above & other.possible or possibly & other.usual
        return "senses" if is_rare or is_near or is_headed else None

    def rules(self) -> Iterator[Rule]:
        general = self._signature.general
        for one, other in self._pairs():
            if source := self.inclusion(one, other):
                formula = implies([general(one)], [general(other)])
                yield Rule(f"{one.word} -> {other.word}", source, formula)
            elif one.pos == "v":
                yield from self._consequences(one, other)
            if not self._of(other).opposable.isdisjoint(self._of(one).opposite):
                yield from self._opposites(one, other)
        yield from self._agents()

    def _pairs(self) -> Iterator[tuple[Symbol, Symbol]]:
        """Symbols that are used alike, and between whose words there is any path."""
        symbols = [symbol for pos in "nvar" for symbol in self._signature.symbols(pos)]
        uses = {s: (s._replace(word=""), self._signature.arity[s]) for s in symbols}
        index: defaultdict[object, list[Symbol]] = defaultdict(list)
        for symbol in symbols:
            entry = self._of(symbol)
            for key in (*entry.possible, *entry.opposable, symbol.word):
                index[uses[symbol], key].append(symbol)
        for symbol in symbols:
            entry = self._of(symbol)
            keys = (*entry.reach(), *entry.heads, *_REGISTERS.get(symbol.word, ()))
            others = {other for key in keys for other in index.get((uses[symbol], key), ())}
            yield from ((symbol, other) for other in sorted(others - {symbol}))

    def _consequences(self, verb: Symbol, other: Symbol) -> Iterator[Rule]:
        event, entry, senses = verb("e1", "x1", "x3"), self._of(verb), self._of(other).usual
        if not senses.isdisjoint(entry.entailed):
            formula = implies([event], [other("e2", "x1", "x3")])
            yield Rule(f"{verb.word} -> {other.word}", WORDNET, formula)
        if not senses.isdisjoint(entry.caused):
            formula = implies([event, OBJECT("e1", "x2")], [other("e2", "x2", "x3")])
            yield Rule(f"{verb.word} someone -> they {other.word}", WORDNET, formula)

    def _opposites(self, one: Symbol, other: Symbol) -> Iterator[Rule]:
        text = f"{one.word} -> not {other.word}"
        general = self._signature.general
        if one.variant in ("more", "as") and one.pos == "a" and not one.indexed:
            formula = implies([one("x1", "x2")], [other("x2", "x1")])
            yield Rule(f"{one.word}, compared -> {other.word}, in reverse", WORDNET, formula)
        elif one.pos == "v":
            if relations.category(self._of(one).senses[0].synset) in _LASTING:
                given = [one("e1", "x1", "x3"), other("e2", "x1", "x3")]
                is_transitive = lexicon().object_share.get(one.word, 0) >= 30
                then = [OBJECT("e1", "x2"), OBJECT("e2", "x2")] if is_transitive else given[1:]
                yield Rule(text, "opposites", implies(given[: 1 + is_transitive], then, deny=True))
        elif one.pos != "n" or (one.word in _SEXES and not one.variant):
            if one.variant[:2] != "er" and one.word not in _MINGLING:
                yield Rule(text, WORDNET, implies([general(one)], [general(other)], deny=True))

    def verbs_of(self, noun: Symbol, *categories: str) -> list[Symbol]:
        """The verbs at hand from which a noun derives, in a sense of one of the categories."""
        senses = (
            s for s in self._of(noun).rare_senses if relations.category(s.synset) in categories
        )
        found = (other for s in senses for other in relations.related(s, Relation.DERIVATION))
        verbs = dict.fromkeys(Symbol(other.word, "v") for other in found if other.pos == "v")
        return [verb for verb in verbs if verb in self._signature]

    def _agents(self) -> Iterator[Rule]:
        for noun in self._signature.symbols("n", ("", "of_p")):
            is_agent = noun.word.endswith(("er", "or", "ist"))
            for verb in self.verbs_of(noun, "noun.person") if is_agent else ():
                if not noun.variant:
                    yield rule("derivations", [verb("e1", "x1", "present")], [noun("x1")])
                    continue
                made = [verb("e1", "x1", "past"), OBJECT("e1", "x2")]
                related = [noun("x1", "x2"), noun._replace(variant="")("x1"), OF("x1", "x2")]
                if relations.category(self._of(verb).senses[0].synset) == "verb.creation":
                    yield rule(WORDNET, related[:1], made)
                    yield rule(WORDNET, made, related)


def _usual_senses(word: str, pos: str, rare: bool) -> tuple[Sense, ...]:
    """A rare sense is one of the first three, or one that WordNet's texts use more than once."""
    listed = relations.senses(word, pos)
    plain = [sense for sense in listed if not relations.is_proper(sense)] or listed
    common = {*relations.common_senses(word, pos), *plain[:1]}
    if rare and pos != "v":
        common.update(
            s
            for n, s in enumerate(plain)
            if s.uses > 1 or (n < 3 and (s.uses or plain[0].uses < 5))
        )
    return tuple(sense for sense in plain if sense in common)


def collocation_rules(signature: Signature) -> Iterator[Rule]:
    """A *little dog* is a dog, and a *hot dog* is none."""
    for noun in signature.symbols("n", ("", "of_p")):
        first, _, last = noun.word.rpartition("_")
        if not (first and relations.senses(noun.word, "n") and _is_headed(first, last)):
            continue
        head = noun._replace(word=last)
        text = f"{noun.word} -> {last}"
        yield Rule(
            text, WORDNET, implies([signature.general(noun)], [signature.general(head, noun)])
        )
        if noun.variant:
            continue
        readings = [[Symbol(first, "a")("x1")], [COMPOUND("x1", "x2"), Symbol(first, "n")("x2")]]
        for parts in readings:
            if parts[-1].symbol in signature or relations.senses(first, parts[-1].symbol.pos):
                yield Rule(f"{noun.word} -> {first}", WORDNET, implies([noun("x1")], parts))
                whole = implies([*parts, head("x1")], [noun("x1")])
                yield Rule(f"{first} {last} -> {noun.word}", WORDNET, whole)


@lru_cache(maxsize=1 << 12)
def _is_headed(first: str, last: str) -> bool:
    senses = [s for s in relations.senses(f"{first}_{last}", "n") if not relations.is_proper(s)]
    if first in NON_SUBSECTIVE or not senses:
        return not senses
    heads = {sense.synset for sense in relations.senses(last, "n")}
    usual = _usual_senses(last, "n", rare=True)
    kinds = {relations.category(sense.synset) for sense in usual}
    if any(heads & relations.ancestors(s.synset) - {s.synset} for s in senses):
        return True
    if any(sense.synset == other.synset for sense in senses for other in usual):
        return True
    is_same_kind = relations.category(senses[0].synset) in kinds
    return is_same_kind and bool(relations.senses(first, "a"))
