"""Finds two-word chains by comparing masks.

Two words that cover n letters share the letter where they meet, so their sizes add up to more than n. With
the fullest words first, each word need be compared with only the first few.
"""

from libc.stdint cimport uint8_t, uint32_t, uint64_t
from libc.string cimport memset

from lbfast._native cimport count_bits, covering, lowest_bit
from lbfast.boxed._table cimport MAX_LETTERS


cdef struct Word:
    uint64_t mask
    uint32_t nth          # among the words that fit
    uint8_t first, last
    uint8_t size          # letters in the mask


cdef struct Lineup:                        # some words, fullest first
    Word* words
    uint32_t* low_masks                    # their 32 commonest letters, which compare eight at a time
    uint32_t[MAX_LETTERS + 2] at_least     # how many have each size or more


cdef inline void line_up(
    Lineup* out, const uint64_t* masks, const uint8_t* ends, const uint32_t* places, uint32_t start, uint32_t stop
) noexcept nogil:
    cdef uint32_t[MAX_LETTERS + 2] cursor
    cdef uint32_t nth, place, to, total = 0
    cdef int size
    memset(cursor, 0, sizeof(cursor))
    for nth in range(start, stop):
        cursor[count_bits(masks[places[nth]])] += 1
    for size in range(MAX_LETTERS + 1, -1, -1):
        total += cursor[size]
        out.at_least[size], cursor[size] = total, total - cursor[size]
    for nth in range(start, stop):
        place = places[nth]
        size = count_bits(masks[place])
        to = cursor[size]
        cursor[size] += 1
        out.words[to] = Word(masks[place], nth, ends[2 * <size_t>place], ends[2 * <size_t>place + 1], size)
        out.low_masks[to] = <uint32_t>masks[place]


cdef inline Py_ssize_t next_partner(
    const Lineup* lineup, Py_ssize_t at, Py_ssize_t stop, const Word* lead, uint64_t letters
) noexcept nogil:
    """The first word from `at` that makes a chain with `lead`, before or after it; or `stop`."""
    cdef uint64_t needed = letters ^ lead.mask
    cdef uint32_t likely
    cdef const Word* other
    while at < stop:
        likely = covering(lineup.low_masks + at, <uint32_t>needed)
        while likely and at + lowest_bit(likely) < stop:
            other = &lineup.words[at + lowest_bit(likely)]
            if (lead.last == other.first) | (other.last == lead.first) and not needed & ~other.mask:
                return at + lowest_bit(likely)
            likely &= likely - 1
        at += 8
    return stop
