"""Shortcut: the walk by levels, eight paths at a time, for up to 16 plain tiles. _eights.h has its loops."""

from libc.stdint cimport uint8_t, uint32_t, uint64_t

from lbfast._native._memory cimport room
from lbfast._native._stopping cimport spend
from lbfast._native._shortcuts cimport switches, thresholds
from lbfast.grid.walk._hits cimport mark_cells, take_hits
from lbfast.grid.walk._walk cimport Walk


cdef extern from "grid/walk/_eights.h" nogil:
    const int EIGHTS_CELLS "LB_EIGHTS_CELLS"  # 0 in the portable build

    ctypedef struct Eights "lb_eights":
        bint has_trails
        uint32_t* hits
        uint32_t* hit_trails

    void start_eights "lb_start_eights"(Eights*, const uint8_t* symbols, const uint64_t* near, int cells)
    Py_ssize_t test_eights "lb_test_eights"(Eights*, Py_ssize_t stems, const void* nodes, Py_ssize_t* hits)
    Py_ssize_t step_eights "lb_step_eights"(
        Eights*, Py_ssize_t forks, const void* nodes, uint32_t last_node, Py_ssize_t most
    )


cdef inline int by_eights(Walk walk) except -1 nogil:
    """It declines part way if a level is too large. That does no harm, as no word is credited twice."""
    cdef uint8_t[16] symbols
    cdef Py_ssize_t forks, hit_count, stems = 1
    cdef int cell, depth = 0
    if not switches.eights or walk.geometry.cells > EIGHTS_CELLS:
        return False
    for cell in range(walk.geometry.cells):
        if not walk.cells[cell].tile.plain:
            return False
        symbols[cell] = walk.cells[cell].tile.symbol
    cdef Eights* eights = <Eights*>room(walk.eights_room, sizeof(Eights))
    start_eights(eights, symbols, &walk.geometry.near[0], walk.geometry.cells)
    eights.has_trails = walk.wants_trails
    mark_cells(walk)
    walk.long_cells = 0
    while stems > 0:
        forks = test_eights(eights, stems, walk.trie.nodes, &hit_count)
        take_hits(walk, eights.hits, eights.hit_trails, hit_count, depth)
        spend(&walk.steps, 4 * stems)
        stems = step_eights(eights, forks, walk.trie.nodes, walk.trie.last_node, thresholds.eights_stems)
        depth += 1
    return stems == 0
