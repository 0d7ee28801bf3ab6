cimport cython


@cython.final
cdef class Buffer:
    cdef object array      # owns the memory
    cdef char* data        # on a cache line's edge
    cdef Py_ssize_t size   # in bytes

    cdef int enlarge(self, Py_ssize_t size) except -1 with gil


@cython.final
cdef class Pool:
    cdef object make, take_idle, keep_idle  # the last two are methods of a deque

    cdef object take(self)
    cdef int give_back(self, object scratch, Py_ssize_t size) except -1


cdef inline void* room(Buffer buffer, Py_ssize_t size) except NULL nogil:
    """At least `size` bytes. They keep what was written, new ones are zero, and they may have moved."""
    if size > buffer.size:
        buffer.enlarge(size)
    return buffer.data
