"""Whether a sentence claims that each of its events happens, denies it, or leaves it open.

Each clause gets an implication signature from the word above it. Factuality then passes down from
the main clause through the signatures, and through each clause's own negation, modal and mood.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from spacy_lfis.lexicon import operators
from spacy_lfis.lexicon.signatures import OPEN
from spacy_lfis.logic.analysis import Analysis
from spacy_lfis.logic.embedding import is_definite_relative, signature_of
from spacy_lfis.logic.kinds import ADJECTIVE
from spacy_lfis.logic.verb_groups import VerbGroup, read_verb_group
from spacy_lfis.syntax.shapes import (
    first_member,
    members,
    verb_above,
)
from spacy_lfis.syntax.tree import Node

FACT, DENIED, UNKNOWN = "+", "-", "o"

_QUOTATION = re.compile(r'(?<![^\s(\[])"(?=\S)[^"]{1,2000}(?<=\S)"|“[^“”]{1,2000}”')


@dataclass(slots=True)
class Claim:
    group: VerbGroup
    signature: str
    """What the clause above implies about this one."""
    given: str
    """What comes from above, before the clause's own words count."""
    factuality: str
    is_grounded: bool
    """False inside what is only said, wanted or supposed, where nothing is presupposed."""


def quotations(text: str) -> list[range]:
    """The characters of each quotation, unless it is the whole text."""
    found = (range(*match.span()) for match in _QUOTATION.finditer(text))
    return [quoted for quoted in found if len(quoted) < len(text.strip())]


def claims(analysis: Analysis, quoted: Sequence[range] = ()) -> dict[Node, Claim]:
    """For each verb. ``quoted`` are the quotations that reach an end of its sentence."""
    groups: dict[Node, VerbGroup] = {}
    for verb in analysis.frames:
        partner = groups.get(verb.head) if verb.dep == "conj" and verb.head else None
        groups[verb] = read_verb_group(verb, partner, analysis.tree)
        is_main = first_member(verb).dep in ("ROOT", "parataxis")
        groups[verb].hedged |= is_main and any(verb.start in some for some in quoted)
    for verb in _unpaired(analysis):
        groups[verb].hedged = True
    conditional = _conditional(groups, analysis)

    found: dict[Node, Claim] = {}
    for verb, group in groups.items():
        above = verb.head
        while above is not None and above not in found:
            above = above.head
        outer = found[above] if above is not None else None
        if outer and verb.dep == "conj" and above is verb.head:
            marks, given, is_grounded = outer.signature, outer.given, outer.is_grounded
        else:
            marks = signature_of(verb, group, outer.group if outer else None)
            if outer and outer.group.framed and not is_definite_relative(verb, marks):
                marks = OPEN
            group.hedged |= outer is None and marks == OPEN  # "If she sold it."
            given = marks["+-o".index(outer.factuality)] if outer else marks[0]
            if outer and not outer.is_grounded and not is_definite_relative(verb, marks):
                given = UNKNOWN
            is_grounded = given != UNKNOWN
        # "Did not eat or drink" denies both; a plain "or" affirms neither.
        is_choice = group.joint == "or" and not group.negated and given != DENIED
        is_open = (
            group.mood != "statement"
            or not operators.is_plain_modal(group.modal, group.tense, group.negated)
            or is_choice
            or group.hedged
            or analysis.variables.of[verb] in conditional
        )
        factuality = DENIED if group.negated == (given == FACT) else FACT
        factuality = UNKNOWN if is_open or given == UNKNOWN else factuality
        found[verb] = Claim(group, marks, given, factuality, is_grounded)
    return found


def _conditional(groups: dict[Node, VerbGroup], analysis: Analysis) -> set[str]:
    """The events that depend on a condition."""
    variables = analysis.variables
    found: set[str] = set()
    for verb, group in groups.items():
        if group.opener in operators.CONDITIONALS and verb.dep == "advcl":
            found.add(variables.modified_by(verb))
    if found:
        for conjunction, parts in reversed(variables.groups.items()):
            if variables.of[conjunction] in found:
                found.update(variables.of[member] for member in parts)
    return found


def _unpaired(analysis: Analysis) -> list[Node]:
    """The verbs with a *respectively* whose lists do not pair off. Who did what is then unknown."""
    found = []
    for adverb in (node for node in analysis.tree.nodes if node.lower == "respectively"):
        nearest = verb = verb_above(adverb)
        while verb is not None and not _pairs_off(verb, analysis):
            verb = verb_above(verb)
        found += members(first_member(nearest)) if nearest and verb is None else []
    return [verb for verb in found if verb in analysis.frames]


def _pairs_off(verb: Node, analysis: Analysis) -> bool:
    """Whether two or more of the verb's participants are lists, and all of one length."""
    variables, frame = analysis.variables, analysis.frames.get(verb)
    sizes = {variables.of[joint]: len(group) for joint, group in variables.groups.items()}
    for number in (node for node in verb.subtree() if node.dep == "nummod" and node.child("conj")):
        sizes[variables.modified_by(number)] = len(members(number))  # "12 and 15 points"
    lengths = [sizes[filler] for filler in frame.fillers if filler in sizes] if frame else []
    lengths += [len(members(c)) for c in verb.children if c.kind == ADJECTIVE and c.child("conj")]
    return len(lengths) > 1 and len(set(lengths)) == 1
