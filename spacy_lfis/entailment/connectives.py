"""The bracketing of *either A and B, or neither A nor B*.

A tree has one flat chain for such a list, and none at all across nouns, adjectives and verbs. So
each predicate becomes a clause, and the clauses are grouped by the words between them: *and* and
*nor* bind more tightly than *or*.
"""

from itertools import pairwise

from spacy_lfis.lexicon.operators import CONDITIONALS, CONJUNCTIONS, NOT
from spacy_lfis.semantics.graph import Graph, Node, Role, copy_edge, unlink
from spacy_lfis.semantics.scope import topic

DISJUNCTION = "one_of"
"""A group of which one member holds, even if all are negated."""
_PREDICATE = -1
"""The ``choice`` of a phrase that stands beside the noun or adjective after *be*."""


def bracket(graph: Graph) -> None:
    said = graph.words(graph.form.start_char, graph.form.end_char)
    if not {"either", "neither", "both", "or", "if"}.intersection(said):
        return
    for top in [node for node in graph.nodes if node.is_clause and not node.sources(Role.MEMBER)]:
        verbs = top.members()
        for verb in verbs:
            _raise_phrases(graph, verb)
        later = [e for e in top.out(*CONDITIONALS) if e.start > top.head_start]
        if top in graph.roots and (later or ("either" in said and not top.out(*CONDITIONALS))):
            _generalise(graph, verbs)
        heads = sorted(
            ((p, v) for v in verbs for p in _predicates(v)), key=lambda h: h[0].head_start
        )
        starts = [min(verb.start for verb in verbs), *(head.head_start for head, _ in heads)]
        gaps = [graph.words(start, end) for start, end in pairwise(starts)]
        joints = [next((w for w in reversed(gap) if w in CONJUNCTIONS), "") for gap in gaps[1:]]
        is_mixed = len(heads) > len(verbs) or len(set(joints)) > 1 or "both" in gaps[0]
        is_plain = all(verb.mood == "statement" and not verb.implied_by for verb in verbs)
        if joints and joints[-1] and (is_mixed or "nor" in joints) and is_plain:
            _regroup(graph, top, heads, gaps, joints)


def _generalise(graph: Graph, verbs: list[Node]) -> None:
    """*Either an animal swims or it walks* is about every animal, as is *a fish swims if …*."""
    subject = topic(verbs[0])
    is_general = all(verb.tense in ("present", None) and not verb.progressive for verb in verbs)
    is_any = subject and (subject.quantifier == "a" or subject.word in ("someone", "one", "people"))
    if subject and is_general and is_any and subject.quantifier in ("a", "some", ""):
        others = (topic(verb) for verb in verbs[1:])
        graph.merge([n for n in others if n and n.word in ("it", "they", "he", "she")], subject)
        subject.quantifier = "every" if verbs[0].out(*CONDITIONALS) else "generic"


def _raise_phrases(graph: Graph, verb: Node) -> None:
    """In *is a pilot or from Oslo*, the phrase is a clause of its own."""
    if verb.word != "be" or not (nouns := verb.targets(Role.OBJECT, Role.ATTRIBUTE)):
        return
    for owner in (verb, *(member for noun in nouns for member in noun.members())):
        for edge in owner.out(Role.MARKED):
            is_joined = CONJUNCTIONS.intersection(graph.words(verb.head_start, edge.start)[-1:])
            is_first = all(other.start >= edge.start for other in owner.out(Role.MARKED))
            if edge.target.is_thing and is_joined and is_first:
                unlink(edge)
                copy_edge(edge, verb).choice = _PREDICATE


def _predicates(verb: Node) -> list[Node]:
    """What is said of the subject of *be*, or else the verb itself."""
    found = verb.targets(Role.OBJECT, Role.ATTRIBUTE) if verb.word == "be" else []
    found = [member for node in found for member in node.members()]
    for node in found:  # A noun after an adjective is in no group.
        found += [n for n in node.targets(Role.ADJUNCT) if node.pos == "a" and n.pos == "n"]
    is_simple = all(not node.is_clause and not node.plural for node in found)
    found += [edge.target for edge in verb.edges if edge.choice == _PREDICATE]
    return found if len(found) > 1 and is_simple else [verb]


