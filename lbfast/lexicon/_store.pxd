cimport cython
from libc.stdint cimport uint8_t, uint16_t, uint32_t

from lbfast._native._bounds cimport MAX_WORD_BYTES
from lbfast.lexicon.text._utf8 cimport Span


@cython.final
cdef class Store:
    cdef readonly object text, starts, ranks, masks, first, last, lengths
    cdef readonly str alphabet
    cdef readonly object guard  # for a mapped file, a function that raises if it has changed; or None
    cdef int ranked  # 1 or -1 once it is known whether any rank is above 0
    cdef public int accented  # the same, for whether nearly every word has an accent

    # The same arrays, as kernels read them. Their sizes agree, but a file's content may be
    # forged, so a word's text is reached only through `span_of`.
    cdef readonly Py_ssize_t count
    cdef Py_ssize_t text_size
    cdef const uint8_t* text_at
    cdef const uint32_t* start_of
    cdef const uint32_t* rank_of
    cdef const uint16_t* length_of

    cpdef bint is_accented(self) except -1
    cdef str word(self, uint32_t number)
    cdef tuple words(self, const uint32_t* numbers, Py_ssize_t count)
    cdef Py_ssize_t first_from(self, Span wanted, Py_ssize_t low, Py_ssize_t high) noexcept nogil
    cdef Py_ssize_t find(self, str word) except -2


cpdef Store store_of(lexicon)


cdef inline int check(Store store) except -1:
    """Each call does this before it reads a store or its indexes: a mapped file may have been cut short."""
    if store.guard is not None:
        store.guard()
    return 0


cdef inline Span span_of(Store store, uint32_t number) noexcept nogil:
    """The UTF-8 of a word, for any `number` below the count. It is empty only if the file is damaged."""
    cdef uint32_t start = store.start_of[number], size = store.start_of[number + 1] - start - 1
    if size > MAX_WORD_BYTES or <Py_ssize_t>start + size >= store.text_size:
        start = size = 0
    return Span(store.text_at + start, store.text_at + start + size)
