cimport cython
from libc.stdint cimport uint8_t, uint16_t, uint32_t


@cython.final
cdef class Words:
    cdef const uint8_t[::1] text      # sorted UTF-8 words, each followed by a newline
    cdef const uint32_t[::1] starts   # where each word starts, then the size of the text
    cdef const uint32_t[::1] ranks
    cdef const uint16_t[::1] lengths  # in letters

    cdef str spell(self, Py_ssize_t word)
    cdef tuple spell_all(self, const uint32_t* words, Py_ssize_t count)
