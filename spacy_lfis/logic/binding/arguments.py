"""Fills each verb's slots, and gives each modifier the variable that it describes."""

from spacy_lfis.lexicon.complementation import DITRANSITIVE, NAMING, REPORTING
from spacy_lfis.lexicon.words import words
from spacy_lfis.logic.binding.control import understood_subject
from spacy_lfis.logic.binding.frames import Frame
from spacy_lfis.logic.binding.variables import Variables
from spacy_lfis.logic.kinds import (
    ADJECTIVE,
    ADVERB,
    ENTITIES,
    GAP,
    PREPOSITION,
    REFERENTS,
    SILENT,
    VERB,
)
from spacy_lfis.logic.reshaping.gaps import Gaps
from spacy_lfis.logic.reshaping.sharing import Shared
from spacy_lfis.syntax.english import AUXILIARIES, SUBJECTS
from spacy_lfis.syntax.shapes import has_subject, object_of
from spacy_lfis.syntax.tree import Node, position
from spacy_lfis.syntax.verbs import needs_object

_SLOTS = {
    **dict.fromkeys(SUBJECTS, "subject"),
    **dict.fromkeys(["ccomp", "xcomp", "oprd"], "complement"),
    **dict.fromkeys(["dobj", "attr"], "object"),
    "dative": "indirect",
}
_PASSIVE_GERUND_AFTER = words("need deserve")  # "Needs cleaning" is "needs to be cleaned".
_PASSIVE_INFINITIVES = words("blame fault thank let rent")  # "She is to blame".
_NAMING_ONLY = NAMING - DITRANSITIVE
_PARTICIPLE_PLACES = words("acl advcl xcomp ccomp oprd relcl pcomp")


def bind(order: list[Node], variables: Variables, gaps: Gaps, shared: Shared) -> dict[Node, Frame]:
    """Give every word a variable and every verb a frame. ``order`` has heads before children."""
    frames: dict[Node, Frame] = {}
    of = variables.of
    for gap, phrase in shared.items():
        of[gap] = variables.referent(phrase)
    for node in order:
        kind = node.kind
        if kind == VERB:
            for gap in gaps.get(node, ()):
                of[gap] = variables.modified_by(node)
            frames[node] = _frame(node, frames, variables)
        elif node not in of and (kind != SILENT or node.children):
            if kind == ADJECTIVE and node.dep != "amod":
                of[node] = _described_by(node, frames, variables)
            else:
                of[node] = variables.modified_by(node)
    return frames


def _described_by(adjective: Node, frames: dict[Node, Frame], variables: Variables) -> str:
    subject = adjective.child_in(SUBJECTS)
    if subject is not None and subject.kind in REFERENTS:
        return variables.referent(subject)
    verb = adjective.head
    if verb is None or verb not in frames:
        return variables.modified_by(adjective)
    frame = frames[verb]
    if frame.object and not frame.passive and adjective.i > verb.i and adjective.dep != "conj":
        return frame.object
    return frame.surface


