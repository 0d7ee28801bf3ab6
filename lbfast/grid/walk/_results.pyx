"""What the walks and the search of one word find, as Python objects."""

cimport cython
from cpython.bytes cimport PyBytes_FromStringAndSize
from cpython.exc cimport PyErr_CheckSignals
from cpython.object cimport PyTypeObject
from cpython.ref cimport Py_INCREF
from cpython.tuple cimport PyTuple_New, PyTuple_SET_ITEM
from cpython.unicode cimport PyUnicode_AsUTF8AndSize
from libc.math cimport INFINITY
from libc.stdint cimport int64_t, uint8_t, uint32_t, uint64_t

from lbfast._native._ordering cimport in_order
from lbfast._native._runtime cimport Pool
from lbfast._native._shortcuts cimport helped, note_help
from lbfast.grid.walk._compiled cimport CompiledBoard
from lbfast.grid.walk._packed_paths cimport CELL_BITS, LAST_CELL, NO_PATH, cells_in
from lbfast.grid.walk._trace cimport BEST_WAY, SOME_WAYS, Step, Trace
from lbfast.grid.walk._walk cimport Row
from lbfast.lexicon._store cimport check

from collections.abc import ValuesView

from lbfast._errors import Error
from lbfast.grid.board import distance


cdef extern from "Python.h":
    void PyObject_GC_UnTrack(void*)


cdef enum:
    QUICK_SEARCH = 7 * 16  # symbols times cells: it takes less time than letting go of the GIL is worth


cdef Pool traces = Pool(Trace)


cdef class Found:
    """Found(tracer, word, points)\n--\n\nA word on a board: its `word`, best `points`, paths and `swaps`."""

    cdef readonly object _tracer
    cdef readonly str word
    cdef readonly object points
    cdef uint64_t packed_path  # its best path, if the walk noted that

    def __init__(self, tracer, str word not None, points):
        self._tracer, self.word, self.points = tracer, word, points

    @property
    def path(self):
        """The highest-scoring path. Among equals: the fewest swaps, the shortest, then the lowest."""
        if self.packed_path == NO_PATH:
            return self._tracer.best_way(self.word, self.points)[0]
        return unpacked(self.packed_path)

    @property
    def swaps(self):
        """The letter that each swapped cell of `path` is read as, by cell."""
        return dict(self._tracer.best_way(self.word, self.points)[1]) if self._tracer.compiled.swaps else {}

    @property
    def paths(self):
        """Every path that spells the word, in order."""
        return self._tracer.all_paths(self.word)

    @property
    def distance(self):
        """How far a finger moves along `path`, in cell widths."""
        return distance(self.path, self._tracer.board.width)

    def __eq__(self, other):
        return identity(self) == identity(other) if isinstance(other, Found) else NotImplemented

    def __hash__(self):
        return hash((self.word, self.points))

    def __reduce__(self):
        return Found._restored, identity(self)

    @classmethod
    def _restored(cls, board, rules, word, points, swaps=0):
        """Pickles name this method, so it must stay."""
        from lbfast.grid.walk._tracer import tracer_of_word

        return Found(tracer_of_word(board, rules, word, swaps), word, points)

    def __repr__(self):
        return f"<Found {self.word!r} for {self.points}>"


(<PyTypeObject*>Found).tp_name = b"lbfast.grid.Found"  # its public name, which pickles keep


cdef tuple identity(Found found):
    tracer = found._tracer
    return tracer.board, tracer.rules, found.word, found.points, tracer.compiled.swaps


