"""Finds the words on a board and the best points for each. Built twice: portable and AVX2.

The plain way is depth first:

    walk(node, path):
        if a word ends at node: credit it
        for each unused neighbour of the path's last cell, whose tile leads to a child of node:
            walk(child, path + neighbour)

That spends its time on mispredicted branches. So a board of up to 64 cells is walked a level at a time:

1. One loop steps a batch of paths to their child nodes, and another tests each child against all cells at
   once (_levels.pxd). A level that outgrows a batch is finished later, so memory stays small.
2. Those loops know only plain letters. A way to any other tile is followed apart, and each node that it
   reaches rejoins the level as a fork with just that one way.

With AVX2, the same loops take eight paths at a time on a board of up to 16 plain tiles (_lanes.h).
Boards of over 64 cells are walked depth first, listing each cell's ways before taking any.
"""

cimport cython
from libc.stdint cimport int32_t, int64_t, uint8_t, uint32_t, uint64_t
from libc.string cimport memmove, memset

from lbfast._native._bounds cimport MAX_CELLS, MAX_WORD_LETTERS
from lbfast._native._bits cimport Matcher, bit, lowest_bit, set_matcher
from lbfast._native._runtime cimport Buffer, Pool, room, spend
from lbfast.grid.walk._compiled cimport (
    SET_CELLS, Cell, CompiledBoard, CompiledTile, Geometry, ScoreTable, Tally, TileData, points_for,
    with_cell,
)
from lbfast.grid.walk._findings cimport Finding, Findings, finding_at, forget
from lbfast.grid.walk._lanes cimport LANE_CELLS, Lanes, prepare_lanes, start_lanes, step_lanes, test_lanes
from lbfast.grid.walk._levels cimport (
    AFTER, CHILDREN, HIT, LINK, NODE, RECORD, USED, WAYS, Set, put, step_all, test_all,
)
from lbfast.grid.walk._trie cimport Node, Trie, child_of

import numpy as np

from lbfast._errors import Error
from lbfast._limits import MAX_WORD_POINTS


cdef enum:
    BATCH = 2048  # stems; with their forks and hits they stay in the nearer caches


cdef enum Wanted:
    TOTAL
    WORDS         # and the best points of each
    CELLS         # and the cells of all their paths


cdef int64_t most_points = MAX_WORD_POINTS


