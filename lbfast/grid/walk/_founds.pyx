"""A board's findings as Founds. Those cost more to make and to read than the words do to find."""

cimport cython
from cpython.bytes cimport PyBytes_FromStringAndSize
from cpython.object cimport PyObject
from cpython.ref cimport Py_REFCNT
from cpython.sequence cimport PySequence_Fast_ITEMS
from libc.stdint cimport int64_t, uint32_t, uint64_t

from lbfast._native._bits cimport prefetch
from lbfast._native._ordering cimport in_order
from lbfast._native._shortcuts cimport helped, note_help
from lbfast.grid.walk._compiled cimport CompiledBoard
from lbfast.grid.walk._found cimport Found, new_found
from lbfast.grid.walk._sharing cimport SharedPaths, new_tuple, shared_paths, shared_tuple, shared_words
from lbfast.grid.walk._trails cimport NO_TRAIL
from lbfast.grid.walk._trie cimport Trie
from lbfast.grid.walk._walk cimport Row
from lbfast.lexicon._store cimport check

from collections.abc import ValuesView


cdef extern from *:
    const bint FREE_THREADED "CYTHON_COMPILING_IN_CPYTHON_FREETHREADING"


cdef struct Entry:  # its objects are borrowed
    PyObject* word
    PyObject* path  # or NULL, if it is not shared
    int64_t points
    uint64_t trail


@cython.final
@cython.no_gc
cdef class Founds:
    """A view of the walk's findings, in alphabetical order. It makes each Found when a loop reaches it.

    A loop that keeps parts of each then takes memory in the order in which it will be freed. Making them all
    at once would leave Python's free memory shuffled, and later loops would miss the cache.
    """

    cdef object tracer
    cdef Py_ssize_t count
    cdef bytes room             # for the next two, and scratch
    cdef Entry* entries         # as the walk found them
    cdef const uint64_t* order  # for each word: its entry << 32 | its number
    cdef tuple shared_words, own_words
    cdef SharedPaths shared_paths

    def __cinit__(self, tracer, bytes findings not None):
        """Each step starts fetching from memory what a later one needs."""
        cdef Trie trie = <Trie?>tracer.trie
        cdef const Row* rows = <const Row*><const char*>findings
        cdef Py_ssize_t i, count = len(findings) // sizeof(Row)
        check(trie.store)
        self.tracer, self.count, self.shared_words = tracer, count, shared_words(trie, count)
        self.room = PyBytes_FromStringAndSize(NULL, count * (sizeof(Entry) + 3 * sizeof(uint64_t)))
        cdef Entry* entries = <Entry*><char*>self.room
        cdef uint64_t* keys = <uint64_t*>(entries + count)
        cdef PyObject** words = PySequence_Fast_ITEMS(self.shared_words)
        cdef Py_ssize_t nodes = len(self.shared_words)
        for i in range(count):
            entries[i] = Entry(NULL, NULL, rows[i].points, rows[i].trail)
            keys[i] = <uint64_t>i << 32 | rows[i].word
            if rows[i].node < nodes:
                prefetch(words + rows[i].node)
            else:
                prefetch(trie.store.start_of + rows[i].word)
        self.entries, self.order = entries, in_order(keys, keys + count, count)
        for i in range(count):
            if rows[i].node < nodes:
                entries[i].word = words[rows[i].node]
                prefetch(entries[i].word)
        if tracer.scores:
            self.take_shared_paths(<CompiledBoard?>tracer.compiled)
        self.make_own_words(trie, <uint32_t*>(keys + 2 * count))
        if not tracer.scores:
            self.score_in_python()

    cdef int take_shared_paths(self, CompiledBoard board) except -1:
        """They go with the shared words. A walk that notes trails finds a short word first."""
        cdef Entry* entry
        cdef bint has_trails = self.count and self.entries[0].trail != NO_TRAIL
        if note_help(&helped.trails, has_trails) and self.shared_words:
            self.shared_paths = shared_paths(board.geometry)
            for entry in self.entries[:self.count]:
                entry.path = shared_tuple(self.shared_paths, entry.trail)
                prefetch(entry.path)
        return 0

    cdef int make_own_words(self, Trie trie, uint32_t* scratch) except -1:
        """Those that are not shared. `scratch` has room for two numbers for each entry."""
        cdef uint32_t* numbers = scratch
        cdef uint32_t* places = scratch + self.count
        cdef Py_ssize_t i, own = 0
        for i in range(self.count):
            numbers[own], places[own] = <uint32_t>self.order[i], self.order[i] >> 32
            own += self.entries[places[own]].word == NULL
        self.own_words = trie.store.words(numbers, own)
        for i in range(own):
            self.entries[places[i]].word = PySequence_Fast_ITEMS(self.own_words)[i]
        return 0

    cdef int score_in_python(self) except -1:
        cdef Entry* entry
        for entry in self.entries[:self.count]:
            entry.points, entry.trail = self.tracer.best_points(<object>entry.word), NO_TRAIL
        return 0

    def __len__(self):
        return self.count

    def __contains__(self, found):
        return found in iter(self)

    def __iter__(self):
        return FoundIterator.__new__(FoundIterator, self)

    def __repr__(self):
        return f"<Founds of {self.count:,} words>"


ValuesView.register(Founds)


@cython.final
@cython.no_gc
cdef class FoundIterator:
    cdef Founds founds
    cdef Py_ssize_t done
    cdef Found last, before_last

    def __cinit__(self, Founds founds not None):
        self.founds = founds

    def __iter__(self):
        return self

    def __next__(self):
        cdef Py_ssize_t nth = self.done
        if nth >= self.founds.count:
            raise StopIteration
        self.done = nth + 1
        cdef const Entry* entry = &self.founds.entries[self.founds.order[nth] >> 32]
        if entry.trail == NO_TRAIL:
            return new_found(self.founds.tracer, <str>entry.word, entry.points, None)
        path = <tuple>entry.path if entry.path else new_tuple(entry.trail)
        return self.recycled(<str>entry.word, entry.points, path)

    cdef inline Found recycled(self, str word, points, tuple path):
        """Fill in the Found before last, if nothing else holds it now. `zip` does the same with its tuple."""
        if FREE_THREADED:  # where a count of references cannot be trusted
            return new_found(self.founds.tracer, word, points, path)
        cdef Found found = self.before_last
        self.before_last = self.last
        if found is not None and Py_REFCNT(found) == 1:
            found.word, found.points, found.known_path = word, points, path
        else:
            found = new_found(self.founds.tracer, word, points, path)
        self.last = found
        return found
