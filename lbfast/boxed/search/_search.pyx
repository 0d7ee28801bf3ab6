"""Answers every question about a Game. Built twice: portable and AVX2.

The plain way is a breadth-first search over the states (last letter, letters used):

    words = those that fit the box
    level = {(last letter, letters) of each word}
    until a state has every letter:
        level = {each state of level, extended by each word that starts with its last letter}

`Search` does that in three stages.

1. **Filter** (_planes.pyx, _filter.pxd). Bit planes give the words that fit, a group at a time, starting
   with the group of the box's rarest letter.
2. **Pairs**, a short cut for the first two levels, which is all that most boxes need. A word of some group
   has no rarer letter, so its partner must have all of those. Such partners are the *leads*, and once they
   run out no later word is in any pair. While pairs are few, they are listed by comparing masks
   (_pairs.pxd). The best of many, and their number, come from a table of finishers (_finishers.pxd).
3. **The state table** (_table.pyx) is the search itself, with a bit for each state. It takes every box and
   question that is left, and _chains.pyx lists, ranks and counts from it.

An answer depends only on the words that fit, in index order, so every build and index gives the same one.
"""

cimport cython
from libc.stdint cimport int64_t, uint8_t, uint16_t, uint32_t, uint64_t
from libc.string cimport memcpy

from lbfast._native._bounds cimport MAX_CHAIN_WORDS
from lbfast._native._bits cimport bit, highest_bit
from lbfast._native._ordering cimport in_order
from lbfast._native._runtime cimport Buffer, Pool, room, spend
from lbfast.boxed.search._chains cimport COMMON, FIRST_FOUND, SHORT, Chains, Preference
from lbfast.boxed.search._choices cimport Choice, choice_of, consider, is_perfect, no_choice, weigh
from lbfast.boxed.index._filter cimport RUN, SLACK, Filter, filter_run, set_box, set_group
from lbfast.boxed.search._finishers cimport (
    MOST_LETTERS, ROW, Count, best_by_finishers, count_finishers, count_up_to_three, count_up_to_two,
)
from lbfast.boxed._game cimport Game, Limits, Position, Vocabulary, allows
from lbfast.boxed.search._moves cimport Goal, Move, Renumbering, make_moves, may_open, renumber
from lbfast.boxed.search._pairs cimport (
    MOST_PAIRS, Candidates, Pairing, count_listed, keep_having, list_singles, pair_up, pick_thrifty, sized_up,
)
from lbfast.boxed.index._planes cimport BLOCK, USUAL_LENGTH, Planes, Record, place_of
from lbfast.boxed.index._sides cimport Sides, read_plain, read_sides
from lbfast.boxed.search._subsets cimport close_under_subsets
from lbfast.boxed.search._table cimport Table

import numpy as np

from lbfast._arguments import one_of, whole_number
from lbfast.boxed.search._listing import ChainIterator, Listing


cdef enum:
    # Comparing masks is quadratic, so past a budget a table takes over. Listing every pair has no early end
    # to hope for, and gets less. Finishers give the best pair sooner still.
    BUDGET_FOR_ONE = 1 << 21
    BUDGET_FOR_ALL = 1 << 17
    BUDGET_FOR_BEST = 1 << 15
    LIKELY_PERFECT = 2000   # with fewer words, looking for a perfect pair first costs more than it saves
    MOST_TO_CUBE = 1 << 21  # with fewer words, the number of chains of three fits 63 bits
    MINIMAL = -1            # in place of a number of words


cdef dict PREFERENCES = {None: FIRST_FOUND, "short": SHORT, "common": COMMON}


