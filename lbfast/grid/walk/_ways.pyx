"""A word's ways on a board, as Python objects, and the compiled part of Found."""

cimport cython
from cpython.exc cimport PyErr_CheckSignals
from cpython.object cimport PyObject, PyTypeObject
from cpython.ref cimport Py_INCREF
from cpython.tuple cimport PyTuple_New, PyTuple_SET_ITEM
from cpython.unicode cimport PyUnicode_AsUTF8AndSize
from libc.math cimport INFINITY
from libc.stdint cimport int64_t, uint8_t, uint32_t

from lbfast._native._ordering cimport in_order, position_of
from lbfast._native._runtime cimport Pool
from lbfast.grid.walk._compiled cimport CompiledBoard
from lbfast.grid.walk._trace cimport BEST_WAY, SOME_WAYS, Step, Trace
from lbfast.grid.walk._trie cimport Trie
from lbfast.grid.walk._walk cimport Finding
from lbfast.lexicon._store cimport Store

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


cdef class FoundBase:
    """The part of Found that is used once for every word of a board, where Python would cost the most."""

    cdef public object _tracer
    cdef public str word
    cdef public object points
    cdef tuple known_path, known_swaps
    cdef Trie trie            # these two are the tracer's, if the kernel can score its board
    cdef CompiledBoard board

    @property
    def path(self):
        """The highest-scoring path. Among equals: the fewest swaps, the shortest, then the lowest."""
        with cython.critical_section(self):
            path = self.known_path
        if path is None:
            path, swaps = self._best_way() if self.board is None else self.traced_way()
            with cython.critical_section(self):
                self.known_path, self.known_swaps = path, swaps
        return path

    @property
    def swaps(self):
        """The letter that each swapped cell of `path` is read as, by cell."""
        self.path
        with cython.critical_section(self):
            return dict(self.known_swaps)

    cdef tuple traced_way(self):
        if self.word is None:
            raise TypeError("a word must be a string")
        cdef int64_t points = self.points
        cdef Trace trace = borrow(self.trie, self.board, self.word)
        if trace.size * trace.geometry.cells <= QUICK_SEARCH:
            trace.search(BEST_WAY, points)
        else:
            with nogil:
                trace.search(BEST_WAY, points)
        if not trace.kept:
            raise Error(f"the saved lexicon is damaged: its trie has {self.word!r} where the board does not")
        way = path_at(trace, 0), swaps_at(trace, 0)
        give_back(trace)
        return way


def found_by_word(type kind, tracer, Store store not None, bytes rows not None):
    """A `kind` of FoundBase for each word of the walk's findings, in alphabetical order."""
    cdef const Finding* findings = <const Finding*><const char*>rows
    cdef Py_ssize_t i, count = len(rows) // sizeof(Finding)
    cdef bytearray order_room = bytearray(count * (2 * sizeof(uint32_t) + sizeof(int64_t)))
    cdef uint32_t* numbers = <uint32_t*><char*>order_room
    cdef dict by_word = {}
    cdef tuple no_arguments = ()
    cdef Trie trie = tracer.trie
    cdef CompiledBoard board = tracer.compiled if tracer.scores else None
    cdef FoundBase found
    for i in range(count):
        numbers[i] = findings[i].word
    cdef const uint32_t* in_alphabet = in_order(numbers, numbers + count, count)
    cdef int64_t* points = <int64_t*>(numbers + 2 * count)
    for i in range(count):
        points[position_of(findings[i].word, in_alphabet, count)] = findings[i].points
    if not issubclass(kind, FoundBase):
        raise TypeError("the kind must be a FoundBase")
    for i, word in enumerate(store.words(in_alphabet, count)):
        by_word[word] = found = <FoundBase>(<PyTypeObject*>kind).tp_new(kind, <PyObject*>no_arguments, NULL)
        found._tracer, found.word, found.points = tracer, word, points[i]
        found.trie, found.board = trie, board
    return by_word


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
