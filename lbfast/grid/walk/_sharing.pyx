"""Shortcut: makes the short words and paths as Python objects once, for all boards to share.

Most of the words on a board are short, and there are few of those in all. Sharing them spares making,
collecting and freeing two objects for each.
"""

cimport cython
from cpython.ref cimport Py_XINCREF
from cpython.sequence cimport PySequence_Fast_ITEMS
from cpython.tuple cimport PyTuple_New
from libc.stdint cimport uint32_t

from lbfast._native._shortcuts cimport helped, note_help, switches, thresholds
from lbfast.grid.walk._trails cimport EMPTY_TRAIL, NO_TRAIL, TRAIL_CELLS, cells_in

import numpy as np


cdef extern from "Python.h":
    void PyObject_GC_UnTrack(void*)


cdef tuple CELLS = tuple(range(LAST_CELL + 1))


cdef tuple new_tuple(uint64_t trail):
    cdef Py_ssize_t i, size = cells_in(trail)
    cdef tuple path = PyTuple_New(size)
    cdef PyObject** cells = PySequence_Fast_ITEMS(CELLS)
    cdef PyObject** items = PySequence_Fast_ITEMS(path)
    for i in range(size - 1, -1, -1):
        items[i], trail = cells[trail & LAST_CELL], trail >> CELL_BITS
        Py_XINCREF(items[i])
    PyObject_GC_UnTrack(<void*>path)  # it is in no cycle, so the collector need never look
    return path


cdef tuple shared_words(Trie trie, Py_ssize_t wanted):
    """The word or None at each of the first nodes; or no nodes, until enough words have been wanted."""
    cdef uint32_t node
    with cython.critical_section(trie):
        trie.words_listed += wanted
        if not note_help(&helped.sharing, switches.sharing and trie.words_listed > thresholds.unshared_words):
            return ()
        if trie.shared_words is None:
            trie.shared_words = tuple([
                trie.store.word(trie.word_at[node]) if trie.nodes[node].link & 1 else None
                for node in range(min(trie.last_node + 1, <uint32_t>SHARED_NODES))
            ])
        return trie.shared_words


cdef SharedPaths shared_paths(Geometry geometry):
    with cython.critical_section(geometry):
        if geometry.shared_paths is None:
            geometry.shared_paths = SharedPaths(geometry)
        return geometry.shared_paths


@cython.final
cdef class SharedPaths:
    """The lowest trails on a geometry of up to 64 cells. Breadth first, they come in rising order."""

    def __cinit__(self, Geometry geometry not None):
        cdef uint64_t[::1] trails = np.zeros(SHARED_PATHS, np.uint64)
        cdef uint64_t trail
        cdef Py_ssize_t number = 0, count = geometry.cells
        cdef int cell, last, nth
        for cell in range(geometry.cells):
            trails[cell] = EMPTY_TRAIL << CELL_BITS | cell
        self.end = <uint64_t>EMPTY_TRAIL << 2 * CELL_BITS
        while number < count <= SHARED_PATHS - geometry.most_neighbours:
            trail, self.first[number] = trails[number], count
            if trail != NO_TRAIL and cells_in(trail) < TRAIL_CELLS:
                last, self.end = trail & LAST_CELL, (trail + 1) << CELL_BITS
                for nth in range(geometry.starts[last + 1] - geometry.starts[last]):
                    cell = geometry.neighbours[geometry.starts[last] + nth]
                    self.neighbour[last << CELL_BITS | cell] = nth
                    trails[count] = NO_TRAIL if has_cell(trail, cell) else trail << CELL_BITS | cell
                    count += 1
            number += 1
        self.tuples = [new_tuple(trails[number]) if trails[number] else None for number in range(count)]


cdef inline bint has_cell(uint64_t trail, int cell) noexcept:
    while trail != EMPTY_TRAIL and <int>(trail & LAST_CELL) != cell:
        trail >>= CELL_BITS
    return trail != EMPTY_TRAIL