def _frame(verb: Node, frames: dict[Node, Frame], variables: Variables) -> Frame:
    fillers: dict[str, str] = {}
    adjuncts = []
    passive = existential = False
    for child in verb.children:
        dep = child.dep
        if dep in _SLOTS and child.kind in REFERENTS:
            slot = _SLOTS[dep]
            if slot not in fillers or (slot == "subject" and child.i < verb.i):
                fillers[slot] = variables.referent(child)
        elif child.kind in (PREPOSITION, ADVERB) or dep == "npadvmod":
            adjuncts.append(child)
        elif dep == "acomp":
            adjuncts += [
                word
                for word in child.children
                if word.dep == "npadvmod" and word.i < child.i and word.child("nummod")
            ]
        elif dep == "auxpass":
            passive = True
        elif dep == "expl":
            existential = True

    direct, indirect = fillers.get("object"), fillers.get("indirect")
    complement = fillers.get("complement")
    partner = None
    if "subject" in fillers:
        surface = fillers["subject"]
    elif existential and direct:
        surface, direct = direct, None
    else:
        surface = understood_subject(verb, frames, variables) or variables.fresh()
        partner = frames.get(verb.head) if verb.dep == "conj" and verb.head else None
    if not passive and verb.tag in ("VBN", "VBG"):
        passive = _is_bare_passive(verb, partner)
    elif verb.lemma in _PASSIVE_INFINITIVES and verb.dep == "xcomp" and not direct:
        passive = passive or (verb.head is not None and verb.head.lemma == "be")

    displaced = _place_of_the_subject(adjuncts) if verb.tag == "VBN" else None
    if displaced is not None:
        variables.of[displaced] = surface
    agent = _agent(verb) if passive else None
    obliques = _obliques(adjuncts, agent, variables) if adjuncts else ()
    if not passive:
        return Frame(surface, direct, indirect, complement, obliques, surface, False)

    if agent is not None:
        subject = variables.referent(agent)
    elif partner is not None and partner.passive and partner.subject in variables.implied:
        subject = partner.subject
    else:
        subject = variables.fresh()
    if displaced is not None:
        return Frame(subject, direct, indirect, complement, obliques, surface, True)
    if direct and verb.lemma not in _NAMING_ONLY:
        return Frame(subject, direct, surface, complement, obliques, surface, True)
    return Frame(subject, surface, indirect, complement or direct, obliques, surface, True)


def _place_of_the_subject(adjuncts: list[Node]) -> Node | None:
    """The gap after the preposition in *was dealt with*."""
    gaps = (word for phrase in adjuncts for word in phrase.children if word.kind == GAP)
    return next((gap for gap in gaps if gap.pos == "SUBJECT"), None)


def _is_bare_passive(participle: Node, partner: Frame | None) -> bool:
    """A participle with no *be* of its own: *a convent ruled by an abbess*."""
    if participle.tag == "VBG":
        head = participle.head if participle.dep == "xcomp" else None
        return bool(head and head.lemma in _PASSIVE_GERUND_AFTER and not participle.child("dobj"))
    if participle.child_in(AUXILIARIES):
        return participle.child("nsubjpass") is not None
    if participle.child("agent"):
        return True
    if participle.child("dobj") and participle.lemma not in DITRANSITIVE | NAMING:
        return False
    if partner is not None:
        return partner.passive
    if has_subject(participle):
        return participle.child("nsubjpass") is not None or (
            needs_object(participle)
            and participle.lemma not in REPORTING
            and not participle.child_in(("dobj", "ccomp", "xcomp"))
        )
    return participle.dep in _PARTICIPLE_PLACES or not participle.child("dobj")


def _agent(verb: Node) -> Node | None:
    """The object of *by*, also where the next verb has it: *designed and built by Ann*."""
    phrase = verb.child("agent")
    if phrase is None and (partner := _adjacent_partner(verb)):
        phrase = partner.child("agent")
    agent = object_of(phrase) if phrase else None
    return agent if agent is not None and (agent.kind in ENTITIES or agent.kind == GAP) else None


def _adjacent_partner(verb: Node) -> Node | None:
    """The verb that follows in *washed and dried*, with nothing between but the conjunction."""
    for child in verb.children:
        if child.i > verb.i and child.dep != "cc":
            if child.dep == "conj" and child.kind == VERB and not has_subject(child):
                return child
            break
    return None


def _obliques(adjuncts: list[Node], agent: Node | None, variables: Variables) -> tuple[str, ...]:
    """The objects of the verb's prepositions and its bare noun phrases, in word order."""
    fillers = []
    for node in adjuncts:
        if node.kind in REFERENTS:
            if node is not agent:
                fillers.append(node)
        elif node.children:
            adjuncts += [
                child
                for child in node.children
                if child.kind in (PREPOSITION, ADVERB)
                or (child.dep in ("pobj", "pcomp", "npadvmod") and child.kind in REFERENTS)
            ]
    if len(fillers) > 1:
        fillers.sort(key=position)
    return tuple(map(variables.referent, fillers))
