"""Axioms that hold as a rule, and not always. Each has the name of its assumption."""

from collections.abc import Iterator, Sequence
from itertools import combinations

from spacy_lfis.inference.axioms.rules import WORDNET, Rule, Signature, rule
from spacy_lfis.inference.formulas import (
    COMPOUND,
    EQUALS,
    OBJECT,
    OF,
    PARTICULAR,
    PERSON,
    REAL,
    Box,
    Symbol,
    implies,
    is_event,
)
from spacy_lfis.inference.scope.phrases import Force, Phrase
from spacy_lfis.inference.vocabulary import words
from spacy_lfis.lexicon import relations

_INCLUDED = {
    "inside": "in", "within": "in", "inside_of": "in", "into": "in", "onto": "on", "upon": "on",
    "atop": "on", "on_top_of": "on", "beside": "next_to near by", "next_to": "beside near by",
    "alongside": "beside next_to near", "beneath": "under below", "underneath": "under below",
    "under": "below beneath", "toward": "towards", "towards": "toward", "amid": "among",
    "amongst": "among", "out_of": "from", "outside": "out_of", "near": "by",
}  # fmt: skip
_PLACES = words(
    "in on at near by beside next_to under behind in_front_of inside outside over above below "
    "along across through around among between against"
)
_COMPANY = words("with for from to into during")
_DIRECTIONS = words("up down around about along away back over out off in across through")
_GROUPS = words(
    "group crowd team herd flock pack bunch pair couple band gang troop swarm party family piece "
    "slice bit chunk"
)
_VESSELS = words("bowl glass cup bottle plate pot can jar mug spoonful")
_EMPTYING = words("eat drink sip swallow pour stir cook boil add")
_MOST_NAMES = 40


def assumed_rules(
    signature: Signature, phrases: Sequence[Phrase], is_scene: bool
) -> Iterator[Rule]:
    yield from _attachment(signature, is_scene)
    yield from _compounds(signature)
    yield from _participles(signature)
    yield from _names(signature, phrases)
    for preposition in signature.symbols("p", [""]):
        for word in _INCLUDED.get(preposition.word, "").split():
            if (wider := Symbol(word, "p")) in signature and (
                is_scene or preposition.word != "into"
            ):
                formula = implies([preposition("x1", "x2")], [wider("x1", "x2")])
                yield Rule(f"{preposition.word} -> {word}", "prepositions", formula)
    for group in signature.symbols("n", ["of_p"]):
        if group.word in _GROUPS:
            yield from _members(group, signature)
        elif group.word in _VESSELS:
            for verb in (verb for verb in signature.symbols("v") if verb.word in _EMPTYING):
                given = [group("x1", "x2"), verb("e1", "x3", "x4"), OBJECT("e1", "x1")]
                yield Rule(
                    f"a {group.word} of it -> it", "groups", implies(given, [OBJECT("e1", "x2")])
                )
    yield from _wearing(signature)
    if (near := Symbol("near", "p")) in signature and (
        far := Symbol("far", "a", "from_p")
    ) in signature:
        yield rule("prepositions", [near("x1", "x2")], [far("x1", "x2")], deny=True)
    have = Symbol("have", "v")
    owned = dict.fromkeys(p.noun for p in phrases if p.possessed and p.noun and not p.noun.variant)
    for noun in owned if have in signature else ():
        for tense in dict.fromkeys(a.args[2] for a in signature.atoms if a.symbol == have):
            if tense in ("present", "past"):
                given = noun._replace(variant="of_p")("x1", "x2")
                yield rule("possession", [given], [have("e1", "x2", tense), OBJECT("e1", "x1")])


def _members(group: Symbol, signature: Signature) -> Iterator[Rule]:
    """For each verb, role and preposition that is said of such a group."""
    terms = {atom.args[0] for atom in signature.atoms if atom.symbol == group}
    uses = (
        (symbol, position)
        for symbol, args in signature.atoms
        for position, term in enumerate(args[:2])
        if term in terms and not (symbol.indexed or symbol.variant) and symbol != OF
    )
    for symbol, position in dict.fromkeys(uses):
        if symbol.pos in ("v", "p") or symbol == OBJECT:
            args = list(signature.general(symbol).args)
            given = [group(args[position], "x9"), symbol(*args)]
            args[position] = "x9"
            yield Rule(f"a {group.word} of them -> they", "groups", implies(given, [symbol(*args)]))


def _wearing(signature: Signature) -> Iterator[Rule]:
    if (wear := Symbol("wear", "v")) not in signature:
        return
    wearing = [wear("e1", "x1", "present"), OBJECT("e1", "x2")]
    for preposition in (p for word in ("in", "with") if (p := Symbol(word, "p")) in signature):
        yield rule("prepositions", wearing, [preposition("x1", "x2")])
    for noun in signature.symbols("n", [""]):
        if "clothing" in relations.hypernyms(noun.word, "n") and Symbol("in", "p") in signature:
            given = [Symbol("in", "p")("x1", "x2"), noun("x2"), REAL("x1")]
            yield rule("prepositions", given, wearing)


