"""Phrases that are rewritten before they are translated, so that one meaning has one formula."""

from spacy_lfis.entailment.translation.symbols import is_a
from spacy_lfis.lexicon import relations
from spacy_lfis.lexicon.idioms import find_idioms
from spacy_lfis.lexicon.pronouns import PERSONAL
from spacy_lfis.lexicon.values import Quantity
from spacy_lfis.lexicon.verbs import LOCATING
from spacy_lfis.lexicon.words import words
from spacy_lfis.semantics.graph import Graph, Node, Role, copy_edge, unlink
from spacy_lfis.semantics.scope import topic

NONPAST = "nonpast"
"""The tense of *flies* in *if she flies, she will see it*."""
_OF_A_LANGUAGE = words("educator student major speaker translator interpreter")
_COMPASS = words("north south east west northeast northwest southeast southwest")


def paraphrase(graph: Graph, is_goal: bool) -> None:
    _mark_idioms(graph)
    for node in list(graph.nodes):
        if node.word in ("marry", "married"):
            _read_marriage(graph, node)
        elif node.word in ("kind", "type", "sort"):
            _read_kind(graph, node)
        elif node.word in ("name", "call", "know"):
            _read_naming(graph, node)
        elif node.word == "include":
            _read_instances(node)
        elif node.word in _COMPASS and node.pos == "r" and node.out("of"):
            _read_bearing(node)
        elif node.pos == "a":
            _read_subject_taught(node)
        if node.out("if") and not is_goal:
            _read_condition(graph, node)


def _mark_idioms(graph: Graph) -> None:
    """The beans that one *spills* are no beans, and so get a word of their own."""
    places = [n for n, w in enumerate(graph.form.words) if w.kind not in ("compound", "gap")]
    said: list[tuple[str, Node | None]] = []
    for place in places:
        node, own = graph.at.get(place), graph.form.words[place].text.lower().split()
        if node and node.pos == "v" and own:
            own[0] = node.word.partition("_")[0]
        said += [(word, node) for word in own]
    for idiom, found in find_idioms([word for word, _ in said]):
        for node in {said[place][1] for place in found}:
            if node and node.pos in ("n", "v", "a") and not node.name and node.word != idiom:
                node.word = f"{node.word}_as_in_{idiom}"


def _read_marriage(graph: Graph, node: Node) -> None:
    """*Is married to Bo*, with a verb or an adjective, is *marries Bo*."""
    verb = node if node.pos == "v" else next(iter(node.sources(Role.ATTRIBUTE)), node)
    spouses = [*node.out("to"), *verb.out("to")]
    is_plain = verb.word == "be" or (verb.passive and not verb.out(Role.SUBJECT))
    if spouses and is_plain:
        for edge in verb.out(Role.OBJECT):
            edge.role = Role.SUBJECT
        for edge in node.out(Role.SUBJECT) if node is not verb else ():
            unlink(edge)
        spouses[0].role, spouses[0].marker = Role.OBJECT, ""
        graph.merge([node], verb)
        verb.word, verb.passive = "marry", False


def _read_kind(graph: Graph, kind: Node) -> None:
    """What is *a kind of cat* is a cat."""
    noun = kind.target("of")
    is_predicate = any(verb.word == "be" for verb in kind.sources(Role.OBJECT))
    if noun and noun.pos == "n" and is_predicate and len(kind.edges) == 1 and not noun.name:
        if kind.quantifier in ("a", "") and not noun.quantifier:
            graph.merge([kind], noun)


def _read_naming(graph: Graph, verb: Node) -> None:
    """*A dog named Rex* is *Rex, a dog*, and *known as* is *called*."""
    for edge in verb.out("as")[:1] if verb.word == "know" and verb.passive else ():
        verb.word, edge.role, edge.marker = "call", Role.COMPLEMENT, ""
    nouns, name = verb.sources(Role.RELATIVE), verb.target(Role.COMPLEMENT)
    is_plain = verb.passive and not (verb.tense or verb.negated) and len(verb.edges) == 2
    is_plain &= verb.word != "know" and not any(noun.name for noun in nouns)
    if nouns and name and name.name and is_plain and nouns[0].quantifier in ("a", "the"):
        graph.merge([verb], nouns[0])
        for edge in nouns[0].out(Role.COMPLEMENT):
            edge.role = Role.SAME
        nouns[0].quantifier = "the"


def _read_subject_taught(adjective: Node) -> None:
    """A *French teacher* need not be French."""
    for edge in (e for e in adjective.incoming if e.role is Role.MODIFIER and e.source.pos == "n"):
        kinds = {edge.source.word, *relations.hypernyms(edge.source.word, "n")}
        if kinds & _OF_A_LANGUAGE and "language" in relations.hypernyms(adjective.word, "n"):
            edge.role, adjective.pos = Role.COMPOUND, "n"


def _read_instances(verb: Node) -> None:
    """*Famous chemists include Nina* says that she is one. *The tours include Oslo* does not."""
    kinds, names = verb.out(Role.SUBJECT), verb.out(Role.OBJECT)
    if kinds and names and verb.tense and all(n.name for n in names[0].target.members()):
        kind = kinds[0].target
        is_people = kind.word == "people" or is_a(kind.word, "noun.person")
        if is_people and kind.plural and not (kind.value or kind.name):
            verb.word, kinds[0].role, names[0].role = "be", Role.OBJECT, Role.SUBJECT
            kind.plural, kind.quantifier = False, "a"


def _read_bearing(direction: Node) -> None:
    """*30 miles south of Rome* is said of a thing, whether or not a verb comes between."""
    for edge in list(direction.incoming):
        is_predicate = edge.source.word in LOCATING | {"be"}
        edge.role = Role.ATTRIBUTE if is_predicate else edge.role
        beside = [*direction.out(Role.ADJUNCT), *edge.source.out(Role.OBLIQUE) * is_predicate]
        for distance in (e for e in beside if isinstance(e.target.value, Quantity)):
            unlink(distance)
            copy_edge(distance, direction).role = Role.MEASURE


def _read_condition(graph: Graph, main: Node) -> None:
    """A condition's present may be a future, and its *you* anyone."""
    conditions = [verb for clause in main.targets("if") for verb in clause.members()]
    if all(verb.tense == "future" for verb in main.members()):
        for verb in conditions:
            if verb.tense == "present" and not (verb.negated or verb.modal or verb.word == "be"):
                verb.tense = NONPAST
    persons = {n: PERSONAL[n.word].person for n in graph.nodes if n.word in PERSONAL}
    subjects = [topic(verb) for verb in (*conditions, *main.members())]
    is_a_rule = all(v.tense == "present" and not v.modal for v in graph.events if v.tense)
    if is_a_rule and all(s and persons.get(s) == 2 for s in subjects) and 1 not in persons.values():
        first, *rest = (node for node, person in persons.items() if person == 2)
        graph.merge(rest, first)
        first.word, first.quantifier, first.antecedents = "everyone", "every", []
