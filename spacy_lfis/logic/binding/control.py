"""Control: the understood subject of a verb that has none of its own."""

import re

from spacy_lfis.lexicon.complementation import (
    CONTENT_NOUNS,
    EXPERIENCES,
    OBJECT_AND_INFINITIVE,
    OWNED_ACTIONS,
    OWNED_GERUNDS,
    PERSONAL_ADJECTIVES,
    TELLING,
    TOUGH_ADJECTIVES,
)
from spacy_lfis.lexicon.word_classes import GOVERNED_PREPOSITIONS, SUBORDINATORS
from spacy_lfis.lexicon.words import words
from spacy_lfis.logic.binding.frames import Frame
from spacy_lfis.logic.binding.noun_control import (
    can_act,
    holder_of,
    owner_of_the_action,
)
from spacy_lfis.logic.binding.variables import Variables
from spacy_lfis.logic.kinds import ADJECTIVE, ADVERB, ENTITIES, GAP, PREPOSITION, VERB
from spacy_lfis.logic.reshaping.gaps import is_dummy_subject
from spacy_lfis.syntax.english import AUXILIARIES, COMMON_TAGS, NOUN_SUBJECTS
from spacy_lfis.syntax.shapes import (
    first_member,
    first_word,
    has_subject,
    infinitive_marker,
    is_finite,
    is_set_off,
    is_time,
    last_word,
    members,
    object_of,
)
from spacy_lfis.syntax.tree import Node
from spacy_lfis.syntax.verbs import needs_object

_AIMS = CONTENT_NOUNS | words(
    "aim alternative answer approach challenge focus function job key method mission objective "
    "point priority problem purpose role solution step strategy task thing trick"
)
_ORDINAL = re.compile(
    r"first|second|third|last|next|only|(four|fif|six|seven|eigh|nin|ten)th|\d+(st|nd|rd|th)"
)
_KEEP_THEIR_SUBJECT = words("promise vow offer owe spend waste take use")
# "Deployed troops to guard it": the purpose is the object's doing.
_PUT_TO_WORK = words("engage recruit commission deploy dispatch enlist contract")
_OF_MEANS = words("use utilize utilise employ apply follow assume rely")
_IMPERSONAL_PASSIVES = words("need require desire want wish prefer indicate")
_ONLY_ENABLE = words("money room space cost price energy strength patience skill information")
_HAVE = words("have experience encounter face report do")
_SPEAK_OF_ANYONE = words(
    "recommend suggest advise involve require allow include say forbid prohibit ban outlaw permit "
    "encourage discourage prevent justify entail authorize authorise advocate criminalize "
    "legalize facilitate enable condemn oppose support promote bar restrict disallow preclude "
    "necessitate urge"
)
_CONTROL_THROUGH = words(
    "appeal_to call_on call_upon count_on depend_on rely_on plead_with "
    "wait_for ask_for arrange_for call_for like_for be_for"
)
# "Accused him of lying": the gerund is the object's doing.
_OBJECT_DOES = GOVERNED_PREPOSITIONS | words("into out_of against as")
_SUBJECT_DOES = words(
    "spend dedicate devote have get take make receive win earn pay do gain derive learn charge "
    "face find draw express show raise lose enjoy"
)


def understood_subject(verb: Node, frames: dict[Node, Frame], variables: Variables) -> str | None:
    """None where grammar names no one, as in an order."""
    head = verb.head
    if head is None:
        return None
    if possessor := verb.child("poss"):
        return variables.referent(possessor) if possessor.kind in ENTITIES else None
    if infinitive_marker(verb) and (agent := _for_phrase(verb, head)):
        return variables.referent(agent)
    if head.kind == PREPOSITION:
        return _of_gerund(head, frames, variables)
    if (
        head.lemma == "be"
        and verb.dep in ("xcomp", "ccomp")
        and not head.child_in(("expl", "dobj"))
    ):
        doer = _doer_after_be(head)
        return variables.referent(doer) if doer is not None and doer.kind in ENTITIES else None
    if head in frames:
        return _under_a_verb(verb, head, frames[head])
    if head.kind == ADJECTIVE:
        impersonal = head.lemma in TOUGH_ADJECTIVES or (
            is_dummy_subject(head) and head.lemma not in PERSONAL_ADJECTIVES
        )
        is_its_gap = _has_gap(verb) and head.lemma not in PERSONAL_ADJECTIVES - {"ready", "free"}
        return None if impersonal or is_its_gap else variables.modified_by(verb)
    if head.kind == ADVERB:
        return frames[head.head].surface if head.head in frames else None
    if head.kind in ENTITIES and verb.dep in ("acl", "relcl", "advcl"):
        return _under_a_noun(verb, head, frames, variables)
    return None


