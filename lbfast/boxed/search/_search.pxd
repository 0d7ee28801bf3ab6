"""The search of one position, and the two steps that every route shares: filtering words and making moves."""

from libc.stdint cimport int64_t, uint32_t, uint64_t

from lbfast._native._bits cimport bit, highest_bit
from lbfast._native._runtime cimport Buffer, room, spend
from lbfast.boxed.game._game cimport Limits, Position, allows
from lbfast.boxed.index._filter cimport BLOCKS_AT_ONCE, SLACK, filter_run, set_box, set_group
from lbfast.boxed.index._planes cimport BLOCK, NO_GRADE, USUAL_LENGTH, Planes, Record
from lbfast.boxed.search._moves cimport Move, make_moves, renumber
from lbfast.boxed.search._order cimport FIRST_FOUND, Ceiling
from lbfast.boxed.search._scratch cimport Search


cdef enum:
    DECLINED = -2  # what a shortcut returns when it has no answer; -1 is an exception


cdef struct Facts:  # a row of a survey
    int64_t length, pairs, playable


cdef inline uint32_t* as_numbers(Buffer buffer, Py_ssize_t count) except NULL nogil:
    return <uint32_t*>room(buffer, (count + SLACK) * sizeof(uint32_t))


cdef inline uint32_t word_at(Search search, uint32_t place) noexcept nogil:
    return min(<Py_ssize_t>search.planes.records[place].word, search.planes.store.count - 1)


cdef inline void start(Search search, const Position* position) noexcept nogil:
    search.position, search.unfiltered, search.fewest = position[0], position.box.letters, 1
    search.fitting = search.move_count = search.goal.letters = 0
    search.ceiling = Ceiling(FIRST_FOUND, NO_GRADE)
    set_box(&search.filter, &position.box, search.planes)


cdef inline Py_ssize_t blocks_from(Planes planes, int group, uint64_t lowest_mask) noexcept nogil:
    """How many of a group's blocks start with a mask of at least `lowest_mask`. Masks fall within a group."""
    cdef Py_ssize_t middle, low = planes.first_block[group], high = planes.first_block[group + 1]
    while lowest_mask and low < high:
        middle = (low + high) >> 1
        if planes.records[middle * BLOCK].mask >= lowest_mask:
            low = middle + 1
        else:
            high = middle
    return high - planes.first_block[group]


cdef inline int filter_group(Search search, uint64_t lowest_mask) except -1 nogil:
    """Add the words that fit from the rarest group that is left. Those below `lowest_mask` may be missed."""
    cdef int group = highest_bit(search.unfiltered)
    cdef Py_ssize_t blocks = blocks_from(search.planes, group, lowest_mask)
    cdef Py_ssize_t i, stop, block = 0, kept = search.fitting
    cdef uint32_t place
    cdef Limits limits = search.limits[0]
    cdef const Record* records = search.planes.records
    search.unfiltered ^= bit(group)
    if blocks:
        set_group(&search.filter, search.planes, group, limits.min_length >= USUAL_LENGTH)
    while block < blocks:
        stop = min(block + BLOCKS_AT_ONCE, blocks)
        search.places = as_numbers(search.place_room, search.fitting + (stop - block) * BLOCK)
        search.fitting += filter_run(&search.filter, block, stop, search.places + search.fitting)
        spend(&search.table.steps, 16 * (stop - block))
        block = stop
    if limits.needs_test:
        for i in range(kept, search.fitting):
            place = search.places[kept] = search.places[i]
            kept += allows(&limits, search.planes.store, records[place].word)
        search.fitting = kept
    return 0


cdef inline int filter_rest(Search search) except -1 nogil:
    while search.unfiltered:
        filter_group(search, 0)
    return 0


cdef inline bint has_every_letter(Search search) noexcept nogil:
    """Whether the played words and those that fit have all of the box's letters between them."""
    cdef uint64_t missing = search.position.box.letters & ~search.position.covered
    cdef Py_ssize_t i = 0
    while missing and i < search.fitting:
        missing &= ~search.planes.records[search.places[i]].mask
        i += 1
    return not missing


cdef inline int put_moves(
    Search search, Py_ssize_t at, const uint32_t* places, Py_ssize_t count
) except -1 nogil:
    """Write the moves for `count` words into `moves`, from position `at`."""
    cdef const Position* position = &search.position
    if not search.goal.letters:
        search.goal = renumber(&search.renumbering, position.box.letters, position.start, position.covered)
    search.moves = <Move*>room(search.move_room, (at + count) * sizeof(Move))
    make_moves(&search.renumbering, search.planes, places, count, search.moves + at)
    return 0


cdef inline int collect(Search search) except -1 nogil:
    """Make moves of the words filtered so far."""
    cdef Py_ssize_t made = search.move_count
    search.move_count = search.fitting
    return put_moves(search, made, search.places + made, search.fitting - made)


cdef inline int fill_table(Search search) except -1 nogil:
    cdef Py_ssize_t i
    filter_rest(search)
    collect(search)
    if search.position.has_included:
        search.goal.included = 1 << search.goal.letters
        search.goal.needed |= search.goal.included
        for i in range(search.move_count):
            search.moves[i].mask |= search.goal.included * (search.moves[i].word == search.position.included)
    return search.table.begin(search.goal, search.moves, search.move_count)
