"""The scratch memory of a Walk."""

cimport cython

from lbfast._errors import Error
from lbfast._limits import MAX_WORD_POINTS


@cython.final
cdef class Walk:
    def __init__(self):
        self.findings, self.cover_room, self.reached_room = Findings(), Buffer(), Buffer()
        self.fork_room, self.stem_room, self.hit_room = Buffer(), Buffer(), Buffer()
        self.seen_room, self.counted_room = Buffer(), Buffer()
        self.eights_room, self.way_room = Buffer(), Buffer()

    cdef int refuse_score(self) except -1 with gil:
        raise Error(f"a word scores over the limit of {MAX_WORD_POINTS:,} points")
