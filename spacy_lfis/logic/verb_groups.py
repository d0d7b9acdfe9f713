"""What a verb's auxiliaries and neighbours say of it: negation, modal, tense and mood."""

from dataclasses import dataclass, replace

from spacy_lfis.logic.kinds import COORDINATION, ENTITIES, PREPOSITION, SUBORDINATOR, VERB
from spacy_lfis.syntax.english import AUXILIARIES, NEGATIVE_PRONOUNS, SUBJECTS, words
from spacy_lfis.syntax.shapes import (
    first_member,
    first_word,
    is_denied,
    is_finite,
    last_word,
    object_of,
)
from spacy_lfis.syntax.tree import Node, Tree

_NEGATIONS = words("not n't nt never no_longer nowhere neither nor")
_HEDGES = words(
    "allegedly reportedly supposedly purportedly apparently seemingly presumably perhaps maybe "
    "possibly probably hopefully almost nearly otherwise according_to likely conceivably arguably"
)
_DENYING = words("without instead_of rather_than")
_PARTICIPANTS = words("dobj dative attr agent prep")
# "Left with no money" and "wept for no reason" still happened.
_CIRCUMSTANTIAL = words("with for in after despite")
_MODALS = {"ca": "can", "wo": "will", "'ll": "will", "'d": "would", "sha": "shall"}
_FUTURE = words("will shall be_going_to")
_TENSES = {"VBD": "past", "VBZ": "present", "VBP": "present"}
_MAIN_CLAUSES = words("ROOT conj parataxis dep")


@dataclass(slots=True)
class VerbGroup:
    negated: bool
    modal: str | None
    tense: str | None
    mood: str
    opener: str
    """The word that opens a subordinate clause, or ``to``; empty if there is none."""
    joint: str
    """The conjunction of the list that the verb is in; empty if there is none."""
    hedged: bool
    """By *perhaps*, *allegedly*, *almost*, *according to* and the like."""


def read_verb_group(verb: Node, partner: VerbGroup | None, tree: Tree) -> VerbGroup:
    """``partner`` is the group of the verb that this one is coordinated with."""
    negated = hedged = False
    opener = ""
    modal = subject = auxiliary = None
    for child in verb.children:
        dep = child.dep
        if dep in AUXILIARIES and child.tag != "TO":
            auxiliary = auxiliary or child
            if child.tag == "MD" or child.pos == "MODAL":
                modal = _modal(child) if modal in (None, "will") else modal
        elif dep in SUBJECTS or dep == "expl":
            subject = child
            negated = negated or _is_negative(child)
        elif child.lower in _HEDGES:
            hedged = True
        elif dep in _PARTICIPANTS:
            negated = negated or _is_negative(child)
        elif dep == "mark" or child.kind == SUBORDINATOR or (dep == "aux" and not opener):
            opener = child.lemma.lower()
        elif child.lower in _NEGATIONS and dep != "cc":
            negated = negated or not _is_not_only(child, tree)

    if not opener and verb.dep == "advcl" and _is_inverted_condition(verb, subject, auxiliary):
        opener = "if"
    joint = _joint(verb) if partner or verb.child("conj") else ""
    if partner is not None and subject is None:
        hedged = hedged or partner.hedged
        shared = first_member(verb).child_in(SUBJECTS)
        negated = negated or (shared is not None and _is_negative(shared))
        if auxiliary is None and _shares_auxiliary(verb):
            # "Did not eat and drink" does not say which was left undone.
            hedged = hedged or (partner.negated and joint == "and")
            negated = negated or joint == "nor" or (partner.negated and joint == "or")
            return replace(partner, negated=negated, opener=opener, joint=joint, hedged=hedged)
    negated = negated or (joint == "nor" and partner is not None)
    negated = negated or (verb.head is not None and verb.head.lower in _DENYING)

    first = auxiliary or verb
    is_future = modal in _FUTURE or (first.tag == "MD" and _modal(first) == "will")
    tense = "future" if is_future else _TENSES.get(first.tag)
    if opener not in ("", "so") or not _stands_alone(verb):
        mood = "statement"
    elif partner is not None and subject is None and partner.mood != "order":
        mood = partner.mood
    else:
        mood = _mood(verb, subject, auxiliary, tree)
    tense = None if mood == "order" else tense
    return VerbGroup(negated, modal, tense, mood, opener, joint, hedged)


