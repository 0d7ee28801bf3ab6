"""The questions about every arrangement of 12 letters. _plan.pxd says how they are answered. Built twice.

The letters are those of a Game's box, in its order. The arrangements are in the order of _orders.py.
"""

from libc.stdint cimport int64_t, uint8_t, uint32_t

from lbfast._native._bounds cimport MAX_CHAIN_WORDS
from lbfast._native._runtime cimport Pool
from lbfast.boxed.game._game cimport Game, Games, Position, Vocabulary
from lbfast.boxed.index._planes cimport Planes
from lbfast.boxed.search._search cimport Facts
from lbfast.boxed.search._subsets cimport close_under_subsets
from lbfast.boxed.sliced._counts cimport count_words_and_pairs
from lbfast.boxed.sliced._plan cimport decide_arrangements
from lbfast.boxed.sliced._sliced cimport Sliced, read_runs, read_words, reset_slices
from lbfast.boxed.sliced._slices cimport ARRANGEMENTS, LENGTHS, LETTERS

import numpy as np

from lbfast.boxed.search import search
from lbfast.boxed.sliced._orders import side_codes

cdef const uint32_t[::1] codes = side_codes()
cdef Pool searches = Pool(Sliced)  # each question borrows one; one that is interrupted is not given back


cdef Sliced borrow(Planes planes, Vocabulary vocabulary):
    cdef Sliced sliced = <Sliced>searches.take()
    sliced.search.planes, sliced.search.limits = planes, &vocabulary.limits
    sliced.table.close = sliced.sample.table.close = close_under_subsets
    sliced.slices.codes, sliced.slices.lengths = &codes[0], NULL
    return sliced


cdef int give_back(Sliced sliced) except -1:
    sliced.search.planes = None
    cdef Py_ssize_t by_word = 4 * sliced.run_room.size + sliced.fit_room.size + sliced.list_room.size
    cdef Py_ssize_t by_search = sliced.node_room.size + sliced.edge_room.size + sliced.fronts.rare_room.size
    return searches.give_back(sliced, by_word + by_search)


cdef int read(Sliced sliced, const Position* position) except -1 nogil:
    if position.box.count != LETTERS:
        with gil:
            raise ValueError("the box must have 12 letters")
    return read_words(sliced, position)


cdef int solve(Sliced sliced, const Position* position, int64_t* tally) except -1 nogil:
    read(sliced, position)
    cdef int fewest = sliced.table.first_chain(1, MAX_CHAIN_WORDS, sliced.search.chain)
    if not fewest:  # even with no two letters on one side
        tally[0] = ARRANGEMENTS
        return 0
    read_runs(sliced)
    reset_slices(sliced)
    sliced.slices.tally = tally
    return decide_arrangements(sliced, fewest)


def lengths(Game game not None):
    """The fewest words for each arrangement, or 0."""
    result = np.zeros(ARRANGEMENTS, np.uint8)
    cdef uint8_t[::1] length = result
    cdef int64_t[::1] tally = np.zeros(LENGTHS, np.int64)
    cdef Sliced sliced = borrow(game.planes, game.vocabulary)
    sliced.slices.lengths = &length[0]
    with nogil:
        solve(sliced, &game.position, &tally[0])
    give_back(sliced)
    return result


def tally_lengths(Games games not None):
    """[game, length]: how many arrangements need that many words."""
    result = np.zeros((games.count, LENGTHS), np.int64)
    cdef int64_t[:, ::1] tally = result
    cdef Sliced sliced = borrow(games.planes, games.vocabulary)
    cdef Py_ssize_t i
    with nogil:
        for i in range(games.count):
            if games.positions[i].box.count:
                solve(sliced, &games.positions[i], &tally[i, 0])
                continue
            with gil:
                if games.has_words_for_each_letter(i):
                    result[i] = np.bincount(lengths(games.game(i)), minlength=LENGTHS)
                else:
                    tally[i, 0] = ARRANGEMENTS
    give_back(sliced)
    return result


def counts(Game game not None):
    """The FACTS of each arrangement, but for its length; or None if the shortcut declines."""
    rows = np.empty(ARRANGEMENTS, search.FACTS)
    cdef Facts[::1] row = rows
    cdef Sliced sliced = borrow(game.planes, game.vocabulary)
    cdef bint counted
    with nogil:
        read(sliced, &game.position)
        read_runs(sliced)
        reset_slices(sliced)
        counted = count_words_and_pairs(sliced, &row[0])
    give_back(sliced)
    return rows if counted else None
