"""A word that fits a box, as a *move*: in the box's own letter numbers, and without the letters played."""

from libc.stdint cimport uint8_t, uint32_t, uint64_t
from libc.string cimport memset

from lbfast._native._bits cimport highest_bit, lowest_bit
from lbfast._native._bounds cimport MAX_BOX_LETTERS
from lbfast.boxed.index._planes cimport Planes, Record


cdef enum:
    ANY = MAX_BOX_LETTERS  # the "last letter" before the first word


cdef struct Move:
    uint32_t word          # its number in the lexicon
    uint32_t mask          # its letters, of those still needed
    uint8_t first, last, length, grade  # the last two as in its Record


cdef struct Goal:
    int letters            # in the box
    int start              # the letter that the next word must start with, or ANY
    uint32_t needed        # the letters still to use
    uint32_t included      # a bit above the letters, for a word that must be played, or 0; see _including.pxd


cdef struct Renumbering:   # from the index's letters to the box's
    uint64_t letters
    uint8_t[256] letter
    uint32_t[8][256] mask  # for each byte of a mask, and each subset of the box's letters in that byte


cdef inline Goal renumber(Renumbering* own, uint64_t letters, int start, uint64_t covered) noexcept nogil:
    cdef Goal goal = Goal(0, ANY, 0, 0)
    cdef uint32_t subset, present
    cdef int byte
    own.letters = letters
    memset(own.letter, 0, sizeof(own.letter))
    while letters:
        own.letter[lowest_bit(letters)] = goal.letters
        goal.needed |= <uint32_t>(not covered >> lowest_bit(letters) & 1) << goal.letters
        goal.letters += 1
        letters &= letters - 1
    for byte in range(highest_bit(own.letters) // 8 + 1):
        present, subset = own.letters >> 8 * byte & 255, 0
        while subset != present:
            subset = (subset - present) & present  # the next subset in rising order
            own.mask[byte][subset] = (
                own.mask[byte][subset & (subset - 1)]
                | goal.needed & 1u << own.letter[8 * byte + lowest_bit(subset)]
            )
    if start >= 0:
        goal.start = own.letter[start]
    return goal


cdef inline uint32_t own_mask(const uint32_t* table, uint32_t mask) noexcept nogil:
    cdef uint32_t low = table[mask & 255] | table[256 + (mask >> 8 & 255)]
    return low | table[512 + (mask >> 16 & 255)] | table[768 + (mask >> 24)]


cdef inline void make_moves(
    const Renumbering* own, Planes planes, const uint32_t* places, Py_ssize_t count, Move* moves
) noexcept nogil:
    """Whatever a record holds, its move is in range."""
    cdef Py_ssize_t i
    cdef const Record* records = planes.records
    cdef const Record* record
    cdef uint64_t mask, letters = own.letters
    cdef Move* move
    cdef uint32_t own_letters, last_word = planes.store.count - 1
    for i in range(count):
        record = &records[places[i]]
        move, mask = &moves[i], record.mask & letters
        own_letters = own_mask(&own.mask[0][0], <uint32_t>mask)
        if letters >> 32:
            own_letters |= own_mask(&own.mask[0][0] + 4 * 256, mask >> 32)
        move.mask = own_letters
        move.word, move.length, move.grade = min(record.word, last_word), record.length, record.grade
        move.first, move.last = own.letter[record.first], own.letter[record.last]


cdef inline bint may_open(const Goal* goal, const Move* move) noexcept nogil:
    return (goal.start == ANY) | (goal.start == move.first)
