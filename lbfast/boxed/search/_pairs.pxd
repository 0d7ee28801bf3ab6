"""Shortcut: finds the chains of one or two words by comparing masks, a group at a time.

    for each word, and each other word:
        if they link, and have every letter between them: list them, or keep them if they are the best

1. Two words that cover n letters share the letter where they meet, so one of them has more than n / 2
   letters. Few words are that *long*, and only those are compared with the others.
2. One of the two has the box's rarest letter, so it is a lead (see _leads.pxd).
3. The others come by falling mask, so a word stops looking where their masks are too low to complete it.
   The filter stops there too.
4. Where only the best is wanted, each pair that is found rules out the words that are too heavy to beat it.

The work is still quadratic, so it has a budget.
"""

from cpython.pyport cimport PY_SSIZE_T_MAX
from libc.stdint cimport int64_t, uint8_t, uint32_t, uint64_t

from lbfast._native._bits cimport (
    COVERED, Vector, bit, count_bits, covering, equal8, highest_bit, load, lowest_bit, min8, repeated_byte,
    top_bits, vector_and, vector_or,
)
from lbfast._native._ordering cimport in_order
from lbfast._native._shortcuts cimport switches, thresholds
from lbfast.boxed.index._planes cimport Record
from lbfast.boxed.search._leads cimport find_leads, is_past_the_leads, keep_leads_with, lowest_partner
from lbfast.boxed.search._order cimport (
    COMMON, FIRST_FOUND, Ceiling, Preference, Standing, consider, heaviness, last_standing, most_for_partner,
    tighten,
)
from lbfast.boxed.search._scratch cimport Search
from lbfast.boxed.search._search cimport DECLINED, as_numbers, filter_group, word_at


cdef enum:
    MOST_PAIRS = 1024
    COST_OF_A_MATCH = 32   # in comparisons
    CANDIDATE_NUMBERS = 4  # of 32 bits, that Candidates takes for each word


cdef struct Candidates:    # some words of one group that fit, by falling mask
    uint32_t* places
    uint32_t* low_masks    # their 32 commonest letters, which compare many at a time
    uint32_t* long_places
    uint8_t* firsts
    uint8_t* lasts
    uint8_t* costs         # each word's grade or length, by what is preferred
    Py_ssize_t count, long_count


cdef struct Pairing:
    const Record* records
    uint64_t letters       # of the box
    Py_ssize_t budget      # comparisons left
    Py_ssize_t wanted, found
    Preference prefer      # with FIRST_FOUND the pairs are listed, and otherwise only the best is kept
    Standing best
    uint32_t[2 * MOST_PAIRS + 4] pairs  # places; one word is listed as a pair with itself


cdef inline int any_by_pairs(Search search) except -1 nogil:
    cdef Pairing pairing
    cdef int length = find_pairs(search, &pairing, FIRST_FOUND, 1, thresholds.any_pair_budget)
    if length != DECLINED:
        search.chain[0] = word_at(search, pairing.pairs[0])
        search.chain[1] = word_at(search, pairing.pairs[1])
    return length


cdef inline int best_by_pairs(Search search, Preference prefer) except -1 nogil:
    cdef Pairing pairing
    pairing.best = last_standing()
    cdef int length = find_pairs(search, &pairing, prefer, PY_SSIZE_T_MAX, thresholds.best_pair_budget)
    search.chain[0], search.chain[1] = pairing.best.words[0], pairing.best.words[1]
    return length if length != DECLINED and may_go_on(&pairing) else DECLINED


cdef inline int64_t count_by_pairs(Search search) except -1 nogil:
    """A pair of two long words is listed twice, once by each."""
    cdef Pairing pairing
    cdef Py_ssize_t i, twice = 0
    cdef const Record* first
    cdef const Record* second
    if list_every_pair(search, &pairing, thresholds.count_pairs_budget) == DECLINED:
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


cdef inline int list_every_pair(Search search, Pairing* pairing, Py_ssize_t budget) except -1 nogil:
    cdef Py_ssize_t wanted = min(thresholds.listed_pairs, MOST_PAIRS)
    cdef int length = find_pairs(search, pairing, FIRST_FOUND, wanted, budget)
    return length if length != DECLINED and may_go_on(pairing) else DECLINED


cdef inline bint may_go_on(const Pairing* pairing) noexcept nogil:
    return pairing.found < pairing.wanted and pairing.budget >= 0


cdef inline int find_pairs(
    Search search, Pairing* pairing, Preference prefer, Py_ssize_t wanted, Py_ssize_t budget
) except -1 nogil:
    """Find about as many minimal chains as are `wanted`, and return their length if that is 1 or 2."""
    cdef Candidates group, leads
    cdef Py_ssize_t i, before, added
    cdef uint64_t letter
    if not switches.pairs or search.position.covered or is_past_the_leads(search):
        return DECLINED
    pairing.records, pairing.letters = search.planes.records, search.position.box.letters
    pairing.prefer, pairing.wanted, pairing.found, pairing.budget = prefer, wanted, 0, budget
    find_leads(search)
    for i in range(search.lead_count):  # a word with every letter has the highest mask that can fit
        if pairing.records[search.leads[i]].mask != pairing.letters or not may_go_on(pairing):
            break
        add_pair(search, pairing, search.leads[i], search.leads[i])
    if pairing.found:
        return 1
    cdef uint32_t* spare = as_numbers(search.spare_room, CANDIDATE_NUMBERS * search.lead_count)
    leads = as_candidates(search, prefer, search.leads, search.lead_count, spare)
    pair_up(search, pairing, &leads, &leads)
    while search.lead_count and search.unfiltered and may_go_on(pairing):
        before, letter = search.fitting, bit(highest_bit(search.unfiltered))
        # Until there is a pair, the table may yet need every word.
        filter_group(search, lowest_partner(search, letter) if pairing.found else 0)
        added = search.fitting - before
        spare = as_numbers(search.spare_room, CANDIDATE_NUMBERS * (search.lead_count + added))
        leads = as_candidates(search, prefer, search.leads, search.lead_count, spare)
        spare += CANDIDATE_NUMBERS * search.lead_count
        group = as_candidates(search, prefer, search.places + before, added, spare)
        pair_up(search, pairing, &leads, &group)
        pair_up(search, pairing, &group, &leads)
        keep_leads_with(search, letter)
    if not pairing.found and may_go_on(pairing):
        search.fewest = 3
    return 2 if pairing.found else DECLINED


