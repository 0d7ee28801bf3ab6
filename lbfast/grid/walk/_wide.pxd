"""Shortcut: the walk by levels for a board of any size, whose cells do not fit a bit set.

A stem's ways on are a set of its own cell's neighbours, and it points to the stem before it. Its `used` has a
bit for the *colour* of each cell, which is its row and column modulo 8. A short path cannot reach two cells
of one colour, so for it that set is exact. A longer one follows the pointers where the set is in doubt.
"""

from libc.stdint cimport int32_t, uint8_t, uint32_t, uint64_t
from libc.string cimport memset

from lbfast._native._bits cimport Matcher, bit, lowest_bit, match, prefetch, set_matcher
from lbfast._native._bounds cimport MAX_CELLS, MAX_WORD_LETTERS
from lbfast._native._memory cimport room
from lbfast._native._stopping cimport spend
from lbfast._native._shortcuts cimport switches, thresholds
from lbfast.grid.walk._compiled cimport Tally, TileData, with_cell
from lbfast.grid.walk._hits cimport HIT, NODE, USED, count_hits
from lbfast.grid.walk._trails cimport NO_TRAIL
from lbfast.grid.walk._trie cimport Node, child_of
from lbfast.grid.walk._walk cimport Walk, credit, length_at, reach_by


cdef enum:
    MOST_NEIGHBOURS = 32
    STEMS_FROM_ONE = 2048  # that there is room for, from each stem of one cell


cdef struct Stem:
    uint64_t used
    uint32_t node, cell, before
    uint32_t is_long  # whether it may have more letters than cells


cdef struct Fork:
    Node node
    uint32_t stem, ways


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
    cdef Py_ssize_t count = 1, most = thresholds.wide_stems
    room(walk.stem_room, (most + 1) * sizeof(Stem))
    room(walk.fork_room, (2 * most + 1) * sizeof(Fork))
    room(walk.hit_room, (most + 1) * HIT * sizeof(uint32_t))
    walk.long_cells = 0
    for cell in range(cells):
        lay_out_square(walk, cell, &squares[cell], &matchers[cell])
        walk.long_cells |= not walk.cells[cell].tile.one_letter
    (<Stem*>walk.stem_room.data)[0] = Stem(0, 0, 0, 0, False)
    for cell in range(cells):
        count = step_to_any(walk, squares, 0, cell, count)
        if count * STEMS_FROM_ONE > most or cell == cells - 1:
            if count > most or not walk_stems(walk, squares, matchers, count):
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
        square.after |= <uint32_t>((tile.opening != 0) & (not tile.first_only)) << i
        square.special |= <uint32_t>(not tile.plain) << i
    tile = walk.cells[cell].tile
    square.lower, square.after = tile.opening - 1, 0 if tile.last_only else square.after
    set_matcher(matcher, symbols, count)


cdef inline Py_ssize_t step_to_any(
    Walk walk, const Square* squares, uint32_t before, int cell, Py_ssize_t count
) except -1 nogil:
    """Add a stem for each node that any tile leads to, while there is room. Returns the new count."""
    cdef Stem* stems = <Stem*>walk.stem_room.data
    cdef const TileData* tile = walk.cells[cell].tile
    cdef Stem stem = stems[before]
    cdef Py_ssize_t i
    reach_by(walk, tile, walk.trie.nodes[stem.node])
    for i in range(min(walk.reached, thresholds.wide_stems + 1 - count)):
        stems[count] = Stem(
            stem.used | squares[cell].colour, (<uint32_t*>walk.reached_room.data)[i], cell, before,
            stem.is_long or not tile.one_letter,
        )
        count += 1
    walk.reached = 0
    return count


cdef inline bint has_cell(const Stem* stems, uint32_t stem, uint32_t cell) noexcept nogil:
    while stem and stems[stem].cell != cell:
        stem = stems[stem].before
    return stem != 0


cdef inline int walk_stems(
    Walk walk, const Square* squares, const Matcher* matchers, Py_ssize_t stop
) except -1 nogil:
    """Follow to their ends the stems of one cell, which come after the empty one. False if they overflow."""
    cdef Stem* stems = <Stem*>walk.stem_room.data
    cdef Fork* forks = <Fork*>walk.fork_room.data
    cdef uint32_t* hits = <uint32_t*>walk.hit_room.data
    cdef const Node* nodes = walk.trie.nodes
    cdef Py_ssize_t i, forked, hit, start = 1, most = thresholds.wide_stems
    cdef uint32_t cell, ways, child, last_node = walk.trie.last_node
    cdef int way, depth = 1
    cdef bint is_exact, is_used
    cdef const Square* square
    cdef const Stem* stem
    cdef Node node
    cdef Fork fork
    while start < stop:
        forked = hit = 0
        for i in range(start, stop):
            node, cell = nodes[stems[i].node], stems[i].cell
            ways = match(&matchers[cell], node.children) & squares[cell].after
            forks[forked] = Fork(node, i, ways)
            hits[HIT * hit + NODE], hits[HIT * hit + USED] = stems[i].node, i
            forked, hit = forked + (ways != 0), hit + (node.link & 1)
        score_hits(walk, hits, hit, depth)
        spend(&walk.steps, 8 * (stop - start))
        start, i, is_exact = stop, 0, depth * walk.geometry.longest_move < 8
        while i < forked:
            if stop >= most or forked >= 2 * most:
                return False
            fork = forks[i]
            stem, way = &stems[fork.stem], lowest_bit(fork.ways)
            square = &squares[stem.cell]
            cell, fork.ways = square.neighbours[way], fork.ways & (fork.ways - 1)
            forks[forked] = fork  # one with more ways rejoins the queue, which spares a loop
            forked, i = forked + (fork.ways != 0), i + 1
            is_used = stem.used & squares[cell].colour != 0
            if not is_exact and is_used:
                is_used = has_cell(stems, fork.stem, cell)
            if square.special >> way & 1:
                stop = stop if is_used else step_to_any(walk, squares, fork.stem, cell, stop)
                continue
            child = child_of(fork.node, squares[cell].lower, last_node)
            prefetch(&nodes[child])
            stems[stop] = Stem(stem.used | squares[cell].colour, child, cell, fork.stem, stem.is_long)
            stop += not is_used
        if stop > most or depth == MAX_WORD_LETTERS:
            return False
        depth += 1
    return True


cdef inline int score_hits(Walk walk, uint32_t* hits, Py_ssize_t count, int depth) except -1 nogil:
    """Each hit has its stem in place of its cells."""
    cdef const Stem* stems = <Stem*>walk.stem_room.data
    cdef Py_ssize_t i
    cdef uint32_t stem, cell
    cdef Tally tally
    cdef int length
    cdef uint64_t[MAX_CELLS >> 6] used
    if walk.only_counts:
        for i in range(count if walk.long_cells else 0):
            hits[HIT * i + USED] = stems[hits[HIT * i + USED]].is_long
        return count_hits(walk, hits, count, depth)
    for i in range(count if depth >= walk.min_length or walk.long_cells else 0):
        stem, tally = hits[HIT * i + USED], Tally(0, 1, False)
        length = length_at(walk, hits[HIT * i + NODE]) if stems[stem].is_long else depth
        memset(used, 0, walk.geometry.lanes * sizeof(uint64_t))
        while stem:
            cell, stem = stems[stem].cell, stems[stem].before
            tally = with_cell(tally, &walk.cells[cell])
            used[cell >> 6] |= bit(cell & 63)
        credit(walk, hits[HIT * i + NODE], length, tally, used, NO_TRAIL)
    return 0
