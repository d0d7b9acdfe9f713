"""What a verb's auxiliaries and neighbours say of it: negation, modal, tense, aspect, mood."""

from dataclasses import dataclass, replace

from spacy_lfis.lexicon import operators
from spacy_lfis.lexicon.modifiers import AT_TIMES
from spacy_lfis.lexicon.operators import NEGATIVE_PRONOUNS
from spacy_lfis.lexicon.words import words
from spacy_lfis.logic.hedges import is_frame, is_hedge, names_its_source
from spacy_lfis.logic.kinds import COORDINATION, ENTITIES, PREPOSITION, SUBORDINATOR, VERB
from spacy_lfis.logic.moods import mood_of, stands_alone
from spacy_lfis.syntax.english import AUXILIARIES, SUBJECTS
from spacy_lfis.syntax.lemmas import lemma_of
from spacy_lfis.syntax.shapes import (
    first_member,
    first_word,
    infinitive_marker,
    is_denied,
    is_finite,
    negates,
    object_of,
)
from spacy_lfis.syntax.tree import Node, Tree

_PARTICIPANTS = words("dobj dative attr agent prep")
# "Left with no money" and "wept for no reason" still happened.
_CIRCUMSTANTIAL = words("with for in after despite")
_FUTURE = words("will shall be_going_to")
_BEFORE_AN_ANSWER = tuple(":?=(-–—")
_TENSES = {"VBD": "past", "VBZ": "present", "VBP": "present"}


@dataclass(slots=True)
class VerbGroup:
    says_not: bool
    """Negated by an odd number of its own words, such as *not* and *never*."""
    has_negative: bool
    """Whether a participant is negative, such as *no dog*."""
    modal: str | None
    tense: str | None
    perfect: bool
    progressive: bool
    mood: str
    opener: str
    """The word that opens a subordinate clause, or ``to``; empty if there is none."""
    joint: str
    """The conjunction of the list that the verb is in; empty if there is none."""
    hedged: bool
    """By *perhaps* and the like, or by a frame."""
    framed: bool
    """By *according to Bo*, *subject to approval*, *in her dream* and the like."""

    @property
    def negated(self) -> bool:
        return self.says_not != self.has_negative

    @property
    def is_over(self) -> bool:
        return self.tense == "past" or self.perfect


def read_verb_group(verb: Node, partner: VerbGroup | None, tree: Tree) -> VerbGroup:
    """``partner`` is the group of the verb that this one is coordinated with."""
    auxiliaries = [c for c in verb.children if c.dep in AUXILIARIES and c.tag != "TO"]
    auxiliary = auxiliaries[0] if auxiliaries else None
    modals = [_modal(word) for word in auxiliaries if word.tag == "MD" or word.pos == "MODAL"]
    modal = next((word for word in modals if word != "will"), "will" if modals else None)
    is_future = modal in _FUTURE or "will" in modals[:1]
    tense = "future" if is_future else _TENSES.get((auxiliary or verb).tag)
    perfect = verb.lower != "got" and any(word.lemma == "have" for word in auxiliaries)
    progressive = verb.tag == "VBG" or any(word.lower == "being" for word in auxiliaries)

    subject = verb.child("expl") or verb.child_in(SUBJECTS)
    opener = _opener(verb, subject, auxiliary)
    joint = _joint(verb) if partner or verb.child("conj") else ""
    says_not, has_negative = _negation(verb, tree)
    framed = names_its_source(tree) or any(
        is_frame(child, verb, is_future) for child in verb.children
    )
    framed |= partner is not None and partner.framed and (subject is None or joint == "and")
    answer = _answer(verb, tree)
    says_not ^= answer in operators.REFUSALS and not has_negative
    hedged = framed or answer in operators.NON_ANSWERS or any(map(is_hedge, verb.children))
    hedged |= says_not and _is_occasional(verb)

    if partner is not None and subject is None:
        hedged |= partner.hedged
        shared = first_member(verb).child_in(SUBJECTS)
        has_negative |= shared is not None and _is_negative(shared)
        if auxiliary is None and _shares_auxiliary(verb):
            # "Did not eat and drink" does not say which was left undone.
            hedged |= partner.says_not and joint == "and"
            says_not |= joint == "nor" or (partner.says_not and joint == "or")
            return replace(
                partner, says_not=says_not, has_negative=has_negative, joint=joint, hedged=hedged
            )
    says_not |= joint == "nor" and partner is not None and not has_negative
    says_not ^= verb.head is not None and verb.head.lower in operators.NEGATIVE_PREPOSITIONS

    if opener not in ("", "so") or not stands_alone(verb):
        mood = "statement"
    elif partner is not None and subject is None and partner.mood != "order":
        mood = partner.mood
    else:
        mood = mood_of(verb, subject, auxiliary, tree)
    tense = None if mood == "order" else tense
    return VerbGroup(
        says_not, has_negative, modal, tense, perfect, progressive, mood, opener, joint, hedged,
        framed,
    )  # fmt: skip


