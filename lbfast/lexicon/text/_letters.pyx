"""What the passes of _scan.pyx know about each character, which they ask Python once."""

cimport cython
from libc.stdint cimport uint32_t
from libc.string cimport memset

import numpy as np


@cython.final
cdef class LetterTable:
    """`judge` gives a letter for a character, "" if a line with it is no word, or None if it is *odd*.

    A letter is *ordinary* if it is judged to be itself, or in ASCII its own lower case.
    """

    def __init__(self, judge):
        cdef uint32_t code
        self.judge, self.room = judge, np.zeros(REMEMBERED, np.uint32)
        self.entry = &self.room[0]
        for code in range(ord("a"), ord("z") + 1):
            if self.learn(code) != code or self.learn(code - 32) != code:
                memset(self.listed[self.listed_count], code, VECTOR_BYTES)
                self.listed_count += 1

    cdef uint32_t learn(self, uint32_t code) except 0 with gil:
        letter = self.judge(chr(code))
        cdef uint32_t entry = ODD if letter is None else ord(letter) if letter else NO_WORD
        if code < REMEMBERED:
            self.entry[code] = entry
        return entry
