"""What a kernel needs while it runs without the GIL: scratch memory, a way to be stopped, and locks."""

cimport cython
from cpython.exc cimport PyErr_CheckSignals
from libc.stdint cimport uint8_t
from libc.stdio cimport EOF, FILE, fdopen, fgetc
from libc.string cimport memcpy

import os
import threading
from collections import deque

import numpy as np


cdef extern from "<stdlib.h>" nogil:
    void _Exit(int status)


cdef enum:
    CACHE_LINE = 64
    KEPT_BYTES = 16 << 20  # scratch that has grown past this is not kept


@cython.final
cdef class Buffer:
    """Memory that a kernel can grow without the GIL, through `room`. NumPy owns it."""

    def __init__(self):
        self.enlarge(CACHE_LINE)

    cdef int enlarge(self, Py_ssize_t size) except -1 with gil:
        size = max(size, 2 * self.size)
        array = np.zeros(size + CACHE_LINE, np.uint8)
        cdef uint8_t[::1] view = array
        cdef char* data = <char*>&view[-<size_t>&view[0] % CACHE_LINE]
        if self.size:
            memcpy(data, self.data, self.size)
        self.array, self.data, self.size = array, data, size
        return 0


@cython.final
cdef class Pool:
    """Lends scratch objects to any number of threads, and keeps a few of those that come back."""

    def __init__(self, make):
        idle = deque(maxlen=(os.cpu_count() or 1) + 2)
        self.make, self.take_idle, self.keep_idle = make, idle.pop, idle.append

    cdef object take(self):
        try:
            return self.take_idle()  # atomic, where a test and then a pop would not be
        except IndexError:
            pass
        return self.make()

    cdef int give_back(self, object scratch, Py_ssize_t size) except -1:
        if size <= KEPT_BYTES:
            self.keep_idle(scratch)
        return 0


cdef object this_thread = threading.local()


def stop_when(event):
    """Make kernels on this thread raise once `event` is set. Signals reach only the main thread."""
    this_thread.stop = event


def raise_if_stopped():
    poll()


cdef int poll() except -1 with gil:
    PyErr_CheckSignals()
    stop = getattr(this_thread, "stop", None)
    if stop is not None and stop.is_set():
        raise KeyboardInterrupt
    return 0


def exit_at_end_of_input(int descriptor):
    """End the process when a pipe closes, even while another thread holds the GIL."""
    cdef FILE* pipe = fdopen(descriptor, "rb")
    if pipe == NULL:
        raise OSError(f"descriptor {descriptor} cannot be read")
    with nogil:
        while fgetc(pipe) != EOF:
            pass
        _Exit(1)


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
