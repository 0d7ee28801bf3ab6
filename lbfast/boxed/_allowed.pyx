"""The limits on which words may be played. They are applied after the filter, so no index is rebuilt."""

cimport cython
from libc.stdint cimport UINT32_MAX, uint32_t

from lbfast.lexicon._words cimport Words


@cython.final
cdef class Allowed:
    """`excluded` holds word numbers, sorted."""

    def __init__(self, Py_ssize_t min_length, uint32_t max_rank, const uint32_t[::1] excluded):
        self.min_length, self.max_rank, self.excluded = min_length, max_rank, excluded
        self.needs_test = min_length not in (1, USUAL_LENGTH) or max_rank < UINT32_MAX or len(excluded) > 0

    cdef bint allows(self, Words words, uint32_t word) noexcept nogil:
        cdef Py_ssize_t middle, low = 0, high = self.excluded.shape[0]
        if words.lengths[word] < self.min_length or words.ranks[word] > self.max_rank:
            return False
        while low < high:
            middle = (low + high) // 2
            if self.excluded[middle] < word:
                low = middle + 1
            else:
                high = middle
        return low == self.excluded.shape[0] or self.excluded[low] != word
