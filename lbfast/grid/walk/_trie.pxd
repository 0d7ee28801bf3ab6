cimport cython
from libc.stdint cimport uint32_t, uint64_t

from lbfast._native._bits cimport count_bits
from lbfast.lexicon._store cimport Store


cdef enum:
    SYMBOLS = 32
    ESCAPE = SYMBOLS - 1
    SYMBOL_BITS = 5


cdef struct Node:
    uint32_t children  # the symbols that may come next; their nodes lie side by side, in that order
    uint32_t link      # the first child << 1 | whether a word ends here


@cython.final
cdef class Trie:
    cdef Store store
    cdef readonly dict codes          # each letter's symbols
    cdef const uint64_t[::1] code_of  # the same by code point: symbols plus one, a byte each from the lowest
    cdef int digits                   # the symbols that follow ESCAPE in a rare letter, if there are any

    # These may be a damaged file's, so every node number and word number from them is clamped.
    cdef const uint32_t[::1] node_room
    cdef const Node* nodes            # the root is node 0
    cdef const uint32_t[::1] word_at  # by node
    cdef uint32_t last_node


cdef inline uint32_t child_of(Node node, uint32_t lower_symbols, uint32_t last_node) noexcept nogil:
    """The child for a symbol, given the set of all the symbols below it."""
    return min((node.link >> 1) + <uint32_t>count_bits(node.children & lower_symbols), last_node)
