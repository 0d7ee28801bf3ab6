"""Shortcut: looks for the commonest chain in a second index, of only the commonest third of the words.

If those words have a pair, a rarer word could beat it only by covering the box alone.
"""

from libc.stdint cimport uint32_t, uint64_t

from lbfast._native._bits cimport highest_bit
from lbfast._native._shortcuts cimport switches
from lbfast.boxed.index._filter cimport filter_run, set_group
from lbfast.boxed.index._planes cimport BLOCK, Record
from lbfast.boxed.search._order cimport COMMON, Preference
from lbfast.boxed.search._search cimport DECLINED, Search, as_numbers, start


ctypedef int (*Route)(Search, Preference) except -1 nogil


cdef inline int best_of_common_words(Search search, Route best_of_one_or_two) except -1 nogil:
    if not switches.common_words or search.common is None or search.position.covered:
        return DECLINED
    start(search.common, &search.position)
    cdef int length = best_of_one_or_two(search.common, COMMON)
    if length == DECLINED or one_word_may_do(search):
        return DECLINED
    search.chain[0], search.chain[1] = search.common.chain[0], search.common.chain[1]
    return length


cdef inline int one_word_may_do(Search search) except -1 nogil:
    """Whether a word with all the box's letters might fit. It filters only the block where they start."""
    cdef uint64_t letters = search.position.box.letters
    cdef const Record* records = search.planes.records
    cdef int group = highest_bit(letters)
    cdef Py_ssize_t i, middle, block, place = search.planes.first_block[group] * BLOCK
    cdef Py_ssize_t stop = search.planes.first_block[group + 1] * BLOCK, high = stop
    while place < high:  # masks fall within a group, and its padding has a mask of 0
        middle = (place + high) >> 1
        if records[middle].mask > letters:
            place = middle + 1
        else:
            high = middle
    if place == stop or records[place].mask != letters:
        return False
    if records[place | (BLOCK - 1)].mask == letters:  # they may go on in the next block
        return True
    cdef uint32_t* places = as_numbers(search.spare_room, BLOCK)
    block = place // BLOCK - search.planes.first_block[group]
    set_group(&search.filter, search.planes, group, False)
    for i in range(filter_run(&search.filter, block, block + 1, places)):
        if records[places[i]].mask == letters:
            return True
    return False
