"""How a kernel is stopped: by Ctrl-C, or on another thread by an event."""

from cpython.exc cimport PyErr_CheckSignals

import threading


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
