"""Every chain of one length, as a layered graph, from which the best is read; and their number.

A node is a state (last letter, letters still needed) after some number of words, and an edge is a word.
The table keeps out edges that cannot finish in time. Chains that meet in a node share everything after
it, so the graph stays small when the chains number billions.
"""

cimport cython
from cpython.pyport cimport PY_SSIZE_T_MAX
from libc.stdint cimport uint32_t, uint64_t
from libc.string cimport memcpy, memset

from lbfast._native._bits cimport COVERED, covering, highest_bit, lowest_bit
from lbfast._native._memory cimport Buffer, room
from lbfast._native._stopping cimport spend
from lbfast.boxed.search._moves cimport ANY, Move
from lbfast.boxed.search._order cimport NO_WAY, Standing, last_standing, precedes
from lbfast.boxed.search._table cimport Table, holds


cdef inline void add_to(uint64_t* total, const uint64_t* more, Py_ssize_t digits) noexcept nogil:
    """Add two numbers that are written in 64-bit digits, lowest first."""
    cdef uint64_t digit, carry = 0
    cdef Py_ssize_t i
    for i in range(digits):
        digit = total[i] + carry
        total[i] = digit + more[i]
        carry = (digit < carry) | (total[i] < digit)


cdef inline Py_ssize_t link_to_the_end(
    const uint32_t* keys, Py_ssize_t begin, Py_ssize_t stop, uint32_t needed, Edge* edges
) noexcept nogil:
    """Write an edge for each move that has all that is `needed`, and return how many."""
    cdef Py_ssize_t count = 0
    cdef uint32_t finishers
    while begin < stop:
        finishers = covering(keys + begin, needed)
        while finishers and begin + lowest_bit(finishers) < stop:
            edges[count] = Edge(begin + lowest_bit(finishers), END)
            count, finishers = count + 1, finishers & (finishers - 1)
        begin += COVERED
    return count


