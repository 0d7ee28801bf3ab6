"""Spells lines of UTF-8 without making strings of them.

Nearly every character is spelled the same wherever it stands, so a table does the work of a `Spelling`.
A line with any other character is marked as *odd*, and left to Python.
"""

cimport cython
from libc.stdint cimport int64_t, uint8_t, uint32_t
from libc.string cimport memchr

from lbfast._native._bounds cimport MAX_WORD_LETTERS
from lbfast._native._runtime cimport spend
from lbfast.lexicon._utf8 cimport LAST_CODE_POINT, NEWLINE, next_valid_character, put_character

from itertools import accumulate

import numpy as np

from lbfast._errors import Error
from lbfast._messages import shown
from lbfast._threads import map_on_threads


cdef enum:
    UNSEEN = 0
    ODD = 1          # any higher entry of the table is a code point
    PART = 1 << 20   # bytes for a thread to take at a time


cdef inline bint is_padding(uint8_t byte) noexcept nogil:
    return byte == 32 or byte == 9


@cython.final
cdef class Speller:
    """`spell_letter` gives a character's spelling, in no more bytes than its own; or None if it is odd."""

    cdef object spell_letter
    cdef uint32_t[::1] table  # by code point, filled in as they are met; threads that race write the same

    def __init__(self, spell_letter):
        self.spell_letter, self.table = spell_letter, np.zeros(LAST_CODE_POINT + 1, np.uint32)

    cdef int learn(self, uint32_t code) except -1 with gil:
        letter = self.spell_letter(chr(code))
        self.table[code] = ODD if letter is None else ord(letter)
        return self.table[code]

    def spell_lines(self, bytes text not None):
        """A copy of `text` with its words spelled; and each line's begin, its size, and whether it is odd.

        Spaces around a line are left out. An odd line's begin and size refer to `text`, not to the copy.
        """
        parts = part_edges(text)
        counts = map_on_threads(lambda part: count_lines(text, *part), parts)
        firsts, lines = accumulate(counts, initial=0), sum(counts)
        arrays = [np.empty(len(text) + 1, np.uint8), *(np.empty(lines, t) for t in ("u4", "u4", "u1"))]
        map_on_threads(lambda task: self.spell_part(text, *task[0], task[1], *arrays), [*zip(parts, firsts)])
        return *arrays[:3], arrays[3].view(bool)

    def spell_part(
        self, const uint8_t[::1] text, Py_ssize_t start, Py_ssize_t stop, Py_ssize_t line,
        uint8_t[::1] copy, uint32_t[::1] begin, uint32_t[::1] size, uint8_t[::1] odd,
    ):
        cdef const uint8_t* base = &text[0]
        cdef const uint8_t* at
        cdef const uint8_t* end
        cdef uint8_t* out
        cdef const uint32_t* table = &self.table[0]
        cdef uint32_t code, letter, letters = 0
        cdef int64_t steps = 0
        with nogil:
            while start < stop:
                at = base + start
                end = <const uint8_t*>memchr(at, NEWLINE, stop - start)
                if not end:
                    end = base + stop
                start = end + 1 - base
                while at < end and is_padding(at[0]):
                    at += 1
                while at < end and is_padding((end - 1)[0]):
                    end -= 1
                begin[line], out = at - base, &copy[at - base]
                letter = letters = 0
                while at < end:
                    code = next_valid_character(&at, end)
                    letter = table[code]
                    if letter <= ODD:
                        if letter == UNSEEN:
                            letter = self.learn(code)
                        if letter == ODD:
                            break
                    out = put_character(out, letter)
                    letters += 1
                odd[line] = letter == ODD
                size[line] = (end - base if letter == ODD else out - &copy[0]) - begin[line]
                if letters > MAX_WORD_LETTERS and letter != ODD:
                    with gil:
                        word = bytes(copy[begin[line]:begin[line] + 80]).decode(errors="ignore")
                        limit = f"{MAX_WORD_LETTERS:,} letters"
                        raise Error(f"the word {shown(word)} is over the limit of {limit}")
                spend(&steps, 8 + letters)
                line += 1


def part_edges(bytes text not None):
    """The (start, stop) of runs of whole lines, for threads to share out."""
    parts, start = [], 0
    while start < len(text):
        stop = text.find(b"\n", start + PART) + 1 or len(text)
        parts.append((start, stop))
        start = stop
    return parts


def count_lines(const uint8_t[::1] text, Py_ssize_t start, Py_ssize_t stop):
    """The lines in text[start:stop], which is not empty. The last need not end with a newline."""
    cdef Py_ssize_t at
    cdef uint32_t count = 1
    with nogil:
        for at in range(start, stop - 1):
            count += text[at] == NEWLINE
    return count
