"""Finds the paths of one word on one board."""

cimport cython
from libc.math cimport hypot
from libc.stdint cimport int64_t, uint8_t
from libc.string cimport memcmp, memcpy

from lbfast._runtime cimport spend
from lbfast.grid._parts cimport MAX_CELLS, Cell, Face, Geometry, Scale, lay_out, points_for

cdef double SAME_LENGTH = 1e-9  # sums of square roots differ this little with the order of adding


@cython.final
cdef class Trace:
    """One search for the paths that spell `symbols`, a word of `length` letters, for at least `points`."""

    cdef Geometry geometry
    cdef Scale scale
    cdef list pieces
    cdef Cell[MAX_CELLS] cells
    cdef bytes word
    cdef const uint8_t* symbols
    cdef int size, length
    cdef int64_t points, steps

    cdef uint8_t[MAX_CELLS] used
    cdef int[MAX_CELLS] path, best_path
    cdef int best_size
    cdef double best_distance
    cdef set paths           # None when only the best is wanted
    cdef bint listing
    cdef Py_ssize_t room     # paths still wanted

    def __init__(
        self, Geometry geometry not None, Scale scale not None, list pieces not None, tuple values not None,
        bytes symbols not None, int length, int64_t points,
    ):
        lay_out(self.cells, geometry, pieces, values)
        self.geometry, self.scale, self.pieces, self.word = geometry, scale, pieces, symbols
        self.symbols, self.size, self.length, self.points = symbols, len(symbols), length, points

    def best(self):
        """The shortest path, and among equals the lowest."""
        self.search(1)
        return tuple([self.best_path[i] for i in range(self.best_size)])

    def every(self, Py_ssize_t most):
        """The paths in order. It stops at `most` of them."""
        self.paths, self.listing = set(), True
        self.search(most)
        return sorted(self.paths)

    cdef int search(self, Py_ssize_t most) except -1:
        cdef int cell
        self.room = most
        with nogil:
            for cell in range(self.geometry.cells):
                self.enter(cell, 0, 0)
        return 0

    cdef int enter(self, int cell, int depth, int spelled) except -1 nogil:
        cdef const Face* face = self.cells[cell].face
        cdef int spelling, size, at
        if not self.room or self.used[cell] or (depth and face.first_only):
            return 0
        if spelled >= self.size or not face.opening >> self.symbols[spelled] & 1:
            return 0
        spend(&self.steps, face.spellings + self.geometry.starts[cell + 1] - self.geometry.starts[cell])
        self.path[depth], self.used[cell] = cell, True
        for spelling in range(face.spellings):
            size = face.starts[spelling + 1] - face.starts[spelling]
            if size > self.size - spelled:
                continue
            if memcmp(face.symbols + face.starts[spelling], self.symbols + spelled, size):
                continue
            if spelled + size == self.size:
                self.arrive(depth + 1)
            elif not face.last_only:
                for at in range(self.geometry.starts[cell], self.geometry.starts[cell + 1]):
                    self.enter(self.geometry.neighbours[at], depth + 1, spelled + size)
        self.used[cell] = False
        return 0

    cdef int arrive(self, int size) except -1 nogil:
        cdef int i, a, b, width = self.geometry.width
        cdef int64_t value = 0
        cdef bint bonus = False
        cdef double distance = 0
        spend(&self.steps, 8 * size)
        for i in range(size):
            value += self.cells[self.path[i]].value
            bonus |= self.cells[self.path[i]].face.earns_bonus
        if points_for(self.scale, self.length, value, bonus) < self.points:
            return 0
        if self.listing:
            return self.keep(size)
        for i in range(1, size):
            a, b = self.path[i - 1], self.path[i]
            distance += hypot(a // width - b // width, a % width - b % width)
        if (
            not self.best_size or distance < self.best_distance - SAME_LENGTH
            or (distance < self.best_distance + SAME_LENGTH and self.precedes_best(size))
        ):
            memcpy(self.best_path, self.path, size * sizeof(int))
            self.best_size, self.best_distance = size, distance
        return 0

    cdef bint precedes_best(self, int size) noexcept nogil:
        cdef int i
        for i in range(min(size, self.best_size)):
            if self.path[i] != self.best_path[i]:
                return self.path[i] < self.best_path[i]
        return size < self.best_size

    cdef int keep(self, int size) except -1 with gil:
        cdef Py_ssize_t before = len(self.paths)
        self.paths.add(tuple([self.path[i] for i in range(size)]))
        self.room -= len(self.paths) - before
        return 0
