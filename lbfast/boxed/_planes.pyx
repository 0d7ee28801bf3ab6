"""The box index: bit planes that say which words fit a box without reading one.

Letters are numbered commonest first, and words are sorted by letter mask. So words with the same rarest
letter form a *group*, and neighbours share their rare letters. A group is cut into blocks of 256.

A plane has one bit for each word of a group. Plane (x, x) says "has letter x", and plane (x, y) says "has
x next to y". A word fits a box exactly when its bit is clear in the planes of every absent letter and
every same-side pair. Planes that would be all zeros are not stored.
"""

cimport cython
from libc.stdint cimport int64_t, uint8_t, uint32_t, uint64_t

from lbfast._native cimport bit, count_bits, highest_bit
from lbfast._runtime cimport spend
from lbfast.boxed._allowed cimport USUAL_LENGTH
from lbfast.boxed._table cimport MAX_LETTERS
from lbfast.lexicon._sort cimport Sorter
from lbfast.lexicon._utf8 cimport MAX_WORD_BYTES, next_character
from lbfast.lexicon._words cimport Words

import numpy as np


@cython.final
cdef class Planes:
    """The index of those `offered` words that use only `letters` (at most 64) and that some box can play."""

    def __init__(self, Words words not None, const uint32_t[::1] offered, str letters):
        if len(letters) > MAX_INDEX_LETTERS:
            raise ValueError("too many letters for one index")
        self.words, self.letters = words, len(letters)
        codes = [ord(letter) for letter in letters]
        letter_of = np.full(max(codes, default=0) + 1, NO_LETTER, np.uint8)
        letter_of[codes] = np.arange(len(letters))
        self.letter_of = letter_of
        self.plane_at = np.zeros((self.letters,) * 3, np.int64)

        keys, kept = np.empty(offered.shape[0], np.uint64), np.empty(offered.shape[0], np.uint32)
        cdef Py_ssize_t count = self.survey(offered, keys, kept)
        cdef Sorter sorter = Sorter(keys, kept)
        with nogil:
            sorter.sort(0, count)
        sorter = None
        self.allot(keys[:count])
        self.fill(keys[:count], kept)

    cdef int spell(self, uint32_t word, uint8_t* out) noexcept nogil:
        """Write a word's letters and return how many, or 0 if one is doubled or not indexed."""
        cdef const uint8_t* at = &self.words.text[self.words.starts[word]]
        cdef const uint8_t* end = &self.words.text[self.words.starts[word + 1] - 1]
        cdef uint32_t code
        cdef int letter, previous = NO_LETTER, length = 0
        while at < end:
            code = next_character(&at, end)
            letter = self.letter_of[code] if code < self.letter_of.shape[0] else NO_LETTER
            if letter == NO_LETTER or letter == previous:
                return 0
            out[length] = previous = letter
            length += 1
        return length

    cdef Py_ssize_t survey(
        self, const uint32_t[::1] offered, uint64_t[::1] keys, uint32_t[::1] kept
    ) except -1:
        """List the usable words with their masks, and mark in `plane_at` the planes that they need."""
        cdef uint8_t[MAX_WORD_BYTES] word
        cdef Py_ssize_t i, count = 0
        cdef int k, length, group
        cdef uint64_t mask
        cdef int64_t steps = 0
        with nogil:
            for i in range(offered.shape[0]):
                length, mask = self.spell(offered[i], word), 0
                spend(&steps, 16 + length)
                for k in range(length):
                    mask |= bit(word[k])
                if not length or count_bits(mask) > MAX_LETTERS:
                    continue
                keys[count], kept[count], group = mask, offered[i], highest_bit(mask)
                count += 1
                self.plane_at[group, word[0], word[0]] = 1
                for k in range(1, length):
                    self.plane_at[group, word[k], word[k]] = 1
                    self.plane_at[group, max(word[k], word[k - 1]), min(word[k], word[k - 1])] = 1
        return count

    cdef int allot(self, const uint64_t[::1] keys) except -1:
        """Give each group its blocks, and each marked plane its room."""
        cdef int group, x, y
        cdef Py_ssize_t blocks, used = 8  # 0 means "no plane"
        edges = np.searchsorted(keys, np.array([bit(x) for x in range(self.letters)], np.uint64)).tolist()
        edges.append(keys.shape[0])
        for group in range(self.letters):
            blocks = (edges[group + 1] - edges[group] + BLOCK - 1) // BLOCK
            self.first_block[group + 1] = self.first_block[group] + blocks
            for x in range(group + 1):
                for y in range(x + 1):
                    if self.plane_at[group, x, y]:
                        self.plane_at[group, x, y] = used
                        used += blocks * LANES
        blocks = self.first_block[self.letters]
        bits = np.zeros(used + 8, np.uint64)
        self.bits = bits[-bits.ctypes.data % 64 // 8:]  # aligned, so that no block straddles a cache line
        self.masks, self.numbers = np.zeros(blocks * BLOCK, np.uint64), np.zeros(blocks * BLOCK, np.uint32)
        self.ends = np.zeros((blocks * BLOCK, 2), np.uint8)
        self.shared = ~np.zeros(blocks, np.uint64)
        self.unusable = ~np.zeros((2, blocks * LANES), np.uint64)
        return 0

    cdef int fill(self, const uint64_t[::1] keys, const uint32_t[::1] kept) except -1:
        cdef uint8_t[MAX_WORD_BYTES] word
        cdef Py_ssize_t i, place, nth = 0
        cdef int k, length, high, low, group = -1
        cdef uint64_t own_bit
        cdef uint64_t* lane
        cdef int64_t steps = 0
        with nogil:
            for i in range(keys.shape[0]):
                nth = nth + 1 if highest_bit(keys[i]) == group else 0
                group = highest_bit(keys[i])
                place = self.first_block[group] * BLOCK + nth
                length = self.spell(kept[i], word)
                spend(&steps, 64 + length)
                self.masks[place], self.numbers[place] = keys[i], kept[i]
                self.ends[place, 0], self.ends[place, 1] = word[0], word[length - 1]
                self.shared[place // BLOCK] &= keys[i]
                lane, own_bit = &self.bits[nth // 64], bit(nth % 64)
                self.unusable[0, place // 64] ^= own_bit
                if length >= USUAL_LENGTH:
                    self.unusable[1, place // 64] ^= own_bit
                lane[self.plane_at[group, word[0], word[0]]] |= own_bit
                for k in range(1, length):
                    lane[self.plane_at[group, word[k], word[k]]] |= own_bit
                    high, low = max(word[k], word[k - 1]), min(word[k], word[k - 1])
                    lane[self.plane_at[group, high, low]] |= own_bit
        return 0
