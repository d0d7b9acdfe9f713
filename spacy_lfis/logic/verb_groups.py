"""What a verb's auxiliaries and neighbours say of it: negation, modal, tense, aspect, mood."""

from dataclasses import dataclass, replace

from spacy_lfis.lexicon import operators
from spacy_lfis.lexicon.operators import NEGATIVE_PRONOUNS
from spacy_lfis.lexicon.words import words
from spacy_lfis.logic.kinds import COORDINATION, ENTITIES, PREPOSITION, SUBORDINATOR, VERB
from spacy_lfis.syntax.english import AUXILIARIES, SUBJECTS
from spacy_lfis.syntax.shapes import (
    first_member,
    first_word,
    is_denied,
    is_finite,
    last_word,
    object_of,
)
from spacy_lfis.syntax.tree import Node, Tree

_PARTICIPANTS = words("dobj dative attr agent prep")
# "Left with no money" and "wept for no reason" still happened.
_CIRCUMSTANTIAL = words("with for in after despite")
_MODALS = {"ca": "can", "wo": "will", "'ll": "will", "'d": "would", "sha": "shall"}
_FUTURE = words("will shall be_going_to")
_TENSES = {"VBD": "past", "VBZ": "present", "VBP": "present"}
_MAIN_CLAUSES = words("ROOT conj parataxis dep")
_PUTTING = words("tell see put describe remember")
_REFUSALS = words("no none never nil negative denied false absent n")
_NON_ANSWERS = words("unknown unclear unsure uncertain maybe n/a na")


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
    """By *perhaps*, *according to*, *subject to*, *in her dream* and the like."""

    @property
    def negated(self) -> bool:
        return self.says_not != self.has_negative


def read_verb_group(verb: Node, partner: VerbGroup | None, tree: Tree) -> VerbGroup:
    """``partner`` is the group of the verb that this one is coordinated with."""
    says_not = negative_subject = negative_object = hedged = perfect = False
    progressive = verb.tag == "VBG"
    opener = ""
    modal = subject = auxiliary = None
    for child in verb.children:
        dep = child.dep
        if dep in AUXILIARIES and child.tag != "TO":
            auxiliary = auxiliary or child
            progressive |= child.tag == "VBG" and child.lemma == "be"
            if child.tag == "MD" or child.pos == "MODAL":
                modal = _modal(child) if modal in (None, "will") else modal
            else:
                perfect |= child.lemma == "have" and verb.lower != "got"
        elif dep in SUBJECTS or dep == "expl":
            subject = child
            negative_subject |= _is_negative(child)
        elif child.lower in operators.HEDGES or _sets_a_condition(child, verb):
            hedged = True
        elif dep in _PARTICIPANTS:
            negative_object |= _is_negative(child)
        elif dep == "mark" or child.kind == SUBORDINATOR or (dep == "aux" and not opener):
            opener = child.lemma.lower()
        elif child.lower in operators.NEGATORS and dep != "cc" and not child.before.endswith(":"):
            # A repeated word, or "not ... neither", is still one negation.
            is_echo = child.lower in ("neither", "nowhere") or _is_repeated(child, tree)
            if not _is_not_only(child, tree):
                says_not = is_echo or not says_not

    # "Did not see nobody" is one negation, where "nobody did not see" is two.
    says_not &= not negative_object or negative_subject
    has_negative = negative_subject or negative_object
    answer = tree.nodes[-1]
    if answer.before.endswith((":", "?", "=")) and first_member(verb).head in (None, answer):
        says_not ^= answer.lower in _REFUSALS and not has_negative
        hedged |= answer.lower in _NON_ANSWERS
    if not opener and verb.dep == "advcl" and _is_inverted_condition(verb, subject, auxiliary):
        opener = "if"
    joint = _joint(verb) if partner or verb.child("conj") else ""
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
    return VerbGroup(
        says_not, has_negative, modal, tense, perfect, progressive, mood, opener, joint, hedged
    )


def _sets_a_condition(word: Node, verb: Node) -> bool:
    """*Subject to approval*, *on condition that*, *so long as*, *in her dream*."""
    if not word.children or word.dep not in ("prep", "advcl", "advmod", "dep"):
        return False
    if word.lower in operators.CONDITIONAL_PREPOSITIONS:
        return True
    if word.lemma in _PUTTING and word.children[0].lower == "as" and word.child("dobj"):
        return True  # "As Bo tells it"
    if word.lower == "long":
        return word.children[0].lower in ("so", "as") and word.child("advcl") is not None
    if (noun := object_of(word)) is None:
        return False
    if (word.lower, noun.lower) in operators.CONDITION_NOUNS:
        is_particular = noun.lower == "case" and noun.child_in(("det", "poss"))
        return not is_particular and any(child.i > noun.i for child in noun.children)
    frames = operators.FICTIONS if word.i < verb.i else operators.IMAGINED
    return word.lower == "in" and noun.lemma in frames


def _is_repeated(word: Node, tree: Tree) -> bool:
    previous = tree.previous(word)
    return previous is not None and previous.lower == word.lower == "never"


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
