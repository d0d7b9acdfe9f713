"""How the weights and tables in the package are built. Run from a clone; not in the wheel."""

import spacy_lfis.models.sessions  # noqa: F401  ONNX Runtime must first be imported there.
