"""Phrases that are rewritten before they are translated, so that one meaning has one formula."""

from spacy_lfis.lexicon.idioms import find_idioms
from spacy_lfis.semantics.graph import Graph, Node, Role, unlink


def paraphrase(graph: Graph) -> None:
    _mark_idioms(graph)
    for node in list(graph.nodes):
        if node.word in ("marry", "married"):
            _read_marriage(graph, node)
        elif node.word in ("kind", "type", "sort"):
            _read_kind(graph, node)
        elif node.word in ("name", "call"):
            _read_naming(graph, node)


def _mark_idioms(graph: Graph) -> None:
    """The beans that one *spills* are no beans, and so get a word of their own."""
    places = [n for n, w in enumerate(graph.form.words) if w.kind not in ("compound", "gap")]
    said: list[tuple[str, Node | None]] = []
    for place in places:
        node, words = graph.at.get(place), graph.form.words[place].text.lower().split()
        if node and node.pos == "v" and words:
            words[0] = node.word.partition("_")[0]
        said += [(word, node) for word in words]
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
    """*A dog named Rex* is *Rex, a dog*."""
    nouns, name = verb.sources(Role.RELATIVE), verb.target(Role.COMPLEMENT)
    is_plain = verb.passive and not (verb.tense or verb.negated) and len(verb.edges) == 2
    if nouns and name and name.name and is_plain and nouns[0].quantifier in ("a", "the"):
        graph.merge([verb], nouns[0])
        for edge in nouns[0].out(Role.COMPLEMENT):
            edge.role = Role.SAME
        nouns[0].quantifier = "the"
