cimport cython


cdef long fork_count() noexcept nogil


@cython.final
cdef class ForkSafeLock:
    cdef object lock
    cdef long forks        # that this process had been through when `lock` was made

    cpdef object current(self)
