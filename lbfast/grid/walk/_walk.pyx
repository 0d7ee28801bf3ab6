"""The scratch memory of a Walk. That of its findings depends on the words found, and not on the lexicon."""

cimport cython
from libc.string cimport memset

from lbfast.grid.walk._compiled cimport is_shorter
from lbfast.grid.walk._packed_paths cimport distance_along, from_the_top

from lbfast._errors import Error
from lbfast._limits import MAX_WORD_POINTS


cdef enum:
    FIRST_BITS = 11  # slots for the words of most 4x4 boards


@cython.final
cdef class Findings:
    def __init__(self):
        self.row_room, self.slot_room, self.shift = Buffer(), Buffer(), 33 - FIRST_BITS
        self.enlarge()

    cdef int enlarge(self) except -1 nogil:
        cdef Py_ssize_t i, size = <Py_ssize_t>1 << (33 - self.shift)
        self.rows = <Finding*>room(self.row_room, size // 4 * sizeof(Finding))
        self.slots = <uint32_t*>room(self.slot_room, size * sizeof(uint32_t))
        memset(self.slots, 0, size * sizeof(uint32_t))
        self.shift -= 1
        for i in range(self.count):
            self.rows[i].slot = slot_for(self, self.rows[i].node)
            self.slots[self.rows[i].slot] = i + 1
        return 0


@cython.final
cdef class Walk:
    def __init__(self):
        self.findings, self.cover_room, self.reached_room = Findings(), Buffer(), Buffer()
        self.branch_room, self.prefix_room, self.hit_room = Buffer(), Buffer(), Buffer()
        self.seen_room, self.counted_room = Buffer(), Buffer()
        self.way_room, self.matcher_room = Buffer(), Buffer()
        self.trace, self.leader_room = Trace(), Buffer()

    cdef void break_tie(self, BestPath* best, uint64_t packed) noexcept nogil:
        """Of two paths with equal points, keep the shorter, or else the lower.

        It is a method so as to stay out of line, which leaves `record` small enough to be inlined.
        """
        if not (packed and best.packed):
            best.packed = NO_PATH
            return
        cdef double distance = distance_along(self.geometry, packed)
        if not best.distance:
            best.distance = distance_along(self.geometry, best.packed)
        cdef bint is_lower = from_the_top(packed) < from_the_top(best.packed)
        if is_shorter(distance, best.distance) | (is_lower & (not is_shorter(best.distance, distance))):
            best[0] = BestPath(packed, distance)

    cdef int refuse_score(self) except -1 with gil:
        raise Error(f"a word scores over the limit of {MAX_WORD_POINTS:,} points")
