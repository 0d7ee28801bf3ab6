cimport cython
from libc.stdint cimport int64_t, uint32_t, uint64_t

from lbfast.boxed._table cimport Table
from lbfast.lexicon._words cimport Words


cdef enum Preference:
    FIRST_FOUND = 0
    SHORT = 1
    COMMON = 2


@cython.final
cdef class Chains:
    cdef Table table
    cdef Words words
    cdef Preference prefer
    cdef int length

    # By node. Edges of a node run from first_edge[node] to first_edge[node + 1].
    cdef Py_ssize_t nodes
    cdef uint32_t[::1] states
    cdef int64_t[::1] first_edge
    cdef uint64_t[::1] rarest        # the least that the rarest word on a way to the end can be
    cdef uint64_t[::1] cost          # the least cost of a way to the end, under the present ceiling

    cdef uint32_t[::1] edge_move, edge_child
    cdef uint32_t[::1] node_of       # by state; believed only if `states` agrees, so never cleared

    # For counting: the last layer's states, and by node how many chains reach it there and in the next.
    cdef uint32_t[::1] layer
    cdef uint64_t[::1] ways, ahead

    cdef int grow(self, Py_ssize_t nodes, Py_ssize_t edges) except -1 with gil
    cdef int restart(self) except -1 nogil
    cdef uint32_t node_for(self, uint32_t state, Py_ssize_t layer) noexcept nogil
    cdef int build(self, int length, Preference prefer) except -1 nogil
    cdef uint32_t word_on(self, Py_ssize_t edge) noexcept nogil
    cdef str spelling(self, Py_ssize_t edge, list spelled)
    cdef uint64_t rank(self, uint32_t word) noexcept nogil
    cdef uint64_t weight(self, uint32_t word) noexcept nogil
    cdef int price(self, uint64_t ceiling) except -1 nogil
    cdef int best(self, uint32_t* chain) except -1 nogil
    cdef int tally(self, int most, Py_ssize_t digits) except -1 nogil
    cdef int make_room_to_count(self, Py_ssize_t nodes, Py_ssize_t digits) except -1 nogil
