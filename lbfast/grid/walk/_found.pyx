"""The words of a board as Python objects, which cost more to make and to read than the words do to find."""

cimport cython
from cpython.bytes cimport PyBytes_FromStringAndSize
from cpython.object cimport PyObject, PyTypeObject
from cpython.unicode cimport PyUnicode_DecodeUTF8
from libc.stdint cimport int64_t, uint8_t, uint64_t
from libc.string cimport memcpy

from lbfast._native._bits cimport prefetch
from lbfast._native._members cimport Member, add_member
from lbfast._native._ordering cimport in_order
from lbfast._native._shortcuts cimport helped, note_help
from lbfast.grid.walk._compiled cimport CompiledBoard
from lbfast.grid.walk._path_tuples cimport SharedPaths, new_tuple, shared_paths, shared_tuple
from lbfast.grid.walk._trails cimport NO_TRAIL
from lbfast.grid.walk._walk cimport Row
from lbfast.lexicon._store cimport Store, span_of
from lbfast.lexicon.text._utf8 cimport Span

from collections.abc import ValuesView

from lbfast.grid.board import distance
from lbfast.grid.walk._tracer import Tracer
from lbfast.lexicon import Lexicon


cdef extern from "Python.h":
    str PyUnicode_New(Py_ssize_t, int)
    void* PyUnicode_DATA(str)
    Py_ssize_t offset_of "lb_offset_of"(Found, int field)
    const int WORD "word", POINTS "points", KNOWN_PATH "known_path"


@cython.no_gc  # only a scoring function that kept its own results could lead back to one
@cython.freelist(8)
cdef class Found:
    """Found(tracer, word, points)\n--\n\nA word on a board: its `word`, best `points`, paths and `swaps`."""

    cdef readonly object _tracer
    cdef str word
    cdef object points
    cdef tuple known_path

    def __init__(self, tracer, str word not None, points):
        self._tracer, self.word, self.points = tracer, word, points
        self.known_path = tracer.best_way(word, points)[0]

    @property
    def swaps(self):
        """The letter that each swapped cell of `path` is read as, by cell."""
        return dict(self._tracer.best_way(self.word, self.points)[1] if self._tracer.swaps else ())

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
        """Pickles name this method, so it must stay. A word's paths need no lexicon but itself."""
        return new_found(Tracer(board, Lexicon([word]), rules, swaps), word, points, None)

    def __repr__(self):
        return f"<Found {self.word!r} for {self.points}>"


(<PyTypeObject*>Found).tp_name = b"lbfast.grid.Found"  # its public name, which pickles keep

cdef Member[3] members
cdef Found sample = Found.__new__(Found)
add_member(Found, &members[0], "word", offset_of(sample, WORD), NULL)
add_member(Found, &members[1], "points", offset_of(sample, POINTS), NULL)
add_member(
    Found, &members[2], "path", offset_of(sample, KNOWN_PATH),
    "The highest-scoring path. Among equals: the fewest swaps, the shortest, then the lowest.",
)


@cython.final
@cython.no_gc
cdef class UntracedFound(Found):
    """One whose path takes a full search, which waits until the path is asked for."""

    @property
    def path(self):
        return self._tracer.best_way(self.word, self.points)[0]


cdef inline Found new_found(tracer, str word, points, tuple path):
    cdef Found found = UntracedFound.__new__(UntracedFound) if path is None else Found.__new__(Found)
    found._tracer, found.word, found.points, found.known_path = tracer, word, points, path
    return found


cdef tuple identity(Found found):
    return found._tracer.board, found._tracer.rules, found.word, found.points, found._tracer.swaps


cdef struct Entry:
    Span word
    int64_t points
    uint64_t trail
    PyObject* shared_path  # or NULL


