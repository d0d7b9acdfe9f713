"""Verbs that say the same as other verbs, or as the nouns and adjectives made from them."""

from collections.abc import Iterator

from spacy_lfis.entailment.axioms.rules import LOGIC, Rule, Signature, rule
from spacy_lfis.entailment.formulas import EQUALS, OBJECT, OF, Atom, Symbol, implies
from spacy_lfis.entailment.paraphrases import NONPAST
from spacy_lfis.entailment.translation.symbols import is_a, is_name, relation_symbol, tense_of
from spacy_lfis.lexicon import relations
from spacy_lfis.lexicon.names import given_names
from spacy_lfis.lexicon.values import Date
from spacy_lfis.lexicon.verbs import BETWEEN_PARTIES, CONVERSES, GIVING, MUTUAL, PUNCTUAL, SYMMETRIC
from spacy_lfis.lexicon.word_classes import NOMINATIVES
from spacy_lfis.semantics.graph import Node, Role
from spacy_lfis.semantics.implied import MEMBERSHIPS, doer_verbs
from spacy_lfis.semantics.names import name_words
from spacy_lfis.semantics.scope import participants
from spacy_lfis.syntax.lemmas import known_lemma

_PEOPLE = NOMINATIVES | {"you"}
_RECIPIENT, _TO, _AS = Symbol("indirect_object"), Symbol("to", "p"), Symbol("as", "p")


def converse_rules(signature: Signature) -> Iterator[Rule]:
    """*Bought* and *was sold*; *met Bo* and *Bo met*; *gave it to Bo* and *gave Bo it*."""
    verbs = {verb.word for verb in signature.symbols("v")}
    # Both directions together would make new events without end, so a denial must call for that.
    wanted = verbs if _denies(signature) else {node.word for node in signature.wanted}
    verbs -= {node.word for node in signature.nodes if node.pos == "v" and _has_no_converse(node)}
    wanted &= verbs
    for one, other, roles in CONVERSES:
        if one in verbs and other in verbs and one != other:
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
    for noun in (n for n in signature.symbols("n", ["of_p"]) if n.word in MUTUAL):
        yield rule(LOGIC, [noun("x2", "x1")], _related(noun))
    if _RECIPIENT in signature:
        for event in (Symbol(verb, "v")("e1", "x1", "x3") for verb in sorted(verbs & GIVING)):
            yield rule(LOGIC, [event, _TO("e1", "x2")], [_RECIPIENT("e1", "x2")])
            yield rule(LOGIC, [event, _RECIPIENT("e1", "x2")], [_TO("e1", "x2")])


def _related(noun: Symbol) -> list[Atom]:
    """All that *x1 is the founder of x2* says."""
    return [noun("x1", "x2"), noun._replace(variant="")("x1"), OF("x1", "x2")]


def _denies(signature: Signature) -> bool:
    return any(node.negated or node.quantifier == "no" for node in signature.nodes)


def _has_no_converse(verb: Node) -> bool:
    """*Met the deadline* and *beat the eggs*; and whoever *belongs to* a club is not owned."""
    fillers = verb.targets(Role.SUBJECT, *(["to"] if verb.word == "lose" else [Role.OBJECT, "for"]))
    things = [member for filler in fillers for member in filler.members()]
    if verb.word == "marry":  # "The priest married Ada to Bo"
        return bool(verb.out("to"))
    if verb.word == "belong":
        return _is_membership(verb)
    nouns = [thing.word for thing in things if thing.pos == "n" and not thing.name]
    is_party = (is_a(noun, "noun.person", "noun.group", "noun.Tops") for noun in nouns)
    return verb.word in BETWEEN_PARTIES and not all(is_party)


def _is_membership(verb: Node) -> bool:
    things = [member for subject in verb.targets(Role.SUBJECT) for member in subject.members()]
    firsts = (name_words(thing.name)[:1] or [thing.word] for thing in things)
    are_people = any(
        w in given_names() or w in _PEOPLE or is_a(w, "noun.person") for (w,) in firsts
    )
    return are_people or bool(verb.implied_by)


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


