"""all-MiniLM-L6-v2 on ONNX Runtime, from which the word and sense vectors are distilled."""

from collections.abc import Sequence
from itertools import groupby
from pathlib import Path
from typing import Any

import numpy as np

from spacy_lfis.errors import LfisImportError
from spacy_lfis.models.sessions import open_session

REPOSITORY = "Xenova/all-MiniLM-L6-v2"
_FILES = ("tokenizer.json", "onnx/model_quantized.onnx")
_MOST_PIECES = 48
_BATCH_PIECES = 1024


def encode(texts: Sequence[str], source: str = REPOSITORY) -> np.ndarray:
    """One unit vector per text. ``source`` is a Hugging Face repository, or a copy in a folder."""
    try:
        from huggingface_hub import hf_hub_download
        from tokenizers import Tokenizer
    except ImportError as error:
        raise LfisImportError(
            f"Building sense vectors needs {error.name}. "
            'From a clone of spacy_lfis, run: pip install ".[vectors]"'
        ) from None

    tokenizer_file, model_file = (
        str(Path(source, name)) if Path(source).is_dir() else hf_hub_download(source, name)
        for name in _FILES
    )
    loaded = Tokenizer.from_file(tokenizer_file)
    # From tokenizers 1.0 on, only a compiled tokenizer encodes.
    tokenizer: Any = loaded.compile() if hasattr(loaded, "compile") else loaded
    session = open_session(model_file)

    pieces = []
    for text in texts:
        encoding = tokenizer.encode(text)
        *ids, separator = encoding.ids[: sum(encoding.attention_mask)]
        pieces.append([*ids[:_MOST_PIECES], separator])

    vectors = np.zeros((len(texts), session.get_outputs()[0].shape[-1]), np.float32)
    by_length = sorted(range(len(texts)), key=lambda i: len(pieces[i]))
    # Texts of one length share a batch, so none is padded.
    for length, group in groupby(by_length, key=lambda i: len(pieces[i])):
        rows, size = list(group), _BATCH_PIECES // length
        for batch in (rows[i : i + size] for i in range(0, len(rows), size)):
            inputs = np.array([pieces[i] for i in batch], np.int64)
            feed = {
                "input_ids": inputs,
                "attention_mask": np.ones_like(inputs),
                "token_type_ids": np.zeros_like(inputs),
            }
            vectors[batch] = session.run(None, feed)[0].mean(axis=1)
    return vectors / np.linalg.norm(vectors, axis=1, keepdims=True)
