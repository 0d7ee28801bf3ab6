"""Ranks and counts short chains in time linear in the words, however many chains there are.

A *finisher* of the state (x, S) is a word that starts with x and covers S. The state table's first level
says only whether there is one. Here each state holds more: the lowest grade of its finishers, or how many
they are. A table has a row of 16 letters for each set, and is filled by folding supersets. Then each
opening word, or each linked pair of them, needs one look-up.
"""

from libc.stdint cimport int64_t, uint8_t, uint16_t, uint32_t, uint64_t
from libc.string cimport memset

from lbfast._native._runtime cimport spend
from lbfast.boxed.search._chains cimport COMMON, Preference
from lbfast.boxed.search._choices cimport Choice, choice_of, consider, no_choice, precedes, weigh
from lbfast.boxed.search._moves cimport ANY, Goal, Move, may_open
from lbfast.boxed.index._planes cimport NO_GRADE, Planes
from lbfast.boxed.search._supersets cimport fold_supersets
from lbfast.boxed.search._table cimport Table


cdef enum:
    ROW = 16
    MOST_LETTERS = 14  # for a larger box, the table would cost more than it saves


ctypedef fused Count:
    uint16_t           # enough for fewer than 65,536 words
    uint32_t


cdef inline int best_by_finishers(
    Planes planes, Preference prefer, const Goal* goal, const Move* moves, Py_ssize_t count,
    uint8_t* grades, uint32_t* openers, uint32_t* chain, int64_t* steps,
) except -1 nogil:
    """Write the best chain of one word, or else of two, and return its length; or 0 if there is none.

    A grade gives only a floor for a word's weight. So the opener with the lowest bound is tried first, and
    then any whose bound could still beat the best. Usually grades are exact, and there is no other.
    `openers` has room for twice the moves.
    """
    cdef Py_ssize_t i, likeliest, found
    cdef bint common = prefer == COMMON
    cdef uint32_t state, needed = goal.needed, singles = 0
    cdef int grade, cutoff
    cdef Choice bound, lowest, best = no_choice()

    # A vector spans the two rows that differ in letter 0, so that letter is folded as words are entered.
    memset(grades, NO_GRADE, ROW << goal.letters)
    for i in range(count):
        state, grade = moves[i].mask * ROW + moves[i].first, moves[i].grade if common else moves[i].length
        grades[state] = min(<int>grades[state], grade)
        grades[state & ~ROW] = min(<int>grades[state & ~ROW], grade)
    for i in range(ROW):
        singles += grades[needed * ROW + i] != NO_GRADE and goal.start in (ANY, i)
    if singles:
        for i in range(count):
            if moves[i].mask == needed and may_open(goal, &moves[i]):
                consider(&best, choice_of(weigh(planes, prefer, moves[i].word), 0, moves[i].word, 0))
        chain[0] = best.words[0]
        return 1
    fold_supersets(grades, 2 * ROW, ROW << goal.letters)

    # An opener's *mark* is the higher grade of its best chain, or for the shortest their sum.
    cdef uint8_t* marks = <uint8_t*>(openers + count + 1)
    cdef Goal own_goal = goal[0]  # a copy, which writes to `marks` cannot change
    cutoff = NO_GRADE
    for i in range(count):
        grade = grades[(needed ^ moves[i].mask) * ROW + moves[i].last]
        if common:
            grade = max(grade, <int>moves[i].grade)
        else:
            grade = max(grade, min(grade + moves[i].length, NO_GRADE - 1))
        if own_goal.start != ANY and not may_open(&own_goal, &moves[i]):
            grade = NO_GRADE
        marks[i] = grade
        cutoff = min(cutoff, grade)
    if cutoff == NO_GRADE:
        return 0
    cutoff = min(<int>planes.ceiling_of[cutoff], NO_GRADE - 1) if common else cutoff

    found, likeliest, lowest = 0, 0, best
    for i in range(count):
        if marks[i] <= cutoff:
            openers[found] = i
            bound = bound_of(planes, common, grades, needed, &moves[i])
            if precedes(&bound, &lowest):
                lowest, likeliest = bound, found
            found += 1
    openers[0], openers[likeliest] = openers[likeliest], openers[0]
    for i in range(found):
        bound = bound_of(planes, common, grades, needed, &moves[openers[i]])
        if not i or precedes(&bound, &best):
            try_opener(planes, prefer, needed, &moves[openers[i]], moves, count, &best)
            spend(steps, count)
    chain[0], chain[1] = best.words[0], best.words[1]
    return 2