@cython.final
@cython.no_gc
cdef class Founds:
    """A view of the walk's findings, in alphabetical order. It makes each Found as it is reached.

    A loop that keeps some parts of each then allocates them in the order in which they will be freed. Made
    all at once, they would leave Python's free memory shuffled, and later loops would miss the cache.
    """

    cdef object tracer
    cdef Py_ssize_t count
    cdef bytes room             # for the next two
    cdef Entry* entries         # as the walk found them
    cdef const uint64_t* order  # in their upper halves, the entries' places
    cdef bytes text             # a copy of their words, since a mapped file may change
    cdef bint is_ascii
    cdef SharedPaths shared

    def __cinit__(self, tracer, Store store not None, bytes findings not None):
        cdef const Row* rows = <const Row*><const char*>findings
        cdef Py_ssize_t i, size = 0, count = len(findings) // sizeof(Row)
        self.room = PyBytes_FromStringAndSize(NULL, count * (sizeof(Entry) + 2 * sizeof(uint64_t)))
        cdef Entry* entries = <Entry*><char*>self.room
        cdef uint64_t* keys = <uint64_t*>(entries + count)
        cdef uint64_t any_trail = NO_TRAIL
        cdef Span word
        for i in range(count):
            word = span_of(store, rows[i].word)
            if word.begin == word.end:
                store.word(rows[i].word)  # which says that the file is damaged
            prefetch(word.begin)
            entries[i] = Entry(word, rows[i].points, rows[i].trail, NULL)
            keys[i] = <uint64_t>i << 32 | rows[i].word
            any_trail |= rows[i].trail
            size += word.end - word.begin
        self.tracer, self.entries, self.count = tracer, entries, count
        self.order = in_order(keys, keys + count, count)
        self.copy_words(size)
        if not tracer.scores:
            for i in range(count):
                entries[i].points, entries[i].trail = tracer.best_points(self.word_of(&entries[i])), NO_TRAIL
        elif note_help(&helped.trails, any_trail != NO_TRAIL):
            self.shared = shared_paths((<CompiledBoard?>tracer.compiled).geometry)
            for i in range(count):
                entries[i].shared_path = shared_tuple(self.shared, entries[i].trail)
                prefetch(entries[i].shared_path)

    cdef int copy_words(self, Py_ssize_t size) except -1:
        self.text = PyBytes_FromStringAndSize(NULL, size)
        cdef uint8_t* end = <uint8_t*><char*>self.text
        cdef Entry* entry
        for entry in self.entries[:self.count]:
            size = entry.word.end - entry.word.begin
            memcpy(end, entry.word.begin, size)
            entry.word, end = Span(end, end + size), end + size
        self.is_ascii = self.text.isascii()
        return 0

    cdef inline str word_of(self, const Entry* entry):
        cdef Py_ssize_t size = entry.word.end - entry.word.begin
        if not self.is_ascii:
            return PyUnicode_DecodeUTF8(<const char*>entry.word.begin, size, "replace")
        word = PyUnicode_New(size, 127)
        memcpy(PyUnicode_DATA(word), entry.word.begin, size)
        return word

    def __len__(self):
        return self.count

    def __contains__(self, found):
        return found in iter(self)

    def __iter__(self):
        cdef FoundIterator iterator = FoundIterator.__new__(FoundIterator)
        iterator.founds = self
        return iterator


ValuesView.register(Founds)


@cython.final
@cython.no_gc
cdef class FoundIterator:
    cdef Founds founds
    cdef Py_ssize_t done

    def __iter__(self):
        return self

    def __next__(self):
        cdef Py_ssize_t nth = self.done
        if nth >= self.founds.count:
            raise StopIteration
        self.done = nth + 1
        cdef const Entry* entry = &self.founds.entries[self.founds.order[nth] >> 32]
        word = self.founds.word_of(entry)
        if entry.shared_path:
            path = <tuple>entry.shared_path
        else:
            path = None if entry.trail == NO_TRAIL else new_tuple(entry.trail)
        return new_found(self.founds.tracer, word, entry.points, path)
