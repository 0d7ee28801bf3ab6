"""The questions about a Game, as Python calls them. _plan.pxd says how each is answered. Built twice.

An answer depends only on the words that fit, in index order, so every build and index gives the same one.
"""

from cpython.pyport cimport PY_SSIZE_T_MAX
from libc.stdint cimport int64_t, uint16_t, uint32_t
from libc.string cimport memcpy

from lbfast._native._bits cimport highest_bit
from lbfast._native._bounds cimport MAX_CHAIN_WORDS
from lbfast._native._ordering cimport in_order
from lbfast._native._runtime cimport Buffer, Pool
from lbfast.boxed.game._game cimport Game, Games, Vocabulary
from lbfast.boxed.index._planes cimport Planes
from lbfast.boxed.search._chains cimport count_in_graph, link_graph
from lbfast.boxed.search._openings cimport fewest_with
from lbfast.boxed.search._order cimport COMMON, FIRST_FOUND, SHORT, Preference
from lbfast.boxed.search._plan cimport (
    MINIMAL, count_chains, find_chain, find_fewest_letters, prepare_listing, survey_box,
)
from lbfast.boxed.search._scratch cimport Chains, Search
from lbfast.boxed.search._search cimport Facts, as_numbers, fill_table, filter_rest, start
from lbfast.boxed.search._subsets cimport close_under_subsets
from lbfast.boxed.search._table cimport Table
from lbfast.boxed.search._word_table cimport add_uses, fewest_as_next

import numpy as np

from lbfast._arguments import one_of, whole_number
from lbfast.boxed.search._listing import ChainIterator, Listing

FACTS = np.dtype([(name, np.int64) for name in <dict>Facts(0, 0, 0)])

cdef dict PREFERENCES = {None: FIRST_FOUND, "short": SHORT, "common": COMMON}
cdef Pool searches = Pool(Search)  # each question borrows one; one that is interrupted is not given back


cdef Search borrow(Planes planes, Vocabulary vocabulary, Preference prefer=FIRST_FOUND):
    cdef Search search = <Search>searches.take()
    search.planes, search.limits, search.chains.store = planes, &vocabulary.limits, planes.store
    search.table.close = close_under_subsets
    if planes.light is not None and prefer == (COMMON if planes.are_light_by_rank else SHORT):
        search.light = borrow(planes.light, vocabulary)
    return search


cdef Search borrow_for(Game game, Preference prefer=FIRST_FOUND):
    cdef Search search = borrow(game.planes, game.vocabulary, prefer)
    start(search, &game.position)
    return search


cdef int give_back(Search search) except -1:
    if search.light is not None:
        give_back(search.light)
    search.planes = search.chains.store = search.light = None
    return searches.give_back(search, search.size())


cpdef Preference preference(prefer, Vocabulary vocabulary) except *:
    if prefer is None:
        return FIRST_FOUND
    if type(prefer) is not str or prefer not in PREFERENCES:
        one_of("prefer", prefer, PREFERENCES)
    return COMMON if PREFERENCES[prefer] == COMMON and vocabulary.store.has_ranks() else SHORT


cdef int words_left(Game game, max_words) except -2:
    """How many more words a chain may have, or MINIMAL."""
    if max_words is None:
        return MINIMAL
    return max(whole_number("max_words", max_words, 0, MAX_CHAIN_WORDS) - len(game.played), 0)


def solve(Game game not None, prefer):
    """A minimal chain that starts with the played words, or None."""
    cdef Preference order = preference(prefer, game.vocabulary)
    cdef int length
    if game.finished:
        return None if game.position.has_included else game.played
    cdef Search search = borrow_for(game, order)
    with nogil:
        length = find_chain(search, order)
    return answer_of(game, search, length)


def fewest_letters(Game game not None):
    cdef int length
    if game.finished:
        return game.played
    cdef Search search = borrow_for(game, SHORT)
    with nogil:
        length = find_fewest_letters(search)
    return answer_of(game, search, length)


cdef tuple answer_of(Game game, Search search, int length):
    """The chain that `search` found, or None. The search is given back."""
    chain = game.played + game.planes.store.words(search.chain, length) if length else None
    give_back(search)
    return chain


def count(Game game not None, max_words):
    cdef int most = words_left(game, max_words)
    if game.finished or not most:
        is_chain = game.finished and not game.position.has_included
        return int(is_chain and (max_words is None or max_words >= len(game.played)))
    cdef Search search = borrow_for(game)
    total = count_chains(search, most)
    give_back(search)
    return total


def playable(Game game not None):
    cdef Search search = borrow_for(game)
    cdef const uint32_t* numbers
    cdef uint32_t* unsorted
    cdef Py_ssize_t i
    with nogil:
        filter_rest(search)
        unsorted = as_numbers(search.spare_room, 2 * search.fitting)
        for i in range(search.fitting):
            unsorted[i] = search.planes.records[search.places[i]].word
        numbers = in_order(unsorted, unsorted + search.fitting, search.fitting)
    words = list(game.planes.store.words(numbers, search.fitting))
    give_back(search)
    return words


