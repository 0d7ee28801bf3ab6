cimport cython
from libc.stdint cimport int64_t, uint32_t, uint64_t


@cython.final
cdef class Sorter:
    cdef uint64_t[::1] keys, spare_keys
    cdef uint32_t[::1] items, spare_items
    cdef int64_t steps

    cdef int sort(self, Py_ssize_t start, Py_ssize_t stop) except -1 nogil
