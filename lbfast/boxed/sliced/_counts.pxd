"""Counts each arrangement's playable words and pairs, in counters that have a vector for each bit."""

from libc.stdint cimport uint32_t, uint64_t
from libc.string cimport memset

from lbfast._native._bits cimport (
    Vector, bit, covering, repeated, store, take_lowest, vector_and, vector_or, vector_xor,
)
from lbfast._native._runtime cimport room, spend
from lbfast._native._shortcuts cimport thresholds
from lbfast.boxed.search._moves cimport Move
from lbfast.boxed.search._plan cimport Facts
from lbfast.boxed.search._table cimport holds
from lbfast.boxed.sliced._sliced cimport Run, Sliced, fit_of_word
from lbfast.boxed.sliced._slices cimport (
    ARRANGEMENTS, EVERY_LETTER, LETTERS, ROWS, SLICE, SLICES, transpose, transposed_place,
)


cdef struct Link:        # two words, by position
    uint32_t first, second


cdef struct Counter:     # 256 numbers
    Vector[32] bits
    Vector[32] waiting   # for each bit, an addend that waits for a second
    uint32_t added       # its bits say which are waiting


cdef inline void add(Counter* counter, Vector ones) noexcept nogil:
    """Carry-save: two addends and a bit make a bit and one carry, so an addition averages one full adder."""
    cdef int level = 0
    cdef Vector odd, held
    while counter.added >> level & 1:
        held, odd = counter.bits[level], vector_xor(counter.bits[level], counter.waiting[level])
        counter.bits[level] = vector_xor(odd, ones)
        ones = vector_or(vector_and(held, counter.waiting[level]), vector_and(odd, ones))
        level += 1
    counter.waiting[level] = ones
    counter.added += 1


cdef inline void read_out(Counter* counter, uint32_t* numbers) noexcept nogil:
    """Write the numbers, each at its `transposed_place`, and clear the counter."""
    cdef Vector carry = repeated(0), odd, held, other
    cdef int level
    for level in range(32):
        held = counter.bits[level]
        other = counter.waiting[level] if counter.added >> level & 1 else repeated(0)
        odd = vector_xor(held, other)
        counter.bits[level] = vector_xor(odd, carry)
        carry = vector_or(vector_and(held, other), vector_and(odd, carry))
    transpose(counter.bits)
    for level in range(32):
        store(numbers + 8 * level, counter.bits[level])
    memset(counter, 0, sizeof(Counter))


cdef inline Py_ssize_t list_links(Sliced sliced) except -2 nogil:
    """List the chains of up to two words, ignoring sides, or return -1. One word is a link to itself."""
    cdef const Move* words = sliced.search.moves
    cdef Py_ssize_t i, at, stop, links = 0, count = sliced.search.move_count
    cdef Py_ssize_t[LETTERS + 2] words_from
    cdef uint32_t* masks = <uint32_t*>room(sliced.spare_room, (2 * count + 32) * sizeof(uint32_t))
    cdef uint32_t* word_at = masks + count  # both in order of first letter
    cdef const uint64_t* can_finish = sliced.table.level(1)
    cdef uint64_t finishers
    cdef uint32_t needed
    cdef Link* listed
    memset(words_from, 0, sizeof(words_from))
    for i in range(count):
        words_from[words[i].first + 2] += 1
    for i in range(LETTERS):
        words_from[i + 2] += words_from[i + 1]
    for i in range(count):
        at = words_from[words[i].first + 1]
        masks[at], word_at[at], words_from[words[i].first + 1] = words[i].mask, i, at + 1
    for i in range(count):
        needed = EVERY_LETTER ^ words[i].mask
        if not holds(can_finish, words[i].last << LETTERS | needed):
            continue
        at, stop = words_from[words[i].last], words_from[words[i].last + 1]
        listed = <Link*>room(sliced.edge_room, (links + stop - at + 1) * sizeof(Link))
        spend(&sliced.table.steps, stop - at)
        if not needed:
            listed[links], links = Link(i, i), links + 1
        while needed and at < stop:
            finishers = covering(masks + at, needed) & bit(min(stop - at, 32)) - 1
            while finishers:
                listed[links], links = Link(i, word_at[at + take_lowest(&finishers)]), links + 1
            at += 32
        if links > min(thresholds.pairs_for_a_word * count, <Py_ssize_t>1 << 30):
            return -1
    return links


cdef inline int count_words_and_pairs(Sliced sliced, Facts* facts) except -1 nogil:
    """Every arrangement must be open. It declines if listing the pairs would cost more than a survey."""
    cdef Py_ssize_t i, nth, links = list_links(sliced), count = sliced.search.move_count
    cdef Vector* fits = <Vector*>room(sliced.node_room, count * sizeof(Vector))  # by word
    cdef const Link* listed = <Link*>sliced.edge_room.data
    cdef uint32_t[SLICE] playable, pairs
    cdef const Run* run
    cdef Counter counter
    if links < 0:
        return False
    memset(&counter, 0, sizeof(counter))
    for nth in range(SLICES):
        run = sliced.runs.items
        for i in range(count):
            fits[i] = fit_of_word(&run, sliced.slices.rows + nth * ROWS)
            add(&counter, fits[i])
            run += 1
        read_out(&counter, playable)
        for i in range(links):
            add(&counter, vector_and(fits[listed[i].first], fits[listed[i].second]))
        read_out(&counter, pairs)
        for i in range(min(<Py_ssize_t>SLICE, ARRANGEMENTS - nth * SLICE)):
            facts[nth * SLICE + i] = Facts(0, pairs[transposed_place(i)], playable[transposed_place(i)])
        spend(&sliced.table.steps, 16 * count + 4 * links)
    return True
