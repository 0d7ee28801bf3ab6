"""The walk for swaps, which is also a shortcut for blanks. With either, a walk over paths meets each word
many times.

So this walks the trie, each node once. For each number of swaps it holds the set of cells where the prefix
could end, if a cell could be used twice, and it counts the letters that the board is short of. Most words
that survive are really there. _trace.pyx then finds the points of each, helped by _pinning.pxd.
"""

from cpython.pyport cimport PY_SSIZE_T_MAX
from libc.math cimport sqrt
from libc.stdint cimport int64_t, uint32_t, uint64_t

from lbfast._native._bits cimport lowest_bit, prefetch
from lbfast._native._bounds cimport MAX_WORD_LETTERS
from lbfast._native._runtime cimport room, spend
from lbfast._native._shortcuts cimport switches, thresholds
from lbfast.grid.walk._compiled cimport BLANK, Tally, allows, points_for, spread
from lbfast.grid.walk._leaders cimport Leader, add_leader, points_to_beat, replace_worst
from lbfast.grid.walk._packed_paths cimport NO_PATH
from lbfast.grid.walk._pinning cimport search_among_blanks
from lbfast.grid.walk._trace cimport EVERY_CELL, MOST_POINTS, Layout
from lbfast.grid.walk._trie cimport ESCAPE, SYMBOLS, Node, child_of
from lbfast.grid.walk._walk cimport CELLS, Walk, record, word_at
from lbfast.lexicon._store cimport span_of
from lbfast.lexicon.text._utf8 cimport Span


cdef struct Prefix:
    uint64_t* ends  # by the number of swaps that it may use, from `fewest` on. The next prefix's follow them
    int fewest
    int letters
    int spare       # blanks and swaps that are not needed for letters that the board is short of
    int64_t value   # the most that its tiles can be worth, premiums aside
    int64_t top     # and the most that any one of them can


cdef struct Stock:                 # what the board has left for the prefix in hand
    int64_t[SYMBOLS] top_value
    int[SYMBOLS] supply
    uint64_t[8 * 256] offers       # for `spread`: the symbols that a set of cells can start or go on with
    int64_t visits


cdef inline int by_blanks(Walk walk) except -1 nogil:
    cdef int cell, blanks = 0
    for cell in range(walk.geometry.cells):
        blanks += walk.cells[cell].tile.kind == BLANK
    if not (switches.word_by_word and blanks):
        return False
    return blanks * 100 >= thresholds.percent_blank * sqrt(walk.geometry.cells) and word_by_word(walk)


cdef inline int word_by_word(Walk walk) except -1 nogil:
    walk.trace.set_board(walk.cells, walk.letter_values, walk.swaps)
    cdef Layout* layout = &walk.trace.layout
    cdef int k, swaps = walk.trace.most_swaps
    cdef Stock stock
    layout.capacity = min(layout.capacity, <int>MAX_WORD_LETTERS)
    cdef Py_ssize_t size = 2 * (layout.capacity + 2) * (swaps + 1) * sizeof(uint64_t)
    cdef Prefix root = Prefix(<uint64_t*>room(walk.way_room, size), 0, 0, layout.blanks + swaps, 0, 0)
    for k in range(swaps + 1):
        root.ends[k] = 0
    for k in range(SYMBOLS):
        stock.supply[k] = layout.supply[k]
        stock.top_value[k] = max(layout.top_value[k], walk.letter_values[k - SYMBOLS] if swaps else 0)
    stock.visits = walk.trie.last_node + 1
    list_offers(walk, stock.offers)
    visit(walk, &stock, 0, &root, 0)
    return True


cdef inline void list_offers(Walk walk, uint64_t* offers) noexcept nogil:
    cdef const Layout* layout = &walk.trace.layout
    cdef uint64_t* table
    cdef uint64_t symbols
    cdef int cell, symbol, lower
    for cell in range(8):
        offers[256 * cell] = 0
    for cell in range(min(walk.geometry.cells, 64)):
        table, symbols = offers + cell // 8 * 256, 0
        for symbol in range(SYMBOLS):
            symbols |= ((layout.begins[symbol] | layout.continues[symbol]) >> cell & 1) << symbol
        for lower in range(1 << (cell & 7)):
            table[(1 << (cell & 7)) + lower] = table[lower] | symbols


