"""Spreads a batch over threads, or sends it to other processes along with its lexicon."""

from lbfast.parallel._chunks import map_chunks
from lbfast.parallel._executors import results_in_order
from lbfast.parallel._workers import Workers

__all__ = ["Workers", "map_chunks", "results_in_order"]
