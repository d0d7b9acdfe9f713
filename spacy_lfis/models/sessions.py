"""The one door to ONNX Runtime."""

import os

# From 1.29 on, importing it writes a device id under the home folder and sends telemetry.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"

import onnxruntime

onnxruntime.disable_telemetry_events()  # For Windows, and if it was imported before us.


def open_session(graph: bytes | str) -> onnxruntime.InferenceSession:
    """A graph, or its file, on one thread of the processor."""
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    options.enable_mem_pattern = False  # It would keep a plan for each length of input.
    # That fusion's kernel takes five times as long as the two that it replaces.
    return onnxruntime.InferenceSession(
        graph, options, ["CPUExecutionProvider"], disabled_optimizers=["SkipLayerNormFusion"]
    )
