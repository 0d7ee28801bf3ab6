"""What every kernel needs from the interpreter: a way to be stopped, and room to grow."""

from cpython.exc cimport PyErr_CheckSignals

from lbfast._native cimport cpu_has_avx2

import threading

import numpy as np

cdef object this_thread = threading.local()


def has_avx2():
    return cpu_has_avx2()


def stop_when(event):
    """Make kernels on this thread raise once `event` is set. Signals reach only the main thread."""
    this_thread.stop = event


cdef int poll() except -1 nogil:
    with gil:
        PyErr_CheckSignals()
        stop = getattr(this_thread, "stop", None)
        if stop is not None and stop.is_set():
            raise KeyboardInterrupt
    return 0


cdef object grown(object array, Py_ssize_t size):
    """`array` if it has `size` items, or else a longer copy padded with zeros."""
    old = np.asarray(array)
    if len(old) >= size:
        return old
    new = np.zeros(max(size, 2 * len(old)), old.dtype)
    new[:len(old)] = old
    return new
