"""Finds the words that fit a box, and from them a minimal chain. Built twice: portable and AVX2.

Words are filtered a group at a time, starting with the box's rarest letter (see _planes.pyx). Nearly every
real box has a chain of two words, and the rare letters find it early. A word of group g has no letter
rarer than g, so its partner must have all of those; such partners are the *leads*. The filter stops at the
first pair. When the leads run out there is no pair, and the rest of the words go to the state table.

The answer depends only on the words that fit, in index order, so every build and index gives the same one.
"""

cimport cython
from libc.stdint cimport int64_t, int32_t, uint8_t, uint32_t, uint64_t
from libc.string cimport memcpy

from lbfast._native cimport bit, clear_in_all, count_bits, highest_bit, lowest_bit
from lbfast._runtime cimport grown, spend
from lbfast.boxed._chains cimport FIRST_FOUND, Chains, Preference
from lbfast.boxed._planes cimport BLOCK, LANES, MAX_INDEX_LETTERS, USUAL_LENGTH, Planes
from lbfast.boxed._sides cimport Sides, letter_number, read_plain_text, read_sides
from lbfast.boxed._table cimport ANY, MAX_CHAIN, MAX_LETTERS, Move, Table

import numpy as np


cdef enum:
    RUN = 64                 # blocks filtered at a time
    MAX_PLANES = 1 + MAX_INDEX_LETTERS + MAX_LETTERS * MAX_LETTERS // 2
    MAX_PAIRINGS = 1 << 20   # comparing words in pairs is quadratic; past this the table is used
    KEPT_LETTERS = 14        # scratch for a larger box is too big to keep


@cython.final
cdef class Allowed:
    """Which words may be played. `excluded` is sorted."""

    cdef Py_ssize_t min_length
    cdef uint32_t max_rank
    cdef const uint32_t[::1] excluded
    cdef bint needs_test     # it leaves out more than the index's plane of short words

    def __init__(self, Py_ssize_t min_length, uint32_t max_rank, const uint32_t[::1] excluded):
        self.min_length, self.max_rank, self.excluded = min_length, max_rank, excluded
        self.needs_test = min_length not in (1, USUAL_LENGTH) or max_rank < 0xFFFFFFFFu or len(excluded) > 0

    cdef bint excludes(self, uint32_t word) noexcept nogil:
        cdef Py_ssize_t middle, low = 0, high = self.excluded.shape[0]
        while low < high:
            middle = (low + high) // 2
            if self.excluded[middle] < word:
                low = middle + 1
            else:
                high = middle
        return low < self.excluded.shape[0] and self.excluded[low] == word


