"""What prepositions say of one another, and of the verbs that mean the same."""

from collections.abc import Iterator, Sequence
from itertools import permutations, product

from spacy_lfis.entailment.axioms.meanings import is_a
from spacy_lfis.entailment.axioms.rules import LOGIC, Rule, Signature, rule
from spacy_lfis.entailment.formulas import IN, OBJECT, OF, REAL, WITH, Symbol, implies, is_event
from spacy_lfis.entailment.scope.phrases import Phrase
from spacy_lfis.entailment.vocabulary import COLOURS, words

_INCLUDED = {
    "inside": "in", "within": "in", "inside_of": "in", "onto": "on", "upon": "on", "atop": "on",
    "on_top_of": "on", "beside": "next_to near by", "next_to": "beside near by",
    "alongside": "beside next_to near", "beneath": "under below", "underneath": "under below",
    "under": "below beneath", "toward": "towards", "towards": "toward", "amid": "among",
    "amongst": "among", "out_of": "from", "off": "from", "outside": "out_of", "near": "by",
}  # fmt: skip
_INCLUDED_IN_A_SCENE = {
    "into": "in", "through": "in", "against": "near by", "in_front_of": "near", "along": "on",
    "across": "on",
}  # fmt: skip
_PLACES = words(
    "in on at near by beside next_to under behind in_front_of inside outside over above below "
    "along across through around among between against"
)
_COMPANY = words("with for from to into during")
_FROM_AFAR = words("look watch see stare gaze point aim photograph film hear")
_TRAVELLING = words("run walk swim fly wade hike drive ride race move")
_PATHS = {"climb": "up down", "ride": "on in", "jump": "over", "leap": "over", "cross": "over"}
_OUTDOORS = words("geological_formation tract road path body_of_water vegetation grass snow sand")
_WORN = words("clothing footwear spectacles jewelry")
_HAVING = words("have own hold carry")
_RECIPIENT, _TO, _NEAR = Symbol("indirect_object"), Symbol("to", "p"), Symbol("near", "p")
_GIVING = words(
    "give send hand pass offer show sell lend tell bring throw deliver award pay teach feed serve"
)


def preposition_rules(signature: Signature, is_scene: bool) -> Iterator[Rule]:
    included = _INCLUDED | (_INCLUDED_IN_A_SCENE if is_scene else {})
    for preposition in signature.symbols("p", [""]):
        for word in included.get(preposition.word, "").split():
            if (wider := Symbol(word, "p")) in signature:
                formula = implies([preposition("x1", "x2")], [wider("x1", "x2")])
                yield Rule(f"{preposition.word} -> {word}", "prepositions", formula)
    if is_scene and IN in signature and (through := Symbol("through", "p")) in signature:
        for verb in (verb for verb in signature.symbols("v") if verb.word in _TRAVELLING):
            given = [verb("e1", "x1", "present"), IN("e1", "x2")]
            yield rule("prepositions", given, [through("e1", "x2")])
    yield from _distances(signature)
    yield from _roles(signature)
    yield from _surroundings(signature)
    yield from _wearing(signature)


def _distances(signature: Signature) -> Iterator[Rule]:
    """*Close to* and *far from*, as adjectives or as adverbs."""
    for word, preposition in (("close", _TO), ("far", Symbol("from", "p"))):
        adjective, adverb = Symbol(word, "a", f"{preposition.word}_p"), Symbol(word, "r")
        readings = [[adjective("x1", "x2")], [adverb("x1"), preposition("x1", "x2")]]
        readings += [
            [adverb("e1"), preposition("x1", "x2"), Symbol("be", "v")("e1", "x1", "present")]
        ]
        for parts in readings:
            if _NEAR in signature and parts[0].symbol in signature:
                yield rule("prepositions", [_NEAR("x1", "x2")], parts, deny=word == "far")
                if word == "close":
                    yield rule("prepositions", parts, [_NEAR("x1", "x2")])


def _roles(signature: Signature) -> Iterator[Rule]:
    """*Gave it to Bo* and *gave Bo it*; *rode on a horse* and *rode a horse*."""
    for verb in signature.symbols("v"):
        event = verb("e1", "x1", "x3")
        pairs = [
            ("prepositions", OBJECT, Symbol(word, "p"))
            for word in _PATHS.get(verb.word, "").split()
        ]
        pairs += [(LOGIC, _RECIPIENT, _TO)] * (verb.word in _GIVING)
        for source, role, preposition in pairs:
            if role in signature and preposition in signature:
                yield rule(source, [event, preposition("e1", "x2")], [role("e1", "x2")])
                if verb.word != "climb":
                    yield rule(source, [event, role("e1", "x2")], [preposition("e1", "x2")])


