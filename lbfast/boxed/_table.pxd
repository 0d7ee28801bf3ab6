cimport cython
from libc.stdint cimport int64_t, uint32_t, uint64_t


cdef enum:
    MAX_LETTERS = 20
    MAX_CHAIN = 1000     # _limits.MAX_CHAIN_WORDS; a minimal chain of 20 letters has under 250 words
    ANY = MAX_LETTERS    # the "last letter" before the first word


cdef struct Move:
    uint32_t word        # its number in the lexicon
    uint32_t mask        # its letters
    uint32_t first
    uint32_t last


@cython.final
cdef class Table:
    cdef int letters
    cdef int bits                      # in a set of letters; state = last letter << bits | set
    cdef Py_ssize_t lanes              # 64-bit lanes in one level
    cdef int start                     # the letter that the next word must start with, or ANY
    cdef uint32_t needed               # the letters still to use

    cdef uint32_t[::1] move_room
    cdef Move* offered                 # filled by the caller, between `room_for` and `begin`
    cdef Move* moves                   # the same, grouped by first letter
    cdef Py_ssize_t count
    cdef Py_ssize_t[ANY + 1] moves_from, moves_to

    cdef uint64_t[::1] levels
    cdef int depth                     # levels 0 to depth are made
    cdef bint complete                 # no later level would differ from the last
    cdef uint64_t[::1] beaten          # states of the last level that a fuller one covers
    cdef uint32_t[::1] frontier
    cdef uint32_t[::1] strong          # states of the moves that no other beats, grouped by last letter
    cdef Py_ssize_t[MAX_LETTERS + 1] strong_from
    cdef int64_t steps

    cdef Move* room_for(self, Py_ssize_t count) except NULL nogil
    cdef int begin(self, int letters, Py_ssize_t count, int start, uint32_t needed) except -1 nogil
    cdef const uint64_t* level(self, int words) except NULL nogil
    cdef int fewest_words(self) except -1 nogil
    cdef int trace(self, int length, uint32_t* chain) except -1 nogil
    cdef const Move* step(self, const uint64_t* rest, int letter, uint32_t needed) noexcept nogil
    cdef int deepen(self) except -1 nogil
    cdef int pick_strong_moves(self) except -1 nogil
    cdef Py_ssize_t list_frontier(self, int letter) except -1 nogil
    cdef int grow(self, Py_ssize_t moves, Py_ssize_t levels, Py_ssize_t frontier) except -1 with gil


cdef inline bint holds(const uint64_t* level, uint32_t state) noexcept nogil:
    return level[state >> 6] >> (state & 63) & 1
