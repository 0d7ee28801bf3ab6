"""Files in and out: unpacking, bytes to text, JSON, and writes that lose nothing."""

import lazy_loader as _lazy

__getattr__, __dir__, __all__ = _lazy.attach_stub(__name__, __file__)
