cimport cython
from libc.stdint cimport int64_t, uint8_t, uint16_t, uint32_t, uint64_t

from lbfast._native._bounds cimport MAX_CELLS, MAX_WORD_LETTERS
from lbfast._native._runtime cimport Buffer
from lbfast.grid.walk._compiled cimport Cell, Geometry, ScoreTable, Tally, TileData
from lbfast.grid.walk._trie cimport SYMBOLS, Trie


cdef enum:
    MOST_SYMBOLS = 5 * MAX_WORD_LETTERS  # in one word


cdef enum Goal:
    MOST_POINTS  # in `best`
    EVERY_CELL   # in `cover`, the cells of all ways
    BEST_WAY     # of those that reach the points wanted: the fewest swaps, the shortest, then the lowest
    SOME_WAYS    # that reach them


cdef enum:  # the kinds of premium, as the bits of a set
    FOR_LETTER = 1
    FOR_WORD = 2
    KIND_SETS = 4


cdef struct Layout:  # what a board has to offer. Its sets of cells are folded, as Geometry describes
    uint64_t[SYMBOLS] begins, continues  # the cells where a symbol can start a tile, or come later in one
    int64_t[SYMBOLS] top_value          # of the tiles that it can start
    int[SYMBOLS] supply                 # how often the tiles can spell it, blanks aside
    int64_t blank_value                 # the top one
    uint64_t swappable, ends, letter_squares, word_squares  # the last two are those with a premium
    int blanks, capacity                # the latter in letters
    int letter_premiums                 # the sum of their factors less one
    double premium                      # the product of all word premiums
    int longest_tile                    # in letters, or more
    bint has_bonus, has_long_tiles


cdef struct Place:   # in a word, before one of its symbols
    uint32_t symbol
    int letter_size  # the symbols of the letter that starts here, or 0
    uint32_t letter  # its code point
    int64_t value    # of that letter, if it is swapped in
    int64_t rest     # the most that the tiles from here on can be worth, premiums aside
    int64_t top      # and the most that any one of them can
    int letters_left
    int lacking      # of those, how many only a blank or a swap can give
    uint64_t later   # for EVERY_CELL: the cells that could take this symbol or one after it


cdef struct Step:
    uint16_t cell
    uint16_t swapped  # the place of the letter that it is read as, plus one; or 0


cdef struct Way:     # a path so far
    Tally tally
    int depth, place, swaps_left, blanks_left, letter_premiums
    int kinds        # of premium, that it has yet to pass
    double distance


@cython.final
cdef class Trace:
    cdef bytes cell_room                # of the board that it was last set to, if that is worth knowing
    cdef Trie trie
    cdef Geometry geometry
    cdef ScoreTable table
    cdef const Cell* cells
    cdef const int64_t* letter_values   # by code point
    cdef Layout layout
    cdef int most_swaps

    cdef Place[MOST_SYMBOLS + 1] places
    cdef int size, length, swaps        # of the word: its symbols, its letters, and the swaps that it can use
    cdef uint64_t* after                # [kinds, place, swaps left]: the cells that the rest may follow
    cdef int filled                     # a bit for each set of kinds that `after` has
    cdef Buffer after_room

    cdef Goal goal
    cdef int64_t wanted                 # the least points of interest
    cdef double premium                 # the most that the ways now sought can have
    cdef int64_t needed                 # a value below which they cannot be reached
    cdef Py_ssize_t ways_wanted
    cdef double deadline
    cdef int64_t budget                 # of paths to extend. A search stops short when it is below 0
    cdef int64_t steps
    cdef Step[MAX_CELLS] path
    cdef uint64_t[MAX_CELLS >> 6] used, cover

    cdef int64_t best                   # or -1 if no way was found
    cdef Way best_way
    cdef Buffer kept_room               # for each way, a Step whose cell is their number, and then its Steps
    cdef Py_ssize_t kept

    cdef void set_board(self, const Cell* cells, const int64_t* letter_values, int swaps) noexcept nogil
    cdef int set_word(self, const uint8_t* text, const uint8_t* end) except -1 nogil
    cdef int search(self, Goal goal, int64_t points) except -1 nogil
    cdef void fill(self, int kinds) noexcept nogil
    cdef void fill_later(self) noexcept nogil
    cdef void want(self, int64_t points) noexcept nogil
    cdef int extend(self, const Way* way) except -1 nogil
    cdef int step(self, const Way* way, const Cell* cell, int place, bint swapped) except -1 nogil
    cdef int arrive(self, const Way* way) except -1 nogil
    cdef bint may_beat_best_way(self, const Way* way) noexcept nogil
    cdef int pause(self) except -1 with gil


cdef inline int place_after(Trace trace, const TileData* tile, int spelling, int place) noexcept nogil:
    """Where a spelling that starts at `place` ends, or 0 if the word does not have it there."""
    cdef int at
    for at in range(tile.starts[spelling], tile.starts[spelling + 1]):
        if place == trace.size or not tile.steps[at] >> trace.places[place].symbol & 1:
            return 0
        place += 1
    return place
