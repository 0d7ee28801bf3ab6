"""The trie and the walks over it. Start with `run` in _questions.pyx."""

from lbfast.grid.walk._compiler import (
    KEPT_TILES, Compiler, checked_rules, compiler_for, lexicon_for, prepare, walk,
)  # fmt: skip
from lbfast.grid.walk._found import Found, Tracer, first_paths, points_of, top_paths
from lbfast.grid.walk._trace import found_by_word

__all__ = [
    "KEPT_TILES", "Compiler", "Found", "Tracer", "checked_rules", "compiler_for", "first_paths",
    "found_by_word", "lexicon_for", "points_of", "prepare", "top_paths", "walk",
]  # fmt: skip
