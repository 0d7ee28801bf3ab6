"""Turns lines of normalised UTF-8 into the arrays of a lexicon."""

from libc.stdint cimport int64_t, uint8_t, uint16_t, uint32_t, uint64_t
from libc.string cimport memcmp, memcpy

from lbfast._native cimport bit
from lbfast._runtime cimport spend
from lbfast.lexicon._utf8 cimport LAST_CODE_POINT, next_character

import numpy as np

from lbfast.lexicon._spelling import is_letter


cdef enum:
    NEWLINE = 10
    UNKNOWN = 0
    LETTER = 1
    OTHER = 2


# What each code point is, filled in as characters are met.
cdef uint8_t[::1] kinds = np.zeros(LAST_CODE_POINT + 1, np.uint8)


cdef int classify(uint32_t code) except -1 with gil:
    kinds[code] = LETTER if is_letter(chr(code)) else OTHER
    return kinds[code]


cdef inline bint is_padding(uint8_t byte) noexcept nogil:
    return byte == 32 or byte == 9


def split_lines(const uint8_t[::1] text):
    """Where each line begins, and its size, less spaces around it. Every line ends with a newline."""
    cdef Py_ssize_t at, line, first, stop, count = 0, start = 0
    with nogil:
        for at in range(text.shape[0]):
            count += text[at] == NEWLINE
    begins, sizes = np.empty(count, np.uint32), np.empty(count + 1, np.uint32)
    cdef uint32_t[::1] begin = begins, size = sizes
    with nogil:
        line = 0
        for at in range(text.shape[0]):  # line ends are not predictable, so no branch looks for them
            size[line] = at
            line += text[at] == NEWLINE
        for line in range(count):
            first, stop = start, size[line]
            start = stop + 1
            while first < stop and is_padding(text[first]):
                first += 1
            while first < stop and is_padding(text[stop - 1]):
                stop -= 1
            begin[line], size[line] = first, stop - first
    return begins, sizes[:count]


def count_letters(const uint8_t[::1] text, const uint32_t[::1] begin, const uint32_t[::1] size):
    """How many letters each span has, or 0 if it has anything else."""
    result = np.empty(begin.shape[0], np.uint32)
    cdef uint32_t[::1] letters = result
    cdef const uint8_t* at
    cdef const uint8_t* end
    cdef Py_ssize_t span
    cdef uint32_t code, count, seen
    cdef int64_t steps = 0
    with nogil:
        for span in range(begin.shape[0]):
            at = &text[begin[span]]
            end = at + size[span]
            count = seen = 0
            while at < end:
                code = next_character(&at, end)
                seen |= kinds[code] or classify(code)
                count += 1
            letters[span] = count if seen == LETTER else 0
            spend(&steps, count)
    return result


def join_spans(
    const uint8_t[::1] text, const uint32_t[::1] begin, const uint32_t[::1] size,
    const uint32_t[::1] order, const uint32_t[::1] ranks, bint distinct,
):
    """The spans in `order`, a line each: the text, where its lines start, and their ranks.

    With `distinct`, a run of equal spans gives one line, with the lowest of their ranks.
    """
    cdef Py_ssize_t i, span, count = 0, written = 0, previous = 0
    for i in range(order.shape[0]):
        written += size[order[i]] + 1
    joined = np.empty(written, np.uint8)
    starts, lowest = np.empty(order.shape[0] + 1, np.uint32), np.empty(order.shape[0], np.uint32)
    cdef uint8_t[::1] out = joined
    cdef uint32_t[::1] start = starts, rank = lowest
    cdef int64_t steps = 0
    with nogil:
        written = 0
        for i in range(order.shape[0]):
            span = order[i]
            if (
                distinct and count and size[span] == size[previous]
                and not memcmp(&text[begin[span]], &text[begin[previous]], size[span])
            ):
                rank[count - 1] = min(rank[count - 1], ranks[span])
            else:
                start[count], rank[count] = written, ranks[span]
                memcpy(&out[written], &text[begin[span]], size[span])
                written += size[span] + 1
                out[written - 1] = NEWLINE
                count, previous = count + 1, span
            spend(&steps, 32)
        start[count] = written
    if count < order.shape[0]:
        return joined[:written].copy(), starts[:count + 1].copy(), lowest[:count].copy()
    return joined, starts, lowest


def count_characters(const uint8_t[::1] text):
    """How often each code point occurs. The result may stop after the highest one."""
    cdef uint8_t top = np.max(text, initial=0)
    counts = np.zeros(0x800 if top < 0xE0 else 0x10000 if top < 0xF0 else LAST_CODE_POINT + 1, np.uint32)
    if not text.shape[0]:
        return counts
    cdef uint32_t[::1] count = counts
    cdef const uint8_t* at = &text[0]
    cdef const uint8_t* end = at + text.shape[0]
    cdef const uint8_t* pause
    cdef int64_t steps = 0
    with nogil:
        while at < end:
            pause = at + min(end - at, 1 << 16)
            while at < pause:
                count[next_character(&at, end)] += 1
            spend(&steps, 1 << 16)
    return counts


def encode(const uint8_t[::1] text, const uint32_t[::1] starts, const uint32_t[::1] index_of):
    """Each word's letter mask, first and last letter, and length. `index_of` covers every code point used."""
    cdef Py_ssize_t word, count = starts.shape[0] - 1
    arrays = [np.empty(count, dtype) for dtype in (np.uint64, np.uint32, np.uint32, np.uint16)]
    cdef uint64_t[::1] masks = arrays[0]
    cdef uint32_t[::1] first = arrays[1], last = arrays[2]
    cdef uint16_t[::1] lengths = arrays[3]
    cdef const uint8_t* at
    cdef const uint8_t* end
    cdef uint64_t mask
    cdef uint32_t letter, length
    cdef int64_t steps = 0
    with nogil:
        for word in range(count):
            at, end = &text[starts[word]], &text[starts[word + 1] - 1]
            first[word] = letter = index_of[next_character(&at, end)]
            mask, length = bit(min(letter, 63u)), 1
            while at < end:
                letter = index_of[next_character(&at, end)]
                mask |= bit(min(letter, 63u))
                length += 1
            masks[word], last[word], lengths[word] = mask, letter, length
            spend(&steps, length)
    return tuple(arrays)
