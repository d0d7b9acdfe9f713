"""What the string leaves out about each verb: negation, modality, tense, mood and assertion."""

from dataclasses import dataclass

from spacy_lfis.logic.analysis import Analysis
from spacy_lfis.logic.kinds import (
    ADJECTIVE,
    COORDINATION,
    ENTITIES,
    INFINITIVE,
    PREPOSITION,
    SUBORDINATOR,
    VERB,
)
from spacy_lfis.syntax.english import NEGATIVE_PRONOUNS, SUBJECTS, words
from spacy_lfis.syntax.shapes import first_member, has_subject, is_finite, last_word, object_of
from spacy_lfis.syntax.tree import Node

_NEGATIONS = words("not n't n’t nt never no_longer nowhere neither nor")
_MODALS = {
    "ca": "can",
    "wo": "will",
    "'ll": "will",
    "’ll": "will",
    "'d": "would",
    "’d": "would",
    "sha": "shall",
}
_FUTURE = words("will shall be_going_to")
_PLAIN_MODALS = words("will be_going_to used_to")
_TENSES = {"VBD": "past", "VBZ": "present", "VBP": "present"}
_CONDITIONS = words("if unless as_long_as provided providing whenever")
_SUPPOSITIONS = _CONDITIONS | words("even_if whether as_if as_though so_that lest until till than")
_GIVEN = words("because although though even_though since whereas")
_DENYING = words("without instead_of rather_than")
_REAL_GERUNDS = _DENYING | words("by after while since upon on despite in_spite_of before")
# Their complement is true even when they are negated: "did not know that he left".
_FACTIVE = words(
    "know realize realise regret discover notice forget remember find_out glad sorry aware happy surprised sad proud"
)
# Their complement is true when they are.
_IMPLICATIVE = words(
    "manage begin start continue keep finish resume happen force make cause see hear watch enjoy end_up go_on turn_out persuade get help"
)
_GENERAL = words("no any every each")


@dataclass(slots=True)
class Stance:
    negated: bool
    modal: str | None
    tense: str | None
    mood: str
    asserted: bool
    in_force: bool
    """Whether the clause's setting is real, before its own modal, condition or *or* counts."""


def stances(analysis: Analysis) -> dict[Node, Stance]:
    found: dict[Node, Stance] = {}
    for verb in analysis.frames:
        found[verb] = _stance(verb, analysis, found)
    return found


def _stance(verb: Node, analysis: Analysis, found: dict[Node, Stance]) -> Stance:
    negated, modal, conditional, first_auxiliary = False, None, False, None
    for child in verb.children:
        dep = child.dep
        if dep in ("aux", "auxpass"):
            if child.kind != INFINITIVE and child.tag != "TO":
                first_auxiliary = first_auxiliary or child
                if (child.tag == "MD" or child.pos == "MODAL") and modal in (None, "will"):
                    modal = (
                        child.lemma
                        if child.pos == "MODAL"
                        else _MODALS.get(child.lower, child.lower)
                    )
        elif dep == "advcl":
            conditional = conditional or _opener(child) in _CONDITIONS
        elif child.lower in _NEGATIONS and dep != "cc":
            negated = negated or (
                child.dep in ("neg", "advmod", "preconj") and not _is_not_only(child, analysis)
            )
        elif dep in _PARTICIPANTS and not negated:
            negated = _is_negative(child, analysis)

    tense = _tense(verb, first_auxiliary, modal)
    partner = found.get(verb.head) if verb.dep == "conj" and verb.head else None
    if partner is None:
        mood = _mood(verb, first_auxiliary, analysis)
        in_force = mood == "statement" and _in_force(verb, found)
        negated = (
            negated or (verb.head is not None and verb.head.lower in _DENYING) or _nor_follows(verb)
        )
        return Stance(
            negated,
            modal,
            tense,
            mood,
            in_force
            and not conditional
            and (modal is None or modal in _PLAIN_MODALS)
            and not (_or_follows(verb) and not negated),
            in_force and not (conditional and not _ends_before_partner(verb)),
        )

    joint = _joint_before(verb)
    mood, in_force = partner.mood, partner.in_force
    if has_subject(verb):
        if first_member(verb).head is None:
            mood = _mood(verb, first_auxiliary, analysis)
            in_force = mood == "statement" and (in_force or partner.mood != "statement")
    else:
        shares_auxiliary = first_auxiliary is None and not is_finite(verb)
        if shares_auxiliary:
            modal, tense = partner.modal, partner.tense
        subject = first_member(verb).child_in(SUBJECTS)
        negated = negated or (subject is not None and _is_negative(subject, analysis))
        negated = negated or (shares_auxiliary and partner.negated and joint in ("or", ""))
    negated = negated or joint == "nor"
    chosen = (joint == "or" or (not joint and _or_follows(verb))) and not (
        negated and partner.negated
    )
    asserted = (
        in_force and not conditional and not chosen and (modal is None or modal in _PLAIN_MODALS)
    )
    return Stance(negated, modal, tense, mood, asserted, in_force)


_PARTICIPANTS = SUBJECTS | words("dobj dative attr agent prep")


