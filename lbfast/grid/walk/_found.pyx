"""One word on a board. A board's are made together, with their paths, since Python would cost the most."""

cimport cython
from cpython.object cimport PyTypeObject
from cpython.ref cimport Py_INCREF
from cpython.tuple cimport PyTuple_GET_ITEM, PyTuple_New, PyTuple_SET_ITEM
from libc.stdint cimport int64_t, uint32_t, uint64_t

from lbfast._native._ordering cimport in_order, position_of
from lbfast.grid.walk._compiled cimport SET_CELLS, CompiledBoard
from lbfast.grid.walk._plain_paths cimport ShortPath, find_plain_cells, find_plain_path
from lbfast.grid.walk._trie cimport SYMBOLS, Trie
from lbfast.grid.walk._walk cimport Finding
from lbfast.lexicon._store cimport Store, span_of

from lbfast.grid.board import distance
from lbfast.grid.walk._tracer import Tracer
from lbfast.lexicon import Lexicon


cdef extern from "Python.h":
    void PyObject_GC_UnTrack(void*)


cdef tuple CELLS = tuple(range(SET_CELLS))


cdef tuple as_tuple(const ShortPath* cells):
    cdef tuple path = PyTuple_New(cells.size)
    cdef Py_ssize_t i
    for i in range(cells.size):
        cell = <object>PyTuple_GET_ITEM(CELLS, cells.cells[i])
        Py_INCREF(cell)
        PyTuple_SET_ITEM(path, i, cell)
    PyObject_GC_UnTrack(<void*>path)  # it is in no cycle, so the collector need never look
    return path


@cython.final
@cython.no_gc  # only a scoring function that kept its own results could lead back to one
@cython.freelist(1024)
cdef class Found:
    """Found(tracer, word, points)\n--\n\nA word on a board: its `word`, best `points`, paths and `swaps`."""

    cdef readonly object _tracer
    cdef readonly str word
    cdef public object points
    cdef ShortPath short_path  # known from the start, for most words
    cdef tuple way, all_paths  # found on demand. The first is (path, swaps)

    def __init__(self, tracer, str word not None, points):
        self._tracer, self.word, self.points = tracer, word, points

    @property
    def path(self):
        """The highest-scoring path. Among equals: the fewest swaps, the shortest, then the lowest."""
        return as_tuple(&self.short_path) if self.short_path.size else self.best_way()[0]

    @property
    def swaps(self):
        """The letter that each swapped cell of `path` is read as, by cell."""
        return {} if self.short_path.size else dict(self.best_way()[1])

    @property
    def paths(self):
        """Every path that spells the word, in order."""
        with cython.critical_section(self):
            paths = self.all_paths
        if paths is None:
            paths = tuple(self._tracer.paths(self.word))
            with cython.critical_section(self):
                self.all_paths = paths
        return paths

    @property
    def distance(self):
        """How far a finger moves along `path`, in cell widths."""
        return distance(self.path, self._tracer.board.width)

    cdef tuple best_way(self):
        with cython.critical_section(self):
            way = self.way
        if way is None:
            way = self._tracer.best_way(self.word, self.points)
            with cython.critical_section(self):
                self.way = way
        return way

    cdef tuple identity(self):
        return self._tracer.board, self._tracer.rules, self.word, self.points, self._tracer.swaps

    def __eq__(self, other):
        return self.identity() == (<Found>other).identity() if isinstance(other, Found) else NotImplemented

    def __hash__(self):
        return hash((self.word, self.points))

    def __reduce__(self):
        return Found._restored, self.identity()

    @classmethod
    def _restored(cls, board, rules, word, points, swaps=0):
        """Pickles name this method, so it must stay. A word's paths need no lexicon but itself."""
        return cls(Tracer(board, Lexicon([word]), rules, swaps), word, points)

    def __repr__(self):
        return f"<Found {self.word!r} for {self.points}>"


(<PyTypeObject*>Found).tp_name = b"lbfast.grid.Found"  # its public name, which pickles keep


def founds(tracer, Store store not None, bytes rows not None):
    """A Found for each of the walk's findings, in alphabetical order."""
    cdef const Finding* findings = <const Finding*><const char*>rows
    cdef Py_ssize_t i, count = len(rows) // sizeof(Finding)
    cdef bytearray order_room = bytearray(count * (2 * sizeof(uint32_t) + sizeof(int64_t)))
    cdef uint32_t* numbers = <uint32_t*><char*>order_room
    for i in range(count):
        numbers[i] = findings[i].word
    cdef const uint32_t* in_alphabet = in_order(numbers, numbers + count, count)
    cdef int64_t* points = <int64_t*>(numbers + 2 * count)
    for i in range(count):
        points[position_of(findings[i].word, in_alphabet, count)] = findings[i].points

    cdef Trie trie = <Trie?>tracer.trie
    cdef CompiledBoard board = <CompiledBoard?>tracer.compiled
    cdef uint64_t[SYMBOLS] cells_of
    cdef bint is_plain = tracer.scores and find_plain_cells(board, cells_of)
    cdef tuple result = PyTuple_New(count)
    cdef Found found
    for i, word in enumerate(store.words(in_alphabet, count)):
        found = Found.__new__(Found)
        found._tracer, found.word, found.points = tracer, word, points[i]
        if is_plain:
            find_plain_path(trie, board, cells_of, span_of(store, in_alphabet[i]), &found.short_path)
        Py_INCREF(found)
        PyTuple_SET_ITEM(result, i, found)
    return result
