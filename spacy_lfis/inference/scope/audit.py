"""Whether a reading accounts for the words that most change what follows.

A parser's slip can lose a *not* or an *every*, and the rest would then prove the opposite.
"""

from itertools import pairwise

from spacy_lfis.inference.scope.outline import Outline
from spacy_lfis.inference.scope.phrases import Force
from spacy_lfis.inference.vocabulary import words

_DENYING = words("not never no nobody nothing none neither")
_DENYING_NOTHING = {
    *(("not", word) for word in ("only", "just", "merely")),
    *(("no", word) for word in (",", ";", ":", "", "doubt", "wonder", "matter")),
}
_DENYING_IDIOMS = {("anything", "but"), ("nowhere", "near")}
_GENERAL = (Force.UNIVERSAL, Force.MOST, Force.NEGATIVE)


def is_understood(outline: Outline) -> bool:
    said = outline.wording.words
    pairs = set(pairwise([*said, ""]))
    forces = {phrase.force for phrase in outline.phrases.values()}
    shows_doubt = any(not event.asserted for event in outline.form.events)
    shows_denial = (
        shows_doubt
        or Force.NEGATIVE in forces
        or bool(outline.denied)
        or any(event.negated for event in outline.form.events)
        or any(amount.bound for amount in outline.amounts.of.values())
    )
    if any(word in _DENYING for word, _ in pairs - _DENYING_NOTHING) and not shows_denial:
        return False
    if outline.for_proof and "every" in said and forces.isdisjoint(_GENERAL):
        return False
    if not pairs.isdisjoint(_DENYING_IDIOMS):
        return False
    return shows_doubt or not ("if" in said or "unless" in said or ("in", "case") in pairs)
