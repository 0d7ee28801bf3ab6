"""Words as bit planes, and the filter that reads them."""

from lbfast.boxed.index._index import BOX_INDEX, planes_for, prepare
from lbfast.boxed.index._planes import letter_counts

__all__ = ["BOX_INDEX", "letter_counts", "planes_for", "prepare"]
