"""Whether a reading accounts for the words that most change what follows.

A parser's slip can lose a *not* or an *every*, and the rest would then prove the opposite.
"""

from itertools import pairwise

from spacy_lfis.entailment.scope.outline import Outline
from spacy_lfis.entailment.scope.phrases import Force
from spacy_lfis.entailment.vocabulary import words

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
    lacks_every = "every" in said and forces.isdisjoint(_GENERAL)
    if outline.for_proof and (lacks_every or _lacks_a_subject(outline)):
        return False
    if not pairs.isdisjoint(_DENYING_IDIOMS):
        return False
    is_noun = any(word.name == "case" for word in outline.form.predicates)
    if is_noun and ("in", "case") in pairs and ("case", "of") not in pairs:
        return False
    return shows_doubt or not ("if" in said or "unless" in said or ("in", "case") in pairs)


def _lacks_a_subject(outline: Outline) -> bool:
    """In *While Ada ate the soup cooled*, the earlier verb has then taken it for its object."""
    finite = [event for event in outline.form.events if event.tense and event.mood == "statement"]
    finite.sort(key=lambda event: outline.verbs[event.variable].start_char)
    named = outline.entities.keys() | outline.clauses.keys() | outline.groups.keys()
    lacking = [event.voice == "active" and event.subject not in named for event in finite]
    return any(lacking) and not lacking[0]