def _is_negative(phrase: Node, analysis: Analysis) -> bool:
    """*No one*, *no dog*, *neither A nor B*, *to nobody*."""
    if phrase.kind == PREPOSITION:
        target = object_of(phrase) if phrase.lower not in ("with", "for", "in", "after") else None
        return target is not None and target.kind in ENTITIES and _is_negative(target, analysis)
    if phrase.lower in NEGATIVE_PRONOUNS:
        return True
    if not phrase.children or phrase.kind == VERB:
        return False
    first = phrase.children[0]
    if first.dep == "poss":
        first = first.children[0] if first.children else first
    return first.lower in ("no", "neither", "nobody", "no_one") or (
        first.lower == "not" and phrase.dep != "dobj" and not phrase.child("conj")
    )


def _is_not_only(negation: Node, analysis: Analysis) -> bool:
    following = analysis.tree.next(negation)
    return (
        negation.lower == "not" and following is not None and following.lower in ("only", "merely")
    )


def _tense(verb: Node, first_auxiliary: Node | None, modal: str | None) -> str | None:
    if modal in _FUTURE or (
        first_auxiliary is not None
        and _MODALS.get(first_auxiliary.lower, first_auxiliary.lower) == "will"
    ):
        return "future"
    return _TENSES.get((first_auxiliary or verb).tag)


def _mood(verb: Node, first_auxiliary: Node | None, analysis: Analysis) -> str:
    if verb.dep not in ("ROOT", "conj", "parataxis", "ccomp") and not (
        verb.dep == "advcl" and _opener(verb) == "so"
    ):
        return "statement"
    subject = verb.child_in(SUBJECTS) or verb.child("expl")
    if (
        subject is None
        and verb.tag == "VB"
        and (first_auxiliary is None or first_auxiliary.lower == "do")
        and not any(c.tag == "TO" for c in verb.children)
    ):
        return "order"
    if verb.dep != "ccomp" or verb.head is None or verb.i < verb.head.i:
        marks = analysis.tree.marks
        if any("?" in mark.text for mark in marks):
            end = last_word(verb).i
            closing = next((m for m in marks if m.i > end and m.text[0] in "?.!;"), None)
            if closing is not None and "?" in closing.text:
                return "question"
        opener = first_auxiliary or (verb if verb.lemma == "be" else None)
        if (
            opener
            and subject
            and opener.i < subject.i
            and (
                verb.children[0] is opener
                or verb.children[0].i > opener.i
                or verb.children[0].tag[0] == "W"
            )
        ):
            if not marks or marks[-1].text not in ".!":
                return "question"
    return "statement"


def _in_force(verb: Node, found: dict[Node, Stance]) -> bool:
    """Whether the sentence commits itself to a clause in this place."""
    head = verb.head
    if head is None:
        return True
    above: Node | None = head
    while above is not None and above not in found:
        above = above.head
    outer = found[above] if above is not None else None
    holds = outer is None or outer.asserted
    opener = _opener(verb)
    infinitive = any(child.tag == "TO" for child in verb.children)
    if opener in _SUPPOSITIONS:
        return False
    if verb.dep in ("ccomp", "xcomp", "oprd"):
        embedded_question = bool(verb.children) and verb.children[0].tag[0] == "W"
        if head.lemma in _FACTIVE and is_finite(verb) and not embedded_question:
            return outer is None or outer.in_force or outer.mood != "statement"
        if head.lemma in _IMPLICATIVE and not (head.lemma == "hear" and is_finite(verb)):
            return holds and not (outer is not None and outer.negated)
        return False
    if infinitive:
        return False
    if head.kind == PREPOSITION:
        return holds and head.lower in _REAL_GERUNDS and not (outer is not None and outer.negated)
    if verb.dep in ("relcl", "acl") and head.kind in ENTITIES:
        return _relative_in_force(verb, head, outer)
    if verb.dep in ("csubj", "csubjpass") or head.kind == ADJECTIVE:
        return False
    if opener in _GIVEN or opener == "so" or verb.dep in ("parataxis", "dep"):
        return outer is None or outer.in_force or outer.mood != "statement"
    if opener == "before" and outer is not None and outer.tense != "past":
        return False
    return holds and (outer is None or outer.tense != "future")


def _relative_in_force(verb: Node, noun: Node, outer: Stance | None) -> bool:
    if verb.dep == "acl" and is_finite(verb):
        return noun.lemma == "fact"
    determiner = noun.child_in(("det", "poss"))
    word = determiner.lower if determiner else noun.lower
    if word in _GENERAL or word in NEGATIVE_PRONOUNS or word.startswith(("any", "every")):
        return False
    is_definite = noun.tag.startswith("NNP") or (
        determiner is not None and word not in ("a", "an", "some")
    )
    return is_definite or outer is None or (outer.asserted and not outer.negated)


def _opener(clause: Node) -> str:
    for child in clause.children:
        if child.kind == SUBORDINATOR or child.dep == "mark":
            return child.lower
    return ""


def _joint_before(verb: Node) -> str:
    for word in verb.head.children if verb.head else ():
        if word.kind == COORDINATION and verb.head and verb.head.i < word.i < verb.i:
            return word.lemma
    return ""


def _next_joint(verb: Node) -> str:
    member: Node | None = verb
    while member is not None:
        for child in member.children:
            if child.kind == COORDINATION:
                return child.lemma
        member = member.child("conj")
    return ""


def _or_follows(verb: Node) -> bool:
    return _next_joint(verb) == "or"


def _nor_follows(verb: Node) -> bool:
    return False


def _ends_before_partner(verb: Node) -> bool:
    """Whether a condition inside this clause leaves the next member untouched."""
    clause = verb.child("advcl")
    partner = verb.child("conj")
    return clause is not None and partner is not None and verb.i < clause.i < partner.i
