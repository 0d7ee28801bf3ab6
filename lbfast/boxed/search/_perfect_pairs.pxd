"""Shortcut: looks up the *perfect* pairs, which repeat only the letter that links their words.

No pair is shorter, and a box with thousands of words nearly always has one. Take the link out of the second
word, and its letters are exactly those that the first word lacks. So a table has, for each set of letters,
the links after which some word adds just that set; and each first word needs one look-up.

The table is hashed, so a mark in it may be another set's. The few words that pass are then checked.
"""

from libc.stdint cimport uint8_t, uint16_t, uint32_t, uint64_t
from libc.string cimport memset

from lbfast._native._bits cimport bit, count_bits
from lbfast._native._shortcuts cimport switches, thresholds
from lbfast.boxed.index._planes cimport Record
from lbfast.boxed.search._leads cimport filter_for_pairs, find_leads
from lbfast.boxed.search._scratch cimport Search
from lbfast.boxed.search._search cimport DECLINED, as_numbers, word_at


cdef enum:
    SLOT_BITS = 13
    MOST_CHECKS = 16  # after so many false marks, another method is faster


cdef inline uint32_t slot_of(uint64_t mask) noexcept nogil:
    """Fibonacci hashing: the top bits of a product with 2**64 over the golden ratio."""
    return mask * <uint64_t>0x9E3779B97F4A7C15 >> (64 - SLOT_BITS)


cdef inline bint has_no_repeat(const Record* word) noexcept nogil:
    return word.length == count_bits(word.mask)


cdef inline int best_perfect_pair(Search search) except -1 nogil:
    """The first in the alphabet. It declines if there is none, or if one word covers the box."""
    if not switches.perfect_pairs or search.position.covered:
        return DECLINED
    find_leads(search)
    cdef const Record* records = search.planes.records
    cdef uint64_t letters = search.position.box.letters
    cdef Py_ssize_t i, first, count = 0
    for i in range(search.lead_count):
        count += has_no_repeat(&records[search.leads[i]])
    if count < thresholds.perfect_pair_leads or records[search.leads[0]].mask == letters:
        return DECLINED
    filter_for_pairs(search)
    cdef uint32_t* openers = as_numbers(search.spare_room, search.fitting)
    count = likely_openers(search, openers)
    for _ in range(min(count, <Py_ssize_t>MOST_CHECKS)):
        first = 0
        for i in range(count):
            first = i if records[openers[i]].word < records[openers[first]].word else first
        if finish_perfectly(search, openers[first]):
            return 2
        count -= 1
        openers[first] = openers[count]
    return DECLINED


cdef inline Py_ssize_t likely_openers(Search search, uint32_t* openers) noexcept nogil:
    """Write the place of every word that opens a perfect pair, and of a few others. Returns how many."""
    cdef uint16_t[1 << SLOT_BITS] links  # a bit for each letter, modulo 16
    cdef const Record* records = search.planes.records
    cdef const uint32_t* places = search.places
    cdef const Record* word
    cdef uint64_t letters = search.position.box.letters
    cdef Py_ssize_t i, kept = 0, count = 0
    memset(links, 0, sizeof(links))
    for i in range(search.fitting):
        openers[kept] = places[i]
        kept += has_no_repeat(&records[places[i]])
    for i in range(kept):
        word = &records[openers[i]]
        links[slot_of(word.mask ^ bit(word.first & 63))] |= 1 << (word.first & 15)
    for i in range(kept):
        word, openers[count] = &records[openers[i]], openers[i]
        count += links[slot_of(letters ^ word.mask)] >> (word.last & 15) & 1
    return count


cdef inline bint finish_perfectly(Search search, uint32_t opener) noexcept nogil:
    """Put the opener's first perfect pair in `search.chain`, if it has one. Its partners lie side by side."""
    cdef const Record* records = search.planes.records
    cdef const Record* word
    cdef uint8_t link = records[opener].last
    cdef uint64_t mask = search.position.box.letters ^ records[opener].mask ^ bit(link & 63)
    cdef Py_ssize_t middle, at = 0, stop = search.fitting
    cdef bint is_found = False
    while at < stop:  # the words that fit come by falling mask
        middle = (at + stop) >> 1
        if records[search.places[middle]].mask > mask:
            at = middle + 1
        else:
            stop = middle
    while at < search.fitting and records[search.places[at]].mask == mask:
        word = &records[search.places[at]]
        if word.first == link and has_no_repeat(word) and not (is_found and word.word > search.chain[1]):
            is_found, search.chain[1] = True, word_at(search, search.places[at])
        at += 1
    search.chain[0] = word_at(search, opener)
    return is_found