def _modal(word: Node) -> str:
    return word.lemma if word.pos == "MODAL" else lemma_of(word.lower, "MD")


def _opener(verb: Node, subject: Node | None, auxiliary: Node | None) -> str:
    for word in reversed(verb.children):
        if word.dep == "mark" or word.kind == SUBORDINATOR:
            return word.lemma.lower()
    if infinitive_marker(verb):
        return "to"
    first = auxiliary or verb
    is_inverted = verb.dep == "advcl" and subject is not None and first.i < subject.i
    return "if" if is_inverted and first.lower in operators.INVERTED_CONDITIONALS else ""


def _negation(verb: Node, tree: Tree) -> tuple[bool, bool]:
    """Whether the verb's own words negate it, and whether a participant does."""
    says_not = negative_subject = negative_object = False
    for child in verb.children:
        is_answer = child.before.endswith(":") and child.i > verb.i
        if child.dep in SUBJECTS:
            negative_subject |= _is_negative(child)
        elif _is_emphatic_denial(child):
            says_not = not says_not
        elif child.dep in _PARTICIPANTS:
            negative_object |= _is_negative(child)
        elif child.lower in operators.NEGATORS and child.dep not in ("cc", "mark"):
            # A repeated word, or "not ... neither", is still one negation.
            is_echo = child.lower in ("neither", "nowhere") or _is_repeated(child, tree)
            if negates(child, tree) and not is_answer:
                says_not = is_echo or not says_not
    # "Did not see nobody" is one negation, where "nobody did not see" is two.
    says_not &= not negative_object or negative_subject
    return says_not, negative_subject or negative_object


def _is_emphatic_denial(phrase: Node) -> bool:
    """*Not once*, *at no point*, *in no way*."""
    if noun := phrase.child("pobj"):
        return (phrase.lower, noun.lower) in operators.MINIMIZERS and _is_negative(noun)
    return phrase.lower == "once" and phrase.child("neg") is not None


def _answer(verb: Node, tree: Tree) -> str:
    """The word or two after a label, as on a form: *Patient smokes: no*."""
    ending = tree.nodes[-2:] if tree.nodes[-2:][0].lower == "not" else tree.nodes[-1:]
    above = first_member(verb).head
    is_label = above is None or above in ending or (verb.dep == "acl" and above.head is None)
    if is_label and verb.i < ending[0].i and ending[0].before.endswith(_BEFORE_AN_ANSWER):
        return "_".join(word.lower for word in ending)
    return ""


def _is_occasional(verb: Node) -> bool:
    """*Sometimes does not pay* is no denial that he pays."""
    negation = verb.child("neg") or verb
    before = (word for word in verb.children if word.i < negation.i and not word.child("neg"))
    return any(word.lower in AT_TIMES for word in before)


def _is_repeated(word: Node, tree: Tree) -> bool:
    previous = tree.previous(word)
    return previous is not None and previous.lower == word.lower == "never"


def _shares_auxiliary(verb: Node) -> bool:
    """Taggers take a bare second participle for a past tense, and an infinitive for a present."""
    first = first_member(verb)
    looks_alike = (first.tag, verb.tag) in (("VBN", "VBD"), ("VB", "VBP"))
    is_close = verb.head is not None and verb.i == verb.head.i + 2
    return not is_finite(verb) or (looks_alike and is_close and bool(first.child_in(AUXILIARIES)))


def _is_negative(phrase: Node) -> bool:
    """*No dog*, *nobody's dog*, *neither A nor B*, *to nobody*."""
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
