"""A lock that stays usable after a fork."""

cimport cython

import os
import threading


cdef long forks = 0  # written only in a new child, which has one thread


cdef long fork_count() noexcept nogil:
    return forks


def _count_fork():
    global forks
    forks += 1


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_count_fork)


@cython.final
cdef class ForkSafeLock:
    """Used as `with lock.current()`. A forked child gets a new lock, as the holder is not there to let go."""

    def __init__(self):
        self.lock, self.forks = threading.RLock(), forks

    cpdef object current(self):
        if self.forks != forks:
            fresh = threading.RLock()
            with cython.critical_section(self):
                if self.forks != forks:
                    self.lock = fresh
                    self.forks = forks
        return self.lock