def _regroup(
    graph: Graph,
    top: Node,
    heads: list[tuple[Node, Node]],
    gaps: list[list[str]],
    joints: list[str],
) -> None:
    old = [top]
    for node in old:
        old += [member for member in node.targets(Role.MEMBER) if member not in old]
    conditions = [edge for node in old for edge in node.out(*CONDITIONALS)]
    for edge in conditions:
        unlink(edge)
    clauses = [verb if head is verb else _clause_for(graph, head, verb) for head, verb in heads]
    for head, _ in heads:
        for edge in [e for e in head.incoming if e.role is Role.ADJUNCT and not head.is_clause]:
            unlink(edge)
    for clause, gap in zip(clauses, gaps, strict=True) if "nor" in joints else ():
        clause.negated = not NOT.isdisjoint(gap[-4:]) or clause.always
        for edge in clause.out(Role.ATTRIBUTE):
            edge.denied = False
    for (head, verb), clause, gap in list(zip(heads, clauses, gaps, strict=True))[1:]:
        clause.negated |= head is not verb and ("or", "not") in pairwise(gap)
    runs = [[clauses[0]]]
    for place, clause in enumerate(clauses[1:]):
        joint = next(word for word in joints[place:] if word)
        if joint == "or":
            runs.append([])
        runs[-1].append(clause)
        if joint == "nor":
            runs[-1][-2].negated = clause.negated = True
    is_denied = clauses[0].negated and not NOT.isdisjoint(gaps[0][-4:]) and "nor" not in joints
    shares_not = is_denied and (
        heads[0][1] is heads[1][1] or heads[1][1].hedged or "both" in gaps[0]
    )
    is_apart = ("either", "not") in pairwise(gaps[0][-5:])  # "Either not A or not B"
    shares_not &= not is_apart
    for clause in clauses if shares_not and "but" not in joints else ():
        clause.negated, clause.hedged = True, clauses[0].hedged
    inner, outer = (DISJUNCTION, "and") if shares_not else ("and", DISJUNCTION)
    is_covered = all(clause.negated for clause in clauses) and "either" not in gaps[0][-5:]
    if is_covered and not shares_not and set(joints) == {"or"}:
        outer = "and"
    whole = _group(graph, outer, [_group(graph, inner, run) for run in runs])
    for edge in conditions:
        copy_edge(edge, whole)
    for edge in [
        edge for edge in top.incoming if edge.source not in (whole, *whole.targets(Role.MEMBER))
    ]:
        unlink(edge)
        copy_edge(edge, target=whole)
    for node in (node for node in old if node not in clauses):
        for edge in list(node.edges):
            unlink(edge)
            if node.pos == "group" and edge.role is not Role.MEMBER:
                copy_edge(edge, whole)
        graph.nodes.remove(node)
    graph.nodes = [n for n in graph.nodes if n.pos != "group" or n.is_clause or _is_used(n)]


def _is_used(group: Node) -> bool:
    return any(edge.role is not Role.MEMBER or _is_used(edge.source) for edge in group.incoming)


def _clause_for(graph: Graph, predicate: Node, verb: Node) -> Node:
    clause = graph.copy(verb)
    starts = [node.head_start for node in _predicates(verb)]
    for edge in verb.edges:
        earlier = [start for start in starts if start < edge.target.head_start]
        is_its_own = max(earlier, default=predicate.head_start) == predicate.head_start
        is_predicate = edge.role in (Role.OBJECT, Role.ATTRIBUTE) or edge.choice == _PREDICATE
        if is_its_own and not is_predicate:
            copy_edge(edge, clause)
    denied = any(edge.denied for edge in predicate.incoming)
    clause.negated = denied or (verb.negated and predicate is _predicates(verb)[0])
    for edge in (e for e in verb.edges if e.choice == _PREDICATE and e.target is predicate):
        clause.link(Role.MARKED, predicate, edge.marker, edge.start)
        return clause
    predicate.pos = "a" if predicate.tag.startswith("JJ") else predicate.pos
    clause.link(Role.ATTRIBUTE if predicate.pos == "a" else Role.OBJECT, predicate)
    return clause


def _group(graph: Graph, word: str, members: list[Node]) -> Node:
    if len(members) == 1:
        return members[0]
    first = members[0]
    verb = first.members()[0]
    start = (verb.target(Role.OBJECT, Role.ATTRIBUTE) if verb.word == "be" else None) or verb
    group = graph.add(
        Node(word, "group", "e", start.head_start, start.head_end, first.start, members[-1].end)
    )
    for member in members:
        group.link(Role.MEMBER, member)
    return group
