"""The state table run forward, which with the usual one gives the shortest chain that has any given word.

Such a chain is an *opening*, the word, and an ending. The usual table holds what an ending of k words can
cover, by first letter. Here level k holds what an opening of up to k words can cover, by last letter.

An opening must leave some letter unused, or the game would be over before the word. So a fuller opening is
not always a better one, and one table could not drop the weaker. But among the openings that lack one given
letter, fuller is better. So there is a table for each letter, and a level here is the union of theirs.
"""

from cpython.object cimport PyObject
from libc.stdint cimport uint16_t, uint32_t, uint64_t
from libc.string cimport memset

from lbfast._native._bits cimport big_endian
from lbfast._native._runtime cimport room, spend
from lbfast.boxed.search._moves cimport Goal, Move, may_open
from lbfast.boxed.search._scratch cimport Openings
from lbfast.boxed.search._table cimport LANE_LETTERS, SUBSETS, VECTOR_LETTERS, Table, holds


cdef inline uint64_t reversed_bits(uint64_t lane) noexcept nogil:
    """Bit i goes to 63 - i, so each set of a lane goes to the place of its complement."""
    lane = (lane & 0x5555555555555555u) << 1 | lane >> 1 & 0x5555555555555555u
    lane = (lane & 0x3333333333333333u) << 2 | lane >> 2 & 0x3333333333333333u
    return big_endian((lane & 0x0F0F0F0F0F0F0F0Fu) << 4 | lane >> 4 & 0x0F0F0F0F0F0F0F0Fu)


cdef inline int fewest_with(
    Openings openings, const Move* offered, const Move* asked, Py_ssize_t count, int least, int most,
    uint16_t* fewest,
) except -1 nogil:
    """For each asked move, the fewest words of a chain that has it, or 0 if none has `least` to `most`.

    For each length, short openings are tried first, so most games never make a deep level.
    """
    cdef uint32_t* waiting = <uint32_t*>room(openings.waiting_room, count * sizeof(uint32_t))
    cdef const uint64_t* before
    cdef const uint64_t* after
    cdef const Move* move
    cdef Goal goal = openings.endings.goal
    cdef Py_ssize_t i, left
    cdef int length, opening
    cdef bint passes, is_complete
    openings.offered, openings.depth, openings.complete = offered, 0, False
    for i in range(count):
        waiting[i], fewest[i] = i, 0
    for length in range(least, most + 1):
        for opening in range(length):
            if not count or (openings.complete and opening > openings.depth):
                break
            after = openings.endings.level(length - 1 - opening)
            before = opening_level(openings, opening) if opening else NULL
            left = 0
            for i in range(count):
                move = &asked[waiting[i]]
                if opening:
                    passes = joins(openings, before, move, after)
                else:
                    passes = holds(after, move.last << openings.endings.bits | goal.needed & ~move.mask)
                    passes &= may_open(&goal, move)
                fewest[waiting[i]], waiting[left] = length if passes else 0, waiting[i]
                left += not passes
            spend(&openings.endings.steps, count << max(goal.letters - 9, 0))
            count = left
        is_complete = openings.complete and openings.endings.complete
        if not count or (is_complete and length > openings.depth + openings.endings.depth):
            break
    return 0


cdef inline bint joins(
    Openings openings, const uint64_t* before, const Move* move, const uint64_t* after
) noexcept nogil:
    """Whether what a move leaves can be split into a set that `before` holds and one that `after` does.

    The splits of a lane's six letters are tried at once. A set and the rest of `low` add up to `low`,
    so a reversed lane, shifted, has each set at the place of that rest.
    """
    cdef uint32_t rest = openings.endings.goal.needed & ~move.mask
    cdef uint32_t low = rest & 63, high = rest >> LANE_LETTERS, part = high
    cdef uint64_t splits = 0
    before += move.first << (openings.bits - LANE_LETTERS)
    after += move.last << (openings.endings.bits - LANE_LETTERS)
    while True:
        splits |= before[part] >> (63 - low) & after[high ^ part]
        if not part:
            return splits & SUBSETS[low] != 0
        part = (part - 1) & high


cdef inline const uint64_t* opening_level(Openings openings, int words) except NULL nogil:
    """The openings of up to so many words, from 1, with each lane reversed."""
    cdef uint64_t* level
    cdef const uint64_t* own
    cdef Py_ssize_t nth, lane
    if not openings.depth:
        begin_tables(openings)
    while openings.depth < words and not openings.complete:
        level = <uint64_t*>room(openings.level_room, (openings.depth + 1) * openings.lanes * sizeof(uint64_t))
        level += openings.depth * openings.lanes
        memset(level, 0, openings.lanes * sizeof(uint64_t))
        openings.depth, openings.complete = openings.depth + 1, True
        for nth in range(openings.table_count):
            own = (<Table>openings.table_at[nth]).level(openings.depth)
            openings.complete &= (<Table>openings.table_at[nth]).complete
            for lane in range(openings.lanes):
                level[lane] |= own[lane]
        for lane in range(openings.lanes):
            level[lane] = reversed_bits(level[lane])
    return <uint64_t*>openings.level_room.data + (min(words, openings.depth) - 1) * openings.lanes


cdef inline int begin_tables(Openings openings) except -1 nogil:
    """A mirrored move has its ends swapped. A chain of those ends where the game's must start."""
    cdef Goal goal = openings.endings.goal
    cdef Move* mirrored = <Move*>room(openings.move_room, (openings.endings.count + 1) * sizeof(Move))
    cdef Py_ssize_t i, kept
    cdef int letter
    cdef Move move
    goal.needed, goal.included = goal.needed & ~goal.included, 0
    openings.bits, openings.table_count = max(goal.letters, <int>VECTOR_LETTERS), 0
    openings.lanes = goal.letters << (openings.bits - LANE_LETTERS)
    with gil:
        while len(openings.tables) < goal.letters:
            openings.tables.append(Table())
        for letter in range(goal.letters):
            openings.table_at[letter] = <PyObject*>openings.tables[letter]
            (<Table>openings.tables[letter]).close = openings.endings.close
            (<Table>openings.tables[letter]).end = goal.start
    for letter in range(goal.letters):
        if goal.needed >> letter & 1:
            kept = 0
            for i in range(openings.endings.count):
                move = openings.offered[i]
                move.first, move.last, move.mask = move.last, move.first, move.mask & goal.needed
                mirrored[kept] = move
                kept += not move.mask >> letter & 1
            (<Table>openings.table_at[openings.table_count]).begin(goal, mirrored, kept)
            openings.table_count += 1
    return 0
