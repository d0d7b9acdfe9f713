"""What Nissim counts as mediated although GUM calls it new: whatever the hearer can expect.

The confidences are rough. They follow how often each ruling is right in ``corpora/nissim``.
"""

from dataclasses import replace

import numpy as np

from spacy_lfis.doc.labels import MEDIATED, NEW, Verdict
from spacy_lfis.status.mentions.arrays import Array, mix, repeats
from spacy_lfis.status.mentions.descriptions import DETERMINERS, NP_TYPES, ROLES, Mentions
from spacy_lfis.status.mentions.evidence import ENTITY_TYPES, IS_OLD, Evidence
from spacy_lfis.status.mentions.kinds import is_known_name
from spacy_lfis.status.mentions.words import NOUNS
from spacy_lfis.status.schemes.anchors import Bridges
from spacy_lfis.status.schemes.nissim import BRIDGED, Layer, Ruling
from spacy_lfis.status.schemes.nissim_cues import Cues

_UNDER_DISCUSSION = 300
"""For how many words a noun keeps its kind in mind."""
_DOUBT = 0.5


def doubting_repeats(mentions: Mentions, evidence: Evidence) -> Evidence:
    """GUM links nouns that merely share a kind, so the odds of being old are lowered for them."""
    is_common = mentions.np_type == NP_TYPES["common"]
    return replace(evidence, status=evidence.status - _DOUBT * np.outer(is_common, IS_OLD))


def introduce(mentions: Mentions) -> Array:
    """*Do you have a dog?* An indefinite article brings a referent in, unless it names a kind."""
    is_indefinite = mentions.words.lower.among("a an another")[mentions.start]
    return is_indefinite & ~ROLES.among(mentions.role, "subject apposition")


class WideLayer(Layer):
    def __init__(
        self,
        mentions: Mentions,
        verdicts: list[Verdict],
        cues: Cues,
        evidence: Evidence,
        bridges: Bridges,
    ) -> None:
        super().__init__(mentions, verdicts, cues, evidence, bridges.anchor)
        self.relation = bridges.relation
        # Pronouns whose referent the rest of their sentence supplies.
        sentence = mentions.words.sentence
        self.opens_chain_ahead = {
            id(v.first)
            for v in verdicts
            if v.first and v.np_type != "pronoun" and sentence[v.head] == sentence[v.first.head]
        }
        rulings = _expectations(mentions, cues, evidence)
        self.expectations = list(rulings)
        holds = np.array(list(rulings.values()))
        self.expected = np.where(holds.any(axis=0), holds.argmax(axis=0), -1).tolist()

    def implied(self, n: int) -> Ruling | None:
        if self.person[n] != "none" and id(self.verdicts[n]) in self.opens_chain_ahead:
            return Ruling(NEW, None, 0.65, "a pronoun that points forward to the NP that names it")
        if (relation := self.relation[n]) and self.cues.p_known[n] <= 0.5:
            subtype, reason = BRIDGED[relation]
            anchors = (self.verdicts[self.anchor[n]],) if self.anchor[n] >= 0 else ()
            return Ruling(MEDIATED, subtype, self.p_first[n] * 0.85, reason, anchors)
        if ruling := super().implied(n):
            return ruling
        if self.expected[n] < 0:
            return None
        subtype, reliability, reason = self.expectations[self.expected[n]]
        return Ruling(MEDIATED, subtype, self.p_first[n] * reliability, reason)

    def new(self, n: int) -> Ruling:
        ruling = super().new(n)
        return ruling._replace(confidence=ruling.confidence * 0.65)


def _expectations(
    mentions: Mentions, cues: Cues, evidence: Evidence
) -> dict[tuple[str, float, str], Array]:
    """Subtype, confidence and reason, with the mentions that they hold for. The first one wins."""
    words, head = mentions.words, mentions.head
    is_common = (mentions.np_type == NP_TYPES["common"]) & ~mentions.is_group
    is_argument = mentions.role != ROLES["predicative"]
    is_bare = mentions.determiner == DETERMINERS["bare"]
    is_definite = mentions.determiner == DETERMINERS["definite"]

    said = repeats(mix(words.doc, words.lemma.index, words.tagged(NOUNS)))[0][head]
    is_repeated = (said >= 0) & (said < mentions.start)
    is_repeated &= (head - said < _UNDER_DISCUSSION) | is_bare | is_definite

    is_known = np.zeros(len(mentions), dtype=bool)
    is_thing = evidence.entity_type != ENTITY_TYPES.index("person")
    for n in np.flatnonzero(cues.is_name).tolist():
        name = [words.lower[row] for row in range(mentions.start[n], head[n] + 1)]
        is_known[n] = is_known_name("_".join(name).removeprefix("the_")) and (
            is_thing[n] or mentions.role[n] == ROLES["oblique"]
        )
    is_time = evidence.entity_type == ENTITY_TYPES.index("time")
    is_counted = mentions.has_child(words.labelled("nummod") & (words.row < words.head))
    is_date = is_time & is_bare & ~is_counted & ~mentions.is_plural

    # In "Kim bought apples" and "there are apples", some apples come in. Elsewhere it is the kind.
    verb = np.where(
        words.tagged("IN")[mentions.governor], words.head[mentions.governor], mentions.governor
    )
    is_habit = words.lemma.among("use")[words.head[verb]]
    presents = (words.tagged("VBD") | words.lemma.among("have need want"))[verb] & ~is_habit
    is_kind = is_bare & ~is_counted & ~presents & ~mentions.has_child(words.labelled("amod"))
    is_plain = is_common & is_argument & ~cues.is_restricted
    return {
        ("general", 0.8, "a name that is generally known"): is_known,
        ("general", 0.8, "a time that the calendar or the present moment fixes"): is_date,
        ("set", 0.7, "another of a kind that is under discussion"): is_common
        & is_argument
        & is_repeated,
        (
            "general",
            0.65,
            "definite at first mention, so the hearer is taken to know of it",
        ): is_plain & is_definite,
        ("general", 0.6, "a kind that is generally known"): is_plain & is_kind,
    }
