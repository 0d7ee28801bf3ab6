"""Letter Boxed. Import its functions from `lbfast`; the other names are for lbfast's own packages."""

import lazy_loader as _lazy

__getattr__, __dir__, __all__ = _lazy.attach_stub(__name__, __file__)
