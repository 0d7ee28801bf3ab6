"""Shortcut: walks a board of up to 64 cells a level at a time, which spares mispredicted branches.

1. One loop steps a batch of paths to their child nodes, and another tests each child against all cells at
   once. Neither has a branch: each writes every result, and advances its write index only if that result
   is wanted. A record is four sets wide, so that one vector store writes it.
2. A level that outgrows a batch is finished later, so memory stays small.
3. Those loops know only plain letters. A way to any other tile is followed apart, and each node that it
   reaches rejoins the level as a branch with just that one way.
4. Sets have 32 bits if that will do. Only records of 64 have room for a packed path.
"""

from libc.stdint cimport uint8_t, uint32_t, uint64_t
from libc.string cimport memmove, memset

from lbfast._native._bits cimport Matcher, bit, lowest_bit, match, prefetch, set_matcher
from lbfast._native._runtime cimport room, spend
from lbfast._native._shortcuts cimport switches, thresholds
from lbfast.grid.walk._compiled cimport SET_CELLS, Cell, TileData
from lbfast.grid.walk._hits cimport HIT, NODE, USED, Set, mark_cells, take_hits
from lbfast.grid.walk._packed_paths cimport CELL_BITS, EMPTY_PATH
from lbfast.grid.walk._trie cimport Node, child_of
from lbfast.grid.walk._walk cimport Walk, reach_by


cdef enum:
    RECORD = 4

    # A *prefix* is a path that spells the start of some word. It has NODE and USED, as a hit does, and:
    FREE = 2         # the cells that may follow it
    PATH = 3

    # A *branch* is a prefix with ways on. It has USED too, and in place of NODE the Node itself:
    CHILDREN = 0     # with 64 bits, the link is in its upper half
    WAYS = 2         # the cells that it has yet to step to
    LINK = 3         # with 64 bits, this is the PATH

    # What a step to a cell needs to know of it:
    LOWER = 0        # the symbols below its own, which count the way to its child node
    ITSELF = 1
    AFTER = 2        # the cells that may follow it


cdef struct Letters:  # where they are. It is on the stack, which unlike an object is aligned for vectors
    Matcher[2] matchers
    uint64_t special  # cells whose tile is not plain


cdef inline int by_levels(Walk walk) except -1 nogil:
    cdef uint32_t[RECORD * 32] narrow_steps
    cdef uint64_t[RECORD * SET_CELLS] wide_steps
    if not switches.levels or walk.geometry.cells > SET_CELLS:
        return False
    if walk.geometry.cells <= 32 and not walk.wants_paths:
        return lay_out_and_walk(walk, &narrow_steps[0])
    return lay_out_and_walk(walk, &wide_steps[0])


cdef inline int lay_out_and_walk(Walk walk, Set* steps) except -1 nogil:
    cdef Letters letters
    cdef Set near
    cdef uint8_t[SET_CELLS] symbols
    cdef uint64_t special = 0, long_cells = 0, closed = 0
    cdef int cell, size = walk.geometry.cells
    cdef const Cell* cells = walk.cells
    cdef const TileData* tile
    memset(symbols, 0, sizeof(symbols))
    mark_cells(walk)
    for cell in range(size):
        tile = cells[cell].tile
        symbols[cell], near = tile.symbol, <Set>walk.geometry.near[cell]
        put(steps + RECORD * cell, <Set>(tile.initials - 1), <Set>bit(cell), near, <Set>0)
        if not tile.plain:
            special |= bit(cell)
            long_cells |= <uint64_t>(not tile.one_letter) << cell
            closed |= <uint64_t>(tile.first_only or not tile.initials) << cell
            if tile.last_only:
                steps[RECORD * cell + AFTER] = 0
    if closed:
        for cell in range(size):
            steps[RECORD * cell + AFTER] &= ~closed
    letters.special, walk.long_cells = special, long_cells
    set_matcher(&letters.matchers[0], symbols, min(size, 32))
    if Set is uint64_t:
        set_matcher(&letters.matchers[1], symbols + 32, max(size - 32, 0))
    room(walk.hit_room, thresholds.level_prefixes * (HIT + 1) * sizeof(Set))
    room(walk.prefix_room, thresholds.level_prefixes * RECORD * sizeof(Set))
    put(<Set*>walk.prefix_room.data, <Set>0, <Set>0, <Set>(<uint64_t>-1 >> (64 - size)), <Set>EMPTY_PATH)
    walk_on(walk, &letters, steps, 1, 0, 0)
    return True


cdef inline int walk_on(
    Walk walk, const Letters* letters, const Set* steps, Py_ssize_t prefixes, Py_ssize_t base, int depth
) except -1 nogil:
    """Follow to their ends a batch of `prefixes` of `depth` cells. Branches before `base` are not ours."""
    cdef Set* batch = <Set*>walk.prefix_room.data
    cdef Set* hits = <Set*>walk.hit_room.data
    cdef Set* branches
    cdef Py_ssize_t count, hit_count, most = thresholds.level_prefixes
    cdef Set* paths = hits + HIT * most
    while prefixes:
        branches = <Set*>branch_space(walk, sizeof(Set), base, 2 * most + 1)
        count = test_all(
            batch, prefixes, letters.matchers, walk.trie.nodes, branches, hits, paths, &hit_count
        )
        take_hits(walk, hits, paths, hit_count, depth)
        if letters.special:
            count = follow_special(walk, <Set>letters.special, base, count)
        depth += 1
        while True:
            branches = <Set*>branch_space(walk, sizeof(Set), base, count + most + 1)
            prefixes = step_all(branches, &count, steps, walk.trie.nodes, walk.trie.last_node, batch, most)
            spend(&walk.steps, 4 * prefixes)
            count -= prefixes
            if not count:
                break
            memmove(branches, branches + RECORD * prefixes, count * RECORD * sizeof(Set))
            walk_on(walk, letters, steps, prefixes, base + count, depth)
    return 0


