"""A stable radix sort, for integers and for spans of bytes.

NumPy's stable sort of 64-bit keys is several times slower and cannot be interrupted.
"""

cimport cython
from libc.stdint cimport uint8_t, uint32_t, uint64_t
from libc.string cimport memcmp, memcpy, memset

from lbfast._native cimport highest_bit
from lbfast._runtime cimport spend

import numpy as np


cdef enum:
    FEW = 40  # up to here, insertion beats a pass over 256 buckets


@cython.final
cdef class Sorter:
    """Sorts `items` by `keys`, in place."""

    def __init__(self, keys, items):
        self.keys, self.items = keys, items
        self.spare_keys, self.spare_items = np.empty_like(keys), np.empty_like(items)

    cdef int sort(self, Py_ssize_t start, Py_ssize_t stop) except -1 nogil:
        cdef Py_ssize_t i, to, size = stop - start
        if size < 2:
            return 0
        cdef uint64_t* keys = &self.keys[start]
        cdef uint32_t* items = &self.items[start]
        spend(&self.steps, 4 * size)
        if size <= FEW:
            insertion_sort(keys, items, size)
            return 0

        cdef uint64_t differing = 0
        for i in range(size):
            differing |= keys[i] ^ keys[0]
        if not differing:
            return 0
        cdef int bucket, shift = max(highest_bit(differing) - 7, 0)
        cdef uint32_t[257] edge
        memset(edge, 0, sizeof(edge))
        for i in range(size):
            edge[(keys[i] >> shift & 255) + 1] += 1
        for bucket in range(256):
            edge[bucket + 1] += edge[bucket]
        for i in range(size):
            bucket = keys[i] >> shift & 255
            to = edge[bucket]
            edge[bucket] += 1
            self.spare_keys[to], self.spare_items[to] = keys[i], items[i]
        memcpy(keys, &self.spare_keys[0], size * sizeof(uint64_t))
        memcpy(items, &self.spare_items[0], size * sizeof(uint32_t))
        to = 0
        for bucket in range(256):
            if edge[bucket] > to + 1:
                self.sort(start + to, start + edge[bucket])
            to = edge[bucket]
        return 0


cdef void insertion_sort(uint64_t* keys, uint32_t* items, Py_ssize_t size) noexcept nogil:
    cdef Py_ssize_t i, to
    cdef uint64_t key
    cdef uint32_t item
    for i in range(1, size):
        key, item, to = keys[i], items[i], i
        while to and keys[to - 1] > key:
            keys[to], items[to] = keys[to - 1], items[to - 1]
            to -= 1
        keys[to], items[to] = key, item


cdef int sort_from(
    Sorter sorter, const uint8_t* text, const uint32_t* begin, const uint32_t* size,
    Py_ssize_t start, Py_ssize_t stop, uint32_t depth,
) except -1 nogil:
    """Sort spans that agree on their first `depth` bytes, eight more bytes at a time."""
    cdef Py_ssize_t i, run = start
    cdef uint32_t item, at
    cdef uint64_t key
    for i in range(start, stop):
        item, key = sorter.items[i], 0
        for at in range(depth, depth + 8):
            key = key << 8 | (text[begin[item] + at] if at < size[item] else 0)
        sorter.keys[i] = key
        spend(&sorter.steps, 8)
    sorter.sort(start, stop)
    while run < stop:
        key, i = sorter.keys[run], run + 1
        while i < stop and sorter.keys[i] == key:
            i += 1
        if i - run > 1 and key & 255:
            sort_from(sorter, text, begin, size, run, i, depth + 8)
        run = i
    return 0


def span_order(const uint8_t[::1] text, const uint32_t[::1] begin, const uint32_t[::1] size):
    """The order that sorts the spans text[begin[i]:][:size[i]], none of which holds a zero byte."""
    cdef Py_ssize_t i, count = begin.shape[0]
    cdef int difference = 0
    order = np.arange(count, dtype=np.uint32)
    with nogil:
        for i in range(1, count):
            difference = memcmp(&text[begin[i - 1]], &text[begin[i]], min(size[i - 1], size[i]))
            difference = difference or size[i - 1] > size[i]
            if difference > 0:
                break
    if difference <= 0:
        return order
    cdef Sorter sorter = Sorter(np.empty(count, np.uint64), order)
    with nogil:
        sort_from(sorter, &text[0], &begin[0], &size[0], 0, count, 0)
    return order
