"""Shortcut: the walk by levels for a board of any size, whose cells do not fit a bit set.

A prefix's ways on are a set of its own cell's neighbours, and it points to the prefix before it. Its `used`
has a bit for the *colour* of each cell, which is its row and column modulo 8. A short path cannot reach two
cells of one colour, so for it that set is exact. A longer one follows the pointers where the set is in doubt.
"""

from libc.stdint cimport int32_t, uint8_t, uint32_t, uint64_t
from libc.string cimport memset

from lbfast._native._bits cimport Matcher, bit, lowest_bit, match, prefetch, set_matcher
from lbfast._native._bounds cimport MAX_CELLS, MAX_WORD_LETTERS
from lbfast._native._runtime cimport room, spend
from lbfast._native._shortcuts cimport switches, thresholds
from lbfast.grid.walk._compiled cimport Tally, TileData, with_cell
from lbfast.grid.walk._hits cimport HIT, NODE, USED, count_hits
from lbfast.grid.walk._packed_paths cimport NO_PATH
from lbfast.grid.walk._trie cimport Node, child_of
from lbfast.grid.walk._walk cimport Walk, credit, length_at, reach_by


cdef enum:
    MOST_NEIGHBOURS = 32
    PREFIXES_FROM_ONE = 2048  # that there is room for, from each prefix of one cell


cdef struct Prefix:
    uint64_t used
    uint32_t node, cell, before
    uint32_t is_long  # whether it may have more letters than cells


cdef struct Branch:
    Node node
    uint32_t prefix, ways


cdef struct Square:   # what a step to a cell needs to know of it
    uint64_t colour
    const int32_t* neighbours
    uint32_t lower    # the symbols below its own, which count the way to its child node
    uint32_t after    # the neighbours that may follow it
    uint32_t special  # those of them whose tile is not plain


cdef inline int by_wide_levels(Walk walk) except -1 nogil:
    """It declines part way if there are too many paths at once."""
    cdef int cell, cells = walk.geometry.cells
    if not switches.wide or walk.geometry.most_neighbours > MOST_NEIGHBOURS:
        return False
    cdef Matcher* matchers = <Matcher*>room(walk.matcher_room, cells * (sizeof(Matcher) + sizeof(Square)))
    cdef Square* squares = <Square*>(matchers + cells)
    cdef Py_ssize_t count = 1, most = thresholds.wide_prefixes
    room(walk.prefix_room, (most + 1) * sizeof(Prefix))
    room(walk.branch_room, (2 * most + 1) * sizeof(Branch))
    room(walk.hit_room, (most + 1) * HIT * sizeof(uint32_t))
    walk.long_cells = 0
    for cell in range(cells):
        lay_out_square(walk, cell, &squares[cell], &matchers[cell])
        walk.long_cells |= not walk.cells[cell].tile.one_letter
    (<Prefix*>walk.prefix_room.data)[0] = Prefix(0, 0, 0, 0, False)
    for cell in range(cells):
        count = step_to_any(walk, squares, 0, cell, count)
        if count * PREFIXES_FROM_ONE > most or cell == cells - 1:
            if count > most or not walk_prefixes(walk, squares, matchers, count):
                return False
            count = 1
    return True


