"""Finds two-word chains by comparing masks.

Two words that cover n letters share the letter where they meet, so one of them has more than n / 2. Few
words are that *long*, and only those need to be compared with the others.
"""

from libc.stdint cimport uint8_t, uint32_t, uint64_t

from lbfast._native cimport count_bits, covering, lowest_bit


cdef struct Lineup:      # some of the words that fit
    uint32_t* places
    uint32_t* low_masks  # their 32 commonest letters, which compare many at a time
    Py_ssize_t count


cdef struct Pairing:
    const uint64_t* masks  # by place
    const uint8_t* ends    # by place: the first letter, then the last
    uint64_t letters       # of the box


cdef inline Py_ssize_t pick_long(const Pairing* box, Lineup* words, uint32_t* long_places) noexcept nogil:
    """Fill in the low masks, list the long words, and return how many they are."""
    cdef Py_ssize_t i, count = 0
    cdef int half = count_bits(box.letters) // 2
    cdef uint32_t place
    cdef uint64_t mask
    for i in range(words.count):
        place = words.places[i]
        mask = box.masks[place]
        words.low_masks[i], long_places[count] = <uint32_t>mask, place
        count += count_bits(mask) > half
    return count


cdef inline Py_ssize_t keep_having(
    const Pairing* box, uint64_t letter, uint32_t* places, Py_ssize_t count
) noexcept nogil:
    """Drop the places whose word lacks `letter`, and return how many are left."""
    cdef Py_ssize_t i, kept = 0
    cdef uint32_t place
    for i in range(count):
        place = places[kept] = places[i]
        kept += box.masks[place] & letter != 0
    return kept


cdef inline bint follows(const Pairing* box, size_t before, size_t after) noexcept nogil:
    return box.ends[2 * before + 1] == box.ends[2 * after]


cdef inline Py_ssize_t next_partner(
    const Pairing* box, uint32_t word, const Lineup* others, Py_ssize_t at
) noexcept nogil:
    """The first of `others` from `at` that makes a chain with `word`, before or after it; or their count."""
    cdef uint64_t needed = box.letters ^ box.masks[word]
    cdef uint32_t likely, other
    while at < others.count:
        likely = covering(others.low_masks + at, <uint32_t>needed)
        while likely and at + lowest_bit(likely) < others.count:
            other = others.places[at + lowest_bit(likely)]
            if follows(box, word, other) | follows(box, other, word) and not needed & ~box.masks[other]:
                return at + lowest_bit(likely)
            likely &= likely - 1
        at += 32
    return others.count