@cython.final
cdef class FoundView:
    """The values of a Solution: the walk's findings in alphabetical order, each made a Found when reached."""

    cdef object tracer
    cdef bytes findings      # a Row for each word, as the walk found them
    cdef bytes order_room
    cdef const uint64_t* order  # for each word: its row << 32 | its number
    cdef tuple words
    cdef list points         # by word, if Python scores them; or else None

    def __cinit__(self, tracer, bytes findings not None):
        cdef const Row* rows = <const Row*><const char*>findings
        cdef Py_ssize_t i, count = len(findings) // sizeof(Row)
        store = (<CompiledBoard?>tracer.compiled).trie.store
        check(store)
        self.tracer, self.findings = tracer, findings
        self.order_room = PyBytes_FromStringAndSize(NULL, 3 * count * sizeof(uint64_t))
        cdef uint64_t* keys = <uint64_t*><char*>self.order_room
        cdef uint32_t* numbers = <uint32_t*>(keys + 2 * count)
        for i in range(count):
            keys[i] = <uint64_t>i << 32 | rows[i].word
        self.order = in_order(keys, keys + count, count)
        for i in range(count):
            numbers[i] = <uint32_t>self.order[i]
        self.words = store.words(numbers, count)
        note_help(&helped.packed_paths, count and rows[0].packed_path != NO_PATH)  # the first is short
        if not tracer.is_compiled:
            self.points = [tracer.best_points(word) for word in self.words]

    def __len__(self):
        return len(self.words)

    def __contains__(self, found):
        return found in iter(self)

    def __iter__(self):
        cdef const Row* row
        cdef Found found
        cdef Py_ssize_t i
        for i in range(len(self.words)):
            row, found = <const Row*><const char*>self.findings + (self.order[i] >> 32), Found.__new__(Found)
            found._tracer, found.word = self.tracer, self.words[i]
            if self.points is None:
                found.points, found.packed_path = row.points, row.packed_path
            else:
                found.points = self.points[i]
            yield found

    def __repr__(self):
        return f"<FoundView of {len(self):,} words>"


ValuesView.register(FoundView)


cdef tuple unpacked(uint64_t packed_path):
    cdef Py_ssize_t i, size = cells_in(packed_path)
    cdef tuple path = new_path(size)
    for i in range(size):
        set_cell(path, i, packed_path >> CELL_BITS * (size - 1 - i) & LAST_CELL)
    return path


cdef tuple new_path(Py_ssize_t size):
    cdef tuple path = PyTuple_New(size)
    PyObject_GC_UnTrack(<void*>path)  # it can be in no cycle, so the collector need never look
    return path


cdef inline int set_cell(tuple path, Py_ssize_t at, long cell) except -1:
    cdef object number = cell
    Py_INCREF(number)
    PyTuple_SET_ITEM(path, at, number)
    return 0


cdef Trace borrow(CompiledBoard board, str word):
    cdef Trace trace = <Trace>traces.take()
    cdef Py_ssize_t size
    cdef const uint8_t* text = <const uint8_t*>PyUnicode_AsUTF8AndSize(word, &size)
    if trace.cell_room is not board.cell_room:
        trace.cell_room, trace.geometry, trace.table = board.cell_room, board.geometry, board.table
        trace.set_board(board.cells, board.letter_values, board.swaps)
    trace.trie, trace.deadline = board.trie, INFINITY
    trace.set_word(text, text + size)
    return trace


cdef int give_back(Trace trace) except -1:
    trace.trie = None
    return traces.give_back(trace, trace.kept_room.size + trace.after_room.size)


cdef tuple path_at(Trace trace, Py_ssize_t at):
    cdef const Step* kept = <Step*>trace.kept_room.data + at
    cdef tuple path = new_path(kept.cell)
    cdef Py_ssize_t i
    for i in range(kept.cell):
        set_cell(path, i, kept[i + 1].cell)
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


def best_way(CompiledBoard board not None, str word not None, int64_t points):
    """(path, swaps) for a word whose best is `points`."""
    cdef Trace trace = borrow(board, word)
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
    CompiledBoard board not None, str word not None, int64_t points, Py_ssize_t most,
    double deadline,
):
    """(path, swaps) for `most` ways of at least `points`; or for those found by `deadline` (time.monotonic).

    Where tiles can be read in several ways, a path comes once for each.
    """
    cdef Trace trace = borrow(board, word)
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