def headline_rules(signature: Signature) -> Iterator[Rule]:
    """*Acme buys Borex* and *it is built in 1915* tell of the past."""
    for node in signature.wanted if not _denies(signature) else ():
        is_habit = any(n.plural and not (n.quantifier or n.value) for n in participants(node))
        is_dated = any(isinstance(n.value, Date) and n.value.year for n in node.targets("in", "on"))
        is_simple = node.tense == "present" and not (node.progressive or node.perfect)
        if is_simple and (is_dated or (node.word in PUNCTUAL and not is_habit)):
            verb = Symbol(node.word, "v")
            yield rule("time", [verb("e1", "x1", "past")], [verb("e1", "x1", "present")])


def future_rules(signature: Signature) -> Iterator[Rule]:
    """Both *flies* and *will fly* meet the condition of *if she flies, she will …*."""
    for verb in dict.fromkeys(a.symbol for a in signature.atoms if a.args[-1] == NONPAST):
        for tense in ("present", "future"):
            yield Rule("", LOGIC, implies([verb("e1", "x1", tense)], [verb("e1", "x1", NONPAST)]))


def becoming_rules(signature: Signature) -> Iterator[Rule]:
    """Whoever became the mayor, or served as that, was the mayor, though not at all times."""
    is_past = all(tense_of(node) == "past" for node in signature.wanted if node.tense)
    for word, role in (("become", OBJECT), ("work", _AS), ("serve", _AS)):
        verb = Symbol(word, "v")
        if verb in signature and role in signature and not _denies(signature):
            for tense in ["past"] * is_past + ["present"] * (role == _AS):
                yield rule(
                    "time", [verb("e1", "x1", tense), role("e1", "x2")], [EQUALS("x1", "x2")]
                )


def naming_rules(signature: Signature) -> Iterator[Rule]:
    """Nina is called Nina, and that is her name."""
    for node in signature.wanted:
        names = node.targets(Role.COMPLEMENT) if node.word in ("call", "name") else []
        verbs = node.sources(Role.OBJECT) if (node.word, node.pos) == ("name", "n") else []
        names += [name for verb in verbs for name in verb.targets(Role.SUBJECT)]
        for term in (signature.constants[name] for name in names if is_name(name)):
            own = Symbol(node.word, node.pos)
            facts = [own(term), own._replace(variant="of_p")(term, term), OF(term, term)]
            if node.pos == "v":
                facts = [Symbol(role)("e1", term) for role in ("theme", "complement")]
                facts += [own("e1", "x1", "present")]
            yield rule("names", [], facts)


def derivation_rules(signature: Signature) -> Iterator[Rule]:
    """Who founded Acme is its founder, and a dog that is running is a running dog."""
    for noun in signature.symbols("n", ["of_p"]):
        for verb in (Symbol(word, "v") for word in doer_verbs(noun.word)):
            senses = relations.senses(verb.word, "v")[:1]
            lasts = any(relations.category(s.synset) == "verb.creation" for s in senses)
            lasts |= verb.word in ("found", "discover", "win", "kill", "murder")
            is_narrowed = any(
                n.word == noun.word and relation_symbol(n) != noun for n in signature.given
            )
            if verb in signature and noun.word.endswith(("er", "or")) and not is_narrowed:
                done = [verb("e1", "x1", "past" if lasts else "present"), OBJECT("e1", "x2")]
                yield rule("derivations", done, _related(noun))
    for word, (action, marker) in MEMBERSHIPS.items():
        noun, verb = Symbol(word, "n", "of_p"), Symbol(action, "v")
        uses = [node for node in signature.given if node.word == action]
        if noun in signature and uses and all(map(_is_membership, uses)):
            done = [verb("e1", "x1", "present"), Symbol(marker, "p")("e1", "x2")]
            yield rule("derivations", done, _related(noun))
    for adjective in signature.symbols("a", ["", "to_p", "in_p", "with_p"]):
        verb = Symbol(known_lemma(adjective.word, "verb") or "", "v")
        if verb in signature and verb.word != adjective.word:
            doing = [verb("e1", "x1", "present")]
            done = [verb("e1", "x3", "present"), OBJECT("e1", "x1")]
            event = doing if adjective.word.endswith("ing") else done
            event += [Symbol(adjective.variant[:-2], "p")("e1", "x2")] if adjective.variant else []
            yield rule("derivations", event, [signature.general(adjective)])
            yield rule("derivations", [signature.general(adjective)], event)