@cython.final
cdef class Search:
    """The search of one position at a time, with its scratch memory."""

    cdef Planes planes
    cdef const Limits* limits
    cdef Position position
    cdef uint32_t[MAX_CHAIN_WORDS] chain  # the answer, as word numbers

    cdef Filter filter
    cdef uint64_t unfiltered              # the groups still to filter
    cdef uint32_t* places                 # of the words that fit, so far
    cdef Py_ssize_t fitting
    cdef bint hopeless                    # no word has the rarest letter

    cdef uint32_t* leads                  # by place
    cdef Py_ssize_t lead_count
    cdef Pairing pairing

    cdef Renumbering renumbering
    cdef Goal goal
    cdef Move* moves                      # the same words, once `collect` has been called
    cdef Py_ssize_t move_count

    cdef Search common                    # borrowed for the commonest words, where they are preferred
    cdef Table table
    cdef Chains chains
    cdef Buffer place_room, lead_room, spare_room, move_room, finisher_room

    def __init__(self):
        self.table = Table()
        self.table.close, self.chains = close_under_subsets, Chains(self.table)
        self.place_room, self.lead_room, self.spare_room = Buffer(), Buffer(), Buffer()
        self.move_room, self.finisher_room = Buffer(), Buffer()

    cdef inline void start(self, const Position* position) noexcept nogil:
        self.position, self.unfiltered = position[0], position.box.letters
        self.fitting = self.move_count = self.goal.letters = self.hopeless = 0
        set_box(&self.filter, &position.box, self.planes)

    cdef int solve(self, Preference prefer) except -1 nogil:
        """Put a minimal chain in `chain`, and return its length, or 0 if there is none."""
        cdef int length = self.common_short_chain() if prefer == COMMON else 0
        if not length:
            length = self.any_short_chain() if prefer == FIRST_FOUND else self.best_short_chain(prefer)
        if length or self.hopeless:
            return length
        self.fill_table()
        length = self.table.first_chain(1 if self.pairing.budget < 0 else 3, MAX_CHAIN_WORDS, self.chain)
        if length and prefer != FIRST_FOUND:
            self.chains.build(length, prefer)
            self.chains.best(self.chain)
        return length

    # Stage 1: the filter.

    cdef int filter_group(self) except -1 nogil:
        """Add the words that fit from the rarest group not yet filtered."""
        cdef int group = highest_bit(self.unfiltered)
        cdef Py_ssize_t blocks = self.planes.first_block[group + 1] - self.planes.first_block[group]
        cdef Py_ssize_t i, stop, block = 0, kept = self.fitting
        cdef uint32_t place
        cdef Limits limits = self.limits[0]
        cdef const Record* records = self.planes.records
        self.unfiltered ^= bit(group)
        if blocks:
            set_group(&self.filter, self.planes, group, self.limits.min_length >= USUAL_LENGTH)
        while block < blocks:
            stop = min(block + RUN, blocks)
            self.places = as_numbers(self.place_room, self.fitting + (stop - block) * BLOCK)
            self.fitting += filter_run(&self.filter, block, stop, self.places + self.fitting)
            spend(&self.table.steps, 16 * (stop - block))
            block = stop
        if self.limits.needs_test:
            for i in range(kept, self.fitting):
                place = self.places[kept] = self.places[i]
                kept += allows(&limits, self.planes.store, records[place].word)
            self.fitting = kept
        return 0

    cdef int filter_rest(self) except -1 nogil:
        while self.unfiltered:
            self.filter_group()
        return 0

    cdef int put_moves(self, Py_ssize_t at, const uint32_t* places, Py_ssize_t count) except -1 nogil:
        """Write the moves for `count` words into `moves`, from position `at`."""
        if not self.goal.letters:
            self.goal = renumber(
                &self.renumbering, self.position.box.letters, self.position.start, self.position.covered
            )
        self.moves = <Move*>room(self.move_room, (at + count) * sizeof(Move))
        make_moves(&self.renumbering, self.planes, places, count, self.moves + at)
        return 0

    cdef int collect(self) except -1 nogil:
        """Make moves of the words filtered so far."""
        self.put_moves(self.move_count, self.places + self.move_count, self.fitting - self.move_count)
        self.move_count = self.fitting
        return 0

    # Stage 2: chains of one or two words.

    cdef int first_leads(self) except -1 nogil:
        """Filter the rarest group, whose words are the first leads."""
        self.filter_group()
        self.leads, self.lead_count = as_numbers(self.lead_room, self.fitting), self.fitting
        self.hopeless = not self.fitting
        if self.fitting:
            memcpy(self.leads, self.places, self.fitting * sizeof(uint32_t))
        return 0

    cdef int list_pairs(self, Py_ssize_t wanted, Py_ssize_t budget) except -1 nogil:
        """Put the minimal chains in `pairing` and return their length, if that is 1 or 2. If it is not, or
        if there are too many to list within the budget, return 0.
        """
        cdef Pairing* pairing = &self.pairing
        cdef Candidates group, leads
        cdef Py_ssize_t before
        cdef uint64_t letter
        cdef uint32_t* spare
        pairing.records, pairing.letters = self.planes.records, self.position.box.letters
        pairing.wanted, pairing.found = wanted, 0
        pairing.budget = -1 if self.position.covered else budget  # the rarest letter may have been played
        if self.position.covered:
            return 0
        self.first_leads()
        spare = as_numbers(self.spare_room, 2 * self.lead_count)
        leads = sized_up(pairing, self.leads, self.lead_count, spare)
        if list_singles(pairing, &leads):
            return pairing.budget >= 0
        pair_up(pairing, &leads, &leads)
        while self.lead_count and self.unfiltered and pairing.wanted > 0 and pairing.budget >= 0:
            before, letter = self.fitting, bit(highest_bit(self.unfiltered))
            self.filter_group()
            spare = as_numbers(self.spare_room, 2 * (self.lead_count + self.fitting - before))
            leads = sized_up(pairing, self.leads, self.lead_count, spare)
            group = sized_up(pairing, self.places + before, self.fitting - before, spare + 2 * leads.count)
            pair_up(pairing, &leads, &group)
            pair_up(pairing, &group, &leads)
            self.lead_count = keep_having(pairing.records, letter, self.leads, leads.count)
        return 2 * (pairing.found > 0 and pairing.budget >= 0)

    cdef inline uint32_t paired_word(self, Py_ssize_t nth) noexcept nogil:
        return min(<Py_ssize_t>self.planes.records[self.pairing.pairs[nth]].word, self.planes.store.count - 1)

    cdef int any_short_chain(self) except -1 nogil:
        """Put the first chain of one or two words in `chain`. 0 leaves the question to the table."""
        cdef int i, length = self.list_pairs(1, BUDGET_FOR_ONE)
        for i in range(length):
            self.chain[i] = self.paired_word(i)
        return length

    cdef int best_short_chain(self, Preference prefer) except -1 nogil:
        """The same for the best chain: from the list of pairs if it is short, and otherwise by finishers."""
        cdef int length = self.list_pairs(MOST_PAIRS, BUDGET_FOR_BEST)
        cdef Choice best = no_choice()
        cdef Py_ssize_t i
        cdef uint32_t a, b
        if self.pairing.budget < 0 and self.suits_finishers():
            return self.best_of_many(prefer)
        for i in range(self.pairing.found if length else 0):
            a, b = self.paired_word(2 * i), self.paired_word(2 * i + 1)
            consider(&best, choice_of(weigh(self.planes, prefer, a), weigh(self.planes, prefer, b), a, b))
        self.chain[0], self.chain[1] = best.words[0], best.words[1]
        return length

    cdef int best_of_many(self, Preference prefer) except -1 nogil:
        """By finishers. The shortest of many pairs is nearly always perfect, so the few words that could be
        in a perfect one are tried first.
        """
        cdef uint64_t letters = self.position.box.letters
        cdef uint32_t* places
        cdef Py_ssize_t count
        cdef int length
        self.filter_short()
        if prefer == SHORT and not self.position.covered and self.fitting > LIKELY_PERFECT:
            places = as_numbers(self.spare_room, self.fitting)
            count = pick_thrifty(self.planes.records, letters, self.places, self.fitting, places)
            self.put_moves(0, places, count)
            length = self.best_of_moves(SHORT, count)
            if length == 1 or (length == 2 and is_perfect(self.planes, self.chain, self.goal.letters)):
                return length
        self.collect()
        return self.best_of_moves(prefer, self.move_count)

    cdef int best_of_moves(self, Preference prefer, Py_ssize_t count) except -1 nogil:
        return count and best_by_finishers(
            self.planes, prefer, &self.goal, self.moves, count,
            <uint8_t*>room(self.finisher_room, ROW << self.goal.letters),
            as_numbers(self.spare_room, 2 * count), self.chain, &self.table.steps,
        )

    cdef int common_short_chain(self) except -1 nogil:
        """The best short chain from the index of only the commonest words, which is far smaller. If they
        have a pair, a rarer word could beat it only by covering the box alone.
        """
        if self.common is None or self.position.covered:
            return 0
        self.common.start(&self.position)
        cdef int length = self.common.best_short_chain(COMMON)
        if not length or self.may_have_single():
            return 0
        memcpy(self.chain, self.common.chain, length * sizeof(uint32_t))
        return length

    cdef int may_have_single(self) except -1 nogil:
        """Whether a word with all the box's letters might fit. It filters only the block where they start."""
        cdef uint64_t letters = self.position.box.letters
        cdef Py_ssize_t i, block, place = place_of(self.planes, letters)
        if place < 0:
            return False
        if self.planes.records[place | (BLOCK - 1)].mask == letters:  # they may go on in the next block
            return True
        cdef uint32_t* places = as_numbers(self.spare_room, BLOCK)
        block = place // BLOCK - self.planes.first_block[highest_bit(letters)]
        set_group(&self.filter, self.planes, highest_bit(letters), False)
        for i in range(filter_run(&self.filter, block, block + 1, places)):
            if self.planes.records[places[i]].mask == letters:
                return True
        return False

    cdef int filter_short(self) except -1 nogil:
        """Filter at least every word that is in a chain of one or two."""
        cdef uint64_t letter
        if self.position.covered:
            self.filter_rest()
        elif self.unfiltered == self.position.box.letters:
            self.first_leads()
        while self.unfiltered and self.lead_count:
            letter = bit(highest_bit(self.unfiltered))
            self.filter_group()
            self.lead_count = keep_having(self.planes.records, letter, self.leads, self.lead_count)
        return 0

    cdef int collect_short(self) except -1 nogil:
        self.filter_short()
        return self.collect()

    cdef Py_ssize_t count_singles(self) noexcept nogil:
        cdef Py_ssize_t i, count = 0
        for i in range(self.move_count):
            count += (self.moves[i].mask == self.goal.needed) & may_open(&self.goal, &self.moves[i])
        return count

    cdef inline bint suits_finishers(self) noexcept nogil:
        return self.position.box.count <= MOST_LETTERS

    cdef int64_t count_short(self, int most) except -1 nogil:
        """The chains of up to two words, from the moves, or of up to three, from the filled table."""
        cdef void* ways = room(self.finisher_room, ROW * sizeof(uint32_t) << self.goal.letters)
        if self.move_count >> 16:
            return count_by_finishers(self, <uint32_t*>ways, most)
        return count_by_finishers(self, <uint16_t*>ways, most)

    # Stage 3: the state table.

    cdef int fill_table(self) except -1 nogil:
        self.filter_rest()
        self.collect()
        return self.table.begin(self.goal, self.moves, self.move_count)

    cdef int fewest_words(self, int most) except -1 nogil:
        """The length of a minimal chain in the filled table, or 0 if that is over `most` or there is none."""
        return self.table.first_chain(1, MAX_CHAIN_WORDS if most == MINIMAL else most, self.chain)

    cdef int open_chains(self, int most) except -1 nogil:
        """Fill the table for chains of up to `most` words, or MINIMAL ones. Returns the fewest, or 0."""
        cdef Py_ssize_t i, listed
        cdef const uint32_t* places
        if most == MINIMAL and self.list_pairs(MOST_PAIRS, BUDGET_FOR_ALL):  # only these words matter
            listed, self.fitting, self.unfiltered = 2 * self.pairing.found, 0, 0
            places = in_order(self.pairing.pairs, as_numbers(self.spare_room, listed), listed)
            for i in range(listed):
                self.places[self.fitting] = places[i]
                self.fitting += not i or places[i] != places[i - 1]
        self.fill_table()
        return self.fewest_words(most)

    # Questions that draw on any stage.

    cdef object count_minimal(self):
        cdef int64_t total = 0
        cdef int fewest = 0
        with nogil:
            if self.list_pairs(MOST_PAIRS, BUDGET_FOR_BEST):
                total = count_listed(&self.pairing)
            elif self.pairing.budget < 0 and self.suits_finishers():
                self.collect_short()
                total = self.count_singles() or self.count_short(2)
            if not total and not self.hopeless:
                self.fill_table()
                fewest = self.fewest_words(MINIMAL)
        return self.chains.count(fewest) if fewest else total

    cdef object count_up_to(self, int most):
        cdef int64_t total = 0
        cdef int fewest = 0
        with nogil:
            if most <= 2 and self.suits_finishers():
                self.collect_short()
                total = self.count_singles() if most == 1 else self.count_short(2)
            else:
                self.fill_table()
                if most == 3 and self.suits_finishers() and self.move_count < MOST_TO_CUBE:
                    total = self.count_short(3)
                else:
                    fewest = self.fewest_words(most)
        return self.chains.count(most) if fewest else total

    cdef int survey(self, int64_t* row) except -1 nogil:
        """Write the fewest words, the number of chains of up to two, and the number of words that fit."""
        cdef int64_t total = 0
        if self.suits_finishers():
            self.collect_short()
            total = self.count_short(2)
        if total:
            row[0] = 1 if self.count_singles() else 2
            self.filter_rest()
        else:
            self.fill_table()
            row[0] = self.fewest_words(MINIMAL)
            if 0 < row[0] <= 2:
                self.chains.tally(2, 1)
                total = (<uint64_t*>self.chains.ahead_room.data)[0]
        row[1], row[2] = total, self.fitting
        return 0

    cdef const uint32_t* sorted_words(self) except NULL nogil:
        """The numbers of the words that fit, in order."""
        self.filter_rest()
        cdef uint32_t* words = as_numbers(self.spare_room, 2 * self.fitting)
        cdef Py_ssize_t i
        for i in range(self.fitting):
            words[i] = self.planes.records[self.places[i]].word
        return in_order(words, words + self.fitting, self.fitting)


