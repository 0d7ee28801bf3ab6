"""Finds the paths of one word on one board.

A tile's spellings can differ in length, so one path can have reached several *offsets* in the word. The
search carries them all, and tries cells in rising order. Each path is then met once, and in order.
"""

cimport cython
from cpython.exc cimport PyErr_CheckSignals
from cpython.object cimport PyObject, PyTypeObject
from cpython.ref cimport Py_INCREF
from cpython.tuple cimport PyTuple_New, PyTuple_SET_ITEM
from libc.math cimport INFINITY, sqrt
from libc.stdint cimport int32_t, int64_t, uint16_t, uint32_t, uint64_t
from libc.string cimport memcpy

from lbfast._native._bounds cimport MAX_CELLS, MAX_WORD_LETTERS
from lbfast._native._ordering cimport in_order, position_of
from lbfast._native._runtime cimport STEPS_PER_POLL, Buffer, Pool, poll, room
from lbfast.grid.walk._compiled cimport Cell, CompiledBoard, Geometry, Tally, TileData, points_for, with_cell
from lbfast.grid.walk._trie cimport Trie
from lbfast.grid.walk._walk cimport Finding
from lbfast.lexicon._store cimport Store

from time import monotonic

from lbfast._errors import Error


cdef extern from "Python.h":
    void PyObject_GC_UnTrack(void*)


cdef enum:
    MOST_SYMBOLS = 5  # for one letter
    QUICK_SEARCH = 7 * 16  # symbols times cells: it takes less time than letting go of the GIL is worth


cdef double SAME_LENGTH = 1e-9  # sums of square roots differ this little with the order of adding


@cython.final
cdef class Trace:
    """One search at a time, for the paths that spell a word for at least `points`."""

    cdef CompiledBoard board
    cdef Geometry geometry
    cdef uint32_t[MOST_SYMBOLS * MAX_WORD_LETTERS + 1] symbols  # each as a set of one, then 0
    cdef int size, length               # of the word, in symbols and in letters
    cdef int64_t points, steps
    cdef double deadline

    cdef uint32_t[MAX_CELLS] opening    # by cell: the symbols that can enter it; none while it is used
    cdef uint16_t[MAX_CELLS] path
    cdef Buffer offset_room             # a stack: for each cell of the path, its offsets and its ways on

    cdef bint shortest_only
    cdef Py_ssize_t wanted              # paths, still
    cdef Buffer kept_room               # each path's size, then its cells
    cdef Py_ssize_t kept

    def __init__(self):
        self.offset_room, self.kept_room = Buffer(), Buffer()

    cdef int begin(self, Trie trie, CompiledBoard board, str word, int64_t points) except -1:
        cdef Py_UCS4 letter
        cdef uint64_t code
        self.board, self.geometry, self.points, self.length = board, board.geometry, points, len(word)
        self.size, self.kept, self.deadline = 0, 0, INFINITY
        if self.length > MAX_WORD_LETTERS:
            raise Error("the saved lexicon is damaged: a word is too long")
        for letter in word:
            code = trie.code_of[letter] if letter < trie.code_of.shape[0] else 0
            while code:
                self.symbols[self.size] = 1u << ((code & 255) - 1)
                self.size, code = self.size + 1, code >> 8
        self.symbols[self.size] = 0
        return 0

    cdef int search(self, Py_ssize_t most, bint shortest_only) except -1 nogil:
        cdef const Cell* cells = self.board.cells
        cdef uint16_t[MAX_CELLS] starts
        cdef int cell, count = 0
        self.wanted, self.shortest_only = most, shortest_only
        for cell in range(self.geometry.cells):
            self.opening[cell] = cells[cell].tile.opening * (not cells[cell].tile.first_only)
            starts[count] = cell
            count += cells[cell].tile.opening & self.symbols[0] != 0
        (<int32_t*>self.offset_room.data)[0] = 0
        for cell in range(count if self.size else 0):
            if self.wanted:
                self.enter(starts[cell], 0, 0, 1, 1)
        return 0

    cdef int enter(
        self, int cell, int depth, Py_ssize_t first, Py_ssize_t stop, Py_ssize_t free
    ) except -1 nogil:
        """Add `cell` to a path that has reached the offsets on the stack from `first` to `stop`."""
        cdef const TileData* tile = self.board.cells[cell].tile
        cdef int32_t* offsets = <int32_t*>room(
            self.offset_room, (free + (stop - first) * tile.spellings + self.geometry.cells) * sizeof(int32_t)
        )
        cdef Py_ssize_t i, k, top = free
        cdef int spelling, offset
        cdef uint32_t ahead = 0, opening = self.opening[cell]
        cdef bint arrived = False
        if tile.plain and stop == first + 1:  # the usual case: one letter, which is known to be the next
            offsets[top] = offset = offsets[first] + 1
            arrived, first, top = offset == self.size, stop, top + 1
            ahead = self.symbols[offset]
        for i in range(first, stop):
            for spelling in range(tile.spellings):
                offset = self.offset_after(tile, spelling, offsets[i])
                arrived |= offset == self.size
                for k in range(free, top):
                    offset = 0 if offsets[k] == offset else offset
                if 0 < offset < self.size:
                    offsets[top] = offset
                    ahead |= self.symbols[offset]
                    top += 1
        self.path[depth] = cell
        if arrived:
            self.arrive(depth + 1)
        if not ahead or tile.last_only:
            return 0
        self.steps += 16 + (stop - first) * tile.spellings
        if self.steps > STEPS_PER_POLL:
            self.pause()
        self.opening[cell] = 0
        k = top
        for i in range(self.geometry.starts[cell], self.geometry.starts[cell + 1]):  # with no branch
            offsets[k] = self.geometry.neighbours[i]
            k += self.opening[offsets[k]] & ahead != 0
        for i in range(top, k):
            if self.wanted:
                self.enter((<int32_t*>self.offset_room.data)[i], depth + 1, free, top, k)
        self.opening[cell] = opening
        return 0

    cdef inline int offset_after(self, const TileData* tile, int spelling, int offset) noexcept nogil:
        """Where a spelling that starts at `offset` ends, or 0 if the word does not have it there."""
        cdef int step
        for step in range(tile.starts[spelling], tile.starts[spelling + 1]):
            if offset == self.size or not tile.steps[step] & self.symbols[offset]:
                return 0
            offset += 1
        return offset

    cdef int pause(self) except -1 with gil:
        self.steps = 0
        if monotonic() > self.deadline:
            self.wanted = 0
        return poll()

    cdef int arrive(self, int size) except -1 nogil:
        cdef int i
        cdef Tally tally = Tally(0, 1, False)
        cdef uint16_t* kept = <uint16_t*>self.kept_room.data
        self.steps += 8 * size
        for i in range(size):
            tally = with_cell(tally, &self.board.cells[self.path[i]])
        if points_for(self.board.table, self.length, tally) < self.points:
            return 0
        if not self.shortest_only:
            self.wanted -= 1
        elif self.kept:
            if self.distance(self.path, size) > self.distance(kept + 1, kept[0]) - SAME_LENGTH:
                return 0
            self.kept = 0
        kept = <uint16_t*>room(self.kept_room, (self.kept + size + 1) * sizeof(uint16_t))
        kept[self.kept] = size
        memcpy(kept + self.kept + 1, self.path, size * sizeof(uint16_t))
        self.kept += size + 1
        return 0

    cdef double distance(self, const uint16_t* path, int size) noexcept nogil:
        cdef int i, down, right, width = self.geometry.width
        cdef double total = 0
        for i in range(1, size):
            down = path[i] // width - path[i - 1] // width
            right = path[i] - path[i - 1] - down * width
            total += sqrt(down * down + right * right)
        return total

    cdef tuple path_at(self, Py_ssize_t at):
        cdef const uint16_t* kept = <uint16_t*>self.kept_room.data + at
        cdef tuple path = PyTuple_New(kept[0])
        cdef Py_ssize_t i
        for i in range(kept[0]):
            cell = <object>kept[i + 1]
            Py_INCREF(cell)
            PyTuple_SET_ITEM(path, i, cell)
        PyObject_GC_UnTrack(<void*>path)  # it is in no cycle, so the collector need never look
        return path

    cdef int give_back(self) except -1:
        self.board = None
        return traces.give_back(self, self.kept_room.size + self.offset_room.size)


