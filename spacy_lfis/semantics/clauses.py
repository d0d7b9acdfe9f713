"""Clauses that mean something other than their words' slots say."""

from spacy_lfis.lexicon import relations
from spacy_lfis.lexicon.operators import CONDITIONALS, MINIMIZERS, NEGATORS
from spacy_lfis.lexicon.values import Quantity
from spacy_lfis.lexicon.verbs import OFTEN_LITERAL
from spacy_lfis.semantics.graph import Edge, Graph, Node, Role, copy_edge, unlink

_IDIOM = 30
"""The most characters that an idiom has after its verb."""


def read_clauses(graph: Graph) -> None:
    for event in graph.events:
        negators = [node for node in event.targets(Role.MODIFIER) if node.word in NEGATORS]
        emphatic = [edge.target for edge in event.edges if _is_emphatic_denial(graph, edge)]
        event.always = bool(emphatic) or any(node.word == "never" for node in negators)
        graph.merge([*negators, *emphatic], event)
        if any(node.out(*CONDITIONALS) for node in (event, *event.sources(Role.MEMBER))):
            graph.merge([n for n in event.targets(Role.MODIFIER) if n.word == "then"], event)
        if event.sources(*CONDITIONALS):  # "Only if" belongs to the marker.
            marker = max(edge.start for edge in event.incoming)
            opening = [n for n in event.targets(Role.MODIFIER) if n.start < marker]
            graph.merge([node for node in opening if node.word == "only"], event)
        _join_idiom(graph, event)
        _read_inversion(graph, event)
        _read_specification(event)
        _read_examples(graph, event)
    for adverb in [node for node in graph.nodes if node.word == "respectively"]:
        _pair_off(graph, adverb)


def _is_emphatic_denial(graph: Graph, edge: Edge) -> bool:
    """*Not once* and *at no point*, which the form has counted as the verb's own *not*."""
    word = edge.target
    phrase = edge.marker, *graph.words(word.head_start, word.head_end)
    return (edge.denied and word.word == "once") or (
        phrase in MINIMIZERS and word.determiner == "no"
    )


def _join_idiom(graph: Graph, event: Node) -> None:
    """*Kick the bucket* is one verb, and has no bucket."""
    for noun in sorted(_below(event), key=lambda node: -node.head_end):
        said = "_".join([event.word, *graph.words(event.head_end, noun.head_end)])
        owner = noun.target(Role.POSSESSOR)
        own = "_".join(graph.words(owner.start, noun.head_start)) if owner else "the"
        spellings = [said.replace(f"_{own}_", f"_{word}_") for word in ("one's", "someone's")]
        for idiom in spellings if owner else [said]:
            if f"_{own}_" in said and relations.senses(idiom, "v") and idiom not in OFTEN_LITERAL:
                inside = [
                    n for n in _below(event) if n.head_end <= noun.head_end and n is not owner
                ]
                event.word, event.head_end, event.sense = idiom, noun.head_end, None
                for edge in noun.out(Role.POSSESSOR):  # "Pulled Bo's leg" is done to Bo.
                    edge.role = Role.OBJECT
                graph.merge(inside, event)
                return


def _below(event: Node) -> list[Node]:
    """The things that closely follow a verb, and hang on it."""
    found = [event]
    for node in found:
        near = (e.target for e in node.edges if 0 < e.target.head_end - event.head_end < _IDIOM)
        found += [other for other in near if not other.is_clause and other not in found]
    return found[1:]


def _read_inversion(graph: Graph, event: Node) -> None:
    """In *as is Bo* and *so did Bo*, Bo is the subject, and the rest is left out."""
    if event.word not in ("be", "do", "have") or not (later := event.out(Role.OBJECT)):
        return
    *opening, before = ["", *graph.words(graph.form.start_char, event.head_start)]
    # "Bo neither has a car nor is a driver" keeps its order.
    is_paired = "neither" in opening or (
        before == "neither" and opening[-1] not in ("", "and", "but")
    )
    is_inverted = before in ("as", "so") or (before in ("neither", "nor") and not is_paired)
    if is_inverted and later[0].target.start > event.head_start:
        for edge in event.out(Role.SUBJECT):
            unlink(edge)
        later[0].role = Role.SUBJECT


