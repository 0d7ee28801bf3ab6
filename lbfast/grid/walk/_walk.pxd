"""The search of one board, and the steps that every walk shares: following a tile and crediting a word."""

cimport cython
from libc.stdint cimport int64_t, uint32_t, uint64_t

from lbfast._native._bounds cimport MAX_WORD_LETTERS, POINT_BITS
from lbfast._native._runtime cimport Buffer, room, spend
from lbfast.grid.walk._compiled cimport (
    Allowed, Cell, Geometry, ScoreTable, Tally, TileData, allows, points_for,
)
from lbfast.grid.walk._packed_paths cimport NO_PATH, BestPath
from lbfast.grid.walk._trace cimport Trace
from lbfast.grid.walk._trie cimport Node, Trie, child_of


cdef enum Wanted:
    TOTAL
    WORDS         # and the best points of each
    CELLS         # and the cells of all their paths


cdef struct Finding:
    int64_t points   # its best, or -1 while it has none
    BestPath best   # of the paths that score them
    uint32_t node
    uint32_t slot    # where it is in the hash table


cdef struct Row:     # a finding as it is handed out
    int64_t word     # its number
    int64_t points
    uint64_t packed_path


@cython.final
cdef class Findings:
    cdef Finding* rows
    cdef Py_ssize_t count
    cdef uint32_t* slots  # a hash table by node, at most a quarter full: a row plus one, or 0
    cdef int shift        # that takes a hash to a slot
    cdef Buffer row_room, slot_room

    cdef int enlarge(self) except -1 nogil


cdef inline uint32_t slot_for(Findings findings, uint32_t node) noexcept nogil:
    cdef uint32_t slot = node * 2654435769u >> findings.shift  # the golden ratio spreads near nodes apart
    while findings.slots[slot] and findings.rows[findings.slots[slot] - 1].node != node:
        slot = (slot + 1) & 0xFFFFFFFFu >> findings.shift
    return slot


cdef inline Finding* finding_at(Findings findings, uint32_t node) except NULL nogil:
    """The row for a trie node. If it is new, its points are -1."""
    cdef uint32_t slot = slot_for(findings, node)
    if not findings.slots[slot]:
        if findings.count >> (30 - findings.shift):
            findings.enlarge()
            slot = slot_for(findings, node)
        findings.rows[findings.count] = Finding(-1, BestPath(NO_PATH, 0), node, slot)
        findings.count += 1
        findings.slots[slot] = findings.count
    return &findings.rows[findings.slots[slot] - 1]


cdef inline void forget(Findings findings) noexcept nogil:
    cdef Py_ssize_t i
    for i in range(findings.count):
        findings.slots[findings.rows[i].slot] = 0
    findings.count = 0


@cython.final
cdef class Walk:
    """What every walk shares. Each keeps the rest of its state in a struct on its own stack."""

    # The question. `set_up` and `run` write these, and a walk only reads them.
    cdef Trie trie
    cdef Geometry geometry
    cdef ScoreTable table
    cdef const Cell* cells
    cdef Allowed allowed
    cdef int min_length, swaps
    cdef const int64_t* letter_values  # of swapped letters
    cdef Py_ssize_t limit         # only so many of the best words are wanted
    cdef Wanted wanted
    cdef bint only_counts         # a TOTAL by length alone, of all words, needs no findings
    cdef bint wants_paths

    # The answer. `record` adds to it; or `count_hits` does, if it only counts.
    cdef int64_t total, words, longest
    cdef Findings findings
    cdef Buffer cover_room        # for CELLS: by finding, a bit for each cell
    cdef Buffer leader_room       # under a limit: a heap of the best findings
    cdef Buffer seen_room         # if it only counts: a bit for each node; `run` leaves them all 0
    cdef Buffer counted_room      # the nodes whose bits are set
    cdef Py_ssize_t counted

    # For _hits.pxd. A walk that makes hits sets both first.
    cdef uint64_t long_cells      # cells that can add more than one letter
    cdef uint64_t marked          # cells with a bonus or a word premium

    cdef Buffer reached_room      # a stack of nodes: `reach_by` pushes, and its caller pops
    cdef Py_ssize_t reached
    cdef Trace trace
    cdef int64_t steps            # for `spend`

    # Scratch, which says nothing between boards.
    cdef Buffer branch_room, prefix_room, hit_room, matcher_room, way_room

    cdef void break_tie(self, BestPath* best, uint64_t packed_path) noexcept nogil
    cdef int refuse_score(self) except -1 with gil


cdef inline Py_ssize_t word_at(Walk walk, uint32_t node) noexcept nogil:
    return min(<Py_ssize_t>walk.trie.word_at[node], walk.trie.store.count - 1)


cdef inline int length_at(Walk walk, uint32_t node) noexcept nogil:
    return min(<int>walk.trie.store.length_of[word_at(walk, node)], <int>MAX_WORD_LETTERS)


cdef inline int credit(
    Walk walk, uint32_t node, int length, Tally tally, const uint64_t* used, uint64_t packed_path
) except -1 nogil:
    """Record a path that spells the word at `node`."""
    if length < walk.min_length:
        return 0
    if walk.allowed.limits_words and not allows(walk.allowed, walk.trie.store, word_at(walk, node)):
        return 0
    return record(walk, node, length, points_for(walk.table, length, tally), used, packed_path)


cdef inline int record(
    Walk walk, uint32_t node, int length, int64_t points, const uint64_t* used, uint64_t packed_path
) except -1 nogil:
    cdef int lane, lanes = walk.geometry.lanes
    cdef uint64_t* cover
    cdef Finding* finding = finding_at(walk.findings, node)
    if walk.wanted == CELLS:
        cover = <uint64_t*>room(walk.cover_room, walk.findings.count * lanes * sizeof(uint64_t))
        cover += (finding - walk.findings.rows) * lanes
        for lane in range(lanes):
            cover[lane] = used[lane] | (0 if finding.points < 0 else cover[lane])
    if points > finding.points:
        if points > <int64_t>1 << POINT_BITS or walk.total >> 62:
            walk.refuse_score()
        walk.total += points - max(finding.points, 0)
        finding.points, walk.longest = points, max(walk.longest, length)
        finding.best = BestPath(packed_path, 0)
    elif walk.wants_paths and points == finding.points:
        walk.break_tie(&finding.best, packed_path)
    return 0


cdef inline int reach_by(Walk walk, const TileData* tile, Node parent) except -1 nogil:
    """Push every node that a spelling of `tile` leads to from `parent`."""
    cdef int spelling
    for spelling in range(tile.spellings):
        follow(walk, parent, tile.steps + tile.starts[spelling], tile.steps + tile.starts[spelling + 1])
    return spend(&walk.steps, 8 * tile.spellings)


cdef inline int follow(Walk walk, Node parent, const uint32_t* step, const uint32_t* end) except -1 nogil:
    """It calls itself only where a blank has several symbols, so a long tile does not fill the stack."""
    cdef uint32_t child, ways = parent.children & step[0]
    while ways:
        child = child_of(parent, ~ways & (ways - 1), walk.trie.last_node)
        ways &= ways - 1
        if step + 1 == end:
            room(walk.reached_room, (walk.reached + 1) * sizeof(uint32_t))
            (<uint32_t*>walk.reached_room.data)[walk.reached] = child
            walk.reached += 1
        elif ways:
            follow(walk, walk.trie.nodes[child], step + 1, end)
        else:
            parent, step = walk.trie.nodes[child], step + 1
            ways = parent.children & step[0]
    return 0
