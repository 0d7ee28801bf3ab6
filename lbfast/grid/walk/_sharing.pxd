cimport cython
from cpython.list cimport PyList_GET_ITEM
from cpython.object cimport PyObject
from libc.stdint cimport uint8_t, uint16_t, uint64_t

from lbfast._native._bits cimport highest_bit
from lbfast.grid.walk._compiled cimport Geometry
from lbfast.grid.walk._trails cimport CELL_BITS, LAST_CELL, LAST_TWO_CELLS
from lbfast.grid.walk._trie cimport Trie


cdef enum:
    SHARED_PATHS = 1 << 14  # enough for all of up to five cells on a 4x4 board
    SHARED_NODES = 1 << 16  # enough for the English words of up to five letters


@cython.final
cdef class SharedPaths:
    cdef list tuples                    # by number. One that would use a cell twice is None
    cdef uint64_t end                   # every trail below this has a number
    cdef uint16_t[SHARED_PATHS] first   # by number: that of the path which goes on to the first neighbour
    cdef uint8_t[LAST_TWO_CELLS + 1] neighbour  # for two cells: which of the first's neighbours the second is


cdef tuple new_tuple(uint64_t trail)
cdef tuple shared_words(Trie trie, Py_ssize_t wanted)
cdef SharedPaths shared_paths(Geometry geometry)


cdef inline PyObject* shared_tuple(SharedPaths shared, uint64_t trail) noexcept:
    """A borrowed tuple for a trail on the same geometry, or NULL."""
    if not 0 < trail < shared.end:
        return NULL
    cdef int shift = highest_bit(trail) - CELL_BITS
    cdef Py_ssize_t number = trail >> shift & LAST_CELL
    while shift:
        shift -= CELL_BITS
        number = shared.first[number] + shared.neighbour[trail >> shift & LAST_TWO_CELLS]
    return PyList_GET_ITEM(shared.tuples, number)
