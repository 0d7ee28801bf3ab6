"""The trie and the walks over it. Start with _plan.pxd."""

from lbfast.grid.walk._allowed import Allowed, allowed_in
from lbfast.grid.walk._compiled import CompiledBoard, CompiledTile, Geometry, ScoreTable
from lbfast.grid.walk._trie import Trie
from lbfast.grid.walk._compiler import KEPT_TILES, Compiler
from lbfast.grid.walk._index import compiler_for, lexicon_for, lexicon_for_board, prepare, walk
from lbfast.grid.walk._found import Found
from lbfast.grid.walk._founds import Founds
from lbfast.grid.walk._tracer import Tracer, first_paths, top_paths

__all__ = [
    "KEPT_TILES", "Allowed", "CompiledBoard", "CompiledTile", "Compiler", "Found", "Founds", "Geometry",
    "ScoreTable", "Tracer", "Trie", "allowed_in", "compiler_for", "first_paths", "lexicon_for",
    "lexicon_for_board", "prepare", "top_paths", "walk",
]  # fmt: skip
