"""Finds the words that fit a box, and from them a minimal chain. Built twice: portable and AVX2.

Words are filtered a group at a time, starting with the box's rarest letter (see _planes.pyx). Nearly every
real box has a chain of two words, and the rare letters find it early. A word of group g has no letter
rarer than g, so its partner must have all of those; such partners are the *leads*. Once the leads run
out, no later word is in any pair. Only a box with no pair filters the rest and searches the state table.

The answer depends only on the words that fit, in index order, so every build and index gives the same one.
"""

cimport cython
from libc.stdint cimport int32_t, uint8_t, uint32_t, uint64_t
from libc.string cimport memcpy

from lbfast._native cimport bit, highest_bit, lowest_bit
from lbfast._runtime cimport grown, spend
from lbfast.boxed._allowed cimport USUAL_LENGTH, Allowed
from lbfast.boxed._chains cimport FIRST_FOUND, Chains, Preference
from lbfast.boxed._filter cimport RUN, SLACK, Filter, filter_run, set_filter
from lbfast.boxed._pairs cimport Lineup, Pairing, follows, keep_having, next_partner, pick_long
from lbfast.boxed._planes cimport BLOCK, MAX_INDEX_LETTERS, Planes
from lbfast.boxed._sides cimport Sides, letter_number, read_plain_text, read_sides
from lbfast.boxed._table cimport ANY, MAX_CHAIN, Move, Table

import numpy as np


cdef enum:
    # Comparing words in pairs is quadratic, so past a budget the table takes over. Finding every pair
    # has no early end to hope for, and gets less.
    BUDGET_FOR_ONE = 1 << 21
    BUDGET_FOR_EVERY = 1 << 17
    COST_OF_A_PAIR = 1 << 9  # in comparisons
    KEPT_LETTERS = 14        # scratch for a larger box is too big to keep
    KEPT_GRAPH = 1 << 20


