from libc.stdint cimport int64_t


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
