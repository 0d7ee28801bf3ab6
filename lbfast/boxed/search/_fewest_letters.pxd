"""The chain of fewest letters, which may have more words than a minimal one.

A word *wastes* its length less the new letters that it brings, so each link wastes one, and the chain of
fewest letters is the one that wastes least. This search goes forward through the states in order of waste.
The shortest minimal chain gives a bound to beat, and the table says how many links a state still needs,
which rules out nearly every state at once.
"""

from libc.stdint cimport uint32_t, uint64_t
from libc.string cimport memset

from lbfast._native._bits cimport count_bits
from lbfast._native._runtime cimport room, spend
from lbfast.boxed.index._planes cimport NO_GRADE
from lbfast.boxed.search._moves cimport ANY, Move
from lbfast.boxed.search._scratch cimport Search
from lbfast.boxed.search._table cimport Table, holds


cdef struct Reached:  # a state, with the best way to it that is known
    uint32_t state
    int waste, words
    uint32_t before, word  # the place of the state before, and the word that leads from there


cdef struct Hunt:
    Reached* reached  # the start, the end of the best chain, and then the states in the order found
    uint32_t count
    uint32_t* place_of  # by state; believed only if that place agrees, so never cleared
    int most_waste      # that a chain may have, to be of interest
    int fewest_words    # that such a chain has


cdef enum:
    START = 0
    FINISH = 1
    GRADES = 16


cdef inline bint is_better(const Hunt* hunt, Reached way, Reached rival) noexcept nogil:
    """By waste, then words, then code point order."""
    if way.waste != rival.waste:
        return way.waste < rival.waste
    if way.words != rival.words:
        return way.words < rival.words
    while way.before != rival.before:
        way, rival = hunt.reached[way.before], hunt.reached[rival.before]
    return way.word < rival.word


cdef inline int length_of(Search search, const Move* move) noexcept nogil:
    return move.length if move.length < NO_GRADE - 1 else search.planes.store.length_of[move.word]


cdef inline int reach(Search search, Hunt* hunt, Reached way) except -1 nogil:
    cdef uint32_t place = hunt.place_of[way.state]
    if FINISH < place < hunt.count and hunt.reached[place].state == way.state:
        if is_better(hunt, way, hunt.reached[place]):
            hunt.reached[place] = way
        return 0
    hunt.reached = <Reached*>room(search.spare_room, (hunt.count + 1) * sizeof(Reached))
    hunt.reached[hunt.count], hunt.place_of[way.state] = way, hunt.count
    hunt.count += 1
    return 0


cdef inline int expand(Search search, Table table, Hunt* hunt, uint32_t place) except -1 nogil:
    """Try each word from one state."""
    cdef Reached here = hunt.reached[place]
    cdef int bits = table.bits, letter = here.state >> bits, waste, spare
    cdef int links = max(hunt.fewest_words - here.words - 1, 0)  # that must still follow the next word
    cdef int least = place != START
    cdef uint32_t needed = here.state & ((1 << bits) - 1), rest, state
    cdef const uint64_t* levels = table.level(0)
    cdef const Move* move
    cdef Py_ssize_t i
    cdef Reached way
    if place != START and here.waste + links + 1 > hunt.most_waste:
        return 0
    spend(&table.steps, table.moves_to[letter] - table.moves_from[letter])
    for i in range(table.moves_from[letter], table.moves_to[letter]):
        move = &search.moves[i]
        if least and here.waste + move.grade + links + 1 > hunt.most_waste:
            break
        waste = length_of(search, move) - count_bits(move.mask & needed)
        waste = here.waste + max(waste, least)  # which only a damaged file could put it below
        spare = hunt.most_waste - waste
        if spare < links:
            continue
        rest = needed & ~move.mask
        state = move.last << bits | rest
        if spare <= table.depth and not holds(levels + spare * table.lanes, state):
            continue
        way = Reached(state, waste, here.words + 1, place, move.word)
        if rest:
            reach(search, hunt, way)
        elif is_better(hunt, way, hunt.reached[FINISH]):
            hunt.reached[FINISH], hunt.most_waste = way, waste
    return 0


cdef inline void sort_moves(Search search, Table table) noexcept nogil:
    """Copy the table's moves to `search.moves`, with each letter's in order of what they must waste.

    There a move's grade is that waste, up to a limit.
    """
    cdef Py_ssize_t[GRADES + 1] place
    cdef Py_ssize_t i
    cdef int letter, grade
    cdef Move move
    for letter in range(table.goal.letters):
        memset(place, 0, sizeof(place))
        place[0] = table.moves_from[letter]
        for i in range(table.moves_from[letter], table.moves_to[letter]):
            place[least_waste(&table.moves[i]) + 1] += 1
        for grade in range(GRADES):
            place[grade + 1] += place[grade]
        for i in range(table.moves_from[letter], table.moves_to[letter]):
            move = table.moves[i]
            move.grade = least_waste(&move)
            search.moves[place[move.grade]] = move
            place[move.grade] += 1


cdef inline int least_waste(const Move* move) noexcept nogil:
    """Beside its link."""
    cdef int waste = move.length - 1 - count_bits(move.mask & ~(1u << move.first))
    return min(max(waste, 0), <int>GRADES - 1)


cdef inline int improve(Search search, int length, int most_waste) except -1 nogil:
    """Replace the chain of `length` words with the best that wastes up to `most_waste`, if there is one.

    The table must be filled. Returns the number of words. A low bound is far cheaper to try, so it rises.
    """
    cdef int words = 0, bound = length - 1
    search.table.level(max(length - 1, 1))
    sort_moves(search, search.table)
    while bound < most_waste and not words:
        bound = min(bound + 1 + (bound - length + 1) // 2, most_waste)
        words = best_within(search, length + 1, bound)
    return words or length


cdef inline int best_within(Search search, int fewest_words, int most_waste) except -1 nogil:
    """Put the best chain that wastes up to `most_waste` in `search.chain`. Returns its length, or 0."""
    cdef Hunt hunt
    cdef Reached way
    cdef uint32_t place
    cdef int i, later, waste = 0, bits = search.table.bits
    hunt.count, hunt.most_waste, hunt.fewest_words = 2, most_waste, fewest_words
    hunt.place_of = <uint32_t*>room(search.chains.node_of_room, (ANY + 1) * sizeof(uint32_t) << bits)
    hunt.reached = <Reached*>room(search.spare_room, 2 * sizeof(Reached))
    hunt.reached[START] = Reached(search.goal.start << bits | search.goal.needed, 0, 0, START, 0)
    hunt.reached[FINISH] = Reached(0, most_waste + 1, 0, START, 0)
    expand(search, search.table, &hunt, START)
    while waste < hunt.most_waste:
        place, later = FINISH + 1, hunt.most_waste
        while place < hunt.count:
            if hunt.reached[place].waste == waste:
                expand(search, search.table, &hunt, place)
            place += 1
        for place in range(FINISH + 1, hunt.count):
            if waste < hunt.reached[place].waste < later:
                later = hunt.reached[place].waste
        waste = later
        spend(&search.table.steps, hunt.count)
    way = hunt.reached[FINISH]
    for i in reversed(range(way.words)):  # no state comes twice, so there is room
        search.chain[i], way = way.word, hunt.reached[way.before]
    return hunt.reached[FINISH].words
