cimport cython
from libc.math cimport sqrt
from libc.stdint cimport int32_t, int64_t, uint8_t, uint32_t, uint64_t

from lbfast._native._bounds cimport MAX_WORD_LETTERS
from lbfast.grid.walk._trie cimport Trie
from lbfast.lexicon._bans cimport Ban, Banned, is_banned
from lbfast.lexicon._store cimport Store


cdef enum:
    SET_CELLS = 64           # the most that fit a bit set


cdef enum Kind:
    HOLE, LETTER, BLANK, OTHER  # a LETTER is a tile of just one, for anywhere in a word


cdef struct TileData:
    Kind kind
    uint32_t initials        # the symbols that its spellings start with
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
    int64_t own_value        # without it
    int letter_premium, word_premium  # 1, 2 or 3


@cython.final
cdef class CompiledTile:
    cdef TileData data
    cdef const int32_t[::1] starts
    cdef const uint32_t[::1] steps


@cython.final
cdef class Geometry:
    cdef int cells, width, most_neighbours, longest_step
    cdef double least_distance          # of any move, in cell widths
    cdef bint is_one_path               # and so a word must use every cell
    cdef const int32_t[::1] starts      # where each cell's neighbours start, then the end
    cdef const int32_t[::1] neighbours  # in rising order
    cdef int lanes                      # of 64 bits, in a set of cells
    cdef const uint64_t[::1] near       # the same as such sets; and last, the cells where a path may start
    cdef double[SET_CELLS * SET_CELLS] step_lengths  # by the two cells, on a board of up to SET_CELLS

    # A *folded* set has 64 bits on any board, with each cell at its number modulo 64. For each byte of one,
    # these have the folded set of the cells that may come next, and of those that may come before.
    cdef uint64_t[8 * 256] ahead, behind


@cython.final
cdef class ScoreTable:
    cdef double[MAX_WORD_LETTERS + 1] numerators, denominators  # of the multipliers
    cdef int64_t[MAX_WORD_LETTERS + 1] points
    cdef int64_t bonus
    cdef int min_length
    cdef bint by_length_alone


@cython.final
cdef class CompiledBoard:
    cdef Trie trie
    cdef Geometry geometry
    cdef ScoreTable table
    cdef list tiles          # which `cells` point into
    cdef bytes cell_room
    cdef Cell* cells
    cdef readonly int swaps
    cdef const int64_t[::1] value_room
    cdef const int64_t* letter_values  # of swapped letters, by code point. Before them, the top by symbol


cdef inline uint64_t spread(Geometry geometry, const uint64_t* table, uint64_t cells) noexcept nogil:
    """What `geometry.ahead` or `geometry.behind` gives for a folded set."""
    cdef uint64_t reached = spread_half(table, <uint32_t>cells)
    return reached | spread_half(table + 4 * 256, cells >> 32) if geometry.cells > 32 else reached


cdef inline uint64_t spread_half(const uint64_t* table, uint32_t cells) noexcept nogil:
    cdef uint64_t low = table[cells & 255] | table[256 + (cells >> 8 & 255)]
    return low | table[512 + (cells >> 16 & 255)] | table[768 + (cells >> 24)]


cdef inline double step_length(Geometry geometry, int start, int end) noexcept nogil:
    """In cell widths."""
    cdef int down = end // geometry.width - start // geometry.width
    cdef int right = end - start - down * geometry.width
    return sqrt(down * down + right * right)


cdef inline bint is_shorter(double length, double other) noexcept nogil:
    return length < other - 1e-9  # sums of square roots differ this little with the order of adding


cdef inline Cell plain_cell(CompiledTile tile) noexcept:
    return Cell(&tile.data, tile.data.value, tile.data.value, 1, 1)


cdef struct Tally:           # of the tiles on a path
    int64_t value
    double premium           # the product of its word premiums
    bint bonus


cdef inline Tally with_cell(Tally tally, const Cell* cell) noexcept nogil:
    cdef bint bonus = tally.bonus | cell.tile.earns_bonus
    return Tally(tally.value + cell.value, tally.premium * cell.word_premium, bonus)


cdef inline int64_t points_for(ScoreTable table, int length, Tally tally) noexcept nogil:
    """What `Scoring` gives. A score far past MAX_WORD_POINTS is cut short, to be refused by the caller."""
    cdef double worth = min(tally.premium, 1e100) * tally.value * table.numerators[length]
    worth /= table.denominators[length]
    return <int64_t>min(worth, 1e18) + table.points[length] + (table.bonus if tally.bonus else 0)


@cython.final
cdef class Allowed:
    cdef readonly int swaps
    cdef bint limits_words
    cdef uint32_t most_rank
    cdef Ban ban  # or None
    cdef Banned banned


cdef inline bint allows(Allowed allowed, Store store, uint32_t word) noexcept nogil:
    return store.rank_of[word] <= allowed.most_rank and not is_banned(&allowed.banned, word)
