"""A network with random weights."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from spacy.tokens import Doc
from spacy.vocab import Vocab
from thinc.api import Model

from spacy_lfis.doc.labels import NEW
from spacy_lfis.doc.marks import Mark
from spacy_lfis.models.encoder.encoder import Encoder
from spacy_lfis.status.mentions.arrays import Array
from spacy_lfis.status.mentions.words import Words
from spacy_lfis.status.model.features.words import Encoded, Text
from spacy_lfis.status.model.layers import Choices, Inputs, Stage, parameters_of
from spacy_lfis.status.model.lexicon import Lexicon
from spacy_lfis.status.model.network import ANCHOR_SUMMARY, OWN, Network, untaught_bias
from spacy_lfis.training.status.batches import make_batch
from spacy_lfis.training.status.targets import Annotation


def random_network(lexicon: Lexicon, encoder: Encoder | None, sizes: Mapping[str, int]) -> Network:
    """Without an ``inferability`` stage. ``sizes`` has the keys of ``Network.sizes``.

    Any sentence shows the inputs' widths, the encoder's among them.
    """
    tree: dict[str, Any] = {"heads": [1, 1, 1], "deps": ["nsubj", "ROOT", "dobj"]}
    words = Words([Doc(Vocab(), ["we", "saw", "it"], tags=["PRP", "VBD", "PRP"], **tree)])
    marks = [Mark(start, start + 2, NEW, checked=True) for start in (0, 7)]
    annotation = Annotation(marks, pleonastic={7: False})
    encoded = Encoded(encoder, words) if encoder else None
    batch = make_batch(Text(words, lexicon), encoded, [annotation])
    assert batch.mentions and batch.statuses
    width, mention_width, pair_width = sizes["width"], sizes["mention_width"], sizes["pair_width"]
    stages = {"words": random_stage(batch.words, batch.words.source.shape[1], width)}
    for n in range(sizes["depth"]):
        stages[f"context{n}"] = random_stage(batch.context, width, width)
    for name, question in batch.questions.items():
        stages[name] = random_stage(question.inputs, width, width // 2, 1)
    stages["mention"] = random_stage(batch.mentions, width, mention_width)
    stages["pair"] = random_stage(
        batch.statuses.pairs, mention_width, pair_width, ANCHOR_SUMMARY.stop, compares=True
    )
    network = Network(stages, lexicon, encoder)
    scored, one = np.zeros((1, ANCHOR_SUMMARY.stop)), np.zeros(1, int)
    options = Choices(one, scored[:, 0], 1)
    inputs = network.status_inputs(one, np.zeros((1, mention_width)), options, options, scored)
    stages["status"] = random_stage(inputs, inputs.source.shape[1], mention_width, OWN.stop)
    # An output that no example teaches then keeps its neutral answer.
    parameters = parameters_of(stages["status"])
    parameters["output"][:], parameters["output_bias"][:] = 0, untaught_bias()
    return network


def random_stage(
    inputs: Inputs, source_width: int, width: int, outputs: int = 0, compares: bool = False
) -> Model:
    """With ``compares``, it has the product of its two slots and a second hidden layer."""
    slots, numbers = len(inputs.slots), inputs.numbers.shape[1]
    parameters: dict[str, Array] = {
        "embeddings": np.random.normal(0, 0.05, (sum(n for _, n in inputs.categories), width)),
        "numbers": 0.5 * _weights(width, numbers),
        "bias": np.zeros(width),
    }
    if slots:
        parameters["slots"] = _weights(slots, width, source_width) / slots**0.5
    if compares:
        # Alike at first, so that it starts as a measure of similarity.
        parameters["product"] = _weights(1, width, source_width).repeat(2, axis=0)
        parameters |= {"hidden": _weights(width // 2, width), "hidden_bias": np.zeros(width // 2)}
    if outputs:
        last = width // 2 if compares else width
        parameters |= {"output": _weights(outputs, last), "output_bias": np.zeros(outputs)}
    return Stage(parameters)


def _weights(*shape: int) -> Array:
    return np.random.normal(0, shape[-1] ** -0.5, shape)
