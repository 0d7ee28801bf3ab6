"""Shortcut: lists the chains of one or two words by comparing masks, a group at a time.

Two words that cover n letters share the letter where they meet, so one of them has more than n / 2 letters.
Few words are that *long*, and only those need to be compared with the others. The work is still quadratic,
so it has a budget.
"""

from libc.stdint cimport int64_t, uint32_t, uint64_t

from lbfast._native._bits cimport bit, count_bits, covering, highest_bit, lowest_bit
from lbfast._native._ordering cimport in_order
from lbfast._native._shortcuts cimport switches, thresholds
from lbfast.boxed.index._planes cimport Record
from lbfast.boxed.search._leads cimport find_leads, keep_leads_with
from lbfast.boxed.search._order cimport Preference, Standing, consider, last_standing
from lbfast.boxed.search._search cimport DECLINED, Search, as_numbers, filter_group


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
    Py_ssize_t budget      # comparisons left
    Py_ssize_t wanted, found
    uint32_t[2 * MOST_PAIRS + 4] pairs  # places; one word is listed as a pair with itself


cdef inline int any_by_pairs(Search search) except -1 nogil:
    cdef Pairing pairing
    cdef int length = list_pairs(search, &pairing, 1, thresholds.any_pair_budget)
    if length != DECLINED:
        search.chain[0], search.chain[1] = paired_word(search, &pairing, 0), paired_word(search, &pairing, 1)
    return length


cdef inline int best_by_pairs(Search search, Preference prefer) except -1 nogil:
    cdef Pairing pairing
    cdef Standing best = last_standing()
    cdef Py_ssize_t i
    cdef uint32_t first, second
    cdef int length = list_every_pair(search, &pairing, thresholds.best_pair_budget)
    for i in range(0 if length == DECLINED else pairing.found):
        first, second = paired_word(search, &pairing, 2 * i), paired_word(search, &pairing, 2 * i + 1)
        consider(&best, search.planes.store, prefer, first, second)
    search.chain[0], search.chain[1] = best.words[0], best.words[1]
    return length


cdef inline int64_t count_by_pairs(Search search) except -1 nogil:
    """A pair of two long words is listed twice, once by each."""
    cdef Pairing pairing
    cdef Py_ssize_t i, twice = 0
    cdef const Record* first
    cdef const Record* second
    if list_every_pair(search, &pairing, thresholds.best_pair_budget) == DECLINED:
        return DECLINED
    for i in range(pairing.found):
        first, second = &pairing.records[pairing.pairs[2 * i]], &pairing.records[pairing.pairs[2 * i + 1]]
        if first != second:
            twice += is_long(first.mask, pairing.letters) & is_long(second.mask, pairing.letters)
    return pairing.found - twice // 2


cdef inline int keep_paired_words(Search search) except -1 nogil:
    """Leave only the words of minimal chains as the ones that fit, which makes the table's work small."""
    cdef Pairing pairing
    if list_every_pair(search, &pairing, thresholds.all_pairs_budget) == DECLINED:
        return DECLINED
    cdef Py_ssize_t i, listed = 2 * pairing.found
    cdef const uint32_t* places = in_order(pairing.pairs, as_numbers(search.spare_room, listed), listed)
    search.fitting = search.unfiltered = 0
    for i in range(listed):
        search.places[search.fitting] = places[i]
        search.fitting += not i or places[i] != places[i - 1]
    return 0


cdef inline uint32_t paired_word(Search search, const Pairing* pairing, Py_ssize_t nth) noexcept nogil:
    return min(<Py_ssize_t>pairing.records[pairing.pairs[nth]].word, search.planes.store.count - 1)


cdef inline int list_every_pair(Search search, Pairing* pairing, Py_ssize_t budget) except -1 nogil:
    cdef int length = list_pairs(search, pairing, min(thresholds.listed_pairs, MOST_PAIRS), budget)
    return length if length != DECLINED and may_go_on(pairing) else DECLINED


cdef inline bint may_go_on(const Pairing* pairing) noexcept nogil:
    return pairing.found < pairing.wanted and pairing.budget >= 0


cdef inline int list_pairs(
    Search search, Pairing* pairing, Py_ssize_t wanted, Py_ssize_t budget
) except -1 nogil:
    """List about as many minimal chains as are `wanted`, and return their length if that is 1 or 2."""
    cdef Candidates group, leads
    cdef Py_ssize_t i, before
    cdef uint64_t letter
    if not switches.pairs or search.position.covered:
        return DECLINED
    pairing.records, pairing.letters = search.planes.records, search.position.box.letters
    pairing.wanted, pairing.found, pairing.budget = wanted, 0, budget
    find_leads(search)
    cdef uint32_t* spare = as_numbers(search.spare_room, 2 * search.lead_count)
    leads = as_candidates(pairing, search.leads, search.lead_count, spare)
    for i in range(leads.long_count):
        if pairing.records[leads.long_places[i]].mask == pairing.letters and may_go_on(pairing):
            add_pair(pairing, leads.long_places[i], leads.long_places[i])
    if pairing.found:
        return 1
    pair_up(pairing, &leads, &leads)
    while search.lead_count and search.unfiltered and may_go_on(pairing):
        before, letter = search.fitting, bit(highest_bit(search.unfiltered))
        filter_group(search)
        spare = as_numbers(search.spare_room, 2 * (search.lead_count + search.fitting - before))
        leads = as_candidates(pairing, search.leads, search.lead_count, spare)
        spare += 2 * leads.count
        group = as_candidates(pairing, search.places + before, search.fitting - before, spare)
        pair_up(pairing, &leads, &group)
        pair_up(pairing, &group, &leads)
        keep_leads_with(search, letter)
    if not pairing.found and may_go_on(pairing):
        search.fewest = 3
    return 2 if pairing.found else DECLINED


cdef inline bint is_long(uint64_t mask, uint64_t letters) noexcept nogil:
    return <size_t>count_bits(letters) // 2 < <size_t>count_bits(mask)  # unsigned, so it is just a carry


cdef inline Candidates as_candidates(
    const Pairing* pairing, uint32_t* places, Py_ssize_t count, uint32_t* spare
) noexcept nogil:
    """Gather the words' masks, and pick out the long words. `spare` has room for twice the `places`."""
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


cdef inline void add_pair(Pairing* pairing, uint32_t first, uint32_t second) noexcept nogil:
    pairing.pairs[2 * pairing.found], pairing.pairs[2 * pairing.found + 1] = first, second
    pairing.found += 1


cdef inline void pair_up(Pairing* pairing, const Candidates* some, const Candidates* others) noexcept nogil:
    """List the chains of a long word of `some` and one of `others`."""
    cdef Py_ssize_t i, comparisons = some.long_count * others.count
    if pairing.wanted > 1 and comparisons > pairing.budget:  # it would run out, so it does not begin
        pairing.budget -= comparisons
    for i in range(some.long_count):
        if not may_go_on(pairing):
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
                    add_pair(pairing, place, other_place)
                if other.last == word.first:
                    add_pair(pairing, other_place, place)
                if pairing.found >= pairing.wanted:
                    return
        at += 32
