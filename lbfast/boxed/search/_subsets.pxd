"""Closes a level of the state table under subsets. It is inline so that each build has its own copy.

A level has a row of bits for each letter, with a bit for each set. The set's lowest six letters choose a bit
in a 64-bit lane, its next two a lane in a vector, and the rest a vector in the row. The table has already
added the subsets that lie in the same lane, so this adds those in other lanes and other vectors.
"""

from libc.stdint cimport uint64_t

from lbfast._native._bits cimport Vector, filled_lanes, fuller_lanes, load, store, vector_or, vector_without
from lbfast.boxed.index._planes cimport LANES
from lbfast.boxed.search._table cimport VECTOR_LETTERS, Frontier


cdef inline void close_under_subsets(
    uint64_t* level, const uint64_t* earlier, int letters, int bits, Frontier frontier
) noexcept nogil:
    """Add every subset of each set, and the sets of `earlier`, which is closed already.

    A row is read backward, so the vectors that have one more letter are finished before they are needed.
    """
    cdef size_t at, lacking, in_row = (1 << (bits - VECTOR_LETTERS)) - 1
    cdef Py_ssize_t i
    cdef Vector entered, covered, fresh
    cdef uint64_t filled = 0
    for i in range((letters << (bits - VECTOR_LETTERS)) - 1, -1, -1):
        at, lacking = i * LANES, ~i & in_row
        entered = load(level + at)
        covered = vector_or(load(earlier + at), fuller_lanes(entered))
        while lacking:
            covered = vector_or(covered, load(level + at + (lacking & -lacking) * LANES))
            lacking &= lacking - 1
        fresh = vector_without(covered, entered)
        store(level + at, vector_or(covered, entered))
        store(frontier.sets + at, fresh)
        filled = filled << LANES | filled_lanes(fresh)
        frontier.filled[at >> 6] = filled