cdef inline uint32_t* as_numbers(Buffer buffer, Py_ssize_t count) except NULL nogil:
    return <uint32_t*>room(buffer, (count + SLACK) * sizeof(uint32_t))


cdef int64_t count_by_finishers(Search search, Count* ways, int most) except -1 nogil:
    count_finishers(ways, search.goal.letters, search.moves, search.move_count)
    if most == 3:
        return count_up_to_three(
            ways, search.table, search.moves, as_numbers(search.spare_room, search.move_count)
        )
    return count_up_to_two(ways, &search.goal, search.moves, search.move_count)


# The questions. Each borrows a Search for its scratch; one that is interrupted is not given back.

cdef Pool searches = Pool(Search)


cdef Search borrow(Planes planes, Vocabulary vocabulary, Preference prefer=FIRST_FOUND):
    cdef Search search = <Search>searches.take()
    search.planes, search.limits, search.chains.store = planes, &vocabulary.limits, planes.store
    if prefer == COMMON and planes.common is not None:
        search.common = borrow(planes.common, vocabulary)
    return search


cdef Search borrow_for(Game game, Preference prefer=FIRST_FOUND):
    cdef Search search = borrow(game.planes, game.vocabulary, prefer)
    search.start(&game.position)
    return search


cdef int give_back(Search search) except -1:
    if search.common is not None:
        give_back(search.common)
    search.planes = search.chains.store = search.common = None
    cdef Py_ssize_t own = search.place_room.size + search.spare_room.size + search.move_room.size
    return searches.give_back(search, own + search.table.size() + search.chains.size())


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
        return game.played
    cdef Search search = borrow_for(game, order)
    with nogil:
        length = search.solve(order)
    chain = game.played + game.planes.store.words(search.chain, length) if length else None
    give_back(search)
    return chain


