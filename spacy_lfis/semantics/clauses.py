"""Clauses that mean something other than their words' slots say."""

from spacy_lfis.lexicon import relations
from spacy_lfis.lexicon.operators import CONDITIONALS, NEGATORS
from spacy_lfis.semantics.graph import Graph, Node, Role, copy_edge, unlink


def read_clauses(graph: Graph) -> None:
    for event in graph.events:
        negators = [node for node in event.targets(Role.MODIFIER) if node.word in NEGATORS]
        event.always = any(node.word == "never" for node in negators)
        graph.merge(negators, event)
        if any(node.out(*CONDITIONALS) for node in (event, *event.sources(Role.MEMBER))):
            graph.merge([n for n in event.targets(Role.MODIFIER) if n.word == "then"], event)
        _join_idiom(graph, event)
        _read_inversion(graph, event)
        _read_specification(event)
        _read_examples(graph, event)
    for adverb in [node for node in graph.nodes if node.word == "respectively"]:
        _pair_off(graph, adverb)


def _join_idiom(graph: Graph, event: Node) -> None:
    """*Kick the bucket* is one verb, and has no bucket."""
    noun = event.target(Role.OBJECT)
    if not noun or noun.start != event.head_end + 1 or noun.out(Role.MODIFIER, Role.COMPOUND):
        return
    owners = noun.out(Role.POSSESSOR)
    middles = ("one's", "someone's") if owners else ["the"] * (noun.determiner == "the")
    idioms = (f"{event.word}_{word}_{graph.text(noun, whole=False).lower()}" for word in middles)
    if len(noun.edges) == len(owners) and (
        idiom := next((idiom for idiom in idioms if relations.senses(idiom, "v")), None)
    ):
        event.word, event.head_end, event.sense = idiom, noun.head_end, None
        for edge in owners:  # "Pulled Bo's leg" is done to Bo.
            edge.role = Role.OBJECT
        graph.merge([noun], event)


def _read_inversion(graph: Graph, event: Node) -> None:
    """In *as is Bo* and *so did Bo*, Bo is the subject, and the rest is left out."""
    if event.word not in ("be", "do", "have") or not (later := event.out(Role.OBJECT)):
        return
    before = graph.words(graph.form.start_char, event.head_start)[-1:]
    if (
        before in (["as"], ["so"], ["neither"], ["nor"])
        and later[0].target.start > event.head_start
    ):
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
        lists = {
            n: n.targets(Role.MEMBER) for n in (e.target for e in event.edges) if n.pos == "group"
        }
        sizes = {len(members) for members in lists.values()}
        if len(lists) > 1 and len(sizes) == 1 and not event.out(Role.ATTRIBUTE):
            _split(graph, event, lists, sizes.pop())
            return
    for event in around:
        event.hedged = True


def _split(graph: Graph, event: Node, lists: dict[Node, list[Node]], size: int) -> None:
    copies = [graph.copy(event) for _ in range(size)]
    for edge in list(event.edges):
        unlink(edge)
        for number, copy in enumerate(copies):
            copy_edge(edge, copy, lists[edge.target][number] if edge.target in lists else None)
    for group, members in lists.items():
        if members and not group.incoming:
            for edge in group.out(Role.MEMBER):
                unlink(edge)
            graph.merge([group], members[0])
    event.word, event.pos, event.factuality = "and", "group", ""
    for copy in copies:
        event.link(Role.MEMBER, copy)
