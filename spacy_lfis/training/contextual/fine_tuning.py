"""A user's own training: the heads learn, and the encoder stays as it is."""

from collections.abc import Sequence
from pathlib import Path

from spacy.vocab import Vocab
from thinc.api import Model

from spacy_lfis.errors import LfisValueError
from spacy_lfis.models.threads import one_thread
from spacy_lfis.scoring.gold import GoldMention
from spacy_lfis.status.mentions.evidence import CLASSES, NISSIM_CLASSES
from spacy_lfis.status.mentions.words import Words
from spacy_lfis.status.model.contextual.features import Encoded
from spacy_lfis.status.model.contextual.network import MOST_OWN_SUBTYPES
from spacy_lfis.status.model.contextual.weights import parts_of
from spacy_lfis.training.contextual import learning
from spacy_lfis.training.contextual.goals import Class, Lesson

_KINDS_OF_OLD = [("old", kind) for kind in ("ident", "event", "general", "generic", "relative")]
_BUILT_IN = {"gum": CLASSES, "nissim": (*NISSIM_CLASSES, *_KINDS_OF_OLD)}


def start(model: Model, vocab: Vocab, lexicon: Path | None) -> None:
    """From the shipped heads: random ones would need all the corpora that taught these."""
    if lexicon:
        raise LfisValueError('Another lexicon needs the small model: set method = "small".')
    model.attrs.pop("parts", None)
    parts_of(model)


def learn(model: Model, words: Words, gold: Sequence[Sequence[GoldMention]], scheme: str) -> float:
    """Add the gradient for a batch to the model's, and return the loss per mention."""
    parts = parts_of(model)
    statuses = {(m.label, m.subtype) for mentions in gold for m in mentions if m.label}
    parts.own_subtypes += _further_subtypes(parts.own_subtypes, statuses, scheme)
    lessons = [_lesson(mentions, scheme, parts.own_subtypes) for mentions in gold]
    with one_thread():
        losses = learning.learn(model, words, Encoded(parts.encoder, words)[:], lessons)[1]
    return sum(losses.values()) / max(sum(map(len, gold)), 1)


def _further_subtypes(known: list[Class], statuses: set[Class], scheme: str) -> list[Class]:
    """Once a label has a subtype that the scheme lacks, all of its subtypes are the user's."""
    foreign = {pair for pair in statuses if pair[1] and pair not in _BUILT_IN[scheme]}
    labels = {label for label, _ in foreign.union(known)}
    further = sorted((pair for pair in statuses - set(known) if pair[0] in labels), key=str)
    if len(known) + len(further) > MOST_OWN_SUBTYPES:
        raise LfisValueError(
            f"information_status can learn {MOST_OWN_SUBTYPES} subtypes, and these examples have "
            f"more, such as {further[-1][1]!r}."
        )
    return further


def _lesson(gold: Sequence[GoldMention], scheme: str, own: list[Class]) -> Lesson:
    statuses = {m[:2]: (m.label, m.subtype) for m in gold if m.label}
    places = {at: own.index(status) for at, status in statuses.items() if status in own}
    # A file with no relation at all has not been checked for them.
    checked = set(statuses) if any(m.relation for m in gold) else set()
    if scheme == "gum":
        return Lesson(gold, checked_for_bridging=checked, own=places)
    unlabelled = [m._replace(label=None) for m in gold]
    nissim = {at: [status] for at, status in statuses.items()}
    return Lesson(unlabelled, nissim=nissim, checked_for_bridging=checked, own=places)
