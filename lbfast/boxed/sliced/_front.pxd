"""What the searches of one slice share: states, the moves from a state, and the last word of a chain."""

from libc.stdint cimport uint32_t, uint64_t
from libc.string cimport memset

from lbfast._native._bits cimport Vector, bit, covering, repeated, take_lowest, vector_and, vector_or
from lbfast._native._runtime cimport room
from lbfast.boxed.search._moves cimport ANY
from lbfast.boxed.search._table cimport holds
from lbfast.boxed.sliced._sliced cimport Sliced, find_fits
from lbfast.boxed.sliced._slices cimport EVERY_LETTER, LETTERS


cdef enum:
    STATES = LETTERS << LETTERS  # state = the last letter << LETTERS | the letters still needed
    START = ANY << LETTERS | EVERY_LETTER


cdef struct Front:
    Vector unsolved
    Vector* reached              # by state; all 0 between searches
    uint64_t[STATES >> 6] is_reached
    const uint32_t* keys         # by move; see `after`
    const uint32_t* masks        # by move
    const Vector* rare_table     # of _rare_letters.pxd, or NULL


cdef inline int list_keys(Sliced sliced) except -1 nogil:
    """Once for each set of letters."""
    cdef Py_ssize_t i, count = sliced.table.count
    cdef uint32_t* keys = <uint32_t*>room(sliced.fronts.key_room, (2 * count + 32) * sizeof(uint32_t))
    for i in range(count):
        keys[i] = sliced.table.moves[i].last << LETTERS | EVERY_LETTER ^ sliced.table.moves[i].mask
        keys[count + i] = sliced.table.moves[i].mask
    return 0


cdef inline uint32_t after(uint32_t state, uint32_t key) noexcept nogil:
    """The state after a move. Its key has its last letter, and the letters that it does not use."""
    return key & (state | ~<uint32_t>EVERY_LETTER)


cdef inline int begin(
    Sliced sliced, Front* front, const Vector* rows, const Vector* unsolved
) except -1 nogil:
    find_fits(sliced, sliced.runs, rows)
    front.unsolved, front.rare_table = unsolved[0], NULL
    front.reached = <Vector*>room(sliced.fronts.state_room, STATES * sizeof(Vector))
    front.keys = <uint32_t*>sliced.fronts.key_room.data
    front.masks = front.keys + sliced.table.count
    memset(front.is_reached, 0, sizeof(front.is_reached))
    return 0


cdef inline void clear(Front* front) noexcept nogil:
    cdef Py_ssize_t lane
    for lane in range(STATES // 64):
        while front.is_reached[lane]:
            front.reached[lane * 64 + take_lowest(&front.is_reached[lane])] = repeated(0)


cdef inline Py_ssize_t list_moves(
    Sliced sliced, const Front* front, uint32_t state, const uint64_t* rest, uint32_t* moves
) noexcept nogil:
    """Write the moves from a state that lead into the level `rest`, with no branch. Returns how many."""
    cdef const uint32_t* keys = front.keys
    cdef Py_ssize_t move, count = 0
    for move in range(sliced.table.moves_from[state >> LETTERS], sliced.table.moves_to[state >> LETTERS]):
        moves[count] = move
        count += holds(rest, after(state, keys[move]))
    return count


cdef inline Vector finishers_fit(Sliced sliced, Front* front, uint32_t state) noexcept nogil:
    """Where one more word can end the game from a state. It is remembered in `reached`, until `clear`."""
    if holds(front.is_reached, state):
        return front.reached[state]
    cdef Py_ssize_t at = sliced.table.moves_from[state >> LETTERS]
    cdef Py_ssize_t stop = sliced.table.moves_to[state >> LETTERS]
    cdef Vector fit = repeated(0)
    cdef uint64_t finishers
    while at < stop:
        finishers = covering(front.masks + at, state & EVERY_LETTER) & (bit(min(stop - at, 32)) - 1)
        while finishers:
            fit = vector_or(fit, sliced.fits[at + take_lowest(&finishers)])
        at += 32
    front.reached[state] = fit
    front.is_reached[state >> 6] |= bit(state & 63)
    return fit


cdef inline Vector two_more_fit(
    Sliced sliced, Front* front, uint32_t state, const uint32_t* moves, Py_ssize_t count
) noexcept nogil:
    """Where one of some moves from a state, and then one more word, can end the game."""
    cdef Vector finish, fit = repeated(0)
    cdef Py_ssize_t i
    for i in range(count):
        finish = finishers_fit(sliced, front, after(state, front.keys[moves[i]]))
        fit = vector_or(fit, vector_and(sliced.fits[moves[i]], finish))
    return fit