def _under_a_noun(
    verb: Node, noun: Node, frames: dict[Node, Frame], variables: Variables
) -> str | None:
    if not infinitive_marker(verb):
        if verb.tag == "VB" and first_word(verb).before:
            return None  # A quoted order.
        is_had = noun.dep == "dobj" and noun.head is not None and noun.head.lemma in _HAVE
        if verb.tag == "VBG" and noun.lemma.rpartition("_")[2] in EXPERIENCES and is_had:
            return holder_of(noun, frames, variables)
        return variables.modified_by(verb)
    if _has_gap(verb):
        return holder_of(noun, frames, variables) if noun.dep == "dobj" else None
    is_owned = any(word.lemma in OWNED_ACTIONS for word in members(noun) if word.i < verb.i)
    if is_owned and not verb.child("auxpass") and verb.lemma != "come":
        return owner_of_the_action(noun, frames, variables)
    return variables.modified_by(verb) if _does_the_infinitive(noun, verb) else None


def _under_a_verb(verb: Node, head: Node, frame: Frame) -> str | None:
    if _is_an_order_after_a_statement(verb, head):
        return None
    if verb.dep == "conj":
        return frame.surface
    if _is_what_costs(verb, head):
        return frame.indirect_object
    if verb.dep in ("xcomp", "ccomp", "oprd"):
        if not frame.passive and frame.object and head.lemma not in _KEEP_THEIR_SUBJECT:
            return frame.indirect_object or frame.object
        if verb.tag == "VBG" and head.lemma == "mean":
            return None
        if not frame.passive and head.lemma in _SPEAK_OF_ANYONE:
            return None
        is_quoted_order = verb.dep == "ccomp" and verb.tag == "VB" and not verb.child("aux")
        return None if is_quoted_order and head.lemma != "help" else frame.surface
    if verb.dep == "advcl" and head.lemma in _PUT_TO_WORK and _follows_its_object(verb, head):
        return frame.object
    if verb.dep in ("advcl", "acl", "relcl"):
        return _of_an_adjunct(verb, head, frame)
    if verb.dep in ("parataxis", "dep") and (is_finite(verb) or verb.tag == head.tag):
        return frame.surface
    return None


def _is_what_costs(infinitive: Node, verb: Node) -> bool:
    """*It took Ann an hour to walk*: whoever pays does it, and *it* names no one."""
    cost = verb.child("dobj") if verb.lemma in ("take", "cost") else None
    return cost is not None and is_dummy_subject(cost) and infinitive_marker(infinitive) is not None


def _of_an_adjunct(verb: Node, head: Node, frame: Frame) -> str | None:
    """The main clause's subject, as a rule."""
    if verb.tag == "VBN" and not verb.child("aux"):
        opener = first_word(verb).lower
        if opener == "as" or (opener in SUBORDINATORS and verb.lemma in _IMPERSONAL_PASSIVES):
            return None  # "As expected", "if needed".
        if opener in SUBORDINATORS and _names_the_objects_state(verb, head, frame):
            return frame.object
    elif frame.passive and _is_the_agents_doing(verb, head):
        return frame.subject
    return frame.surface


def _names_the_objects_state(participle: Node, verb: Node, frame: Frame) -> bool:
    """*Simmer the sauce until reduced*, *drain it when cooked*. Not *leave it when asked*."""
    if (
        frame.passive
        or participle.lemma in OBJECT_AND_INFINITIVE | TELLING
        or participle.child("dobj")
    ):
        return False
    is_an_order = verb.tag == "VB" and not has_subject(first_member(verb))
    is_result = first_word(participle).lower in ("until", "till")
    return (is_an_order or is_result) and (frame.object is not None or needs_object(verb))


def _is_the_agents_doing(verb: Node, passive: Node) -> bool:
    """*Was examined using a scanner*, *were frozen to preserve them*."""
    if verb.tag == "VBG":
        return verb.lemma in _OF_MEANS
    target, subject = verb.child("dobj"), passive.child("nsubjpass")
    if target is None or subject is None or not infinitive_marker(verb):
        return False
    return target.lower == ("them" if subject.tag.endswith("S") else "it")


def _follows_its_object(infinitive: Node, verb: Node) -> bool:
    target = verb.child("dobj")
    is_after = target is not None and target.i < infinitive.i and not is_set_off(infinitive)
    return is_after and first_word(infinitive).tag == "TO"


