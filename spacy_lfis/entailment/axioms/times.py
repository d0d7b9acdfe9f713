"""Dates, durations and the order of events."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import pairwise, permutations, product

from spacy_lfis.entailment.axioms.rules import LOGIC, Rule, Signature, rule
from spacy_lfis.entailment.formulas import IN, OBJECT, ON, REAL, Atom, Symbol, implies
from spacy_lfis.entailment.scope.phrases import Clause, Phrase
from spacy_lfis.entailment.statements import Statement
from spacy_lfis.entailment.values import Date
from spacy_lfis.entailment.vocabulary import words

BEFORE, AFTER, SINCE, FOR = (Symbol(word, "p") for word in ("before", "after", "since", "for"))
_FEW = 12
"""Up to so many dates, each pair gets an axiom that tells the two apart."""
_ONCE = words("bear die discover found invent write build compose")
_DURATIONS = words("second minute hour day week month year decade century")
_STATES = words("be live work own have belong serve stay stand exist remain")
_THEN = words("then afterwards")
_WEEKDAYS = words("Monday Tuesday Wednesday Thursday Friday Saturday Sunday")


def date_rules(signature: Signature, phrases: Sequence[Phrase]) -> Iterator[Rule]:
    dates: dict[str, Date] = {p.name: p.date for p in phrases if p.name and p.date}
    during = [p for word in ("in", "on", "during") if (p := Symbol(word, "p")) in signature]
    said = {(atom.symbol, atom.args[-1]) for atom in signature.atoms}
    for name in dates:
        for one, other in permutations(during, 2):
            yield rule(LOGIC, [one("x1", name)], [other("x1", name)])
    for (name, day), (other_name, other_day) in permutations(dates.items(), 2):
        if day.precedes(other_day) and during and (SINCE, name) in said:
            for verb in (verb for verb in signature.symbols("v") if verb.word in _STATES):
                lasting = [verb("e1", "x1", "past"), SINCE("e1", name)]
                yield rule("time", lasting, [during[0]("e1", other_name)])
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


def sequence_rules(signature: Signature, premises: Sequence[Statement]) -> Iterator[Rule]:
    """*Ada locked the door. Then she left.*"""
    for one, other in pairwise(premises) if BEFORE in signature or AFTER in signature else ():
        is_next = one.doc is other.doc and other.form.start_char - one.form.end_char < 3
        if is_next and other.form.text.lower().partition(" ")[0].rstrip(",") in _THEN:
            for first, second in product(_past_events(one), _past_events(other)):
                order = [
                    BEFORE(first.args[0], second.args[0]),
                    AFTER(second.args[0], first.args[0]),
                ]
                yield Rule("then -> after", "time", implies([first, second], order))


def _past_events(statement: Statement) -> list[Atom]:
    """Those of its main clauses."""
    verbs = {leaf.verb for clause in statement.sentence.main for leaf in clause.leaves()}
    atoms = (atom for atom in statement.formula.conditions if isinstance(atom, Atom))
    return [atom for atom in atoms if atom.symbol in verbs and atom.args[-1] == "past"]


def duration_rules(signature: Signature) -> Iterator[Rule]:
    """Who ran for two hours ran for one, and spent two hours running."""
    units = [noun for noun in signature.symbols("n", [""]) if noun.word in _DURATIONS]
    amounts = sorted(signature.symbols("num", [""]), key=lambda amount: Fraction(amount.word))
    spend = Symbol("spend", "v")
    for unit in units if FOR in signature else ():
        lasting = [FOR("e1", "x1"), unit("x1")]
        for less, more in pairwise(amounts):
            part = [FOR("e1", "x2"), unit("x2"), less("x2"), REAL("x2")]
            yield rule("time", [*lasting, more("x1")], part)
        spent = [
            spend("e2", "x2", "past"),
            OBJECT("e2", "x1"),
            Symbol("theme")("e2", "x1"),
            Symbol("complement")("e2", "e1"),
        ]
        for verb in signature.symbols("v") if spend in signature else ():
            doing = verb("e1", "x2", "unasserted")
            if verb != spend:
                yield rule("time", [verb("e1", "x2", "past"), *lasting], [*spent, doing])


def calendar_rules(signature: Signature, phrases: Sequence[Phrase]) -> Iterator[Rule]:
    """What happens *every day* happens on Monday, and *every month in 1994* takes in its July."""
    if (when := Symbol("oblique")) not in signature:
        return
    years = {p.date.year: p.name for p in phrases if p.name and p.date and not p.date.month}
    for name, day in {p.name: p.date for p in phrases if p.name}.items():
        if name in _WEEKDAYS:
            unit, preposition = Symbol("day", "n"), ON
        elif day and day.month and not day.day:
            unit, preposition = Symbol("month", "n"), IN
        else:
            continue
        year = day and day.year
        if unit in signature and (not year or year in years):
            yield rule(LOGIC, [], [unit(name)])
            given = [when("e1", name), *([IN("e1", years[year])] if year else [])]
            yield rule(LOGIC, given, [preposition("e1", name)])
