"""The search with a bit for each arrangement of 12 letters. Start with _plan.pxd."""

import lazy_loader as _lazy

__getattr__, __dir__, __all__ = _lazy.attach_stub(__name__, __file__)
