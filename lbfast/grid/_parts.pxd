cimport cython
from libc.stdint cimport int32_t, int64_t, uint8_t, uint32_t


cdef enum:
    MAX_CELLS = 1024     # _limits.MAX_CELLS
    MAX_LENGTH = 1000    # _limits.MAX_WORD_LETTERS
    SLOTS = 32           # what fits the bit sets of the level-by-level walk


cdef struct Face:
    uint32_t opening       # the first symbols of its spellings
    int32_t spellings
    const int32_t* starts  # where each spelling starts in `symbols`, then the end
    const uint8_t* symbols
    int64_t value          # its own, or the guess
    bint first_only
    bint last_only
    bint earns_bonus
    bint escaped           # some letter of it takes more than one symbol
    bint plain             # one symbol, anywhere


cdef struct Cell:
    const Face* face
    int64_t value


@cython.final
cdef class Piece:
    cdef Face face
    cdef const int32_t[::1] starts
    cdef bytes symbols


@cython.final
cdef class Geometry:
    cdef int cells, width
    cdef const int32_t[::1] starts      # where each cell's neighbours start, then the end
    cdef const int32_t[::1] neighbours
    cdef uint32_t[SLOTS] near           # the same as bit sets, if there are few enough cells


@cython.final
cdef class Scale:
    cdef double[MAX_LENGTH + 1] multipliers
    cdef int64_t[MAX_LENGTH + 1] points
    cdef int64_t bonus
    cdef int min_length
    cdef bint by_length_alone


cdef inline int64_t points_for(Scale scale, int length, int64_t value, bint bonus) noexcept nogil:
    length = min(length, <int>MAX_LENGTH)
    return <int64_t>(value * scale.multipliers[length]) + scale.points[length] + (scale.bonus if bonus else 0)


cdef int lay_out(Cell* cells, Geometry geometry, list pieces, tuple values) except -1