cdef inline int visit(
    Walk walk, Stock* stock, uint32_t number, const Prefix* prefix, int digits
) except -1 nogil:
    """`digits` is how many more symbols the prefix's last letter has."""
    cdef const Layout* layout = &walk.trace.layout
    cdef Node node = walk.trie.nodes[number]
    cdef int k, symbol, swaps = walk.trace.most_swaps, fewest = prefix.fewest
    cdef const uint64_t* ends = prefix.ends
    cdef uint64_t* ahead = prefix.ends + swaps + 1
    cdef uint64_t swapped, begins, continues
    cdef uint64_t openers = walk.geometry.near[walk.geometry.cells * walk.geometry.lanes]
    cdef uint32_t child, children = node.children
    cdef Prefix longer
    stock.visits -= 1
    if stock.visits < 0:  # only a damaged trie has a node twice
        return 0
    if node.link & 1 and prefix.letters >= walk.min_length and ends[swaps] & layout.ends:
        try_word(walk, number, prefix)
    while digits and children:
        child = child_of(node, ~children & (children - 1), walk.trie.last_node)
        visit(walk, stock, child, prefix, digits - 1)
        children &= children - 1
    if not children or prefix.letters == layout.capacity:
        return 0
    prefetch(&walk.trie.nodes[child_of(node, 0, walk.trie.last_node)])
    spend(&walk.steps, 16 * (swaps + 1))
    for k in range(fewest, swaps + 1):
        ahead[k] = spread(walk.geometry, walk.geometry.ahead, ends[k]) if prefix.letters else openers
    longer.ends, longer.letters = ahead + swaps + 1, prefix.letters + 1
    if fewest == swaps:  # as for most nodes
        children &= spread(walk.geometry, stock.offers, ahead[swaps] | ends[swaps] * layout.has_long_tiles)
    while children:
        symbol, child = lowest_bit(children), child_of(node, ~children & (children - 1), walk.trie.last_node)
        children &= children - 1
        begins, continues, swapped = layout.begins[symbol], layout.continues[symbol], 0
        for k in range(fewest, swaps + 1):
            longer.ends[k] = ahead[k] & begins | ends[k] & continues | swapped
            swapped = ahead[k] & layout.swappable
        longer.spare = prefix.spare - (stock.supply[symbol] <= 0)
        if (longer.spare >= 0) & (longer.ends[swaps] != 0):
            longer.fewest = fewest + (not longer.ends[fewest])
            longer.value = prefix.value + stock.top_value[symbol]
            longer.top = max(prefix.top, stock.top_value[symbol])
            stock.supply[symbol] -= 1
            visit(walk, stock, child, &longer, walk.trie.digits if symbol == ESCAPE else 0)
            stock.supply[symbol] += 1
    return 0


cdef inline int try_word(Walk walk, uint32_t node, const Prefix* word) except -1 nogil:
    cdef const Layout* layout = &walk.trace.layout
    cdef Tally most = Tally(word.value + layout.letter_premiums * word.top, layout.premium, layout.has_bonus)
    cdef const Leader* worst = <Leader*>walk.leader_room.data if walk.findings.count >= walk.limit else NULL
    cdef int64_t most_points = points_for(walk.table, word.letters, most) if worst else 0
    if worst and most_points < worst.points:
        return 0
    cdef uint32_t number = word_at(walk, node)
    cdef int64_t needed = points_to_beat(worst[0], number) if worst else 0
    if most_points < needed:
        return 0
    if walk.allowed.limits_words and not allows(walk.allowed, walk.trie.store, number):
        return 0
    cdef Span text = span_of(walk.trie.store, number)
    walk.trace.set_word(text.begin, text.end)
    search_among_blanks(walk.trace, EVERY_CELL if walk.wanted == CELLS else MOST_POINTS, needed)
    if walk.trace.best >= 0:
        if walk.limit < PY_SSIZE_T_MAX:
            keep_leader(walk, Leader(walk.trace.best, number))
        record(walk, node, word.letters, walk.trace.best, walk.trace.cover, NO_PATH)
    return 0


cdef inline int keep_leader(Walk walk, Leader new) except -1 nogil:
    cdef Py_ssize_t count = walk.findings.count
    if count < walk.limit:
        add_leader(<Leader*>room(walk.leader_room, (count + 1) * sizeof(Leader)), count, new)
    else:
        replace_worst(<Leader*>walk.leader_room.data, walk.limit, new)
    return 0
