"""Joins a lexicon's trie to a set of rules, and compiles boards for the two."""

from collections.abc import Collection
from functools import cached_property, lru_cache, partial, reduce
from operator import or_
from typing import Any

import numpy as np

from lbfast._native import I64
from lbfast.grid.board import (
    BLANK,
    Board,
    CellPath,
    Rules,
    Scoring,
    as_played,
    by_length,
    cells_of,
    has_several_letters,
    named_tile,
    neighbours,
    swap_value,
)
from lbfast.grid.walk._compiled import CompiledBoard, CompiledTile, Geometry, ScoreTable
from lbfast.grid.walk._trie import Trie

KEPT_RULES = 16
KEPT_TILES = 4096
SYMBOLS = 32  # of the trie


class Compiler:
    """One trie under rules whose scoring is a Scoring.

    Threads share it with no lock: what it keeps is only ever added whole, and any thread would add the same.
    """

    def __init__(self, trie: Trie, rules: Rules) -> None:
        self.trie, self.rules = trie, rules
        self.table = _score_table(rules.scoring, rules.min_length)
        self.tile = _Tiles(trie, rules).__getitem__
        # By height and width. Hashing the moves for each board would cost more than compiling it.
        self.geometry = lru_cache(4)(partial(_geometry, moves=tuple(rules.moves)))

    def compile(self, board: Board, swaps: int = 0, path: CellPath | None = None) -> CompiledBoard:
        """With a `path`, only its cells are taken, in a row that each word must use whole."""
        names, values, premiums, width = cells_of(board)
        if path is None:
            geometry = self.geometry(len(names) // width, width)
        else:
            geometry = _one_path(len(path))
            names, values, premiums = _along(names, path), _along(values, path), _along(premiums, path)
        tiles, swap_values = list(map(self.tile, names)), self._swap_values if swaps else None
        return CompiledBoard(self.trie, geometry, self.table, tiles, values, premiums, swaps, swap_values)

    @cached_property
    def _swap_values(self) -> I64:
        values = np.zeros(SYMBOLS + ord(max(self.trie.codes, default="a")) + 1, np.int64)
        for letter, code in self.trie.codes.items():
            values[SYMBOLS + ord(letter)] = value = swap_value(letter, self.rules)
            values[code[0]] = max(values[code[0]], value)
        return values


class _Tiles(dict[str, CompiledTile]):
    """Tiles by their notation, compiled when first asked for."""

    def __init__(self, trie: Trie, rules: Rules) -> None:
        self.codes, self.rules = trie.codes, rules

    def __missing__(self, name: str) -> CompiledTile:
        tile, codes = as_played(named_tile(name), self.rules), self.codes
        spellings = _any_letter(codes.values()) if BLANK in tile.spellings else []
        for spelling in tile.spellings:
            if set(spelling) <= codes.keys():
                spellings.append([1 << symbol for letter in spelling for symbol in codes[letter]])
        if len(self) > KEPT_TILES:
            self.clear()
        return self.setdefault(name, CompiledTile(spellings, tile, has_several_letters(tile)))


def _any_letter(codes: Collection[bytes]) -> list[list[int]]:
    """For each size of code, the symbols that letters have at each step."""
    return [
        [reduce(or_, {1 << code[step] for code in codes if len(code) == size}) for step in range(size)]
        for size in sorted(set(map(len, codes)))
    ]


def _along(by_cell: tuple[Any, ...], path: CellPath) -> tuple[Any, ...]:
    return tuple([by_cell[cell] for cell in path]) if by_cell else ()


@lru_cache(KEPT_RULES)
def _score_table(scoring: Scoring, min_length: int) -> ScoreTable:
    return ScoreTable(*by_length(scoring), scoring.bonus, min_length)


@lru_cache(64)
def _geometry(height: int, width: int, moves: tuple[tuple[int, int], ...]) -> Geometry:
    return Geometry(width, neighbours(height, width, moves))


@lru_cache(64)
def _one_path(cells: int) -> Geometry:
    return Geometry(cells, neighbours(1, cells, [(0, 1)]), True)
