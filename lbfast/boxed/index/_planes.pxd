cimport cython
from libc.stdint cimport uint8_t, uint32_t, uint64_t

from lbfast.lexicon._store cimport Store


cdef enum:
    MAX_INDEX_LETTERS = 64
    NO_LETTER = 255
    BLOCK = 256       # words in a block
    LANES = 4         # 64-bit lanes in a block of one plane
    USUAL_LENGTH = 3  # there is a plane for words shorter than this
    NO_GRADE = 255    # above every grade and every length of a Record
    LENGTH_BITS = 20  # a word's *weight* is its rank, then this many bits for its length


cdef struct Record:   # all that a search needs of one word, in one cache line
    uint64_t mask
    uint32_t word     # its number in the lexicon
    uint8_t first, last
    uint8_t length    # up to NO_GRADE - 1
    uint8_t grade     # a word of a higher grade has a higher weight


@cython.final
cdef class Planes:
    cdef Store store
    cdef Planes light                     # the same for only the lightest words, or None
    cdef bint are_light_by_rank           # or else they are those that repeat no letter
    cdef int letters
    cdef const uint8_t[::1] letter_of     # by code point; NO_LETTER for those not indexed

    # These say where things are, so they are checked copies:
    cdef const uint32_t[::1] first_block  # by group, then the number of blocks
    cdef const uint32_t[::1] plane_at     # [group, x, y] with x >= y: the lane in `bits`, or 0 for none

    # These may be a damaged file's. Any value in them is safe to use, once masked or clamped:
    cdef const uint64_t[::1] record_room
    cdef const Record* records            # by place, which is a word's position in the index
    cdef const uint64_t[::1] shared       # by block: the letters that all its words have
    cdef const uint64_t[::1] unusable     # two planes: padding, then padding and short words
    cdef const uint64_t[::1] bits         # every group's planes
    cdef const uint64_t[::1] floors       # by grade: the least weight that it stands for
    cdef const uint8_t[::1] ceiling_of    # by grade: the highest that may share a rank with it
