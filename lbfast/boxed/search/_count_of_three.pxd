"""Shortcut: counts chains of up to three words, with one look-up of finishers for each two linked words.

That is quadratic in the words, so with many it leaves the count to _counting.pxd, whose cost is fixed.
"""

from libc.stdint cimport int64_t, uint16_t, uint32_t
from libc.string cimport memset

from lbfast._native._runtime cimport spend
from lbfast._native._shortcuts cimport switches, thresholds
from lbfast.boxed.search._finishers cimport ROW, count_finishers, count_room, suits_finishers
from lbfast.boxed.search._moves cimport Goal, Move, may_open
from lbfast.boxed.search._scratch cimport Search
from lbfast.boxed.search._search cimport DECLINED, as_numbers, fill_table, filter_rest, has_every_letter


cdef inline int64_t count_of_three(Search search) except -1 nogil:
    if not (switches.count_of_three and suits_finishers(search)):
        return DECLINED
    filter_rest(search)
    if not has_every_letter(search):
        return 0
    if search.fitting * search.fitting > thresholds.count_of_three_work << search.position.box.count:
        return DECLINED
    fill_table(search)  # which groups the moves by first letter
    return count_up_to_three(search, <uint16_t*>count_room(search))


cdef inline int64_t count_up_to_three(Search search, uint16_t* ways) except -1 nogil:
    """The openers come in order of mask, so those that leave the same state are close and share a sum."""
    cdef uint32_t[ROW] summed_for  # by last letter: the letters that the latest opener left
    cdef int64_t[ROW] sums
    cdef const Move* openers = search.moves
    cdef const Move* moves = search.table.moves
    cdef Goal goal = search.goal
    cdef Py_ssize_t i, k, begin, stop
    cdef uint32_t still, cell, needed = goal.needed
    cdef int64_t endings, total = 0
    cdef int last
    count_finishers(search, ways)
    # ANDed with a cell's number, a move's entry here clears the move's letters and sets its last letter.
    cdef uint32_t* after = as_numbers(search.spare_room, search.move_count)
    for i in range(search.move_count):
        after[i] = (needed ^ moves[i].mask) * ROW + moves[i].last
    memset(summed_for, 0, sizeof(summed_for))
    for i in range(search.move_count):
        still, last = needed ^ openers[i].mask, openers[i].last
        if not may_open(&goal, &openers[i]):
            continue
        if still and still != summed_for[last]:
            endings, begin, stop = 0, search.table.moves_from[last], search.table.moves_to[last]
            cell = still * ROW + ROW - 1
            for k in range((stop - begin) // 2):  # two at a time, which halves the loop's own work
                endings += <int64_t>ways[cell & after[begin + 2 * k]] + ways[cell & after[begin + 2 * k + 1]]
            endings += ways[cell & after[stop - 1]] if (stop - begin) & 1 else 0
            summed_for[last], sums[last] = still, endings
            spend(&search.table.steps, stop - begin)
        total += sums[last] if still else 1
    return total
