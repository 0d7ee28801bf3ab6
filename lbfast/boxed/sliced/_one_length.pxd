"""Shortcut: searches each slice for chains of just one length, once no pending arrangement has a shorter one.

The state table can then rule out every move that would not finish in time, which is nearly all of them.
"""

from libc.stdint cimport uint32_t

from lbfast._native._bits cimport Vector, any_set, vector_and, vector_without
from lbfast._native._runtime cimport room, spend
from lbfast._native._shortcuts cimport switches
from lbfast.boxed.sliced._breadth_first cimport Layer, drop_dominated, expand, first_layer, next_layer
from lbfast.boxed.sliced._front cimport Front, begin, clear, list_moves, two_more_fit
from lbfast.boxed.sliced._rare_letters cimport fill_rare_table, rare_level
from lbfast.boxed.sliced._sliced cimport Sliced
from lbfast.boxed.sliced._slices cimport ROWS, decide, slice_count


cdef inline int by_one_length(Sliced sliced, int length) except -1 nogil:
    cdef Front front
    cdef Py_ssize_t nth
    if not switches.one_length or length < 2:
        return False
    for nth in range(slice_count(&sliced.slices)):
        if not any_set(sliced.slices.pending[nth]):
            continue
        begin(sliced, &front, sliced.slices.rows + nth * ROWS, &sliced.slices.pending[nth])
        fill_rare_table(sliced, &front, length)
        search_one_length(sliced, &front, length)
        decide(&sliced.slices, nth, vector_without(front.unsolved, sliced.slices.pending[nth]), length)
    return True


cdef inline int search_one_length(Sliced sliced, Front* front, int length) except -1 nogil:
    """The last two words are tried a node at a time, so that solved arrangements drop out of later nodes."""
    cdef Layer layer
    cdef Py_ssize_t node, count
    cdef Vector solved
    cdef int left
    first_layer(sliced, front, &layer)
    for left in range(length - 1, 1, -1):
        expand(sliced, front, &layer, sliced.table.level(left))
        next_layer(front, &layer, rare_level(front, left))
        if left > 2:  # in the last layer it would cost as much as it saves
            drop_dominated(&layer)
    cdef uint32_t* moves = <uint32_t*>room(sliced.list_room, (sliced.table.count + 1) * sizeof(uint32_t))
    for node in range(layer.count):
        if any_set(vector_and(layer.arrangements[node], front.unsolved)):
            count = list_moves(sliced, front, layer.states[node], sliced.table.level(1), moves)
            solved = two_more_fit(sliced, front, layer.states[node], moves, count)
            front.unsolved = vector_without(vector_and(solved, layer.arrangements[node]), front.unsolved)
            spend(&sliced.table.steps, 64 + 16 * count)
    clear(front)
    return 0
