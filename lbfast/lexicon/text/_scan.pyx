"""Two passes over lines of UTF-8, which make no strings: one spells them, and one sifts them. Built twice.

Both read a text in blocks (see _blocks.pxd), and touch a line by itself only if it needs it. Each thread
takes a part of the text, which ends with a newline.
"""

from libc.stdint cimport int64_t, uint8_t, uint32_t, uint64_t
from libc.string cimport memcpy

from lbfast._native._bits cimport bit, count_bits, highest_bit, take_lowest
from lbfast._native._bounds cimport MAX_WORD_LETTERS
from lbfast._native._runtime cimport spend
from lbfast.lexicon.text._blocks cimport (
    BLOCK, Block, ends_after, find_ends, find_letters, line_start, start_blocks,
)
from lbfast.lexicon.text._letters cimport NO_WORD, ODD, LetterTable, look_up
from lbfast.lexicon.text._utf8 cimport NEWLINE, next_valid_character, put_character

import numpy as np

from lbfast._errors import Error
from lbfast._messages import shown


cdef inline Py_ssize_t padding(Py_ssize_t start, Py_ssize_t stop) noexcept:
    """The newlines that fill out the last block."""
    return BLOCK - (stop - start) % BLOCK


def count_lines(const uint8_t[::1] text, Py_ssize_t start, Py_ssize_t stop):
    """The lines that are not empty in text[start:stop], and its newlines."""
    cdef Py_ssize_t at, filled = 0, newlines = 0
    cdef Block block
    with nogil:
        start_blocks(&block)
        for at in range(start, stop + 1, 64):
            find_ends(&block, &text[0] + at, &text[0] + stop)
            filled += count_bits(block.filled_ends)
            newlines += count_bits(block.newlines)
    return filled, newlines - padding(start, stop)


def spell(
    LetterTable table not None, const uint8_t[::1] text, Py_ssize_t start, Py_ssize_t stop, uint32_t line,
    uint8_t[::1] copy, uint32_t[::1] begin, uint32_t[::1] size, uint32_t[::1] numbers, uint8_t[::1] kind,
):
    """Spell text[start:stop] into `copy`, and describe each line that is not empty. The first is `line`.

    A line of ordinary letters is spelled by copying it in lower case. Its `kind` stays 0.
    """
    cdef const uint8_t* base = &text[0]
    cdef Py_ssize_t at, first, last, nth = 0, open_line = start
    cdef uint64_t ends, unusual, carry = 0
    cdef uint32_t place
    cdef uint8_t[BLOCK] lowered
    cdef Block block
    cdef int64_t steps = 0
    with nogil:
        start_blocks(&block)
        for at in range(start, stop + 1, 64):
            find_ends(&block, base + at, base + stop)
            find_letters(&block, table, &copy[at] if at + BLOCK <= stop else lowered)
            if at + BLOCK > stop:
                memcpy(&copy[at], lowered, stop - at)
            unusual = ends_after(&block, block.listed | block.odd | (not block.ends), &carry)
            ends = block.filled_ends
            while ends:
                place = take_lowest(&ends)
                first, last = line_start(&block, place, at, open_line), at + place
                begin[nth], size[nth] = first, last - first
                numbers[nth] = line + count_bits(block.newlines & (bit(place) - 1))
                if unusual >> place & 1:
                    kind[nth] = spell_line(table, base, &copy[0], &begin[nth], &size[nth])
                nth += 1
            line += count_bits(block.newlines)
            if block.ends:
                open_line = at + highest_bit(block.ends) + 1
            spend(&steps, BLOCK)


cdef inline bint is_space(uint8_t byte) noexcept nogil:
    return byte == c" " or byte == c"\t"


cdef int spell_line(
    LetterTable table, const uint8_t* text, uint8_t* copy, uint32_t* begin, uint32_t* size
) except -1 nogil:
    """Spell a line by the table, and return 0; or else ODD or NO_WORD, with its span in `text`."""
    cdef const uint8_t* at = text + begin[0]
    cdef const uint8_t* end = at + size[0]
    cdef uint32_t letter, letters = 0
    cdef int kind = 0
    while at < end and is_space(at[0]):
        at += 1
    while at < end and is_space((end - 1)[0]):
        end -= 1
    begin[0], size[0] = at - text, end - at
    cdef uint8_t* out = copy + begin[0]
    if at < end and at[0] == c"'":  # it may be a word in quotes
        return ODD
    while at < end:
        letter = look_up(table, next_valid_character(&at, end))
        if letter == ODD:
            return ODD
        if letter == NO_WORD:
            kind = NO_WORD
        else:
            out = put_character(out, letter)
            letters += 1
    if kind:
        return kind
    size[0] = out - copy - begin[0]
    if letters > MAX_WORD_LETTERS:
        with gil:
            word = (<char*>copy + begin[0])[:80].decode("utf-8", "ignore")
            raise Error(f"the word {shown(word)} is over the limit of {MAX_WORD_LETTERS:,} letters")
    return 0


def sift(LetterTable table not None, const uint8_t[::1] text, Py_ssize_t start, Py_ssize_t stop):
    """Drop each line of text[start:stop] that is all letters, and has an ordinary one.

    It gives the other lines, the number of each, how many it dropped, and how many newlines there were.
    A very long line is kept, so that it can be refused.
    """
    lines, line_numbers = np.empty(stop - start + 1, np.uint8), np.empty((stop - start) // 2 + 1, np.uint32)
    cdef uint8_t[::1] out = lines
    cdef uint32_t[::1] numbers = line_numbers
    cdef const uint8_t* base = &text[0]
    cdef Py_ssize_t at, first, size, used = 0, kept = 0, dropped = 0, line = 0, open_line = start
    cdef uint64_t ends, needless, ordinary_carry = 0, odd_carry = 0
    cdef uint32_t place
    cdef Block block
    cdef int64_t steps = 0
    with nogil:
        start_blocks(&block)
        for at in range(start, stop + 1, 64):
            find_ends(&block, base + at, base + stop)
            find_letters(&block, table, NULL)
            needless = ends_after(&block, block.ordinary, &ordinary_carry)
            needless &= ~ends_after(&block, block.odd | (not block.ends), &odd_carry)
            dropped += count_bits(needless)
            ends = block.filled_ends & ~needless
            while ends:
                place = take_lowest(&ends)
                first = line_start(&block, place, at, open_line)
                size = at + place - first
                memcpy(&out[used], base + first, size)
                out[used + size] = NEWLINE
                numbers[kept] = line + count_bits(block.newlines & (bit(place) - 1))
                used, kept = used + size + 1, kept + 1
            line += count_bits(block.newlines)
            if block.ends:
                open_line = at + highest_bit(block.ends) + 1
            spend(&steps, BLOCK)
    return lines[:used].tobytes(), line_numbers[:kept].copy(), dropped, line - padding(start, stop)
