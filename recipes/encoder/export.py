"""Writes a checkpoint as the two files that ``lfis_parser`` runs."""

from pathlib import Path
from tempfile import TemporaryDirectory

import onnx
import srsly
import torch
from onnxruntime.quantization import quantize_dynamic
from torch import Tensor, nn
from torch.nn.functional import embedding

from recipes.encoder.config import Pretrained
from recipes.encoder.network import Network
from recipes.encoder.pretrained import load_base
from recipes.encoder.training import inventory_of, load_weights
from spacy_lfis.models.encoder.encoder import FORMAT_VERSION, GRAPH_FILE, TABLES_FILE, Reading
from spacy_lfis.models.encoder.pieces import Inputs

_SAMPLE = "An unremarkable sentence shows the exporter which way the numbers go .".split()


def export(settings: Pretrained, checkpoint: Path, *, int8: bool = True) -> dict[str, bytes]:
    base = load_base(settings)
    network = Network(base.model, inventory_of(checkpoint)).eval()
    load_weights(network, checkpoint)
    tables = {
        "format": FORMAT_VERSION,
        "tokenizer": base.pieces.tokenizer.to_str(),
        "markers": base.pieces.markers,
        "width": network.width,
        "window": settings.window,
        "tags": network.inventory.tags,
        "labels": network.inventory.labels,
        "label_weights": network.tree.label.weight.detach().numpy(),
        "label_bias": network.tree.label.bias.detach().numpy(),
    }
    if int8:
        base.model.set_input_embeddings(_RoundedEmbedding(base.model.get_input_embeddings().weight))
    sample = base.pieces.inputs(base.pieces.words(_SAMPLE), [False] * len(_SAMPLE))
    with TemporaryDirectory() as folder:
        _trace(network, sample, path := Path(folder, GRAPH_FILE))
        if int8:
            _quantise(path)
        return {GRAPH_FILE: path.read_bytes(), TABLES_FILE: srsly.msgpack_dumps(tables)}


def _trace(network: Network, sample: Inputs, path: Path) -> None:
    pieces, words = torch.export.Dim("pieces", max=512), torch.export.Dim("words", max=512)
    program = torch.onnx.export(
        network,
        tuple(map(torch.from_numpy, sample)),
        input_names=Inputs._fields,
        output_names=Reading._fields,
        dynamic_shapes=[{0: size} for size in (pieces, pieces, words, words)],
        opset_version=20,
        verbose=False,
    )
    assert program is not None
    graph = program.model.graph
    for part in (graph, *graph, *graph.inputs, *graph.outputs, *graph.initializers.values()):
        part.metadata_props.clear()  # They hold stack traces, with this machine's paths.
    program.save(path)


class _RoundedEmbedding(nn.Module):
    """Each piece has its own scale. ONNX Runtime's tool would give the whole table one."""

    def __init__(self, table: Tensor) -> None:
        super().__init__()
        self.scales = nn.Buffer(table.abs().amax(dim=1, keepdim=True).clamp_min(1e-8) / 127)
        self.rows = nn.Buffer((table / self.scales).round().to(torch.int8))

    def forward(self, pieces: Tensor) -> Tensor:
        return embedding(pieces, self.rows).float() * embedding(pieces, self.scales)


def _quantise(path: Path) -> None:
    model = onnx.load(path)
    del model.graph.value_info[:]
    large = {x.name for x in model.graph.initializer if len(x.dims) == 2 and min(x.dims) > 64}
    nodes = [n.name for n in model.graph.node if n.op_type == "MatMul" and n.input[1] in large]
    # Without VNNI instructions, pairs of products are summed in 16 bits, which 8-bit weights
    # overflow. Hence the reduced range.
    quantize_dynamic(model, path, per_channel=True, reduce_range=True, nodes_to_quantize=nodes)
