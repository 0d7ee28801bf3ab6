cimport cython
from libc.stdint cimport int64_t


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


cdef enum:
    STEPS_PER_POLL = 1 << 23  # some tens of milliseconds


cdef int poll() except -1 with gil


cdef inline int spend(int64_t* steps, int64_t more) except -1 nogil:
    """Count work, and now and then let Ctrl-C in. A loop that could run for a second calls this."""
    steps[0] += more
    if steps[0] >= STEPS_PER_POLL:
        steps[0] = 0
        poll()
    return 0


cdef long fork_count() noexcept nogil


@cython.final
cdef class ForkSafeLock:
    cdef object lock
    cdef long forks        # that this process had been through when `lock` was made

    cpdef object current(self)
