"""A stable radix sort on every core, for integers and for spans of bytes.

NumPy's stable sort of 64-bit keys is several times slower and cannot be interrupted. This one sorts from
the highest differing bit down. Its first passes cut the keys into buckets, which threads then finish.
Most real lists are nearly sorted, so each range is first tried by insertion.
"""

cimport cython
from libc.stdint cimport int64_t, uint8_t, uint32_t, uint64_t
from libc.string cimport memcmp, memcpy, memset

from lbfast._native._bits cimport big_endian, highest_bit, prefetch
from lbfast._native._runtime cimport spend

import numpy as np

from lbfast._threads import map_on_threads, map_slices, usable_cores


cdef enum:
    FREE_SHIFTS = 400     # that insertion may make: about the cost of setting up a pass over the buckets
    SHIFTS_FOR_A_KEY = 6  # and so many more for each key that it has placed
    BUCKETS = 256
    ONE_THREAD = 1 << 15  # keys that are not worth sharing out
    AHEAD = 12           # spans fetched from memory before they are read


cdef uint64_t[9] KEPT_BYTES  # the masks for a key's first bytes
KEPT_BYTES = [int.from_bytes(bytes([255] * count).ljust(8, b"\0"), "big") for count in range(9)]


cdef inline uint64_t key_of(
    const uint8_t[::1] text, Py_ssize_t begin, Py_ssize_t size, Py_ssize_t depth
) noexcept nogil:
    """A span's eight bytes from `depth`, padded with zeros."""
    cdef Py_ssize_t at = begin + depth, left = min(max(size - depth, 0), 8)
    cdef uint64_t key = 0
    if at + 8 <= text.shape[0]:
        memcpy(&key, &text[at], 8)
    elif left:
        memcpy(&key, &text[at], left)
    return big_endian(key) & KEPT_BYTES[left]


cdef bint insertion_sort(uint64_t* keys, uint32_t* items, Py_ssize_t size) noexcept nogil:
    """False if it gives up, because keys are far from their places. Equal keys are still in order."""
    cdef Py_ssize_t i, to, shifts = 0
    cdef uint64_t key
    cdef uint32_t item
    for i in range(1, size):
        key, item, to = keys[i], items[i], i
        while to and keys[to - 1] > key:
            keys[to], items[to] = keys[to - 1], items[to - 1]
            to -= 1
        keys[to], items[to] = key, item
        shifts += i - to
        if shifts > FREE_SHIFTS + SHIFTS_FOR_A_KEY * i:
            return False
    return True


