"""Shortcut: ranks and counts chains of one or two words in time linear in the words.

A *finisher* of the state (x, S) is a word that starts with x and covers S. The state table's first level
says only whether there is one. Here each state has a cell that holds more: the lowest grade of its
finishers, or how many they are. Then each opening word needs one look-up. A table has a row of 16 cells for
each set, one for each letter, and is filled by folding supersets.
"""

from libc.stdint cimport int64_t, uint8_t, uint16_t, uint32_t
from libc.string cimport memset

from lbfast._native._runtime cimport room, spend
from lbfast._native._shortcuts cimport switches, thresholds
from lbfast.boxed.index._planes cimport NO_GRADE, Planes
from lbfast.boxed.search._leads cimport filter_for_pairs
from lbfast.boxed.search._moves cimport ANY, Goal, Move, may_open
from lbfast.boxed.search._order cimport (
    COMMON, Preference, Standing, consider, last_standing, precedes, standing_of,
)
from lbfast.boxed.search._scratch cimport Search
from lbfast.boxed.search._search cimport DECLINED, as_numbers, collect
from lbfast.boxed.search._supersets cimport fold_supersets


cdef enum:
    ROW = 16


ctypedef fused Count:
    uint16_t
    uint32_t


cdef inline bint suits_finishers(Search search) noexcept nogil:
    cdef bint is_small = search.position.box.count <= thresholds.finisher_letters
    return switches.finishers and is_small and search.fewest <= 2


cdef inline int collect_if_many(Search search) except -1 nogil:
    """False if the words are so few that the state table is done before this table would be filled."""
    filter_for_pairs(search)
    if search.fitting < thresholds.finisher_words:
        return False
    collect(search)
    return True


cdef inline int best_by_finishers(Search search, Preference prefer) except -1 nogil:
    if not (suits_finishers(search) and collect_if_many(search)):
        return DECLINED
    cdef int length = best_of_moves(search, prefer)
    if not length:
        search.fewest = 3
    return length or DECLINED


cdef inline int64_t count_by_finishers(Search search, int most) except -1 nogil:
    """The chains of up to `most` words, which is 1 or 2."""
    cdef Py_ssize_t i
    cdef int64_t total = 0
    if not (suits_finishers(search) and collect_if_many(search)):
        return DECLINED
    if most == 1:
        for i in range(search.move_count):
            total += (search.moves[i].mask == search.goal.needed) & may_open(&search.goal, &search.moves[i])
        return total
    if search.move_count < thresholds.narrow_count_words:
        total = count_up_to_two(search, <uint16_t*>count_room(search))
    else:
        total = count_up_to_two(search, <uint32_t*>count_room(search))
    search.fewest = search.fewest if total else 3
    return total


cdef inline int64_t count_minimal_by_finishers(Search search) except -1 nogil:
    return count_by_finishers(search, 1) or count_by_finishers(search, 2) or DECLINED


