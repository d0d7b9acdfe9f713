"""Words made from other words: *capture*, *surfer*, *running*, *former nurse*."""

from collections.abc import Iterator, Sequence
from itertools import product

from spacy_lfis.entailment.axioms.rules import LOGIC, WORDNET, Rule, Signature, rule
from spacy_lfis.entailment.axioms.words import Words
from spacy_lfis.entailment.formulas import IN, OBJECT, OF, REAL, WITH, Symbol, implies
from spacy_lfis.entailment.scope.phrases import Clause, Phrase
from spacy_lfis.entailment.vocabulary import COLOURS, ERGATIVE, PRIVATIVE, words
from spacy_lfis.lexicon.words import lexicon

_TAKES_PLACE = words("after during since because_of despite following due_to")
_HAPPENING = words("happen occur take_place")
_EVENT_KINDS = ("noun.act", "noun.event", "noun.process")
_LIGHT_VERBS = words("make take do perform")
_DYEING = words("dye paint color colour")
_ATTRIBUTES = words("size color colour")


def event_noun_rules(
    known: Words, clauses: Sequence[Clause], cast: dict[Phrase, str]
) -> Iterator[Rule]:
    """*The capture ended the war* tells of a capturing, as *feared the capture* does not."""
    for clause in clauses:
        if not (clause.asserted and clause.tense == "past") or clause.negated:
            continue
        found = [link.target for link in clause.links() if link.word in _TAKES_PLACE]
        found += [clause.subject] * (clause.topic is clause.subject and clause.verb.word != "be")
        for phrase in found:
            if isinstance(phrase, Phrase) and phrase.noun and phrase in cast:
                for verb in known.verbs_of(phrase.noun, *_EVENT_KINDS):
                    yield from _as_verb(phrase, phrase.noun, verb, cast)


def _as_verb(phrase: Phrase, noun: Symbol, verb: Symbol, cast: dict[Phrase, str]) -> Iterator[Rule]:
    """A genitive is the agent beside an *of*. Alone, it may be either, and so is neither."""
    event = cast[phrase]
    links = [link for modifier in phrase.modifiers for link in modifier.links]
    terms = {
        k.word: cast[k.target] for k in links if isinstance(k.target, Phrase) and k.target in cast
    }
    if lexicon().object_share.get(verb.word, 50) < 30:
        agent, patient = terms.get("of") or terms.get("'s"), None
    else:
        patient = terms.get("of")
        agent = terms.get("by") or (patient and terms.get("'s"))
    then = [verb(event, agent or "x1", "past"), *([OBJECT(event, patient)] if patient else [])]
    yield Rule(f"the {noun.word} -> {verb.word}", WORDNET, implies([noun(event)], then))


def verb_noun_rules(known: Words, signature: Signature) -> Iterator[Rule]:
    """Where Montreal was captured, the capture of Montreal took place."""
    happening = [verb for verb in signature.symbols("v") if verb.word in _HAPPENING]
    for noun in signature.symbols("n", ["of_p"]) if happening else ():
        for verb in known.verbs_of(noun._replace(variant=""), *_EVENT_KINDS):
            is_transitive = lexicon().object_share.get(verb.word, 50) >= 30
            given = [verb("e1", "x1", "past"), *[OBJECT("e1", "x2")] * is_transitive]
            about = "x2" if is_transitive else "x1"
            then = [REAL("e1"), noun._replace(variant="")("e1"), noun("e1", about), OF("e1", about)]
            then += [happen("e1", "e1", "past") for happen in happening]
            yield Rule(f"{verb.word} -> the {noun.word}", WORDNET, implies(given, then))