@cython.final
cdef class Sorter:
    """Sorts `items` by `keys`, in place. Threads work on ranges that do not overlap."""

    cdef uint64_t[::1] keys, spare_keys
    cdef uint32_t[::1] items, spare_items

    # For spans, whose keys are eight of their bytes at a time:
    cdef const uint8_t[::1] text
    cdef const uint32_t[::1] begin, size
    cdef uint8_t[::1] repeats  # by position: the span equals the one before it

    def __init__(self, keys, items):
        self.keys, self.items = keys, items
        self.spare_keys, self.spare_items = np.empty_like(keys), np.empty_like(items)

    cdef bint scatter(self, Py_ssize_t start, Py_ssize_t size, uint32_t* ends) noexcept nogil:
        """Order a range by its highest differing byte, and set where each bucket ends.

        False means that there are no buckets, because the range is now sorted.
        """
        cdef uint64_t* keys = &self.keys[start]
        cdef uint32_t* items = &self.items[start]
        cdef uint64_t* spare_keys = &self.spare_keys[start]
        cdef uint32_t* spare_items = &self.spare_items[start]
        cdef uint64_t differing = 0
        cdef Py_ssize_t i, run, to
        if insertion_sort(keys, items, size):
            return False
        for i in range(1, size):
            differing |= keys[i] ^ keys[0]
        cdef int bucket, shift = max(highest_bit(differing) - 7, 0)
        memset(ends, 0, (BUCKETS + 1) * sizeof(uint32_t))
        i = 0
        while i < size:  # by runs, which are long in a list that is nearly sorted
            bucket, run = keys[i] >> shift & 255, i
            while i < size and keys[i] >> shift & 255 == bucket:
                i += 1
            ends[bucket + 1] += i - run
        for bucket in range(BUCKETS):
            ends[bucket + 1] += ends[bucket]
        i = 0
        while i < size:
            bucket = keys[i] >> shift & 255
            to = ends[bucket]
            while i < size and keys[i] >> shift & 255 == bucket:
                spare_keys[to], spare_items[to] = keys[i], items[i]
                i, to = i + 1, to + 1
            ends[bucket] = to
        memcpy(keys, spare_keys, size * sizeof(uint64_t))
        memcpy(items, spare_items, size * sizeof(uint32_t))
        return True

    cdef int sort(self, Py_ssize_t start, Py_ssize_t size, int64_t* steps) except -1 nogil:
        cdef uint32_t[BUCKETS + 1] ends
        cdef uint32_t done = 0
        cdef int bucket
        spend(steps, 4 * size)
        if self.scatter(start, size, ends):
            for bucket in range(BUCKETS):
                if ends[bucket] > done + 1:
                    self.sort(start + done, ends[bucket] - done, steps)
                done = ends[bucket]
        return 0

    def cut(self, span):
        """The buckets of a range (start, stop), after one pass over it."""
        cdef Py_ssize_t start = span[0], stop = span[1]
        cdef uint32_t[BUCKETS + 1] ends
        cdef bint scattered
        with nogil:
            scattered = self.scatter(start, stop - start, ends)
        if scattered:
            edges = sorted({start, *[start + ends[bucket] for bucket in range(BUCKETS)]})
        else:  # any cut between different keys will do
            keys = np.asarray(self.keys)[start:stop]
            edges = sorted({stop, *(start + np.searchsorted(keys, keys[::ONE_THREAD])).tolist()})
        return list(zip(edges, edges[1:]))

    def shared_out(self):
        """Tasks of about the same size. Each is a list of ranges that can be sorted apart."""
        cdef Py_ssize_t count = self.keys.shape[0]
        small, large = [], [(0, count)] * (count > 0)
        if count <= ONE_THREAD:
            return [large]
        cdef Py_ssize_t tasks = 4 * usable_cores(), fair = max(count // tasks, <Py_ssize_t>ONE_THREAD)
        for _ in range(3):
            small += [span for span in large if span[1] - span[0] <= fair]
            large = sum(map_on_threads(self.cut, [span for span in large if span[1] - span[0] > fair]), [])
        spans = sorted(small + large, key=lambda span: span[0] - span[1])
        return [spans[nth::tasks] for nth in range(tasks)]

    def finish_keys(self, spans):
        cdef Py_ssize_t start, stop
        cdef int64_t steps = 0
        for start, stop in spans:
            with nogil:
                self.sort(start, stop - start, &steps)

    cdef void read_keys(self, Py_ssize_t start, Py_ssize_t stop, uint32_t depth) noexcept nogil:
        cdef Py_ssize_t i
        for i in range(start, stop):
            prefetch(&self.text[self.begin[self.items[min(i + AHEAD, stop - 1)]]])
            self.keys[i] = key_of(self.text, self.begin[self.items[i]], self.size[self.items[i]], depth)

    def first_keys(self, Py_ssize_t start, Py_ssize_t stop):
        with nogil:
            self.read_keys(start, stop, 0)

    cdef int sort_spans(
        self, Py_ssize_t start, Py_ssize_t stop, uint32_t depth, int64_t* steps
    ) except -1 nogil:
        """Sort spans that agree on their first `depth` bytes, and whose keys are the next eight."""
        cdef Py_ssize_t run
        cdef uint64_t key
        self.sort(start, stop - start, steps)
        while start < stop:
            key, run = self.keys[start], start + 1
            while run < stop and self.keys[run] == key:
                run += 1
            if run > start + 1 and key & 255:
                self.read_keys(start, run, depth + 8)
                self.sort_spans(start, run, depth + 8, steps)
            elif run > start + 1:
                memset(&self.repeats[start + 1], 1, run - start - 1)
            start = run
        return 0

    def finish_spans(self, spans):
        cdef Py_ssize_t start, stop
        cdef int64_t steps = 0
        for start, stop in spans:
            with nogil:
                self.sort_spans(start, stop, 0, &steps)


def sort_by_key(keys, items):
    """Sort both arrays in place by `keys`."""
    sorter = Sorter(keys, items)
    map_on_threads(sorter.finish_keys, sorter.shared_out())


cdef bint is_rising(
    const uint8_t[::1] text, const uint32_t[::1] begin, const uint32_t[::1] size, const uint32_t[::1] order
) noexcept:
    """Whether each span comes after the one before. Two keys tell most apart, with no branch on sizes."""
    cdef Py_ssize_t i, span, last = 0
    cdef uint64_t high, low, last_high = 0, last_low = 0
    cdef int difference
    with nogil:
        for i in range(order.shape[0]):
            span = order[i]
            high, low = key_of(text, begin[span], size[span], 0), key_of(text, begin[span], size[span], 8)
            if (high < last_high) | (high == last_high) & (low <= last_low):
                difference = memcmp(&text[begin[last]], &text[begin[span]], min(size[last], size[span]))
                if difference > 0 if difference else size[last] >= size[span]:
                    return False
            last, last_high, last_low = span, high, low
    return True


cdef filled_spans(const uint32_t[::1] size):
    numbers = np.empty(size.shape[0], np.uint32)
    cdef uint32_t[::1] number = numbers
    cdef Py_ssize_t i, count = 0
    with nogil:
        for i in range(size.shape[0]):
            number[count] = i
            count += size[i] > 0
    return numbers[:count]


def span_order(text, begin, size):
    """The order that sorts the spans text[begin[i]:][:size[i]], none of which holds a zero byte; and for
    each position in that order, whether its span repeats the one before. Empty spans are left out.
    """
    order = filled_spans(size)
    repeats = np.zeros(len(order), np.uint8)
    cdef Sorter sorter
    if not is_rising(text, begin, size, order):
        sorter = Sorter(np.empty(len(order), np.uint64), order)
        sorter.text, sorter.begin, sorter.size, sorter.repeats = text, begin, size, repeats
        map_slices(sorter.first_keys, len(order))
        map_on_threads(sorter.finish_spans, sorter.shared_out())
    return order, repeats.view(bool)
