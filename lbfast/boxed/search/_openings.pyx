"""The state table run forward, which with the usual one gives the shortest chain that has any given word.

Such a chain is an *opening*, the word, and an ending. The usual table holds what an ending of k words can
cover, by first letter. Here level k holds what an opening of up to k words can cover, by last letter.

An opening must leave some letter unused, or the game would be over before the word. So a fuller opening is
not always a better one, and one table could not drop the weaker. But among the openings that lack one given
letter, fuller is better. So there is a table for each letter, and a level here is the union of theirs.
"""

cimport cython
from cpython.object cimport PyObject
from libc.stdint cimport uint16_t, uint32_t, uint64_t
from libc.string cimport memset

from lbfast._native._bits cimport big_endian
from lbfast._native._memory cimport Buffer, room
from lbfast._native._stopping cimport spend
from lbfast.boxed.search._moves cimport Goal, Move, may_open
from lbfast.boxed.search._table cimport LANE_LETTERS, SUBSETS, VECTOR_LETTERS, Table, holds


cdef inline uint64_t reversed_bits(uint64_t lane) noexcept nogil:
    """Bit i goes to 63 - i, so each set of a lane goes to the place of its complement."""
    lane = (lane & 0x5555555555555555u) << 1 | lane >> 1 & 0x5555555555555555u
    lane = (lane & 0x3333333333333333u) << 2 | lane >> 2 & 0x3333333333333333u
    return big_endian((lane & 0x0F0F0F0F0F0F0F0Fu) << 4 | lane >> 4 & 0x0F0F0F0F0F0F0F0Fu)


@cython.final
cdef class Openings:
    """Those of the game that `endings` holds. It keeps its memory from game to game."""

    def __init__(self, Table endings not None):
        self.endings, self.tables = endings, []
        self.level_room, self.move_room, self.waiting_room = Buffer(), Buffer(), Buffer()

    cdef Py_ssize_t size(self):
        cdef Py_ssize_t total = self.level_room.size + self.move_room.size
        for table in self.tables:
            total += (<Table>table).size()
        return total

    cdef int fewest_with(
        self, const Move* offered, const Move* asked, Py_ssize_t count, int least, int most, uint16_t* fewest
    ) except -1 nogil:
        """For each asked move, the fewest words of a chain that has it, or 0 if none has `least` to `most`.

        For each length, short openings are tried first, so most games never make a deep level.
        """
        cdef uint32_t* waiting = <uint32_t*>room(self.waiting_room, count * sizeof(uint32_t))
        cdef const uint64_t* before
        cdef const uint64_t* after
        cdef const Move* move
        cdef Goal goal = self.endings.goal
        cdef Py_ssize_t i, left
        cdef int length, opening
        cdef bint passes
        self.offered, self.depth, self.complete = offered, 0, False
        for i in range(count):
            waiting[i], fewest[i] = i, 0
        for length in range(least, most + 1):
            for opening in range(length):
                if not count or (self.complete and opening > self.depth):
                    break
                after = self.endings.level(length - 1 - opening)
                before = self.level(opening) if opening else NULL
                left = 0
                for i in range(count):
                    move = &asked[waiting[i]]
                    if opening:
                        passes = self.joins(before, move, after)
                    else:
                        passes = holds(after, move.last << self.endings.bits | goal.needed & ~move.mask)
                        passes &= may_open(&goal, move)
                    fewest[waiting[i]], waiting[left] = length if passes else 0, waiting[i]
                    left += not passes
                spend(&self.endings.steps, count << max(goal.letters - 9, 0))
                count = left
            if not count or (
                self.complete and self.endings.complete and length > self.depth + self.endings.depth
            ):
                break
        return 0

    cdef inline bint joins(
        self, const uint64_t* before, const Move* move, const uint64_t* after
    ) noexcept nogil:
        """Whether what a move leaves can be split into a set that `before` holds and one that `after` does.

        The splits of a lane's six letters are tried at once. A set and the rest of `low` add up to `low`,
        so a reversed lane, shifted, has each set at the place of that rest.
        """
        cdef uint32_t rest = self.endings.goal.needed & ~move.mask
        cdef uint32_t low = rest & 63, high = rest >> LANE_LETTERS, part = high
        cdef uint64_t splits = 0
        before += move.first << (self.bits - LANE_LETTERS)
        after += move.last << (self.endings.bits - LANE_LETTERS)
        while True:
            splits |= before[part] >> (63 - low) & after[high ^ part]
            if not part:
                return splits & SUBSETS[low] != 0
            part = (part - 1) & high

    cdef const uint64_t* level(self, int words) except NULL nogil:
        """The openings of up to so many words, from 1, with each lane reversed."""
        cdef uint64_t* level
        cdef const uint64_t* own
        cdef Py_ssize_t nth, lane
        if not self.depth:
            self.begin_tables()
        while self.depth < words and not self.complete:
            level = <uint64_t*>room(self.level_room, (self.depth + 1) * self.lanes * sizeof(uint64_t))
            level += self.depth * self.lanes
            memset(level, 0, self.lanes * sizeof(uint64_t))
            self.depth, self.complete = self.depth + 1, True
            for nth in range(self.table_count):
                own = (<Table>self.table_at[nth]).level(self.depth)
                self.complete &= (<Table>self.table_at[nth]).complete
                for lane in range(self.lanes):
                    level[lane] |= own[lane]
            for lane in range(self.lanes):
                level[lane] = reversed_bits(level[lane])
        return <uint64_t*>self.level_room.data + (min(words, self.depth) - 1) * self.lanes

    cdef int begin_tables(self) except -1 nogil:
        """A mirrored move has its ends swapped. A chain of those ends where the game's must start."""
        cdef Goal goal = self.endings.goal
        cdef Move* mirrored = <Move*>room(self.move_room, (self.endings.count + 1) * sizeof(Move))
        cdef Py_ssize_t i, kept
        cdef int letter
        cdef Move move
        goal.needed, goal.included = goal.needed & ~goal.included, 0
        self.bits, self.table_count = max(goal.letters, <int>VECTOR_LETTERS), 0
        self.lanes = goal.letters << (self.bits - LANE_LETTERS)
        with gil:
            while len(self.tables) < goal.letters:
                self.tables.append(Table())
            for letter in range(goal.letters):
                self.table_at[letter] = <PyObject*>self.tables[letter]
                (<Table>self.tables[letter]).close = self.endings.close
                (<Table>self.tables[letter]).end = goal.start
        for letter in range(goal.letters):
            if goal.needed >> letter & 1:
                kept = 0
                for i in range(self.endings.count):
                    move = self.offered[i]
                    move.first, move.last, move.mask = move.last, move.first, move.mask & goal.needed
                    mirrored[kept] = move
                    kept += not move.mask >> letter & 1
                (<Table>self.table_at[self.table_count]).begin(goal, mirrored, kept)
                self.table_count += 1
        return 0
