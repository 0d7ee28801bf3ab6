"""The search of one box. Start with _plan.pxd. `search` is the build that suits this processor."""

from typing import TYPE_CHECKING

from lbfast._native import load_kernel

if TYPE_CHECKING:
    from lbfast.boxed.search import _questions as search
else:
    search = load_kernel("lbfast.boxed.search._questions")

__all__ = ["search"]
