cimport cython
from libc.stdint cimport uint8_t, uint32_t

from lbfast._native._bits cimport VECTOR_BYTES


cdef enum:  # any higher entry of a table is a code point
    UNSEEN = 0
    ODD = 1     # only Python can say what a line with it is
    NO_WORD = 2  # a line with it is no word, as with a hyphen


cdef enum:
    ASCII_LETTERS = 26
    REMEMBERED = 0x32400  # code points; every script is below this


@cython.final
cdef class LetterTable:
    cdef object judge
    cdef uint32_t[::1] room
    cdef uint32_t* entry  # by code point, filled in as they are met; threads that race write the same
    cdef uint8_t[ASCII_LETTERS][VECTOR_BYTES] listed  # the ASCII letters that are not ordinary, in every byte
    cdef int listed_count

    cdef uint32_t learn(self, uint32_t code) except 0 with gil


cdef inline uint32_t look_up(LetterTable table, uint32_t code) except 0 nogil:
    cdef uint32_t entry = table.entry[code] if code < REMEMBERED else UNSEEN
    return entry if entry != UNSEEN else table.learn(code)
