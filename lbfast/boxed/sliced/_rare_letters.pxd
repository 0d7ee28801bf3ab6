"""Shortcut: a state table of only the rarest letters, with a vector for each state, that prunes a search.

The ordinary table ignores sides, so it lets through many states that fail only because some word with a rare
letter does not fit. This one knows the sides, and ignores the common letters to stay small. Level k has, for
a letter and a set of rare letters, the arrangements in which up to k words from there can cover the set.
"""

from libc.stdint cimport uint32_t, uint64_t
from libc.string cimport memset

from lbfast._native._bits cimport Vector, any_set, vector_and, vector_or
from lbfast._native._runtime cimport room, spend
from lbfast._native._shortcuts cimport helped, note_help, switches
from lbfast.boxed.search._moves cimport Move
from lbfast.boxed.search._supersets cimport fold_supersets
from lbfast.boxed.sliced._front cimport Front
from lbfast.boxed.sliced._sliced cimport RARE_LETTERS, Sliced
from lbfast.boxed.sliced._slices cimport LETTERS


cdef enum:
    SETS = 1 << RARE_LETTERS
    LEVEL = LETTERS * SETS


cdef struct Kind:  # the moves that have the same ends and the same rare letters
    Vector fit
    uint32_t first, last, mask


cdef inline const Vector* rare_level(const Front* front, int words) noexcept nogil:
    return front.rare_table + words * LEVEL if front.rare_table else NULL


cdef inline int fill_rare_table(Sliced sliced, Front* front, int length) except -1 nogil:
    """Make the levels that a search for `length` words needs. A search for three costs less than they do."""
    if not switches.rare_letters or length <= 3:
        return 0
    cdef Kind* kinds = <Kind*>room(sliced.edge_room, (sliced.table.count + 1) * sizeof(Kind))
    cdef Py_ssize_t i, count = list_kinds(sliced, front, kinds)
    cdef Vector* level = <Vector*>room(sliced.fronts.rare_room, length * LEVEL * sizeof(Vector))
    cdef int words
    front.rare_table = level
    note_help(&helped.rare_letters, True)
    for words in range(1, length):
        level += LEVEL
        memset(level, 0, LEVEL * sizeof(Vector))
        for i in range(count):
            put_in_front(level, &kinds[i], 0 if words == 1 else SETS - 1 - kinds[i].mask)
        for i in range(LETTERS):
            fold_supersets(<uint64_t*>(level + i * SETS), sizeof(Vector), SETS * sizeof(Vector))
            level[i * SETS] = front.unsolved
        spend(&sliced.table.steps, SETS * count)
    return 0


cdef inline void put_in_front(Vector* level, const Kind* kind, size_t others) noexcept nogil:
    """Put a kind of move before each subset of its `others` letters in the level before."""
    cdef Vector* row = level + kind.first * SETS + kind.mask
    cdef const Vector* before = level - LEVEL + kind.last * SETS
    cdef Vector fit = kind.fit
    cdef size_t subset = others
    row[0] = vector_or(row[0], fit)
    while subset:
        row[subset] = vector_or(row[subset], vector_and(fit, before[subset]))
        subset = (subset - 1) & others  # the next subset in falling order


cdef inline Py_ssize_t list_kinds(Sliced sliced, const Front* front, Kind* kinds) noexcept nogil:
    """Moves come by falling mask, so only the latest kind with a move's ends can be its own."""
    cdef Py_ssize_t[LETTERS * LETTERS] latest  # by first and last letter: a kind, plus one
    cdef Py_ssize_t i, nth, count = 0
    cdef const Move* move
    cdef uint32_t mask
    cdef Vector fit
    memset(latest, 0, sizeof(latest))
    for i in range(sliced.table.count):
        move, fit = &sliced.table.moves[i], vector_and(sliced.fits[i], front.unsolved)
        nth, mask = latest[move.first * LETTERS + move.last], move.mask >> (LETTERS - RARE_LETTERS)
        if nth and kinds[nth - 1].mask == mask:
            kinds[nth - 1].fit = vector_or(kinds[nth - 1].fit, fit)
        elif any_set(fit):
            kinds[count].fit, kinds[count].mask = fit, mask
            kinds[count].first, kinds[count].last, count = move.first, move.last, count + 1
            latest[move.first * LETTERS + move.last] = count
    return count
