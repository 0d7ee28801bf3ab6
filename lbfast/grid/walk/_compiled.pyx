"""Tiles, moves, scoring and boards in the form that the grid kernels read. None changes once it is made."""

cimport cython
from libc.stdint cimport uint32_t

from lbfast._native._bounds cimport MAX_CELLS
from lbfast._native._bits cimport ANY_SYMBOL, count_bits, lowest_bit

import numpy as np


@cython.final
cdef class CompiledTile:
    """A tile whose spellings are lists of sets of symbols."""

    def __init__(self, list spellings, str place, value, bint earns_bonus, bint one_letter):
        cdef uint32_t opening = 0
        if not all(spellings):
            raise ValueError("a spelling is empty")
        for spelling in spellings:
            opening |= spelling[0]
        self.steps = np.array([*[step for spelling in spellings for step in spelling], 0], np.uint32)
        self.starts = np.cumsum([0, *map(len, spellings)], dtype=np.int32)
        self.data = TileData(
            opening=opening,
            symbol=lowest_bit(opening) if count_bits(opening) == 1 else ANY_SYMBOL,
            plain=self.steps.shape[0] == 2 and count_bits(opening) == 1 and place == "anywhere",
            one_letter=one_letter,
            first_only=place == "first",
            last_only=place == "last",
            earns_bonus=earns_bonus,
            value=value,
            spellings=len(spellings),
            starts=&self.starts[0],
            steps=&self.steps[0],
        )


@cython.final
cdef class Geometry:
    """Which cells follow which, on a board of one size under one set of moves."""

    def __init__(self, int width, list neighbours):
        if not 0 < width <= len(neighbours) <= MAX_CELLS:
            raise ValueError("bad board size")
        self.cells, self.width = len(neighbours), width
        self.starts = np.cumsum([0, *map(len, neighbours)], dtype=np.int32)
        self.neighbours = np.array([*[cell for near in neighbours for cell in sorted(near)], 0], np.int32)
        if self.cells <= SET_CELLS:
            for cell, near in enumerate(neighbours):
                self.near[<int>cell] = sum([1 << other for other in near])


@cython.final
cdef class ScoreTable:
    """A Scoring, as tables by word length."""

    def __init__(self, list multipliers, list points, bonus, int min_length):
        self.multipliers, self.points, self.bonus, self.min_length = multipliers, points, bonus, min_length
        self.by_length_alone = not any(multipliers) and not bonus


@cython.final
cdef class CompiledBoard:
    """A value of None takes the tile's own. `premiums` has each cell's (letter, word) factors, or is None."""

    def __init__(
        self, Geometry geometry not None, ScoreTable table not None, list tiles, tuple values, premiums
    ):
        cdef int at
        if not len(tiles) == len(values) == geometry.cells:
            raise ValueError("the tiles do not fit the board")
        self.geometry, self.table, self.tiles = geometry, table, tiles
        self.cell_room = bytearray(geometry.cells * sizeof(Cell))
        self.cells = <Cell*><char*>self.cell_room
        for at in range(geometry.cells):
            self.cells[at].tile, self.cells[at].word_premium = &(<CompiledTile?>tiles[at]).data, 1
            self.cells[at].value = self.cells[at].tile.value if values[at] is None else values[at]
            if premiums is not None:
                self.cells[at].value *= premiums[at][0]
                self.cells[at].word_premium = premiums[at][1]
