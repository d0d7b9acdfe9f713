"""The encoder behind ``lfis_parser``, on ONNX Runtime."""
