"""Where and when: what is in a part of a place or a time is in the whole."""

from collections.abc import Iterator

from spacy_lfis.entailment.axioms.rules import LOGIC, Rule, Signature, rule
from spacy_lfis.entailment.formulas import COMPOUND, IN, Symbol
from spacy_lfis.entailment.translation.symbols import is_a, is_name, noun_symbol, relation_symbol
from spacy_lfis.lexicon import relations
from spacy_lfis.lexicon.modifiers import REGIONS
from spacy_lfis.lexicon.values import Date
from spacy_lfis.lexicon.verbs import FROM_AFAR
from spacy_lfis.lexicon.words import words
from spacy_lfis.semantics.graph import Node, Role
from spacy_lfis.semantics.implied import is_place

_OF_A_TIME = words(
    "beginning start middle end half quarter course hour morning afternoon evening night day "
    "week month spring summer autumn fall winter"
)
_OF_A_PLACE = REGIONS | words("centre center middle heart interior part")
_OF_A_SURFACE = words("side top edge surface")
_PREMISES = words("school building facility structure headquarters place_of_business depository")
_NEAR = (Symbol("beside", "p"), Symbol("next_to", "p"), Symbol("close", "a", "to_p"))


def place_rules(signature: Signature) -> Iterator[Rule]:
    """What is in Lima, Peru, or in northern Peru is in Peru."""
    places = dict.fromkeys(atom.args[1] for atom in signature.atoms if atom.symbol == IN)
    for place in places:
        region, _, whole = place.partition("_")
        # "Northern" names a part, where "South Africa" and "West Virginia" are places apart.
        if region.lower() in REGIONS and region.endswith(("ern", "al")) and whole in places:
            yield rule("names", [IN("x1", place)], [IN("x1", whole)])
    named = (signature.constants.get(node) for node in signature.given if is_name(node))
    located = {atom.args[0] for atom in signature.atoms if atom.symbol == IN}
    for name in dict.fromkeys(name for name in named if name in located and name):
        yield rule(LOGIC, [IN("x1", name), IN(name, "x2")], [IN("x1", "x2")])
    if (near := Symbol("near", "p")) in signature:
        for closer in (symbol for symbol in _NEAR if symbol in signature):
            yield rule(LOGIC, [closer("x1", "x2")], [near("x1", "x2")])


def part_rules(signature: Signature) -> Iterator[Rule]:
    """*At the end of 1990* is in 1990, and *in the centre of Rome* is in Rome."""
    found: dict[str, Rule] = {}
    for part in (node for node in signature.given if node.pos == "n"):
        for edge in (e for e in part.incoming if e.marker in ("in", "at", "on", "during")):
            for whole in part.targets("of"):
                marker = "in" if edge.marker == "during" else edge.marker
                if then := _within(part, whole, marker):
                    for symbol in (s for s in (Symbol(marker, "p"), IN) if s in signature):
                        given = [symbol("x1", "x2"), relation_symbol(part)("x2", "x3")]
                        one = rule(LOGIC, given, [then("x1", "x3")])
                        found[one.text] = one
    yield from found.values()


def _within(part: Node, whole: Node, marker: str) -> Symbol | None:
    if isinstance(whole.value, Date):
        return IN if part.word in _OF_A_TIME else None
    if marker == "on":
        return Symbol("on", "p") if part.word in _OF_A_SURFACE and _is_somewhere(whole) else None
    return IN if part.word in _OF_A_PLACE and marker == "in" and _is_somewhere(whole) else None


def setting_rules(signature: Signature) -> Iterator[Rule]:
    """What happens *at a school in Oslo* happens in Oslo, and *an Oslo school* is there."""
    found: dict[str, Rule] = {}
    for site in (n for n in signature.nodes if n.pos == "n" and IN in signature):
        own = [] if is_name(site) else [noun_symbol(site)("x2")]
        term = signature.constants.get(site, "x2") if is_name(site) else "x2"
        is_set = _is_somewhere(site) and any(map(_is_somewhere, site.targets("in")))
        if is_set and any(source.word not in FROM_AFAR for source in site.sources("at")):
            for given, then in (("x1", term), (term, "x1")):
                atoms = [Symbol("at", "p")("x1", term), *own, IN(given, "x3")]
                one = rule("attachment", atoms, [IN(then, "x3")])
                found[one.text] = one
        for town in (n for n in site.targets(Role.COMPOUND) if n in signature.constants):
            if own and _is_town(town) and _is_premises(site) and not site.out("in", "at"):
                name = signature.constants[town]
                one = rule("compounds", [*own, COMPOUND("x2", name)], [IN("x2", name)])
                found[one.text] = one
    yield from found.values()


def _is_somewhere(node: Node) -> bool:
    if node.name:
        return is_place(node.name) or _is_premises(node)
    return is_a(node.word, "noun.location", "noun.object") or _is_premises(node)


def _is_premises(node: Node) -> bool:
    noun = node.word.rpartition("_")[2] if node.name else node.word
    return noun in _PREMISES or not _PREMISES.isdisjoint(relations.hypernyms(noun, "n"))


def _is_town(node: Node) -> bool:
    """A country before a noun may be its owner: *a US base*."""
    return bool(node.name) and "municipality" in relations.hypernyms(node.word, "n")