def _surroundings(signature: Signature) -> Iterator[Rule]:
    """*In a field* is outdoors, and *in a kitchen* indoors."""
    for adverb in signature.symbols("r", [""]):
        kinds = {
            "outdoors": _OUTDOORS,
            "outside": _OUTDOORS,
            "indoors": {"room"},
            "inside": {"room"},
        }
        places = [n for n in signature.symbols("n", [""]) if is_a(n, kinds.get(adverb.word, ()))]
        for place, preposition in product(places, signature.symbols("p", [""])):
            if preposition.word in ("in", "on", "at", "through", "across", "along"):
                yield rule("prepositions", [preposition("x1", "x2"), place("x2")], [adverb("x1")])


def _wearing(signature: Signature) -> Iterator[Rule]:
    """One is *in* or *with* what one wears, and in a blue coat one is *in blue*."""
    wear, dress = Symbol("wear", "v"), Symbol("dress", "v")
    ways = [[preposition("x1", "x2")] for preposition in (IN, WITH) if preposition in signature]
    if wear in signature:
        wearing = [wear("e1", "x1", "present"), OBJECT("e1", "x2")]
        yield from (rule("prepositions", wearing, way) for way in ways)
        ways.append(wearing)
    if dress in signature and IN in signature:
        dressed = [dress("e2", "x3", "present"), OBJECT("e2", "x1"), IN("e2", "x2")]
        yield from (rule("prepositions", dressed, way) for way in ways)
        ways.append(dressed)
    nouns = signature.symbols("n", [""])
    for garment in (noun for noun in nouns if noun.word in COLOURS or is_a(noun, _WORN)):
        for given, then in permutations(ways, 2):
            if len(given) == 1 or len(then) == 3:
                yield rule("prepositions", [*given, garment("x2"), REAL("x1")], then)
        for colour in (noun for noun in nouns if noun.word in COLOURS):
            if (adjective := colour._replace(pos="a")) in signature:
                yield rule("prepositions", [garment("x1"), adjective("x1")], [colour("x1")])


def possession_rules(signature: Signature, phrases: Sequence[Phrase]) -> Iterator[Rule]:
    """*Ada's dog*, *Ada has a dog* and *Ada with a dog*."""
    owned = dict.fromkeys(p.noun for p in phrases if p.possessed and p.noun and not p.noun.variant)
    verbs = (
        atom for atom in signature.atoms if atom.symbol.pos == "v" and atom.symbol.word in _HAVING
    )
    for verb, tense in dict.fromkeys((atom.symbol, atom.args[2]) for atom in verbs):
        having = [verb("e1", "x2", tense), OBJECT("e1", "x1")]
        if WITH in signature and tense == "present":
            yield rule("possession", having, [WITH("x2", "x1")])
        for noun in owned if verb.word in ("have", "own") and tense in ("present", "past") else ():
            whose = noun._replace(variant="of_p")("x1", "x2")
            yield rule("possession", [*having, noun("x1")], [whose, OF("x1", "x2")])
            if verb.word == "have":
                yield rule("possession", [whose], having)


def attachment_rules(signature: Signature, is_scene: bool) -> Iterator[Rule]:
    """Only for a preposition that hangs on a verb in one place and on a noun in another."""
    prepositions = signature.symbols("p", [""])
    for preposition in prepositions:
        owners = {is_event(a.args[0]) for a in signature.atoms if a.symbol == preposition}
        word = preposition.word
        if len(owners) < 2 or word not in _PLACES | _COMPANY:
            continue
        text = f"{word}: of an event, or of what takes part"
        of_event, of_thing = preposition("e1", "x2"), preposition("x1", "x2")
        roles = [OBJECT("e1", "x1")]
        if is_scene:
            roles += [other("e1", "x1") for other in prepositions if other != OF]
            verbs = (verb for verb in signature.symbols("v") if verb.word not in _FROM_AFAR)
            roles += [verb("e1", "x1", "present") for verb in verbs if word in _PLACES | {"with"}]
        for role in roles:
            yield Rule(text, "attachment", implies([role, of_thing], [of_event]))
            if role.symbol != preposition:
                yield Rule(text, "attachment", implies([role, of_event], [of_thing]))
