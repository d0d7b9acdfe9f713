"""The Thinc network. Its stages run in turn, because each one's choices make the next one's input.

words -> context -> site, start, end  (which spans are mentions)
                 -> mention -> pair   (antecedents and anchors)
                            -> status (reads the pair scores too)
"""

import numpy as np
from thinc.api import Dropout, Linear, Model, Relu, chain

from spacy_lfis.status.mentions.arrays import Array
from spacy_lfis.status.mentions.evidence import CLASSES, ENTITY_TYPES, IS_OLD
from spacy_lfis.status.model.layers import OPS, Choices, Combine, Inputs, columns

# Outputs of the status stage.
STATUS = slice(0, len(CLASSES))
ENTITY_TYPE = slice(STATUS.stop, STATUS.stop + len(ENTITY_TYPES))
KNOWN, EVENT = ENTITY_TYPE.stop, ENTITY_TYPE.stop + 1
# Outputs of the pair stage. The summary describes the likely antecedents to the status stage.
ANTECEDENT, ANCHOR, SUMMARY = 0, 1, slice(2, 18)


def stage(*layers: Model) -> Model:
    chained: Model = chain(*layers)
    for layer in chained.walk():
        layer.ops = OPS
    return chained


def encoder(size: int) -> Model:
    return stage(Combine(size), Dropout())


def scorer(size: int, outputs: int) -> Model:
    return stage(Combine(size), Dropout(), Linear(outputs, size))


def build_stages(width: int, depth: int, mention_width: int, pair_width: int) -> dict[str, Model]:
    return {
        "words": encoder(width),
        **{f"context{n}": encoder(width) for n in range(depth)},
        "site": scorer(width // 2, 1),
        "start": scorer(width // 2, 1),
        "end": scorer(width // 2, 1),
        "mention": encoder(mention_width),
        "pair": stage(
            Combine(pair_width),
            Relu(pair_width // 2, pair_width),
            Linear(SUMMARY.stop, pair_width // 2),
        ),
        "status": scorer(mention_width, EVENT + 1),
    }


def status_inputs(vectors: Array, links: Choices, pair_outputs: Array) -> Inputs:
    """Mention vectors, each followed by a summary of its candidates."""
    anchors = Choices(links.owner, pair_outputs[:, ANCHOR], len(vectors))
    summary = links.total(pair_outputs[:, SUMMARY] * links.shares[:, None].astype(np.float32))
    scores = columns(links.log_total, links.top_score, anchors.log_total)
    source = np.hstack([vectors, summary])
    return Inputs([(links.has_options, 2)], np.tanh(scores / 3), [np.arange(len(source))], source)


def status_scores(outputs: Array, links: Choices) -> Array:
    """The odds of having an antecedent go straight into the odds of being old."""
    return outputs[:, STATUS] + np.outer(links.log_total, IS_OLD)
