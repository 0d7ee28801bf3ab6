"""The state table, and the breadth-first search that fills it.

A state is a letter and a set of letters: 12 x 4096 of them in the usual box, one bit each. Level k holds
the state (x, S) when a chain of at most k words starts with x and covers S. So the search runs from the
end of a chain to its start, putting one more word in front at each level.

A chain that covers S covers every subset of S, so each level is closed under subsets. That has two uses:

* "Can the game be finished in k more words from here?" is one bit test, for any state. Finding a chain,
  and listing, counting and ranking all of them, never has to guess or to expand the last level.
* Only the fullest new sets of a level need expanding, and only by the *strong* moves: those whose letters
  are not all in another move with the same two ends. This drops no chain, because the table only records
  what can be covered. To list chains, the whole list of moves is read.

Each level costs more than the one before. So the search for a chain of k words tries pairs of strong moves
against level k - 2, and stops at the first that passes.
"""

cimport cython
from libc.stdint cimport int64_t, uint32_t, uint64_t
from libc.string cimport memset

from lbfast._bounds cimport MAX_BOX_LETTERS
from lbfast._native cimport bit, lowest_bit
from lbfast._runtime cimport Buffer, room, spend
from lbfast.boxed._moves cimport ANY, Goal, Move


cdef inline bint any_holds(const uint64_t* row, uint32_t needed, const uint32_t* strong) noexcept nogil:
    cdef uint64_t passes = 0
    cdef int i
    for i in range(AT_ONCE):
        passes |= row[(needed & ~strong[i]) >> 6] >> (needed & ~strong[i] & 63)
    return passes & 1


