"""Words as arrays: reading, spelling, encoding and saving. Import `Lexicon` from `lbfast`."""

import lazy_loader as _lazy

__getattr__, __dir__, __all__ = _lazy.attach_stub(__name__, __file__)
