cimport cython
from libc.stdint cimport uint32_t

from lbfast.lexicon._words cimport Words


cdef enum:
    USUAL_LENGTH = 3  # the index has a plane for words shorter than this


@cython.final
cdef class Allowed:
    cdef Py_ssize_t min_length
    cdef uint32_t max_rank
    cdef const uint32_t[::1] excluded
    cdef bint needs_test  # it leaves out more than that plane does

    cdef bint allows(self, Words words, uint32_t word) noexcept nogil
