cimport cython
from libc.stdint cimport uint32_t, uint64_t

from lbfast._native._runtime cimport Buffer
from lbfast.boxed.index._planes cimport USUAL_LENGTH, Planes
from lbfast.boxed.index._sides cimport Sides
from lbfast.lexicon._bans cimport Ban, Banned, is_banned
from lbfast.lexicon._store cimport Store


cdef struct Limits:
    uint32_t min_length, max_rank
    Banned banned
    bint needs_test           # the filter alone does not apply all of these


cdef struct Position:
    Sides box
    int start                 # the last letter played, or -1
    uint64_t covered          # by the words played
    bint has_included         # a word must still be played
    uint32_t included         # its number


@cython.final
cdef class Vocabulary:
    cdef readonly object lexicon
    cdef Store store
    cdef Limits limits
    cdef Ban ban  # or None

    cdef int set_up(self, words, exclude, min_length, max_rank) except -1


@cython.final
cdef class Game:
    cdef readonly Vocabulary vocabulary
    cdef readonly tuple played
    cdef readonly bint finished
    cdef readonly str must_have  # the argument `include`, or None
    cdef object given         # the box, as it was given or as a Box
    cdef Planes planes
    cdef Position position

    cdef int set_up(self, box, Vocabulary vocabulary, played, must_have) except -1
    cdef int require(self, object must_have) except -1
    cdef int play(self, object played) except -1


@cython.final
cdef class Games:
    cdef Vocabulary vocabulary
    cdef Planes planes        # the whole index
    cdef Position* positions  # a box that needs an index of its own has no letters here
    cdef Buffer position_room
    cdef Py_ssize_t count
    cdef readonly list boxes  # each as it was given, or as a Box

    cdef Game game(self, Py_ssize_t nth)
    cdef bint has_words_for_each_letter(self, Py_ssize_t nth) except -1


cdef inline bint allows(const Limits* limits, Store store, uint32_t word) noexcept nogil:
    cdef bint allowed = True
    word = min(<Py_ssize_t>word, store.count - 1)
    if limits.min_length != USUAL_LENGTH:
        allowed = store.length_of[word] >= limits.min_length
    if limits.max_rank != <uint32_t>-1:
        allowed &= store.rank_of[word] <= limits.max_rank
    return allowed and not is_banned(&limits.banned, word)