cdef inline void* branch_space(
    Walk walk, size_t set_size, Py_ssize_t base, Py_ssize_t count
) except NULL nogil:
    """Room for `count` branches, after the first `base`."""
    return <char*>room(walk.branch_room, (base + count) * RECORD * set_size) + base * RECORD * set_size


cdef inline Py_ssize_t follow_special(
    Walk walk, Set special, Py_ssize_t base, Py_ssize_t count
) except -1 nogil:
    """Replace each way to a special tile by branches that step straight to the nodes that it reaches."""
    cdef Set* branches = <Set*>branch_space(walk, sizeof(Set), base, count)
    cdef Set ways, used, packed
    cdef Py_ssize_t i, k
    cdef Node parent
    cdef int cell
    cdef uint32_t child
    for i in range(count - 1, -1, -1):
        ways = branches[RECORD * i + WAYS] & special
        if not ways:
            continue
        parent, used = node_of(branches + RECORD * i), branches[RECORD * i + USED]
        packed = branches[RECORD * i + PATH]
        branches[RECORD * i + WAYS] ^= ways
        if not branches[RECORD * i + WAYS]:
            count -= 1
            memmove(branches + RECORD * i, branches + RECORD * count, RECORD * sizeof(Set))
        while ways:
            cell, ways = lowest_bit(ways), ways & (ways - 1)
            reach_by(walk, walk.cells[cell].tile, parent)
            branches = <Set*>branch_space(walk, sizeof(Set), base, count + walk.reached)
            for k in range(walk.reached):
                child = (<uint32_t*>walk.reached_room.data)[k]
                put_branch(branches + RECORD * count, Node(0, child << 1), used, <Set>bit(cell), packed)
                count += 1
            walk.reached = 0
    return count


cdef inline void put(Set* record, Set a, Set b, Set c, Set d) noexcept nogil:
    record[0], record[1], record[2], record[3] = a, b, c, d


cdef inline void put_branch(Set* branch, Node node, Set used, Set ways, Set packed) noexcept nogil:
    if Set is uint32_t:
        put(branch, node.children, used, ways, node.link)
    else:
        put(branch, node.children | <uint64_t>node.link << 32, used, ways, packed)


cdef inline Node node_of(const Set* branch) noexcept nogil:
    if Set is uint32_t:
        return Node(branch[CHILDREN], branch[LINK])
    else:
        return Node(<uint32_t>branch[CHILDREN], branch[CHILDREN] >> 32)


cdef inline Py_ssize_t step_all(
    Set* branches, Py_ssize_t* branch_count, const Set* cells, const Node* nodes, uint32_t last_node,
    Set* prefixes, Py_ssize_t most,
) noexcept nogil:
    """Take up to `most` ways, and return how many. That many branches are used up, and more join the queue.
    """
    cdef Set* branch = branches
    cdef Set* end = branches + RECORD * branch_count[0]
    cdef Set* stop = branches + RECORD * most
    cdef const Set* cell
    cdef Set used, ways, packed
    cdef Node node
    cdef size_t number
    cdef uint32_t child
    while branch < end and branch < stop:
        node, used, ways, packed = node_of(branch), branch[USED], branch[WAYS], branch[PATH]
        number = lowest_bit(ways)
        cell = cells + RECORD * number
        child = child_of(node, cell[LOWER], last_node)
        prefetch(&nodes[child])
        put(prefixes, <Set>child, <Set>(used | cell[ITSELF]), <Set>(cell[AFTER] & ~used), <Set>0)
        if Set is uint64_t:
            prefixes[PATH] = packed << CELL_BITS | number
        ways &= ways - 1
        put_branch(end, node, used, ways, packed)  # one with more ways rejoins the queue, which spares a loop
        end += RECORD * (ways != 0)
        branch += RECORD
        prefixes += RECORD
    branch_count[0] = (end - branches) // RECORD
    return (branch - branches) // RECORD


cdef inline Py_ssize_t test_all(
    const Set* prefixes, Py_ssize_t count, const Matcher* matchers, const Node* nodes,
    Set* branches, Set* hits, Set* paths, Py_ssize_t* hit_count,
) noexcept nogil:
    """Make branches of the prefixes that can go on, and hits of those that spell words. Returns the branches.
    """
    cdef const Set* end = prefixes + RECORD * count
    cdef Py_ssize_t branched = 0, hit = 0
    cdef Set number, used, ways
    cdef Node node
    while prefixes < end:
        number, used = prefixes[NODE], prefixes[USED]
        node = nodes[number]
        ways = match(matchers, node.children)
        if Set is uint64_t:
            ways |= <uint64_t>match(matchers + 1, node.children) << 32
        ways &= prefixes[FREE]
        put_branch(branches + RECORD * branched, node, used, ways, prefixes[PATH])
        branched += ways != 0
        hits[HIT * hit + NODE], hits[HIT * hit + USED] = number, used
        if Set is uint64_t:
            paths[hit] = prefixes[PATH]
        hit += node.link & 1
        prefixes += RECORD
    hit_count[0] = hit
    return branched
