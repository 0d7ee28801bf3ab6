"""The trie and the walks over it. Start with _plan.pxd."""

from lbfast.grid.walk._compiled import Allowed, CompiledTile, Geometry, ScoreTable, allowed_in
from lbfast.grid.walk._trie import Trie
from lbfast.grid.walk._compiler import KEPT_TILES
from lbfast.grid.walk._index import compiler_for, lexicon_for, lexicon_for_board, prepare, walk
from lbfast.grid.walk._results import Found, FoundView
from lbfast.grid.walk._tracer import Tracer, first_paths, top_paths

__all__ = [
    "KEPT_TILES", "Allowed", "CompiledTile", "Found", "FoundView", "Geometry", "ScoreTable", "Tracer", "Trie",
    "allowed_in", "compiler_for", "first_paths", "lexicon_for", "lexicon_for_board", "prepare", "top_paths",
    "walk",
]  # fmt: skip
