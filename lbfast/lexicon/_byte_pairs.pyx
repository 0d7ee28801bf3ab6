"""A shortcut for _encode.pyx, where no letter takes over two bytes, as in Latin, Greek and Cyrillic.

Decoding a word mispredicts a branch at its end, and at each change of width. But a byte and the next one say
which letter starts there, if any. So this looks up every pair of bytes, a fixed number for each word.
"""

cimport cython
from libc.stdint cimport uint8_t, uint16_t, uint32_t, uint64_t
from libc.string cimport memcpy

from lbfast._native._bits cimport big_endian, highest_bit
from lbfast._native._shortcuts cimport helped, note_help, switches, thresholds
from lbfast.lexicon.text._utf8 cimport NEWLINE

from functools import partial

import numpy as np

from lbfast._threads import map_slices


cdef enum:
    PAIRS = 1 << 16
    PIECE = 7          # the pairs in eight bytes
    READ_AT_ONCE = 15  # bytes: two pieces, which most words fit
    PART = 1 << 20     # bytes for a thread to count at a time
    MASK_LETTERS = 64


cdef enum:  # the top two bits of a character's bytes, outside ASCII
    LEAD = 3
    LATER = 2


cdef bytes KEEP = b"\xff" * READ_AT_ONCE + bytes(READ_AT_ONCE)  # each window on it masks so many first bytes


cdef inline uint16_t pair_at(const uint8_t* at) noexcept nogil:
    cdef uint16_t pair
    memcpy(&pair, at, 2)
    return pair


cdef inline uint64_t eight_at(const uint8_t* at) noexcept nogil:
    cdef uint64_t eight
    memcpy(&eight, at, 8)
    return eight


cdef inline uint64_t letters_in(uint64_t piece, const uint64_t* bit_of) noexcept nogil:
    cdef uint64_t mask = 0
    cdef int i
    for i in range(PIECE):
        mask |= bit_of[<uint16_t>(piece >> 8 * i)]
    return mask


cdef inline int high_bytes(uint64_t piece, uint64_t other) noexcept nogil:
    """How many pairs of two pieces start outside ASCII. The product adds up the bytes in its highest."""
    cdef uint64_t firsts = big_endian(0x0101010101010100)
    return ((piece >> 7 & firsts) + (other >> 7 & firsts)) * <uint64_t>0x0101010101010101 >> 56


def _count_pairs(const uint8_t[::1] text, Py_ssize_t start, Py_ssize_t stop):
    counts = np.zeros(PAIRS, np.uint32)
    cdef uint32_t[::1] count = counts
    cdef Py_ssize_t at
    with nogil:
        for at in range(start, stop):
            count[pair_at(&text[at])] += 1
    used = np.flatnonzero(counts != 0)
    return used, counts[used]


def byte_pairs(text, Py_ssize_t words):
    """The BytePairs of lines of UTF-8, or None if this shortcut declines them."""
    if not switches.byte_pairs or words < thresholds.byte_pair_words or text.max() >= 0xE0:
        return None
    pairs, times = map(np.concatenate, zip(*map_slices(partial(_count_pairs, text), len(text) - 1, PART)))
    first, second = pairs.astype(np.uint16).view(np.uint8).reshape(-1, 2).T.astype(np.uint32)
    is_lead = first >> 6 == LEAD
    if text[0] >> 6 == LATER or (is_lead != (second >> 6 == LATER)).any():  # only in a damaged file
        return None
    codes = np.where(is_lead, (first & 0x1F) << 6 | second & 0x3F, first)
    is_letter = (first >> 6 != LATER) & (codes != NEWLINE)
    found = BytePairs(pairs[is_letter], codes[is_letter], times[is_letter])
    return found if note_help(&helped.byte_pairs, np.count_nonzero(found.counts) <= MASK_LETTERS) else None


@cython.final
cdef class BytePairs:
    """The `pairs` of a text that start a letter, and the code point of each. `counts` is by code point."""

    cdef object pairs, codes
    cdef readonly object counts
    cdef const uint64_t[::1] bit_of  # by pair: its letter's bit in a mask, or 0

    def __init__(self, pairs, codes, times):
        self.pairs, self.codes = pairs, codes
        self.counts = np.bincount(codes, times, 0x800).astype(np.uint32)

    def encode(self, text, starts, number_of, *arrays):
        """Fill in the masks, first and last letters and lengths of the first words, and say how many.

        The rest are so near the end of the text that a piece would pass it.
        """
        self.bit_of = bits = np.zeros(PAIRS, np.uint64)
        bits[self.pairs] = np.uint64(1) << number_of[self.codes]
        count = max(len(starts) - 1 - READ_AT_ONCE, 0)
        map_slices(partial(self._encode, text, starts, *arrays), count)
        return count

    def _encode(
        self, const uint8_t[::1] text, const uint32_t[::1] starts, uint64_t[::1] masks, uint8_t[::1] first,
        uint8_t[::1] last, uint16_t[::1] lengths, Py_ssize_t start, Py_ssize_t stop,
    ):
        cdef const uint8_t* keep_none = <const uint8_t*>KEEP + READ_AT_ONCE
        cdef const uint64_t* bit_of = &self.bit_of[0]
        cdef const uint8_t* at
        cdef const uint8_t* end
        cdef const uint8_t* keep
        cdef uint64_t mask, piece, other, first_bit, last_bit
        cdef Py_ssize_t word, high, size
        with nogil:
            for word in range(start, stop):
                at, end = &text[starts[word]], &text[starts[word + 1] - 1]
                first_bit, last_bit = bit_of[pair_at(at)], bit_of[pair_at(end - 1 - ((end - 1)[0] >> 7))]
                first[word], last[word] = highest_bit(first_bit | 1), highest_bit(last_bit | 1)
                mask, high, size = 0, 0, end - at
                while at < end:
                    keep = keep_none - min(end - at + 1, <Py_ssize_t>READ_AT_ONCE)  # with the newline
                    piece = eight_at(at) & eight_at(keep)
                    other = eight_at(at + PIECE) & eight_at(keep + PIECE)
                    mask |= letters_in(piece, bit_of) | letters_in(other, bit_of)
                    high += high_bytes(piece, other)
                    at += 2 * PIECE
                masks[word], lengths[word] = mask, size - high // 2
