"""Every chain of one length, as a layered graph: listed, ranked or counted.

A node is a position in the game (last letter, letters still needed) after some number of words, and an
edge is a word. The table keeps out edges that cannot finish in time. Chains that meet in a position share
everything after it, so the graph stays small when the chains number billions.
"""

cimport cython
from cpython.exc cimport PyErr_CheckSignals
from libc.stdint cimport int64_t, uint32_t, uint64_t
from libc.string cimport memcpy, memset

from lbfast._native cimport highest_bit, prefetch
from lbfast._runtime cimport grown, spend
from lbfast.boxed._table cimport ANY, MAX_CHAIN, Move, Table, holds
from lbfast.lexicon._words cimport Words

from heapq import heapify, heappop, heappush

import numpy as np


cdef extern from "Python.h":
    void PyObject_GC_UnTrack(void*)


cdef enum:
    END = 0           # the node where every chain ends
    ROOT = 1
    FIRST_EDGES = 256  # whose words are fetched together, before they are spelled one by one
    LENGTH_BITS = 20  # a cost is the sum of ranks, then this many bits for the sum of lengths

cdef uint64_t NO_WAY = <uint64_t>1 << 63


cdef inline void add_to(uint64_t* total, const uint64_t* more, Py_ssize_t digits) noexcept nogil:
    """Add two numbers that are written in 64-bit digits, lowest first."""
    cdef uint64_t digit, carry = 0
    cdef Py_ssize_t i
    for i in range(digits):
        digit = total[i] + carry
        total[i] = digit + more[i]
        carry = (digit < carry) | (total[i] < digit)


cdef inline tuple untracked(tuple words):
    """A new tuple of strings is in no cycle, so the garbage collector need never look at it."""
    PyObject_GC_UnTrack(<void*>words)
    return words