cdef Pool traces = Pool(Trace)


cdef tuple shortest_path(Trie trie, CompiledBoard board, str word, int64_t points):
    if word is None:
        raise TypeError("a word must be a string")
    cdef Trace trace = <Trace>traces.take()
    trace.begin(trie, board, word, points)
    if trace.size * trace.geometry.cells <= QUICK_SEARCH:
        trace.search(1, True)
    else:
        with nogil:
            trace.search(1, True)
    if not trace.kept:
        raise Error(f"the saved lexicon is damaged: its trie has {word!r} where the board does not")
    path = trace.path_at(0)
    trace.give_back()
    return path


cdef class FoundBase:
    """The part of Found that is used once for every word of a board, where Python would cost the most."""

    cdef public object _tracer
    cdef public str word
    cdef public object points
    cdef tuple known_path
    cdef Trie trie            # these two are the tracer's, if the kernel can score its board
    cdef CompiledBoard board

    @property
    def path(self):
        """The highest-scoring path; among equals the shortest in distance, then the lowest."""
        with cython.critical_section(self):
            path = self.known_path
        if path is None:
            if self.board is None:
                path = self._best_path()
            else:
                path = shortest_path(self.trie, self.board, self.word, self.points)
            with cython.critical_section(self):
                self.known_path = path
        return path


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


def paths(
    Trie trie not None, CompiledBoard board not None, str word not None, int64_t points, Py_ssize_t most,
    double deadline,
):
    """The first `most` paths that score at least `points`; or those found by `deadline` (time.monotonic)."""
    cdef Trace trace = <Trace>traces.take()
    trace.begin(trie, board, word, points)
    trace.deadline = deadline
    with nogil:
        trace.search(most, False)
    cdef list found = []
    cdef Py_ssize_t at = 0
    while at < trace.kept:
        path = trace.path_at(at)
        found.append(path)
        at += len(path) + 1
        if not len(found) & 0xFFFF:
            PyErr_CheckSignals()
    trace.give_back()
    return found
