"""The search with a bit for each arrangement of 12 letters."""

from lbfast.boxed.sliced._arrangements import Arrangements, arrangements, boxes_of, fitting, one_by_one

__all__ = ["Arrangements", "arrangements", "boxes_of", "fitting", "one_by_one"]