@cython.final
cdef class Chains:
    """The chains of the game that `table` holds. It keeps its memory from game to game."""

    def __init__(self, Table table not None):
        self.table = table
        self.node_room, self.edge_room, self.node_of_room = Buffer(), Buffer(), Buffer()
        self.key_room = Buffer()
        self.layer_room, self.ways_room, self.ahead_room = Buffer(), Buffer(), Buffer()

    cdef Py_ssize_t size(self) noexcept:
        return self.node_room.size + self.edge_room.size + self.node_of_room.size + 2 * self.ahead_room.size

    cdef int restart(self) except -1 nogil:
        self.node_of = <uint32_t*>room(self.node_of_room, (ANY + 1) * sizeof(uint32_t) << self.table.bits)
        self.make_room(ROOT + 1)
        self.nodes[ROOT].state = self.table.goal.start << self.table.bits | self.table.goal.needed
        self.node_count = ROOT + 1
        return 0

    cdef inline int make_room(self, Py_ssize_t nodes) except -1 nogil:
        if nodes >> 32:
            with gil:
                raise MemoryError("too many positions")
        self.nodes = <Node*>room(self.node_room, (nodes + 1) * sizeof(Node))
        return 0

    cdef inline uint32_t node_for(self, uint32_t state, Py_ssize_t layer) noexcept nogil:
        """The node for `state` in the layer that starts at node `layer`, added if it is new."""
        cdef uint32_t node = self.node_of[state]
        if not (layer <= node < self.node_count and self.nodes[node].state == state):
            node = self.node_of[state] = self.node_count
            self.nodes[node].state = state
            self.node_count += 1
        return node

    cdef int link(self, int length, Py_ssize_t most_edges) except -1 nogil:
        """Make the graph of the chains with exactly `length` words. False if it would have too many edges."""
        cdef Py_ssize_t node, i, begin, stop, layer = ROOT, next_layer, edges = 0
        cdef int left, bits = self.table.bits
        cdef uint32_t needed
        cdef const Move* moves = self.table.moves
        cdef const uint64_t* rest
        cdef uint32_t* keys = <uint32_t*>room(self.key_room, (self.table.count + COVERED) * sizeof(uint32_t))
        for i in range(self.table.count):
            keys[i] = moves[i].last << bits | moves[i].mask
        self.length = length
        self.restart()
        for left in range(length - 1, -1, -1):
            rest, next_layer = self.table.level(left), self.node_count
            for node in range(layer, next_layer):
                needed = self.nodes[node].state & ((1 << bits) - 1)
                begin = self.table.moves_from[self.nodes[node].state >> bits]
                stop = self.table.moves_to[self.nodes[node].state >> bits]
                self.make_room(self.node_count + stop - begin)
                self.edges = <Edge*>room(self.edge_room, (edges + stop - begin) * sizeof(Edge))
                self.nodes[node].first_edge = edges
                if left:
                    edges += self.link_onward(keys, begin, stop, needed, rest, self.edges + edges, next_layer)
                else:
                    edges += link_to_the_end(keys, begin, stop, needed, self.edges + edges)
                spend(&self.table.steps, 8 + stop - begin)
                if edges > most_edges:
                    return False
            layer = next_layer
        self.nodes[self.node_count].first_edge = edges
        return True

    cdef inline Py_ssize_t link_onward(
        self, const uint32_t* keys, Py_ssize_t begin, Py_ssize_t stop, uint32_t needed, const uint64_t* rest,
        Edge* edges, Py_ssize_t layer,
    ) noexcept nogil:
        """Write an edge for each move after which the level `rest` can finish, and return how many."""
        cdef uint32_t state, kept_bits = needed | <uint32_t>-1 << self.table.bits
        cdef Py_ssize_t i, passed = 0, count = 0
        for i in range(begin, stop):  # with no branch, as few pass
            edges[passed].move = i
            passed += holds(rest, (keys[i] ^ needed) & kept_bits)
        for i in range(passed):
            state = (keys[edges[i].move] ^ needed) & kept_bits
            if state & needed & ~self.table.goal.included:  # a chain that has every letter stops
                edges[count] = Edge(edges[i].move, self.node_for(state, layer))
                count += 1
        return count

    cdef int build(self, int length, Preference prefer) except -1 nogil:
        """Make the graph, and set each node's `rarest`."""
        cdef Py_ssize_t node, edge
        cdef uint64_t rarest
        self.prefer = prefer
        self.link(length, PY_SSIZE_T_MAX)
        self.nodes[END].rarest = self.nodes[END].cost = 0
        for node in range(self.node_count - 1, END, -1):
            rarest = NO_WAY
            for edge in range(self.nodes[node].first_edge, self.nodes[node + 1].first_edge):
                rarest = min(rarest, max(rank_on(self, edge), self.nodes[self.edges[edge].child].rarest))
            self.nodes[node].rarest = rarest
            spend(&self.table.steps, 4 * (self.nodes[node + 1].first_edge - self.nodes[node].first_edge))
        return 0

    cdef int price(self, uint64_t ceiling) except -1 nogil:
        """Set each node's cost, using only words of rank up to `ceiling`."""
        cdef Py_ssize_t node, edge
        cdef uint64_t cost
        for node in range(self.node_count - 1, END, -1):
            cost = NO_WAY
            for edge in range(self.nodes[node].first_edge, self.nodes[node + 1].first_edge):
                if rank_on(self, edge) <= ceiling:
                    cost = min(cost, weight_on(self, edge) + self.nodes[self.edges[edge].child].cost)
            self.nodes[node].cost = cost
            spend(&self.table.steps, 4 * (self.nodes[node + 1].first_edge - self.nodes[node].first_edge))
        return 0

    cdef int best(self, uint32_t* chain) except -1 nogil:
        """Write the best chain of a graph that has one, by taking the best next word each time."""
        cdef Py_ssize_t edge, node = ROOT, chosen
        cdef uint64_t ceiling = self.nodes[ROOT].rarest
        cdef Standing standing, best
        cdef int i
        self.price(ceiling)
        for i in range(self.length):
            best, chosen = last_standing(), -1
            for edge in range(self.nodes[node].first_edge, self.nodes[node + 1].first_edge):
                standing.rarest = max(rank_on(self, edge), ceiling)
                standing.weight = weight_on(self, edge) + self.nodes[self.edges[edge].child].cost
                standing.words[0], standing.words[1] = move_on(self, edge).word, 0
                if precedes(&standing, &best):
                    best, chosen = standing, edge
            if chosen < 0:  # only if a mapped file has changed meanwhile
                break
            chain[i], node = best.words[0], self.edges[chosen].child
        return 0

    cdef object count(self, int most):
        """How many chains have up to `most` words. It is quick for minimal ones, which the table prunes."""
        cdef Py_ssize_t i, digits = most * (highest_bit(self.table.count + 1) + 1) // 64 + 1
        cdef const uint64_t* number
        with nogil:
            number = self.tally(most, digits)
        total = 0
        for i in range(digits - 1, -1, -1):
            total = total << 64 | number[i]
        return total

    cdef const uint64_t* tally(self, int most, Py_ssize_t digits) except NULL nogil:
        """The same, in 64-bit digits. It carries forward how many chains reach each node, with no edges."""
        cdef Py_ssize_t node, i, begin, stop, child, layer_size, fresh, size = digits * sizeof(uint64_t)
        cdef int left, bits = self.table.bits
        cdef uint32_t needed, still, state, letter
        cdef const Move* moves = self.table.moves
        cdef const uint64_t* rest
        cdef uint32_t* layer
        cdef uint64_t* ways
        self.restart()
        cdef uint64_t* ahead = <uint64_t*>room(self.ahead_room, self.node_count * size)
        memset(ahead, 0, self.node_count * size)
        ahead[ROOT * digits] = 1
        for left in range(most - 1, -1, -1):
            rest, layer_size = self.table.level(left), self.node_count
            layer = <uint32_t*>room(self.layer_room, layer_size * sizeof(uint32_t))
            ways = <uint64_t*>memcpy(room(self.ways_room, layer_size * size), ahead, layer_size * size)
            for node in range(ROOT, layer_size):
                layer[node] = self.nodes[node].state
            self.node_count = ROOT
            for node in range(ROOT, layer_size):
                needed, letter = layer[node] & ((1 << bits) - 1), layer[node] >> bits
                begin, stop = self.table.moves_from[letter], self.table.moves_to[letter]
                self.make_room(self.node_count + stop - begin)
                ahead = <uint64_t*>room(self.ahead_room, (self.node_count + stop - begin) * size)
                for i in range(begin, stop):
                    still = needed & ~moves[i].mask
                    state = moves[i].last << bits | still
                    if holds(rest, state) and (not still or still != self.table.goal.included):
                        fresh = self.node_count
                        child = self.node_for(state, ROOT) if still else END
                        if child == fresh:
                            memset(&ahead[child * digits], 0, size)
                        add_to(&ahead[child * digits], &ways[node * digits], digits)
                spend(&self.table.steps, (4 + digits) * (stop - begin))
        return &ahead[END * digits]
