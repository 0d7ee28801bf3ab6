"""Chains that must have one given word.

That word's move alone has one more "letter", `goal.included`, which the game needs too. So the table and the
graph of chains work as usual, but for one thing: the table also counts a chain that goes on to the word after
every real letter is used. The graph does not. Where the table's first chain is such a one, _openings.pxd
gives the true length.
"""

from libc.stdint cimport uint16_t, uint32_t

from lbfast.boxed.search._moves cimport Move, may_open
from lbfast.boxed.search._openings cimport fewest_with
from lbfast.boxed.search._scratch cimport Search


cdef inline const Move* move_of(Search search, uint32_t word) noexcept nogil:
    cdef Py_ssize_t i = 0
    while search.moves[i].word != word:
        i += 1
    return &search.moves[i]


cdef inline bint goes_on_too_long(Search search, int length) noexcept nogil:
    """Whether `search.chain` has used every real letter before its last word."""
    cdef uint32_t needed = search.goal.needed
    cdef int i
    if search.chain[length - 1] != search.position.included:
        return False
    for i in range(length - 1):
        needed &= ~move_of(search, search.chain[i]).mask
    return not needed & ~search.goal.included


cdef inline int true_length(Search search, int least, int most) except -1 nogil:
    cdef uint16_t fewest
    cdef const Move* included = move_of(search, search.position.included)
    fewest_with(search.openings, search.moves, included, 1, least, most, &fewest)
    return fewest


cdef inline int start_with_the_word(Search search, int length) except -1 nogil:
    """Put a chain of this length that starts with the word in `search.chain`, if there is one."""
    cdef const Move* move = move_of(search, search.position.included)
    cdef uint32_t needed = search.goal.needed
    cdef int i
    if not may_open(&search.goal, move):
        return False
    for i in range(length):
        if i:
            move = search.table.step(search.table.level(length - 1 - i), move.last, needed)
        if not move:
            return False
        search.chain[i], needed = move.word, needed & ~move.mask
    return not needed
