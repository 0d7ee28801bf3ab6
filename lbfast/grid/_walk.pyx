"""Finds the words on a board and the best points for each. Built twice: portable and AVX2.

A depth-first walk of the trie spends its time on mispredicted branches. So a board of up to 32 slots (see
_slots.pxd) is walked a level at a time, in two loops with no branch in them: one steps every open path
to a child node, and one tests each child against all slots at once. Both write every result and advance
their write index only if it is wanted.

Larger boards, and boards whose levels outgrow the frontier, are walked depth first. That takes no memory.
"""

cimport cython
from libc.stdint cimport int32_t, int64_t, uint8_t, uint32_t, uint64_t

from lbfast._native cimport Matcher, bit, count_bits, lowest_bit, match, prefetch, set_matcher
from lbfast._runtime cimport spend
from lbfast.grid._parts cimport MAX_CELLS, Cell, Face, Geometry, Piece, Scale, lay_out, points_for
from lbfast.grid._slots cimport Slot, Slots, make_slots
from lbfast.grid._trie cimport Node, Trie

import numpy as np


cdef enum:
    FRONTIER = 1 << 15  # paths in one level; the best 5x5 board needs a fifth of this


cdef struct Fork:       # a path with ways on
    uint32_t children   # these two as in its Node
    uint32_t link
    uint32_t used       # slots
    uint32_t ways       # slots that it has yet to step to


cdef struct Path:
    uint32_t node
    uint32_t used
    uint32_t free       # slots that may follow it
    uint32_t may_end


cdef struct Hit:        # a path that spells a word
    uint32_t node
    uint32_t used


cdef inline Py_ssize_t step_all(
    Fork* forks, Py_ssize_t count, const Slot* slots, const Node* nodes, Path* paths
) noexcept nogil:
    """Take every way of every fork. Returns the number of paths, or -1 if there are too many."""
    cdef Py_ssize_t i = 0
    cdef Fork fork
    cdef const Slot* slot
    cdef uint32_t child
    while i < count:
        if i == FRONTIER:
            return -1
        fork = forks[i]
        slot = &slots[lowest_bit(fork.ways)]
        child = (fork.link >> 1) + count_bits(fork.children & slot.below)
        prefetch(&nodes[child])
        paths[i] = Path(child, fork.used | slot.takes, slot.after & ~fork.used, slot.may_end)
        fork.ways &= fork.ways - 1
        forks[count] = fork  # a fork with more ways rejoins the queue, which spares an inner loop
        count += fork.ways != 0
        i += 1
    return count


cdef inline Py_ssize_t test_all(
    const Path* paths, Py_ssize_t count, const Matcher* matcher, const Node* nodes,
    Fork* forks, Hit* hits, Py_ssize_t* hit_count,
) noexcept nogil:
    """Make forks of the paths that can go on, and hits of those that spell words. Returns the forks."""
    cdef Py_ssize_t i, forked = 0, hit = 0
    cdef Path path
    cdef Node node
    cdef uint32_t ways
    for i in range(count):
        path = paths[i]
        node = nodes[path.node]
        ways = match(matcher, node.children) & path.free
        forks[forked] = Fork(node.children, node.link, path.used, ways)
        forked += ways != 0
        hits[hit] = Hit(path.node, path.used)
        hit += node.link & path.may_end
    hit_count[0] = hit
    return forked