def count(Game game not None, max_words):
    cdef int most = words_left(game, max_words)
    if game.finished or not most:
        return int(game.finished and (max_words is None or max_words >= len(game.played)))
    cdef Search search = borrow_for(game)
    total = search.count_minimal() if most == MINIMAL else search.count_up_to(most)
    give_back(search)
    return total


def playable(Game game not None):
    cdef Search search = borrow_for(game)
    cdef const uint32_t* numbers
    with nogil:
        numbers = search.sorted_words()
    words = list(game.planes.store.words(numbers, search.fitting))
    give_back(search)
    return words


def solutions(Game game not None, max_words, prefer, bint lean):
    order = preference(prefer, game.vocabulary)
    return ChainIterator(_by_length(game, max_words, words_left(game, max_words), order, lean))


def _by_length(Game game, max_words, int most, Preference prefer, bint lean):
    """An iterator of chains for each length."""
    cdef int fewest, length
    if game.finished or not most:
        yield iter([game.played] * count(game, max_words))
        return
    cdef Search search = borrow_for(game)
    with nogil:
        fewest = search.open_chains(most)
    listing = Listing(search.chains, game.played, lean)
    try:
        for length in range(fewest, (fewest if most == MINIMAL else most) + 1 if fewest else 0):
            yield listing.of_length(length, prefer)
    except GeneratorExit:
        pass
    give_back(search)


