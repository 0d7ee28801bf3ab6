"""Lists chains of two words by comparing masks.

Two words that cover n letters share the letter where they meet, so one of them has more than n / 2. Few
words are that *long*, and only those need to be compared with the others.
"""

from libc.stdint cimport uint32_t, uint64_t

from lbfast._native._bits cimport count_bits, covering, lowest_bit
from lbfast.boxed.index._planes cimport Record


cdef enum:
    MOST_PAIRS = 1024
    COST_OF_A_MATCH = 32   # in comparisons


cdef struct Candidates:    # some of the words that fit, by place
    uint32_t* places
    uint32_t* low_masks    # their 32 commonest letters, which compare many at a time
    uint32_t* long_places
    Py_ssize_t count, long_count


cdef struct Pairing:
    const Record* records
    uint64_t letters       # of the box
    Py_ssize_t budget      # comparisons left; below 0, the list is not whole
    Py_ssize_t wanted      # pairs, still
    Py_ssize_t found
    uint32_t[2 * MOST_PAIRS + 4] pairs  # places; a pair of long words can be here twice


cdef inline bint is_long(uint64_t mask, uint64_t letters) noexcept nogil:
    return <size_t>count_bits(letters) // 2 < <size_t>count_bits(mask)  # unsigned, so it is just a carry


cdef inline Candidates sized_up(
    const Pairing* pairing, uint32_t* places, Py_ssize_t count, uint32_t* spare
) noexcept nogil:
    """`spare` has room for twice the `places`, and some slack."""
    cdef Candidates words = Candidates(places, spare, spare + count, count, 0)
    cdef Py_ssize_t i, long_count = 0
    cdef const Record* records = pairing.records
    cdef uint32_t place
    cdef uint64_t mask, letters = pairing.letters
    for i in range(count):
        place = places[i]
        mask = records[place].mask
        words.low_masks[i], words.long_places[long_count] = <uint32_t>mask, place
        long_count += is_long(mask, letters)
    words.long_count = long_count
    return words


cdef inline Py_ssize_t keep_having(
    const Record* records, uint64_t letter, uint32_t* places, Py_ssize_t count
) noexcept nogil:
    """Drop the places whose word lacks `letter`, and return how many are left."""
    cdef Py_ssize_t i, kept = 0
    cdef uint32_t place
    for i in range(count):
        place = places[kept] = places[i]
        kept += records[place].mask & letter != 0
    return kept


cdef inline Py_ssize_t pick_thrifty(
    const Record* records, uint64_t letters, const uint32_t* places, Py_ssize_t count, uint32_t* picked
) noexcept nogil:
    """Copy the places of the words that repeat no letter or cover the box alone, and return how many."""
    cdef Py_ssize_t i, kept = 0
    cdef const Record* record
    for i in range(count):
        record, picked[kept] = &records[places[i]], places[i]
        kept += (record.length == count_bits(record.mask)) | (record.mask == letters)
    return kept


cdef inline bint list_singles(Pairing* pairing, const Candidates* words) noexcept nogil:
    """List each word that covers the box alone, as a pair with itself."""
    cdef Py_ssize_t i
    for i in range(words.long_count):
        if pairing.records[words.long_places[i]].mask == pairing.letters and pairing.wanted > 0:
            note(pairing, words.long_places[i], words.long_places[i])
    return pairing.found > 0


cdef inline void note(Pairing* pairing, uint32_t first, uint32_t second) noexcept nogil:
    pairing.pairs[2 * pairing.found], pairing.pairs[2 * pairing.found + 1] = first, second
    pairing.found += 1
    pairing.wanted -= 1
    if pairing.found >= MOST_PAIRS:
        pairing.wanted, pairing.budget = 0, -1


cdef inline Py_ssize_t count_listed(const Pairing* pairing) noexcept nogil:
    """How many different chains a whole list holds. Each of two long words has listed the other."""
    cdef Py_ssize_t i, twice = 0
    cdef const Record* first
    cdef const Record* second
    for i in range(pairing.found):
        first, second = &pairing.records[pairing.pairs[2 * i]], &pairing.records[pairing.pairs[2 * i + 1]]
        if first != second:
            twice += is_long(first.mask, pairing.letters) & is_long(second.mask, pairing.letters)
    return pairing.found - twice // 2


cdef inline void pair_up(Pairing* pairing, const Candidates* some, const Candidates* others) noexcept nogil:
    """List the chains of a long word of `some` and one of `others`."""
    cdef Py_ssize_t i
    if pairing.wanted > 1 and some.long_count * others.count > pairing.budget:
        pairing.budget = -1
    for i in range(some.long_count):
        if pairing.budget < 0 or pairing.wanted <= 0:
            return
        pairing.budget -= others.count
        list_partners(pairing, some.long_places[i], others)


cdef inline void list_partners(Pairing* pairing, uint32_t place, const Candidates* others) noexcept nogil:
    """List the chains of the word at `place` and one of `others`, before or after it."""
    cdef const Record* word = &pairing.records[place]
    cdef const Record* other
    cdef uint64_t needed = pairing.letters ^ word.mask
    cdef uint32_t likely, other_place
    cdef Py_ssize_t at = 0, count = others.count
    cdef const uint32_t* low_masks = others.low_masks
    while at < count:
        likely = covering(low_masks + at, <uint32_t>needed)
        while likely and at + lowest_bit(likely) < count:
            other_place = others.places[at + lowest_bit(likely)]
            other, likely = &pairing.records[other_place], likely & (likely - 1)
            pairing.budget -= COST_OF_A_MATCH
            if (word.last == other.first) | (other.last == word.first) and not needed & ~other.mask:
                if word.last == other.first:
                    note(pairing, place, other_place)
                if other.last == word.first:
                    note(pairing, other_place, place)
                if pairing.wanted <= 0:
                    return
        at += 32
