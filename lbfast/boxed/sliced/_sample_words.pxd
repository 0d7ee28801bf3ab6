"""Shortcut: finds chains for a sample of the pending arrangements, and tries their words on all the others.

Those chains use about a hundred words. The graph of every chain of those words is small, and it solves most
of the arrangements that have a chain of this length. So little is left to search but those that do not.
"""

from libc.string cimport memset

from lbfast._native._bits cimport Vector
from lbfast._native._runtime cimport room
from lbfast._native._shortcuts cimport switches, thresholds
from lbfast.boxed.search._chains cimport link_graph
from lbfast.boxed.search._moves cimport Move
from lbfast.boxed.sliced._front cimport Front, begin
from lbfast.boxed.sliced._likely_moves cimport follow_likely_moves
from lbfast.boxed.sliced._rare_letters cimport fill_rare_table
from lbfast.boxed.sliced._sliced cimport Sliced
from lbfast.boxed.sliced._slices cimport (
    ROWS, SLICE, SLICES, WHOLE_ROW, count_pending, keep_pending, pack, pack_all,
)
from lbfast.boxed.sliced._whole_graph cimport run_graph


cdef inline int by_sample_words(Sliced sliced, int length) except -1 nogil:
    cdef Vector* rows = <Vector*>sliced.row_room.data + SLICES * ROWS
    cdef Py_ssize_t i, count = count_pending(&sliced.slices), size = min(count, <Py_ssize_t>SLICE)
    cdef Front front
    if not switches.sample_words or length < 2 or count < thresholds.sampled_arrangements:
        return False
    if count < sliced.slices.count:  # or some of the sample would be decided already
        keep_pending(&sliced.slices)
        pack_all(&sliced.slices, <Vector*>sliced.row_room.data)
    pack(rows, sliced.slices.codes, sliced.slices.numbers, size, count // size)
    memset(sliced.chosen, 0, sliced.table.count)
    begin(sliced, &front, rows, &rows[WHOLE_ROW])
    fill_rare_table(sliced, &front, length)
    follow_likely_moves(sliced, &front, length, thresholds.sample_states)

    cdef Move* moves = <Move*>room(sliced.sample.move_room, (sliced.table.count + 1) * sizeof(Move))
    count = 0
    for i in range(sliced.table.count):
        moves[count] = sliced.table.moves[i]
        count += sliced.chosen[i]
    sliced.sample.table.begin(sliced.table.goal, moves, count)
    if not count or not link_graph(sliced.sample.chains, length, thresholds.sample_edges):
        return False
    run_graph(sliced, sliced.sample.chains, length)
    return True