def word_facts(Game game not None):
    """For the words that fit: their numbers, and the `as_next`, `anywhere` and `uses` of `word_table`.

    They are in no order, and the lengths leave out the played words.
    """
    cdef Search search = borrow_for(game)
    cdef Table table = search.table
    cdef Py_ssize_t i
    cdef int length = 0
    with nogil:
        fill_table(search)
        if not game.finished:
            length = table.first_chain(1, MAX_CHAIN_WORDS, search.chain)
    numbers, uses = np.empty(table.count, np.uint32), np.zeros(table.count, np.int64)
    as_next, anywhere = np.zeros(table.count, np.uint16), np.zeros(table.count, np.uint16)
    cdef uint32_t[::1] number = numbers
    cdef uint16_t[::1] next_length = as_next, any_length = anywhere
    with nogil:
        for i in range(table.count):
            number[i] = table.moves[i].word
        if length:
            fewest_as_next(table, length, &next_length[0])
            fewest_with(
                search.openings, search.moves, table.moves, table.count, length, MAX_CHAIN_WORDS,
                &any_length[0],
            )
    if length:
        uses = uses_of(search.chains, length)
    give_back(search)
    return numbers, as_next, anywhere, uses


cdef uses_of(Chains chains, int length):
    """By move, in Python's own integers if they could pass 63 bits."""
    is_small = length * (highest_bit(chains.table.count) + 1) < 56
    is_small = is_small or length * count_in_graph(chains, length) < 2**63
    with nogil:
        link_graph(chains, length, PY_SSIZE_T_MAX)
    ways_in, ways_out, uses = [
        np.zeros(size, np.int64 if is_small else object)
        for size in (chains.node_count, chains.node_count, chains.table.count)
    ]
    if is_small:
        add_uses[int64_t](chains, ways_in, ways_out, uses)
    else:
        add_uses[object](chains, ways_in, ways_out, uses)
    return uses


def solutions(Game game not None, max_words, prefer, bint lean):
    order = preference(prefer, game.vocabulary)
    by_length = _by_length(game, max_words, words_left(game, max_words), order, lean)
    return ChainIterator(by_length, game.vocabulary.store)


def _by_length(Game game, max_words, int most, Preference prefer, bint lean):
    """An iterator of chains for each length."""
    cdef int fewest, length
    if game.finished or not most:
        yield iter([game.played] * count(game, max_words))
        return
    cdef Search search = borrow_for(game)
    with nogil:
        fewest = prepare_listing(search, most)
    if fewest:
        listing = Listing(search.chains, game.played, lean)
        try:
            for length in range(fewest, max(fewest, most) + 1):
                yield listing.of_length(length, prefer)
        except GeneratorExit:
            pass
    give_back(search)


def solve_all(Games games not None, prefer):
    """Each game's length, and all the chains end to end, as word numbers."""
    cdef Preference order = preference(prefer, games.vocabulary)
    cdef Buffer chains = Buffer()
    cdef Py_ssize_t i, used = 0
    cdef Search search, usual = borrow(games.planes, games.vocabulary, order)
    lengths = np.zeros(games.count, np.intc)
    cdef int[::1] length = lengths
    with nogil:
        for i in range(games.count):
            if games.positions[i].box.count:
                start(usual, &games.positions[i])
                length[i] = find_chain(usual, order)
                used = append_chain(chains, used, usual, length[i])
                continue
            with gil:
                if games.has_words_for_each_letter(i):
                    search = borrow_for(games.game(i), order)
                    length[i] = find_chain(search, order)
                    used = append_chain(chains, used, search, length[i])
                    give_back(search)
    give_back(usual)
    return lengths, np.frombuffer(chains.data[:used * sizeof(uint32_t)], np.uint32)


cdef Py_ssize_t append_chain(Buffer chains, Py_ssize_t used, Search search, int length) except -1 nogil:
    memcpy(as_numbers(chains, used + length) + used, search.chain, length * sizeof(uint32_t))
    return used + length


def survey(Game game not None):
    """Its FACTS."""
    cdef Search search = borrow_for(game)
    cdef Facts facts
    with nogil:
        survey_box(search, &facts)
    give_back(search)
    return facts.length, facts.pairs, facts.playable


def survey_all(Games games not None):
    """The FACTS of each game."""
    cdef Py_ssize_t i
    cdef Search usual = borrow(games.planes, games.vocabulary)
    rows = np.zeros(games.count, FACTS)
    cdef Facts[::1] row = rows
    with nogil:
        for i in range(games.count):
            if games.positions[i].box.count:
                start(usual, &games.positions[i])
                survey_box(usual, &row[i])
                continue
            with gil:
                rows[i] = survey(games.game(i))
    give_back(usual)
    return rows
