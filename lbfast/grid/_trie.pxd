cimport cython
from libc.stdint cimport uint32_t

from lbfast.lexicon._words cimport Words


cdef struct Node:
    uint32_t children  # the symbols that may come next; their nodes lie side by side, in that order
    uint32_t link      # the first child << 1 | whether a word ends here


@cython.final
cdef class Trie:
    cdef Words words
    cdef uint32_t[:, ::1] node_room
    cdef Node* nodes            # the root is node 0
    cdef uint32_t[::1] word_at  # by node
