"""Closes a level of the state table under subsets. It is inline so that each build has its own copy.

The low six letters of a set choose a bit of a lane, and sets are entered with all their subsets there. That
leaves the next two letters, which choose a lane of a vector, and the rest, which choose a vector of a row.
"""

from libc.stdint cimport uint64_t

from lbfast._native._bits cimport Vector, either, filled_lanes, fuller_lanes, load, outside, store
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
        covered = either(load(earlier + at), fuller_lanes(entered))
        while lacking:
            covered = either(covered, load(level + at + (lacking & -lacking) * LANES))
            lacking &= lacking - 1
        fresh = outside(covered, entered)
        store(level + at, either(covered, entered))
        store(frontier.sets + at, fresh)
        filled = filled << LANES | filled_lanes(fresh)
        frontier.filled[at >> 6] = filled
