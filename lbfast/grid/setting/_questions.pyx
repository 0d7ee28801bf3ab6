"""Searches for a board by simulated annealing. Built twice: portable and AVX2.

    while it cools:
        propose to change one letter, or to swap two
        slack = the temperature x a random number whose mean is 1
        if the board has lost a word to include, or its merit has fallen by more than slack: undo that

A board's *merit* is 0 if its score is in the range wanted, and falls with the logarithm of how far off it
is. So one temperature suits any scale of points. Nearly all the time goes on walks, and two shortcuts save
most of them:

1. `forecast`: a proposal is undone without a walk if _forecast.pxd expects it to fail.
2. `known_boards`: a search that is nearly stuck tries the same boards again, so their scores are kept.
"""

cimport cython
from cpython.time cimport monotonic
from libc.float cimport DBL_MIN
from libc.math cimport INFINITY, asinh, log, pow
from libc.stdint cimport int32_t, int64_t, uint32_t, uint64_t
from libc.string cimport memcpy

from lbfast._native._bits cimport count_bits
from lbfast._native._bounds cimport MAX_CELLS
from lbfast._native._runtime cimport Buffer, room
from lbfast._native._shortcuts cimport helped, note_help, switches
from lbfast.grid.setting._forecast cimport MOST_CHANGES, Forecast, foresee_change, learn, start_proposal
from lbfast.grid.walk._compiled cimport Allowed, Cell, CompiledTile, Geometry, ScoreTable, plain_cell
from lbfast.grid.walk._plan cimport run, set_up
from lbfast.grid.walk._trace cimport MOST_POINTS
from lbfast.grid.walk._trie cimport Trie
from lbfast.grid.walk._walk cimport CELLS, TOTAL, Walk
from lbfast.lexicon._store cimport span_of
from lbfast.lexicon.text._utf8 cimport Span

import numpy as np


cdef enum:
    WALK_COST = 100      # in proposals. Cooling goes by this work and not by the clock, so a seed repeats
    KNOWN_BOARDS = 1 << 14


# These three are divided by the number of cells, since one cell matters less to a larger board.
cdef double HOT = 0.64, COLD = 0.27  # hotter only wanders, and colder only sticks
cdef double UNUSED_TILE = 1.5        # the merit that it costs, if every tile is wanted
cdef double DOUBT = 0.2              # of its usual error: the benefit that a forecast is given, on average


cdef struct Rating:
    uint64_t key  # a hash of the board
    int64_t score
    double level  # asinh(score): a logarithm that takes 0 and below too
    double merit


cdef inline uint64_t mixed(uint64_t x) noexcept nogil:
    """The last step of SplitMix64: each bit of the result depends on every bit of `x`."""
    x = (x ^ x >> 30) * 0xBF58476D1CE4E5B9ull
    x = (x ^ x >> 27) * 0x94D049BB133111EBull
    return x ^ x >> 31