@cython.final
cdef class Search:
    """The search for one box at a time, with its scratch arrays."""

    cdef Planes planes
    cdef Table table
    cdef readonly Chains chains
    cdef Allowed allowed
    cdef Sides box
    cdef int start                   # the last letter played, or -1
    cdef uint64_t covered            # by the words played
    cdef uint32_t[MAX_CHAIN] chain

    cdef uint64_t unfiltered         # the groups still to filter
    cdef Py_ssize_t count            # of words that fit, so far
    cdef uint32_t[::1] places        # of those words
    cdef uint32_t[::1] low_masks, long_words, leads, lead_masks, long_leads  # each as long as `places`

    cdef Pairing pairing
    cdef Py_ssize_t budget           # comparisons left
    cdef uint64_t[::1] paired        # a bit for each place: its word is in a pair; all 0 between boxes

    def __init__(self, Planes planes not None):
        self.planes, self.table = planes, Table()
        self.chains = Chains(self.table, planes.words)
        self.paired = np.zeros(planes.masks.shape[0] // 64, np.uint64)
        self.places = np.zeros(0, np.uint32)
        self.low_masks = self.long_words = self.leads = self.lead_masks = self.long_leads = self.places

    cdef int grow(self, Py_ssize_t size) except -1 with gil:
        places = grown(self.places, size)
        size = len(places)
        self.low_masks, self.long_words = grown(self.low_masks, size), grown(self.long_words, size)
        self.lead_masks, self.long_leads = grown(self.lead_masks, size), grown(self.long_leads, size)
        self.leads = grown(self.leads, size)
        self.places = places
        return 0

    cdef int filter_group(self) except -1 nogil:
        """Add the words that fit from the rarest group not yet filtered."""
        cdef int group = highest_bit(self.unfiltered)
        cdef Py_ssize_t blocks = self.planes.first_block[group + 1] - self.planes.first_block[group]
        cdef Py_ssize_t i, stop, block = 0, before = self.count
        cdef Filter rule
        self.unfiltered ^= bit(group)
        if blocks:
            set_filter(&rule, self.planes, &self.box, group, self.allowed.min_length >= USUAL_LENGTH)
        while block < blocks:
            stop = min(block + RUN, blocks)
            if self.count + (stop - block) * BLOCK + SLACK > self.places.shape[0]:
                self.grow(self.count + (stop - block) * BLOCK + SLACK)
            self.count += filter_run(&rule, block, stop, &self.places[self.count])
            spend(&self.table.steps, 16 * (stop - block))
            block = stop
        if self.allowed.needs_test:
            stop, self.count = self.count, before
            for i in range(before, stop):
                self.places[self.count] = self.places[i]
                self.count += self.allowed.allows(self.planes.words, self.planes.numbers[self.places[i]])
        return 0

    cdef int find_short_chains(self, bint every) except -1 nogil:
        """The length of the minimal chains if that is 1 or 2. 0 leaves the question to the table.

        It puts the first in `chain`, or with `every` marks the words of them all in `paired`.
        """
        cdef Py_ssize_t i, start, long_words, long_leads
        cdef uint64_t letter
        cdef Lineup group, leads
        cdef bint found = False
        self.count, self.unfiltered = 0, self.box.letters
        self.budget = BUDGET_FOR_EVERY if every else BUDGET_FOR_ONE
        while self.unfiltered:
            start, letter = self.count, bit(highest_bit(self.unfiltered))
            self.filter_group()
            if not self.count:
                self.unfiltered = 0  # no word has the rarest letter
                return 0
            self.pairing = Pairing(&self.planes.masks[0], &self.planes.ends[0, 0], self.box.letters)
            group = Lineup(&self.places[start], &self.low_masks[0], self.count - start)
            long_words = pick_long(&self.pairing, &group, &self.long_words[0])
            if start == 0:
                for i in range(long_words):
                    if self.planes.masks[self.long_words[i]] == self.box.letters:
                        found = self.record(self.long_words[i], self.long_words[i], every)
                if found:
                    return 1
                found = self.pair_up(&self.long_words[0], long_words, &group, every)
                memcpy(&self.leads[0], group.places, group.count * sizeof(uint32_t))
                leads.count = group.count
            else:
                leads.places, leads.low_masks = &self.leads[0], &self.lead_masks[0]
                long_leads = pick_long(&self.pairing, &leads, &self.long_leads[0])
                found |= self.pair_up(&self.long_leads[0], long_leads, &group, every)
                if every or not found:
                    found |= self.pair_up(&self.long_words[0], long_words, &leads, every)
                leads.count = keep_having(&self.pairing, letter, leads.places, leads.count)
            if self.budget < 0:
                return 0
            if (found and not every) or not leads.count:
                break
        return 2 * found

    cdef bint pair_up(
        self, const uint32_t* words, Py_ssize_t count, const Lineup* others, bint every
    ) noexcept nogil:
        """Record the first chain, or `every` chain, of one of `words` and one of `others`."""
        cdef Py_ssize_t i, at
        cdef bint found = False
        if every and count * others.count > self.budget:
            self.budget = -1
        for i in range(count):
            self.budget -= others.count
            if self.budget < 0:
                break
            at = next_partner(&self.pairing, words[i], others, 0)
            while at < others.count:
                found = self.record(words[i], others.places[at], every)
                if not every:
                    return True
                self.budget -= COST_OF_A_PAIR
                at = next_partner(&self.pairing, words[i], others, at + 1)
        return found

    cdef inline bint record(self, uint32_t a, uint32_t b, bint every) noexcept nogil:
        if every:
            self.paired[a // 64] |= bit(a % 64)
            self.paired[b // 64] |= bit(b % 64)
        else:
            if not follows(&self.pairing, a, b):
                a, b = b, a
            self.chain[0], self.chain[1] = self.planes.numbers[a], self.planes.numbers[b]
        return True

    cdef int fill_table(self) except -1 nogil:
        """Filter the remaining groups and hand every word to the table, in the box's own letter numbers."""
        while self.unfiltered:
            self.filter_group()
        cdef uint8_t[MAX_INDEX_LETTERS] own
        cdef uint32_t[8][256] own_mask  # for each byte of a mask and each subset of the box's letters in it
        cdef uint64_t mask, letters = self.box.letters
        cdef int byte, bytes_used = highest_bit(letters) // 8 + 1
        cdef uint32_t subset, present, place, needed = 0
        cdef Py_ssize_t i
        for i in range(self.box.count):
            own[lowest_bit(letters)] = i
            needed |= <uint32_t>(not self.covered >> lowest_bit(letters) & 1) << i
            letters &= letters - 1
        for byte in range(bytes_used):
            present = self.box.letters >> 8 * byte & 255
            subset = own_mask[byte][0] = 0
            while subset != present:
                subset = (subset - present) & present  # the next subset in rising order
                own_mask[byte][subset] = (
                    own_mask[byte][subset & (subset - 1)] | 1 << own[8 * byte + lowest_bit(subset)]
                )

        cdef Move* moves = self.table.room_for(self.count)
        for i in range(self.count):
            place = self.places[i]
            mask, subset = self.planes.masks[place], 0
            for byte in range(bytes_used):
                subset |= own_mask[byte][mask >> 8 * byte & 255]
            moves[i].word, moves[i].mask = self.planes.numbers[place], subset
            moves[i].first, moves[i].last = own[self.planes.ends[place, 0]], own[self.planes.ends[place, 1]]
        cdef int start = ANY if self.start < 0 else own[self.start]
        return self.table.begin(self.box.count, self.count, start, needed)

    cdef int open(self, bint minimal_only) except -1 nogil:
        """Fill the table with the words that fit, or at least with all those of the minimal chains."""
        cdef Py_ssize_t i, kept = 0
        cdef uint32_t place
        if not minimal_only or self.covered:
            self.count, self.unfiltered = 0, self.box.letters
            return self.fill_table()
        if self.find_short_chains(True):
            for i in range(self.count):
                place = self.places[kept] = self.places[i]
                kept += self.paired[place // 64] >> place % 64 & 1
            self.count, self.unfiltered = kept, 0
        for i in range(self.count):
            self.paired[self.places[i] // 64] = 0
        return self.fill_table()

    cdef int solve(self, Preference prefer) except -1 nogil:
        """Put a minimal chain in `chain`, and return its length, or 0 if there is none."""
        cdef int length
        if prefer != FIRST_FOUND or self.covered:
            self.open(True)
        else:
            length = self.find_short_chains(False)
            if length or not self.count:
                return length
            self.fill_table()
        length = self.table.fewest_words()
        if length and prefer == FIRST_FOUND:
            self.table.trace(length, self.chain)
        elif length:
            self.chains.build(length, prefer)
            self.chains.best(self.chain)
        return length


@cython.final
cdef class Solver:
    """Searches one index from any number of threads. Each call borrows a Search for its scratch."""

    cdef Planes planes
    cdef list idle

    def __init__(self, Planes planes not None):
        self.planes, self.idle = planes, []

    cdef Search borrow(self, Allowed allowed):
        cdef Search search = self.idle.pop() if self.idle else Search(self.planes)
        search.allowed, search.start, search.covered = allowed, -1, 0
        return search

    cpdef give_back(self, Search search):
        cdef Py_ssize_t graph = search.chains.edge_move.shape[0] + search.chains.ahead.shape[0]
        if search.table.letters <= KEPT_LETTERS and graph < KEPT_GRAPH:
            self.idle.append(search)

    cdef Search set_up(self, tuple sides, str played, Allowed allowed):
        cdef Search search = self.borrow(allowed)
        cdef Py_UCS4 code
        if not read_sides(self.planes, sides, &search.box):
            raise ValueError("the box does not fit this index")
        for code in played:
            search.start = letter_number(self.planes, code)
            if search.start >= MAX_INDEX_LETTERS or not search.box.letters & bit(search.start):
                raise ValueError("a played letter is not in the box")
            search.covered |= bit(search.start)
        return search

    cdef object chain(self, Search search, Preference prefer):
        cdef int length
        with nogil:
            length = search.solve(prefer)
        chain = self.planes.words.spell_all(search.chain, length) if length else None
        self.give_back(search)
        return chain

    def solve_text(self, str text not None, Allowed allowed not None, Preference prefer):
        """A minimal chain or None, or False if the text is not in the plainest form."""
        cdef Search search = self.borrow(allowed)
        if read_plain_text(self.planes, text, &search.box):
            return self.chain(search, prefer)
        self.give_back(search)
        return False

    def solve(self, tuple sides not None, str played not None, Allowed allowed not None, Preference prefer):
        """The words that finish the game after the letters `played`, or None."""
        return self.chain(self.set_up(sides, played, allowed), prefer)

    def open(self, tuple sides not None, str played not None, Allowed allowed not None, bint minimal_only):
        """A Search whose `chains` are those of this game. Give it back when done."""
        cdef Search search = self.set_up(sides, played, allowed)
        with nogil:
            search.open(minimal_only)
        return search

    def open_text(self, str text not None, Allowed allowed not None):
        """The same for the minimal chains of a new game, or None if the text is not in the plainest form."""
        cdef Search search = self.borrow(allowed)
        if not read_plain_text(self.planes, text, &search.box):
            self.give_back(search)
            return None
        with nogil:
            search.open(True)
        return search

    def solve_batch(self, list boxes not None, sides_of, Allowed allowed not None, Preference prefer):
        """Each box's length and all the chains, end to end. A box with a letter not indexed gets -1.

        `sides_of(i)` reads box i when it is not text in the plainest form.
        """
        cdef Py_ssize_t i, used = 0, count = len(boxes)
        cdef uint8_t[::1] room = np.empty((count + 1) * sizeof(Sides), np.uint8)
        cdef Sides* parsed = <Sides*>&room[0]
        cdef int32_t[::1] lengths = np.zeros(count, np.int32)
        cdef uint32_t[::1] words = np.empty(MAX_CHAIN, np.uint32)
        for i in range(count):
            if not (isinstance(boxes[i], str) and read_plain_text(self.planes, <str>boxes[i], &parsed[i])):
                lengths[i] = 0 if read_sides(self.planes, sides_of(i), &parsed[i]) else -1
        cdef Search search = self.borrow(allowed)
        with nogil:
            for i in range(count):
                if lengths[i] == 0:
                    if used + MAX_CHAIN > words.shape[0]:
                        with gil:
                            words = grown(words, used + MAX_CHAIN + 4 * count)
                    search.box = parsed[i]
                    lengths[i] = search.solve(prefer)
                    memcpy(&words[used], search.chain, lengths[i] * sizeof(uint32_t))
                    used += lengths[i]
        self.give_back(search)
        return np.asarray(lengths), np.array(words[:used])
