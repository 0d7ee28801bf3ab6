"""Closes a level of the state table under subsets. It is inline so that each build has its own copy."""

from libc.stdint cimport uint64_t

from lbfast._native cimport Vector, bit, either, load, store
from lbfast.boxed._table cimport LANE_LETTERS


cdef inline uint64_t without(uint64_t sets, int letter) noexcept nogil:
    """Take a letter below six out of each set in a lane that has it. Taking it out subtracts 2**letter."""
    cdef uint64_t lacking = <uint64_t>-1 // (bit(1 << letter) + 1)  # 0x5555..., 0x3333..., 0x0f0f...
    return sets >> (1 << letter) & lacking


cdef inline void close_under_subsets(
    uint64_t* sets, uint64_t* beaten, const uint64_t* earlier, Py_ssize_t lanes, int bits
) noexcept nogil:
    """Add every subset of each set, and the sets of `earlier`. `beaten` gets the proper subsets."""
    cdef Py_ssize_t i, row, half, low
    cdef uint64_t smaller
    cdef Vector fuller
    for i in range(lanes):
        smaller = without(sets[i], 0)
        smaller |= without(sets[i] | smaller, 1)
        smaller |= without(sets[i] | smaller, 2)
        smaller |= without(sets[i] | smaller, 3)
        smaller |= without(sets[i] | smaller, 4)
        beaten[i] = smaller | without(sets[i] | smaller, 5)
    # Higher letters choose the lane: a set without one lies `half` lanes before the set with it.
    for i in range(lanes // 4):
        low = 4 * i
        beaten[low + 2] |= sets[low + 3] | beaten[low + 3]
        beaten[low + 1] |= sets[low + 3] | beaten[low + 3]
        beaten[low] |= sets[low + 1] | beaten[low + 1] | sets[low + 2] | beaten[low + 2]
    half = 4
    while half < 1 << (bits - LANE_LETTERS):
        row = 0
        while row < lanes:
            low = row
            while low < row + half:
                fuller = either(load(sets + low + half), load(beaten + low + half))
                store(beaten + low, either(load(beaten + low), fuller))
                low += 4
            row += 2 * half
        half *= 2
    for i in range(lanes):
        sets[i] |= beaten[i] | earlier[i]
