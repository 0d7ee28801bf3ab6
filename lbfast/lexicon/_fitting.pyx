"""The sieve's two loops that are not vector code: over words that have been spelled, and over strings."""

cimport cython
from cpython.exc cimport PyErr_CheckSignals
from cpython.unicode cimport PyUnicode_DATA, PyUnicode_GET_LENGTH, PyUnicode_KIND, PyUnicode_READ
from libc.stdint cimport int64_t, uint8_t, uint16_t, uint32_t

from lbfast._native._bounds cimport MAX_WORD_LETTERS
from lbfast._native._runtime cimport spend
from lbfast.lexicon.text._letters cimport NO_WORD, LetterTable, look_up
from lbfast.lexicon.text._utf8 cimport next_character

import numpy as np

from lbfast._errors import Error
from lbfast._limits import MAX_TEXT_BYTES


cdef enum:
    LONG = MAX_WORD_LETTERS // 4  # a longer entry may be over the limit once it is spelled
    BETWEEN_POLLS = 1 << 16
    GLANCE = 8                    # characters, among which there is nearly always a foreign one
    TWO_BYTES = 1 << 16


ctypedef fused Character:
    uint8_t
    uint16_t


cdef inline bint any_at_the_start(const Character* text, Py_ssize_t length, const uint8_t* flags) noexcept:
    """With no branch, since a processor cannot predict where a word's first foreign letter will be."""
    cdef uint8_t found = 0
    cdef Py_ssize_t at
    for at in range(GLANCE):
        found |= flags[text[min(at, length - 1)]]
    return found


cdef inline bint is_flagged_at_a_glance(entry, Py_ssize_t length, const uint8_t* flags) noexcept:
    if PyUnicode_KIND(entry) == 1:
        return any_at_the_start(<const uint8_t*>PyUnicode_DATA(entry), length, flags)
    if PyUnicode_KIND(entry) == 2:
        return any_at_the_start(<const uint16_t*>PyUnicode_DATA(entry), length, flags)
    return False


@cython.final
cdef class Fit:
    """A word fits if each letter is among the `followers` of the one before, but for `spare` of any kind."""

    cdef uint32_t[::1] number_of     # by code point: the letter's row and column below, or 0 if it has none
    cdef uint8_t[:, ::1] may_follow  # row 0 is for what may come first, or after a spare letter
    cdef int spare

    def __init__(self, followers, int spare):
        self.number_of = np.zeros(ord(max(followers, default="a")) + 1, np.uint32)
        self.may_follow, self.spare = np.zeros((len(followers) + 1,) * 2, np.uint8), spare
        for number, letter in enumerate(followers, 1):
            self.number_of[ord(letter)], self.may_follow[0, number] = number, True
        for letter in followers:
            for follower in followers[letter]:
                self.may_follow[self.number(ord(letter)), self.number(ord(follower))] = follower in followers

    cdef inline uint32_t number(self, uint32_t code) noexcept nogil:
        return self.number_of[code] if code < self.number_of.shape[0] else 0

    def words(self, const uint8_t[::1] text, const uint32_t[::1] begin, const uint32_t[::1] size):
        """Whether each fits. Spending a spare letter on the later one of a bad bigram is never worse."""
        result = np.empty(begin.shape[0], np.uint8)
        cdef uint8_t[::1] fits = result
        cdef const uint8_t* at
        cdef const uint8_t* end
        cdef uint32_t letter, before
        cdef Py_ssize_t word
        cdef int left
        cdef int64_t steps = 0
        with nogil:
            for word in range(begin.shape[0]):
                at, before, left = &text[begin[word]], 0, self.spare
                end = at + size[word]
                while at < end and left >= 0:
                    letter = self.number(next_character(&at, end))
                    before = letter if self.may_follow[before, letter] else 0
                    left -= not before
                fits[word] = left >= 0
                spend(&steps, 16)
        return result.view(bool)

    def strings(self, LetterTable foreign not None, LetterTable spelling not None, entries):
        """The entries, but for short strings that have a foreign letter, or that spell a word which does
        not fit. There must be no spare letters.
        """
        cdef uint8_t[::1] is_foreign = np.zeros(TWO_BYTES, np.uint8)  # as far as is known yet
        cdef list kept = []
        cdef Py_ssize_t length, seen = 0, characters = 0
        for entry in entries:
            length = PyUnicode_GET_LENGTH(entry) if isinstance(entry, str) else 0
            if not 0 < length <= LONG or (
                not is_flagged_at_a_glance(entry, length, &is_foreign[0])
                and self.may_fit(entry, foreign, spelling, &is_foreign[0])
            ):
                kept.append(entry)
            seen, characters = seen + 1, characters + length + 1
            if not seen % BETWEEN_POLLS:
                PyErr_CheckSignals()
                if characters > MAX_TEXT_BYTES:
                    raise Error(f"the words are over the limit of {MAX_TEXT_BYTES >> 20} MiB")
        return kept

    cdef bint may_fit(self, entry, LetterTable foreign, LetterTable spelling, uint8_t* is_foreign) except -1:
        cdef unsigned int kind = PyUnicode_KIND(entry)
        cdef void* data = PyUnicode_DATA(entry)
        cdef uint32_t code, spelled, letter, before = 0
        cdef bint is_odd = False, fits = True
        cdef Py_ssize_t at
        for at in range(PyUnicode_GET_LENGTH(entry)):
            code = PyUnicode_READ(kind, data, at)
            if look_up(foreign, code) == (code | 32 if code < 128 else code) > NO_WORD:
                if code < TWO_BYTES:
                    is_foreign[code] = True
                return False
            spelled = look_up(spelling, code)
            is_odd |= spelled <= NO_WORD
            letter = self.number(spelled)
            fits &= self.may_follow[before, letter]
            before = letter
        return is_odd or fits
