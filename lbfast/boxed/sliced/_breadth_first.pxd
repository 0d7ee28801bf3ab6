"""The plain sliced search: breadth first over the states, with a vector of arrangements for each.

    reached[start] = the pending arrangements of the slice
    for each number of words:
        for each state (x, needed) that has been reached:
            for each move from x:
                reached[last letter of the move, needed - its letters] |= reached[state] & its fit

1. A state is dropped in the arrangements that have reached the same letter, as soon or sooner, with only
   some of the same letters needed. What is left of it is a *node*. The search ends at a layer with no nodes.
2. A move is made only if the state table, which ignores sides, says that the game can then be finished.
"""

from libc.stdint cimport uint32_t, uint64_t
from libc.string cimport memset

from lbfast._native._bits cimport (
    Vector, any_set, bit, covering, repeated, take_lowest, vector_and, vector_or, vector_without,
)
from lbfast._native._bounds cimport MAX_CHAIN_WORDS
from lbfast._native._runtime cimport room, spend
from lbfast.boxed.sliced._front cimport START, STATES, Front, after, begin, list_moves
from lbfast.boxed.sliced._sliced cimport RARE_LETTERS, Sliced
from lbfast.boxed.sliced._slices cimport EVERY_LETTER, LENGTHS, LETTERS, ROWS, decide


cdef enum:
    KEPT = (1 << LETTERS) + 40  # room for one letter's states; a power of two would crowd part of the cache


cdef struct Layer:
    Vector* arrangements        # by node
    uint32_t* states
    Py_ssize_t count
    uint32_t* used              # [letter, nth]: the letters used by each state that has had a node
    Vector* earlier             # [letter, nth]: the arrangements of its nodes
    int[LETTERS] kept           # by letter: how many those are


cdef inline int first_layer(Sliced sliced, const Front* front, Layer* layer) except -1 nogil:
    cdef Py_ssize_t entry = sizeof(Vector) + sizeof(uint32_t)
    layer.arrangements = <Vector*>room(sliced.fronts.layer_room, (STATES + 1 + LETTERS * KEPT) * entry)
    layer.earlier = layer.arrangements + STATES + 1
    layer.states = <uint32_t*>(layer.earlier + LETTERS * KEPT)
    layer.used = layer.states + STATES + 1
    layer.arrangements[0], layer.states[0], layer.count = front.unsolved, START, 1
    memset(layer.kept, 0, sizeof(layer.kept))
    return 0


cdef inline int expand(Sliced sliced, Front* front, const Layer* layer, const uint64_t* rest) except -1 nogil:
    """Make the moves from a layer's nodes that lead into the level `rest`."""
    cdef uint32_t* moves = <uint32_t*>room(sliced.list_room, (sliced.table.count + 1) * sizeof(uint32_t))
    cdef const Vector* fits = sliced.fits
    cdef const uint32_t* keys = front.keys
    cdef Vector* reached = front.reached
    cdef Vector arrangements
    cdef Py_ssize_t i, node, count
    cdef uint32_t state, child
    for node in range(layer.count):
        arrangements, state = layer.arrangements[node], layer.states[node]
        count = list_moves(sliced, front, state, rest, moves)
        for i in range(count):
            child = after(state, keys[moves[i]])
            reached[child] = vector_or(reached[child], vector_and(arrangements, fits[moves[i]]))
            front.is_reached[child >> 6] |= bit(child & 63)
        spend(&sliced.table.steps, 64 + 4 * count)
    return 0


cdef inline void next_layer(Front* front, Layer* layer, const Vector* rare_level) noexcept nogil:
    """Take the states that were reached, in rising order, and clear them."""
    cdef Py_ssize_t lane, count = 0
    cdef Vector arrangements, unsolved = front.unsolved
    cdef uint64_t states
    cdef uint32_t state
    for lane in range(STATES // 64):
        states, front.is_reached[lane] = front.is_reached[lane], 0
        while states:
            state = lane * 64 + take_lowest(&states)
            arrangements, front.reached[state] = vector_and(front.reached[state], unsolved), repeated(0)
            if rare_level:
                arrangements = vector_and(arrangements, rare_level[state >> (LETTERS - RARE_LETTERS)])
            layer.arrangements[count], layer.states[count] = arrangements, state
            count += any_set(arrangements)
    layer.count = count


cdef inline void drop_dominated(Layer* layer) noexcept nogil:
    """A state that could replace another needs fewer letters, so it is earlier in the layer."""
    cdef Py_ssize_t node, count = 0
    cdef Vector arrangements
    for node in range(layer.count):
        arrangements = undominated(layer, layer.states[node], layer.arrangements[node])
        layer.arrangements[count], layer.states[count] = arrangements, layer.states[node]
        count += any_set(arrangements)
    layer.count = count


cdef inline Vector undominated(Layer* layer, uint32_t state, Vector arrangements) noexcept nogil:
    """Those in which no earlier node can replace this state. They are noted, for the nodes to come."""
    cdef int letter = state >> LETTERS, at = 0, count = layer.kept[letter], place = count, other
    cdef uint32_t* used = layer.used + letter * KEPT
    cdef Vector* earlier = layer.earlier + letter * KEPT
    cdef uint32_t own = ~state & EVERY_LETTER
    cdef uint64_t fuller
    while at < count:
        fuller = covering(used + at, own) & (bit(min(count - at, 32)) - 1)
        while fuller:
            other = at + take_lowest(&fuller)
            arrangements = vector_without(earlier[other], arrangements)
            place = other if used[other] == own else place
        if not any_set(arrangements):
            return arrangements
        at += 32
    earlier[place] = arrangements if place == count else vector_or(earlier[place], arrangements)
    used[place] = own
    layer.kept[letter] += place == count
    return arrangements


cdef inline int search_slice(Sliced sliced, Py_ssize_t nth) except -1 nogil:
    """Decide every pending arrangement of a slice."""
    cdef Front front
    cdef Layer layer
    cdef int letter, length = 1
    cdef const uint64_t* can_finish = sliced.table.level(MAX_CHAIN_WORDS)
    begin(sliced, &front, sliced.slices.rows + nth * ROWS, &sliced.slices.pending[nth])
    first_layer(sliced, &front, &layer)
    while layer.count and length < LENGTHS:
        expand(sliced, &front, &layer, can_finish)
        for letter in range(LETTERS):
            decide(&sliced.slices, nth, front.reached[letter << LETTERS], length)
        front.unsolved, length = sliced.slices.pending[nth], length + 1
        next_layer(&front, &layer, NULL)
        drop_dominated(&layer)
    decide(&sliced.slices, nth, sliced.slices.pending[nth], 0)
    return 0