@cython.final
cdef class Walk:
    """The search of one board at a time, with its scratch memory."""

    cdef Trie trie
    cdef Geometry geometry
    cdef ScoreTable table
    cdef const Cell* cells
    cdef Wanted wanted
    cdef int64_t steps

    cdef int64_t total
    cdef Findings findings
    cdef Buffer cover_room        # for CELLS: by finding, `lanes` of bits
    cdef int lanes
    cdef Buffer reached_room      # a stack of the nodes that tiles lead to
    cdef Py_ssize_t reached

    # By levels:
    cdef const Matcher* matchers  # on the stack, which unlike an object is aligned for vectors
    cdef uint64_t[RECORD * SET_CELLS] step_room
    cdef uint64_t special         # cells whose tile is not plain
    cdef uint64_t long_cells      # cells that can add more than one letter
    cdef uint64_t marked          # cells with a bonus or a word premium
    cdef Buffer fork_room, stem_room, hit_room, lane_room
    cdef Buffer seen_room         # for a TOTAL by length alone: a bit for each node; all 0 between boards
    cdef Buffer counted_room      # the nodes whose bits are set
    cdef Py_ssize_t counted

    # Depth first:
    cdef uint32_t[MAX_CELLS] opening  # by cell: the symbols by which it can be entered; none while it is used
    cdef uint64_t[MAX_CELLS >> 6] used
    cdef Buffer way_room

    def __init__(self):
        self.findings, self.cover_room, self.reached_room = Findings(), Buffer(), Buffer()
        self.fork_room, self.stem_room, self.hit_room, self.lane_room = Buffer(), Buffer(), Buffer(), Buffer()
        self.seen_room, self.counted_room, self.way_room = Buffer(), Buffer(), Buffer()
        room(self.stem_room, BATCH * RECORD * sizeof(uint64_t))
        room(self.hit_room, BATCH * HIT * sizeof(uint64_t))
        if LANE_CELLS:
            prepare_lanes(<Lanes*>room(self.lane_room, sizeof(Lanes)))

    cdef int run(self, const Cell* cells, Wanted wanted) except -1 nogil:
        """Set `total` and, unless that is all that is wanted, the findings."""
        forget(self.findings)
        self.cells, self.wanted, self.total, self.lanes = cells, wanted, 0, (self.geometry.cells + 63) // 64
        if not self.trie.store.count:
            return 0
        if self.geometry.cells <= 32:
            return by_levels(self, <uint32_t*>self.step_room)
        if self.geometry.cells <= SET_CELLS:
            return by_levels(self, self.step_room)
        return self.depth_first()

    cdef inline Py_ssize_t word_at(self, uint32_t node) noexcept nogil:
        return min(<Py_ssize_t>self.trie.word_at[node], self.trie.store.count - 1)

    cdef inline int length_at(self, uint32_t node) noexcept nogil:
        return min(<int>self.trie.store.length_of[self.word_at(node)], <int>MAX_WORD_LETTERS)

    cdef inline int credit(
        self, uint32_t node, int length, Tally tally, const uint64_t* used
    ) except -1 nogil:
        """Record a path that spells the word at `node`."""
        cdef int64_t points
        cdef int lane
        cdef uint64_t* cover
        if length < self.table.min_length:
            return 0
        cdef Finding* finding = finding_at(self.findings, node)
        if self.wanted == CELLS:
            cover = <uint64_t*>room(self.cover_room, self.findings.count * self.lanes * sizeof(uint64_t))
            cover += (finding - self.findings.rows) * self.lanes
            for lane in range(self.lanes):
                cover[lane] = used[lane] | (0 if finding.points < 0 else cover[lane])
        points = points_for(self.table, length, tally)
        if points > finding.points:
            if points > most_points or self.total >> 62:
                with gil:
                    raise Error(f"a word scores over the limit of {MAX_WORD_POINTS:,} points")
            self.total += points - max(finding.points, 0)
            finding.points, finding.cells = points, 0
            for lane in range(self.lanes):
                finding.cells |= used[lane]
        return 0

    cdef int reach_by(self, const TileData* tile, Node parent) except -1 nogil:
        """Push every node that a spelling of `tile` leads to from `parent`."""
        cdef int spelling
        for spelling in range(tile.spellings):
            self.follow(parent, tile.steps + tile.starts[spelling], tile.steps + tile.starts[spelling + 1])
        return spend(&self.steps, 8 * tile.spellings)

    cdef int follow(self, Node parent, const uint32_t* step, const uint32_t* end) except -1 nogil:
        """It calls itself only where a blank has several symbols, so a long tile does not fill the stack."""
        cdef uint32_t child, ways = parent.children & step[0]
        while ways:
            child = child_of(parent, ~ways & (ways - 1), self.trie.last_node)
            ways &= ways - 1
            if step + 1 == end:
                room(self.reached_room, (self.reached + 1) * sizeof(uint32_t))
                (<uint32_t*>self.reached_room.data)[self.reached] = child
                self.reached += 1
            elif ways:
                self.follow(self.trie.nodes[child], step + 1, end)
            else:
                parent, step = self.trie.nodes[child], step + 1
                ways = parent.children & step[0]
        return 0

    cdef int depth_first(self) except -1 nogil:
        cdef int cell
        room(self.way_room, (self.geometry.neighbours.shape[0] + 1) * sizeof(int32_t))
        for cell in range(self.geometry.cells):
            self.opening[cell] = 0 if self.cells[cell].tile.first_only else self.cells[cell].tile.opening
        for cell in range(self.geometry.cells):
            if self.trie.nodes[0].children & self.cells[cell].tile.opening:
                self.enter(0, cell, Tally(0, 1, False), <int32_t*>self.way_room.data)
        return 0

    cdef inline int enter(self, uint32_t parent, int cell, Tally tally, int32_t* ways) except -1 nogil:
        """Follow every path that goes on from the node `parent` through `cell`, which is a way on."""
        cdef const TileData* tile = self.cells[cell].tile
        cdef Py_ssize_t i, below = self.reached
        tally = with_cell(tally, &self.cells[cell])
        if tile.plain:
            return self.descend(
                child_of(self.trie.nodes[parent], tile.opening - 1, self.trie.last_node), cell, &tally, ways
            )
        self.reach_by(tile, self.trie.nodes[parent])
        for i in range(below, self.reached):
            self.descend((<uint32_t*>self.reached_room.data)[i], cell, &tally, ways)
        self.reached = below
        return 0

    cdef int descend(self, uint32_t number, int cell, const Tally* tally, int32_t* ways) except -1 nogil:
        cdef Node node = self.trie.nodes[number]
        cdef const int32_t* neighbours = &self.geometry.neighbours[0]
        cdef int i, count = 0
        cdef uint32_t opening = self.opening[cell]
        for i in range(self.geometry.starts[cell], self.geometry.starts[cell + 1]):
            ways[count] = neighbours[i]
            count += node.children & self.opening[neighbours[i]] != 0
        if not count | node.link & 1:
            return 0
        self.used[cell >> 6] ^= bit(cell & 63)
        self.opening[cell] = 0
        if node.link & 1:
            self.credit(number, self.length_at(number), tally[0], self.used)
        spend(&self.steps, 16 * count)
        for i in range(0 if self.cells[cell].tile.last_only else count):
            self.enter(number, ways[i], tally[0], ways + count)
        self.opening[cell] = opening
        self.used[cell >> 6] ^= bit(cell & 63)
        return 0


