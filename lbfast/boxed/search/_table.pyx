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
from libc.stdint cimport uint32_t, uint64_t
from libc.string cimport memset

from lbfast._native._bits cimport highest_bit, take_lowest
from lbfast._native._bounds cimport MAX_BOX_LETTERS
from lbfast._native._runtime cimport Buffer, room, spend
from lbfast.boxed.search._moves cimport ANY, Goal, Move


cdef enum:
    STATE_BITS = MAX_BOX_LETTERS + 6  # a move's *key* has its last letter above these, which hold its state


SUBSETS[:] = [sum([1 << part for part in range(64) if part & whole == part]) for whole in range(64)]


cdef inline uint32_t state_of(const Move* move, int bits) noexcept nogil:
    return move.first << bits | move.mask


cdef inline void enter(uint64_t* level, uint32_t state) noexcept nogil:
    """Add a state, with those of its subsets that share its lane."""
    level[state >> 6] |= SUBSETS[state & 63]


cdef inline bint is_strong(const uint32_t* key, uint32_t ends) noexcept nogil:
    """Whether none of the few keys before this one has both its letters and the same bits under `ends`."""
    cdef int i, rivals = 0
    for i in range(AT_ONCE):
        rivals += key[-1 - i] & (key[0] | ends) == key[0]
    return not rivals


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
        self.end, self.move_room, self.strong_room = ANY, Buffer(), Buffer()
        self.level_room, self.frontier_room = Buffer(), Buffer()

    cdef Py_ssize_t size(self) noexcept:
        return self.move_room.size + self.strong_room.size + self.level_room.size + self.frontier_room.size

    cdef int begin(self, Goal goal, const Move* offered, Py_ssize_t count) except -1 nogil:
        """Start a game with the `count` offered moves."""
        cdef Py_ssize_t[ANY + 1] place
        cdef Py_ssize_t i, total = 0
        cdef int letter
        self.goal, self.count, self.strong = goal, count, NULL
        self.bits = max(goal.letters + (goal.included != 0), <int>VECTOR_LETTERS)
        self.lanes = goal.letters << (self.bits - LANE_LETTERS)
        self.depth, self.complete = 0, False
        cdef Move* moves = <Move*>room(self.move_room, count * sizeof(Move))
        cdef uint64_t* level = <uint64_t*>room(self.level_room, self.lanes * sizeof(uint64_t))
        memset(level, 0, self.lanes * sizeof(uint64_t))
        memset(place, 0, sizeof(place))
        for i in range(count):
            place[offered[i].first] += 1
        for letter in range(goal.letters):
            level[letter << (self.bits - LANE_LETTERS)] = self.end in (ANY, letter)  # with no words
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

    cdef int fewest_words(self, int least, int most) except -1 nogil:
        """The length of a minimal chain, or 0. It makes every level that listing those chains will need."""
        cdef int length
        for length in range(least, most + 1):
            if self.step(self.level(length - 1), self.goal.start, self.goal.needed):
                return length
            if self.complete:
                break
        return 0

    cdef int first_chain(self, int least, int most, uint32_t* chain) except -1 nogil:
        """Write a minimal chain and return its length, or 0 if there is none of `least` to `most` words."""
        cdef const Move* opening[2]
        cdef const Move* move
        cdef uint32_t needed = self.goal.needed
        cdef Py_ssize_t i
        cdef int length, known = 0, letter = self.goal.start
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
        self.pick_strong_moves()
        cdef const uint32_t* strong = self.strong
        cdef const uint64_t* row
        cdef Py_ssize_t second, first, start, stop
        cdef uint32_t needed
        cdef int last, link, bits = self.bits
        cdef bint may_open
        for last in range(self.goal.letters):
            row = rest + (last << (bits - LANE_LETTERS))
            for second in range(self.strong_from[last], self.strong_from[last + 1]):
                needed, link = self.goal.needed & ~strong[second], strong[second] >> bits
                start, stop = self.strong_from[link], self.strong_from[link + 1]
                spend(&self.steps, stop - start)
                while start < stop:
                    if any_holds(row, needed, strong + start):
                        for first in range(start, min(start + AT_ONCE, stop)):
                            may_open = self.goal.start in (ANY, <int>(strong[first] >> bits))
                            if may_open and holds(row, needed & ~strong[first]):
                                opening[0] = self.move_for(strong[first], link)
                                opening[1] = self.move_for(strong[second], last)
                                return True
                    start += AT_ONCE
        return False

    cdef const Move* move_for(self, uint32_t state, int last) noexcept nogil:
        """The move that a strong one was made from."""
        cdef const Move* move = &self.moves[self.moves_from[state >> self.bits]]
        while (state_of(move, self.bits) ^ state) | (move.last ^ last):
            move += 1
        return move

    cdef int deepen(self) except -1 nogil:
        """Make the next level, or find that the table is complete."""
        cdef Py_ssize_t i, lanes = self.lanes
        cdef uint64_t* levels = <uint64_t*>room(self.level_room, (self.depth + 2) * lanes * sizeof(uint64_t))
        cdef uint64_t* level = levels + (self.depth + 1) * lanes
        memset(level, 0, lanes * sizeof(uint64_t))
        if self.depth == 0:
            for i in range(self.count):
                if self.end == ANY or self.end == self.moves[i].last:
                    enter(level, state_of(&self.moves[i], self.bits))
        elif not self.expand_frontier(level):
            self.complete = True
            return 0
        self.frontier.sets = <uint64_t*>room(self.frontier_room, (lanes + lanes // 64 + 1) * sizeof(uint64_t))
        self.frontier.filled = self.frontier.sets + lanes
        self.close(level, level - lanes, self.goal.letters, self.bits, self.frontier)
        self.depth += 1
        return spend(&self.steps, self.bits * lanes)

    cdef int expand_frontier(self, uint64_t* level) except -1 nogil:
        """Put each strong move before each fullest set of the frontier. Returns whether there were any."""
        self.pick_strong_moves()
        cdef const uint32_t* strong = self.strong
        cdef Py_ssize_t i, group, lane, start, stop
        cdef uint64_t filled, sets, any_filled = 0
        cdef uint32_t state, covered
        cdef int bits = self.bits
        for group in range((self.lanes + 63) // 64):
            filled = self.frontier.filled[group]
            any_filled |= filled
            while filled:
                lane = group * 64 + take_lowest(&filled)
                sets = self.frontier.sets[lane]
                while sets:
                    state = lane << LANE_LETTERS | highest_bit(sets)  # a fuller set would be a higher bit
                    sets &= ~SUBSETS[state & 63]
                    covered = state & ((1 << bits) - 1)
                    start, stop = self.strong_from[state >> bits], self.strong_from[(state >> bits) + 1]
                    for i in range(start, stop):
                        enter(level, strong[i] | covered)
                    spend(&self.steps, stop - start)
        return any_filled != 0

    cdef int pick_strong_moves(self) except -1 nogil:
        """List the strong moves, unless that is done.

        1. Group the moves' keys by last letter. They keep their order: by first letter, then by falling mask.
        2. So any move that covers another is shortly before it. Only the nearest few are tried, which needs
           no branch. A weak move that slips through costs time and changes no level.
        """
        if self.strong:
            return 0
        cdef Py_ssize_t[MAX_BOX_LETTERS + 1] group_end
        cdef Py_ssize_t i, kept = 0, count = self.count, group_start = 0
        cdef const Move* moves = self.moves
        cdef int letter, bits = self.bits
        cdef uint32_t ends = <uint32_t>-1 << bits
        cdef uint32_t* strong = <uint32_t*>room(self.strong_room, (2 * count + AT_ONCE) * sizeof(uint32_t))
        cdef uint32_t* grouped = strong + count + AT_ONCE
        memset(group_end, 0, sizeof(group_end))
        for i in range(count):
            group_end[moves[i].last + 1] += 1
        for letter in range(self.goal.letters):
            group_end[letter + 1] += group_end[letter]
        for i in range(count):
            letter = moves[i].last
            grouped[group_end[letter]] = letter << STATE_BITS | state_of(&moves[i], bits)
            group_end[letter] += 1

        memset(grouped - AT_ONCE, 255, AT_ONCE * sizeof(uint32_t))  # keys that no move has
        for i in range(count):
            strong[i] = is_strong(grouped + i, ends)  # a flag, until the next loop packs the states over it
        for letter in range(self.goal.letters):
            self.strong_from[letter] = kept
            for i in range(group_start, group_end[letter]):
                strong[kept], kept = grouped[i] & ((1 << STATE_BITS) - 1), kept + strong[i]
            group_start = group_end[letter]
        self.strong, self.strong_from[self.goal.letters] = strong, kept
        return 0
