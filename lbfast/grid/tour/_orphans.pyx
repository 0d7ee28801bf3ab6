"""Ends the child that solves a tour, when its parent has gone."""

from libc.stdio cimport EOF, FILE, fdopen, fgetc


cdef extern from "<stdlib.h>" nogil:
    void _Exit(int status)


def exit_at_end_of_input(int descriptor):
    """End the process when a pipe closes, even while another thread holds the GIL."""
    cdef FILE* pipe = fdopen(descriptor, "rb")
    if pipe == NULL:
        raise OSError(f"descriptor {descriptor} cannot be read")
    with nogil:
        while fgetc(pipe) != EOF:
            pass
        _Exit(1)
