"""What WordNet says of the words at hand."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from spacy_lfis.doc.form import Predicate
from spacy_lfis.entailment.axioms.meanings import Meaning, meaning
from spacy_lfis.entailment.axioms.rules import WORDNET, Rule, Signature, rule
from spacy_lfis.entailment.formulas import OBJECT, OF, Symbol, implies
from spacy_lfis.entailment.vocabulary import PRIVATIVE, words
from spacy_lfis.lexicon import relations
from spacy_lfis.lexicon.relations import Relation
from spacy_lfis.lexicon.words import lexicon

# Nearly every verb has one of these above it in some sense, and their own meaning is in the rest.
_LIGHT_VERBS = words("be have do")
_LASTING = ("verb.emotion", "verb.competition", "verb.stative", "verb.cognition")
_YOUNG = words("child kid boy girl toddler baby puppy kitten cub")
_KIN = words("son daughter husband wife")
_POSTURES = words("sit stand lie")
_MINGLING = words("black white")
_PEOPLE = words("man woman boy girl")
_SEXES = _PEOPLE | words("male female")


class Words:
    def __init__(
        self, signature: Signature, predicates: Iterable[Predicate], is_scene: bool
    ) -> None:
        self._is_scene = is_scene
        self._signature = signature
        self._tagged: defaultdict[tuple[str, str], set[int]] = defaultdict(set)
        for word in predicates:
            if word.sense_number and word.pos:
                self._tagged[word.name.lower(), word.pos].add(word.sense_number)

    def _of(self, symbol: Symbol) -> Meaning:
        return meaning(*symbol[:2], frozenset(self._tagged.get((symbol.word, symbol.pos), ())))

    def inclusion(self, narrow: Symbol, wide: Symbol) -> str | None:
        """The source of ``narrow -> wide``, if it has one."""
        if wide.pos == "v" and wide.word in _LIGHT_VERBS and narrow.word not in ("own", "possess"):
            return None
        if narrow.word.replace("-", "_").partition("_")[0] in PRIVATIVE:
            return None
        if narrow.word in _SEXES and wide.word in _KIN | _PEOPLE:
            return None
        one, other = self._of(narrow), self._of(wide)
        # The largest beagle is not the largest dog, so other variants take synonyms only.
        is_absolute = narrow.variant in ("", "of_p")
        above, possibly = (
            (one.above, one.possibly_above) if is_absolute else (one.usual, one.possible)
        )
        if wide.word in _PEOPLE and other.first.isdisjoint(possibly):
            return None  # A soldier is a "man" only to an officer.
        if above & other.usual:
            return WORDNET if one.first_above & other.usual else "senses"
        is_near = not narrow.variant and not other.usual.isdisjoint(one.similar)
        is_headed = is_absolute and wide.word in one.heads and one.kinds & other.kinds
        is_rare = above & other.akin or possibly & other.usual
        if self._is_scene and is_absolute and narrow.pos in "nv":
            # Two captions of one scene leave little doubt about the sense.
            is_rare = is_rare or one.nearest & other.every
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
        if (young := Symbol("young", "a")) in self._signature:
            for noun in (n for n in self._signature.symbols("n", [""]) if n.word in _YOUNG):
                yield rule("senses", [noun("x1")], [young("x1")])

    def _pairs(self) -> Iterator[tuple[Symbol, Symbol]]:
        """Symbols that are used alike, and between whose words there is any path."""
        symbols = [symbol for pos in "nvar" for symbol in self._signature.symbols(pos)]
        uses = {s: (s._replace(word=""), self._signature.arity[s]) for s in symbols}
        index: defaultdict[object, list[Symbol]] = defaultdict(list)
        for symbol in symbols:
            entry = self._of(symbol)
            for key in (*entry.akin, *entry.every, *entry.opposable, symbol.word):
                index[uses[symbol], key].append(symbol)
        for symbol in symbols:
            entry = self._of(symbol)
            keys = (*entry.reach(), *entry.heads)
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
            formula = implies([other("x1", "x2")], [one("x2", "x1")])
            yield Rule(f"{other.word}, compared -> {one.word}, in reverse", WORDNET, formula)
        elif one.pos == "v":
            is_lasting = relations.category(self._of(one).senses[0].synset) in _LASTING
            if (is_lasting or self._is_scene) and one.word not in _POSTURES:
                given = [one("e1", "x1", "x3"), other("e2", "x1", "x3")]
                is_transitive = lexicon().object_share.get(one.word, 0) >= 30
                then = [OBJECT("e1", "x2"), OBJECT("e2", "x2")] if is_transitive else given[1:]
                yield Rule(text, "opposites", implies(given[: 1 + is_transitive], then, deny=True))
        elif one.pos != "n" or (one.word in _SEXES and not one.variant):
            if one.variant[:2] != "er" and one.word not in _MINGLING:
                yield Rule(text, WORDNET, implies([general(one)], [general(other)], deny=True))

    def verbs_of(self, noun: Symbol, *categories: str) -> list[Symbol]:
        """The verbs at hand from which a noun derives, in a sense of one of the categories."""
        if noun.variant not in ("", "of_p"):
            return []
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
