"""Every chain of one length, as a layered graph, from which the best is read; and their number.

A node is a state (last letter, letters still needed) after some number of words, and an edge is a word.
The table keeps out edges that cannot finish in time. Chains that meet in a node share everything after
it, so the graph stays small when the chains number billions.
"""

from cpython.pyport cimport PY_SSIZE_T_MAX
from libc.stdint cimport uint32_t, uint64_t
from libc.string cimport memcpy, memset

from lbfast._native._bits cimport COVERED, covering, highest_bit, lowest_bit
from lbfast._native._runtime cimport room, spend
from lbfast.boxed.index._planes cimport NO_GRADE
from lbfast.boxed.search._moves cimport ANY, Move
from lbfast.boxed.search._order cimport (
    COMMON, NO_WAY, Preference, Standing, last_standing, precedes, rarity, weigh,
)
from lbfast.boxed.search._scratch cimport Chains, Edge, Node
from lbfast.boxed.search._table cimport holds


cdef enum:
    END = 0            # the node where every chain ends
    ROOT = 1


cdef inline const Move* move_on(Chains chains, Py_ssize_t edge) noexcept nogil:
    return &chains.table.moves[chains.edges[edge].move]


cdef inline uint64_t rank_on(Chains chains, Py_ssize_t edge) noexcept nogil:
    return rarity(chains.store, chains.prefer, move_on(chains, edge).word)


cdef inline uint64_t weight_on(Chains chains, Py_ssize_t edge) noexcept nogil:
    """A move's own length spares a read of the store, if that is all its weight and is not cut short."""
    cdef const Move* move = move_on(chains, edge)
    if chains.prefer != COMMON and move.length < NO_GRADE - 1:
        return move.length
    return weigh(chains.store, chains.prefer, move.word)


cdef inline int restart_graph(Chains chains) except -1 nogil:
    chains.node_of = <uint32_t*>room(chains.node_of_room, (ANY + 1) * sizeof(uint32_t) << chains.table.bits)
    room_for_nodes(chains, ROOT + 1)
    chains.nodes[ROOT].state = chains.table.goal.start << chains.table.bits | chains.table.goal.needed
    chains.node_count = ROOT + 1
    return 0


cdef inline int room_for_nodes(Chains chains, Py_ssize_t nodes) except -1 nogil:
    if nodes >> 32:
        with gil:
            raise MemoryError("too many positions")
    chains.nodes = <Node*>room(chains.node_room, (nodes + 1) * sizeof(Node))
    return 0


cdef inline uint32_t node_for(Chains chains, uint32_t state, Py_ssize_t layer) noexcept nogil:
    """The node for `state` in the layer that starts at node `layer`, added if it is new."""
    cdef uint32_t node = chains.node_of[state]
    if not (layer <= node < chains.node_count and chains.nodes[node].state == state):
        node = chains.node_of[state] = chains.node_count
        chains.nodes[node].state = state
        chains.node_count += 1
    return node


cdef inline int link_graph(Chains chains, int length, Py_ssize_t most_edges) except -1 nogil:
    """Make the graph of the chains with exactly `length` words. False if it would have too many edges."""
    cdef Py_ssize_t node, i, begin, stop, layer = ROOT, next_layer, edges = 0
    cdef int left, bits = chains.table.bits
    cdef uint32_t needed
    cdef const Move* moves = chains.table.moves
    cdef const uint64_t* rest
    cdef uint32_t* keys = <uint32_t*>room(chains.key_room, (chains.table.count + COVERED) * sizeof(uint32_t))
    for i in range(chains.table.count):
        keys[i] = moves[i].last << bits | moves[i].mask
    chains.length = length
    restart_graph(chains)
    for left in range(length - 1, -1, -1):
        rest, next_layer = chains.table.level(left), chains.node_count
        for node in range(layer, next_layer):
            needed = chains.nodes[node].state & ((1 << bits) - 1)
            begin = chains.table.moves_from[chains.nodes[node].state >> bits]
            stop = chains.table.moves_to[chains.nodes[node].state >> bits]
            room_for_nodes(chains, chains.node_count + stop - begin)
            chains.edges = <Edge*>room(chains.edge_room, (edges + stop - begin) * sizeof(Edge))
            chains.nodes[node].first_edge = edges
            if left:
                edges += link_onward(
                    chains, keys, begin, stop, needed, rest, chains.edges + edges, next_layer
                )
            else:
                edges += link_to_the_end(keys, begin, stop, needed, chains.edges + edges)
            spend(&chains.table.steps, 8 + stop - begin)
            if edges > most_edges:
                return False
        layer = next_layer
    chains.nodes[chains.node_count].first_edge = edges
    return True


cdef inline Py_ssize_t link_onward(
    Chains chains, const uint32_t* keys, Py_ssize_t begin, Py_ssize_t stop, uint32_t needed,
    const uint64_t* rest, Edge* edges, Py_ssize_t layer,
) noexcept nogil:
    """Write an edge for each move after which the level `rest` can finish, and return how many."""
    cdef uint32_t state, kept_bits = needed | <uint32_t>-1 << chains.table.bits
    cdef Py_ssize_t i, passed = 0, count = 0
    for i in range(begin, stop):  # with no branch, as few pass
        edges[passed].move = i
        passed += holds(rest, (keys[i] ^ needed) & kept_bits)
    for i in range(passed):
        state = (keys[edges[i].move] ^ needed) & kept_bits
        if state & needed & ~chains.table.goal.included:  # a chain that has every letter stops
            edges[count] = Edge(edges[i].move, node_for(chains, state, layer))
            count += 1
    return count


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