def light_verb_rules(known: Words, signature: Signature) -> Iterator[Rule]:
    """Who makes a jump jumps, and who takes a walk walks."""
    light = [verb for verb in signature.symbols("v") if verb.word in _LIGHT_VERBS]
    for support, noun in product(light, signature.symbols("n", [""])):
        for verb in known.verbs_of(noun, *_EVENT_KINDS, "noun.communication"):
            if lexicon().object_share.get(verb.word, 50) < 70 and verb != support:
                given = [support("e1", "x1", "x3"), OBJECT("e1", "x2"), noun("x2")]
                yield rule("derivations", given, [verb("e1", "x1", "x3")])


def covering_rules(signature: Signature) -> Iterator[Rule]:
    """*Snowy* is covered in snow or full of it."""
    cover, full = Symbol("cover", "v"), Symbol("full", "a", "of_p")
    ways = [[full._replace(variant="")("x1"), full("x1", "x2")]] * (full in signature)
    if cover in signature:
        ways += [[cover("e1", "x2", "present"), OBJECT("e1", "x1")]]
        covered = [cover("e1", "x3", "present"), OBJECT("e1", "x1")]
        ways += [[*covered, word("e1", "x2")] for word in (IN, WITH) if word in signature]
    for noun, way in product(signature.symbols("n", [""]), ways):
        stems = (noun.word, noun.word.removesuffix("e"), noun.word + noun.word[-1])
        for adjective in dict.fromkeys(Symbol(f"{stem}y", "a") for stem in stems):
            if adjective in signature:
                yield rule("derivations", [*way, noun("x2")], [adjective("x1")])
                yield rule("derivations", [adjective("x1")], [*way, noun("x2"), REAL("x2")])


def participle_rules(signature: Signature) -> Iterator[Rule]:
    for verb in signature.symbols("v"):
        stems = (verb.word, verb.word.removesuffix("e"), verb.word + verb.word[-1])
        for stem in dict.fromkeys(stems):
            doing, active = verb("e1", "x1", "present"), Symbol(f"{stem}ing", "a")
            if active in signature:
                is_undergone = verb.word in ERGATIVE
                given = (
                    [verb("e1", "x2", "present"), OBJECT("e1", "x1")] if is_undergone else [doing]
                )
                yield rule("derivations", given, [active("x1")])
            passive = Symbol(f"{stem}ed", "a")
            for tense in ("present", "past") if passive in signature else ():
                done = [verb("e1", "x2", tense), OBJECT("e1", "x1")]
                yield rule("derivations", done, [passive("x1")])


def quality_rules(signature: Signature) -> Iterator[Rule]:
    """*Of large size* is large, and so is *dyed blue* blue."""
    nouns = signature.symbols("n", [""])
    for adjective in signature.symbols("a", [""]):
        for attribute in (noun for noun in nouns if noun.word in _ATTRIBUTES and OF in signature):
            parts = [OF("x1", "x2"), attribute("x2"), adjective("x2")]
            yield rule("derivations", parts, [adjective("x1")])
        colour = adjective._replace(pos="n")
        for verb in signature.symbols("v") if adjective.word in COLOURS else ():
            if verb.word in _DYEING:
                done = [verb("e1", "x2", "present"), OBJECT("e1", "x1")]
                for how in (
                    [IN("e1", "x4"), colour("x4")],
                    [adjective._replace(indexed=True)("e1", "x1")],
                ):
                    yield rule("derivations", [*done, *how], [adjective("x1")])


def called_rules(signature: Signature) -> Iterator[Rule]:
    for noun in signature.symbols("n"):
        called = noun.variant.split("_")
        if called[0] == "called" and called[-1] in PRIVATIVE and len(called) == 2:
            yield rule(LOGIC, [noun("x1")], [noun._replace(variant="")("x1")], deny=True)
        # An alleged car thief is an alleged thief, but a fake gold watch may be a real watch.
        is_loose = (
            called[0] == "called" and called[-1] != "p" and called[1] not in PRIVATIVE - {"former"}
        )
        if is_loose and (wider := noun._replace(variant=f"called_{called[1]}")) != noun:
            yield rule(LOGIC, [noun("x1")], [wider("x1")])
