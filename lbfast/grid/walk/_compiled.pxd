cimport cython
from libc.stdint cimport int32_t, int64_t, uint8_t, uint32_t, uint64_t

from lbfast._native._bounds cimport MAX_WORD_LETTERS


cdef enum:
    SET_CELLS = 64           # the most that fit a bit set


cdef struct TileData:
    uint32_t opening         # the symbols that its spellings start with
    uint8_t symbol           # the one such symbol, or ANY_SYMBOL
    bint plain               # it is one symbol, anywhere in a word
    bint one_letter          # every spelling is one letter
    bint first_only, last_only
    bint earns_bonus
    int64_t value            # its own, or the guess
    int32_t spellings
    const int32_t* starts    # where each spelling starts in `steps`, then the end
    const uint32_t* steps    # the symbols that will do at each step: one, or for a blank many


cdef struct Cell:
    const TileData* tile
    int64_t value            # with its letter premium
    int64_t word_premium     # 1, 2 or 3


@cython.final
cdef class CompiledTile:
    cdef TileData data
    cdef const int32_t[::1] starts
    cdef const uint32_t[::1] steps


@cython.final
cdef class Geometry:
    cdef int cells, width
    cdef const int32_t[::1] starts      # where each cell's neighbours start, then the end
    cdef const int32_t[::1] neighbours  # in rising order
    cdef uint64_t[SET_CELLS] near       # the same as bit sets, if there are few enough cells


@cython.final
cdef class ScoreTable:
    cdef double[MAX_WORD_LETTERS + 1] multipliers
    cdef int64_t[MAX_WORD_LETTERS + 1] points
    cdef int64_t bonus
    cdef int min_length
    cdef bint by_length_alone


@cython.final
cdef class CompiledBoard:
    cdef Geometry geometry
    cdef ScoreTable table
    cdef list tiles          # which `cells` point into
    cdef bytearray cell_room
    cdef Cell* cells


cdef struct Tally:           # of the tiles on a path
    int64_t value
    double premium           # the product of its word premiums
    bint bonus


cdef inline Tally with_cell(Tally tally, const Cell* cell) noexcept nogil:
    cdef bint bonus = tally.bonus | cell.tile.earns_bonus
    return Tally(tally.value + cell.value, tally.premium * cell.word_premium, bonus)


cdef inline int64_t points_for(ScoreTable table, int length, Tally tally) noexcept nogil:
    """What `Scoring` gives. A score far past MAX_WORD_POINTS is cut short, to be refused by the caller."""
    cdef double worth = min(tally.premium, 1e100) * tally.value * table.multipliers[length]
    return <int64_t>min(worth, 1e18) + table.points[length] + (table.bonus if tally.bonus else 0)
