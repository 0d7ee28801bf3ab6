"""A compiled, exact engine for Letter Boxed. Wordament and Boggle are in `lbfast.grid`."""

import lazy_loader as _lazy

__getattr__, __dir__, __all__ = _lazy.attach_stub(__name__, __file__)
__version__ = "0.5.0"
