cimport cython
from libc.stdint cimport int64_t, uint32_t, uint64_t

from lbfast._native._memory cimport Buffer
from lbfast.boxed.index._planes cimport NO_GRADE
from lbfast.boxed.search._moves cimport Move
from lbfast.boxed.search._order cimport COMMON, Preference, rarity, weigh
from lbfast.boxed.search._table cimport Table
from lbfast.lexicon._store cimport Store


cdef enum:
    END = 0            # the node where every chain ends
    ROOT = 1


cdef struct Node:
    uint32_t state
    int64_t first_edge  # its edges run up to the next node's first
    uint64_t rarest     # the least that the rarest word on a way to the end can be
    uint64_t cost       # the least weight of a way to the end, under the present ceiling


cdef struct Edge:
    uint32_t move, child


@cython.final
cdef class Chains:
    cdef Table table
    cdef Store store
    cdef Preference prefer
    cdef int length

    cdef Node* nodes
    cdef Edge* edges
    cdef Py_ssize_t node_count
    cdef uint32_t* node_of  # by state; believed only if that node agrees, so never cleared
    cdef Buffer node_room, edge_room, node_of_room
    cdef Buffer key_room    # for each move, its last letter above its mask, as in a state

    # For counting: the last layer's states, and by node how many chains reach it there and in the next.
    cdef Buffer layer_room, ways_room, ahead_room

    cdef Py_ssize_t size(self) noexcept
    cdef int restart(self) except -1 nogil
    cdef int make_room(self, Py_ssize_t nodes) except -1 nogil
    cdef uint32_t node_for(self, uint32_t state, Py_ssize_t layer) noexcept nogil
    cdef int link(self, int length, Py_ssize_t most_edges) except -1 nogil
    cdef Py_ssize_t link_onward(
        self, const uint32_t* keys, Py_ssize_t begin, Py_ssize_t stop, uint32_t needed, const uint64_t* rest,
        Edge* edges, Py_ssize_t layer,
    ) noexcept nogil
    cdef int build(self, int length, Preference prefer) except -1 nogil
    cdef int price(self, uint64_t ceiling) except -1 nogil
    cdef int best(self, uint32_t* chain) except -1 nogil
    cdef object count(self, int most)
    cdef const uint64_t* tally(self, int most, Py_ssize_t digits) except NULL nogil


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
