"""The recipe's stages. Each keeps its result in one folder, and goes on from what is there."""

from collections.abc import Iterator, Mapping
from functools import partial
from pathlib import Path
from random import Random

import srsly
import torch
from spacy.tokens import DocBin
from torch import Tensor

from recipes.encoder.config import Config
from recipes.encoder.discourse.documents import categories_in, load_sources, read_sources
from recipes.encoder.discourse.excerpts import Excerpt, excerpts
from recipes.encoder.discourse.heads import DiscourseHeads, discourse_losses
from recipes.encoder.examples import Batch
from recipes.encoder.network import Network
from recipes.encoder.parsing import inventory_in, parsing_losses
from recipes.encoder.pretrained import load_base
from recipes.encoder.training import inventory_of, load_weights, train
from recipes.encoder.tree_data import TreeData
from recipes.encoder.trees import treebanks

TREEBANKS_FILE, DOCUMENTS_FILE = "treebanks.spacy", "documents.msgpack"
TREES_FILE, JOINT_FILE = "trees.safetensors", "joint.safetensors"


def convert_treebanks(config: Config, folder: Path) -> None:
    if not (path := folder / TREEBANKS_FILE).exists():
        docs = DocBin(docs=treebanks.converted(config.treebanks), store_user_data=True)
        docs.to_disk(unfinished := path.with_suffix(".partial"))
        unfinished.replace(path)


def train_trees(config: Config, folder: Path) -> Iterator[Mapping[str, float]]:
    base, checkpoint = load_base(config.encoder), folder / TREES_FILE
    trees = TreeData(config, folder / TREEBANKS_FILE)
    inventory = inventory_of(checkpoint) if checkpoint.exists() else inventory_in(trees.epoch(0))
    torch.manual_seed(config.seed)
    network = Network(base.model, inventory)
    batches = trees.batches(base, config.trees.batch_words, f"{config.seed}")
    return train(network, batches, partial(_losses, network), config.trees, checkpoint)


def train_joint(config: Config, folder: Path) -> Iterator[Mapping[str, float]]:
    base, trees = load_base(config.encoder), TreeData(config, folder / TREEBANKS_FILE)
    if not (path := folder / DOCUMENTS_FILE).exists():
        srsly.write_msgpack(unfinished := path.with_suffix(".partial"), read_sources(config))
        unfinished.replace(path)
    sources = load_sources(srsly.read_msgpack(path))
    torch.manual_seed(config.seed)
    network = Network(base.model, inventory_of(folder / TREES_FILE))
    network.discourse = DiscourseHeads(network.width, categories_in(sources))
    load_weights(network, folder / TREES_FILE)
    size, known = config.joint.batch_words, trees.by_words()
    streams = {
        name: excerpts(documents, known, base, size, Random(f"{config.seed} {name}"))
        for name, documents in sources.items()
    }
    # GUM's trees come with its documents.
    trees.leave_out(words for document in sources.get("genres", ()) for words in document.sentences)
    streams["trees"] = trees.batches(base, size, f"{config.seed} joint", first_epoch=100)
    batches = _interleaved(streams, config.joint.shares)
    return train(network, batches, partial(_losses, network), config.joint, folder / JOINT_FILE)


def _losses(network: Network, batch: Batch) -> dict[str, Tensor]:
    words = network.encode([window.inputs for window in batch.windows])
    losses = parsing_losses(network, batch, words) if batch.has_trees else {}
    if isinstance(batch, Excerpt):
        losses |= discourse_losses(network.discourse, batch, words)
    return losses


def _interleaved(
    streams: Mapping[str, Iterator[Batch]], shares: Mapping[str, float]
) -> Iterator[Batch]:
    """Always from the stream that is furthest behind its share of the words."""
    words = dict.fromkeys(shares, 0)
    while True:
        name = min(words, key=lambda name: words[name] / shares[name])
        batch = next(streams[name])
        words[name] += len(batch)
        yield batch
