"""Joins a lexicon's trie to a set of rules, and puts boards in the kernels' form."""

from functools import cached_property, lru_cache, partial, reduce
from operator import or_
from typing import TYPE_CHECKING

import numpy as np

from lbfast._arguments import whole_number
from lbfast._errors import Error
from lbfast._limits import MAX_CELLS
from lbfast._messages import shown, warn
from lbfast._native import I64, load_kernel
from lbfast.grid.board import (
    BLANK,
    FACTORS,
    Board,
    CellPath,
    Rules,
    Scoring,
    as_played,
    by_length,
    cells_of,
    has_several_letters,
    named_tile,
    need_of,
    neighbours,
    swap_value,
)
from lbfast.grid.walk._compiled import CompiledBoard, CompiledTile, Geometry, ScoreTable
from lbfast.grid.walk._trie import DTYPES, Trie, build_arrays
from lbfast.lexicon import Arrays, IndexKind, Lexicon, Store, WordSource, as_lexicon, indexes_of, lost_letters

if TYPE_CHECKING:
    from lbfast.grid.walk import _questions as walk
else:
    walk = load_kernel("lbfast.grid.walk._questions")

__all__ = ["KEPT_TILES", "Compiler", "checked_rules", "compiler_for", "lexicon_for", "prepare", "walk"]

SYMBOLS = 32
KEPT_RULES = 16
KEPT_TILES = 4096


class Compiler(dict[str, CompiledTile]):
    """One trie under one set of rules. It maps a tile's notation to its compiled form.

    Threads share it with no lock: an entry is only ever added whole, and any thread would add the same.
    """

    def __init__(self, trie: Trie, rules: Rules) -> None:
        self.trie, self.rules = trie, rules
        scoring = rules.scoring
        self.scores = type(scoring) is Scoring  # or else the kernels only find words, and Python scores them
        self.table = _score_table(scoring if type(scoring) is Scoring else Scoring(), rules.min_length)
        # By height and width. Hashing the moves for each board would cost more than compiling it.
        self.geometry = lru_cache(maxsize=4)(partial(_geometry, moves=tuple(rules.moves)))

    def __missing__(self, name: str) -> CompiledTile:
        tile, codes = as_played(named_tile(name), self.rules), self.trie.codes
        spellings = self._any_letter() if BLANK in tile.spellings else []
        for spelling in tile.spellings:
            if set(spelling) <= codes.keys():
                spellings.append([1 << symbol for letter in spelling for symbol in codes[letter]])
        if len(self) > KEPT_TILES:
            self.clear()
        compiled = CompiledTile(spellings, tile, has_several_letters(tile))
        self[name] = compiled
        return compiled

    def _any_letter(self) -> list[list[int]]:
        """For each size of code, the symbols that letters have at each step."""
        codes = self.trie.codes.values()
        return [
            [reduce(or_, {1 << code[step] for code in codes if len(code) == size}) for step in range(size)]
            for size in sorted(set(map(len, codes)))
        ]

    def compile(self, board: Board, swaps: int = 0, path: CellPath | None = None) -> CompiledBoard:
        """With a `path`, only its cells are taken, in a row that each word must use whole."""
        names, values, premiums = cells_of(board)
        if path is None:
            geometry = self.geometry(board.height, board.width)
        else:
            geometry, premiums = _one_path(len(path)), premiums and tuple([premiums[cell] for cell in path])
            names, values = tuple([names[cell] for cell in path]), tuple([values[cell] for cell in path])
        factors = [FACTORS[premium] for premium in premiums] if premiums else None
        compiled = CompiledBoard(geometry, self.table, self, names, values, factors)
        if swaps:
            compiled.allow_swaps(swaps, self._swap_values)
        return compiled

    @cached_property
    def _swap_values(self) -> I64:
        values = np.zeros(SYMBOLS + ord(max(self.trie.codes, default="a")) + 1, np.int64)
        for letter, code in self.trie.codes.items():
            values[SYMBOLS + ord(letter)] = value = swap_value(letter, self.rules)
            values[code[0]] = max(values[code[0]], value)
        return values


class _GridIndex:
    def __init__(self, store: Store, arrays: Arrays) -> None:
        self.trie = Trie(store, arrays)
        self.compilers: dict[object, Compiler] = {}  # by all that they use of the rules
        self.by_id: dict[int, tuple[Compiler, Rules]] = {}  # which is quicker, and keeps those rules alive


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
        if doubt := words is not None and lost_letters(lexicon, cells_of(board)[0]):
            warn(doubt)
        return lexicon
    return as_lexicon(
        words, need_of(board, checked_rules(rules), min(whole_number("swaps", swaps, 0), MAX_CELLS))
    )


def checked_rules(rules: Rules) -> Rules:
    if not isinstance(rules, Rules):
        raise Error(f"rules must be a Rules, such as grid.WORDAMENT or grid.BOGGLE, not {shown(rules)}")
    return rules


def compiler_for(lexicon: Lexicon, rules: Rules) -> Compiler:
    index = indexes_of(lexicon).get(TRIE)
    if (known := index.by_id.get(id(rules))) is None:
        scoring = rules.scoring if type(checked_rules(rules).scoring) is Scoring else None
        key = (
            *rules.letter_values.items(),
            None,
            *rules.readings.items(),
            rules.min_length,
            rules.moves,
            scoring,
        )
        for kept in (index.compilers, index.by_id):
            if len(kept) > KEPT_RULES:
                kept.clear()
        if (compiler := index.compilers.get(key)) is None:
            compiler = index.compilers[key] = Compiler(index.trie, rules)
        known = index.by_id[id(rules)] = compiler, rules
    return known[0]


@lru_cache(maxsize=KEPT_RULES)
def _score_table(scoring: Scoring, min_length: int) -> ScoreTable:
    return ScoreTable(*by_length(scoring), scoring.bonus, min_length)


@lru_cache(maxsize=64)
def _geometry(height: int, width: int, moves: tuple[tuple[int, int], ...]) -> Geometry:
    return Geometry(width, neighbours(height, width, moves))


@lru_cache(maxsize=64)
def _one_path(cells: int) -> Geometry:
    return Geometry(cells, neighbours(1, cells, [(0, 1)]), True)
