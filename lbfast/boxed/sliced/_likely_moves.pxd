"""Finds chains for the sample of _sample_words.pxd, by following the likeliest moves depth first.

Each arrangement tries any opening, and after that only the best move that fits it. So a chain costs a few
states, and most arrangements that have one are soon solved. It proves nothing about the rest.
"""

from libc.stdint cimport uint32_t, uint64_t
from libc.string cimport memset

from lbfast._native._bits cimport Vector, any_set, count_bits, vector_and, vector_without
from lbfast._native._runtime cimport room, spend
from lbfast.boxed.search._table cimport holds
from lbfast.boxed.sliced._front cimport START, Front, after, clear, finishers_fit, list_moves, two_more_fit
from lbfast.boxed.sliced._rare_letters cimport rare_level
from lbfast.boxed.sliced._sliced cimport RARE_LETTERS, Sliced
from lbfast.boxed.sliced._slices cimport EVERY_LETTER, LENGTHS, LETTERS


cdef enum:
    SPARE_WORD = 2  # a word to spare is worth this many letters
    SCORES = LETTERS + 2 * SPARE_WORD + 1


cdef struct Descent:
    Front* front
    const uint64_t* levels[LENGTHS]
    uint32_t[LENGTHS] chain  # its moves, by the number of words from each to the end
    uint32_t* lists          # for each word of the chain, room for three lists of moves
    Py_ssize_t budget        # states still to visit
    int length


cdef inline int follow_likely_moves(
    Sliced sliced, Front* front, int length, Py_ssize_t budget
) except -1 nogil:
    """Flag the moves of the chains that are found, in `sliced.chosen`."""
    cdef Descent descent
    cdef Vector every = front.unsolved
    cdef int left
    sliced.table.level(length - 1)  # so that no level moves later
    for left in range(length):
        descent.levels[left] = sliced.table.level(left)
    descent.front, descent.budget, descent.length = front, budget, length
    cdef Py_ssize_t listed = 3 * length * (sliced.table.count + 1)
    descent.lists = <uint32_t*>room(sliced.list_room, listed * sizeof(uint32_t))
    visit(sliced, &descent, START, length, &every)
    clear(front)
    return 0


cdef inline int visit(
    Sliced sliced, Descent* descent, uint32_t state, int left, const Vector* here
) except -1 nogil:
    cdef Front* front = descent.front
    cdef uint32_t* moves = descent.lists + 3 * (left - 1) * (sliced.table.count + 1)
    cdef Py_ssize_t i, count = list_moves(sliced, front, state, descent.levels[left - 1], moves)
    cdef const Vector* rare = rare_level(front, left - 1)
    cdef Vector taken, waiting = here[0]
    cdef uint32_t child
    descent.budget -= 1
    spend(&sliced.table.steps, 128 + 16 * count)
    if left == 2:
        taken = vector_and(waiting, two_more_fit(sliced, front, state, moves, count))
        front.unsolved = vector_without(taken, front.unsolved)
        if any_set(taken):
            choose_chains(sliced, descent, state, moves, &taken)
        return 0
    moves = best_first(descent, state, left, moves, count)
    for i in range(count):
        child, taken = after(state, front.keys[moves[i]]), vector_and(waiting, sliced.fits[moves[i]])
        if rare:
            taken = vector_and(taken, rare[child >> (LETTERS - RARE_LETTERS)])
        if any_set(taken):
            descent.chain[left] = moves[i]
            visit(sliced, descent, child, left - 1, &taken)
            waiting = waiting if state == START else vector_without(taken, waiting)
            waiting = vector_and(waiting, front.unsolved)
            if not any_set(waiting) or descent.budget < 0:
                break
    return 0


cdef inline uint32_t* best_first(
    const Descent* descent, uint32_t state, int left, uint32_t* moves, Py_ssize_t count
) noexcept nogil:
    """A counting sort. A move is better if it leaves fewer letters, or if it leaves words to spare."""
    cdef uint32_t* scores = moves + count
    cdef uint32_t* in_order = scores + count
    cdef uint32_t[SCORES + 1] place
    cdef uint32_t child, spare
    cdef Py_ssize_t i
    memset(place, 0, sizeof(place))
    for i in range(count):
        child = after(state, descent.front.keys[moves[i]])
        spare = holds(descent.levels[left - 2], child) + holds(descent.levels[left - 3], child)
        scores[i] = count_bits(child & EVERY_LETTER) + SPARE_WORD * (2 - spare)
        place[scores[i] + 1] += 1
    for i in range(SCORES):
        place[i + 1] += place[i]
    for i in range(count):
        in_order[place[scores[i]]] = moves[i]
        place[scores[i]] += 1
    return in_order


cdef inline void choose_chains(
    Sliced sliced, Descent* descent, uint32_t state, const uint32_t* moves, const Vector* solved
) noexcept nogil:
    """Flag the moves that led to `state`, and enough last pairs for each arrangement that it solved."""
    cdef Vector taken, more, waiting = solved[0]
    cdef uint32_t child
    cdef Py_ssize_t i
    for i in range(3, descent.length + 1):
        sliced.chosen[descent.chain[i]] = True
    while any_set(waiting):
        child = after(state, descent.front.keys[moves[0]])
        taken = vector_and(waiting, sliced.fits[moves[0]])
        taken = vector_and(taken, finishers_fit(sliced, descent.front, child))
        sliced.chosen[moves[0]] |= any_set(taken)
        waiting, moves = vector_without(taken, waiting), moves + 1
        i = sliced.table.moves_from[child >> LETTERS]
        while any_set(taken):
            more = vector_and(taken, sliced.fits[i])
            if not child & EVERY_LETTER & ~descent.front.masks[i] and any_set(more):
                sliced.chosen[i], taken = True, vector_without(more, taken)
            i += 1
