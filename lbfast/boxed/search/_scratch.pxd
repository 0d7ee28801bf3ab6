cimport cython
from cpython.object cimport PyObject
from libc.stdint cimport int64_t, uint32_t, uint64_t

from lbfast._native._bounds cimport MAX_BOX_LETTERS, MAX_CHAIN_WORDS
from lbfast._native._runtime cimport Buffer
from lbfast.boxed.game._game cimport Limits, Position
from lbfast.boxed.index._filter cimport Filter
from lbfast.boxed.index._planes cimport Planes
from lbfast.boxed.search._moves cimport Goal, Move, Renumbering
from lbfast.boxed.search._order cimport Ceiling, Preference
from lbfast.boxed.search._table cimport Table
from lbfast.lexicon._store cimport Store


cdef struct Node:
    uint32_t state
    int64_t first_edge  # its edges run up to the next node's first
    uint64_t rarest     # the least that the rarest word on a way to the end can be
    uint64_t cost       # the least weight of a way to the end, under the present ceiling


cdef struct Edge:
    uint32_t move, child


@cython.final
cdef class Chains:           # see _chains.pxd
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


@cython.final
cdef class Openings:                         # see _openings.pxd
    cdef Table endings                       # the game's own table
    cdef list tables                         # one for each needed letter, of the mirrored moves that lack it
    cdef PyObject* table_at[MAX_BOX_LETTERS]  # the same, for use without the GIL
    cdef int table_count                     # that are in use

    cdef const Move* offered                 # the game's moves, in the order of the index
    cdef int bits                            # in a set, as in each of `tables`
    cdef Py_ssize_t lanes                    # in a level
    cdef int depth                           # levels 1 to depth are made
    cdef bint complete                       # no later level would differ from the last
    cdef Buffer level_room, move_room, waiting_room

    cdef Py_ssize_t size(self)


@cython.final
cdef class Search:                        # see _search.pxd
    cdef Planes planes
    cdef const Limits* limits
    cdef Position position
    cdef uint32_t[MAX_CHAIN_WORDS] chain  # the answer, as word numbers
    cdef bint has_chain                   # the table has put a minimal one there
    cdef Ceiling ceiling                  # on the words that could be in the best pair
    cdef int fewest                       # no chain has fewer words; a shortcut that declines may raise it

    cdef Filter filter
    cdef uint64_t unfiltered              # the groups still to filter
    cdef uint32_t* places                 # of the words that fit, so far
    cdef Py_ssize_t fitting
    cdef uint32_t* leads                  # by place; see _leads.pxd
    cdef Py_ssize_t lead_count

    cdef Renumbering renumbering
    cdef Goal goal
    cdef Move* moves                      # the words that fit, once `collect` has been called
    cdef Py_ssize_t move_count

    cdef Search light                     # of the index of light words, where that suits the question
    cdef Table table
    cdef Chains chains
    cdef Openings openings
    cdef Buffer place_room, lead_room, spare_room, move_room, finisher_room, count_room

    cdef Py_ssize_t size(self)