cdef int by_levels(Walk walk, Set* steps) except -1 nogil:
    """Lay the board out as bit sets, and walk it."""
    cdef Matcher[2] matchers
    cdef Set near
    cdef uint8_t[SET_CELLS] symbols
    cdef uint64_t special = 0, long_cells = 0, marked = 0, closed = 0
    cdef int cell, size = walk.geometry.cells
    cdef const Cell* cells = walk.cells
    cdef const TileData* tile
    memset(symbols, 0, sizeof(symbols))
    for cell in range(0 if walk.wanted == TOTAL and walk.table.by_length_alone else size):
        marked |= <uint64_t>(cells[cell].tile.earns_bonus | (cells[cell].word_premium > 1)) << cell
    for cell in range(size):
        tile = cells[cell].tile
        symbols[cell], near = tile.symbol, <Set>walk.geometry.near[cell]
        put(steps + RECORD * cell, <Set>(tile.opening - 1), <Set>bit(cell), near, <Set>0)
        if not tile.plain:
            special |= bit(cell)
            long_cells |= <uint64_t>(not tile.one_letter) << cell
            closed |= <uint64_t>(tile.first_only or not tile.opening) << cell
            if tile.last_only:
                steps[RECORD * cell + AFTER] = 0
    for cell in range(size if closed else 0):
        steps[RECORD * cell + AFTER] &= ~closed
    walk.matchers, walk.special, walk.long_cells, walk.marked = matchers, special, long_cells, marked

    if special or size > LANE_CELLS or not in_lanes(walk, symbols, <uint32_t*>steps):
        set_matcher(matchers, symbols, min(size, 32))
        if Set is uint64_t:
            set_matcher(matchers + 1, symbols + 32, size - 32)
        put(<Set*>walk.stem_room.data, <Set>0, <Set>0, <Set>(<uint64_t>-1 >> (64 - size)), <Set>0)
        walk_on(walk, steps, 1, 0, 0)
    cdef const uint32_t* counted = <uint32_t*>walk.counted_room.data
    cdef uint64_t* seen = <uint64_t*>walk.seen_room.data
    cdef Py_ssize_t i
    for i in range(walk.counted):
        seen[counted[i] >> 6] = 0
    walk.counted = 0
    return 0


cdef int in_lanes(Walk walk, const uint8_t* symbols, const uint32_t* steps) except -1 nogil:
    """Whether every level fitted. If not, the board can be walked again, as no word is credited twice."""
    cdef Lanes* lanes = <Lanes*>walk.lane_room.data
    cdef Py_ssize_t forks, hit_count, stems = 1
    cdef int depth = 0
    start_lanes(lanes, symbols, steps, walk.geometry.cells)
    while stems > 0:
        forks = test_lanes(lanes, stems, walk.trie.nodes, &hit_count)
        take_hits(walk, lanes.hits, hit_count, depth)
        spend(&walk.steps, 4 * stems)
        stems, depth = step_lanes(lanes, forks, walk.trie.nodes, walk.trie.last_node), depth + 1
    return stems == 0


