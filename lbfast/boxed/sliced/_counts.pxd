"""Shortcut: counts each arrangement's playable words and pairs, in counters with a vector for each bit."""

from libc.stdint cimport uint32_t, uint64_t
from libc.string cimport memset

from lbfast._native._bits cimport (
    Vector, bit, count_bits, covering, repeated, store, take_lowest, vector_and, vector_or, vector_xor,
)
from lbfast._native._runtime cimport room, spend
from lbfast._native._shortcuts cimport helped, note_help, switches, thresholds
from lbfast.boxed.search._moves cimport Move
from lbfast.boxed.search._search cimport Facts
from lbfast.boxed.search._table cimport holds
from lbfast.boxed.sliced._sliced cimport Run, Sliced, fit_of_word
from lbfast.boxed.sliced._slices cimport (
    ARRANGEMENTS, EVERY_LETTER, LETTERS, ROWS, SLICE, SLICES, transpose, transposed_place,
)


cdef struct Link:        # two words, by position
    uint32_t first, second


cdef struct Links:       # the chains of up to two words, ignoring sides; one word is a link to itself
    uint32_t* masks      # of the words, in order of first letter
    uint32_t* word_at    # their positions, in that order
    Py_ssize_t[LETTERS + 2] words_from
    Py_ssize_t next_word  # the first whose links have not been taken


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


cdef inline int group_words(Sliced sliced, Links* links) except -1 nogil:
    cdef const Move* words = sliced.search.moves
    cdef Py_ssize_t i, at, count = sliced.search.move_count
    links.masks = <uint32_t*>room(sliced.list_room, (2 * count + 32) * sizeof(uint32_t))
    links.word_at, links.next_word = links.masks + count, 0
    memset(links.words_from, 0, sizeof(links.words_from))
    for i in range(count):
        links.words_from[words[i].first + 2] += 1
    for i in range(LETTERS):
        links.words_from[i + 2] += links.words_from[i + 1]
    for i in range(count):
        at = links.words_from[words[i].first + 1]
        links.masks[at], links.word_at[at], links.words_from[words[i].first + 1] = words[i].mask, i, at + 1
    return 0


cdef inline Py_ssize_t take_links(
    Sliced sliced, Links* links, Py_ssize_t enough, Link* listed
) except -1 nogil:
    """Take the links of the next words, until there are `enough`. With no `listed`, only count them."""
    cdef const Move* words = sliced.search.moves
    cdef const uint64_t* can_finish = sliced.table.level(1)
    cdef Py_ssize_t i, at, stop, taken = 0
    cdef uint64_t finishers
    cdef uint32_t needed
    while links.next_word < sliced.search.move_count and taken < enough:
        i, links.next_word = links.next_word, links.next_word + 1
        needed = EVERY_LETTER ^ words[i].mask
        if not holds(can_finish, words[i].last << LETTERS | needed):
            continue
        at, stop = links.words_from[words[i].last], links.words_from[words[i].last + 1]
        spend(&sliced.table.steps, stop - at)
        if not needed:
            if listed:
                listed[taken] = Link(i, i)
            taken += 1
        while needed and at < stop:
            finishers = covering(links.masks + at, needed) & bit(min(stop - at, 32)) - 1
            taken += 0 if listed else count_bits(finishers)
            while listed and finishers:
                listed[taken], taken = Link(i, links.word_at[at + take_lowest(&finishers)]), taken + 1
            at += 32
    return taken


cdef inline int count_words_and_pairs(Sliced sliced, Facts* facts) except -1 nogil:
    """Every arrangement must be pending. It declines if the pairs would cost more than a survey of each.

    The links are taken a few for each word at a time, so that memory grows only as the words do.
    """
    cdef Py_ssize_t taken, count = sliced.search.move_count
    cdef Py_ssize_t at_once = thresholds.links_at_once * count + 1
    cdef Py_ssize_t most = thresholds.pairs_for_a_word * count + 1
    cdef Links links
    if not switches.sliced_counts:
        return False
    group_words(sliced, &links)
    cdef Link* listed = <Link*>room(sliced.edge_room, (at_once + count) * sizeof(Link))
    cdef Links rest
    taken = take_links(sliced, &links, at_once, listed)
    rest = links
    if taken + take_links(sliced, &rest, most, NULL) >= most:
        return False
    memset(facts, 0, ARRANGEMENTS * sizeof(Facts))
    add_counts(sliced, listed, taken, facts)
    while links.next_word < count:
        add_counts(sliced, listed, take_links(sliced, &links, at_once, listed), facts)
    return note_help(&helped.sliced_counts, True)


cdef inline int add_counts(Sliced sliced, const Link* listed, Py_ssize_t links, Facts* facts) except -1 nogil:
    """Set each arrangement's playable words, and add the listed links that fit it to its pairs."""
    cdef Py_ssize_t i, nth, count = sliced.search.move_count
    cdef Vector* fits = <Vector*>room(sliced.node_room, count * sizeof(Vector))  # by word
    cdef uint32_t[SLICE] playable, pairs
    cdef const Run* run
    cdef Counter counter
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
            facts[nth * SLICE + i].playable = playable[transposed_place(i)]
            facts[nth * SLICE + i].pairs += pairs[transposed_place(i)]
        spend(&sliced.table.steps, 16 * count + 4 * links)
    return 0
