"""Joins words into one text, and derives a Store's other arrays from it. Each step uses every core."""

from libc.stdint cimport uint8_t, uint16_t, uint32_t, uint64_t
from libc.string cimport memcpy

from lbfast._native._bits cimport bit, prefetch
from lbfast.lexicon.text._utf8 cimport LAST_CODE_POINT, NEWLINE, next_character

from functools import partial

import numpy as np

from lbfast._errors import Error
from lbfast._threads import map_slices
from lbfast.lexicon._store import Store


cdef enum:
    AHEAD = 16      # spans fetched from memory before they are copied
    SHORT = 32      # bytes, which few words pass
    TOP_BIT = 63    # of a mask; every rarer letter shares it


ctypedef fused Letter:
    uint8_t
    uint32_t


def joined(text, begin, size, order=None):
    """The spans text[begin[i]:][:size[i]], a line each, and where each line starts and the last ends.

    With an `order`, only the spans that it names are taken.
    """
    order = np.arange(len(size), dtype=np.uint32) if order is None else order
    starts = _starts(size, order)
    lines = np.empty(starts[len(order)], np.uint8)
    map_slices(partial(_copy, text, begin, order, starts, lines), len(order))
    return lines, starts


cdef _starts(const uint32_t[::1] size, const uint32_t[::1] order):
    starts = np.empty(order.shape[0] + 1, np.uint32)
    cdef uint32_t[::1] start = starts
    cdef uint64_t total = 0
    cdef Py_ssize_t i
    with nogil:
        for i in range(order.shape[0]):
            start[i] = total
            total += size[order[i]] + 1
        start[order.shape[0]] = total
    if total >> 32:
        raise Error("the words are over the limit of 4 GiB")
    return starts


def _copy(
    const uint8_t[::1] text, const uint32_t[::1] begin, const uint32_t[::1] order, const uint32_t[::1] starts,
    uint8_t[::1] lines, Py_ssize_t start, Py_ssize_t stop,
):
    cdef Py_ssize_t i, source, target, size
    with nogil:
        for i in range(start, stop):
            prefetch(&text[begin[order[min(i + AHEAD, stop - 1)]]])
            source, target, size = begin[order[i]], starts[i], starts[i + 1] - starts[i] - 1
            if size <= SHORT and source + SHORT <= text.shape[0] and target + SHORT <= starts[stop]:
                memcpy(&lines[target], &text[source], SHORT)  # too much, but with no call and no branch
            else:
                memcpy(&lines[target], &text[source], size)
            lines[target + size] = NEWLINE


def letter_type(str alphabet):
    """The type of a letter's number in `alphabet`."""
    return np.uint8 if len(alphabet) <= 256 else np.uint32


def encoded(text, starts, ranks, guard=None):
    """The Store of lines that are sorted, distinct and not empty."""
    cdef Py_ssize_t count = len(ranks)
    counts = _letter_counts(text, starts)
    used = np.flatnonzero(counts)
    letters = used[np.argsort(~counts[used], kind="stable")]
    alphabet = "".join(map(chr, letters))
    if ((used >= 0xD800) & (used < 0xE000)).any():  # no text has a surrogate, and no file could hold one
        raise Error("the saved lexicon is damaged: a word is not UTF-8")
    number_of = np.zeros(len(counts), np.uint32)
    number_of[letters] = np.arange(len(letters))
    letter = letter_type(alphabet)
    arrays = [np.empty(count, dtype) for dtype in ("u8", letter, letter, "u2")]
    map_slices(partial(_encode, text, starts, number_of, *arrays), count)
    return Store(text, starts, ranks, alphabet, *arrays, guard)


cdef _letter_counts(text, starts):
    """By code point."""
    top = text.max(initial=0)
    counts = np.zeros(0x800 if top < 0xE0 else 0x10000 if top < 0xF0 else LAST_CODE_POINT + 1, np.uint32)
    for codes, times in map_slices(partial(_count_letters, text, starts, len(counts)), len(starts) - 1):
        counts[codes] += times
    return counts


def _count_letters(
    const uint8_t[::1] text, const uint32_t[::1] starts, Py_ssize_t codes, Py_ssize_t start, Py_ssize_t stop
):
    counts = np.zeros(codes, np.uint32)
    cdef uint32_t[::1] count = counts
    cdef const uint8_t* at = &text[0] + starts[start]
    cdef const uint8_t* end = &text[0] + starts[stop]
    with nogil:
        while at < end:
            count[next_character(&at, end)] += 1
    count[NEWLINE] = 0
    used = np.flatnonzero(counts)
    return used, counts[used]


def _encode(
    const uint8_t[::1] text, const uint32_t[::1] starts, const uint32_t[::1] number_of,
    uint64_t[::1] masks, Letter[::1] first, Letter[::1] last, uint16_t[::1] lengths,
    Py_ssize_t start, Py_ssize_t stop,
):
    cdef Py_ssize_t word
    cdef const uint8_t* at
    cdef const uint8_t* end
    cdef uint64_t mask
    cdef uint32_t letter, length
    cdef const uint32_t* number = &number_of[0]
    with nogil:
        for word in range(start, stop):
            at, end = &text[starts[word]], &text[starts[word + 1] - 1]
            letter = number[next_character(&at, end)]
            first[word] = letter
            mask, length = bit(min(letter, <uint32_t>TOP_BIT)), 1
            while at < end:
                letter = number[next_character(&at, end)]
                mask |= bit(min(letter, <uint32_t>TOP_BIT))
                length += 1
            masks[word], last[word], lengths[word] = mask, letter, length
