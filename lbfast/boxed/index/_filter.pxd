"""Finds the words of one group that fit a box, from the planes that _planes.pyx describes."""

from libc.stdint cimport uint8_t, uint32_t, uint64_t
from libc.string cimport memset

from lbfast._native._bits cimport (
    Vector, bit, count_bits, highest_bit, load, prefetch, store, take_lowest, vector_or, vector_without,
)
from lbfast._native._bounds cimport MAX_BOX_LETTERS
from lbfast.boxed.index._planes cimport BLOCK, LANES, MAX_INDEX_LETTERS, Planes, Record
from lbfast.boxed.index._sides cimport Sides


cdef enum:
    BLOCKS_AT_ONCE = 64  # to filter
    TOGETHER = 4   # planes read in one pass over those blocks
    SLACK = 32     # entries past the end of a list that may be written or read
    MAX_PLANES = TOGETHER + MAX_INDEX_LETTERS + MAX_BOX_LETTERS * MAX_BOX_LETTERS // 2


cdef struct Filter:
    int[MAX_PLANES] banned                 # x * letters + y for each plane that rules a word out, by rising x
    int[MAX_INDEX_LETTERS] banned_up_to    # by group: how many of those have x up to it
    uint64_t absent                        # letters
    const Record* records

    const uint64_t* forbidden[MAX_PLANES]  # for one group: those of the planes that it has, then padding
    int planes
    const uint64_t* shared                 # by block of the group
    uint32_t first_place


cdef inline void set_box(Filter* out, const Sides* box, Planes planes) noexcept nogil:
    cdef uint64_t[MAX_BOX_LETTERS] on_side
    cdef uint8_t[MAX_INDEX_LETTERS] side_of
    cdef uint64_t mates
    cdef int i, x, count = 0, width = planes.letters
    for i in range(box.count):
        on_side[box.side[i]], side_of[box.letter[i]] = 0, box.side[i]
    for x in range(highest_bit(box.letters) + 1):
        if box.letters >> x & 1:
            mates = on_side[side_of[x]]
            on_side[side_of[x]] |= bit(x)
        else:
            mates = bit(x)
        while mates:
            out.banned[count] = x * width + take_lowest(&mates)
            count += 1
        out.banned_up_to[x] = count
    out.absent, out.records = ~box.letters, planes.records


cdef inline void set_group(Filter* out, Planes planes, int group, bint no_short_words) noexcept nogil:
    cdef const uint32_t* plane_at = &planes.plane_at[group * planes.letters * planes.letters]
    cdef const uint64_t* bits = &planes.bits[0]
    cdef Py_ssize_t block = planes.first_block[group]
    cdef int i, count = 1
    cdef uint32_t offset
    out.forbidden[0] = &planes.unusable[(no_short_words * planes.shared.shape[0] + block) * LANES]
    for i in range(out.banned_up_to[group]):
        offset = plane_at[out.banned[i]]
        out.forbidden[count] = bits + offset
        count += offset != 0
    for i in range(TOGETHER - 1):
        out.forbidden[count + i] = out.forbidden[0]
    out.planes, out.shared, out.first_place = count, &planes.shared[block], block * BLOCK


cdef inline Vector set_in_any(const uint64_t** planes, size_t lane) noexcept nogil:
    """One block of TOGETHER planes, ORed."""
    cdef Vector first_two = vector_or(load(planes[0] + lane), load(planes[1] + lane))
    return vector_or(first_two, vector_or(load(planes[2] + lane), load(planes[3] + lane)))


cdef inline Py_ssize_t filter_run(
    Filter* rule, Py_ssize_t start, Py_ssize_t stop, uint32_t* places
) noexcept nogil:
    """Write the places of the words that fit in up to BLOCKS_AT_ONCE blocks, and return how many.

    Each loop writes every item and advances its index only for those it wants, so it has no branch. Most of
    the remaining time is spent waiting for memory. So each plane is read in order, and each word's record
    is prefetched as soon as its place is known.
    """
    cdef uint32_t[BLOCKS_AT_ONCE] live  # the first lane of each block whose shared letters are all in the box
    cdef uint64_t[BLOCKS_AT_ONCE * LANES] fitting
    cdef uint32_t[BLOCKS_AT_ONCE * LANES] filled
    cdef Py_ssize_t i, k, at, alive = 0, lanes = 0, count = 0
    cdef const Record* records = rule.records
    cdef Vector ruled_out
    cdef uint64_t words
    cdef uint32_t base, place
    for i in range(start, stop):
        live[alive] = i * LANES
        alive += not rule.shared[i] & rule.absent
    memset(fitting, 255, alive * LANES * sizeof(uint64_t))
    for k in range((rule.planes + TOGETHER - 1) // TOGETHER):
        for i in range(alive):
            ruled_out = set_in_any(rule.forbidden + k * TOGETHER, live[i])
            store(&fitting[i * LANES], vector_without(ruled_out, load(&fitting[i * LANES])))
    for i in range(alive * LANES):
        filled[lanes] = i
        lanes += fitting[i] != 0
    for i in range(lanes):
        words = fitting[filled[i]]
        base = rule.first_place + (live[filled[i] // LANES] + filled[i] % LANES) * 64
        at = count
        count += count_bits(words)
        while at < count:  # four at a time, as a mispredicted branch costs more than three spare writes
            for k in range(4):
                place = places[at + k] = base + take_lowest(&words)
                prefetch(records + place)
            at += 4
    return count