@cython.final
cdef class Search:
    """The search for one box at a time, with its scratch arrays."""

    cdef Planes planes
    cdef Table table
    cdef readonly Chains chains
    cdef Allowed allowed
    cdef Sides box
    cdef uint64_t unfiltered         # the groups still to filter
    cdef Py_ssize_t count            # of words that fit, so far
    cdef uint32_t[::1] places        # of those words
    cdef uint32_t[::1] low_masks     # their 32 commonest letters, which compare eight at a time
    cdef uint32_t[::1] leads         # places
    cdef uint32_t[MAX_CHAIN] chain

    def __init__(self, Planes planes not None):
        self.planes, self.table = planes, Table()
        self.chains = Chains(self.table, planes.words)
        self.places, self.low_masks, self.leads = [np.zeros(1, np.uint32) for _ in range(3)]

    cdef int grow(self, Py_ssize_t size) except -1 with gil:
        places = grown(self.places, size)
        self.low_masks, self.leads = grown(self.low_masks, len(places)), grown(self.leads, len(places))
        self.places = places
        return 0

    cdef int forbidden_planes(self, int group, const uint64_t** out) noexcept nogil:
        """List the planes of a group that rule a word out."""
        cdef const int64_t* at = &self.planes.plane_at[group, 0, 0]
        cdef const uint64_t* bits = &self.planes.bits[0]
        cdef uint64_t absent = ~self.box.letters & (bit(group) - 1)
        cdef int i, j, x, y, count = 1, width = self.planes.letters
        cdef int64_t offset
        out[0] = &self.planes.unusable[
            <int>(self.allowed.min_length >= USUAL_LENGTH), self.planes.first_block[group] * LANES
        ]
        while absent:
            offset = at[lowest_bit(absent) * (width + 1)]
            out[count] = bits + offset
            count += offset != 0
            absent &= absent - 1
        for i in range(1, self.box.count):
            j = i - 1
            while j >= 0 and self.box.side[j] == self.box.side[i]:
                x, y = self.box.letter[i], self.box.letter[j]
                offset = at[max(x, y) * width + min(x, y)]
                out[count] = bits + offset
                count += offset != 0
                j -= 1
        return count

    cdef int filter_group(self) except -1 nogil:
        """Add the words that fit from the rarest group not yet filtered."""
        cdef int group = highest_bit(self.unfiltered)
        cdef Py_ssize_t first = self.planes.first_block[group]
        cdef Py_ssize_t blocks = self.planes.first_block[group + 1] - first
        self.unfiltered ^= bit(group)
        if not blocks:
            return 0
        cdef const uint64_t* forbidden[MAX_PLANES]
        cdef int planes = self.forbidden_planes(group, forbidden)
        cdef const uint64_t* shared = &self.planes.shared[first]
        cdef uint64_t absent = ~self.box.letters
        cdef uint32_t[RUN] live
        cdef uint64_t[RUN * LANES] fitting
        cdef Py_ssize_t run, block, i, alive, before = self.count
        for run in range((blocks + RUN - 1) // RUN):
            alive = 0
            for block in range(run * RUN, min((run + 1) * RUN, blocks)):
                live[alive] = block
                alive += not shared[block] & absent
            for i in range(alive):
                clear_in_all(forbidden, planes, live[i] * LANES, &fitting[i * LANES])
            self.collect(fitting, live, alive, first)
            spend(&self.table.steps, RUN + 32 * alive)
        if self.allowed.needs_test:
            self.drop_disallowed(before)
        return 0

    cdef int collect(
        self, const uint64_t* fitting, const uint32_t* live, Py_ssize_t alive, Py_ssize_t first
    ) except -1 nogil:
        """Turn the set bits of some blocks into places."""
        cdef uint32_t[RUN * LANES] filled
        cdef Py_ssize_t i, lanes = 0
        cdef uint64_t words
        cdef uint32_t base
        if self.count + alive * BLOCK + 4 > self.places.shape[0]:
            self.grow(self.count + alive * BLOCK + 4)
        cdef uint32_t* places = &self.places[0]
        cdef uint32_t* out = places + self.count
        cdef uint32_t* stop
        for i in range(alive * LANES):
            filled[lanes] = i
            lanes += fitting[i] != 0
        for i in range(lanes):
            words = fitting[filled[i]]
            base = (first + live[filled[i] // LANES]) * BLOCK + filled[i] % LANES * 64
            stop = out + count_bits(words)
            while out < stop:  # four at a time, as one wrong guess costs more than three spare writes
                out[0] = base + take_lowest(&words)
                out[1] = base + take_lowest(&words)
                out[2] = base + take_lowest(&words)
                out[3] = base + take_lowest(&words)
                out += 4
            out = stop
        self.count = out - places
        return 0

    cdef void drop_disallowed(self, Py_ssize_t start) noexcept nogil:
        cdef Py_ssize_t i, stop = self.count
        cdef uint32_t word
        self.count = start
        for i in range(start, stop):
            self.places[self.count] = self.places[i]
            word = self.planes.numbers[self.places[i]]
            self.count += (
                self.planes.words.lengths[word] >= self.allowed.min_length
                and self.planes.words.ranks[word] <= self.allowed.max_rank
                and not self.allowed.excludes(word)
            )

    cdef int find_short_chain(self) except -1 nogil:
        """Look for a chain of one or two words. 0 leaves the question to the table."""
        cdef Py_ssize_t i, start, kept, leads = 0, pairings = 0
        cdef uint64_t mask, letter
        cdef const uint64_t* masks
        while self.unfiltered:
            start, letter = self.count, bit(highest_bit(self.unfiltered))
            self.filter_group()
            if not self.count:
                self.unfiltered = 0  # no word has the rarest letter
                return 0
            masks = &self.planes.masks[0]
            for i in range(start, self.count):
                self.low_masks[i] = <uint32_t>masks[self.places[i]]
            if start == 0:
                leads = self.count
                for i in range(leads):
                    self.leads[i] = self.places[i]
                    if masks[self.places[i]] == self.box.letters:
                        self.chain[0] = self.planes.numbers[self.places[i]]
                        return 1
            kept = 0
            for i in range(leads):
                pairings += self.count - start
                if pairings > MAX_PAIRINGS:
                    return 0
                mask = masks[self.leads[i]]
                if any_covers(&self.low_masks[0] + start, self.count - start, <uint32_t>(self.box.letters ^ mask)):
                    if self.find_partner(self.leads[i], start):
                        return 2
                self.leads[kept] = self.leads[i]
                kept += mask & letter != 0
            leads = kept
            if not leads:
                break
        return 0

    cdef bint find_partner(self, uint32_t lead, Py_ssize_t start) noexcept nogil:
        """Look for a word, from `start` on, that makes a chain with `lead` in either order."""
        cdef uint64_t needed = self.box.letters ^ self.planes.masks[lead]
        cdef Py_ssize_t i
        cdef uint32_t other
        for i in range(start, self.count):
            if <uint32_t>needed & ~self.low_masks[i] or needed & ~self.planes.masks[self.places[i]]:
                continue
            other = self.places[i]
            if self.planes.ends[lead, 1] == self.planes.ends[other, 0]:
                self.chain[0], self.chain[1] = self.planes.numbers[lead], self.planes.numbers[other]
                return True
            if self.planes.ends[other, 1] == self.planes.ends[lead, 0]:
                self.chain[0], self.chain[1] = self.planes.numbers[other], self.planes.numbers[lead]
                return True
        return False

    cdef int fill_table(self, int start, uint64_t covered) except -1 nogil:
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
            needed |= <uint32_t>(not covered >> lowest_bit(letters) & 1) << i
            letters &= letters - 1
        for byte in range(bytes_used):
            present = self.box.letters >> 8 * byte & 255
            subset = own_mask[byte][0] = 0
            while subset != present:
                subset = (subset - present) & present  # the next subset in rising order
                own_mask[byte][subset] = (
                    own_mask[byte][subset & (subset - 1)] | 1 << own[8 * byte + lowest_bit(subset)]
                )

        cdef Move* move = self.table.room_for(self.count)
        for i in range(self.count):
            place = self.places[i]
            mask, subset = self.planes.masks[place], 0
            for byte in range(bytes_used):
                subset |= own_mask[byte][mask >> 8 * byte & 255]
            move[i] = Move(
                self.planes.numbers[place], subset, own[self.planes.ends[place, 0]], own[self.planes.ends[place, 1]]
            )
        return self.table.begin(self.box.count, self.count, ANY if start < 0 else own[start], needed)

    cdef int solve(self, Preference prefer, int start, uint64_t covered) except -1 nogil:
        """Put a minimal chain for `box` in `chain`, and return its length, or 0 if there is none."""
        cdef int length
        self.count, self.unfiltered = 0, self.box.letters
        if prefer == FIRST_FOUND and not covered:
            length = self.find_short_chain()
            if length or not self.count:
                return length
        self.fill_table(start, covered)
        length = self.table.fewest_words()
        if length and prefer == FIRST_FOUND:
            self.table.trace(length, self.chain)
        elif length:
            self.chains.build(length, prefer)
            self.chains.best(self.chain)
        return length


cdef inline uint32_t take_lowest(uint64_t* bits) noexcept nogil:
    """Clear the lowest set bit and return its index, which means nothing once the bits have run out."""
    cdef uint32_t index = lowest_bit(bits[0] | bit(63))
    bits[0] &= bits[0] - 1
    return index


cdef inline bint any_covers(const uint32_t* masks, Py_ssize_t count, uint32_t needed) noexcept nogil:
    cdef Py_ssize_t i
    cdef int found = 0
    for i in range(count):
        found |= needed & ~masks[i] == 0
    return found


@cython.final
cdef class Solver:
    """Searches one index from any number of threads. Each call borrows a Search for its scratch."""

    cdef Planes planes
    cdef list idle

    def __init__(self, Planes planes not None):
        self.planes, self.idle = planes, []

    cdef Search borrow(self, Allowed allowed):
        cdef Search search = self.idle.pop() if self.idle else Search(self.planes)
        search.allowed = allowed
        return search

    cpdef give_back(self, Search search):
        if search.table.letters <= KEPT_LETTERS and search.chains.edge_word.shape[0] < 1 << 20:
            self.idle.append(search)

    cdef object chain(self, Search search, Preference prefer, int start, uint64_t covered):
        cdef int length
        with nogil:
            length = search.solve(prefer, start, covered)
        chain = self.planes.words.spell_all(search.chain, length) if length else None
        self.give_back(search)
        return chain

    cdef (int, uint64_t) read(self, Search search, tuple sides, str played) except *:
        """Set the box, and return the last letter of `played` (or -1) and all its letters."""
        cdef int letter = -1
        cdef uint64_t covered = 0
        cdef Py_UCS4 code
        if not read_sides(self.planes, sides, &search.box):
            raise ValueError("the box does not fit this index")
        for code in played:
            letter = letter_number(self.planes, code)
            if letter >= MAX_INDEX_LETTERS or not search.box.letters & bit(letter):
                raise ValueError("a played letter is not in the box")
            covered |= bit(letter)
        return letter, covered

    def solve_text(self, str text not None, Allowed allowed not None, Preference prefer):
        """A minimal chain or None, or False if the text is not in the plainest form."""
        cdef Search search = self.borrow(allowed)
        if read_plain_text(self.planes, text, &search.box):
            return self.chain(search, prefer, -1, 0)
        self.give_back(search)
        return False

    def solve(self, tuple sides not None, str played not None, Allowed allowed not None, Preference prefer):
        """The words that finish the game after the letters `played`, or None."""
        cdef Search search = self.borrow(allowed)
        start, covered = self.read(search, sides, played)
        return self.chain(search, prefer, start, covered)

    def open(self, tuple sides not None, str played not None, Allowed allowed not None):
        """A Search whose `chains` are those of this game. Give it back when done."""
        cdef Search search = self.borrow(allowed)
        start, covered = self.read(search, sides, played)
        with nogil:
            search.count, search.unfiltered = 0, search.box.letters
            search.fill_table(start, covered)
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
                    lengths[i] = search.solve(prefer, -1, 0)
                    memcpy(&words[used], search.chain, lengths[i] * sizeof(uint32_t))
                    used += lengths[i]
        self.give_back(search)
        return np.asarray(lengths), np.array(words[:used])
