"""Searches many arrangements of the same 12 letters at once, with one bit for each. Built twice.

Which words link and what they cover does not depend on the sides. Only whether a word fits does. So the
words and their pairs are listed once, ignoring sides, and then for each *slice* of 256 arrangements:

1. A word fits where the AND of "x and y are on different sides", over its neighbours, is set.
2. Words, and pairs of them (fit[a] AND fit[b]), are added up in counters that have a vector for each bit.
3. For arrangements with no pair, packed together, the first level of the state table is made with a vector
   for each state. Three words do where fit[a] AND fit[b] AND that level is set, for some linked a and b.
"""

cimport cython
from libc.stdint cimport int64_t, uint8_t, uint32_t, uint64_t
from libc.string cimport memset

from lbfast._native._bits cimport (
    VECTOR_BYTES, Vector, any_set, load, store, vector_and, vector_or, vector_xor,
)
from lbfast._native._runtime cimport Buffer, room, spend
from lbfast.boxed.search._supersets cimport fold_supersets

import numpy as np


cdef enum:
    LETTERS = 12
    EVERY_LETTER = (1 << LETTERS) - 1
    ROW = 16                # a state is its set of letters * ROW + its letter
    SLICE = 8 * VECTOR_BYTES
    COUNTER_BITS = 40
    LOOKS_PER_SOLVE = 1 << 13  # step 3 tries no more links than it would cost to solve a slice one by one


cdef struct Word:
    uint32_t mask, first, last
    uint32_t neighbours     # where its pairs of neighbours start


cdef struct Link:           # two words, by position
    uint32_t a, b


cdef struct Counter:        # 256 numbers
    uint8_t[COUNTER_BITS][VECTOR_BYTES] bits
    uint8_t[COUNTER_BITS][VECTOR_BYTES] waiting  # for each bit, an addend that waits for a second
    uint64_t added          # its bits say which are waiting


cdef inline void add(Counter* counter, Vector ones) noexcept nogil:
    """Carry-save: two addends and a bit make a bit and one carry, so an addition averages one full adder."""
    cdef int level = 0
    cdef Vector held, other, odd
    while counter.added >> level & 1:
        held, other = load(counter.bits[level]), load(counter.waiting[level])
        odd = vector_xor(held, other)
        store(counter.bits[level], vector_xor(odd, ones))
        ones = vector_or(vector_and(held, other), vector_and(odd, ones))
        level += 1
    store(counter.waiting[level], ones)
    counter.added += 1


cdef void read_out(Counter* counter, int64_t[:, ::1] rows, Py_ssize_t first, int column) noexcept nogil:
    """Write the numbers, and clear the counter."""
    cdef int level = 0, i, ones
    while counter.added >> level:
        for i in range(min(<Py_ssize_t>SLICE, rows.shape[0] - first)):
            ones = counter.bits[level][i >> 3] >> (i & 7) & 1
            ones += counter.waiting[level][i >> 3] >> (i & 7) & counter.added >> level & 1
            rows[first + i, column] += <int64_t>ones << level
        level += 1
    memset(counter, 0, sizeof(Counter))


