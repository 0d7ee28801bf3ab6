"""The arrays behind a lexicon, with the look-ups from a word's number to the word and back."""

cimport cython
from cpython.ref cimport Py_INCREF
from cpython.tuple cimport PyTuple_New, PyTuple_SET_ITEM
from cpython.unicode cimport PyUnicode_DecodeUTF8
from libc.stdint cimport int64_t, uint8_t, uint16_t, uint32_t
from libc.string cimport memcmp

from lbfast._native._bits cimport prefetch
from lbfast._native._runtime cimport spend
from lbfast.lexicon.text._utf8 cimport next_character

import numpy as np

from lbfast._errors import Error
from lbfast.lexicon.text import SAMPLED_WORDS, accented_share, has_accent

ACCENTED_SHARE = 0.9  # of the words; in Greek nearly all have an accent, and in Polish about 60%


cdef enum:
    AHEAD = 8  # words fetched from memory before they are needed


cdef const void* address(array) except NULL:
    cdef const uint8_t[::1] view = array.view(np.uint8)
    return &view[0] if view.shape[0] else <const uint8_t*>b""


cdef inline int compare(Span a, Span b) noexcept nogil:
    cdef Py_ssize_t a_size = a.end - a.begin, b_size = b.end - b.begin
    return memcmp(a.begin, b.begin, min(a_size, b_size)) or (a_size > b_size) - (a_size < b_size)


cpdef Store store_of(lexicon):
    """The lexicon's store, checked for this call."""
    cdef Store store = lexicon._store
    check(store)
    return store


@cython.final
cdef class Store:
    """Distinct words in code point order. A word's *number* is its position, and indexes every array.

    `text` is UTF-8 with a newline after each word. `starts` says where each starts, and ends with the size
    of the text. `alphabet` has the commonest letter first; `masks`, `first` and `last` refer to it.
    """

    def __init__(self, text, starts, ranks, str alphabet, masks, first, last, lengths, guard=None):
        if {len(starts) - 1, len(masks), len(first), len(last), len(lengths)} != {len(ranks)}:
            raise ValueError("the arrays differ in length")
        for array in (text, starts, ranks, masks, first, last, lengths):
            array.flags.writeable = False
        self.text, self.starts, self.ranks, self.alphabet = text, starts, ranks, alphabet
        self.masks, self.first, self.last, self.lengths = masks, first, last, lengths
        self.count, self.text_size, self.guard = len(ranks), len(text), guard
        self.text_at, self.start_of = <const uint8_t*>address(text), <const uint32_t*>address(starts)
        self.rank_of, self.length_of = <const uint32_t*>address(ranks), <const uint16_t*>address(lengths)

    cdef str word(self, uint32_t number):
        cdef Span span = span_of(self, number) if number < self.count else Span(NULL, NULL)
        if span.begin == span.end:
            raise Error("the saved lexicon is damaged: a word is missing")
        return PyUnicode_DecodeUTF8(<const char*>span.begin, span.end - span.begin, "replace")

    cdef tuple words(self, const uint32_t* numbers, Py_ssize_t count):
        cdef tuple result = PyTuple_New(count)
        cdef Py_ssize_t i
        for i in range(min(count, <Py_ssize_t>AHEAD)):
            if numbers[i] < self.count:
                prefetch(span_of(self, numbers[i]).begin)
        for i in range(count):
            if i + 2 * AHEAD < count and max(numbers[i + AHEAD], numbers[i + 2 * AHEAD]) < self.count:
                prefetch(&self.start_of[numbers[i + 2 * AHEAD]])
                prefetch(span_of(self, numbers[i + AHEAD]).begin)
            word = self.word(numbers[i])
            Py_INCREF(word)
            PyTuple_SET_ITEM(result, i, word)
        return result

    cdef Py_ssize_t first_from(self, Span wanted, Py_ssize_t low, Py_ssize_t high) noexcept nogil:
        """The first number from `low` whose word is not before `wanted`, or `high`."""
        cdef Py_ssize_t middle
        while low < high:
            middle = (low + high) // 2
            if compare(span_of(self, middle), wanted) < 0:
                low = middle + 1
            else:
                high = middle
        return low

    cdef Py_ssize_t find(self, str word) except -2:
        """The number of `word`, or -1."""
        cdef bytes data = word.encode("utf-8", "replace")
        cdef Span wanted = Span(data, <const uint8_t*>data + len(data))
        cdef Py_ssize_t number = self.first_from(wanted, 0, self.count)
        return number if number < self.count and not compare(span_of(self, number), wanted) else -1

    def check(self):
        """For an object that reads the store after the call that made it."""
        check(self)

    def has_ranks(self):
        """Whether any rank is above 0."""
        if not self.ranked:
            self.ranked = 1 if self.ranks[:4096].any() or self.ranks.any() else -1
        return self.ranked > 0

    cpdef bint is_accented(self) except -1:
        """Whether nearly every word has an accent."""
        if not self.accented:
            step = self.count // SAMPLED_WORDS + 1
            sample = [self.word(n) for n in range(0, self.count, step)] if has_accent(self.alphabet) else []
            self.accented = 1 if accented_share(sample) > ACCENTED_SHARE else -1
        return self.accented > 0

    def take(self, const uint32_t[::1] numbers):
        """The words with these numbers."""
        return self.words(&numbers[0], numbers.shape[0]) if numbers.shape[0] else ()

    def column(self, const uint32_t[::1] numbers):
        """The same as a NumPy array of strings."""
        cdef Py_ssize_t i, at, width = 1
        cdef Span span
        for i in range(numbers.shape[0]):
            if numbers[i] >= self.count:
                raise IndexError("there is no such word")
            prefetch(&self.start_of[numbers[i]])
            width = max(width, <Py_ssize_t>self.length_of[numbers[i]])
        cells = np.zeros((numbers.shape[0], width), np.uint32)
        cdef uint32_t[:, ::1] code = cells
        for i in range(numbers.shape[0]):
            prefetch(span_of(self, numbers[min(i + AHEAD, numbers.shape[0] - 1)]).begin)
            span, at = span_of(self, numbers[i]), 0
            while span.begin < span.end and at < width:
                code[i, at] = next_character(&span.begin, span.end)
                at += 1
        return cells.view(f"U{width}")[:, 0]

    def number_of(self, str word not None):
        """The number of `word`, or None."""
        cdef Py_ssize_t number = self.find(word)
        return None if number < 0 else number

    def locate(self, Store other not None):
        """For each word of `other`, the number that it has or would have here, and whether it is here.

        Each search gallops on from the last, so the whole costs no more than a merge.
        """
        numbers, present = np.empty(other.count, np.uint32), np.empty(other.count, np.uint8)
        cdef uint32_t[::1] number = numbers
        cdef uint8_t[::1] here = present
        cdef Py_ssize_t i, stride, low = 0
        cdef int64_t steps = 0
        cdef Span wanted
        with nogil:
            for i in range(other.count):
                wanted, stride = span_of(other, i), 1
                while low + stride < self.count and compare(span_of(self, low + stride), wanted) < 0:
                    low += stride
                    stride *= 2
                low = number[i] = self.first_from(wanted, low, min(low + stride, self.count))
                here[i] = low < self.count and not compare(span_of(self, low), wanted)
                spend(&steps, 32)
        return numbers, present.view(bool)
