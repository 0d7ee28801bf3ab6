"""Scores the *hits* of one level: paths that spell a word, each given as its node and its set of cells."""

from libc.stdint cimport uint32_t, uint64_t

from lbfast._native._bits cimport bit, lowest_bit
from lbfast._native._runtime cimport room
from lbfast.grid.walk._compiled cimport Cell, Tally, with_cell
from lbfast.grid.walk._packed_paths cimport NO_PATH, PACKED_CELLS
from lbfast.grid.walk._walk cimport Walk, credit, length_at


ctypedef fused Set:  # of cells
    uint32_t
    uint64_t


cdef enum:
    NODE = 0
    USED = 1
    HIT = 2          # sets in one hit


cdef inline void mark_cells(Walk walk) noexcept nogil:
    """Note the cells that do more to a score than add their value."""
    cdef const Cell* cells = walk.cells
    cdef uint64_t marked = 0
    cdef int cell
    if not walk.only_counts:
        for cell in range(walk.geometry.cells):
            marked |= <uint64_t>(cells[cell].tile.earns_bonus | (cells[cell].word_premium > 1)) << cell
    walk.marked = marked


cdef inline void forget_counted(Walk walk) noexcept nogil:
    cdef const uint32_t* counted = <uint32_t*>walk.counted_room.data
    cdef uint64_t* seen = <uint64_t*>walk.seen_room.data
    cdef Py_ssize_t i
    for i in range(walk.counted):
        seen[counted[i] >> 6] = 0
    walk.counted = 0


cdef inline int take_hits(
    Walk walk, const Set* hits, const Set* paths, Py_ssize_t count, int depth
) except -1 nogil:
    """If the walk wants `paths`, there is a packed one for each hit."""
    if not depth or (depth < walk.min_length and not walk.long_cells):
        return 0
    if walk.only_counts:
        return count_hits(walk, hits, count, depth)
    return credit_hits(walk, hits, paths, count, depth)


cdef inline int count_hits(Walk walk, const Set* hits, Py_ssize_t count, int depth) except -1 nogil:
    """Add to the total for each word not seen before, where only its length matters."""
    cdef uint64_t* seen = <uint64_t*>room(walk.seen_room, (walk.trie.last_node // 64 + 1) * sizeof(uint64_t))
    cdef uint32_t* fresh = <uint32_t*>room(walk.counted_room, (walk.counted + count + 1) * sizeof(uint32_t))
    cdef Py_ssize_t i, found = 0
    cdef uint32_t node
    cdef int length
    fresh += walk.counted
    if walk.long_cells:  # words with more letters than cells
        for i in range(count):
            node = hits[HIT * i + NODE]
            if hits[HIT * i + USED] & walk.long_cells and not seen[node >> 6] >> (node & 63) & 1:
                seen[node >> 6] |= bit(node & 63)
                fresh[0], length = node, length_at(walk, node)
                fresh, walk.counted = fresh + 1, walk.counted + 1
                add_words(walk, length, length >= walk.min_length)
    if depth < walk.min_length:
        return 0
    for i in range(count):
        node = fresh[found] = hits[HIT * i + NODE]
        found += ~seen[node >> 6] >> (node & 63) & 1
        seen[node >> 6] |= bit(node & 63)
    walk.counted += found
    add_words(walk, depth, found)
    return 0


cdef inline void add_words(Walk walk, int length, Py_ssize_t count) noexcept nogil:
    if count:
        walk.total += walk.table.points[length] * count
        walk.words, walk.longest = walk.words + count, max(walk.longest, length)


cdef inline int credit_hits(
    Walk walk, const Set* hits, const Set* paths, Py_ssize_t count, int depth
) except -1 nogil:
    cdef Py_ssize_t i
    cdef uint64_t used, cells, packed = NO_PATH
    cdef uint32_t node
    cdef Tally tally
    for i in range(count):
        used, tally = hits[HIT * i + USED], Tally(0, 1, False)
        cells = used & ~walk.marked
        while cells:
            tally.value += walk.cells[lowest_bit(cells)].value
            cells &= cells - 1
        cells = used & walk.marked
        while cells:
            tally = with_cell(tally, &walk.cells[lowest_bit(cells)])
            cells &= cells - 1
        if walk.wants_paths and depth <= PACKED_CELLS:
            packed = paths[i]
        node = hits[HIT * i + NODE]
        credit(walk, node, length_at(walk, node) if used & walk.long_cells else depth, tally, &used, packed)
    return 0
