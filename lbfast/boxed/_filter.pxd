"""Finds the words of one group that fit a box, from the planes that _planes.pyx describes."""

from libc.stdint cimport int64_t, uint32_t, uint64_t

from lbfast._native cimport bit, clear_in_all, count_bits, lowest_bit, take_lowest
from lbfast.boxed._planes cimport BLOCK, LANES, MAX_INDEX_LETTERS, Planes
from lbfast.boxed._sides cimport Sides
from lbfast.boxed._table cimport MAX_LETTERS


cdef enum:
    RUN = 64    # blocks filtered at a time
    SLACK = 32  # entries past the end of a list that may be written or read
    MAX_PLANES = 1 + MAX_INDEX_LETTERS + MAX_LETTERS * MAX_LETTERS // 2


cdef struct Filter:
    const uint64_t* forbidden[MAX_PLANES]  # the planes that rule a word out
    int planes
    uint64_t absent                        # letters
    const uint64_t* shared                 # by block of the group
    uint32_t first_place


cdef inline void set_filter(
    Filter* out, Planes planes, const Sides* box, int group, bint no_short_words
) noexcept nogil:
    cdef const int64_t* plane_at = &planes.plane_at[group, 0, 0]
    cdef const uint64_t* bits = &planes.bits[0]
    cdef uint64_t absent = ~box.letters & (bit(group) - 1)
    cdef int i, j, count = 1, width = planes.letters
    cdef int64_t offset
    out.forbidden[0] = &planes.unusable[<int>no_short_words, planes.first_block[group] * LANES]
    while absent:
        offset = plane_at[lowest_bit(absent) * (width + 1)]
        out.forbidden[count] = bits + offset
        count += offset != 0
        absent &= absent - 1
    for i in range(1, box.count):
        j = i - 1
        while j >= 0 and box.side[j] == box.side[i]:
            offset = plane_at[max(box.letter[i], box.letter[j]) * width + min(box.letter[i], box.letter[j])]
            out.forbidden[count] = bits + offset
            count += offset != 0
            j -= 1
    out.planes, out.absent = count, ~box.letters
    out.shared, out.first_place = &planes.shared[planes.first_block[group]], planes.first_block[group] * BLOCK


cdef inline Py_ssize_t filter_run(
    Filter* rule, Py_ssize_t start, Py_ssize_t stop, uint32_t* places
) noexcept nogil:
    """Write the places of the words that fit in up to RUN blocks, and return how many.

    Each loop writes every item and advances its index only for those it wants, so it has no branch.
    """
    cdef uint32_t[RUN] live
    cdef uint64_t[RUN * LANES] fitting
    cdef uint32_t[RUN * LANES] filled
    cdef Py_ssize_t i, at, alive = 0, lanes = 0, count = 0
    cdef uint64_t words
    cdef uint32_t base
    for i in range(start, stop):
        live[alive] = i
        alive += not rule.shared[i] & rule.absent
    for i in range(alive):
        clear_in_all(rule.forbidden, rule.planes, live[i] * LANES, &fitting[i * LANES])
    for i in range(alive * LANES):
        filled[lanes] = i
        lanes += fitting[i] != 0
    for i in range(lanes):
        words = fitting[filled[i]]
        base = rule.first_place + live[filled[i] // LANES] * BLOCK + filled[i] % LANES * 64
        at = count
        count += count_bits(words)
        while at < count:  # four at a time, as one wrong guess costs more than three spare writes
            places[at] = base + take_lowest(&words)
            places[at + 1] = base + take_lowest(&words)
            places[at + 2] = base + take_lowest(&words)
            places[at + 3] = base + take_lowest(&words)
            at += 4
    return count
