"""The search, in the build that suits this processor."""

from typing import TYPE_CHECKING

from lbfast._builds import load_kernel

if TYPE_CHECKING:
    from lbfast.boxed import _search as search
else:
    search = load_kernel("lbfast.boxed._search")

__all__ = ["search"]
