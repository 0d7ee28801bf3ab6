cimport cython
from libc.stdint cimport uint32_t

from lbfast.lexicon._bans cimport Ban, Banned, is_banned
from lbfast.lexicon._store cimport Store


@cython.final
cdef class Allowed:
    cdef readonly int swaps
    cdef bint limits_words
    cdef uint32_t most_rank
    cdef Ban ban  # or None
    cdef Banned banned


cdef inline bint allows(Allowed allowed, Store store, uint32_t word) noexcept nogil:
    return store.rank_of[word] <= allowed.most_rank and not is_banned(&allowed.banned, word)
