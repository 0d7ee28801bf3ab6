cimport cython
from cpython.object cimport PyObject
from libc.stdint cimport uint16_t, uint32_t, uint64_t

from lbfast._native._bounds cimport MAX_BOX_LETTERS
from lbfast._native._memory cimport Buffer
from lbfast.boxed.search._moves cimport Move
from lbfast.boxed.search._table cimport Table


@cython.final
cdef class Openings:
    cdef Table endings                       # the game's own table
    cdef list tables                         # one for each needed letter, of the mirrored moves that lack it
    cdef PyObject* table_at[MAX_BOX_LETTERS]  # the same, for use without the GIL
    cdef int table_count                     # that are in use

    cdef const Move* offered                 # the game's moves, in the order of the index
    cdef int bits                            # in a set, as in each of `tables`
    cdef Py_ssize_t lanes                    # in a level
    cdef int depth                           # levels 1 to depth are made
    cdef bint complete                       # no later level would differ from the last
    cdef Buffer level_room, move_room, waiting_room

    cdef Py_ssize_t size(self)
    cdef int fewest_with(
        self, const Move* offered, const Move* asked, Py_ssize_t count, int least, int most, uint16_t* fewest
    ) except -1 nogil
    cdef int begin_tables(self) except -1 nogil
    cdef const uint64_t* level(self, int words) except NULL nogil
    cdef bint joins(self, const uint64_t* before, const Move* move, const uint64_t* after) noexcept nogil
