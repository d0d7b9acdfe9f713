"""Possession, and phrases of place and time that hold of more than the word they hang on."""

from collections.abc import Iterator

from spacy_lfis.entailment.axioms.rules import Rule, Signature, rule
from spacy_lfis.entailment.formulas import OBJECT, OF, WITH, Symbol, implies, is_event
from spacy_lfis.entailment.translation.symbols import is_a, noun_symbol
from spacy_lfis.lexicon.circumstances import SPATIAL
from spacy_lfis.lexicon.verbs import FROM_AFAR
from spacy_lfis.lexicon.words import words
from spacy_lfis.semantics.graph import Role

_PATHS = words("to into onto from toward towards off out_of")


def possession_rules(signature: Signature) -> Iterator[Rule]:
    """*Ada's dog*, and *Ada has a dog*."""
    owned = dict.fromkeys(Symbol(n.word, "n") for n in signature.nodes if n.out(Role.POSSESSOR))
    verbs = (a for a in signature.atoms if a.symbol.pos == "v" and a.symbol.word in ("have", "own"))
    for verb, tense in dict.fromkeys((atom.symbol, atom.args[2]) for atom in verbs):
        having = [verb("e1", "x2", tense), OBJECT("e1", "x1")]
        for noun in owned if tense in ("present", "past") else ():
            whose = noun._replace(variant="of_p")("x1", "x2")
            yield rule("possession", [*having, noun("x1")], [whose, OF("x1", "x2")])
            yield rule("possession", [whose], having)


def having_rules(signature: Signature) -> Iterator[Rule]:
    """A plane *with* a hundred seats *has* them. Whoever is with a friend need not have one."""
    have = Symbol("have", "v")
    owners = [node for node in signature.nodes if node.pos == "n" and node.out("with")]
    things = (thing for owner in owners for thing in owner.targets("with"))
    nouns = dict.fromkeys(noun_symbol(n) for n in things if n.pos == "n" and not n.name)
    for noun in nouns if have in signature else ():
        if not is_a(noun.word, "noun.person", "noun.Tops", "noun.group"):
            having = [have("e1", "x1", "present"), OBJECT("e1", "x2")]
            yield rule("prepositions", [*having, noun("x2")], [WITH("x1", "x2")])
            for owner in dict.fromkeys(map(noun_symbol, owners)):
                yield rule("prepositions", [WITH("x1", "x2"), owner("x1"), noun("x2")], having)


def attachment_rules(signature: Signature) -> Iterator[Rule]:
    """Only for a claim's preposition that hangs on a verb in one place and on a noun in another."""
    going_on = {node.word for node in signature.nodes if node.progressive} - FROM_AFAR
    verbs = [verb for verb in signature.symbols("v") if verb.word in going_on]
    on_objects = {
        edge.marker
        for node in signature.nodes
        if any(verb.word != "be" for verb in node.sources(Role.OBJECT))
        for edge in node.out(Role.MARKED)
    }
    asked = {edge.marker for node in signature.wanted for edge in node.out(Role.MARKED)}
    for preposition in (p for p in signature.symbols("p", [""]) if p.word in asked):
        owners = {is_event(a.args[0]) for a in signature.atoms if a.symbol == preposition}
        if len(owners) < 2 or preposition == OF:
            continue
        text = f"{preposition.word}: of an event, or of what takes part"
        of_event, of_thing = preposition("e1", "x2"), preposition("x1", "x2")
        roles = [OBJECT("e1", "x1")] * (preposition.word in on_objects)
        if preposition.word in SPATIAL - _PATHS:
            roles += [verb("e1", "x1", "present") for verb in verbs]
        for role in roles:
            yield Rule(text, "attachment", implies([role, of_thing], [of_event]))
            yield Rule(text, "attachment", implies([role, of_event], [of_thing]))
