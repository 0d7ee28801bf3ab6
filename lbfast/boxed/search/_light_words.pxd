"""Shortcut: looks for the best pair in a second, small index, of only the lightest words (see _order.pxd).

In a list with ranks those are the commonest third. If they have a pair, no pair with another word beats it.
In a list with none they are the words that repeat no letter. If they have a *perfect* pair, which repeats
only its link, no other is as short.
Either way, a heavier word wins if it covers the box alone.
"""

from libc.stdint cimport uint32_t, uint64_t

from lbfast._native._bits cimport highest_bit
from lbfast._native._shortcuts cimport switches
from lbfast.boxed.index._filter cimport filter_run, set_group
from lbfast.boxed.index._planes cimport BLOCK, Record
from lbfast.boxed.search._scratch cimport Search
from lbfast.boxed.search._search cimport DECLINED, as_numbers, start


cdef inline bint has_light_words(Search search) noexcept nogil:
    """Whether there is such an index for this question. If so, its search is started."""
    if not switches.light_words or search.light is None or search.position.covered:
        return False
    start(search.light, &search.position)
    return True


cdef inline int from_light_words(Search search, int length) except -1 nogil:
    """Take over the chain of `length` words that the light words gave, unless one word may beat it."""
    if length == DECLINED or one_word_may_do(search):
        return DECLINED
    search.chain[0], search.chain[1] = search.light.chain[0], search.light.chain[1]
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
