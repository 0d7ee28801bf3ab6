cimport cython
from libc.stdint cimport int64_t, uint32_t, uint64_t

from lbfast._bounds cimport MAX_BOX_LETTERS
from lbfast._runtime cimport Buffer
from lbfast.boxed._moves cimport ANY, Goal, Move


cdef enum:
    LANE_LETTERS = 6  # the sets of six letters fill one 64-bit lane
    AT_ONCE = 8       # strong moves tested with no branch; as many may be read past the end of a list


ctypedef void (*Closure)(uint64_t*, uint64_t*, const uint64_t*, Py_ssize_t, int) noexcept nogil


@cython.final
cdef class Table:
    cdef Closure close                 # `close_under_subsets`, from the build in use
    cdef Goal goal
    cdef int bits                      # in a set of letters; state = letter << bits | set
    cdef Py_ssize_t lanes              # 64-bit lanes in one level
    cdef int64_t steps

    cdef Move* moves                   # grouped by first letter
    cdef Py_ssize_t count
    cdef Py_ssize_t[ANY + 1] moves_from, moves_to

    cdef int depth                     # levels 0 to depth are made
    cdef bint complete                 # no later level would differ from the last

    cdef uint32_t* strong              # the states of the strong moves, grouped by last letter
    cdef uint32_t* strong_move         # where each is in `moves`
    cdef Py_ssize_t[MAX_BOX_LETTERS + 1] strong_from

    cdef Buffer move_room, strong_room, level_room, frontier_room
    cdef Buffer beaten_room            # the states of the last level that a fuller one covers

    cdef Py_ssize_t size(self) noexcept
    cdef int begin(self, Goal goal, const Move* offered, Py_ssize_t count) except -1 nogil
    cdef const uint64_t* level(self, int words) except NULL nogil
    cdef int first_chain(self, int least, int most, uint32_t* chain) except -1 nogil
    cdef const Move* step(self, const uint64_t* rest, int letter, uint32_t needed) noexcept nogil
    cdef int two_steps(self, const uint64_t* rest, const Move** opening) except -1 nogil
    cdef int deepen(self) except -1 nogil
    cdef Py_ssize_t list_frontier(self, int letter) except -1 nogil
    cdef int pick_strong_moves(self) except -1 nogil


cdef inline bint holds(const uint64_t* level, uint32_t state) noexcept nogil:
    return level[state >> 6] >> (state & 63) & 1
