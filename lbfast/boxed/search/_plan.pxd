"""For each question, the shortcuts that are tried, in order, before the state table answers it.

The filter and the table (_table.pyx) can answer everything. Each shortcut has a file of its own and a
switch, and returns either the answer or DECLINED. Most boxes take two words, and most shortcuts are for
those. The cheapest come first, and none has to repeat the filtering that an earlier one did.

    light_words     searches a far smaller index, which often holds the best chain
    perfect_pairs   among many words, the shortest pair nearly always repeats no letter, and is looked up
    pairs           compares masks, and passes over words that cannot beat its best pair; it has a budget
    finishers       ranks or counts any number of pairs, at the fixed cost of filling a table
    count_of_three  counts chains of three words from that table

None is tried for a chain that must have a given word (_including.pxd). Chains that are longer than the
minimal ones are too many for the table to prune, so _counting.pxd counts those.
"""

from libc.stdint cimport int64_t

from lbfast._native._bits cimport count_bits
from lbfast._native._bounds cimport MAX_CHAIN_WORDS
from lbfast._native._shortcuts cimport helped, note_help
from lbfast.boxed.game._game cimport Position
from lbfast.boxed.search._chains cimport best_chain, build_graph, count_in_graph, tally_chains
from lbfast.boxed.search._count_of_three cimport count_of_three
from lbfast.boxed.search._counting cimport count_by_subsets
from lbfast.boxed.search._fewest_letters cimport improve
from lbfast.boxed.search._finishers cimport best_by_finishers, count_by_finishers, count_minimal_by_finishers
from lbfast.boxed.search._including cimport goes_on_too_long, start_with_the_word, true_length
from lbfast.boxed.search._light_words cimport from_light_words, has_light_words
from lbfast.boxed.search._order cimport COMMON, FIRST_FOUND, SHORT, Preference
from lbfast.boxed.search._pairs cimport any_by_pairs, best_by_pairs, count_by_pairs, keep_paired_words
from lbfast.boxed.search._perfect_pairs cimport best_perfect_pair
from lbfast.boxed.search._scratch cimport Search
from lbfast.boxed.search._search cimport DECLINED, Facts, fill_table, filter_rest, has_every_letter, start


cdef enum:
    MINIMAL = -1  # in place of a number of words


cdef inline int64_t tried(bint* shortcut, int64_t answer) noexcept nogil:
    note_help(shortcut, answer != DECLINED)
    return answer


cdef inline int find_chain(Search search, Preference prefer) except -1 nogil:
    """Put a minimal chain in `search.chain`, and return its length, or 0 if there is none."""
    cdef int length
    if search.position.has_included:
        length = DECLINED
    elif prefer == FIRST_FOUND:
        length = tried(&helped.pairs, any_by_pairs(search))
    elif prefer == SHORT:
        length = shortest_pair(search)
    else:
        length = commonest_pair(search)
    if length == DECLINED:
        length = (chain_by_table if prefer == FIRST_FOUND else length_by_table)(search, MINIMAL)
        if length and (prefer != FIRST_FOUND or not search.has_chain):
            build_graph(search.chains, length, prefer)
            best_chain(search.chains, search.chain)
    return length


cdef inline int shortest_pair(Search search) except -1 nogil:
    cdef int length
    if has_light_words(search):
        length = tried(&helped.light_words, from_light_words(search, perfect_pair(search.light)))
    else:
        length = perfect_pair(search)
    return best_pair(search, SHORT) if length == DECLINED else length


cdef inline int commonest_pair(Search search) except -1 nogil:
    cdef int length = DECLINED
    if has_light_words(search):
        length = tried(&helped.light_words, from_light_words(search, best_pair(search.light, COMMON)))
    return best_pair(search, COMMON) if length == DECLINED else length


cdef inline int perfect_pair(Search search) except -1 nogil:
    return tried(&helped.perfect_pairs, best_perfect_pair(search))


cdef inline int best_pair(Search search, Preference prefer) except -1 nogil:
    """The best chain of one or two words."""
    cdef int length = tried(&helped.pairs, best_by_pairs(search, prefer))
    if length == DECLINED:
        length = tried(&helped.finishers, best_by_finishers(search, prefer))
    return length


cdef inline int find_fewest_letters(Search search) except -1 nogil:
    """As `find_chain`, for the chain of fewest letters.

    To beat the shortest minimal chain, another needs more words, and yet must waste less.
    """
    cdef Position position = search.position
    cdef int i, length = find_chain(search, SHORT)
    cdef int waste = -count_bits(position.box.letters & ~position.covered)
    for i in range(length):
        waste += search.planes.store.length_of[search.chain[i]]
    if waste <= length:
        return length
    start(search, &position)
    fill_table(search)
    return improve(search, length, waste - 1)


cdef inline object count_chains(Search search, int most):
    """How many chains have up to `most` words, or are MINIMAL."""
    cdef int64_t total = DECLINED
    cdef int length = 0
    with nogil:
        if search.position.has_included:
            pass
        elif most == MINIMAL:
            total = count_by_pairs(search)
            if total == DECLINED:
                total = count_minimal_by_finishers(search)
        elif most == 3:
            total = tried(&helped.count_of_three, count_of_three(search))
        elif most < 3:
            total = count_by_finishers(search, most)
        if total == DECLINED:
            total, length = 0, length_by_table(search, most)
    if not length:
        return total
    return count_by_subsets(search, most) if most > length else count_in_graph(search.chains, length)


cdef inline int prepare_listing(Search search, int most) except -1 nogil:
    """Fill the table for listing chains of up to `most` words, or MINIMAL ones. Returns the fewest, or 0."""
    if most == MINIMAL and not search.position.has_included:
        keep_paired_words(search)
    return length_by_table(search, most)


cdef inline int survey_box(Search search, Facts* facts) except -1 nogil:
    facts.pairs = count_by_finishers(search, 2)
    if facts.pairs > 0:
        facts.length = 1 if count_by_finishers(search, 1) else 2
    else:
        facts.length = chain_by_table(search, MINIMAL)
        facts.pairs = tally_chains(search.chains, 2, 1)[0] if 0 < facts.length <= 2 else 0
    filter_rest(search)
    facts.playable = search.fitting
    return 0


cdef inline int length_by_table(Search search, int most) except -1 nogil:
    """The plain route to the graph of chains: the fewest words, or 0 if no chain has up to `most`."""
    if search.position.has_included:
        return chain_by_table(search, most)
    if not begin_table(search):
        return 0
    return search.table.fewest_words(search.fewest, MAX_CHAIN_WORDS if most == MINIMAL else most)


cdef inline int chain_by_table(Search search, int most) except -1 nogil:
    """The same with one level fewer, where any one chain will do. It sets `search.has_chain`."""
    most = MAX_CHAIN_WORDS if most == MINIMAL else most
    if not begin_table(search):
        return 0
    cdef int length = search.table.first_chain(search.fewest, most, search.chain)
    search.has_chain = True
    if length and search.position.has_included and goes_on_too_long(search, length):
        length = true_length(search, length, most)
        search.has_chain = start_with_the_word(search, length)
    return length


cdef inline int begin_table(Search search) except -1 nogil:
    """False if some letter is in no word, which needs no table."""
    filter_rest(search)
    if not has_every_letter(search):
        return False
    fill_table(search)
    return True
