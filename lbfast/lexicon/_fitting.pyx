"""The sieve's two loops that are not vector code: over strings, and over words that have been spelled."""

from cpython.exc cimport PyErr_CheckSignals
from cpython.unicode cimport PyUnicode_DATA, PyUnicode_GET_LENGTH, PyUnicode_KIND, PyUnicode_READ
from libc.stdint cimport int64_t, uint8_t, uint32_t

from lbfast._native._bounds cimport MAX_WORD_LETTERS
from lbfast._native._runtime cimport spend
from lbfast.lexicon._letters cimport LetterTable, look_up
from lbfast.lexicon._utf8 cimport next_character

import numpy as np

from lbfast._errors import Error
from lbfast._limits import MAX_TEXT_BYTES


cdef enum:
    LONG = MAX_WORD_LETTERS // 4  # a longer entry may be over the limit once it is spelled
    BETWEEN_POLLS = 1 << 16


def sift_strings(LetterTable table not None, entries):
    """The entries but for short strings that have an ordinary letter."""
    cdef list kept = []
    cdef Py_ssize_t length, seen = 0, characters = 0
    for entry in entries:
        length = PyUnicode_GET_LENGTH(entry) if isinstance(entry, str) else 0
        if not 0 < length <= LONG or not has_ordinary_letter(table, entry, length):
            kept.append(entry)
        seen, characters = seen + 1, characters + length + 1
        if not seen % BETWEEN_POLLS:
            PyErr_CheckSignals()
            if characters > MAX_TEXT_BYTES:
                raise Error(f"the words are over the limit of {MAX_TEXT_BYTES >> 20} MiB")
    return kept


cdef inline bint has_ordinary_letter(LetterTable table, entry, Py_ssize_t length) except -1:
    cdef unsigned int kind = PyUnicode_KIND(entry)
    cdef void* data = PyUnicode_DATA(entry)
    cdef Py_ssize_t at
    cdef uint32_t code
    for at in range(length):
        code = PyUnicode_READ(kind, data, at)
        if look_up(table, code) == (code | 32 if code < 128 else code):
            return True
    return False


def fitting(
    const uint8_t[::1] text, const uint32_t[::1] begin, const uint32_t[::1] size,
    const uint32_t[::1] number_of, const uint8_t[:, ::1] may_follow, int spare,
):
    """Whether each word has only letters that may follow each other, but for `spare` letters of any kind.

    `number_of` gives a letter's row and column in `may_follow`, or 0 if it has none. Row 0 is for what may
    come first, or after a spare letter. Spending one on the later letter of a bad pair is never worse.
    """
    result = np.empty(begin.shape[0], np.uint8)
    cdef uint8_t[::1] fits = result
    cdef const uint8_t* at
    cdef const uint8_t* end
    cdef uint32_t code, letter, before
    cdef Py_ssize_t word
    cdef int left
    cdef int64_t steps = 0
    with nogil:
        for word in range(begin.shape[0]):
            at, before, left = &text[begin[word]], 0, spare
            end = at + size[word]
            while at < end and left >= 0:
                code = next_character(&at, end)
                letter = number_of[code] if code < number_of.shape[0] else 0
                before = letter if may_follow[before, letter] else 0
                left -= not before
            fits[word] = left >= 0
            spend(&steps, 16)
    return result.view(bool)
