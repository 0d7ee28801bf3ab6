"""A word's ways on a board, as Python objects."""

from cpython.exc cimport PyErr_CheckSignals
from cpython.ref cimport Py_INCREF
from cpython.tuple cimport PyTuple_New, PyTuple_SET_ITEM
from cpython.unicode cimport PyUnicode_AsUTF8AndSize
from libc.math cimport INFINITY
from libc.stdint cimport int64_t, uint8_t

from lbfast._native._memory cimport Pool
from lbfast.grid.walk._compiled cimport CompiledBoard
from lbfast.grid.walk._trace cimport BEST_WAY, SOME_WAYS, Step, Trace
from lbfast.grid.walk._trie cimport Trie

from lbfast._errors import Error


cdef extern from "Python.h":
    void PyObject_GC_UnTrack(void*)


cdef enum:
    QUICK_SEARCH = 7 * 16  # symbols times cells: it takes less time than letting go of the GIL is worth


cdef Pool traces = Pool(Trace)


cdef Trace borrow(Trie trie, CompiledBoard board, str word):
    cdef Trace trace = <Trace>traces.take()
    cdef Py_ssize_t size
    cdef const uint8_t* text = <const uint8_t*>PyUnicode_AsUTF8AndSize(word, &size)
    if trace.board is not board:
        trace.board, trace.geometry, trace.table = board, board.geometry, board.table
        trace.set_board(board.cells, board.letter_values, board.swaps)
    trace.trie, trace.deadline = trie, INFINITY
    trace.set_word(text, text + size)
    return trace


cdef int give_back(Trace trace) except -1:
    trace.trie = None
    return traces.give_back(trace, trace.kept_room.size + trace.after_room.size)


cdef tuple path_at(Trace trace, Py_ssize_t at):
    cdef const Step* kept = <Step*>trace.kept_room.data + at
    cdef tuple path = PyTuple_New(kept.cell)
    cdef Py_ssize_t i
    for i in range(kept.cell):
        cell = <object>kept[i + 1].cell
        Py_INCREF(cell)
        PyTuple_SET_ITEM(path, i, cell)
    PyObject_GC_UnTrack(<void*>path)  # it is in no cycle, so the collector need never look
    return path


cdef tuple swaps_at(Trace trace, Py_ssize_t at):
    """(cell, letter) for each swap."""
    cdef const Step* kept = <Step*>trace.kept_room.data + at
    cdef Py_ssize_t i
    if not trace.swaps:
        return ()
    return tuple([
        (kept[i].cell, chr(trace.places[kept[i].swapped - 1].letter))
        for i in range(1, kept.cell + 1) if kept[i].swapped
    ])


def best_way(Trie trie not None, CompiledBoard board not None, str word not None, int64_t points):
    """(path, swaps) for a word whose best is `points`."""
    cdef Trace trace = borrow(trie, board, word)
    if trace.size * trace.geometry.cells <= QUICK_SEARCH:
        trace.search(BEST_WAY, points)
    else:
        with nogil:
            trace.search(BEST_WAY, points)
    if not trace.kept:
        raise Error(f"the saved lexicon is damaged: its trie has {word!r} where the board does not")
    way = path_at(trace, 0), swaps_at(trace, 0)
    give_back(trace)
    return way


def ways(
    Trie trie not None, CompiledBoard board not None, str word not None, int64_t points, Py_ssize_t most,
    double deadline,
):
    """(path, swaps) for `most` ways of at least `points`; or for those found by `deadline` (time.monotonic).

    Where tiles can be read in several ways, a path comes once for each.
    """
    cdef Trace trace = borrow(trie, board, word)
    cdef list found = []
    cdef Py_ssize_t at = 0
    trace.deadline, trace.ways_wanted = deadline, most
    with nogil:
        trace.search(SOME_WAYS, points)
    while at < trace.kept:
        path = path_at(trace, at)
        found.append((path, swaps_at(trace, at)))
        at += len(path) + 1
        if not len(found) & 0xFFFF:
            PyErr_CheckSignals()
    give_back(trace)
    return found
