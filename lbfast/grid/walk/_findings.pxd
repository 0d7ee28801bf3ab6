cimport cython
from libc.stdint cimport int64_t, uint32_t, uint64_t

from lbfast._native._runtime cimport Buffer


cdef struct Finding:
    int64_t word     # its number
    int64_t points   # its best, or -1 while it has none
    uint64_t cells   # bit c % 64 for each cell c of a path that scores them
    uint32_t node
    uint32_t slot    # where it is in the hash table


@cython.final
cdef class Findings:
    cdef Finding* rows
    cdef Py_ssize_t count
    cdef uint32_t* slots  # a hash table by node, at most a quarter full: a row plus one, or 0
    cdef int shift        # that takes a hash to a slot
    cdef Buffer row_room, slot_room

    cdef int enlarge(self) except -1 nogil


cdef inline uint32_t slot_for(Findings findings, uint32_t node) noexcept nogil:
    cdef uint32_t slot = node * 2654435769u >> findings.shift  # the golden ratio spreads near nodes apart
    while findings.slots[slot] and findings.rows[findings.slots[slot] - 1].node != node:
        slot = (slot + 1) & 0xFFFFFFFFu >> findings.shift
    return slot


cdef inline Finding* finding_at(Findings findings, uint32_t node) except NULL nogil:
    """The row for a trie node. If it is new, its points are -1."""
    cdef uint32_t slot = slot_for(findings, node)
    if not findings.slots[slot]:
        if findings.count >> (30 - findings.shift):
            findings.enlarge()
            slot = slot_for(findings, node)
        findings.rows[findings.count] = Finding(0, -1, 0, node, slot)
        findings.count += 1
        findings.slots[slot] = findings.count
    return &findings.rows[findings.slots[slot] - 1]


cdef inline void forget(Findings findings) noexcept nogil:
    cdef Py_ssize_t i
    for i in range(findings.count):
        findings.slots[findings.rows[i].slot] = 0
    findings.count = 0
