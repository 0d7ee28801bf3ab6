"""Joins a lexicon's trie to a set of rules, and puts boards in the kernels' form."""

cimport cython
from cpython.bytes cimport PyBytes_FromStringAndSize
from libc.stdint cimport int64_t

from lbfast.grid.walk._compiled cimport Cell, CompiledBoard, CompiledTile, Geometry, ScoreTable, plain_cell
from lbfast.grid.walk._trie cimport SYMBOLS, Trie

from functools import lru_cache, partial, reduce
from operator import or_

import numpy as np

from lbfast.grid.board import (
    BLANK, FACTORS, Scoring, as_played, by_length, cells_of, has_several_letters, named_tile, neighbours,
    swap_value,
)

KEPT_RULES = 16
KEPT_TILES = 4096


@cython.final
cdef class Compiler:
    """One trie under one set of rules.

    Threads share it with no lock: what it keeps is only ever added whole, and any thread would add the same.
    """

    cdef readonly Trie trie
    cdef readonly ScoreTable table
    cdef readonly bint scores      # or else the kernels only find words, and Python scores them
    cdef readonly object geometry  # a function of height and width
    cdef object rules
    cdef dict tiles                # by their notation
    cdef list kept_swap_values     # empty until swaps are first asked for

    def __init__(self, Trie trie not None, rules):
        self.trie, self.rules, self.tiles, self.kept_swap_values = trie, rules, {}, []
        self.scores = type(rules.scoring) is Scoring
        self.table = score_table(rules.scoring if self.scores else Scoring(), rules.min_length)
        # Hashing the moves for each board would cost more than compiling it.
        self.geometry = lru_cache(maxsize=4)(partial(geometry_for, moves=tuple(rules.moves)))

    cpdef CompiledTile tile(self, str name):
        compiled = self.tiles.get(name)
        if compiled is None:
            if len(self.tiles) > KEPT_TILES:
                self.tiles.clear()
            compiled = self.tiles[name] = self.new_tile(name)
        return <CompiledTile>compiled

    cdef CompiledTile new_tile(self, str name):
        tile, codes = as_played(named_tile(name), self.rules), self.trie.codes
        spellings = any_letter(codes.values()) if BLANK in tile.spellings else []
        for spelling in tile.spellings:
            if set(spelling) <= codes.keys():
                spellings.append([1 << symbol for letter in spelling for symbol in codes[letter]])
        return CompiledTile(spellings, tile, has_several_letters(tile))

    def compile(self, board, int swaps=0, tuple path=None):
        """With a `path`, only its cells are taken, in a row that each word must use whole."""
        cdef tuple names, values, premiums
        cdef Py_ssize_t at, width
        cdef CompiledBoard compiled = CompiledBoard.__new__(CompiledBoard)
        names, values, premiums, width = cells_of(board)
        if path is None:
            compiled.geometry = <Geometry?>self.geometry(len(names) // width, width)
        else:
            compiled.geometry = <Geometry?>one_path(len(path))
            names, values, premiums = along(names, path), along(values, path), along(premiums, path)
        if not len(names) == len(values) == compiled.geometry.cells or len(premiums) not in (0, len(names)):
            raise ValueError("the tiles do not fit the board")
        compiled.table, compiled.tiles = self.table, [self.tile(name) for name in names]
        compiled.cell_room = PyBytes_FromStringAndSize(NULL, len(names) * sizeof(Cell))
        compiled.cells = <Cell*><char*>compiled.cell_room
        for at in range(len(names)):
            premium = premiums[at] if premiums else None
            compiled.cells[at] = cell_for(<CompiledTile>compiled.tiles[at], values[at], premium)
        if swaps:
            compiled.swaps, compiled.value_room = swaps, self.swap_values()
            compiled.letter_values = &compiled.value_room[SYMBOLS]
        return compiled

    cdef const int64_t[::1] swap_values(self):
        """The top value of a letter by its first symbol, and then each one's by its code point."""
        if not self.kept_swap_values:
            values = np.zeros(SYMBOLS + ord(max(self.trie.codes, default="a")) + 1, np.int64)
            for letter, code in self.trie.codes.items():
                values[SYMBOLS + ord(letter)] = value = swap_value(letter, self.rules)
                values[code[0]] = max(values[code[0]], value)
            self.kept_swap_values.append(values)
        return self.kept_swap_values[0]


cdef inline Cell cell_for(CompiledTile tile, value, premium) except *:
    """A `value` of None takes the tile's own."""
    cdef Cell cell = plain_cell(tile)
    if value is not None:
        cell.own_value = value
    if premium is not None:
        cell.letter_premium, cell.word_premium = FACTORS[premium]
    cell.value = cell.own_value * cell.letter_premium
    return cell


cdef tuple along(by_cell, tuple path):
    return tuple([by_cell[cell] for cell in path]) if by_cell else ()


cdef list any_letter(codes):
    """For each size of code, the symbols that letters have at each step."""
    return [
        [reduce(or_, {1 << code[step] for code in codes if len(code) == size}) for step in range(size)]
        for size in sorted(set(map(len, codes)))
    ]


@lru_cache(maxsize=KEPT_RULES)
def score_table(scoring, min_length):
    return ScoreTable(*by_length(scoring), scoring.bonus, min_length)


@lru_cache(maxsize=64)
def geometry_for(height, width, moves):
    return Geometry(width, neighbours(height, width, moves))


@lru_cache(maxsize=64)
def one_path(cells):
    return Geometry(cells, neighbours(1, cells, [(0, 1)]), True)
