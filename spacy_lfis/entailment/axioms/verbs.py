"""Verbs that say the same as other verbs, or as the nouns and adjectives made from them."""

from collections.abc import Iterator

from spacy_lfis.entailment.axioms.rules import LOGIC, Rule, Signature, rule
from spacy_lfis.entailment.formulas import OBJECT, OF, Atom, Symbol, implies
from spacy_lfis.lexicon import relations
from spacy_lfis.lexicon.verbs import CONVERSES, GIVING, SYMMETRIC
from spacy_lfis.semantics.graph import Role
from spacy_lfis.semantics.implied import doer_verbs
from spacy_lfis.syntax.lemmas import known_lemma

_RECIPIENT, _TO = Symbol("indirect_object"), Symbol("to", "p")


def converse_rules(signature: Signature) -> Iterator[Rule]:
    """*Bought* and *was sold*; *met Bo* and *Bo met*; *gave it to Bo* and *gave Bo it*."""
    verbs = {verb.word for verb in signature.symbols("v")}
    # Both directions together would make new events without end, so a denial must call for that.
    denies = any(node.negated or node.quantifier == "no" for node in signature.nodes)
    wanted = verbs if denies else {node.word for node in signature.wanted}
    for one, other, roles in CONVERSES:
        if one in verbs and other in verbs and (one != other or _TO in signature):
            if other in wanted:
                yield from _converse(one, other, roles, signature)
            if one in wanted and one not in ("defeat", "beat"):
                yield from _converse(other, one, {b: a for a, b in roles.items()}, signature)
    for entry in sorted(SYMMETRIC):
        verb, _, preposition = entry.partition("_")
        if verb in wanted and sum(node.word == verb for node in signature.nodes) > 1:
            role = preposition or "object"
            yield from _converse(verb, verb, {"subject": role, role: "subject"}, signature)
    for node in (n for n in signature.given if n.word in SYMMETRIC and n.word in wanted):
        pair = [signature.constants.get(n) for s in node.targets(Role.SUBJECT) for n in s.members()]
        is_mutual = len(pair) == 2 and not node.out(Role.OBJECT)  # "Ada and Bo met"
        if is_mutual and (first := pair[0]) and (second := pair[1]):
            mutual = Symbol(node.word, "v")
            together = [mutual("e1", first, "x1"), mutual("e1", second, "x1")]
            yield rule(LOGIC, together, [mutual("e2", first, "x1"), OBJECT("e2", second)])
    if _RECIPIENT in signature:
        for event in (Symbol(verb, "v")("e1", "x1", "x3") for verb in sorted(verbs & GIVING)):
            yield rule(LOGIC, [event, _TO("e1", "x2")], [_RECIPIENT("e1", "x2")])
            yield rule(LOGIC, [event, _RECIPIENT("e1", "x2")], [_TO("e1", "x2")])


def _converse(one: str, other: str, roles: dict[str, str], signature: Signature) -> Iterator[Rule]:
    """The second event is another one, so that the two sets of roles do not mix. It has the first
    one's place and time. A participant that only the second verb needs is someone."""

    def atoms(verb: str, event: str, fillers: dict[str, str]) -> list[Atom]:
        rest = ((role, term) for role, term in fillers.items() if role != "subject")
        marked = [(OBJECT if r == "object" else Symbol(r, "p"))(event, term) for r, term in rest]
        return [Symbol(verb, "v")(event, fillers.get("subject", f"x{event[1]}0"), "x9"), *marked]

    terms = {role: f"x{number}" for number, role in enumerate(roles, start=1)}
    optional = [role for role in roles if role not in ("subject", "object") and len(roles) > 2]
    circumstances = [p for p in signature.symbols("p", [""]) if p.word in ("in", "at", "for")]
    circumstances = [p for p in circumstances if p.word not in (*roles, *roles.values())]
    for left_out in ([], optional) if optional else ([],):
        kept = [role for role in roles if role not in left_out]
        given = atoms(one, "e1", {role: terms[role] for role in kept})
        then = atoms(other, "e2", {roles[role]: terms[role] for role in kept})
        formula = implies(given, then)
        for preposition in circumstances:
            shared = implies([preposition("e1", "x8")], [preposition("e2", "x8")])
            shared.boxes()[1].variables[:], shared.boxes()[2].variables[:] = ["x8"], []
            formula.boxes()[2].conditions.append(shared)
        yield Rule(f"{one} -> {other}, with the roles changed round", LOGIC, formula)


def phrasal_rules(signature: Signature) -> Iterator[Rule]:
    """*Climbed up a wall* with either parse, and *chopped up* as *chopped*."""
    for verb in signature.symbols("v"):
        word, _, particle = verb.word.partition("_")
        if not particle or (base := Symbol(word, "v")) not in signature:
            continue
        whole, plain = verb("e1", "x1", "x3"), base("e1", "x1", "x3")
        if (preposition := Symbol(particle, "p")) in signature:
            parts = [plain, preposition("e1", "x2")]
            yield rule("compounds", [whole, OBJECT("e1", "x2")], parts)
            yield rule("compounds", parts, [whole, OBJECT("e1", "x2")])
        senses = (sense for w in (verb.word, word) for sense in relations.senses(w, "v")[:1])
        if {relations.category(s.synset) for s in senses} in ({"verb.motion"}, {"verb.contact"}):
            yield Rule(f"{verb.word} -> {word}", "compounds", implies([whole], [plain]))


def derivation_rules(signature: Signature) -> Iterator[Rule]:
    """Who founded Acme is its founder, and a dog that is running is a running dog."""
    for noun in signature.symbols("n", ["of_p"]):
        for verb in (Symbol(word, "v") for word in doer_verbs(noun.word)):
            senses = relations.senses(verb.word, "v")[:1]
            lasts = any(relations.category(s.synset) == "verb.creation" for s in senses)
            lasts |= verb.word in ("found", "discover", "win", "kill", "murder")
            if verb in signature and noun.word.endswith(("er", "or")):
                done = [verb("e1", "x1", "past" if lasts else "present"), OBJECT("e1", "x2")]
                related = [noun("x1", "x2"), noun._replace(variant="")("x1"), OF("x1", "x2")]
                yield rule("derivations", done, related)
    for adjective in signature.symbols("a", [""]):
        verb = Symbol(known_lemma(adjective.word, "verb") or "", "v")
        if verb in signature and verb.word != adjective.word:
            doing = [verb("e1", "x1", "present")]
            done = [verb("e1", "x2", "present"), OBJECT("e1", "x1")]
            event = doing if adjective.word.endswith("ing") else done
            yield rule("derivations", event, [adjective("x1")])
            yield rule("derivations", [adjective("x1")], event)
