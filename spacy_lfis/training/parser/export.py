"""Writes the student as the files that ``lfis_parser`` runs.

The graph is built here, not traced, so that it uses ONNX Runtime's fused operators.
"""

from typing import Any

import numpy as np
import onnx
import srsly
from numpy.typing import NDArray
from onnx import TensorProto, helper, numpy_helper
from torch import Tensor, nn

from spacy_lfis.models.encoder.encoder import FORMAT_VERSION, GRAPH_FILE, TABLES_FILE, Reading
from spacy_lfis.models.encoder.pieces import Inputs
from spacy_lfis.training.parser.fitting import Run
from spacy_lfis.training.parser.network import ARC_SCALE, HEAD_WIDTH, Layer, Student

_RUNTIME = "com.microsoft"
# Without VNNI instructions, pairs of products are summed in 16 bits, which 8-bit weights overflow.
_LARGEST_WEIGHT = 63


def export(run: Run, *, quantised: bool = True) -> dict[str, bytes]:
    label = run.student.tree.label
    tables = {
        "format": FORMAT_VERSION,
        "vocabulary": run.vocabulary,
        "tags": run.progress.tags,
        "labels": run.progress.labels,
        "label_weights": _array(label.weight),
        "label_bias": _array(label.bias),
    }
    graph = _Graph(quantised).model(run.student)
    return {GRAPH_FILE: graph.SerializeToString(), TABLES_FILE: srsly.msgpack_dumps(tables)}


class _Graph:
    def __init__(self, quantised: bool) -> None:
        self._quantised = quantised
        self._nodes: list[onnx.NodeProto] = []
        self._constants: list[TensorProto] = []

    def model(self, student: Student) -> onnx.ModelProto:
        states = self._embedded(student)
        for layer in student.layers.children():
            assert isinstance(layer, Layer)
            states = self._layer(layer, states)
        states = self._op("Squeeze", states, np.array([0]))
        words = self._op("Add", *(self._op("Gather", states, end) for end in ("firsts", "lasts")))
        tree = student.tree
        roles = self._op("Gelu", self._linear(words, tree.project), domain=_RUNTIME)
        dependents, heads, *for_labels = self._split(roles, tree.sizes)
        queries = self._linear(dependents, tree.bilinear, exact=True)
        outputs = [
            self._op("Cast", words, to=TensorProto.FLOAT16),  # NumPy is slow at this.
            self._linear(words, student.tag),
            self._linear(words, student.start, exact=True),
            self._op("Gemm", queries, heads, transB=1, alpha=ARC_SCALE),
            self._linear(dependents, tree.distance, exact=True),
            *for_labels,
        ]
        for output, name in zip(outputs, Reading._fields, strict=True):
            self._nodes.append(helper.make_node("Identity", [output], [name]))
        graph = helper.make_graph(
            self._nodes,
            "lfis_parser",
            [helper.make_tensor_value_info(x, TensorProto.INT64, [None]) for x in Inputs._fields],
            list(map(helper.make_empty_tensor_value_info, Reading._fields)),
            self._constants,
        )
        opsets = [helper.make_opsetid("", 17), helper.make_opsetid(_RUNTIME, 1)]
        return helper.make_model(graph, opset_imports=opsets, ir_version=8)

    def _embedded(self, student: Student) -> str:
        table = _array(student.pieces.weight)
        if self._quantised:
            table, scales = _integers(table, 127)
            rows = self._op("Cast", self._op("Gather", table, "pieces"), to=TensorProto.FLOAT)
            pieces = self._op("Mul", rows, self._op("Gather", scales[:, None], "pieces"))
        else:
            pieces = self._op("Gather", table, "pieces")
        size = self._op("Shape", "pieces")
        places = self._op("Slice", _array(student.places.weight), np.array([0]), size)
        shapes = self._op("Gather", _array(student.shapes.weight), "shapes")
        total = self._op("Unsqueeze", self._op("Sum", pieces, places, shapes), np.array([0]))
        return self._normalised(total, student.embedded)

    def _layer(self, layer: Layer, states: str) -> str:
        width = layer.mix.weight.shape[1]
        projected = self._split(self._linear(states, layer.attend), [width] * 3)
        attended = self._op(
            "MultiHeadAttention", *projected, domain=_RUNTIME, num_heads=width // HEAD_WIDTH
        )
        mixed = self._op("Add", states, self._linear(attended, layer.mix))
        states = self._normalised(mixed, layer.mixed)
        expanded = self._op("Gelu", self._linear(states, layer.expand), domain=_RUNTIME)
        reduced = self._op("Add", states, self._linear(expanded, layer.reduce))
        return self._normalised(reduced, layer.reduced)

    def _normalised(self, source: str, norm: nn.LayerNorm) -> str:
        weights = (_array(norm.weight), _array(norm.bias))
        return self._op("LayerNormalization", source, *weights, epsilon=norm.eps)

    def _linear(self, source: str, linear: nn.Linear, exact: bool = False) -> str:
        weights, bias = _array(linear.weight), _array(linear.bias)
        if exact or not self._quantised:
            return self._op("Add", self._op("MatMul", source, weights.T), bias)
        weights, scales = _integers(weights, _LARGEST_WEIGHT)
        inputs = (source, weights.T, scales, "", bias)
        return self._op("DynamicQuantizeMatMul", *inputs, domain=_RUNTIME)

    def _split(self, source: str, sizes: list[int]) -> list[str]:
        parts = [f"{source}.{n}" for n in range(len(sizes))]
        inputs = [source, self._constant(np.array(sizes))]
        self._nodes.append(helper.make_node("Split", inputs, parts, axis=-1))
        return parts

    def _op(self, kind: str, *inputs: str | NDArray, **attributes: Any) -> str:
        names = [x if isinstance(x, str) else self._constant(x) for x in inputs]
        output = f"{kind}{len(self._nodes)}"
        self._nodes.append(helper.make_node(kind, names, [output], **attributes))
        return output

    def _constant(self, array: NDArray) -> str:
        self._constants.append(numpy_helper.from_array(array, f"constant{len(self._constants)}"))
        return self._constants[-1].name


def _array(parameter: Tensor) -> NDArray:
    return parameter.detach().numpy()


def _integers(matrix: NDArray, largest: int) -> tuple[NDArray, NDArray]:
    """The matrix as int8, and each row's scale."""
    scales = np.maximum(np.abs(matrix).max(axis=1), 1e-8) / largest
    return np.rint(matrix / scales[:, None]).astype(np.int8), scales.astype(np.float32)
