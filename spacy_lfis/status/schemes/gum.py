"""From a model's scores to statuses and chains that agree with each other, in GUM's scheme."""

import numpy as np

from spacy_lfis.data.labels import LABELS, MEDIATED, Verdict
from spacy_lfis.mentions.arrays import Array
from spacy_lfis.mentions.chains import Chains, SplitAntecedents, agree
from spacy_lfis.mentions.descriptions import PERSONS, Mentions, relativised_nouns
from spacy_lfis.mentions.evidence import CLASSES, ENTITY_TYPES, IN_LABEL, IS_OLD, Evidence
from spacy_lfis.mentions.speakers import Speakers

_AGGREGATE = CLASSES.index((MEDIATED, "aggr"))
_REASONS = {
    None: "first mention",
    "act": "mentioned just before",
    "inact": "mentioned earlier",
    "com": "known from the situation or the world",
    "inf": "inferable from an earlier mention",
    "aggr": "a group of earlier entities",
}


def decide(
    mentions: Mentions,
    speakers: Speakers,
    evidence: Evidence,
    starts_chain: Array | None = None,
) -> list[Verdict]:
    """``starts_chain`` marks mentions that must not be linked to an earlier one."""
    calibration = evidence.calibration
    scores = evidence.status - 30 * np.outer(evidence.antecedents[:, 0] < 0, IS_OLD)
    merits = calibration.merits(scores)
    if_old, if_mediated, if_new = (np.where(x, scores, -np.inf).argmax(axis=1) for x in IN_LABEL.T)
    if_first = np.where(merits[:, 1] > merits[:, 2], if_mediated, if_new)
    seems_old = merits.argmax(axis=1) == 0
    if starts_chain is not None:
        seems_old &= ~starts_chain
    fits = agree(mentions, evidence)
    # A pronoun still needs an antecedent if the best one does not fit. A full NP may be new.
    seems_old &= fits[:, 0] | (mentions.person > 0)
    candidates = np.where(seems_old[:, None] & fits, evidence.antecedents, -1)
    is_relative = mentions.person == PERSONS["relative"]
    if is_relative.any():
        noun = mentions.headed_by[relativised_nouns(mentions.words)[mentions.head]]
        candidates[is_relative] = np.where(noun < mentions.row, noun, -1)[is_relative, None]

    verdicts = mentions.blank_verdicts()
    chains = Chains(mentions, speakers)
    splits = SplitAntecedents(mentions, evidence, chains, ~seems_old & (if_first == _AGGREGATE))
    columns = (
        candidates,
        if_old,
        if_first,
        best_anchors(mentions, evidence),
        calibration.probabilities(scores),
    )
    rows = zip(verdicts, *(column.tolist() for column in columns), strict=True)
    for n, (verdict, options, old_class, first_class, anchor, probabilities) in enumerate(rows):
        members = splits.members(n, options[0])
        antecedent = chains.join(n, [] if members else options)
        chosen = old_class if antecedent >= 0 else _AGGREGATE if members else first_class
        verdict.label, verdict.subtype = CLASSES[chosen]
        verdict.reason = _REASONS[verdict.subtype]
        verdict.confidence = probabilities[LABELS.index(verdict.label)]
        if antecedent >= 0:
            verdict.continue_chain(verdicts[antecedent])
        elif members:
            verdict.antecedents = tuple(verdicts[member] for member in members)
        elif verdict.subtype == "inf" and anchor >= 0:
            verdict.antecedents = (verdicts[anchor],)
    return verdicts


def best_anchors(mentions: Mentions, evidence: Evidence) -> Array:
    """The likeliest anchor that ends before the mention starts and is no participant, or -1."""
    options = evidence.anchors
    fits = (options >= 0) & (mentions.end[options] <= mentions.start[:, None])
    fits &= ~PERSONS.among(mentions.person[options], "i we you")
    # "The winter" may follow from a year or a journey, but not from a thing.
    is_time = evidence.entity_type == ENTITY_TYPES.index("time")
    is_event = evidence.entity_type == ENTITY_TYPES.index("event")
    fits &= ~is_time[:, None] | (is_time | is_event)[options]
    return np.where(fits.any(axis=1), options[mentions.row, fits.argmax(axis=1)], -1)
