"""The state table, and the breadth-first search that fills it.

A state is a letter and a set of letters: 12 x 4096 of them in the usual box, one bit each. Level k holds
the state (x, S) when a chain of at most k words starts with x and covers S. So the search runs from the
end of a chain to its start, putting one more word in front at each level.

A chain that covers S covers every subset of S, so each level is closed under subsets. That has two uses:

* "Can the game be finished in k more words from here?" is one bit test, for any state. Finding a chain,
  and listing, counting and ranking all of them, never has to guess or to expand the last level.
* Only the fullest new sets of a level need expanding. This drops no chain, because the table only
  records what can be covered. Chains themselves are always read from the whole list of moves.
"""

cimport cython
from libc.stdint cimport uint32_t, uint64_t
from libc.string cimport memset

from lbfast._native cimport bit, count_bits, lowest_bit
from lbfast._runtime cimport grown, spend

import numpy as np


cdef enum:
    LANE_LETTERS = 6  # the sets of six letters fill one 64-bit lane


cdef inline uint64_t without(uint64_t sets, int letter) noexcept nogil:
    """Take a letter below six out of each set in a lane that has it. Taking it out subtracts 2**letter."""
    cdef uint64_t lacking = <uint64_t>-1 // (bit(1 << letter) + 1)  # 0x5555..., 0x3333..., 0x0f0f...
    return sets >> (1 << letter) & lacking