def _read_specification(event: Node) -> None:
    """*The champion was Nina* says of Nina that she was the champion."""
    subjects, objects = event.out(Role.SUBJECT), event.out(Role.OBJECT)
    if event.word == "be" and subjects and objects:
        first, second = subjects[0].target, objects[0].target
        is_unnamed = first.pos == "n" and not any(node.name for node in first.apposed())
        is_one = first.quantifier == "the" or first.partitive
        if is_unnamed and is_one and all(node.name for node in second.members()):
            subjects[0].role, objects[0].role = Role.OBJECT, Role.SUBJECT


def _read_examples(graph: Graph, event: Node) -> None:
    """*Including* is a preposition, though parsers tag it as a verb."""
    kinds = event.sources(Role.RELATIVE) if event.word == "include" and event.progressive else []
    for edge in event.out(Role.OBJECT) if kinds and not event.tense else ():
        edge.role, edge.marker, edge.start = Role.MARKED, "including", event.head_start
        graph.merge([event], kinds[0])


def _pair_off(graph: Graph, adverb: Node) -> None:
    """*A and B saw C and D respectively* is two events, under a group of their own."""
    around = [e for e in graph.events if e.start <= adverb.head_start <= e.end + 2]
    for edge in list(adverb.incoming):
        unlink(edge)
    graph.nodes.remove(adverb)
    for event in reversed(around):
        lists = {e: _listed(e) for e in event.edges if e.role is not Role.ATTRIBUTE}
        lists = {edge: members for edge, members in lists.items() if members}
        if len(adjectives := event.out(Role.ATTRIBUTE)) > 1:
            lists[adjectives[0]] = [edge.target for edge in adjectives]
        if len(lists) > 1 and len({len(members) for members in lists.values()}) == 1:
            for edge in adjectives[1:]:
                unlink(edge)
            _split(graph, event, lists)
            return
    # The form leaves an event open if its lists differ. A name may yet have swallowed a member.
    for event in (event for event in around[-1:] if not event.hedged):
        for group in (node for node in event.targets(*Role) if node.pos == "group"):
            group.word = "or"


def _listed(edge: Edge) -> list[Node]:
    """The members of a list, of which *12 and 15 points* has two."""
    noun = edge.target
    numbers = [n for n in noun.targets(Role.COMPOUND) if isinstance(n.value, Quantity)]
    for number in numbers if noun.value else ():
        unlink(number.incoming[0])
        number.word, number.tag, number.plural = noun.word, noun.tag, noun.plural
    return [noun, *numbers] if numbers and noun.value else noun.targets(Role.MEMBER)


def _split(graph: Graph, event: Node, lists: dict[Edge, list[Node]]) -> None:
    copies = [graph.copy(event) for _ in next(iter(lists.values()))]
    for edge in list(event.edges):
        unlink(edge)
        for number, copy in enumerate(copies):
            copy_edge(edge, copy, lists[edge][number] if edge in lists else None)
    for copy in copies:
        for said_of in (e for a in copy.targets(Role.ATTRIBUTE) for e in a.out(Role.SUBJECT)):
            unlink(said_of)
            copy_edge(said_of, target=copy.target(Role.OBJECT) or copy.target(Role.SUBJECT))
    for group in (edge.target for edge in lists if edge.target.pos == "group"):
        if not group.incoming and (members := group.targets(Role.MEMBER)):
            for edge in group.out(Role.MEMBER):
                unlink(edge)
            graph.merge([group], members[0])
    event.word, event.pos, event.factuality = "and", "group", ""
    for copy in copies:
        event.link(Role.MEMBER, copy)
