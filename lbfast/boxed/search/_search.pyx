"""The scratch memory of a Search."""

cimport cython
from libc.stdint cimport uint32_t


@cython.final
cdef class Search:
    def __init__(self):
        self.table = Table()
        self.chains, self.place_room, self.lead_room = Chains(self.table), Buffer(), Buffer()
        self.spare_room, self.move_room, self.finisher_room = Buffer(), Buffer(), Buffer()
        self.openings, self.count_room = Openings(self.table), Buffer()
        self.places = <uint32_t*>self.place_room.data  # not null even if no word fits, as C forbids NULL + 0