def _is_inverted_condition(verb: Node, subject: Node | None, auxiliary: Node | None) -> bool:
    """*Should the valve fail*, *had she left*, *were it true*."""
    first = auxiliary or verb
    return subject is not None and first.i < subject.i and first.lower in ("should", "had", "were")


def _shares_auxiliary(verb: Node) -> bool:
    """Taggers take a bare second participle for a past tense, and an infinitive for a present."""
    first = first_member(verb)
    looks_alike = (first.tag, verb.tag) in (("VBN", "VBD"), ("VB", "VBP"))
    is_close = verb.head is not None and verb.i == verb.head.i + 2
    return not is_finite(verb) or (looks_alike and is_close and bool(first.child_in(AUXILIARIES)))


def _modal(word: Node) -> str:
    return word.lemma if word.pos == "MODAL" else _MODALS.get(word.lower, word.lower)


def _is_negative(phrase: Node) -> bool:
    """*No one*, *no dog*, *nobody's dog*, *neither A nor B*, *to nobody*."""
    if phrase.kind == PREPOSITION:
        target = object_of(phrase)
        if target is None or target.kind not in ENTITIES or phrase.lower in _CIRCUMSTANTIAL:
            return False
        phrase = target
    if phrase.lower in NEGATIVE_PRONOUNS:
        return True
    if not phrase.children or phrase.kind == VERB:
        return False
    first = first_word(phrase)
    if first.lower == "not":
        return is_denied(phrase)
    return first.i < phrase.i and (first.lower == "no" or first.lower in NEGATIVE_PRONOUNS)


def _is_not_only(negation: Node, tree: Tree) -> bool:
    """*Not only* and *whether or not* deny nothing."""
    following, previous = tree.next(negation), tree.previous(negation)
    if previous is not None and previous.lower == "or" and negation.lower == "not":
        return True
    return following is not None and following.lower in ("only", "merely", "just")


def _joint(verb: Node) -> str:
    """The conjunction right before a later member, or else the next one."""
    member = verb.head if verb.dep == "conj" else verb
    for _ in range(10):
        if member is None:
            break
        for child in member.children:
            if child.kind == COORDINATION:
                return child.lemma
        member = member.child("conj")
    return ""


def _stands_alone(verb: Node) -> bool:
    """A main clause or a quotation, which alone can be a question or an order."""
    first = first_member(verb)
    if first.dep == "ccomp":
        return first.head is not None and first.i < first.head.i
    return first.dep in _MAIN_CLAUSES or any(child.lower == "so" for child in first.children)


def _mood(verb: Node, subject: Node | None, auxiliary: Node | None, tree: Tree) -> str:
    closing = _closing_mark(verb, tree)
    if "?" in closing:
        return "question"
    if subject is None:
        is_bare = auxiliary is None or auxiliary.lower == "do"
        return "order" if verb.tag == "VB" and is_bare else "statement"
    # With no mark to go by, a verb before its subject asks.
    first = auxiliary or (verb if verb.lemma == "be" else None)
    if closing or first is None or first.i > min(subject.i, verb.i):
        return "statement"
    opening = verb.children[0]
    return "question" if opening.i >= first.i or opening.tag[0] == "W" else "statement"


def _closing_mark(verb: Node, tree: Tree) -> str:
    marks = tree.marks
    if not any("?" in mark.text for mark in marks):
        return marks[-1].text if marks and marks[-1].text[0] in ".!" else ""
    quotation = verb.child("ccomp")
    if quotation and quotation.i > verb.i and first_word(quotation).before[-1:] in ('"', "“", ":"):
        return "."
    end = last_word(verb).i
    return next((mark.text for mark in marks if mark.i > end and mark.text[0] in "?.!;"), "")