@cython.final
cdef class Table:
    """One game's moves and levels. It keeps its memory from game to game."""

    def __init__(self):
        self.move_room, self.strong_room, self.level_room = Buffer(), Buffer(), Buffer()
        self.frontier_room, self.beaten_room = Buffer(), Buffer()

    cdef Py_ssize_t size(self) noexcept:
        return self.move_room.size + self.strong_room.size + self.level_room.size + self.beaten_room.size

    cdef int begin(self, Goal goal, const Move* offered, Py_ssize_t count) except -1 nogil:
        """Start a game with the `count` offered moves."""
        cdef Py_ssize_t[ANY + 1] place
        cdef Py_ssize_t i, total = 0
        cdef int letter
        self.goal, self.count, self.strong = goal, count, NULL
        self.bits = max(goal.letters, LANE_LETTERS + 2)
        self.lanes = goal.letters << (self.bits - LANE_LETTERS)
        self.depth, self.complete = 0, False
        cdef Move* moves = <Move*>room(self.move_room, count * sizeof(Move))
        cdef uint64_t* level = <uint64_t*>room(self.level_room, self.lanes * sizeof(uint64_t))
        memset(level, 0, self.lanes * sizeof(uint64_t))
        memset(place, 0, sizeof(place))
        for i in range(count):
            place[offered[i].first] += 1
        for letter in range(goal.letters):
            level[letter << (self.bits - LANE_LETTERS)] = 1  # no words cover the empty set
            self.moves_from[letter] = total
            total += place[letter]
            self.moves_to[letter], place[letter] = total, self.moves_from[letter]
        for i in range(count):
            letter = offered[i].first
            moves[place[letter]] = offered[i]
            place[letter] += 1
        self.moves, self.moves_from[ANY], self.moves_to[ANY] = moves, 0, count
        return 0

    cdef const uint64_t* level(self, int words) except NULL nogil:
        """The states that `words` words can cover. A call for a deeper level may move them."""
        while self.depth < words and not self.complete:
            self.deepen()
        return <uint64_t*>self.level_room.data + min(words, self.depth) * self.lanes

    cdef int first_chain(self, int least, int most, uint32_t* chain) except -1 nogil:
        """Write a minimal chain and return its length, or 0 if there is none of `least` to `most` words."""
        cdef const Move* opening[2]
        cdef const Move* move
        cdef uint32_t needed = 0
        cdef Py_ssize_t i
        cdef int length, known = 0, letter = self.goal.start
        for i in range(self.count):
            needed |= self.moves[i].mask
        if needed != self.goal.needed:
            return 0
        for length in range(least, most + 1):
            if length <= 2:
                opening[0] = self.step(self.level(length - 1), letter, needed)
                known = opening[0] != NULL
            else:
                known = 2 * self.two_steps(self.level(length - 2), opening)
            if known or self.complete:
                break
        if not known:
            return 0
        for i in range(length):
            move = opening[i] if i < known else self.step(self.level(length - 1 - i), letter, needed)
            chain[i], letter, needed = move.word, move.last, needed & ~move.mask
        return length

    cdef const Move* step(self, const uint64_t* rest, int letter, uint32_t needed) noexcept nogil:
        """The first move from `letter` after which the level `rest` covers what is still needed."""
        cdef Py_ssize_t i
        for i in range(self.moves_from[letter], self.moves_to[letter]):
            if holds(rest, self.moves[i].last << self.bits | needed & ~self.moves[i].mask):
                return &self.moves[i]
        return NULL

    cdef int two_steps(self, const uint64_t* rest, const Move** opening) except -1 nogil:
        """Whether `rest` covers what some two strong moves leave. If so, they are put in `opening`."""
        cdef Py_ssize_t i, k
        cdef const Move* second
        cdef const uint64_t* row
        cdef uint32_t needed
        self.pick_strong_moves()
        cdef const uint32_t* strong = self.strong
        cdef const uint32_t* strong_move = self.strong_move
        cdef Py_ssize_t start, stop
        cdef int first
        for i in range(self.strong_from[self.goal.letters]):
            second = &self.moves[strong_move[i]]
            row, needed = rest + (second.last << (self.bits - LANE_LETTERS)), self.goal.needed & ~second.mask
            start, stop = self.strong_from[second.first], self.strong_from[second.first + 1]
            while start < stop:
                if any_holds(row, needed, strong + start):
                    for k in range(start, min(start + AT_ONCE, stop)):
                        first = strong[k] >> self.bits
                        if holds(row, needed & ~strong[k]) and self.goal.start in (ANY, first):
                            opening[0], opening[1] = &self.moves[strong_move[k]], second
                            return True
                start += AT_ONCE
            spend(&self.steps, stop - self.strong_from[second.first])
        return False

    cdef int deepen(self) except -1 nogil:
        """Make the next level, or find that the table is complete."""
        cdef Py_ssize_t i, k, fresh, lanes = self.lanes, expanded = 0
        cdef int letter
        cdef uint32_t state, covered
        cdef const uint32_t* strong
        cdef uint64_t* beaten = <uint64_t*>room(self.beaten_room, lanes * sizeof(uint64_t))
        cdef uint64_t* levels = <uint64_t*>room(self.level_room, (self.depth + 2) * lanes * sizeof(uint64_t))
        cdef uint64_t* level = levels + (self.depth + 1) * lanes
        memset(level, 0, lanes * sizeof(uint64_t))

        if self.depth == 0:
            for i in range(self.count):
                state = self.moves[i].first << self.bits | self.moves[i].mask
                level[state >> 6] |= bit(state & 63)
        else:
            self.pick_strong_moves()
            strong = self.strong
            for letter in range(self.goal.letters):
                fresh = self.list_frontier(letter)
                expanded += fresh
                for k in range(fresh):
                    covered = (<uint32_t*>self.frontier_room.data)[k]
                    for i in range(self.strong_from[letter], self.strong_from[letter + 1]):
                        state = strong[i] | covered
                        level[state >> 6] |= bit(state & 63)
                    spend(&self.steps, self.strong_from[letter + 1] - self.strong_from[letter])
            if not expanded:
                self.complete = True
                return 0

        self.close(level, beaten, level - lanes, lanes, self.bits)
        self.depth += 1
        return spend(&self.steps, self.bits * lanes)

    cdef Py_ssize_t list_frontier(self, int letter) except -1 nogil:
        """List the sets for `letter` that are new in the last level and that no fuller one covers."""
        cdef Py_ssize_t i, first, count = 0, row = 1 << (self.bits - LANE_LETTERS)
        cdef const uint64_t* level = <uint64_t*>self.level_room.data + self.depth * self.lanes + letter * row
        cdef const uint64_t* before = level - self.lanes
        cdef const uint64_t* beaten = <uint64_t*>self.beaten_room.data + letter * row
        cdef uint32_t* frontier = <uint32_t*>room(self.frontier_room, sizeof(uint32_t) << self.bits)
        cdef uint64_t sets, filled
        for first in range(0, row, 64):  # few lanes have any, so those are found first, with no branch
            filled = 0
            for i in range(first, min(first + 64, row)):
                filled |= <uint64_t>(level[i] & ~before[i] & ~beaten[i] != 0) << (i & 63)
            while filled:
                i = first + lowest_bit(filled)
                sets, filled = level[i] & ~before[i] & ~beaten[i], filled & (filled - 1)
                while sets:
                    frontier[count] = i << 6 | lowest_bit(sets)
                    count += 1
                    sets &= sets - 1
        return count

    cdef int pick_strong_moves(self) except -1 nogil:
        """List the strong moves, unless that is done.

        1. Group the moves by last letter. Each group keeps their order: by first letter, then by mask.
        2. Read each group backward, so that a move comes after every *rival* that could cover it: a kept
           move with the same first letter. Keep it if none does.
        """
        if self.strong:
            return 0
        cdef Py_ssize_t[MAX_BOX_LETTERS + 1] group_end
        cdef Py_ssize_t i, k, rivals = 0, count = 0, group_start = 0
        cdef int letter
        cdef uint32_t state, previous
        cdef bint covered
        cdef int64_t steps = 0
        cdef Py_ssize_t size = (3 * self.count + AT_ONCE) * sizeof(uint32_t)
        cdef uint32_t* strong = <uint32_t*>room(self.strong_room, size)
        cdef uint32_t* strong_move = strong + self.count
        cdef uint32_t* grouped = strong_move + self.count
        memset(group_end, 0, sizeof(group_end))
        for i in range(self.count):
            group_end[self.moves[i].last + 1] += 1
        for letter in range(self.goal.letters):
            group_end[letter + 1] += group_end[letter]
        for i in range(self.count):
            grouped[group_end[self.moves[i].last]] = i
            group_end[self.moves[i].last] += 1

        for letter in range(self.goal.letters):
            self.strong_from[letter], previous = count, <uint32_t>-1
            for i in range(group_end[letter] - 1, group_start - 1, -1):
                state = self.moves[grouped[i]].first << self.bits | self.moves[grouped[i]].mask
                rivals = count if (state ^ previous) >> self.bits else rivals
                covered, previous = False, state
                for k in range(rivals, count):
                    covered |= state & ~strong[k] == 0
                strong[count], strong_move[count] = state, grouped[i]
                count += not covered
                spend(&steps, count - rivals)
            group_start = group_end[letter]
        self.strong, self.strong_move, self.strong_from[self.goal.letters] = strong, strong_move, count
        return 0