cdef inline int best_of_moves(Search search, Preference prefer) except -1 nogil:
    """Write the best chain of one or two moves. Returns its length, or 0 for none.

    A grade gives only a floor for a word's weight. So the opener with the lowest bound is tried first, and
    then any whose bound could still beat the best. Usually grades are exact, and there is no other.
    """
    cdef Py_ssize_t i, likeliest = 0, found = 0, count = search.move_count
    cdef bint common = prefer == COMMON
    cdef Goal goal = search.goal
    cdef uint32_t cell, needed = goal.needed, singles = 0
    cdef int grade, cutoff = NO_GRADE
    cdef Standing bound, best = last_standing(), lowest = best
    if not count:
        return 0
    cdef const Move* moves = search.moves
    cdef uint8_t* grades = <uint8_t*>room(search.finisher_room, ROW << goal.letters)
    cdef uint32_t* openers = as_numbers(search.spare_room, 2 * count)

    # A vector spans the two rows that differ in letter 0, so that letter is folded as words are entered.
    memset(grades, NO_GRADE, ROW << goal.letters)
    for i in range(count):
        cell, grade = moves[i].mask * ROW + moves[i].first, moves[i].grade if common else moves[i].length
        grades[cell] = min(<int>grades[cell], grade)
        grades[cell & ~ROW] = min(<int>grades[cell & ~ROW], grade)
    for i in range(ROW):
        singles += grades[needed * ROW + i] != NO_GRADE and goal.start in (ANY, i)
    if singles:
        for i in range(count):
            if moves[i].mask == needed and may_open(&goal, &moves[i]):
                consider(&best, search.planes.store, prefer, moves[i].word, moves[i].word)
        search.chain[0] = search.chain[1] = best.words[0]
        return 1
    fold_supersets(grades, 2 * ROW, ROW << goal.letters)

    # An opener's *mark* is the higher grade of its best chain, or for the shortest their sum.
    cdef uint8_t* marks = <uint8_t*>(openers + count + 1)
    for i in range(count):
        grade = grades[(needed ^ moves[i].mask) * ROW + moves[i].last]
        if common:
            grade = max(grade, <int>moves[i].grade)
        else:
            grade = max(grade, min(grade + moves[i].length, NO_GRADE - 1))
        if goal.start != ANY and not may_open(&goal, &moves[i]):
            grade = NO_GRADE
        marks[i] = grade
        cutoff = min(cutoff, grade)
    if cutoff == NO_GRADE:
        return 0
    cutoff = min(<int>search.planes.ceiling_of[cutoff], NO_GRADE - 1) if common else cutoff

    for i in range(count):
        if marks[i] <= cutoff:
            openers[found] = i
            bound = bound_of(search.planes, common, grades, needed, &moves[i])
            if precedes(&bound, &lowest):
                lowest, likeliest = bound, found
            found += 1
    openers[0], openers[likeliest] = openers[likeliest], openers[0]
    for i in range(found):
        bound = bound_of(search.planes, common, grades, needed, &moves[openers[i]])
        if not i or precedes(&bound, &best):
            try_opener(search, prefer, &moves[openers[i]], count, &best)
    search.chain[0], search.chain[1] = best.words[0], best.words[1]
    return 2


cdef inline Standing bound_of(
    Planes planes, bint common, const uint8_t* grades, uint32_t needed, const Move* opener
) noexcept nogil:
    """No chain that starts with `opener` comes before this."""
    cdef uint8_t grade = grades[(needed ^ opener.mask) * ROW + opener.last]
    if common:
        return standing_of(opener.word, planes.floors[opener.grade], 0, planes.floors[grade])
    return standing_of(opener.word, opener.length, 0, grade)


cdef inline int try_opener(
    Search search, Preference prefer, const Move* opener, Py_ssize_t count, Standing* best
) except -1 nogil:
    cdef uint32_t still = search.goal.needed ^ opener.mask, letter = opener.last
    cdef const Move* moves = search.moves
    cdef Py_ssize_t i
    for i in range(count):
        if not (still & ~moves[i].mask) | (moves[i].first ^ letter):
            consider(best, search.planes.store, prefer, opener.word, moves[i].word)
    return spend(&search.table.steps, count)


cdef inline void* count_room(Search search) except NULL nogil:
    return room(search.finisher_room, ROW * sizeof(uint32_t) << search.goal.letters)


cdef inline void count_finishers(Search search, Count* ways) noexcept nogil:
    """Fill `ways` with the number of ways to finish from each state in one more word."""
    cdef Py_ssize_t i, size = ROW * sizeof(Count) << search.goal.letters
    cdef const Move* moves = search.moves
    memset(ways, 0, size)
    for i in range(search.move_count):
        ways[moves[i].mask * ROW + moves[i].first] += 1
    fold_supersets(ways, ROW * sizeof(Count), size)
    for i in range(ROW):
        ways[i] = 1  # with nothing left to cover, a chain just stops


cdef inline int64_t count_up_to_two(Search search, Count* ways) noexcept nogil:
    cdef const Move* moves = search.moves
    cdef Goal goal = search.goal
    cdef int64_t total = 0
    cdef Py_ssize_t i
    count_finishers(search, ways)
    for i in range(search.move_count):
        total += ways[(goal.needed ^ moves[i].mask) * ROW + moves[i].last] * may_open(&goal, &moves[i])
    return total
