"""A denial of what happened is about some time and place, though the sentence may name neither.

*Tomas did not stop* leaves open that he stopped on the way back. The formulas have no term for
that occasion, so a proof that would stretch a denial over another one is set aside.
"""

from collections.abc import Sequence

from spacy_lfis.entailment.axioms.wordnet import includes
from spacy_lfis.lexicon.circumstances import PLACE_ADVERBS
from spacy_lfis.lexicon.modifiers import REGIONS
from spacy_lfis.lexicon.words import words
from spacy_lfis.semantics.graph import Graph, Node, Role
from spacy_lfis.semantics.scope import times

_OF_PARTICIPANTS = words("with without to into onto toward towards from of about for like that")


def stretches_a_denial(premises: Sequence[Graph], claims: Sequence[Graph], proves: bool) -> bool:
    """Of a proof from these premises, either of the claims or, unless ``proves``, against them."""
    given, claimed = ([e for g in some for e in g.events] for some in (premises, claims))
    past = [event for event in given if event.tense != "present"]
    if proves:
        others = [event for event in claimed if _is_denied(event)]
    else:
        others = [event for event in (*given, *claimed) if not _is_denied(event)]
    return any(
        times(other) - times(denied)
        or (denied in past and _places(other) - _places(denied))
        or (proves and not _is_of_one_occasion(other))
        for denied in (given if proves else [*given, *claimed])
        if _is_of_one_occasion(denied)
        for other in others
        if other.word == denied.word or includes(other.word, denied.word, "v")
    )


def _is_denied(event: Node) -> bool:
    return event.factuality == "denied" or (event.negated and event.modal == "could")


def _is_of_one_occasion(event: Node) -> bool:
    """*Never*, *has not* and *does not* are about all occasions."""
    is_passing = event.progressive or event.word == "be"
    is_general = event.always or (event.tense == "present" and not (event.modal or is_passing))
    return _is_denied(event) and not is_general


def _places(event: Node) -> set[str]:
    """The words that mark where, or in what circumstances, an event is."""
    heads = (event, *event.targets(Role.ATTRIBUTE, Role.OBJECT))
    marked = {edge.label for head in heads for edge in head.out(Role.MARKED, Role.ADJUNCT)}
    adverbs = {node.word for node in event.targets(Role.MODIFIER)}
    return (marked - _OF_PARTICIPANTS) | (adverbs & (PLACE_ADVERBS | REGIONS | {"elsewhere"}))
