"""Puts a game in the form that the grid kernels read: its tiles, moves, scoring, board and allowed words.

None of those changes once it is in use.
"""

cimport cython
from cpython.bytes cimport PyBytes_FromStringAndSize
from libc.stdint cimport UINT32_MAX, uint32_t, uint64_t

from lbfast._native._bits cimport ANY_SYMBOL, bit, count_bits, lowest_bit
from lbfast._native._bounds cimport MAX_CELLS
from lbfast.grid.walk._trie cimport SYMBOLS
from lbfast.lexicon._bans cimport ban_of

import numpy as np

from lbfast._arguments import whole_number
from lbfast.grid.board import FACTORS
from lbfast.lexicon import checked_max_rank, store_of


@cython.final
cdef class CompiledTile:
    """A Tile as it is played. `spellings` has those that the trie can follow, as lists of sets of symbols."""

    def __init__(self, list spellings, tile, bint earns_bonus):
        cdef uint32_t initials = 0
        if not all(spellings):
            raise ValueError("a spelling is empty")
        for spelling in spellings:
            initials |= spelling[0]
        self.steps = np.array([*[step for spelling in spellings for step in spelling], 0], np.uint32)
        self.starts = np.cumsum([0, *map(len, spellings)], dtype=np.int32)
        place, one_letter = tile.place, all([len(spelling) == 1 for spelling in tile.spellings])
        is_tile = bool(tile.spellings)
        is_letter = one_letter and len(tile.spellings) == 1 and place == "anywhere"
        self.data = TileData(
            kind=BLANK if "?" in tile.spellings else LETTER if is_letter else OTHER if is_tile else HOLE,
            initials=initials,
            symbol=lowest_bit(initials) if count_bits(initials) == 1 else ANY_SYMBOL,
            plain=self.steps.shape[0] == 2 and count_bits(initials) == 1 and place == "anywhere",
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
                    self.longest_step = max(self.longest_step, rows, columns)
                    self.least_distance = min(self.least_distance, step_length(self, cell, other))
                    if self.cells <= SET_CELLS:
                        self.step_lengths[cell * SET_CELLS + other] = step_length(self, cell, other)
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
    """`values` and `premiums` are by cell, where None is the tile's own; or there are no premiums at all.

    `swap_values` has the top value of a letter by its first symbol, and then each one's by its code point.
    """

    def __init__(
        self, Trie trie not None, Geometry geometry not None, ScoreTable table not None, list tiles,
        tuple values, tuple premiums, int swaps, swap_values,
    ):
        cdef Py_ssize_t at
        if not len(tiles) == len(values) == geometry.cells or len(premiums) not in (0, len(tiles)):
            raise ValueError("the tiles do not fit the board")
        self.trie, self.geometry, self.table, self.tiles = trie, geometry, table, tiles
        self.cell_room = PyBytes_FromStringAndSize(NULL, len(tiles) * sizeof(Cell))
        self.cells = <Cell*><char*>self.cell_room
        for at in range(len(tiles)):
            premium = premiums[at] if premiums else None
            self.cells[at] = cell_for(<CompiledTile?>tiles[at], values[at], premium)
        if swaps:
            self.swaps, self.value_room = swaps, swap_values
            self.letter_values = &self.value_room[SYMBOLS]


cdef inline Cell cell_for(CompiledTile tile, value, premium) except *:
    cdef Cell cell = plain_cell(tile)
    if value is not None:
        cell.own_value = value
    if premium is not None:
        cell.letter_premium, cell.word_premium = FACTORS[premium]
    cell.value = cell.own_value * cell.letter_premium
    return cell


@cython.final
cdef class Allowed:
    """What a player may use: which words of a lexicon, and how many swaps. None of it rebuilds the trie."""

    def __init__(self, lexicon, exclude=(), max_rank=None, swaps=0):
        self.swaps, self.most_rank = min(whole_number("swaps", swaps, 0), MAX_CELLS), UINT32_MAX
        if max_rank is not None:
            max_rank = checked_max_rank(lexicon, max_rank)
            self.most_rank = max_rank if store_of(lexicon).has_ranks() else UINT32_MAX
        if type(exclude) is not tuple or exclude:
            self.ban = ban_of(lexicon, exclude)
            self.banned = self.ban.banned
        self.limits_words = self.banned.count or self.most_rank != UINT32_MAX

    @property
    def options(self):
        """The arguments that make the same of a copy of the lexicon, with no warning repeated."""
        most = None if self.most_rank == UINT32_MAX else self.most_rank
        return self.ban or (), most, self.swaps

    def excluded(self, lexicon):
        return () if self.ban is None else self.ban.words(store_of(lexicon))


EVERYTHING = Allowed(None)  # of any lexicon


def allowed_in(lexicon, exclude, max_rank, swaps):
    if max_rank is None and type(exclude) is tuple and not exclude and type(swaps) is int and not swaps:
        return EVERYTHING
    return Allowed(lexicon, exclude, max_rank, swaps)
