"""Statuses in GUM's scheme, which agree with the chains."""

from spacy_lfis.doc.labels import LABELS, Verdict
from spacy_lfis.status.coreference.chains import AGGREGATE, Leanings, Links
from spacy_lfis.status.mentions.arrays import Array
from spacy_lfis.status.mentions.descriptions import Mentions
from spacy_lfis.status.mentions.evidence import CLASSES

_REASONS = {
    None: "first mention, and nothing earlier implies it",
    "act": "its referent was mentioned just before",
    "inact": "its referent was mentioned earlier",
    "com": "first mention, but known from the situation or the world",
    "inf": "first mention, but inferable from what was said before",
    "aggr": "sums up several referents that were mentioned apart",
}


def decide(
    mentions: Mentions, leanings: Leanings, links: Links, anchors: Array, probabilities: Array
) -> list[Verdict]:
    """``probabilities`` has a column for each of ``LABELS``."""
    verdicts = mentions.blank_verdicts()
    columns = (leanings.if_old, leanings.if_first, anchors, probabilities)
    rows = zip(verdicts, *links, *(column.tolist() for column in columns), strict=True)
    for verdict, antecedent, members, participant, if_old, if_first, anchor, chances in rows:
        chosen = if_old if antecedent >= 0 else AGGREGATE if members else if_first
        verdict.label, verdict.subtype = CLASSES[chosen]
        verdict.reason = _REASONS[verdict.subtype]
        verdict.confidence = chances[LABELS.index(verdict.label)]
        verdict.participant = participant
        if antecedent >= 0:
            verdict.continue_chain(verdicts[antecedent])
        elif members:
            verdict.antecedents = tuple(verdicts[member] for member in members)
        elif verdict.subtype == "inf" and anchor >= 0:
            verdict.antecedents = (verdicts[anchor],)
    return verdicts