@cython.final
cdef class Annealer:
    """A letter is a position in `tiles`. Call `restart`, `heat`, and then `cool` until it returns False."""

    # What is asked for:
    cdef int64_t least, most
    cdef double least_level, most_level
    cdef const uint32_t[::1] included  # word numbers
    cdef bint every_tile
    cdef object scorer                 # a function of a board's letters, or None to use the walk's total
    cdef list tiles
    cdef Cell* cell_of                 # by letter
    cdef const int32_t[::1] draws      # letters, each as often as it should be tried

    # The board in hand, which `put` alone changes:
    cdef int size
    cdef int32_t[MAX_CELLS] board
    cdef Cell[MAX_CELLS] cells
    cdef int32_t[::1] counts           # by letter
    cdef Rating rating                 # without the proposal in hand
    cdef int changes                   # in that proposal
    cdef int32_t[MOST_CHANGES] changed_cells, old_letters

    cdef double temperature, cooling   # the second multiplies the first, for each unit of work
    cdef int64_t work_left
    cdef uint64_t random
    cdef Walk walk
    cdef Buffer cell_room
    cdef Forecast forecast
    cdef Rating[KNOWN_BOARDS] known

    cdef readonly double best_merit
    cdef readonly int64_t best_score
    cdef int32_t[MAX_CELLS] best_letters

    def __init__(
        self, Trie trie not None, Geometry geometry not None, ScoreTable table not None,
        Allowed allowed not None, *, list tiles not None, const int32_t[::1] draws not None, least, most,
        list included not None, every_tile, scorer, seed,
    ):
        if not 0 <= np.min(draws) <= np.max(draws) < len(tiles):
            raise ValueError("the draws are not all tiles")
        self.walk, self.size = set_up(Walk(), trie, geometry, table, allowed), geometry.cells
        self.least, self.most, self.every_tile, self.scorer = least, most, every_tile, scorer
        self.least_level, self.most_level = asinh(least), asinh(most)
        self.included = np.array([trie.store.number_of(word) for word in included], np.uint32)
        self.tiles, self.draws, self.random, self.best_merit = list(tiles), draws, seed, -INFINITY
        self.cell_room = Buffer()
        self.cell_of = <Cell*>room(self.cell_room, len(tiles) * sizeof(Cell))
        for letter, tile in enumerate(tiles):
            self.cell_of[letter] = plain_cell(<CompiledTile?>tile)
        self.counts = np.zeros(len(tiles), np.int32)
        self.counts[0] = self.size

    @property
    def best_board(self):
        return [letter for letter in self.best_letters[:self.size]]

    def restart(self, dict laid not None):
        """Start from random letters, but for those that `laid` has by cell."""
        for cell in range(self.size):
            self.put(cell, laid[cell] if cell in laid else self.any_letter())
        with nogil:
            self.accept(self.rate()[0])

    def heat(self, int64_t walks):
        """Begin a cooling that takes about as long as so many walks."""
        self.temperature, self.work_left = HOT / self.size, walks * WALK_COST
        self.cooling = pow(COLD / HOT, 1.0 / self.work_left)

    def cool(self, double seconds):
        """Go on for about that long. It returns False once it is cold, or has a board that will do."""
        cdef double end = monotonic() + seconds
        cdef int64_t pause
        with nogil:
            while self.work_left > 0 and self.best_merit < 0 and monotonic() < end:
                pause = self.work_left - WALK_COST  # reading the clock costs as much as a proposal
                while self.work_left > pause:
                    self.propose()
                    if not (self.changes and self.keeps_proposal()):
                        self.undo()
        return self.work_left > 0 and self.best_merit < 0

    cdef inline void propose(self) noexcept nogil:
        cdef int other, cell = self.below(self.size), letter = self.board[cell]
        start_proposal(&self.forecast)
        self.changes = 0
        self.work_left -= 1
        self.temperature *= self.cooling
        if self.below(2):
            self.change(cell, self.any_letter())
        else:
            other = self.below(self.size)
            self.change(cell, self.board[other])
            self.change(other, letter)

    cdef inline int keeps_proposal(self) except -1 nogil:
        cdef double needed = self.rating.merit - self.temperature * self.exponential()
        cdef double doubt = DOUBT * self.forecast.error * self.exponential()
        cdef bint is_hopeless = self.nearness(self.rating.level + self.forecast.gain) + doubt < needed
        if note_help(&helped.forecast, switches.forecast and is_hopeless):
            return False
        if not self.has_included():
            return False
        cdef Rating rating = self.rate()[0]
        learn(&self.forecast, rating.level - self.rating.level)
        self.work_left -= WALK_COST
        self.temperature *= pow(self.cooling, WALK_COST)
        if rating.merit < needed:
            return False
        self.accept(rating)
        return True

    cdef inline void accept(self, Rating rating) noexcept nogil:
        self.rating = rating
        if rating.merit > self.best_merit:
            self.best_merit, self.best_score = rating.merit, rating.score
            memcpy(self.best_letters, self.board, self.size * sizeof(int32_t))

    cdef inline double nearness(self, double level) noexcept nogil:
        return min(level - self.least_level, self.most_level - level, 0)

    cdef inline int has_included(self) except -1 nogil:
        cdef Py_ssize_t i
        cdef Span text
        if self.included.shape[0]:
            self.walk.trace.set_board(self.cells, NULL, 0)
        for i in range(self.included.shape[0]):
            text = span_of(self.walk.trie.store, self.included[i])
            self.walk.trace.set_word(text.begin, text.end)
            self.walk.trace.search(MOST_POINTS, 0)
            if self.walk.trace.best < 0:
                return False
        return True

    cdef const Rating* rate(self) except NULL nogil:
        cdef uint64_t key = 1
        cdef int cell
        for cell in range(self.size):
            key = mixed(key + self.board[cell])
        cdef Rating* known = &self.known[key % KNOWN_BOARDS]
        if note_help(&helped.known_boards, switches.known_boards and known.key == key):
            return known
        cdef int64_t score
        if self.scorer is None:
            run(self.walk, self.cells, CELLS if self.every_tile else TOTAL)
            score = self.walk.total
        else:
            with gil:
                score = self.scorer([letter for letter in self.board[:self.size]])
        known[0] = Rating(key, score, asinh(score), self.nearness(asinh(score)))
        if not self.least <= score <= self.most:  # the levels of large scores may round to the same
            known.merit = min(known.merit, -DBL_MIN)
        if self.every_tile:
            known.merit -= UNUSED_TILE * self.unused_tiles() / self.size
        return known

    cdef inline int unused_tiles(self) noexcept nogil:
        cdef const uint64_t* cover = <uint64_t*>self.walk.cover_room.data
        cdef int lane, lanes = self.walk.geometry.lanes, unused = self.size
        cdef Py_ssize_t word
        cdef uint64_t used
        for lane in range(lanes):
            used = 0
            for word in range(self.walk.findings.count):
                used |= cover[word * lanes + lane]
            unused -= count_bits(used)
        return unused

    cdef inline void change(self, int cell, int letter) noexcept nogil:
        if letter != self.board[cell]:
            foresee_change(&self.forecast, self.walk.geometry, self.board, &self.counts[0], cell, letter)
            self.changed_cells[self.changes], self.old_letters[self.changes] = cell, self.board[cell]
            self.changes += 1
            self.put(cell, letter)

    cdef inline void undo(self) noexcept nogil:
        while self.changes:
            self.changes -= 1
            self.put(self.changed_cells[self.changes], self.old_letters[self.changes])

    cdef inline void put(self, int cell, int letter) noexcept nogil:
        self.counts[self.board[cell]] -= 1
        self.counts[letter] += 1
        self.board[cell], self.cells[cell] = letter, self.cell_of[letter]

    cdef inline uint32_t below(self, uint32_t limit) noexcept nogil:
        self.random += 0x9E3779B97F4A7C15ull
        return (mixed(self.random) >> 32) * limit >> 32

    cdef inline int any_letter(self) noexcept nogil:
        return self.draws[self.below(self.draws.shape[0])]

    cdef inline double exponential(self) noexcept nogil:
        return -log((self.below(1 << 30) + 1.0) / (1 << 30))