cdef inline Choice bound_of(
    Planes planes, bint common, const uint8_t* grades, uint32_t needed, const Move* opener
) noexcept nogil:
    """No chain that starts with `opener` comes before this."""
    cdef uint8_t grade = grades[(needed ^ opener.mask) * ROW + opener.last]
    if common:
        return choice_of(planes.floors[opener.grade], planes.floors[grade], opener.word, 0)
    return choice_of(opener.length, grade, opener.word, 0)


cdef inline void try_opener(
    Planes planes, Preference prefer, uint32_t needed, const Move* opener, const Move* moves,
    Py_ssize_t count, Choice* best,
) noexcept nogil:
    cdef uint64_t next_weight, weight = weigh(planes, prefer, opener.word)
    cdef uint32_t still = needed ^ opener.mask, letter = opener.last
    cdef Py_ssize_t i
    for i in range(count):
        if not (still & ~moves[i].mask) | (moves[i].first ^ letter):
            next_weight = weigh(planes, prefer, moves[i].word)
            consider(best, choice_of(weight, next_weight, opener.word, moves[i].word))


cdef inline void count_finishers(
    Count* ways, int letters, const Move* moves, Py_ssize_t count
) noexcept nogil:
    """Fill `ways` with the number of ways to finish from each state in one more word."""
    cdef Py_ssize_t i
    memset(ways, 0, ROW * sizeof(Count) << letters)
    for i in range(count):
        ways[moves[i].mask * ROW + moves[i].first] += 1
    fold_supersets(ways, ROW * sizeof(Count), ROW * sizeof(Count) << letters)
    for i in range(ROW):
        ways[i] = 1  # with nothing left to cover, a chain just stops


cdef inline int64_t count_up_to_two(
    const Count* ways, const Goal* goal, const Move* moves, Py_ssize_t count
) noexcept nogil:
    cdef int64_t total = 0
    cdef Py_ssize_t i
    for i in range(count):
        total += ways[(goal.needed ^ moves[i].mask) * ROW + moves[i].last] * may_open(goal, &moves[i])
    return total


cdef inline int64_t count_up_to_three(
    const Count* ways, Table table, const Move* openers, uint32_t* after
) except -1 nogil:
    """`openers` are the table's moves in order of mask, so those that leave the same state come close
    together and share a sum. `after` gets each move as a mask on states, which clears the move's letters
    and sets its last.
    """
    cdef uint32_t[ROW] summed_for  # by last letter: the letters that the latest opener left
    cdef int64_t[ROW] sums
    cdef Py_ssize_t i, k
    cdef uint32_t still, needed = table.goal.needed
    cdef int64_t endings, total = 0
    cdef int last
    for i in range(table.count):
        after[i] = (needed ^ table.moves[i].mask) * ROW + table.moves[i].last
    memset(summed_for, 0, sizeof(summed_for))
    for i in range(table.count):
        still, last = needed ^ openers[i].mask, openers[i].last
        if not may_open(&table.goal, &openers[i]):
            continue
        if still and still != summed_for[last]:
            endings = 0
            for k in range(table.moves_from[last], table.moves_to[last]):
                endings += ways[(still * ROW + ROW - 1) & after[k]]
            summed_for[last], sums[last] = still, endings
            spend(&table.steps, table.moves_to[last] - table.moves_from[last])
        total += sums[last] if still else 1
    return total
