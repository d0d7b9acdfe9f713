"""The status network. Its stages run in turn, because each one's choices make the next one's input.

    words -> context -> site, start, end   (which spans are mentions)
                     -> pleonastic         (which *it* refers to nothing)
                     -> mention -> pair    (antecedents and anchors)
                                -> status  (reads the pair scores too)
    inferability                           (mediated or new; reads no other stage)

With an encoder, the ``words`` stage also reads its vectors, whatever their width.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np
from thinc.api import Model

from spacy_lfis.doc.labels import OLD, RELATIONS
from spacy_lfis.models.encoder.encoder import Encoder
from spacy_lfis.status.mentions.arrays import Array
from spacy_lfis.status.mentions.predictions import (
    ENTITY_TYPES,
    FIRST_CLASSES,
    GUM_CLASSES,
    IS_OLD,
    Class,
)
from spacy_lfis.status.mentions.words import Words
from spacy_lfis.status.model.features.words import Encoded
from spacy_lfis.status.model.layers import Choices, Inputs, columns
from spacy_lfis.status.model.lexicon import Lexicon

MOST_OWN_SUBTYPES = 48
NISSIM_CLASSES = ((OLD, None), *FIRST_CLASSES[:-1])
"""Those that the status stage tells apart."""
IS_OLD_IN_NISSIM = np.array([label == OLD for label, _ in NISSIM_CLASSES])

# Outputs of the status stage.
GUM = slice(0, len(GUM_CLASSES))
ENTITY_TYPE = slice(GUM.stop, GUM.stop + len(ENTITY_TYPES))
GENERIC, EVENT = ENTITY_TYPE.stop, ENTITY_TYPE.stop + 1
NISSIM = slice(EVENT + 1, EVENT + 1 + len(NISSIM_CLASSES))
ANAPHOR = NISSIM.stop
RELATION = slice(ANAPHOR + 1, ANAPHOR + 1 + len(RELATIONS))
OWN = slice(RELATION.stop, RELATION.stop + MOST_OWN_SUBTYPES)
# Outputs of the pair stage: two scores, and then what the status stage is told of the likely
# antecedents and of the likely anchors.
ANTECEDENT, ANCHOR, LINK_SUMMARY, ANCHOR_SUMMARY = 0, 1, slice(2, 18), slice(18, 34)


@dataclass
class Network:
    stages: dict[str, Model]
    lexicon: Lexicon
    encoder: Encoder | None
    knows_nissim: bool = False
    """Whether the status stage has learned that scheme. If not, GUM's scores stand in."""
    own_subtypes: list[Class] = field(default_factory=list)
    """The labels and subtypes of a user's data, as they first appeared."""
    gum_temperature: float = 1.0
    nissim_temperature: float = 1.0
    link_weights: tuple[float, ...] = (-0.7, 0.3, 0.3, -0.2, 3.7)
    anchor_weights: tuple[float, ...] = (-0.9, 0.4, 0.1)
    """Until a network is calibrated, these two are near those of the bundled one."""
    score_scale: float = 4.0
    """What divides the pair scores that the status stage reads."""
    centre: Sequence[float] = ()
    """Taken off the encoder's vectors. A few dimensions are huge and nearly constant, which would
    upset training and fine-tuning."""

    def encoded(self, words: Words) -> Encoded | None:
        return Encoded(self.encoder, words, self.centre) if self.encoder else None

    @property
    def context_stages(self) -> list[Model]:
        return [stage for name, stage in self.stages.items() if name.startswith("context")]

    @property
    def sizes(self) -> dict[str, int]:
        """Under the names that the architectures take."""
        widths = {name: len(stage.get_param("bias")) for name, stage in self.stages.items()}
        return {
            "width": widths["words"],
            "depth": len(self.context_stages),
            "mention_width": widths["mention"],
            "pair_width": widths["pair"],
        }

    def status_inputs(
        self, doc: Array, vectors: Array, links: Choices, anchors: Choices, scored: Array
    ) -> Inputs:
        """Mention vectors, each followed by a summary of its candidates of both kinds."""
        summaries = [
            choices.total(scored[:, part] * choices.shares[:, None].astype(np.float32))
            for choices, part in ((links, LINK_SUMMARY), (anchors, ANCHOR_SUMMARY))
        ]
        scores = columns(links.log_total, links.top_score, anchors.log_total, anchors.top_score)
        numbers, source = np.tanh(scores / self.score_scale), np.hstack([vectors, *summaries])
        return Inputs(doc, [(links.has_options, 2)], numbers, [np.arange(len(source))], source)


def status_scores(outputs: Array, links: Choices) -> tuple[Array, Array]:
    """In GUM's scheme and Nissim's. The odds of an antecedent go straight into those of old."""
    return (
        outputs[:, GUM] + np.outer(links.log_total, IS_OLD),
        outputs[:, NISSIM] + np.outer(links.log_total, IS_OLD_IN_NISSIM),
    )


def untaught_bias() -> Array:
    """For the status stage: no pronoun is generic, and a bridging relation is ``situation``."""
    bias = np.zeros(OWN.stop, dtype=np.float32)
    bias[GENERIC], bias[RELATION.start + RELATIONS.index("situation")] = -3, 1
    return bias
