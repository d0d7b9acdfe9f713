"""What Nissim's scheme asks about the form of an NP, and which NPs it adds to GUM's."""

import numpy as np

from spacy_lfis.doc.labels import Verdict
from spacy_lfis.status.mentions.arrays import Array, softmax
from spacy_lfis.status.mentions.descriptions import (
    DETERMINERS,
    NP_TYPES,
    PERSONS,
    ROLES,
    Mentions,
    first_conjuncts,
    relative_pronouns,
)
from spacy_lfis.status.mentions.evidence import ENTITY_TYPES, IS_OLD, Evidence
from spacy_lfis.status.mentions.non_referential import covers
from spacy_lfis.status.mentions.phrases import Phrases, find_phrases, trimmed, uncrossed
from spacy_lfis.status.mentions.words import TAGS, VERBS, Words

_UNIQUE = """
    sun moon earth world sky universe weather internet pope equator government police public
    economy environment past future
"""
_QUANTIFIERS = """
    one ones some any each all both none most many much few several half either neither another
    other others rest majority first second third last latter former
"""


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
    phrases = (
        found + by_rule.phrases[is_missing & fits] + Phrases(relatives, relatives + 1)
    ).ordered()
    return uncrossed(phrases, np.isin(phrases.keys, found.keys))


class Cues:
    """Columns over mentions."""

    def __init__(self, mentions: Mentions, evidence: Evidence) -> None:
        words, head = mentions.words, mentions.head
        self._mentions = mentions
        is_definite = mentions.determiner == DETERMINERS["definite"]
        is_restricted = mentions.has_child(words.labelled("prep relcl acl ccomp"))
        self.is_restricted = is_restricted
        is_modified = is_restricted | mentions.has_child(
            words.labelled("amod compound nmod nummod")
        )
        is_plain = is_definite & ~is_restricted & (mentions.np_type != NP_TYPES["proper"])
        self.is_name = TAGS.among(mentions.tag, "NNP NNPS") & ~mentions.is_group
        self.p_known = self._chance_of_fame(evidence).tolist()
        self.is_unique = (is_definite & ~is_modified & words.lower.among(_UNIQUE)[head]).tolist()
        self.is_plain_definite = is_plain & (mentions.role != ROLES["predicative"])
        self._is_quantifier = (words.lower.among(_QUANTIFIERS) | words.tagged("CD JJS"))[head]
        self._is_other = mentions.has_child(words.lower.among("other another"))
        self.sets = self._sets_drawn_from(evidence, is_restricted)
        """The plural that *two*, *others* or *another student* picks from."""
        is_one = (words.lower.among("one oneself") & words.tagged("PRP"))[head]
        has_modal = words.has_child(words.tagged("MD"))[mentions.governor]
        self.is_generic_one = (is_one & (has_modal | (self.sets < 0))).tolist()
        self.clause_heads = set(head[mentions.is_clause].tolist())
        self.clauses = self._clauses_referred_to(evidence)
        """The clause that a mention refers to, where that clause is not itself a mention."""
        self.inner_anchors = self._inner_anchors(is_definite)
        """NPs inside a mention that can mediate it, each after its subtype and reason."""
        self.starts_chain = self._first_by_its_article()
        self.starts_chain[list(self.clauses)] = True

    def picks_from_set(self, mention: int, anchor: int) -> bool:
        lemma, head = self._mentions.words.lemma, self._mentions.head
        is_same_kind = lemma[head[mention]] == lemma[head[anchor]]
        return bool(self._is_quantifier[mention] or self._is_other[mention] or is_same_kind)

    def _sets_drawn_from(self, evidence: Evidence, is_restricted: Array) -> Array:
        mentions, words = self._mentions, self._mentions.words
        head, options = mentions.head, evidence.anchors
        stands_alone = self._is_quantifier & ~is_restricted
        stands_alone &= ROLES.among(mentions.role, "subject object")
        lemma, sentence = words.lemma.index[head], words.sentence[head]
        fits = stands_alone[:, None] & TAGS.among(mentions.tag, "NNS NNPS")[options]
        fits |= self._is_other[:, None] & (lemma[:, None] == lemma[options])
        fits &= (options >= 0) & (mentions.end[options] <= mentions.start[:, None])
        fits &= sentence[:, None] - sentence[options] <= 2
        return np.where(fits.any(axis=1), options[mentions.row, fits.argmax(axis=1)], -1)

    def _chance_of_fame(self, evidence: Evidence) -> Array:
        """A person's name of one word is usually a character's, whatever it would be in GUM."""
        mentions = self._mentions
        is_person = evidence.entity_type == ENTITY_TYPES.index("person")
        is_short = ~mentions.has_child(mentions.words.labelled("compound det nummod"))
        return (evidence.is_known * self.is_name) ** np.where(is_person & is_short, 6, 1)

    def _first_by_its_article(self) -> Array:
        """*She bought a car too*, *he is a baker*: GUM links these, but they are new."""
        mentions, words = self._mentions, self._mentions.words
        is_past = words.tagged("VBD") & ~words.lemma.among("be")
        verb = np.where(
            words.tagged("IN")[mentions.governor], words.head[mentions.governor], mentions.governor
        )
        is_argument = ROLES.among(mentions.role, "subject object indirect_object oblique")
        introduces = (is_argument & is_past[verb]) | (mentions.role == ROLES["predicative"])
        return words.lower.among("a an another")[mentions.start] & introduces

    def _inner_anchors(self, is_definite: Array) -> dict[int, list[tuple[str, str, int]]]:
        mentions, words = self._mentions, self._mentions.words
        inner, outer = mentions.row[mentions.parent >= 0], mentions.parent[mentions.parent >= 0]
        head, governor = mentions.head[inner], words.head[mentions.head[inner]]
        leader = first_conjuncts(words)
        is_of = words.lower.among("of")[governor] & (words.head[governor] == mentions.head[outer])
        kinds = {
            ("aggregation", "a coordination with an old or mediated member"): mentions.is_group[
                outer
            ]
            & (leader[head] == leader[mentions.head[outer]]),
            ("poss", "its possessor is old or mediated"): mentions.possessor[outer] == head,
            ("set", "part of an old or mediated set"): is_of & self._is_quantifier[outer],
            ("bridging", "belongs to the old or mediated NP inside it"): is_of
            & is_definite[outer]
            & ~self.is_name[outer],
        }
        anchors: dict[int, list[tuple[str, str, int]]] = {}
        for (subtype, reason), holds in kinds.items():
            for n, anchor in zip(outer[holds].tolist(), inner[holds].tolist(), strict=True):
                anchors.setdefault(n, []).append((subtype, reason, anchor))
        return anchors

    def _clauses_referred_to(self, evidence: Evidence) -> dict[int, Verdict]:
        """For *that* in *Kim lost. That hurt*: the latest clause that ends before it."""
        mentions, words = self._mentions, self._mentions.words
        best = evidence.antecedents[:, 0]
        is_pointer = (
            words.lower.among("this that it")[mentions.head]
            & PERSONS.among(mentions.person, "this it")
            & ~((best >= 0) & mentions.is_clause[best])
        )
        # GUM often leaves a demonstrative without an antecedent where the clause would be one.
        is_unlinked = softmax(evidence.status)[:, IS_OLD].sum(axis=1) < 0.5
        is_unlinked &= PERSONS.among(mentions.person, "this")
        pointers = np.flatnonzero(is_pointer & ((evidence.is_event > 0.3) | is_unlinked))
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
            n: Verdict(int(start[verb]), int(end[verb]), verb, "other", "bare", "other")
            for n, at, verb in zip(pointers.tolist(), latest, verbs[latest].tolist(), strict=True)
            if at >= 0 and words.doc[verb] == mentions.doc[n]
        }
