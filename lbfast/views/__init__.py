"""Pictures, JSON, pages and terminal boards, made from results. Import `draw` from `lbfast`."""

import lazy_loader as _lazy

__getattr__, __dir__, __all__ = _lazy.attach_stub(__name__, __file__)
