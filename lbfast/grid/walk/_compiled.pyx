"""Tiles, moves, scoring and boards in the form that the grid kernels read. None changes once it is in use."""

cimport cython
from libc.stdint cimport uint32_t, uint64_t

from lbfast._native._bounds cimport MAX_CELLS
from lbfast._native._bits cimport ANY_SYMBOL, bit, count_bits, lowest_bit

import numpy as np


@cython.final
cdef class CompiledTile:
    """A Tile as it is played. `spellings` has those that the trie can follow, as lists of sets of symbols."""

    def __init__(self, list spellings, tile, bint earns_bonus):
        cdef uint32_t opening = 0
        if not all(spellings):
            raise ValueError("a spelling is empty")
        for spelling in spellings:
            opening |= spelling[0]
        self.steps = np.array([*[step for spelling in spellings for step in spelling], 0], np.uint32)
        self.starts = np.cumsum([0, *map(len, spellings)], dtype=np.int32)
        place, one_letter = tile.place, all([len(spelling) == 1 for spelling in tile.spellings])
        is_tile = bool(tile.spellings)
        is_letter = one_letter and len(tile.spellings) == 1 and place == "anywhere"
        self.data = TileData(
            kind=BLANK if "?" in tile.spellings else LETTER if is_letter else OTHER if is_tile else HOLE,
            opening=opening,
            symbol=lowest_bit(opening) if count_bits(opening) == 1 else ANY_SYMBOL,
            plain=self.steps.shape[0] == 2 and count_bits(opening) == 1 and place == "anywhere",
            one_letter=one_letter,
            first_only=place == "first",
            last_only=place == "last",
            earns_bonus=earns_bonus,
            value=tile.value or 0,
            spellings=len(spellings),
            starts=&self.starts[0],
            steps=&self.steps[0],
        )


@cython.final
cdef class Geometry:
    """Which cells follow which, on a board of one size under one set of moves."""

    def __init__(self, int width, list neighbours, bint is_one_path=False):
        cdef int cell, other, entry, lowest
        cdef uint64_t[::1] near
        if not 0 < width <= len(neighbours) <= MAX_CELLS:
            raise ValueError("bad board size")
        self.cells, self.width = len(neighbours), width
        self.starts = np.cumsum([0, *map(len, neighbours)], dtype=np.int32)
        self.neighbours = np.array([*[n for some in neighbours for n in sorted(some)], 0], np.int32)
        self.is_one_path, self.lanes = is_one_path, (self.cells + 63) // 64
        self.most_neighbours, self.least_distance = max(map(len, neighbours)), MAX_CELLS
        self.near = near = np.zeros((self.cells + 1) * self.lanes, np.uint64)
        for cell, others in enumerate([*neighbours, range(1 if is_one_path else self.cells)]):
            for other in others:
                near[cell * self.lanes + (other >> 6)] |= bit(other & 63)
                if cell < self.cells:
                    self.ahead[entry_of(cell)] |= bit(other & 63)
                    self.behind[entry_of(other)] |= bit(cell & 63)
                    rows, columns = abs(other // width - cell // width), abs(other % width - cell % width)
                    self.longest_move = max(self.longest_move, rows, columns)
                    self.least_distance = min(self.least_distance, step_length(self, cell, other))
                    if self.cells <= SET_CELLS:
                        self.move_lengths[cell * SET_CELLS + other] = step_length(self, cell, other)
        for entry in range(8 * 256):
            if entry & 255:
                lowest = entry & ~255 | entry & -entry
                self.ahead[entry] = self.ahead[lowest] | self.ahead[entry & (entry - 1)]
                self.behind[entry] = self.behind[lowest] | self.behind[entry & (entry - 1)]


cdef inline int entry_of(int cell) noexcept:
    """Where a table for folded sets has the set of just this cell."""
    return (cell & 63) // 8 * 256 + (1 << (cell & 7))


@cython.final
cdef class ScoreTable:
    """A Scoring, as tables by word length."""

    def __init__(self, list multipliers, list points, bonus, int min_length):
        self.numerators = [numerator for numerator, _ in multipliers]
        self.denominators = [denominator for _, denominator in multipliers]
        self.points, self.bonus, self.min_length = points, bonus, min_length
        self.by_length_alone = not any([numerator for numerator, _ in multipliers]) and not bonus


@cython.final
cdef class CompiledBoard:
    """Only a Compiler makes one."""