@cython.final
cdef class Boxes:
    """Many boxes, read for one index. `sides_of(i)` reads box i when it is not in a plain form.

    `unindexed` lists those that have a letter which the index lacks. Their answers are left as 0.
    """

    cdef Planes planes
    cdef Vocabulary vocabulary
    cdef Buffer position_room
    cdef Position* positions
    cdef Py_ssize_t count
    cdef readonly list unindexed

    def __init__(self, Planes planes not None, Vocabulary vocabulary not None, list boxes not None, sides_of):
        cdef Py_ssize_t i
        cdef Sides* box
        self.planes, self.vocabulary, self.count, self.unindexed = planes, vocabulary, len(boxes), []
        self.position_room = Buffer()
        self.positions = <Position*>room(self.position_room, self.count * sizeof(Position))
        for i in range(self.count):
            box, self.positions[i].start = &self.positions[i].box, -1
            if not (read_plain(planes, boxes[i], box) or read_sides(planes, sides_of(i), box)):
                box.count = 0
                self.unindexed.append(i)

    def solve(self, prefer):
        """Each box's length, and all the chains end to end, as word numbers."""
        cdef Preference order = preference(prefer, self.vocabulary)
        cdef Buffer chains = Buffer()
        cdef Py_ssize_t i, used = 0
        cdef uint32_t* words
        cdef Search search = borrow(self.planes, self.vocabulary, order)
        lengths = np.zeros(self.count, np.intc)
        cdef int[::1] length = lengths
        with nogil:
            for i in range(self.count):
                if self.positions[i].box.count:
                    search.start(&self.positions[i])
                    length[i] = search.solve(order)
                    words = as_numbers(chains, used + length[i])
                    memcpy(words + used, search.chain, length[i] * sizeof(uint32_t))
                    used += length[i]
        give_back(search)
        return lengths, np.frombuffer(chains.data[:used * sizeof(uint32_t)], np.uint32)

    def survey(self):
        """For each box, a row of its length, its pairs and its playable words."""
        cdef Py_ssize_t i
        cdef Search search = borrow(self.planes, self.vocabulary)
        rows = np.zeros((self.count, 3), np.int64)
        cdef int64_t[:, ::1] row = rows
        with nogil:
            for i in range(self.count):
                if self.positions[i].box.count:
                    search.start(&self.positions[i])
                    search.survey(&row[i, 0])
        give_back(search)
        return rows