cdef int walk_on(Walk walk, const Set* steps, Py_ssize_t stems, Py_ssize_t base, int depth) except -1 nogil:
    """Follow to their ends a batch of `stems` of `depth` cells. Forks before `base` are not ours."""
    cdef Set* batch = <Set*>walk.stem_room.data
    cdef Set* hits = <Set*>walk.hit_room.data
    cdef Set* forks
    cdef Py_ssize_t count, hit_count
    while stems:
        forks = fork_space(walk, batch, base, 2 * BATCH + 1)
        count = test_all(batch, stems, walk.matchers, walk.trie.nodes, forks, hits, &hit_count)
        take_hits(walk, hits, hit_count, depth)
        if walk.special:
            count = follow_special(walk, batch, base, count)
        depth += 1
        while True:
            forks = fork_space(walk, batch, base, count + BATCH + 1)
            stems = step_all(forks, &count, steps, walk.trie.nodes, walk.trie.last_node, batch, BATCH)
            spend(&walk.steps, 4 * stems)
            count -= stems
            if not count:
                break
            memmove(forks, forks + RECORD * stems, count * RECORD * sizeof(Set))
            walk_on(walk, steps, stems, base + count, depth)
    return 0


cdef inline Set* fork_space(Walk walk, Set* kind, Py_ssize_t base, Py_ssize_t count) except NULL nogil:
    return <Set*>room(walk.fork_room, (base + count) * RECORD * sizeof(Set)) + RECORD * base


cdef Py_ssize_t follow_special(Walk walk, Set* kind, Py_ssize_t base, Py_ssize_t count) except -1 nogil:
    """Replace each way to a special tile by forks that step straight to the nodes that it reaches."""
    cdef Set* forks = fork_space(walk, kind, base, count)
    cdef Set ways, used, special = <Set>walk.special
    cdef Py_ssize_t i, k
    cdef Node parent
    cdef int cell
    cdef uint32_t child
    for i in range(count - 1, -1, -1):
        ways = forks[RECORD * i + WAYS] & special
        if not ways:
            continue
        parent, used = Node(forks[RECORD * i + CHILDREN], forks[RECORD * i + LINK]), forks[RECORD * i + USED]
        forks[RECORD * i + WAYS] ^= ways
        if not forks[RECORD * i + WAYS]:
            count -= 1
            memmove(forks + RECORD * i, forks + RECORD * count, RECORD * sizeof(Set))
        while ways:
            cell, ways = lowest_bit(ways), ways & (ways - 1)
            walk.reach_by(walk.cells[cell].tile, parent)
            forks = fork_space(walk, kind, base, count + walk.reached)
            for k in range(walk.reached):
                child = (<uint32_t*>walk.reached_room.data)[k]
                put(forks + RECORD * count, <Set>(child << 1), used, <Set>bit(cell), <Set>0)
                count += 1
            walk.reached = 0
    return count


cdef inline int take_hits(Walk walk, const Set* hits, Py_ssize_t count, int depth) except -1 nogil:
    if not depth or (depth < walk.table.min_length and not walk.long_cells):
        return 0
    if walk.wanted == TOTAL and walk.table.by_length_alone:
        return count_hits(walk, hits, count, depth)
    return credit_hits(walk, hits, count, depth)