cdef inline void lay_out_square(Walk walk, int cell, Square* square, Matcher* matcher) noexcept nogil:
    cdef uint8_t[MOST_NEIGHBOURS] symbols
    cdef int i, count = walk.geometry.starts[cell + 1] - walk.geometry.starts[cell]
    cdef int width = walk.geometry.width
    cdef const TileData* tile
    memset(symbols, 0, sizeof(symbols))
    square.neighbours = &walk.geometry.neighbours[walk.geometry.starts[cell]]
    square.colour, square.after, square.special = bit(cell // width % 8 * 8 + cell % width % 8), 0, 0
    for i in range(count):
        tile = walk.cells[square.neighbours[i]].tile
        symbols[i] = tile.symbol
        square.after |= <uint32_t>((tile.initials != 0) & (not tile.first_only)) << i
        square.special |= <uint32_t>(not tile.plain) << i
    tile = walk.cells[cell].tile
    square.lower, square.after = tile.initials - 1, 0 if tile.last_only else square.after
    set_matcher(matcher, symbols, count)


cdef inline Py_ssize_t step_to_any(
    Walk walk, const Square* squares, uint32_t before, int cell, Py_ssize_t count
) except -1 nogil:
    """Add a prefix for each node that any tile leads to, while there is room. Returns the new count."""
    cdef Prefix* prefixes = <Prefix*>walk.prefix_room.data
    cdef const TileData* tile = walk.cells[cell].tile
    cdef Prefix prefix = prefixes[before]
    cdef Py_ssize_t i
    reach_by(walk, tile, walk.trie.nodes[prefix.node])
    for i in range(min(walk.reached, thresholds.wide_prefixes + 1 - count)):
        prefixes[count] = Prefix(
            prefix.used | squares[cell].colour, (<uint32_t*>walk.reached_room.data)[i], cell, before,
            prefix.is_long or not tile.one_letter,
        )
        count += 1
    walk.reached = 0
    return count


cdef inline bint has_cell(const Prefix* prefixes, uint32_t prefix, uint32_t cell) noexcept nogil:
    while prefix and prefixes[prefix].cell != cell:
        prefix = prefixes[prefix].before
    return prefix != 0


cdef inline int walk_prefixes(
    Walk walk, const Square* squares, const Matcher* matchers, Py_ssize_t stop
) except -1 nogil:
    """Follow to their ends the prefixes of one cell, which come after the empty one. False if they overflow.
    """
    cdef Prefix* prefixes = <Prefix*>walk.prefix_room.data
    cdef Branch* branches = <Branch*>walk.branch_room.data
    cdef uint32_t* hits = <uint32_t*>walk.hit_room.data
    cdef const Node* nodes = walk.trie.nodes
    cdef Py_ssize_t i, branched, hit, start = 1, most = thresholds.wide_prefixes
    cdef uint32_t cell, ways, child, last_node = walk.trie.last_node
    cdef int way, depth = 1
    cdef bint is_exact, is_used
    cdef const Square* square
    cdef const Prefix* prefix
    cdef Node node
    cdef Branch branch
    while start < stop:
        branched = hit = 0
        for i in range(start, stop):
            node, cell = nodes[prefixes[i].node], prefixes[i].cell
            ways = match(&matchers[cell], node.children) & squares[cell].after
            branches[branched] = Branch(node, i, ways)
            hits[HIT * hit + NODE], hits[HIT * hit + USED] = prefixes[i].node, i
            branched, hit = branched + (ways != 0), hit + (node.link & 1)
        score_hits(walk, hits, hit, depth)
        spend(&walk.steps, 8 * (stop - start))
        start, i, is_exact = stop, 0, depth * walk.geometry.longest_step < 8
        while i < branched:
            if stop >= most or branched >= 2 * most:
                return False
            branch = branches[i]
            prefix, way = &prefixes[branch.prefix], lowest_bit(branch.ways)
            square = &squares[prefix.cell]
            cell, branch.ways = square.neighbours[way], branch.ways & (branch.ways - 1)
            branches[branched] = branch  # one with more ways rejoins the queue, which spares a loop
            branched, i = branched + (branch.ways != 0), i + 1
            is_used = prefix.used & squares[cell].colour != 0
            if not is_exact and is_used:
                is_used = has_cell(prefixes, branch.prefix, cell)
            if square.special >> way & 1:
                stop = stop if is_used else step_to_any(walk, squares, branch.prefix, cell, stop)
                continue
            child = child_of(branch.node, squares[cell].lower, last_node)
            prefetch(&nodes[child])
            prefixes[stop] = Prefix(
                prefix.used | squares[cell].colour, child, cell, branch.prefix, prefix.is_long
            )
            stop += not is_used
        if stop > most or depth == MAX_WORD_LETTERS:
            return False
        depth += 1
    return True


cdef inline int score_hits(Walk walk, uint32_t* hits, Py_ssize_t count, int depth) except -1 nogil:
    """Each hit has its prefix in place of its cells."""
    cdef const Prefix* prefixes = <Prefix*>walk.prefix_room.data
    cdef Py_ssize_t i
    cdef uint32_t prefix, cell
    cdef Tally tally
    cdef int length
    cdef uint64_t[MAX_CELLS >> 6] used
    if walk.only_counts:
        if walk.long_cells:
            for i in range(count):
                hits[HIT * i + USED] = prefixes[hits[HIT * i + USED]].is_long
        return count_hits(walk, hits, count, depth)
    if depth < walk.min_length and not walk.long_cells:
        return 0
    for i in range(count):
        prefix, tally = hits[HIT * i + USED], Tally(0, 1, False)
        length = length_at(walk, hits[HIT * i + NODE]) if prefixes[prefix].is_long else depth
        memset(used, 0, walk.geometry.lanes * sizeof(uint64_t))
        while prefix:
            cell, prefix = prefixes[prefix].cell, prefixes[prefix].before
            tally = with_cell(tally, &walk.cells[cell])
            used[cell >> 6] |= bit(cell & 63)
        credit(walk, hits[HIT * i + NODE], length, tally, used, NO_PATH)
    return 0
