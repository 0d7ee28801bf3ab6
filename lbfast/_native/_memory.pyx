"""Scratch memory for kernels. NumPy owns it."""

cimport cython
from libc.stdint cimport uint8_t
from libc.string cimport memcpy

import os
from collections import deque

import numpy as np


cdef enum:
    CACHE_LINE = 64
    KEPT_BYTES = 16 << 20  # scratch that has grown past this is not kept


@cython.final
cdef class Buffer:
    """Memory that a kernel can grow without the GIL, through `room`."""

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
