"""What a lexicon keeps for grids: its trie, and a Compiler for each set of rules that it has met."""

from dataclasses import replace
from functools import lru_cache, partial
from typing import TYPE_CHECKING

from lbfast._arguments import whole_number
from lbfast._errors import Error
from lbfast._limits import MAX_CELLS
from lbfast._messages import warn
from lbfast._native import load_kernel
from lbfast.grid.board import Board, Rules, Scoring, cells_of, checked_rules, is_compiled, need_of
from lbfast.grid.walk._compiler import KEPT_RULES, Compiler
from lbfast.grid.walk._trie import DTYPES, Trie, build_arrays
from lbfast.lexicon import (
    Arrays,
    IndexKind,
    Lexicon,
    Store,
    WordSource,
    as_lexicon,
    indexes_of,
    lost_letters,
    missing_accents,
)

if TYPE_CHECKING:
    from lbfast.grid.walk import _questions as walk
else:
    walk = load_kernel("lbfast.grid.walk._questions")

__all__ = ["compiler_for", "lexicon_for", "lexicon_for_board", "prepare", "walk"]


class _GridIndex:
    def __init__(self, store: Store, arrays: Arrays) -> None:
        self.compiler = lru_cache(KEPT_RULES)(partial(Compiler, Trie(store, arrays)))
        self.by_id: dict[int, tuple[Compiler, Rules]] = {}  # which is quicker, and keeps those rules alive


NO_POINTS = Scoring()
TRIE = IndexKind("trie", 1, DTYPES, build_arrays, _GridIndex)


def prepare(words: WordSource = None) -> Lexicon:
    """Build the trie of `words` now, so that no later call waits for it, and return the Lexicon."""
    lexicon = lexicon_for(words)
    indexes_of(lexicon).get(TRIE)
    return lexicon


def lexicon_for(words: WordSource) -> Lexicon:
    if isinstance(words, Rules):
        raise Error("rules were given in place of words; pass them as rules=")
    return as_lexicon(words)


def lexicon_for_board(words: WordSource, board: Board, rules: Rules, swaps: object) -> Lexicon:
    """The same for a question about one board, which needs few of a raw list's words."""
    if words is None or isinstance(words, (Lexicon, Rules)):
        lexicon = lexicon_for(words)
    else:
        spare = min(whole_number("swaps", swaps, 0), MAX_CELLS)
        lexicon = as_lexicon(words, need_of(board, checked_rules(rules), spare))
    tiles = cells_of(board)[0]
    if doubt := lost_letters(lexicon, tiles) or missing_accents(lexicon, tiles):
        warn(doubt)
    return lexicon


def compiler_for(lexicon: Lexicon, rules: Rules) -> Compiler:
    """Under a scoring function, the kernels only find the words. It is not kept, as it may hold anything."""
    index = indexes_of(lexicon).get(TRIE)
    if (known := index.by_id.get(id(rules))) is not None:
        return known[0]
    if len(index.by_id) > KEPT_RULES:
        index.by_id.clear()
    if not is_compiled(checked_rules(rules)):
        return index.compiler(replace(rules, scoring=NO_POINTS))
    index.by_id[id(rules)] = (compiler := index.compiler(rules)), rules
    return compiler