cdef inline bint is_long(uint64_t mask, uint64_t letters) noexcept nogil:
    return <size_t>count_bits(letters) // 2 < <size_t>count_bits(mask)  # unsigned, so it is just a carry


cdef inline Candidates as_candidates(
    Search search, Preference prefer, const uint32_t* places, Py_ssize_t count, uint32_t* spare
) noexcept nogil:
    """Gather the words that are light enough, and pick out the long ones."""
    cdef uint8_t* ends = <uint8_t*>(spare + 3 * count)
    cdef Candidates words = Candidates(
        spare, spare + count, spare + 2 * count, ends, ends + count, ends + 2 * count, 0, 0
    )
    cdef Py_ssize_t i, kept = 0, long_count = 0
    cdef const Record* records = search.planes.records
    cdef Record record
    cdef uint32_t place
    cdef uint64_t letters = search.position.box.letters
    cdef bint is_light
    cdef int most = search.ceiling.most
    for i in range(count):
        place = places[i]
        record = records[place]
        words.places[kept], words.low_masks[kept], words.long_places[long_count] = place, record.mask, place
        words.firsts[kept], words.lasts[kept] = record.first, record.last
        words.costs[kept] = record.grade if prefer == COMMON else record.length
        is_light = heaviness(&record, prefer) <= most
        kept += is_light
        long_count += is_light & is_long(record.mask, letters)
    words.count, words.long_count = kept, long_count
    return words


cdef inline void add_pair(Search search, Pairing* pairing, uint32_t first, uint32_t second) noexcept nogil:
    cdef const Record* records = pairing.records
    cdef Preference prefer = pairing.prefer
    cdef Ceiling* ceiling = &search.ceiling
    if prefer == FIRST_FOUND:
        pairing.pairs[2 * pairing.found], pairing.pairs[2 * pairing.found + 1] = first, second
    elif first == second or tighten(ceiling, search.planes, prefer, records + first, records + second):
        consider(&pairing.best, search.planes.store, prefer, word_at(search, first), word_at(search, second))
    pairing.found += 1


cdef inline void pair_up(
    Search search, Pairing* pairing, const Candidates* some, const Candidates* others
) noexcept nogil:
    """Find the chains of a long word of `some` and one of `others`."""
    cdef Py_ssize_t i, comparisons = some.long_count * others.count
    if not comparisons:
        return
    if pairing.prefer == FIRST_FOUND and pairing.wanted > 1 and comparisons > pairing.budget:
        pairing.budget -= comparisons  # listing them all would run out, so it does not begin
    for i in range(some.long_count):
        if not may_go_on(pairing):
            return
        if heaviness(&pairing.records[some.long_places[i]], search.ceiling.prefer) <= search.ceiling.most:
            find_partners(search, pairing, some.long_places[i], others)


cdef inline void find_partners(
    Search search, Pairing* pairing, uint32_t place, const Candidates* others
) noexcept nogil:
    """Find the chains of the word at `place` and one of `others`, before or after it."""
    cdef const Record* records = pairing.records
    cdef const Record* word = &records[place]
    cdef const Record* other
    cdef uint64_t needed = pairing.letters ^ word.mask
    cdef uint64_t lowest_mask = needed | bit(highest_bit(records[others.places[0]].mask | 1))
    cdef Vector first = repeated_byte(word.first), last = repeated_byte(word.last), links, are_light
    cdef Vector most = repeated_byte(most_for_partner(search.ceiling, word, pairing.letters))
    cdef uint32_t likely, other_place
    cdef Py_ssize_t at = 0, count = others.count
    while at < count and records[others.places[at]].mask >= lowest_mask:
        links = vector_or(equal8(load(others.firsts + at), last), equal8(load(others.lasts + at), first))
        are_light = equal8(min8(load(others.costs + at), most), load(others.costs + at))
        likely = covering(others.low_masks + at, <uint32_t>needed) & top_bits(vector_and(links, are_light))
        while likely and at + lowest_bit(likely) < count:
            other_place = others.places[at + lowest_bit(likely)]
            other, likely = &records[other_place], likely & (likely - 1)
            pairing.budget -= COST_OF_A_MATCH
            if not needed & ~other.mask:
                if word.last == other.first:
                    add_pair(search, pairing, place, other_place)
                if other.last == word.first:
                    add_pair(search, pairing, other_place, place)
                if pairing.found >= pairing.wanted:
                    return
        at += COVERED
    pairing.budget -= at
