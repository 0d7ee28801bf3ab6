"""Shortcut: lists the graph of all chains of one length once, ignoring sides, and runs it on every slice.

A node's vector is the OR, over its edges, of the edge's fit AND the vector at the edge's other end. That is
a few instructions for each edge, with no search. But the graph grows about 30 times with each word.
"""

from libc.stdint cimport uint32_t
from libc.string cimport memset

from lbfast._native._bits cimport Vector, repeated, vector_and, vector_or
from lbfast._native._runtime cimport room, spend
from lbfast._native._shortcuts cimport switches, thresholds
from lbfast.boxed.search._chains cimport END, ROOT, link_graph, move_on
from lbfast.boxed.search._scratch cimport Chains
from lbfast.boxed.sliced._sliced cimport Runs, Sliced, find_fits, runs_of_chosen
from lbfast.boxed.sliced._slices cimport NO_ROW, ROWS, WHOLE_ROW, decide, slice_count


cdef enum:
    GROWTH = 16  # the least that a graph is expected to grow by


cdef struct Step:            # an edge, with both its ends
    uint32_t node, move, child
    uint32_t earlier         # WHOLE_ROW if the step before is from the same node, and otherwise NO_ROW


cdef inline int by_whole_graph(Sliced sliced, int length, Py_ssize_t* edges) except -1 nogil:
    """`edges` is the size of the last length's graph, and becomes that of this one."""
    cdef Py_ssize_t most = thresholds.graph_edges
    cdef bint may_be_small = edges[0] * GROWTH <= most
    if not (switches.whole_graph and may_be_small and link_graph(sliced.search.chains, length, most)):
        edges[0] = most
        return False
    edges[0] = run_graph(sliced, sliced.search.chains, length)
    return True


cdef inline Py_ssize_t run_graph(Sliced sliced, Chains chains, int length) except -1 nogil:
    """Decide the arrangements in which some chain of a graph fits, and return its number of edges."""
    cdef Py_ssize_t i, node, nth, stop, count = chains.nodes[chains.node_count].first_edge
    cdef Step* steps = <Step*>room(sliced.edge_room, count * sizeof(Step))
    cdef Vector* ways = <Vector*>room(sliced.node_room, chains.node_count * sizeof(Vector))
    cdef const Vector* fits = sliced.fits
    cdef const Vector* rows
    cdef const Step* step
    cdef Vector total = repeated(0)
    cdef Runs runs
    memset(sliced.chosen, 0, sliced.table.count)
    memset(ways, 0, chains.node_count * sizeof(Vector))
    for node in range(ROOT, chains.node_count):  # the steps go backward, so that children come first
        stop = chains.nodes[node + 1].first_edge
        for i in range(chains.nodes[node].first_edge, stop):
            steps[count - 1 - i] = Step(
                node, move_on(chains, i).word, chains.edges[i].child, WHOLE_ROW if i + 1 < stop else NO_ROW
            )
            sliced.chosen[move_on(chains, i).word] = True
    runs_of_chosen(sliced, &runs)
    for nth in range(slice_count(&sliced.slices)):
        rows, step, ways[END] = sliced.slices.rows + nth * ROWS, steps, sliced.slices.pending[nth]
        find_fits(sliced, runs, rows)
        while step < steps + count:  # with no branch, and with each node's sum kept in a register
            total = vector_and(total, rows[step.earlier])
            ways[step.node] = total = vector_or(total, vector_and(fits[step.move], ways[step.child]))
            step += 1
        decide(&sliced.slices, nth, ways[ROOT], length)
        spend(&sliced.table.steps, 2 * count)
    return count
