"""A pretrained encoder and its tokenizer, cut down to what English text needs."""

import json
from typing import Any, NamedTuple

import torch
from tokenizers import Tokenizer
from torch import nn
from transformers import AutoConfig, AutoModel, AutoTokenizer

from recipes.encoder.config import Pretrained
from recipes.encoder.relative_attention import fold_positions
from spacy_lfis.models.encoder.pieces import Markers, WordPieces

# Latin, Greek and Cyrillic letters, punctuation, signs and emoji.
_SCRIPTS = (range(0x500), range(0x1E00, 0x2800), range(0x1F300, 0x1F650))


class Base(NamedTuple):
    model: Any
    pieces: WordPieces
    mask: int
    """The piece that hides a word in training."""


def load_base(settings: Pretrained) -> Base:
    source = {"pretrained_model_name_or_path": settings.name, "revision": settings.revision}
    config = AutoConfig.from_pretrained(**source)
    config.num_hidden_layers, config.attention_probs_dropout_prob = settings.layers, 0.0
    model = AutoModel.from_pretrained(settings.name, revision=settings.revision, config=config)
    if config.model_type == "deberta-v2":
        fold_positions(model)
    whole = AutoTokenizer.from_pretrained(**source)
    tokenizer, kept = _trimmed(whole.backend_tokenizer, settings.vocabulary)
    table = model.get_input_embeddings().weight[torch.tensor([*kept, whole.mask_token_id])]
    # Frozen, so that words which training never shows keep their place among the others.
    model.set_input_embeddings(nn.Embedding.from_pretrained(table))
    markers = (whole.cls_token_id, whole.sep_token_id, whole.unk_token_id)
    return Base(model, WordPieces(tokenizer, Markers(*map(kept.index, markers))), len(kept))


def _trimmed(whole: Tokenizer, size: int) -> tuple[Tokenizer, list[int]]:
    """The tokenizer, and each of its pieces' number in ``whole``."""
    # Without added tokens, a word such as "[SEP]" in a user's text stays text.
    spec = json.loads(whole.to_str())
    spec |= {"added_tokens": [], "post_processor": None, "truncation": None, "padding": None}
    pieces = spec["model"]["vocab"]
    kept = list(range(len(pieces)))
    if spec["model"]["type"] == "Unigram":  # Its pieces stand in order of frequency.
        kept = [n for n in kept if n < size or _is_character(pieces[n][0])]
        spec["model"]["vocab"] = [pieces[n] for n in kept]
    return Tokenizer.from_str(json.dumps(spec)), kept


def _is_character(piece: str) -> bool:
    return len(piece) == 1 and any(ord(piece) in script for script in _SCRIPTS)
