"""The words found on one board. Its memory depends on how many they are, and not on the lexicon."""

cimport cython
from libc.stdint cimport uint32_t
from libc.string cimport memset

from lbfast._native._runtime cimport Buffer, room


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
