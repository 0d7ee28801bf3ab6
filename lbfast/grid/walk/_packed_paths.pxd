"""Shortcut: a walk by levels notes each short path as it goes, so a word's best path needs no search.

A *packed path* is a path in one number: a 1, and then six bits for each cell. The packed path 0 stands for a
path that is too long, or that its walk did not note. _trace.pyx finds those on demand.
"""

from libc.stdint cimport uint64_t

from lbfast._native._bits cimport highest_bit
from lbfast.grid.walk._compiled cimport Geometry


cdef enum:
    NO_PATH = 0
    EMPTY_PATH = 1
    CELL_BITS = 6
    LAST_CELL = (1 << CELL_BITS) - 1  # as a mask
    LAST_TWO_CELLS = (1 << 2 * CELL_BITS) - 1
    PACKED_CELLS = 10


cdef struct BestPath:
    uint64_t packed
    double distance  # along it, or 0 until a tie needs that


cdef inline int cells_in(uint64_t packed) noexcept nogil:
    return <unsigned>highest_bit(packed) // CELL_BITS


cdef inline double distance_along(Geometry geometry, uint64_t packed) noexcept nogil:
    cdef double distance = 0
    while packed >> 2 * CELL_BITS:
        distance += geometry.step_lengths[packed & LAST_TWO_CELLS]
        packed >>= CELL_BITS
    return distance


cdef inline uint64_t from_the_top(uint64_t packed) noexcept nogil:
    """With its first cell in a fixed place, so that packed paths of any size compare as their paths do."""
    return packed << (63 - highest_bit(packed))
