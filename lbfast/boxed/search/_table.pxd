cimport cython
from libc.stdint cimport int64_t, uint32_t, uint64_t

from lbfast._native._bounds cimport MAX_BOX_LETTERS
from lbfast._native._runtime cimport Buffer
from lbfast.boxed.search._moves cimport ANY, Goal, Move


cdef enum:
    LANE_LETTERS = 6    # the sets of six letters fill one 64-bit lane
    VECTOR_LETTERS = 8  # and those of eight fill a vector, which is the least that a row can be
    AT_ONCE = 8         # moves tested with no branch; as many may be read beyond a list


cdef struct Frontier:   # the states of a level that neither an earlier level nor a fuller lane covers
    uint64_t* sets      # laid out as a level
    uint64_t* filled    # a bit for each lane of `sets` that has any


cdef uint64_t[64] SUBSETS  # of each set of six letters, as a lane

ctypedef void (*Closure)(uint64_t*, const uint64_t*, int, int, Frontier) noexcept nogil


@cython.final
cdef class Table:
    cdef Closure close                 # `close_under_subsets`, from the build in use
    cdef Goal goal
    cdef int end                       # the letter that a chain must end with, which is nearly always ANY
    cdef int bits                      # in a set of letters; state = letter << bits | set
    cdef Py_ssize_t lanes              # 64-bit lanes in one level
    cdef int64_t steps

    cdef Move* moves                   # grouped by first letter
    cdef Py_ssize_t count
    cdef Py_ssize_t[ANY + 1] moves_from, moves_to

    cdef int depth                     # levels 0 to depth are made
    cdef bint complete                 # no later level would differ from the last
    cdef Frontier frontier             # of the last level

    cdef uint32_t* strong              # the states of the strong moves, grouped by last letter
    cdef Py_ssize_t[MAX_BOX_LETTERS + 1] strong_from

    cdef Buffer move_room, strong_room, level_room, frontier_room

    cdef Py_ssize_t size(self) noexcept
    cdef int begin(self, Goal goal, const Move* offered, Py_ssize_t count) except -1 nogil
    cdef const uint64_t* level(self, int words) except NULL nogil
    cdef int fewest_words(self, int least, int most) except -1 nogil
    cdef int first_chain(self, int least, int most, uint32_t* chain) except -1 nogil
    cdef const Move* step(self, const uint64_t* rest, int letter, uint32_t needed) noexcept nogil
    cdef int two_steps(self, const uint64_t* rest, const Move** opening) except -1 nogil
    cdef int deepen(self) except -1 nogil
    cdef const Move* move_for(self, uint32_t state, int last) noexcept nogil
    cdef int expand_frontier(self, uint64_t* level) except -1 nogil
    cdef int pick_strong_moves(self) except -1 nogil


cdef inline bint holds(const uint64_t* level, uint32_t state) noexcept nogil:
    return level[state >> 6] >> (state & 63) & 1
