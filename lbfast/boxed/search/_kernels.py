"""The search, in the build that suits this processor."""

from typing import TYPE_CHECKING

from lbfast._native._builds import load_kernel

if TYPE_CHECKING:
    from lbfast.boxed.search import _search as search
else:
    search = load_kernel("lbfast.boxed.search._search")

__all__ = ["search"]
