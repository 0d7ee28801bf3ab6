cimport cython
from libc.stdint cimport int64_t, uint8_t, uint32_t, uint64_t

from lbfast.lexicon._words cimport Words


cdef enum:
    MAX_INDEX_LETTERS = 64
    NO_LETTER = 255
    BLOCK = 256      # words in a block
    LANES = 4        # 64-bit lanes in a block of one plane


@cython.final
cdef class Planes:
    cdef Words words
    cdef int letters
    cdef const uint8_t[::1] letter_of       # by code point; NO_LETTER for those not indexed
    cdef Py_ssize_t[MAX_INDEX_LETTERS + 1] first_block  # by group

    # By place, which is a word's position in the index:
    cdef uint64_t[::1] masks
    cdef uint32_t[::1] numbers
    cdef uint8_t[:, ::1] ends               # first and last letter

    cdef uint64_t[::1] shared               # by block: the letters that all its words have
    cdef uint64_t[:, ::1] unusable          # two planes: [0] padding, [1] padding and short words
    cdef uint64_t[::1] bits                 # every group's planes
    cdef int64_t[:, :, ::1] plane_at        # [group, x, y] with x >= y: where in `bits`, or 0 for none

    cdef int spell(self, uint32_t word, uint8_t* out) noexcept nogil
    cdef Py_ssize_t survey(
        self, const uint32_t[::1] offered, uint64_t[::1] keys, uint32_t[::1] kept
    ) except -1
    cdef int allot(self, const uint64_t[::1] keys) except -1
    cdef int fill(self, const uint64_t[::1] keys, const uint32_t[::1] kept) except -1
