"""Shortcut: a walk by levels notes each short path as it goes, so a word's best path needs no search.

A *trail* is a path in one number: a 1, and then six bits for each cell. The trail 0 stands for a path that
is too long, or that its walk did not note. _trace.pyx finds those on demand.
"""

from libc.stdint cimport uint32_t, uint64_t

from lbfast._native._bits cimport bit, highest_bit
from lbfast.grid.walk._compiled cimport Geometry


cdef enum:
    NO_TRAIL = 0
    EMPTY_TRAIL = 1
    CELL_BITS = 6
    LAST_CELL = (1 << CELL_BITS) - 1  # as a mask
    LAST_TWO_CELLS = (1 << 2 * CELL_BITS) - 1
    TRAIL_CELLS = 10


cdef struct BestTrail:
    uint64_t trail
    double distance  # along it, or 0 until a tie needs that


cdef inline int cells_in(uint64_t trail) noexcept nogil:
    return <unsigned>highest_bit(trail) // CELL_BITS


cdef inline uint64_t trail_of_nibbles(uint32_t nibbles, int cells) noexcept nogil:
    """From a path with four bits for each cell. Each line moves the upper half of every group up."""
    cdef uint64_t trail = nibbles
    trail = trail & 0xFFFF | (trail & 0xFFFF0000ULL) << 8
    trail = trail & 0x0000FF0000FFULL | (trail & 0x00FF0000FF00ULL) << 4
    trail = trail & 0x00F00F00F00FULL | (trail & 0x0F00F00F00F0ULL) << 2
    return trail | bit(CELL_BITS * cells) if cells <= 8 else NO_TRAIL


cdef inline double distance_along(Geometry geometry, uint64_t trail) noexcept nogil:
    cdef double distance = 0
    while trail >> 2 * CELL_BITS:
        distance += geometry.move_lengths[trail & LAST_TWO_CELLS]
        trail >>= CELL_BITS
    return distance


cdef inline uint64_t from_the_top(uint64_t trail) noexcept nogil:
    """With its first cell in a fixed place, so that trails of any size compare as their paths do."""
    return trail << (63 - highest_bit(trail))
