"""Stops the filter early, when only chains of one or two words matter.

The filter takes the groups in turn, from the box's rarest letter to its commonest. A word in a later group
has none of the letters whose groups came before. So it can be in a pair only with a word that has all of
those letters. The words that do are the *leads*. When none is left, no later word is in any pair.
A lead is dropped too once it is too heavy to beat a pair that has been found.
"""

from libc.stdint cimport uint32_t, uint64_t
from libc.string cimport memcpy

from lbfast._native._bits cimport bit, count_bits, highest_bit
from lbfast.boxed.index._planes cimport Record
from lbfast.boxed.search._order cimport Ceiling, heaviness
from lbfast.boxed.search._scratch cimport Search
from lbfast.boxed.search._search cimport as_numbers, filter_group, filter_rest


cdef inline int find_leads(Search search) except -1 nogil:
    """Filter the first group, whose words are the first leads, unless that is done."""
    if search.unfiltered == search.position.box.letters:
        filter_group(search, 0)
        search.leads, search.lead_count = as_numbers(search.lead_room, search.fitting), search.fitting
        if search.fitting:
            memcpy(search.leads, search.places, search.fitting * sizeof(uint32_t))
    return 0


cdef inline bint is_past_the_leads(Search search) noexcept nogil:
    """Whether a later group has been filtered, so that some of the first leads may be gone."""
    return count_bits(search.position.box.letters ^ search.unfiltered) > 1


cdef inline uint64_t lowest_partner(Search search, uint64_t letter) noexcept nogil:
    """The lowest mask that could complete some lead, in the group of `letter`."""
    cdef uint64_t letters = search.position.box.letters, lowest = letters
    cdef Py_ssize_t i
    for i in range(search.lead_count):
        lowest = min(lowest, letters ^ search.planes.records[search.leads[i]].mask | letter)
    return lowest


cdef inline void keep_leads_with(Search search, uint64_t letter) noexcept nogil:
    cdef const Record* records = search.planes.records
    cdef uint32_t* leads = search.leads
    cdef Py_ssize_t i, kept = 0
    cdef uint32_t place
    cdef Ceiling ceiling = search.ceiling
    cdef bint is_light
    for i in range(search.lead_count):
        place = leads[kept] = leads[i]
        is_light = heaviness(&records[place], ceiling.prefer) <= ceiling.most
        kept += is_light & (records[place].mask & letter != 0)
    search.lead_count = kept


cdef inline int filter_for_pairs(Search search) except -1 nogil:
    """Filter at least every word that is in a chain of one or two."""
    cdef uint64_t letter
    if search.position.covered:  # a played word may have the rare letters
        return filter_rest(search)
    find_leads(search)
    while search.unfiltered and search.lead_count:
        letter = bit(highest_bit(search.unfiltered))
        filter_group(search, 0)
        keep_leads_with(search, letter)
    return 0