def _attachment(signature: Signature, is_scene: bool) -> Iterator[Rule]:
    """Only for a preposition that hangs on a verb in one place and on a noun in another."""
    for preposition in signature.symbols("p", [""]):
        owners = {is_event(a.args[0]) for a in signature.atoms if a.symbol == preposition}
        word = preposition.word
        if len(owners) < 2 or word not in _PLACES | _COMPANY:
            continue
        text = f"{word}: of an event, or of what takes part"
        of_event, of_thing, role = (
            preposition("e1", "x2"),
            preposition("x1", "x2"),
            OBJECT("e1", "x1"),
        )
        yield Rule(text, "attachment", implies([role, of_thing], [of_event]))
        yield Rule(text, "attachment", implies([role, of_event], [of_thing]))
        for other in (
            signature.symbols("p", [""]) if word in ("in", "at", "on") and is_scene else ()
        ):
            if other != OF:
                yield Rule(text, "attachment", implies([other("e1", "x1"), of_thing], [of_event]))
            if other not in (OF, preposition):
                yield Rule(text, "attachment", implies([other("e1", "x1"), of_event], [of_thing]))
        for verb in signature.symbols("v") if word in _PLACES and is_scene else ():
            event = verb("e1", "x1", "present")
            yield Rule(text, "attachment", implies([event, of_event], [of_thing]))
            yield Rule(text, "attachment", implies([event, of_thing], [of_event]))


def _compounds(signature: Signature) -> Iterator[Rule]:
    if COMPOUND in signature:
        modifying = {atom.args[1] for atom in signature.atoms if atom.symbol == COMPOUND}
        nouns = [
            a.symbol for a in signature.atoms if a.symbol.pos == "n" and a.args[-1] in modifying
        ]
        for noun in dict.fromkeys(noun for noun in nouns if not noun.variant):
            parts = [COMPOUND("x1", "x2"), noun("x2")]
            if (adjective := noun._replace(pos="a")) in signature:
                yield rule("compounds", parts, [adjective("x1")])
                yield rule("compounds", [adjective("x1")], parts)
            for preposition in (OF, Symbol("for", "p")):
                if preposition in signature:
                    yield rule("compounds", [preposition("x1", "x2"), noun("x2")], parts[:1])
            if (make := Symbol("make", "v")) in signature:
                made = [make("e1", "x3", "x4"), OBJECT("e1", "x1"), OF("e1", "x2"), noun("x2")]
                yield rule("compounds", made, parts[:1])
    for verb in signature.symbols("v"):
        word, _, particle = verb.word.partition("_")
        if particle not in _DIRECTIONS or (base := Symbol(word, "v")) not in signature:
            continue
        whole, plain = verb("e1", "x1", "x3"), base("e1", "x1", "x3")
        if (preposition := Symbol(particle, "p")) in signature:
            parts = [plain, preposition("e1", "x2")]
            yield rule("compounds", [whole, OBJECT("e1", "x2")], parts)
            yield rule("compounds", parts, [whole, OBJECT("e1", "x2")])
        if _keeps_its_meaning(verb.word, word):
            yield Rule(f"{verb.word} -> {word}", "compounds", implies([whole], [plain]))


def _keeps_its_meaning(phrasal: str, verb: str) -> bool:
    """*Climb up* and *chop up*, but not *give up*."""
    whole, plain = (relations.senses(word, "v")[:1] for word in (phrasal, verb))
    kinds = {relations.category(sense.synset) for sense in (*whole, *plain)}
    return kinds in ({"verb.motion"}, {"verb.contact"})


def _participles(signature: Signature) -> Iterator[Rule]:
    for verb in signature.symbols("v"):
        stems = (verb.word, verb.word.removesuffix("e"), verb.word + verb.word[-1])
        for stem in dict.fromkeys(stems):
            if (active := Symbol(f"{stem}ing", "a")) in signature:
                yield rule("derivations", [verb("e1", "x1", "present")], [active("x1")])
            if (passive := Symbol(f"{stem}ed", "a")) in signature:
                for tense in ("present", "past"):
                    done = [verb("e1", "x2", tense), OBJECT("e1", "x1")]
                    yield rule("derivations", done, [passive("x1")])


def _names(signature: Signature, phrases: Sequence[Phrase]) -> Iterator[Rule]:
    named = [p for p in phrases if p.name and not (p.antecedent or p.date)]
    proper = list(dict.fromkeys(p.name for p in named if p.name and not p.pronoun))
    for name in dict.fromkeys(p.name for p in named if p.name and p.pronoun not in ("it", "they")):
        senses = [s for s in relations.senses(name, "n")[:1] if relations.is_proper(s)]
        places = [s.synset for s in senses if relations.category(s.synset) == "noun.location"]
        for noun in signature.symbols("n", [""]):
            kinds = {sense.synset for sense in relations.common_senses(noun.word, "n")}
            if any(kinds & relations.ancestors(place) for place in places):
                yield rule(WORDNET, [], [noun(name)])
        if PERSON in signature and not places and (name.startswith("I_") or not name.isupper()):
            yield rule("names", [], [PERSON(name)])
    if EQUALS in signature:
        for one, other in combinations(proper[:_MOST_NAMES], 2):
            if set(one.split("_")).isdisjoint(other.split("_")):
                formula = Box()
                formula.negation().conditions.append(EQUALS(one, other))
                yield Rule(f"{one} is not {other}", "names", formula)


def generic_rules(signature: Signature, terms: dict[Phrase, str]) -> Iterator[Rule]:
    if PARTICULAR in signature:
        definite = (term for phrase, term in terms.items() if phrase.force is Force.DEFINITE)
        for term in dict.fromkeys(definite):
            yield Rule(f"{term} is no exception", "generics", implies([], [PARTICULAR(term)]))