cdef void close_under_subsets(uint64_t* sets, uint64_t* beaten, Py_ssize_t lanes, int bits) noexcept nogil:
    """Add every subset of each set. `beaten` gets the proper subsets."""
    cdef Py_ssize_t i, row, half, low
    cdef uint64_t smaller
    for i in range(lanes):
        smaller = without(sets[i], 0)
        smaller |= without(sets[i] | smaller, 1)
        smaller |= without(sets[i] | smaller, 2)
        smaller |= without(sets[i] | smaller, 3)
        smaller |= without(sets[i] | smaller, 4)
        beaten[i] = smaller | without(sets[i] | smaller, 5)
    # Higher letters choose the lane: a set without one lies `half` lanes before the set with it.
    for i in range(lanes // 4):
        low = 4 * i
        beaten[low + 2] |= sets[low + 3] | beaten[low + 3]
        beaten[low + 1] |= sets[low + 3] | beaten[low + 3]
        beaten[low] |= sets[low + 1] | beaten[low + 1] | sets[low + 2] | beaten[low + 2]
    half = 4
    while half < 1 << (bits - LANE_LETTERS):
        for row in range(lanes // (2 * half)):
            for i in range(half // 4):
                low = 2 * half * row + 4 * i
                absorb(beaten + low, sets + low + half, beaten + low + half)
        half *= 2
    for i in range(lanes):
        sets[i] |= beaten[i]


cdef inline void absorb(uint64_t* into, const uint64_t* a, const uint64_t* b) noexcept nogil:
    """OR four lanes. All are read before any is written, which lets the compiler use vectors."""
    into[0], into[1], into[2], into[3] = (
        into[0] | a[0] | b[0], into[1] | a[1] | b[1], into[2] | a[2] | b[2], into[3] | a[3] | b[3]
    )


@cython.final
cdef class Table:
    """One game's moves and levels. It keeps its arrays from game to game."""

    def __init__(self):
        self.move_room, self.frontier, self.strong = [np.zeros(1, np.uint32) for _ in range(3)]
        self.levels, self.beaten = np.zeros(1, np.uint64), np.zeros(1, np.uint64)

    cdef int grow(self, Py_ssize_t moves, Py_ssize_t levels, Py_ssize_t frontier) except -1 with gil:
        self.strong = grown(self.strong, moves)
        self.move_room = grown(self.move_room, 2 * moves * sizeof(Move) // sizeof(uint32_t))
        self.beaten = grown(self.beaten, self.lanes)
        self.levels = grown(self.levels, levels * self.lanes)
        self.frontier = grown(self.frontier, frontier)
        return 0

    cdef Move* room_for(self, Py_ssize_t count) except NULL nogil:
        cdef Py_ssize_t room = self.move_room.shape[0] * sizeof(uint32_t) // (2 * sizeof(Move))
        if count > min(room, self.strong.shape[0]):
            self.grow(count, 0, 0)
        self.offered = <Move*>&self.move_room[0]
        self.moves = self.offered + count
        return self.offered

    cdef int begin(self, int letters, Py_ssize_t count, int start, uint32_t needed) except -1 nogil:
        """Start a game with the `count` offered moves."""
        cdef Py_ssize_t i, total = 0
        cdef int letter
        cdef Move move
        self.letters, self.count, self.start, self.needed = letters, count, start, needed
        self.bits = max(letters, LANE_LETTERS + 2)
        self.lanes = letters << (self.bits - LANE_LETTERS)
        self.depth, self.complete = 0, False
        if 2 * self.lanes > self.levels.shape[0] or self.lanes > self.beaten.shape[0]:
            self.grow(0, 2, 0)
        memset(&self.levels[0], 0, self.lanes * sizeof(uint64_t))
        memset(self.moves_to, 0, sizeof(self.moves_to))
        for i in range(count):
            self.moves_to[self.offered[i].first] += 1
        for letter in range(letters):
            self.levels[letter << (self.bits - LANE_LETTERS)] = 1  # no words cover the empty set
            self.moves_from[letter] = total
            total += self.moves_to[letter]
            self.moves_to[letter] = self.moves_from[letter]
        for i in range(count):
            move = self.offered[i]
            move.mask &= needed
            self.moves[self.moves_to[move.first]] = move
            self.moves_to[move.first] += 1
        self.moves_from[ANY], self.moves_to[ANY] = 0, count
        return 0

    cdef const uint64_t* level(self, int words) except NULL nogil:
        """The states that `words` words can cover. A call for a deeper level may move them."""
        while self.depth < words and not self.complete:
            self.deepen()
        return &self.levels[min(words, self.depth) * self.lanes]

    cdef int fewest_words(self) except -1 nogil:
        """The length of a minimal chain, or 0 if there is none."""
        cdef uint32_t reachable = 0
        cdef Py_ssize_t i
        cdef int length = 1
        for i in range(self.count):
            reachable |= self.moves[i].mask
        if reachable != self.needed:
            return 0
        while not self.step(self.level(length - 1), self.start, self.needed):
            if self.complete or length == MAX_CHAIN:
                return 0
            length += 1
        return length

    cdef int trace(self, int length, uint32_t* chain) except -1 nogil:
        """Write the first chain of the minimal `length`."""
        cdef int i, letter = self.start
        cdef uint32_t needed = self.needed
        cdef const Move* move
        for i in range(length):
            move = self.step(self.level(length - 1 - i), letter, needed)
            chain[i], letter, needed = move.word, move.last, needed & ~move.mask
        return 0

    cdef const Move* step(self, const uint64_t* rest, int letter, uint32_t needed) noexcept nogil:
        """The first move from `letter` after which the level `rest` covers what is still needed."""
        cdef Py_ssize_t i
        for i in range(self.moves_from[letter], self.moves_to[letter]):
            if holds(rest, self.moves[i].last << self.bits | needed & ~self.moves[i].mask):
                return &self.moves[i]
        return NULL

    cdef int deepen(self) except -1 nogil:
        """Make the next level, or find that the table is complete."""
        cdef Py_ssize_t i, k, fresh, lanes = self.lanes, expanded = 0
        cdef int letter
        cdef uint32_t state, covered
        cdef const uint32_t* strong
        if (self.depth + 2) * lanes > self.levels.shape[0]:
            self.grow(0, self.depth + 2, 0)
        cdef uint64_t* last = &self.levels[self.depth * lanes]
        cdef uint64_t* level = last + lanes
        memset(level, 0, lanes * sizeof(uint64_t))

        if self.depth == 0:
            for i in range(self.count):
                state = self.moves[i].first << self.bits | self.moves[i].mask
                level[state >> 6] |= bit(state & 63)
        else:
            if self.depth == 1:
                self.pick_strong_moves()
            strong = &self.strong[0]
            for letter in range(self.letters):
                fresh = self.list_frontier(letter)
                expanded += fresh
                for k in range(fresh):
                    covered = self.frontier[k]
                    for i in range(self.strong_from[letter], self.strong_from[letter + 1]):
                        state = strong[i] | covered
                        level[state >> 6] |= bit(state & 63)
                    spend(&self.steps, self.strong_from[letter + 1] - self.strong_from[letter])
            if not expanded:
                self.complete = True
                return 0

        close_under_subsets(level, &self.beaten[0], lanes, self.bits)
        for i in range(lanes):
            level[i] |= last[i]
        self.depth += 1
        return spend(&self.steps, self.bits * lanes)

    cdef Py_ssize_t list_frontier(self, int letter) except -1 nogil:
        """List the sets for `letter` that are new in the last level and that no fuller one covers."""
        cdef Py_ssize_t i, count = 0, row = 1 << (self.bits - LANE_LETTERS)
        cdef const uint64_t* level = &self.levels[self.depth * self.lanes + letter * row]
        cdef const uint64_t* before = level - self.lanes
        cdef const uint64_t* beaten = &self.beaten[letter * row]
        cdef uint64_t sets
        for i in range(row):
            sets = level[i] & ~before[i] & ~beaten[i]
            if sets and count + count_bits(sets) > self.frontier.shape[0]:
                self.grow(0, 0, count + 64)
            while sets:
                self.frontier[count] = i << 6 | lowest_bit(sets)
                count += 1
                sets &= sets - 1
        return count

    cdef int pick_strong_moves(self) except -1 nogil:
        """Keep only moves whose letters are not all in another move with the same two ends."""
        cdef Py_ssize_t[MAX_LETTERS + 1] stop
        cdef Py_ssize_t i, k, rivals, kept, count = 0, start = 0
        cdef int letter
        cdef uint32_t state
        cdef uint32_t* strong = &self.strong[0]
        cdef bint weak
        memset(stop, 0, sizeof(stop))
        for i in range(self.count):
            stop[self.moves[i].last + 1] += 1
        for letter in range(self.letters):
            stop[letter + 1] += stop[letter]
        for i in range(self.count):
            strong[stop[self.moves[i].last]] = self.moves[i].first << self.bits | self.moves[i].mask
            stop[self.moves[i].last] += 1

        # Moves come in rising order of mask, so read backwards a superset comes before its subsets.
        for letter in range(self.letters):
            self.strong_from[letter] = count
            kept = rivals = stop[letter]
            for i in range(stop[letter] - 1, start - 1, -1):
                state, weak = strong[i], False
                if kept < rivals and (strong[kept] ^ state) >> self.bits:
                    rivals = kept
                for k in range(kept, rivals):
                    weak |= state & ~strong[k] == 0
                strong[kept - 1] = state
                kept -= not weak
                spend(&self.steps, rivals - kept)
            for i in range(kept, stop[letter]):
                strong[count] = strong[i]
                count += 1
            start = stop[letter]
        self.strong_from[self.letters] = count
        return 0
