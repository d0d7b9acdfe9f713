"""The mean of several checkpoints of one joint run.

The parser improves to the end of a long run, but by then the encoder and the status heads have
learned GUM by heart. Their mean keeps the parser's gain, and holds on unseen text.
"""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
import srsly
import torch
from safetensors.torch import load_file
from thinc.api import Model

from spacy_lfis.models.contextual import weights
from spacy_lfis.models.contextual.model import build_model
from spacy_lfis.models.encoder.encoder import bundled_encoder
from spacy_lfis.models.small.weights import bundled_lexicon
from spacy_lfis.training.contextual import joint
from spacy_lfis.training.parser.fitting import Run


def average(base: Path, folders: Sequence[Path], output: Path) -> None:
    run = Run.resume(base, folders[-1] / joint.CHECKPOINT_FILE)
    students = [load_file(folder / joint.CHECKPOINT_FILE) for folder in folders]
    for name, parameter in run.student.named_parameters():
        if parameter.requires_grad:
            parameter.data.copy_(torch.stack([student[name] for student in students]).mean(dim=0))
    models = list(map(_heads, folders))
    for layers in zip(*(model.walk() for model in models), strict=True):
        for name in layers[0].param_names:
            values = [np.asarray(layer.get_param(name)) for layer in layers]
            layers[0].set_param(name, np.mean(values, axis=0))
    joint.save(run, models[0], 0, output)


def _heads(folder: Path) -> Model:
    model, heads = build_model(), srsly.read_msgpack(folder / joint.STATE_FILE)["heads"]
    weights.load_heads(model, heads, bundled_encoder(), bundled_lexicon())
    return model