@cython.final
cdef class SlicedSearch:
    """`text` has the words in letter numbers, each followed by 255, in order of their first letters."""

    cdef Word* words
    cdef uint8_t* neighbours                # x * LETTERS + y
    cdef Py_ssize_t count
    cdef Py_ssize_t[LETTERS + 1] words_from
    cdef uint32_t* finishers                # by state, ignoring sides: how many words finish from it
    cdef readonly uint64_t pair_count       # ignoring sides
    cdef uint8_t* fit                       # a vector for each word
    cdef Buffer word_room, neighbour_room, finisher_room, fit_room, link_room
    cdef int64_t steps

    def __init__(self, const uint8_t[::1] text):
        cdef Py_ssize_t at, i, used = 0
        cdef bint starting = True
        self.word_room, self.neighbour_room, self.finisher_room = Buffer(), Buffer(), Buffer()
        self.fit_room, self.link_room = Buffer(), Buffer()
        self.words = <Word*>room(self.word_room, (text.shape[0] // 2 + 2) * sizeof(Word))
        self.neighbours = <uint8_t*>room(self.neighbour_room, text.shape[0])
        for at in range(text.shape[0]):
            if text[at] >= LETTERS:
                self.count += not starting
                starting = True
                continue
            if starting:
                self.words[self.count] = Word(0, text[at], 0, used)
                self.words_from[text[at] + 1] += 1
            else:
                self.neighbours[used] = text[at - 1] * LETTERS + text[at]
                used += 1
            self.words[self.count].mask |= 1 << text[at]
            self.words[self.count].last, starting = text[at], False
        if not starting:
            raise ValueError("the last word has no end")
        self.words[self.count].neighbours = used
        for i in range(LETTERS):
            self.words_from[i + 1] += self.words_from[i]
        self.fit = <uint8_t*>room(self.fit_room, self.count * VECTOR_BYTES)

        self.finishers = <uint32_t*>room(self.finisher_room, ROW * sizeof(uint32_t) << LETTERS)
        for i in range(self.count):
            self.finishers[self.words[i].mask * ROW + self.words[i].first] += 1
        fold_supersets(self.finishers, ROW * sizeof(uint32_t), ROW * sizeof(uint32_t) << LETTERS)
        for i in range(self.count):
            self.pair_count += self.finishers[(EVERY_LETTER ^ self.words[i].mask) * ROW + self.words[i].last]

    cdef inline Vector fit_of(self, uint32_t word) noexcept nogil:
        return load(self.fit + <size_t>word * VECTOR_BYTES)

    cdef int find_fits(self, const uint8_t* apart) except -1 nogil:
        """`apart` has a vector for each x and y. That of (0, 0) is set for every arrangement of the slice."""
        cdef Py_ssize_t i, k
        cdef Vector fits
        for i in range(self.count):
            fits = load(apart)
            for k in range(self.words[i].neighbours, self.words[i + 1].neighbours):
                fits = vector_and(fits, load(apart + self.neighbours[k] * VECTOR_BYTES))
            store(self.fit + i * VECTOR_BYTES, fits)
        return spend(&self.steps, 8 * self.count)

    cdef Py_ssize_t list_links(self, int words, Py_ssize_t most) except -1 nogil:
        """List up to about `most` linked pairs that open a chain of two `words`, or of three."""
        cdef Py_ssize_t a, b, begin, stop, count = 0
        cdef uint32_t still, left
        cdef Link* links
        for a in range(self.count):
            still = EVERY_LETTER ^ self.words[a].mask
            if not still or count > most:
                continue
            if words == 2 and not self.finishers[still * ROW + self.words[a].last]:
                continue
            begin, stop = self.words_from[self.words[a].last], self.words_from[self.words[a].last + 1]
            links = <Link*>room(self.link_room, (count + stop - begin + 1) * sizeof(Link))
            for b in range(begin, stop):
                left, links[count] = still & ~self.words[b].mask, Link(a, b)
                count += not left if words == 2 else self.finishers[left * ROW + self.words[b].last] != 0
            spend(&self.steps, stop - begin)
        return count

    def count_pairs(self, const uint8_t[:, ::1] apart, Py_ssize_t arrangements):
        """For each arrangement: its length if that is 1 or 2, or else 0; its pairs; its playable words."""
        table = np.zeros((arrangements, 3), np.int64)
        cdef int64_t[:, ::1] rows = table
        cdef Counter counter
        cdef Py_ssize_t i, nth, links
        cdef const Link* link
        memset(&counter, 0, sizeof(counter))
        with nogil:
            links = self.list_links(2, self.pair_count)
            link = <Link*>self.link_room.data
            for nth in range(apart.shape[0]):
                self.find_fits(&apart[nth, 0])
                for i in range(self.count):
                    if self.words[i].mask == EVERY_LETTER:
                        add(&counter, self.fit_of(i))
                read_out(&counter, rows, nth * SLICE, 0)
                for i in range(links):
                    add(&counter, vector_and(self.fit_of(link[i].a), self.fit_of(link[i].b)))
                read_out(&counter, rows, nth * SLICE, 1)
                for i in range(self.count):
                    add(&counter, self.fit_of(i))
                read_out(&counter, rows, nth * SLICE, 2)
                spend(&self.steps, 4 * links)
        table[:, 1] += table[:, 0]
        table[:, 0] = np.where(table[:, 0] > 0, 1, 2 * (table[:, 1] > 0))
        return table

    def take_three(self, const uint8_t[:, ::1] apart):
        """A bit for each arrangement, set where a chain of three words was found. It may miss some."""
        found = np.zeros((apart.shape[0], VECTOR_BYTES), np.uint8)
        cdef uint8_t[:, ::1] done = found
        cdef Buffer level_room = Buffer()
        cdef Py_ssize_t entry = LETTERS * VECTOR_BYTES
        cdef uint8_t* level = <uint8_t*>room(level_room, entry << LETTERS)
        cdef uint8_t* cell
        cdef Py_ssize_t i, nth, links
        cdef const Link* link
        cdef const Word* b
        cdef Vector three
        with nogil:
            links = self.list_links(3, SLICE * LOOKS_PER_SOLVE)
            link = <Link*>self.link_room.data
            for nth in range(apart.shape[0] if links else 0):
                self.find_fits(&apart[nth, 0])
                memset(level, 0, entry << LETTERS)
                for i in range(self.count):
                    cell = level + self.words[i].mask * entry + self.words[i].first * VECTOR_BYTES
                    store(cell, vector_or(load(cell), self.fit_of(i)))
                fold_supersets(<uint64_t*>level, entry, entry << LETTERS)
                three = load(&done[nth, 0])
                for i in range(links):
                    b = &self.words[link[i].b]
                    cell = level + (EVERY_LETTER ^ (self.words[link[i].a].mask | b.mask)) * entry
                    cell += b.last * VECTOR_BYTES
                    three = vector_or(
                        three,
                        vector_and(vector_and(self.fit_of(link[i].a), self.fit_of(link[i].b)), load(cell)),
                    )
                    if not i & 1023 and not any_set(vector_xor(three, load(&apart[nth, 0]))):
                        break
                store(&done[nth, 0], three)
                spend(&self.steps, 4 * links + (entry << LETTERS) // 8)
        return found
