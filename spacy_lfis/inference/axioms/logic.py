"""What follows from the meaning of numbers, dates, comparatives and a few constructions."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import pairwise, permutations
from math import inf

from spacy_lfis.inference.axioms.rules import LOGIC, WORDNET, Rule, Signature, rule
from spacy_lfis.inference.axioms.words import Words
from spacy_lfis.inference.formulas import EQUALS, OBJECT, OF, OUTNUMBERS, REAL, Symbol, implies
from spacy_lfis.inference.scope.phrases import Clause, Phrase
from spacy_lfis.inference.scope.quantities import A_FEW, MANY
from spacy_lfis.inference.values import Date
from spacy_lfis.inference.vocabulary import PRIVATIVE, words
from spacy_lfis.lexicon.words import lexicon

_Point = tuple[Fraction | float, int]
"""A value, and -1 or 1 for just below or above it."""

_FEW = 12
"""Up to so many numbers or dates, each pair gets an axiom that tells the two apart."""
_GIVING = words("give send hand pass offer show sell lend tell bring throw deliver award pay teach")
_ONCE = words("bear die found invent write build compose")
_DURATIONS = words("second minute hour day week month year decade century")
_TAKES_PLACE = words("after during since because_of despite following due_to")
IN, ON, BEFORE, AFTER = (Symbol(word, "p") for word in ("in", "on", "before", "after"))


def amount_rules(signature: Signature) -> Iterator[Rule]:
    ranges = {s: r for s in signature.symbols("num") if (r := _range(s))}
    for (one, (low, high)), (other, (least, most)) in permutations(ranges.items(), 2):
        if least <= low and high <= most:
            yield rule(LOGIC, [one("x1")], [other("x1")])
        elif high < least and (one.variant or other.variant or len(ranges) <= _FEW):
            yield rule(LOGIC, [one("x1")], [other("x1")], deny=True)
        if OUTNUMBERS in signature and most == (inf, 0) and least[0] <= low[0] + 1:
            yield rule(LOGIC, [OUTNUMBERS("x1", "x2"), one("x2")], [other("x1")])
    two = Symbol("2", "num", "at_least")
    scale = [s for s in (MANY, Symbol("several", "a"), A_FEW, two) if s in signature]
    for more, fewer in pairwise(scale):
        yield rule(LOGIC, [more("x1")], [fewer("x1")])
    if OUTNUMBERS in signature and two in signature:
        yield rule(LOGIC, [OUTNUMBERS("x1", "x2")], [two("x1")])


def _range(amount: Symbol) -> tuple[_Point, _Point] | None:
    if amount.variant not in ("", "at_least", "more_than", "at_most", "less_than"):
        return None
    value = Fraction(amount.word)
    low = (
        (-inf, 0)
        if amount.variant in ("at_most", "less_than")
        else (value, amount.variant == "more_than")
    )
    high = (
        (inf, 0)
        if amount.variant in ("at_least", "more_than")
        else (value, -(amount.variant == "less_than"))
    )
    return low, high


def date_rules(signature: Signature, phrases: Sequence[Phrase]) -> Iterator[Rule]:
    dates: dict[str, Date] = {p.name: p.date for p in phrases if p.name and p.date}
    during = [p for word in ("in", "on", "during") if (p := Symbol(word, "p")) in signature]
    said = {(atom.symbol, atom.args[-1]) for atom in signature.atoms}
    for name in dates:
        for one, other in permutations(during, 2):
            yield rule(LOGIC, [one("x1", name)], [other("x1", name)])
    for (name, day), (other_name, other_day) in permutations(dates.items(), 2):
        pairs = [(within, within) for within in during[:1] if day.within(other_day)]
        if day.precedes(other_day):
            pairs += [(p, BEFORE) for p in (*during[:1], BEFORE)]
        if other_day.precedes(day):
            pairs += [(p, AFTER) for p in (*during[:1], AFTER)]
        for given, then in pairs:
            if given in signature and ((then, other_name) in said or then in during):
                yield rule(LOGIC, [given("x1", name)], [then("x1", other_name)])
        if not (day.precedes(other_day) and during) or len(dates) > _FEW:
            continue
        for verb in (verb for verb in signature.symbols("v") if verb.word in _ONCE):
            first, second = (
                [verb(event, "x1", "past"), during[0](event, when)]
                if verb.word == "die"
                else [verb(event, agent, "past"), OBJECT(event, "x1"), during[0](event, when)]
                for event, agent, when in (("e1", "x2", name), ("e2", "x3", other_name))
            )
            yield rule("time", first, second, deny=True)


def order_rules(signature: Signature, clauses: Sequence[Clause]) -> Iterator[Rule]:
    # What lasts may begin before another thing and still outlast it.
    if not any(clause.progressive or clause.predicatives for clause in clauses):
        if BEFORE in signature and AFTER in signature:
            yield rule(LOGIC, [BEFORE("e1", "e2")], [AFTER("e2", "e1")])
            yield rule(LOGIC, [AFTER("e1", "e2")], [BEFORE("e2", "e1")])
        has_details = {c.verb for c in clauses if c.roles or len(c.modifiers) > 1}
        for verb in dict.fromkeys(c.verb for c in clauses if c.verb not in has_details):
            for order in (order for order in (BEFORE, AFTER) if order in signature):
                same = [verb("e2", "x1", "past"), verb("e3", "x1", "past")]
                yield rule(
                    "time", [order("e1", "e2"), *same, order("e3", "e4")], [order("e1", "e4")]
                )
    if (lasting := Symbol("for", "p")) in signature:
        amounts = sorted(signature.symbols("num", [""]), key=lambda amount: Fraction(amount.word))
        for unit in (noun for noun in signature.symbols("n", [""]) if noun.word in _DURATIONS):
            for less, more in pairwise(amounts):
                whole = [lasting("e1", "x1"), unit("x1"), more("x1")]
                yield rule("time", whole, [lasting("e1", "x2"), unit("x2"), less("x2"), REAL("x2")])


def comparison_rules(signature: Signature) -> Iterator[Rule]:
    """Adds the comparative that a superlative or an *as … as* needs, so it goes before WordNet."""
    compared = signature.symbols("a", ("more", "as", "most"))
    for word in dict.fromkeys(symbol.word for symbol in compared):
        plain, more, equally, most = (Symbol(word, "a", v) for v in ("", "more", "as", "most"))
        yield rule(LOGIC, [more("x1", "x2")], [equally("x1", "x2")])
        yield rule(LOGIC, [more("x1", "x2")], [equally("x2", "x1")], deny=True)
        yield rule(LOGIC, [more("x1", "x2"), equally("x2", "x3")], [more("x1", "x3")])
        yield rule(LOGIC, [equally("x1", "x2"), more("x2", "x3")], [more("x1", "x3")])
        yield rule(LOGIC, [equally("x1", "x2"), equally("x2", "x3")], [equally("x1", "x3")])
        yield rule(LOGIC, [equally("x1", "x2"), plain("x2")], [plain("x1")])
        keys = {atom.args[1] for atom in signature.atoms if atom.symbol == most}
        for noun in signature.symbols("n", [""]):
            if (key := f"as_{noun.word}") in keys:
                formula = implies([most("x1", key), noun("x2")], [])
                itself, lesser = formula.boxes()[2].choices(2)
                itself.conditions.append(EQUALS("x1", "x2"))
                lesser.conditions.append(more("x1", "x2"))
                yield Rule(f"the most {word} {noun.word} outdoes every other", LOGIC, formula)
    for symbol in signature.symbols("a"):
        if symbol.variant.startswith("for_") and not symbol.indexed:
            yield rule("adjectives", [symbol("x1")], [symbol._replace(variant="")("x1")])
            if (more := symbol._replace(variant="more")) in signature:
                formula = implies([symbol("x1"), Symbol(symbol.variant[4:], "n")("x2")], [])
                also, lesser = formula.boxes()[2].choices(2)
                also.conditions.append(symbol("x2"))
                lesser.conditions.append(more("x1", "x2"))
                yield Rule(
                    f"{symbol}: the others of the kind are so too, or less so", LOGIC, formula
                )


def construction_rules(signature: Signature, phrases: Sequence[Phrase]) -> Iterator[Rule]:
    if REAL in signature:
        for name in dict.fromkeys(p.name for p in phrases if p.name and not p.antecedent):
            yield Rule("", LOGIC, implies([], [REAL(name)]))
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
    recipient, to = Symbol("indirect_object"), Symbol("to", "p")
    if recipient in signature and to in signature:
        for verb in (verb for verb in signature.symbols("v") if verb.word in _GIVING):
            event = verb("e1", "x1", "x3")
            yield rule(LOGIC, [event, recipient("e1", "x2")], [to("e1", "x2")])
            yield rule(LOGIC, [event, to("e1", "x2")], [recipient("e1", "x2")])


def event_noun_rules(
    known: Words, clauses: Sequence[Clause], cast: dict[Phrase, str]
) -> Iterator[Rule]:
    """*The capture ended the war* tells of a capturing, as *feared the capture* does not."""
    for clause in clauses:
        if not (clause.asserted and clause.tense == "past") or clause.negated:
            continue
        found = [link.target for link in clause.links() if link.word in _TAKES_PLACE]
        found += (
            [clause.subject] if clause.topic is clause.subject and clause.verb.word != "be" else []
        )
        for phrase in found:
            if not (isinstance(phrase, Phrase) and phrase.noun and phrase in cast):
                continue
            event, noun = cast[phrase], phrase.noun
            for verb in known.verbs_of(noun, "noun.act", "noun.event", "noun.process") * (
                not noun.variant
            ):
                text = f"the {noun.word} -> {verb.word}"
                if lexicon().object_share.get(verb.word, 50) < 30:
                    given, then = OF(event, "x1"), [verb(event, "x1", "past")]
                    yield Rule(text, WORDNET, implies([given], then))
                    continue
                yield Rule(text, WORDNET, implies([noun(event)], [verb(event, "x1", "past")]))
                yield Rule(text, WORDNET, implies([OF(event, "x1")], [OBJECT(event, "x1")]))
                agent = Symbol("by", "p")(event, "x1")
                yield Rule(text, WORDNET, implies([agent], [verb(event, "x1", "past")]))
