"""What Nissim's scheme asks about the form of an NP, and which NPs it adds to GUM's."""

from typing import NamedTuple

import numpy as np

from spacy_lfis.doc.marks import Extent
from spacy_lfis.lexicon.pronouns import INDEFINITE, QUANTIFYING
from spacy_lfis.status.mentions.arrays import Array
from spacy_lfis.status.mentions.descriptions import (
    DETERMINERS,
    NP_TYPES,
    PERSONS,
    ROLES,
    Mentions,
    first_conjuncts,
    relative_pronouns,
)
from spacy_lfis.status.mentions.kinds import kind_of
from spacy_lfis.status.mentions.non_referential import covers
from spacy_lfis.status.mentions.phrases import (
    Phrases,
    find_phrases,
    free_relatives,
    trimmed,
    uncrossed,
)
from spacy_lfis.status.mentions.predictions import Predictions
from spacy_lfis.status.mentions.words import VERBS, Words

_PICKING = {*QUANTIFYING, *"much half other rest majority first second third last".split()}
"""Heads that pick from a set, as in *most of them*."""
_QUANTIFYING = {
    *(word for word, pronoun in INDEFINITE.items() if pronoun.quantifier != "some"),
    *"every each no any neither whoever".split(),
}
_LIKELY_EVENT = 0.4
_EVENTFUL = ("event", "act", "process", "phenomenon", "communication", "cognition")
"""WordNet's categories of the nouns that can stand for a clause: *the move*, *that idea*."""


class InnerAnchor(NamedTuple):
    """An NP inside another, and what the outer one is if this one is old or mediated."""

    row: int
    subtype: str
    reason: str


def nissim_phrases(words: Words, found: Phrases, non_referential: Phrases) -> Phrases:
    """Drop clauses, idioms and *kitchen* in *kitchen table*; add relatives and coordinations."""
    mentions = Mentions(words, found)
    is_modifier = (mentions.role == ROLES["modifier"]) & (mentions.parent >= 0)
    is_np = ~mentions.is_clause & ~(is_modifier & (mentions.np_type != NP_TYPES["proper"]))
    found = found[is_np & ~covers(words, non_referential, mentions.head)]
    by_rule = Mentions(words, find_phrases(words))
    is_missing = by_rule.is_group & ~np.isin(by_rule.head, mentions.head[mentions.is_group])
    fits = np.isin(by_rule.start, found.start) & np.isin(by_rule.end, found.end)
    relatives = np.flatnonzero(relative_pronouns(words))
    added = by_rule.phrases[is_missing & fits] + Phrases(relatives, relatives + 1)
    phrases = (found + added + free_relatives(words)).ordered()
    return uncrossed(phrases, np.isin(phrases.keys, found.keys))


def start_entities(mentions: Mentions) -> Array:
    """*Do you have a dog?* An indefinite article brings in a referent, though GUM may link it.

    It may also name a kind again, as an apposition or as a subject outside the simple past.
    """
    words = mentions.words
    is_past = (words.tagged("VBD") & ~words.lemma.among("be"))[mentions.governor]
    may_name_kind = ROLES.among(mentions.role, "apposition")
    may_name_kind |= ROLES.among(mentions.role, "subject") & ~is_past
    is_indefinite = words.lower.among("a an")[mentions.start] & ~may_name_kind
    return is_indefinite | words.lower.among("another")[mentions.start]


def take_up_indefinites(mentions: Mentions, best: Array) -> Array:
    """*A mill … the mill*, where that is the ``best`` antecedent.

    Far apart, the network is unsure of these, since it has seen few texts that long.
    """
    words, noun = mentions.words, mentions.words.lower.index[mentions.head]
    is_plain = words.lower.among("the")[mentions.start] & (mentions.end - mentions.start == 2)
    is_indefinite = words.lower.among("a an")[mentions.start]
    return is_plain & (best >= 0) & is_indefinite[best] & (noun == noun[best])


def are_generic(mentions: Mentions, predictions: Predictions) -> Array:
    """*You*, *we* and *they*, each with one reading in a sentence; and *one should never lie*."""
    words = mentions.words
    keys = words.sentence[mentions.head] * len(PERSONS) + mentions.person
    mean = np.bincount(keys, predictions.is_generic)[keys] / np.bincount(keys)[keys]
    is_one = (words.lower.among("one oneself") & words.tagged("PRP"))[mentions.head]
    is_one &= mentions.end - mentions.start <= 1 + words.tagged("POS")[mentions.last]
    return is_one | (PERSONS.among(mentions.person, "you we they") & (mean > 0.5))


