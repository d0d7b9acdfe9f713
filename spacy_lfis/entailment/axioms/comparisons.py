"""Comparatives, superlatives, and adjectives that are judged within a kind."""

from collections.abc import Iterator

from spacy_lfis.entailment.axioms.rules import LOGIC, Rule, Signature, rule
from spacy_lfis.entailment.formulas import EQUALS, Symbol, implies
from spacy_lfis.lexicon import relations
from spacy_lfis.lexicon.modifiers import SKILLS

_PEOPLE = ("person", "man", "woman", "boy", "girl", "child", "baby", "lady")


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
        if not symbol.variant.startswith("for_") or symbol.indexed or symbol.word in SKILLS:
            continue
        kind = symbol.variant.removeprefix("for_")
        is_role = "person" in relations.hypernyms(kind, "n") and kind not in _PEOPLE  # A big fan
        if not is_role or symbol.word in ("tall", "short", "young"):
            yield rule("adjectives", [symbol("x1")], [symbol._replace(variant="")("x1")])
