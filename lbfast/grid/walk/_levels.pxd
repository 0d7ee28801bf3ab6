"""The two loops of the walk by levels, for boards of up to 32 or up to 64 cells.

Neither has a branch in it: each writes every result, and advances its write index only if that is wanted.
A record is four sets wide, so that one vector store writes it.
"""

from libc.stdint cimport uint32_t, uint64_t

from lbfast._native._bits cimport Matcher, lowest_bit, match, prefetch
from lbfast.grid.walk._trie cimport Node, child_of


ctypedef fused Set:  # of cells
    uint32_t
    uint64_t


cdef enum:
    RECORD = 4

    # A *stem* is a path that spells the start of some word:
    NODE = 0
    USED = 1
    FREE = 2         # the cells that may follow it

    # A *fork* is a stem with ways on. It has USED too, and its Node's two fields:
    LINK = 0
    WAYS = 2         # the cells that it has yet to step to
    CHILDREN = 3

    # What a step to a cell needs to know of it:
    LOWER = 0        # the symbols below its own, which count the way to its child node
    ITSELF = 1
    AFTER = 2        # the cells that may follow it

    HIT = 2          # a stem that spells a word has just NODE and USED


cdef inline void put(Set* record, Set a, Set b, Set c, Set d) noexcept nogil:
    record[0], record[1], record[2], record[3] = a, b, c, d


cdef inline Py_ssize_t step_all(
    Set* forks, Py_ssize_t* fork_count, const Set* cells, const Node* nodes, uint32_t last_node,
    Set* stems, Py_ssize_t most,
) noexcept nogil:
    """Take up to `most` ways, and return how many. That many forks are used up, and more join the queue."""
    cdef Set* fork = forks
    cdef Set* end = forks + RECORD * fork_count[0]
    cdef Set* stop = forks + RECORD * most
    cdef const Set* cell
    cdef Set link, used, ways, children
    cdef uint32_t child
    while fork < end and fork < stop:
        link, used, ways, children = fork[LINK], fork[USED], fork[WAYS], fork[CHILDREN]
        cell = cells + RECORD * <size_t>lowest_bit(ways)
        child = child_of(Node(children, link), cell[LOWER], last_node)
        prefetch(&nodes[child])
        put(stems, <Set>child, <Set>(used | cell[ITSELF]), <Set>(cell[AFTER] & ~used), <Set>0)
        ways &= ways - 1
        put(end, link, used, ways, children)  # a fork with more ways rejoins the queue, which spares a loop
        end += RECORD * (ways != 0)
        fork += RECORD
        stems += RECORD
    fork_count[0] = (end - forks) // RECORD
    return (fork - forks) // RECORD


cdef inline Py_ssize_t test_all(
    const Set* stems, Py_ssize_t count, const Matcher* matchers, const Node* nodes,
    Set* forks, Set* hits, Py_ssize_t* hit_count,
) noexcept nogil:
    """Make forks of the stems that can go on, and hits of those that spell words. Returns the forks."""
    cdef const Set* end = stems + RECORD * count
    cdef Py_ssize_t forked = 0, hit = 0
    cdef Set number, used, ways
    cdef Node node
    while stems < end:
        number, used = stems[NODE], stems[USED]
        node = nodes[number]
        ways = match(matchers, node.children)
        if Set is uint64_t:
            ways |= <uint64_t>match(matchers + 1, node.children) << 32
        ways &= stems[FREE]
        put(forks + RECORD * forked, <Set>node.link, used, ways, <Set>node.children)
        forked += ways != 0
        hits[HIT * hit + NODE], hits[HIT * hit + USED] = number, used
        hit += node.link & 1
        stems += RECORD
    hit_count[0] = hit
    return forked