@cython.final
cdef class Walk:
    """The search of one board at a time, with its scratch arrays. An interrupted one is not reused."""

    cdef Trie trie
    cdef Geometry geometry
    cdef Scale scale
    cdef Cell[MAX_CELLS] cells
    cdef int64_t steps

    cdef int64_t total
    cdef Py_ssize_t count         # of words found
    cdef uint32_t[::1] found
    cdef int64_t[::1] best        # by word: its points plus one, or 0; all 0 between boards

    cdef uint64_t[::1] seen       # a bit for each node; all 0 between levels
    cdef uint32_t[:, ::1] forks, paths, hits
    cdef uint8_t[MAX_CELLS] used

    def __init__(self, Trie trie not None):
        self.trie = trie
        self.found = np.empty(trie.words.ranks.shape[0], np.uint32)
        self.best = np.zeros(trie.words.ranks.shape[0], np.int64)
        self.seen = np.zeros(trie.word_at.shape[0] // 64 + 1, np.uint64)
        self.forks, self.paths = np.empty((2 * FRONTIER, 4), np.uint32), np.empty((FRONTIER, 4), np.uint32)
        self.hits = np.empty((FRONTIER, 2), np.uint32)

    cdef int run(self, bint total_only) except -1 nogil:
        """Set `total` and, unless `total_only`, `found` and `best`. Call `forget` afterwards."""
        cdef int cell
        if not self.by_levels(total_only):
            self.forget()
            for cell in range(self.geometry.cells):
                self.descend(0, cell, 0, False)
        return 0

    cdef void forget(self) noexcept nogil:
        cdef Py_ssize_t i
        for i in range(self.count):
            self.best[self.found[i]] = 0
        self.count = self.total = 0

    cdef inline void credit(self, uint32_t node, int64_t value, bint bonus) noexcept nogil:
        """Record a path that spells the word at `node`."""
        cdef uint32_t word = self.trie.word_at[node]
        cdef int length = self.trie.words.lengths[word]
        if length < self.scale.min_length:
            return
        cdef int64_t before = self.best[word], points = points_for(self.scale, length, value, bonus)
        if not before:
            self.found[self.count] = word
            self.count += 1
        self.best[word] = max(before, points + 1)
        self.total += self.best[word] - max(before, 1)

    cdef int by_levels(self, bint total_only) except -1 nogil:
        """Walk the board level by level, or return 0 if it is too large for that."""
        cdef Slots slots
        cdef Matcher matcher
        if not make_slots(&slots, self.cells, self.geometry.cells, self.geometry.near):
            return 0
        set_matcher(&matcher, slots.symbols, slots.count)
        cdef const Node* nodes = self.trie.nodes
        cdef Fork* forks = <Fork*>&self.forks[0, 0]
        cdef Path* paths = <Path*>&self.paths[0, 0]
        cdef Hit* hits = <Hit*>&self.hits[0, 0]
        cdef bint by_depth = total_only and self.scale.by_length_alone and not slots.escaped
        cdef int depth = 0
        cdef Py_ssize_t hit_count, count
        paths[0] = Path(0, 0, slots.starts, 0)
        count = test_all(paths, 1, &matcher, nodes, forks, hits, &hit_count)
        while count:
            count = step_all(forks, count, slots.slot, nodes, paths)
            if count < 0:
                return 0
            spend(&self.steps, count)
            count = test_all(paths, count, &matcher, nodes, forks, hits, &hit_count)
            depth += 1
            if depth < self.scale.min_length:
                continue
            if by_depth:
                self.total += self.scale.points[depth] * self.count_distinct(hits, hit_count)
            else:
                self.credit_hits(hits, hit_count)
        return 1

    cdef inline Py_ssize_t count_distinct(self, const Hit* hits, Py_ssize_t count) noexcept nogil:
        cdef uint64_t* seen = &self.seen[0]
        cdef Py_ssize_t i, repeats = 0
        cdef uint32_t node
        for i in range(count):
            node = hits[i].node
            repeats += seen[node >> 6] >> (node & 63) & 1
            seen[node >> 6] |= bit(node & 63)
        for i in range(count):
            seen[hits[i].node >> 6] = 0
        return count - repeats

    cdef void credit_hits(self, const Hit* hits, Py_ssize_t count) noexcept nogil:
        cdef Py_ssize_t i
        cdef uint64_t cells
        cdef int64_t value
        cdef bint bonus
        for i in range(count):
            cells, value, bonus = hits[i].used & (bit(self.geometry.cells) - 1), 0, False
            while cells:
                value += self.cells[lowest_bit(cells)].value
                bonus |= self.cells[lowest_bit(cells)].face.earns_bonus
                cells &= cells - 1
            self.credit(hits[i].node, value, bonus)

    cdef int descend(self, uint32_t parent, int cell, int64_t value, bint bonus) except -1 nogil:
        """Follow every path that goes on from trie node `parent` through `cell`."""
        cdef const Face* face = self.cells[cell].face
        cdef const Node* nodes = self.trie.nodes
        cdef const Face* ahead
        cdef int spelling, at, other
        cdef uint32_t node, symbol
        spend(&self.steps, face.spellings + self.geometry.starts[cell + 1] - self.geometry.starts[cell])
        value, bonus = value + self.cells[cell].value, bonus | face.earns_bonus
        self.used[cell] = True
        for spelling in range(face.spellings):
            node = parent
            for at in range(face.starts[spelling], face.starts[spelling + 1]):
                symbol = 1u << face.symbols[at]
                if not nodes[node].children & symbol:
                    break
                node = (nodes[node].link >> 1) + count_bits(nodes[node].children & (symbol - 1))
            else:
                if nodes[node].link & 1:
                    self.credit(node, value, bonus)
                if face.last_only or not nodes[node].children:
                    continue
                for at in range(self.geometry.starts[cell], self.geometry.starts[cell + 1]):
                    other = self.geometry.neighbours[at]
                    ahead = self.cells[other].face
                    if nodes[node].children & ahead.opening and not (self.used[other] or ahead.first_only):
                        self.descend(node, other, value, bonus)
        self.used[cell] = False
        return 0


@cython.final
cdef class Walker:
    """Searches one trie from any number of threads. Each call borrows a Walk for its scratch."""

    cdef Trie trie
    cdef list idle

    def __init__(self, Trie trie not None):
        self.trie, self.idle = trie, []

    cdef Walk borrow(self, Geometry geometry, Scale scale):
        cdef Walk walk = self.idle.pop() if self.idle else Walk(self.trie)
        walk.geometry, walk.scale = geometry, scale
        return walk

    def find(
        self, Geometry geometry not None, Scale scale not None, list pieces not None, tuple values not None
    ):
        """One board's total, and a row of (word number, points) for each word, in no order."""
        cdef Walk walk = self.borrow(geometry, scale)
        cdef Py_ssize_t i
        lay_out(walk.cells, geometry, pieces, values)
        with nogil:
            walk.run(False)
        total, found = walk.total, np.empty((walk.count, 2), np.int64)
        cdef int64_t[:, ::1] rows = found
        for i in range(walk.count):
            rows[i, 0], rows[i, 1] = walk.found[i], walk.best[walk.found[i]] - 1
        walk.forget()
        self.idle.append(walk)
        return total, found

    def score(
        self, Geometry geometry not None, Scale scale not None, list pieces not None,
        const int32_t[:, ::1] boards, const int32_t[:, ::1] values,
    ):
        """The total of each row of `boards`, which index `pieces`. A value of -1, or none, is the piece's."""
        cdef Py_ssize_t board, cell
        if boards.shape[1] != geometry.cells or not 0 <= np.min(boards) <= np.max(boards) < len(pieces):
            raise ValueError("the tiles do not fit the board")
        totals = np.empty(boards.shape[0], np.int64)
        cdef int64_t[::1] total = totals
        cdef uint8_t[::1] room = np.empty(len(pieces) * sizeof(Face), np.uint8)
        cdef Face* faces = <Face*>&room[0]
        for cell in range(len(pieces)):
            faces[cell] = (<Piece?>pieces[cell]).face
        cdef bint valued = values is not None
        cdef Walk walk = self.borrow(geometry, scale)
        with nogil:
            for board in range(boards.shape[0]):
                for cell in range(geometry.cells):
                    walk.cells[cell] = Cell(&faces[boards[board, cell]], faces[boards[board, cell]].value)
                    if valued and values[board, cell] >= 0:
                        walk.cells[cell].value = values[board, cell]
                walk.run(True)
                total[board] = walk.total
                walk.forget()
        self.idle.append(walk)
        return totals