cdef inline int build_graph(Chains chains, int length, Preference prefer) except -1 nogil:
    """Make the graph, and set each node's `rarest`."""
    cdef Py_ssize_t node, edge
    cdef uint64_t rarest
    chains.prefer = prefer
    link_graph(chains, length, PY_SSIZE_T_MAX)
    chains.nodes[END].rarest = chains.nodes[END].cost = 0
    for node in range(chains.node_count - 1, END, -1):
        rarest = NO_WAY
        for edge in range(chains.nodes[node].first_edge, chains.nodes[node + 1].first_edge):
            rarest = min(rarest, max(rank_on(chains, edge), chains.nodes[chains.edges[edge].child].rarest))
        chains.nodes[node].rarest = rarest
        spend(&chains.table.steps, 4 * (chains.nodes[node + 1].first_edge - chains.nodes[node].first_edge))
    return 0


cdef inline int price_nodes(Chains chains, uint64_t ceiling) except -1 nogil:
    """Set each node's cost, using only words of rank up to `ceiling`."""
    cdef Py_ssize_t node, edge
    cdef uint64_t cost
    for node in range(chains.node_count - 1, END, -1):
        cost = NO_WAY
        for edge in range(chains.nodes[node].first_edge, chains.nodes[node + 1].first_edge):
            if rank_on(chains, edge) <= ceiling:
                cost = min(cost, weight_on(chains, edge) + chains.nodes[chains.edges[edge].child].cost)
        chains.nodes[node].cost = cost
        spend(&chains.table.steps, 4 * (chains.nodes[node + 1].first_edge - chains.nodes[node].first_edge))
    return 0


cdef inline int best_chain(Chains chains, uint32_t* chain) except -1 nogil:
    """Write the best chain of a graph that has one, by taking the best next word each time."""
    cdef Py_ssize_t edge, node = ROOT, chosen
    cdef uint64_t ceiling = chains.nodes[ROOT].rarest
    cdef Standing standing, best
    cdef int i
    price_nodes(chains, ceiling)
    for i in range(chains.length):
        best, chosen = last_standing(), -1
        for edge in range(chains.nodes[node].first_edge, chains.nodes[node + 1].first_edge):
            standing.rarest = max(rank_on(chains, edge), ceiling)
            standing.weight = weight_on(chains, edge) + chains.nodes[chains.edges[edge].child].cost
            standing.words[0], standing.words[1] = move_on(chains, edge).word, 0
            if precedes(&standing, &best):
                best, chosen = standing, edge
        if chosen < 0:  # only if a mapped file has changed meanwhile
            break
        chain[i], node = best.words[0], chains.edges[chosen].child
    return 0


cdef inline object count_in_graph(Chains chains, int most):
    """How many chains have up to `most` words. It is quick for minimal ones, which the table prunes."""
    cdef Py_ssize_t i, digits = most * (highest_bit(chains.table.count + 1) + 1) // 64 + 1
    cdef const uint64_t* number
    with nogil:
        number = tally_chains(chains, most, digits)
    total = 0
    for i in range(digits - 1, -1, -1):
        total = total << 64 | number[i]
    return total


cdef inline const uint64_t* tally_chains(Chains chains, int most, Py_ssize_t digits) except NULL nogil:
    """The same, in 64-bit digits. It carries forward how many chains reach each node, with no edges."""
    cdef Py_ssize_t node, i, begin, stop, child, layer_size, fresh, size = digits * sizeof(uint64_t)
    cdef int left, bits = chains.table.bits
    cdef uint32_t needed, still, state, letter
    cdef const Move* moves = chains.table.moves
    cdef const uint64_t* rest
    cdef uint32_t* layer
    cdef uint64_t* ways
    restart_graph(chains)
    cdef uint64_t* ahead = <uint64_t*>room(chains.ahead_room, chains.node_count * size)
    memset(ahead, 0, chains.node_count * size)
    ahead[ROOT * digits] = 1
    for left in range(most - 1, -1, -1):
        rest, layer_size = chains.table.level(left), chains.node_count
        layer = <uint32_t*>room(chains.layer_room, layer_size * sizeof(uint32_t))
        ways = <uint64_t*>memcpy(room(chains.ways_room, layer_size * size), ahead, layer_size * size)
        for node in range(ROOT, layer_size):
            layer[node] = chains.nodes[node].state
        chains.node_count = ROOT
        for node in range(ROOT, layer_size):
            needed, letter = layer[node] & ((1 << bits) - 1), layer[node] >> bits
            begin, stop = chains.table.moves_from[letter], chains.table.moves_to[letter]
            room_for_nodes(chains, chains.node_count + stop - begin)
            ahead = <uint64_t*>room(chains.ahead_room, (chains.node_count + stop - begin) * size)
            for i in range(begin, stop):
                still = needed & ~moves[i].mask
                state = moves[i].last << bits | still
                if holds(rest, state) and (not still or still != chains.table.goal.included):
                    fresh = chains.node_count
                    child = node_for(chains, state, ROOT) if still else END
                    if child == fresh:
                        memset(&ahead[child * digits], 0, size)
                    add_to(&ahead[child * digits], &ways[node * digits], digits)
            spend(&chains.table.steps, (4 + digits) * (stop - begin))
    return &ahead[END * digits]


cdef inline void add_to(uint64_t* total, const uint64_t* more, Py_ssize_t digits) noexcept nogil:
    """Add two numbers that are written in 64-bit digits, lowest first."""
    cdef uint64_t digit, carry = 0
    cdef Py_ssize_t i
    for i in range(digits):
        digit = total[i] + carry
        total[i] = digit + more[i]
        carry = (digit < carry) | (total[i] < digit)