def scales_measured(mentions: Mentions) -> dict[int, int]:
    """*The rent rose to 900 dollars*: for such a value, the subject that names its scale."""
    words, governor = mentions.words, mentions.governor
    is_value = mentions.has_child(words.labelled("nummod")) | words.tagged("CD")[mentions.head]
    is_reached = words.lower.among("to at")[governor]
    is_value &= is_reached | words.lemma.among("be reach hit")[governor]
    verb = np.where(is_reached, words.head[governor], governor)
    subjects = np.flatnonzero((mentions.role == ROLES["subject"]) & ~is_value)
    subject_of = dict(zip(governor[subjects].tolist(), subjects.tolist(), strict=True))
    return {
        n: subject
        for n in np.flatnonzero(is_value).tolist()
        if (subject := subject_of.get(verb[n], n)) < n
        and kind_of(words.lemma[mentions.head[subject]]).is_scale
    }


def are_quantified(mentions: Mentions) -> Array:
    """*Everyone*, *no child*: an NP that can bind a pronoun."""
    return mentions.words.lower.among(_QUANTIFYING)[mentions.start]


def inner_anchors(mentions: Mentions) -> dict[int, list[InnerAnchor]]:
    """For each NP that has any, the NPs inside it that can make it mediated, best first."""
    words = mentions.words
    inner, outer = mentions.row[mentions.parent >= 0], mentions.parent[mentions.parent >= 0]
    head, outer_head = mentions.head[inner], mentions.head[outer]
    leader, governor = first_conjuncts(words), words.head[head]
    is_member = mentions.is_group[outer] & (leader[head] == leader[outer_head])
    is_of = words.lower.among("of")[governor] & (words.head[governor] == outer_head)
    picks = (words.lower.among(_PICKING) | words.tagged("CD JJS"))[outer_head]
    is_definite = mentions.determiner == DETERMINERS["definite"]
    is_definite &= mentions.np_type != NP_TYPES["proper"]
    kinds = {
        ("aggregation", "a coordination with an old or mediated member"): is_member,
        ("poss", "its possessor is old or mediated"): mentions.possessor[outer] == head,
        ("set", "picks from the old or mediated set inside it"): is_of & picks,
        ("bridging", "belongs to the old or mediated NP inside it"): is_of & is_definite[outer],
    }
    anchors: dict[int, list[InnerAnchor]] = {}
    for kind, holds in kinds.items():
        for n, row in zip(outer[holds].tolist(), inner[holds].tolist(), strict=True):
            anchors.setdefault(n, []).append(InnerAnchor(row, *kind))
    return anchors


def clauses_referred_to(
    mentions: Mentions, predictions: Predictions, seems_old: Array
) -> dict[int, tuple[Extent, int]]:
    """For *that* in *Kim lost. That hurt*: the latest clause before it, and its sentence.

    Left out are the NPs whose likeliest antecedent is a clause that is itself a mention.
    """
    words, best = mentions.words, predictions.antecedents[:, 0]
    is_pronoun = PERSONS.among(mentions.person, "this it")
    is_pronoun &= words.lower.among("this that it")[mentions.head]
    is_pointer = is_pronoun & (predictions.is_event > _LIKELY_EVENT)
    is_pointer |= is_pronoun & PERSONS.among(mentions.person, "this") & ~seems_old
    is_definite = DETERMINERS.among(mentions.determiner, "definite demonstrative")
    for n in np.flatnonzero(is_definite & seems_old & (predictions.is_event > 0.5)).tolist():
        is_pointer[n] = kind_of(words.lemma[mentions.head[n]]).category in _EVENTFUL
    pointers = np.flatnonzero(is_pointer & ~((best >= 0) & mentions.is_clause[best]))
    is_main = words.labelled("ROOT conj ccomp advcl parataxis") & words.tagged(VERBS)
    verbs = np.flatnonzero(is_main)
    if not (len(pointers) and len(verbs)):
        return {}
    start, end = words.left.copy(), words.right + 1
    # The first of two joined clauses stops where the conjunction or the second begins.
    joined = (words.row > words.head) & is_main[words.head]
    joined &= words.labelled("cc") | (words.labelled("conj parataxis") & is_main)
    np.minimum.at(end, words.head[joined], words.left[joined])
    start, end = trimmed(words, start, np.maximum(end, words.row + 1))
    verbs = verbs[np.lexsort((-start[verbs], end[verbs]))]
    latest = np.searchsorted(end[verbs], mentions.start[pointers], side="right") - 1
    return {
        n: (words.extent(start[verb], end[verb]), int(words.sentence[verb]))
        for n, at, verb in zip(pointers.tolist(), latest, verbs[latest].tolist(), strict=True)
        if at >= 0 and words.doc[verb] == mentions.doc[n]
    }
