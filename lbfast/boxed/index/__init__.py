"""Words as bit planes, and the filter that reads them."""

from lbfast.boxed.index._index import BOX_INDEX, planes_for, prepare

__all__ = ["BOX_INDEX", "planes_for", "prepare"]
