"""What each word that fits can do: the lengths of chains that have it, and its uses in the minimal ones."""

from libc.stdint cimport int64_t, uint16_t, uint32_t, uint64_t
from libc.string cimport memset

from lbfast._native._bounds cimport MAX_CHAIN_WORDS
from lbfast._native._runtime cimport spend
from lbfast.boxed.search._chains cimport END, ROOT
from lbfast.boxed.search._moves cimport Move
from lbfast.boxed.search._scratch cimport Chains
from lbfast.boxed.search._table cimport Table, holds


ctypedef fused Number:
    int64_t
    object


cdef inline int fewest_as_next(Table table, int least, uint16_t* fewest) except -1 nogil:
    """For each of the table's moves, the fewest words of a chain that opens with it, or 0."""
    cdef Py_ssize_t i, left = table.moves_to[table.goal.start] - table.moves_from[table.goal.start]
    cdef const Move* move
    cdef const uint64_t* rest
    cdef bint is_new
    cdef int length
    memset(fewest, 0, table.count * sizeof(uint16_t))
    for length in range(least, MAX_CHAIN_WORDS + 1):
        rest = table.level(length - 1)
        for i in range(table.moves_from[table.goal.start], table.moves_to[table.goal.start]):
            move = &table.moves[i]
            is_new = holds(rest, move.last << table.bits | table.goal.needed & ~move.mask) & (not fewest[i])
            fewest[i] += length * is_new
            left -= is_new
        spend(&table.steps, table.count)
        if not left or table.depth < length - 1:
            break
    return 0


cdef inline int add_uses(
    Chains chains, Number[::1] ways_in, Number[::1] ways_out, Number[::1] uses
) except -1:
    """An edge of the graph is in as many chains as the ways into it times the ways on. All start as zeros."""
    cdef Py_ssize_t node, edge
    cdef uint32_t child
    ways_in[ROOT] = ways_out[END] = 1
    for node in range(chains.node_count - 1, END, -1):
        for edge in range(chains.nodes[node].first_edge, chains.nodes[node + 1].first_edge):
            ways_out[node] = ways_out[node] + ways_out[chains.edges[edge].child]
    for node in range(ROOT, chains.node_count):
        for edge in range(chains.nodes[node].first_edge, chains.nodes[node + 1].first_edge):
            child = chains.edges[edge].child
            ways_in[child] = ways_in[child] + ways_in[node]
            uses[chains.edges[edge].move] = uses[chains.edges[edge].move] + ways_in[node] * ways_out[child]
        spend(&chains.table.steps, 8 * (chains.nodes[node + 1].first_edge - chains.nodes[node].first_edge))
    return 0