def _of_gerund(preposition: Node, frames: dict[Node, Frame], variables: Variables) -> str | None:
    head = preposition.head
    while head is not None and head.kind in (PREPOSITION, ADVERB):
        head = head.head
    if head is None:
        return None
    if head.kind == ADJECTIVE:
        return variables.of.get(head)
    if head.kind in ENTITIES and head.lemma in OWNED_GERUNDS:
        return owner_of_the_action(head, frames, variables)
    frame = frames.get(head)
    # "It is like flying" and "it pays more than teaching" compare with anyone's doing.
    if frame is None or (preposition.lower in ("like", "than") and is_dummy_subject(preposition)):
        return None
    if frame.passive:
        # "Was removed without damaging it", but "she was hired without applying".
        subject = head.child("nsubjpass")
        is_thing = subject is not None and subject.tag in COMMON_TAGS and not can_act(subject)
        is_manner = preposition.lower == "by" or (preposition.lower == "without" and is_thing)
        gerund = preposition.child("pcomp")
        is_active = gerund is None or gerund.child("auxpass") is None
        return frame.subject if is_manner and is_active else frame.surface
    if frame.object and preposition.lower in _OBJECT_DOES and head.lemma not in _SUBJECT_DOES:
        return frame.object if preposition.i > head.i and head.lemma != "be" else frame.surface
    return frame.surface


def _for_phrase(verb: Node, head: Node) -> Node | None:
    """The noun in *hard for him to leave* and *call on him to leave*."""
    for child in head.children:
        if child.kind == PREPOSITION and child.i < verb.i and verb.dep != "conj":
            is_plain_for = child.lower == "for" and (
                head.kind != VERB or child.pos == "SUBJECT" or _names_the_doer(child, verb, head)
            )
            if is_plain_for or f"{head.lemma}_{child.lower}" in _CONTROL_THROUGH:
                noun = object_of(child)
                if noun is not None and noun.kind in ENTITIES:
                    return noun
    return None


def _names_the_doer(preposition: Node, infinitive: Node, verb: Node) -> bool:
    """*Opens the door for firms to grow*, but not *paid for lunch to thank her*."""
    is_next = last_word(preposition).i + 1 == first_word(infinitive).i
    noun = preposition.child("pobj")
    if noun is None or not is_next or is_set_off(infinitive) or not verb.child("dobj"):
        return False
    return noun.tag in ("PRP", "NNS") and not is_time(noun)


def _has_gap(verb: Node) -> bool:
    return any(
        child.kind == GAP or any(word.kind == GAP for word in child.children)
        for child in verb.children
    )


def _is_an_order_after_a_statement(verb: Node, head: Node) -> bool:
    """*It is late, so go home*: the verb could not agree with the subject before it."""
    if verb.tag != "VB" or verb.dep not in ("conj", "advcl", "parataxis", "dep"):
        return False
    auxiliary = verb.child_in(AUXILIARIES)
    if not has_subject(head) or (auxiliary is not None and auxiliary.lower != "do"):
        return False
    is_prompted = any(child.lower in ("please", "so") for child in verb.children)
    disagrees = head.tag in ("VBZ", "VBG") or (head.lemma == "be" and head.tag != "VB")
    is_next_step = head.tag == "VB" and any(child.lower == "then" for child in verb.children)
    return is_prompted or disagrees or (verb.dep != "conj" and not is_next_step)


def _does_the_infinitive(noun: Node, verb: Node) -> bool:
    """*The first man to land*, *a bill to ban it* and *work to be done*; not *an order to go*."""
    if verb.child("auxpass") or verb.lemma == "come":
        return noun.lemma not in CONTENT_NOUNS or noun.lemma == "time"
    if noun.lemma in CONTENT_NOUNS or (noun.dep == "attr" and is_dummy_subject(noun)):
        return False
    is_picked_out = any(
        c.tag == "JJS" or _ORDINAL.fullmatch(c.lower) for c in (noun, *noun.children)
    )
    return is_picked_out or not (is_time(noun) or noun.lemma in _ONLY_ENABLE)


def _doer_after_be(be: Node) -> Node | None:
    """*All you do is sign* and *she is to sign* name the signer; *the goal is to sign* does not."""
    subject = first_member(be).child_in(NOUN_SUBJECTS)
    if subject is None:
        return None
    if subject.lower in ("all", "what", "thing") and (clause := subject.child("relcl")):
        return clause.child_in(NOUN_SUBJECTS)
    if subject.lemma in _AIMS:
        phrase = next((child for child in subject.children if child.lower == "of"), None)
        return subject.child("poss") or (phrase and object_of(phrase))
    return None if subject.lower in ("it", "this", "that") else subject