cdef int count_hits(Walk walk, const Set* hits, Py_ssize_t count, int depth) except -1 nogil:
    """Add to the total for each word not seen before, where only its length matters."""
    cdef uint64_t* seen = <uint64_t*>room(walk.seen_room, (walk.trie.last_node // 64 + 1) * sizeof(uint64_t))
    cdef uint32_t* fresh = <uint32_t*>room(walk.counted_room, (walk.counted + count + 1) * sizeof(uint32_t))
    cdef Py_ssize_t i, found = 0
    cdef uint32_t node
    cdef int length
    fresh += walk.counted
    for i in range(count if walk.long_cells else 0):  # words with more letters than cells
        node = hits[HIT * i + NODE]
        if hits[HIT * i + USED] & walk.long_cells and not seen[node >> 6] >> (node & 63) & 1:
            seen[node >> 6] |= bit(node & 63)
            fresh[0], length = node, walk.length_at(node)
            fresh, walk.counted = fresh + 1, walk.counted + 1
            walk.total += walk.table.points[length] if length >= walk.table.min_length else 0
    for i in range(count if depth >= walk.table.min_length else 0):
        node = fresh[found] = hits[HIT * i + NODE]
        found += ~seen[node >> 6] >> (node & 63) & 1
        seen[node >> 6] |= bit(node & 63)
    walk.counted += found
    walk.total += walk.table.points[depth] * found
    return 0


cdef int credit_hits(Walk walk, const Set* hits, Py_ssize_t count, int depth) except -1 nogil:
    cdef Py_ssize_t i
    cdef uint64_t used, cells
    cdef uint32_t node
    cdef Tally tally
    for i in range(count):
        used, tally = hits[HIT * i + USED], Tally(0, 1, False)
        cells = used & ~walk.marked
        while cells:
            tally.value += walk.cells[lowest_bit(cells)].value
            cells &= cells - 1
        cells = used & walk.marked
        while cells:
            tally = with_cell(tally, &walk.cells[lowest_bit(cells)])
            cells &= cells - 1
        node = hits[HIT * i + NODE]
        walk.credit(node, walk.length_at(node) if used & walk.long_cells else depth, tally, &used)
    return 0


# Each call borrows a Walk for its scratch. One that is interrupted is not given back.

cdef Pool walks = Pool(Walk)


cdef Walk borrow(Trie trie, Geometry geometry, ScoreTable table):
    cdef Walk walk = <Walk>walks.take()
    walk.trie, walk.geometry, walk.table = trie, geometry, table
    return walk


cdef int give_back(Walk walk) except -1:
    walk.trie = None
    cdef Py_ssize_t found = 2 * walk.findings.row_room.size + walk.cover_room.size + walk.counted_room.size
    return walks.give_back(walk, found + walk.fork_room.size + walk.seen_room.size + walk.way_room.size)


cdef Walk walked(Trie trie, CompiledBoard board, Wanted wanted):
    cdef Walk walk = borrow(trie, board.geometry, board.table)
    with nogil:
        walk.run(board.cells, wanted)
    return walk


cdef bytes rows_of(Walk walk):
    cdef Py_ssize_t i
    for i in range(walk.findings.count):
        walk.findings.rows[i].word = walk.word_at(walk.findings.rows[i].node)
    return (<char*>walk.findings.rows)[:walk.findings.count * sizeof(Finding)]


FINDING = np.dtype([("word", "i8"), ("points", "i8"), ("cells", "u8"), ("_", "u8")])


def find(Trie trie not None, CompiledBoard board not None):
    """One board's total, and the bytes of a FINDING for each word, in no order."""
    cdef Walk walk = walked(trie, board, WORDS)
    result = walk.total, rows_of(walk)
    give_back(walk)
    return result


def cover(Trie trie not None, CompiledBoard board not None):
    """The FINDINGs, and for each a row with a bit for every cell that some path of the word goes through."""
    cdef Walk walk = walked(trie, board, CELLS)
    cdef Py_ssize_t size = walk.findings.count * walk.lanes * sizeof(uint64_t)
    cells = np.frombuffer(walk.cover_room.data[:size], np.uint64)
    result = np.frombuffer(rows_of(walk), FINDING), cells.reshape(-1, walk.lanes)
    give_back(walk)
    return result


def total(Trie trie not None, CompiledBoard board not None):
    cdef Walk walk = walked(trie, board, TOTAL)
    result = walk.total
    give_back(walk)
    return result


def totals(
    Trie trie not None, Geometry geometry not None, ScoreTable table not None, list tiles not None,
    const int32_t[:, ::1] boards,
):
    """The total of each row of `boards`, which are positions in `tiles`."""
    cdef Py_ssize_t board, cell
    if boards.shape[1] != geometry.cells or not 0 <= np.min(boards) <= np.max(boards) < len(tiles):
        raise ValueError("the tiles do not fit the board")
    result = np.empty(boards.shape[0], np.int64)
    cdef int64_t[::1] each = result
    cdef Buffer cell_room = Buffer()
    cdef Cell* kinds = <Cell*>room(cell_room, (len(tiles) + geometry.cells) * sizeof(Cell))
    cdef Cell* cells = kinds + len(tiles)
    for cell in range(len(tiles)):
        kinds[cell].tile = &(<CompiledTile?>tiles[cell]).data
        kinds[cell].value, kinds[cell].word_premium = kinds[cell].tile.value, 1
    cdef Walk walk = borrow(trie, geometry, table)
    with nogil:
        for board in range(boards.shape[0]):
            for cell in range(geometry.cells):
                cells[cell] = kinds[boards[board, cell]]
            walk.run(cells, TOTAL)
            each[board] = walk.total
    give_back(walk)
    return result