@cython.final
cdef class Chains:
    """The chains of the game that `table` holds. It keeps its arrays from game to game."""

    def __init__(self, Table table not None, Words words not None):
        self.table, self.words = table, words
        self.states, self.layer, self.node_of = [np.zeros(2, np.uint32) for _ in range(3)]
        self.edge_move, self.edge_child = np.zeros(2, np.uint32), np.zeros(2, np.uint32)
        self.rarest, self.cost, self.ways, self.ahead = [np.zeros(2, np.uint64) for _ in range(4)]
        self.first_edge = np.zeros(3, np.int64)

    cdef int grow(self, Py_ssize_t nodes, Py_ssize_t edges) except -1 with gil:
        """The arrays that callers measure grow last, so running out of memory leaves all usable."""
        if nodes >> 32:
            raise MemoryError("too many positions")
        self.node_of = grown(self.node_of, (ANY + 1) << self.table.bits)
        states, edge_move = grown(self.states, nodes), grown(self.edge_move, edges)
        self.rarest, self.cost = grown(self.rarest, len(states)), grown(self.cost, len(states))
        self.first_edge = grown(self.first_edge, len(states) + 1)
        self.edge_child = grown(self.edge_child, len(edge_move))
        self.states, self.edge_move = states, edge_move
        return 0

    cdef int restart(self) except -1 nogil:
        if self.node_of.shape[0] < (ANY + 1) << self.table.bits:
            self.grow(0, 0)
        self.states[ROOT] = self.table.start << self.table.bits | self.table.needed
        self.nodes = ROOT + 1
        return 0

    cdef inline uint32_t node_for(self, uint32_t state, Py_ssize_t layer) noexcept nogil:
        """The node for `state` in the layer that starts at node `layer`, added if it is new."""
        cdef uint32_t node = self.node_of[state]
        if not (layer <= node < self.nodes and self.states[node] == state):
            node = self.node_of[state] = self.nodes
            self.states[node] = state
            self.nodes += 1
        return node

    cdef int build(self, int length, Preference prefer) except -1 nogil:
        """Make the graph of the chains with exactly `length` words."""
        cdef Py_ssize_t node, edge, i, begin, stop, layer = ROOT, next_layer, edges = 0
        cdef int left, bits = self.table.bits
        cdef uint32_t needed, still, state
        cdef const Move* moves = self.table.moves
        cdef const uint64_t* rest
        cdef uint64_t rarest
        self.length, self.prefer = length, prefer
        self.restart()
        for left in range(length - 1, -1, -1):
            rest, next_layer = self.table.level(left), self.nodes
            for node in range(layer, next_layer):
                needed = self.states[node] & ((1 << bits) - 1)
                begin = self.table.moves_from[self.states[node] >> bits]
                stop = self.table.moves_to[self.states[node] >> bits]
                if stop - begin > min(self.states.shape[0] - self.nodes, self.edge_move.shape[0] - edges):
                    self.grow(self.nodes + stop - begin, edges + stop - begin)
                self.first_edge[node] = edges
                for i in range(begin, stop):
                    still = needed & ~moves[i].mask
                    state = moves[i].last << bits | still
                    if holds(rest, state) and (still or not left):  # a chain stops when it is finished
                        self.edge_move[edges] = i
                        self.edge_child[edges] = self.node_for(state, next_layer) if still else END
                        edges += 1
                spend(&self.table.steps, 8 + stop - begin)
            layer = next_layer
        self.first_edge[self.nodes] = edges

        self.rarest[END] = 0
        for node in range(self.nodes - 1, END, -1):
            rarest = NO_WAY
            for edge in range(self.first_edge[node], self.first_edge[node + 1]):
                rarest = min(rarest, max(self.rank(self.word_on(edge)), self.rarest[self.edge_child[edge]]))
            self.rarest[node] = rarest
            spend(&self.table.steps, 4 * (self.first_edge[node + 1] - self.first_edge[node]))
        return 0

    cdef inline uint32_t word_on(self, Py_ssize_t edge) noexcept nogil:
        return self.table.moves[self.edge_move[edge]].word

    cdef str spelling(self, Py_ssize_t edge, list spelled):
        """Chains share their words, so `spelled` keeps one string for each move."""
        if spelled[self.edge_move[edge]] is None:
            spelled[self.edge_move[edge]] = self.words.spell(self.word_on(edge))
        return spelled[self.edge_move[edge]]

    cdef inline uint64_t rank(self, uint32_t word) noexcept nogil:
        return self.words.ranks[word] if self.prefer == COMMON else 0

    cdef inline uint64_t weight(self, uint32_t word) noexcept nogil:
        return (self.rank(word) << LENGTH_BITS) + self.words.lengths[word]

    cdef int price(self, uint64_t ceiling) except -1 nogil:
        """Set each node's cost, using only words of rank up to `ceiling`."""
        cdef Py_ssize_t node, edge
        cdef uint64_t cost
        self.cost[END] = 0
        for node in range(self.nodes - 1, END, -1):
            cost = NO_WAY
            for edge in range(self.first_edge[node], self.first_edge[node + 1]):
                if self.rank(self.word_on(edge)) <= ceiling:
                    cost = min(cost, self.weight(self.word_on(edge)) + self.cost[self.edge_child[edge]])
            self.cost[node] = cost
            spend(&self.table.steps, 4 * (self.first_edge[node + 1] - self.first_edge[node]))
        return 0

    cdef int best(self, uint32_t* chain) except -1 nogil:
        """Write the best chain of a graph that has one. A lower word number is earlier in the alphabet."""
        cdef Py_ssize_t edge, node = ROOT, chosen
        cdef uint32_t word
        cdef int i
        self.price(self.rarest[ROOT])
        for i in range(self.length):
            chosen = -1
            for edge in range(self.first_edge[node], self.first_edge[node + 1]):
                word = self.word_on(edge)
                if (
                    self.rank(word) <= self.rarest[ROOT]
                    and self.weight(word) + self.cost[self.edge_child[edge]] == self.cost[node]
                    and (chosen < 0 or word < self.word_on(chosen))
                ):
                    chosen = edge
            chain[i], node = self.word_on(chosen), self.edge_child[chosen]
        return 0

    def fewest_words(self):
        """The length of a minimal chain, or 0 if there is none."""
        cdef int length
        with nogil:
            length = self.table.fewest_words()
        return length

    def playable(self):
        """The numbers of the words that fit the box."""
        return np.array([self.table.moves[i].word for i in range(self.table.count)], np.uint32)

    def each(self, int length, Preference prefer):
        """The chains of exactly `length` words. Use up or drop one iterator before asking for another."""
        cdef Py_ssize_t edge
        if not 1 <= length <= MAX_CHAIN:
            raise ValueError("bad chain length")
        with nogil:
            self.build(length, prefer)
            for edge in range(min(self.first_edge[self.nodes], FIRST_EDGES)):
                prefetch(&self.words.text[self.words.starts[self.word_on(edge)]])
        return self._in_graph_order() if prefer == FIRST_FOUND else self._best_first()

    def _in_graph_order(self):
        cdef int64_t[MAX_CHAIN] edge, stop
        cdef int depth = 0
        cdef uint32_t child
        cdef list chain = [None] * self.length, spelled = [None] * self.table.count
        edge[0], stop[0] = self.first_edge[ROOT], self.first_edge[ROOT + 1]
        while depth >= 0:
            if edge[depth] == stop[depth]:
                depth -= 1
                continue
            child = self.edge_child[edge[depth]]
            edge[depth] += 1
            if self.rarest[child] == NO_WAY:
                continue
            chain[depth] = self.spelling(edge[depth] - 1, spelled)
            if child == END:
                PyErr_CheckSignals()
                yield untracked(tuple(chain))
            else:
                depth += 1
                edge[depth], stop[depth] = self.first_edge[child], self.first_edge[child + 1]

    def _best_first(self):
        """Extend the openings of chains in the order of the best chain that each leads to.

        An opening waits under the rank of that chain's rarest word. Once that ceiling is fixed the rest
        of the order is a sum, which `price` gives exactly, so no opening is extended in vain.
        """
        cdef dict waiting = {}
        cdef list heap, ceilings = [], spelled = [None] * self.table.count
        cdef uint64_t ceiling, own_ceiling, rarest, spent, weight
        cdef uint32_t node, child, word
        cdef Py_ssize_t edge
        if self.rarest[ROOT] != NO_WAY:
            waiting[self.rarest[ROOT]] = [((), ROOT, 0, 0)]
            ceilings.append(self.rarest[ROOT])
        while ceilings:
            ceiling = heappop(ceilings)
            with nogil:
                self.price(ceiling)
            heap = []
            for opening, node, spent, rarest in waiting.pop(ceiling):
                heap.append((spent + self.cost[node], opening, node, spent, rarest))
            heapify(heap)
            while heap:
                _, opening, node, spent, rarest = heappop(heap)
                PyErr_CheckSignals()
                if node == END:
                    yield opening
                    continue
                for edge in range(self.first_edge[node], self.first_edge[node + 1]):
                    word, child = self.word_on(edge), self.edge_child[edge]
                    weight = spent + self.weight(word)
                    own_ceiling = max(rarest, self.rank(word), self.rarest[child])
                    if own_ceiling == NO_WAY:
                        continue
                    words = (*opening, self.spelling(edge, spelled))
                    longer = (words, child, weight, max(rarest, self.rank(word)))
                    if own_ceiling == ceiling:
                        heappush(heap, (weight + self.cost[child], *longer))
                    elif own_ceiling in waiting:
                        waiting[own_ceiling].append(longer)
                    else:
                        waiting[own_ceiling] = [longer]
                        heappush(ceilings, own_ceiling)

    def count(self, int most):
        """How many chains have up to `most` words."""
        cdef Py_ssize_t digits = most * (highest_bit(self.table.count + 1) + 1) // 64 + 1
        with nogil:
            self.tally(most, digits)
        return sum([int(self.ahead[i]) << 64 * i for i in range(digits)])

    cdef int tally(self, int most, Py_ssize_t digits) except -1 nogil:
        """Carry the number of chains that reach each node forward to END. It keeps no edges."""
        cdef Py_ssize_t node, i, begin, stop, child, layer_size, fresh
        cdef int left, bits = self.table.bits
        cdef uint32_t needed, still, state
        cdef const Move* moves = self.table.moves
        cdef const uint64_t* rest
        self.restart()
        self.make_room_to_count(self.nodes, digits)
        memset(&self.ahead[0], 0, self.nodes * digits * sizeof(uint64_t))
        self.ahead[ROOT * digits] = 1
        for left in range(most - 1, -1, -1):
            rest, layer_size = self.table.level(left), self.nodes
            memcpy(&self.layer[0], &self.states[0], layer_size * sizeof(uint32_t))
            memcpy(&self.ways[0], &self.ahead[0], layer_size * digits * sizeof(uint64_t))
            self.nodes = ROOT
            for node in range(ROOT, layer_size):
                needed, state = self.layer[node] & ((1 << bits) - 1), self.layer[node] >> bits
                begin, stop = self.table.moves_from[state], self.table.moves_to[state]
                self.make_room_to_count(self.nodes + stop - begin, digits)
                for i in range(begin, stop):
                    still = needed & ~moves[i].mask
                    state = moves[i].last << bits | still
                    if holds(rest, state):
                        fresh = self.nodes
                        child = self.node_for(state, ROOT) if still else END
                        if child == fresh:
                            memset(&self.ahead[child * digits], 0, digits * sizeof(uint64_t))
                        add_to(&self.ahead[child * digits], &self.ways[node * digits], digits)
                spend(&self.table.steps, (4 + digits) * (stop - begin))
        return 0

    cdef inline int make_room_to_count(self, Py_ssize_t nodes, Py_ssize_t digits) except -1 nogil:
        if nodes > min(self.states.shape[0], self.layer.shape[0], self.ahead.shape[0] // digits):
            with gil:
                self.grow(nodes, 0)
                ahead = grown(self.ahead, nodes * digits)
                self.ways = grown(self.ways, len(ahead))
                self.layer = grown(self.layer, self.states.shape[0])
                self.ahead = ahead
        return 0
