"""The plain walk, which takes any board:

    walk(node, path):
        if a word ends at node: credit it
        for each unused neighbour of the path's last cell, whose tile leads to a child of node:
            walk(child, path + neighbour)
"""

from libc.stdint cimport int32_t, uint32_t, uint64_t
from libc.string cimport memset

from lbfast._native._bits cimport bit
from lbfast._native._bounds cimport MAX_CELLS
from lbfast._native._runtime cimport room, spend
from lbfast.grid.walk._compiled cimport Tally, TileData, with_cell
from lbfast.grid.walk._packed_paths cimport NO_PATH
from lbfast.grid.walk._trie cimport Node, child_of
from lbfast.grid.walk._walk cimport Walk, credit, length_at, reach_by


cdef struct Descent:              # the path in hand
    uint32_t[MAX_CELLS] initials   # by cell: the symbols by which it can be entered; none while it is used
    uint64_t[MAX_CELLS >> 6] used


cdef inline int depth_first(Walk walk) except -1 nogil:
    cdef int cell
    cdef Descent descent
    memset(descent.used, 0, sizeof(descent.used))
    room(walk.way_room, (walk.geometry.neighbours.shape[0] + 1) * sizeof(int32_t))
    for cell in range(walk.geometry.cells):
        descent.initials[cell] = 0 if walk.cells[cell].tile.first_only else walk.cells[cell].tile.initials
    for cell in range(walk.geometry.cells):
        if walk.trie.nodes[0].children & walk.cells[cell].tile.initials:
            enter(walk, &descent, 0, cell, Tally(0, 1, False), <int32_t*>walk.way_room.data)
    return 0


cdef inline int enter(
    Walk walk, Descent* descent, uint32_t parent, int cell, Tally tally, int32_t* ways
) except -1 nogil:
    """Follow every path that goes on from the node `parent` through `cell`, which is a way on."""
    cdef const TileData* tile = walk.cells[cell].tile
    cdef Py_ssize_t i, below = walk.reached
    cdef uint32_t child
    tally = with_cell(tally, &walk.cells[cell])
    if tile.plain:
        child = child_of(walk.trie.nodes[parent], tile.initials - 1, walk.trie.last_node)
        return descend(walk, descent, child, cell, &tally, ways)
    reach_by(walk, tile, walk.trie.nodes[parent])
    for i in range(below, walk.reached):
        descend(walk, descent, (<uint32_t*>walk.reached_room.data)[i], cell, &tally, ways)
    walk.reached = below
    return 0


cdef inline int descend(
    Walk walk, Descent* descent, uint32_t number, int cell, const Tally* tally, int32_t* ways
) except -1 nogil:
    cdef Node node = walk.trie.nodes[number]
    cdef const int32_t* neighbours = &walk.geometry.neighbours[0]
    cdef int i, count = 0
    cdef uint32_t initials = descent.initials[cell]
    for i in range(walk.geometry.starts[cell], walk.geometry.starts[cell + 1]):
        ways[count] = neighbours[i]
        count += node.children & descent.initials[neighbours[i]] != 0
    if not count | node.link & 1:
        return 0
    descent.used[cell >> 6] ^= bit(cell & 63)
    descent.initials[cell] = 0
    if node.link & 1:
        credit(walk, number, length_at(walk, number), tally[0], descent.used, NO_PATH)
    spend(&walk.steps, 16 * count)
    if not walk.cells[cell].tile.last_only:
        for i in range(count):
            enter(walk, descent, number, ways[i], tally[0], ways + count)
    descent.initials[cell] = initials
    descent.used[cell >> 6] ^= bit(cell & 63)
    return 0
