"""Shortcut: finds the arrangements that have no solution, without searching the states.

Take each word as an edge from its first letter to its last. Once a chain is at a letter, it can play every
word on a cycle through that letter and come back, so those words' letters are free. The only choices are
the *exits*: words after which it can never return. They are few, and are searched depth first.
"""

from libc.stdint cimport int64_t, uint32_t, uint64_t
from libc.string cimport memset

from lbfast._native._bits cimport Vector, any_set, take_lowest, vector_and, vector_or, vector_without
from lbfast._native._runtime cimport room, spend
from lbfast._native._shortcuts cimport helped, note_help, switches, thresholds
from lbfast.boxed.search._moves cimport Move
from lbfast.boxed.sliced._sliced cimport Sliced, find_fits
from lbfast.boxed.sliced._slices cimport LETTERS, ROWS, decide, slice_count


cdef struct Routes:                # each vector has the arrangements in which it holds
    Vector[LETTERS][LETTERS] leads  # [x][y]: words lead from x to y, or x is y
    Vector[LETTERS][LETTERS] free   # [x][letter]: a word on a cycle through x has the letter
    Vector[LETTERS][LETTERS] ahead  # [x][letter]: a word that can be reached from x has it
    Vector unsolved
    const uint32_t* exits           # the moves that are exits in some arrangement
    Py_ssize_t exit_count
    int64_t budget                  # moves still to try


cdef inline int rule_out_dead_ends(Sliced sliced) except -1 nogil:
    """Returns whether all that are left have a solution. A slice stays as it is if its budget runs out."""
    cdef Routes routes
    cdef Vector[LETTERS] nothing
    cdef Py_ssize_t nth
    cdef int x
    cdef bint is_exact = True
    if not switches.dead_ends:
        return False
    memset(nothing, 0, sizeof(nothing))
    for nth in range(slice_count(&sliced.slices)):
        find_fits(sliced, sliced.runs, sliced.slices.rows + nth * ROWS)
        routes.unsolved, routes.budget = sliced.slices.pending[nth], thresholds.exit_budget
        find_routes(sliced, &routes)
        for x in range(LETTERS):
            go_on_from(sliced, &routes, x, nothing, 0, routes.unsolved)
        if routes.budget >= 0:
            note_help(&helped.dead_ends, any_set(routes.unsolved))
            decide(&sliced.slices, nth, routes.unsolved, 0)
        is_exact &= routes.budget >= 0
        spend(&sliced.table.steps, 32 * sliced.table.count + thresholds.exit_budget - routes.budget)
    return is_exact


cdef inline int find_routes(Sliced sliced, Routes* routes) except -1 nogil:
    cdef Vector[LETTERS][LETTERS] starting, cycling  # [x][letter], for only the words that start with x
    cdef uint32_t* exits = <uint32_t*>room(sliced.list_room, (sliced.table.count + 1) * sizeof(uint32_t))
    cdef const Move* move
    cdef Vector fit, on_cycle, to_y, both_ways
    cdef uint64_t letters
    cdef Py_ssize_t i
    cdef int x, y, z
    memset(routes, 0, 3 * sizeof(starting))
    memset(starting, 0, sizeof(starting))
    memset(cycling, 0, sizeof(cycling))
    for x in range(LETTERS):
        routes.leads[x][x] = routes.unsolved
    for i in range(sliced.table.count):
        move = &sliced.table.moves[i]
        routes.leads[move.first][move.last] = vector_or(routes.leads[move.first][move.last], sliced.fits[i])
    for y in range(LETTERS):  # Warshall's transitive closure
        for x in range(LETTERS):
            to_y = routes.leads[x][y]
            for z in range(LETTERS):
                routes.leads[x][z] = vector_or(routes.leads[x][z], vector_and(to_y, routes.leads[y][z]))

    routes.exits, routes.exit_count = exits, 0
    for i in range(sliced.table.count):
        move, fit = &sliced.table.moves[i], vector_and(sliced.fits[i], routes.unsolved)
        on_cycle, letters = vector_and(fit, routes.leads[move.last][move.first]), move.mask
        exits[routes.exit_count] = i
        routes.exit_count += any_set(vector_without(on_cycle, fit))
        while letters:
            z = take_lowest(&letters)
            starting[move.first][z] = vector_or(starting[move.first][z], fit)
            cycling[move.first][z] = vector_or(cycling[move.first][z], on_cycle)
    for x in range(LETTERS):
        for y in range(LETTERS):
            to_y = routes.leads[x][y]
            both_ways = vector_and(to_y, routes.leads[y][x])
            for z in range(LETTERS):
                routes.ahead[x][z] = vector_or(routes.ahead[x][z], vector_and(to_y, starting[y][z]))
                routes.free[x][z] = vector_or(routes.free[x][z], vector_and(both_ways, cycling[y][z]))
    return 0


cdef inline void go_on_from(
    Sliced sliced, Routes* routes, int x, const Vector* before, uint32_t mask, Vector arrangements
) noexcept nogil:
    """Follow chains that have come to `x`, having used the letters `before` and then those of `mask`."""
    cdef Vector[LETTERS] used
    cdef Vector finished = arrangements, leaving
    cdef const Move* move
    cdef Py_ssize_t i
    cdef int letter
    for letter in range(LETTERS):
        used[letter] = vector_or(before[letter], routes.free[x][letter])
        if mask >> letter & 1:
            used[letter] = arrangements
        finished = vector_and(finished, used[letter])
        arrangements = vector_and(arrangements, vector_or(used[letter], routes.ahead[x][letter]))
    routes.unsolved, routes.budget = vector_without(finished, routes.unsolved), routes.budget - LETTERS
    for i in range(routes.exit_count):
        arrangements, routes.budget = vector_and(arrangements, routes.unsolved), routes.budget - 1
        if routes.budget < 0 or not any_set(arrangements):
            return
        move = &sliced.table.moves[routes.exits[i]]
        leaving = vector_and(routes.leads[x][move.first], routes.leads[move.first][x])
        leaving = vector_and(vector_without(routes.leads[move.last][x], leaving), arrangements)
        leaving = vector_and(leaving, sliced.fits[routes.exits[i]])
        if any_set(leaving):
            go_on_from(sliced, routes, move.last, used, move.mask, leaving)
