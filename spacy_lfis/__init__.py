"""Logical forms and noun phrase information status for spaCy.

The names in ``__all__``, the components and the command line are public. Every submodule is
private and may change.
"""

import lazy_loader

__version__ = "0.3.0"

# Every spaCy pipeline imports this package through its entry points, so the names that
# ``__init__.pyi`` lists load on first use.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
