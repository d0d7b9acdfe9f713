"""Training on a user's own labels, for ``spacy train`` and ``nlp.update``. No encoder changes."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from thinc.api import set_dropout_rate

from spacy_lfis.doc.labels import LABELS, MEDIATED, NEW, OLD
from spacy_lfis.doc.marks import UNDEFINED, Mark, coreferents
from spacy_lfis.errors import LfisValueError
from spacy_lfis.models.threads import one_thread
from spacy_lfis.status.mentions.predictions import FIRST_CLASSES, GUM_CLASSES, Class
from spacy_lfis.status.mentions.words import Words
from spacy_lfis.status.model import weights
from spacy_lfis.status.model.features.words import Text
from spacy_lfis.status.model.network import MOST_OWN_SUBTYPES, Network
from spacy_lfis.training.status.batches import make_batch
from spacy_lfis.training.status.learning import learn, learn_inferability
from spacy_lfis.training.status.starting import random_network
from spacy_lfis.training.status.targets import Annotation

_KINDS_OF_OLD = "ident event general generic ident_generic relative".split()
_BUILT_IN = {"gum": GUM_CLASSES, "nissim": (*FIRST_CLASSES, *((OLD, x) for x in _KINDS_OF_OLD))}


def start(name: str, sizes: Mapping[str, int], lexicon: Path | None) -> Network:
    """A network like the bundled one of that name, but for any ``sizes`` and ``lexicon``.

    Its weights are random, unless it has an encoder and neither is given: the bundled weights took
    more corpora than a user has.
    """
    bundled = weights.bundled_network(name)
    if bundled.encoder and not (sizes or lexicon):
        return bundled
    words = weights.load_lexicon(Path(lexicon).read_bytes()) if lexicon else bundled.lexicon
    network = random_network(words, bundled.encoder, bundled.sizes | dict(sizes))
    weights.borrow_inferability(network)
    return network


def update(
    network: Network, words: Words, gold: Sequence[Sequence[Mark]], scheme: str, dropout: float
) -> float:
    """Add the gradient for a batch to the network's, and return the loss per mention."""
    for stage in network.stages.values():
        set_dropout_rate(stage, dropout)
    with one_thread():
        encoded = network.encoded(words)
        batch = make_batch(Text(words, network.lexicon), encoded, annotate(network, gold, scheme))
        loss = float(learn(network, batch).total())
        if batch.statuses and scheme == "nissim" and "inferability" in network.stages:
            inputs, is_right = batch.statuses.inferability, batch.statuses.targets.first
            loss += learn_inferability(network.stages["inferability"], inputs, is_right)
    return loss / max(sum(map(len, gold)), 1)


def annotate(network: Network, gold: Sequence[Sequence[Mark]], scheme: str) -> list[Annotation]:
    """What each Doc's marks teach. The network notes their scheme, and any subtypes it lacks."""
    statuses = [_statuses(marks) for marks in gold]
    seen = {status for found in statuses for status in found.values()}
    network.own_subtypes += _further_subtypes(network.own_subtypes, seen, scheme)
    network.knows_nissim |= scheme == "nissim"
    own, annotations = network.own_subtypes, []
    for marks, found in zip(gold, statuses, strict=True):
        annotation = Annotation(
            marks,
            has_all_mentions=all(mark.checked for mark in marks),
            # A file with no relation at all has not been checked for them.
            unbridged=found.keys() if any(mark.relation for mark in marks) else (),
            own={at: own.index(status) for at, status in found.items() if status in own},
        )
        if scheme == "nissim":
            unlabelled = [replace(mark, label=UNDEFINED) for mark in marks]
            nissim = {at: [status] for at, status in found.items()}
            # An NP with an anchor would be mediated.
            new = {at for at, (label, _) in found.items() if label == NEW}
            unbridged = new.union(annotation.unbridged)
            annotation = replace(annotation, marks=unlabelled, nissim=nissim, unbridged=unbridged)
        annotations.append(annotation)
    return annotations


def _statuses(marks: Sequence[Mark]) -> dict[tuple[int, int], Class]:
    """A bound pronoun is learned as an old one, which a rule then finds to be bound."""
    linked = coreferents([mark for mark in marks if mark.chain is not None])
    return {
        mark.extent: (OLD, None)
        if (mark.label, mark.subtype) == (MEDIATED, "bound") and mark.extent in linked
        else (mark.label, mark.subtype)
        for mark in marks
        if mark.label in LABELS
    }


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
