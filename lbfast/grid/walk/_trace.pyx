"""Finds the ways to spell one word on one board. A *way* is a path, and which of its cells are swapped.

The search is depth first, and two things always prune it:

* Working back from the end of the word, `after` has the cells from which its rest can be spelled, if a cell
  could be used twice. That is a few look-ups for each letter.
* The rest of a word can add only so much to its points. Premiums would make that bound loose, so ways that
  pass both kinds are sought first, then those that pass one, and each stage has a bound of its own.

Among blanks nearly every path is a way. So it also leaves a path that has spent blanks which the rest needs,
that cannot be shorter than the best one, or that cannot reach a cell which no way has passed yet.
"""

cimport cython
from libc.math cimport INFINITY
from libc.stdint cimport INT64_MAX, int64_t, uint8_t, uint32_t, uint64_t
from libc.string cimport memcpy, memset

from lbfast._native._bits cimport bit, lowest_bit
from lbfast._native._bounds cimport MAX_WORD_LETTERS
from lbfast._native._runtime cimport STEPS_PER_POLL, Buffer, poll, room
from lbfast.grid.walk._compiled cimport (
    BLANK, HOLE, LETTER, Cell, Tally, TileData, is_shorter, points_for, spread, step_length, with_cell,
)
from lbfast.grid.walk._trie cimport SYMBOLS
from lbfast.lexicon.text._utf8 cimport next_character

from time import monotonic


cdef inline void add_tile(Layout* layout, const Cell* cell, uint64_t itself) noexcept nogil:
    cdef const TileData* tile = cell.tile
    cdef uint32_t symbols
    cdef int spelling, at, symbol, longest = 1
    for spelling in range(tile.spellings):
        longest = max(longest, tile.starts[spelling + 1] - tile.starts[spelling])
        for at in range(tile.starts[spelling], tile.starts[spelling + 1]):
            symbols = tile.steps[at]
            layout.supply[lowest_bit(symbols)] += not symbols & (symbols - 1)
            while symbols:
                symbol, symbols = lowest_bit(symbols), symbols & (symbols - 1)
                if at == tile.starts[spelling]:
                    layout.begins[symbol] |= itself
                    layout.top_value[symbol] = max(layout.top_value[symbol], cell.own_value)
                else:
                    layout.continues[symbol] |= itself
    layout.swappable |= itself
    layout.letter_squares |= itself if cell.letter_premium > 1 else 0
    layout.word_squares |= itself if cell.word_premium > 1 else 0
    if tile.kind == BLANK:
        layout.blanks, layout.blank_value = layout.blanks + 1, max(layout.blank_value, cell.own_value)
    layout.capacity += 1 if tile.one_letter else longest
    layout.letter_premiums += cell.letter_premium - 1
    layout.premium *= cell.word_premium
    layout.longest_tile = max(layout.longest_tile, 1 if tile.one_letter else longest)
    layout.has_long_tiles |= longest > 1
    layout.has_bonus |= tile.earns_bonus


cdef inline uint64_t* after_place(Trace trace, int kinds, int place) noexcept nogil:
    return trace.after + (kinds * (trace.size + 1) + place) * (trace.swaps + 1)


cdef inline uint64_t takers(Trace trace, int kinds, int place, int swaps_left) noexcept nogil:
    """The cells that can take the symbol at `place`, if the way has yet to pass these kinds of premium."""
    cdef uint64_t cells = after_place(trace, kinds, place + 1)[swaps_left]
    if kinds & FOR_LETTER:
        cells |= after_place(trace, kinds ^ FOR_LETTER, place + 1)[swaps_left] & trace.layout.letter_squares
    if kinds & FOR_WORD:
        cells |= after_place(trace, kinds ^ FOR_WORD, place + 1)[swaps_left] & trace.layout.word_squares
    return cells


cdef inline int64_t most_value(Trace trace, const Way* way) noexcept nogil:
    cdef const Place* place = &trace.places[way.place]
    return way.tally.value + place.rest + way.letter_premiums * place.top


@cython.final
cdef class Trace:
    """One search at a time. Set its trie, geometry and table, then the board, and then each word."""

    def __init__(self):
        self.after_room, self.kept_room, self.deadline, self.budget = Buffer(), Buffer(), INFINITY, INT64_MAX

    cdef void set_board(self, const Cell* cells, const int64_t* letter_values, int swaps) noexcept nogil:
        cdef int cell, count = self.geometry.cells
        self.cells, self.letter_values, self.most_swaps = cells, letter_values, min(swaps, count)
        memset(&self.layout, 0, sizeof(Layout))
        self.layout.premium = 1
        self.layout.ends = bit((count - 1) & 63) if self.geometry.is_one_path else <uint64_t>-1
        for cell in range(count):
            if cells[cell].tile.kind != HOLE:
                add_tile(&self.layout, &cells[cell], bit(cell & 63))

    cdef int set_word(self, const uint8_t* text, const uint8_t* end) except -1 nogil:
        cdef Place* place = self.places
        cdef Place* first
        cdef uint64_t code
        cdef uint32_t letter
        cdef int64_t value
        cdef int[SYMBOLS] supply
        self.length = 0
        while text < end and self.length < MAX_WORD_LETTERS:
            letter, first = next_character(&text, end), place
            code = self.trie.code_of[letter] if letter < self.trie.code_of.shape[0] else 0
            if not code:  # only in a damaged file
                place = self.places
                break
            while code:
                place.symbol, place.letter_size, place.value = (code & 255) - 1, 0, 0
                place, code = place + 1, code >> 8
            first.letter, first.letter_size = letter, place - first
            first.value = self.letter_values[letter] if self.most_swaps else 0
            self.length += 1
        self.size, self.swaps = place - self.places, min(self.most_swaps, self.length)
        place.rest = place.top = place.letters_left = place.lacking = place.later = 0
        memcpy(supply, self.layout.supply, sizeof(supply))
        while place > self.places:
            place, value = place - 1, 0
            place.lacking = place[1].lacking + (place.letter_size > 0 and supply[place.symbol] <= 0)
            if place.letter_size:
                value = self.layout.top_value[place.symbol] if supply[place.symbol] > 0 else 0
                value = max(value, place.value, self.layout.blank_value)
                supply[place.symbol] -= 1
            place.rest, place.top = place[1].rest + value, max(place[1].top, value)
            place.letters_left = place[1].letters_left + (place.letter_size != 0)
        return 0

    cdef int search(self, Goal goal, int64_t points) except -1 nogil:
        """Only ways of at least `points` count."""
        cdef Py_ssize_t size = KIND_SETS * (self.size + 1) * (self.swaps + 1) * sizeof(uint64_t)
        cdef int lane, kinds, staged = 0
        cdef Way way
        self.after, self.filled = <uint64_t*>room(self.after_room, size), 0
        self.goal, self.best, self.kept, self.wanted = goal, -1, 0, points
        for lane in range(self.geometry.lanes):
            self.used[lane] = self.cover[lane] = 0
        if goal == MOST_POINTS and self.table.numerators[self.length]:
            staged = (self.layout.letter_squares != 0) * FOR_LETTER
            staged |= (self.layout.word_squares != 0) * FOR_WORD
        if not self.size:
            return 0
        for kinds in range(staged, -1, -1):
            way = Way(Tally(0, 1, False), 0, 0, self.swaps, self.layout.blanks, 0, kinds, 0)
            way.letter_premiums = 0 if staged & ~kinds & FOR_LETTER else self.layout.letter_premiums
            self.premium = 1 if staged & ~kinds & FOR_WORD else self.layout.premium
            self.want(self.wanted)
            if not kinds & ~staged and most_value(self, &way) >= self.needed:
                self.fill(kinds)
                if goal == EVERY_CELL:
                    self.fill_later()
                self.extend(&way)
        return 0

    cdef void fill(self, int kinds) noexcept nogil:
        """Make the part of `after` for ways that have yet to pass premiums of these kinds."""
        cdef int at, left, symbol, columns = self.swaps + 1
        cdef uint64_t* row = after_place(self, kinds, self.size)
        cdef uint64_t cells, swapped, begins, continues
        if self.filled >> kinds & 1:
            return
        self.filled |= 1 << kinds
        if kinds:
            self.fill(kinds & (kinds - 1))
            self.fill(kinds & -kinds)
        for left in range(columns):
            row[left] = 0 if kinds else self.layout.ends
        for at in range(self.size - 1, 0, -1):
            row, swapped = row - columns, 0
            symbol = self.places[at].symbol
            begins, continues = self.layout.begins[symbol], self.layout.continues[symbol]
            if not self.places[at].letter_size:
                memcpy(row, row + columns, columns * sizeof(uint64_t))
                continue
            for left in range(columns):
                cells = takers(self, kinds, at, left)
                row[left] = spread(self.geometry, self.geometry.behind, cells & begins | swapped)
                row[left] |= row[columns + left] & continues
                swapped = cells & self.layout.swappable

    cdef void fill_later(self) noexcept nogil:
        cdef int at
        cdef uint64_t cells
        for at in range(self.size - 1, -1, -1):
            cells = self.layout.swappable if self.swaps else self.layout.begins[self.places[at].symbol]
            self.places[at].later = self.places[at + 1].later | cells & takers(self, 0, at, self.swaps)

    cdef void want(self, int64_t points) noexcept nogil:
        cdef int64_t fixed = self.table.points[self.length] + self.table.bonus * self.layout.has_bonus
        cdef double lacking = points - fixed
        cdef double rate = self.table.numerators[self.length] * min(self.premium, 1e100)
        self.wanted = points
        if lacking <= 0 or not rate:
            self.needed = 0 if lacking <= 0 else INT64_MAX
        else:  # a little less than exact, in case of rounding
            lacking *= self.table.denominators[self.length] * (1 - 1e-12)
            self.needed = <int64_t>min(lacking / rate, 1e18) + 1

    cdef int extend(self, const Way* way) except -1 nogil:
        """Try each cell that may come next."""
        cdef const Place* place = &self.places[way.place]
        cdef uint64_t swapped = 0, own = takers(self, way.kinds, way.place, way.swaps_left)
        cdef int lane, number, spelling, end, lanes = self.geometry.lanes
        cdef int last = self.path[way.depth - 1].cell if way.depth else self.geometry.cells
        cdef int64_t most = most_value(self, way)
        cdef uint64_t ways, itself
        cdef const Cell* cell
        cdef const TileData* tile
        own &= self.layout.begins[place.symbol]
        if way.swaps_left:
            swapped = self.layout.swappable & takers(self, way.kinds, way.place, way.swaps_left - 1)
        self.budget -= 1
        if self.budget < 0:
            self.needed = self.wanted = INT64_MAX
        self.steps += 32
        if self.steps > STEPS_PER_POLL:
            self.pause()
        for lane in range(lanes):
            ways = self.geometry.near[last * lanes + lane] & ~self.used[lane] & (own | swapped)
            while ways and most >= self.needed:
                number, itself = lane * 64 + lowest_bit(ways), ways & -ways
                cell, end, ways = &self.cells[number], 0, ways ^ itself
                tile, self.path[way.depth].cell = cell.tile, number
                self.used[lane] ^= itself
                if tile.plain:
                    end = tile.symbol == place.symbol
                    if end and own & itself:
                        self.step(way, cell, way.place + 1, False)
                elif not (tile.first_only and way.depth):
                    for spelling in range(tile.spellings):
                        end = place_after(self, tile, spelling, way.place)
                        if end and own & itself and (end == self.size or not tile.last_only):
                            self.step(way, cell, end, False)
                if swapped & itself and tile.kind != HOLE and not (end and tile.kind == LETTER):
                    self.step(way, cell, way.place + place.letter_size, True)
                self.used[lane] ^= itself
        return 0

    cdef inline int step(self, const Way* way, const Cell* cell, int place, bint swapped) except -1 nogil:
        """Go on by the cell that is last in `path`, to `place`."""
        cdef Way on = Way(
            way.tally, way.depth + 1, place, way.swaps_left - swapped,
            way.blanks_left - (cell.tile.kind == BLANK),
            max(way.letter_premiums - cell.letter_premium + 1, 0),
            way.kinds & ~((cell.letter_premium > 1) * FOR_LETTER | (cell.word_premium > 1) * FOR_WORD), 0,
        )
        if on.blanks_left + on.swaps_left < self.places[place].lacking:
            return 0
        if swapped:
            on.tally.value += self.places[way.place].value * cell.letter_premium
            on.tally.premium *= cell.word_premium
        else:
            on.tally = with_cell(way.tally, cell)
        self.path[way.depth].swapped = (way.place + 1) * swapped
        if self.goal == BEST_WAY and way.depth:
            on.distance = step_length(self.geometry, self.path[way.depth - 1].cell, self.path[way.depth].cell)
            on.distance += way.distance
        if self.goal == BEST_WAY and self.kept and not self.may_beat_best_way(&on):
            return 0
        if self.goal == EVERY_CELL and self.geometry.lanes == 1:
            if not (self.used[0] | self.places[place].later) & ~self.cover[0]:
                return 0
        return self.arrive(&on) if place == self.size else self.extend(&on)

    cdef inline int arrive(self, const Way* way) except -1 nogil:
        cdef int64_t points = points_for(self.table, self.length, way.tally)
        cdef int lane
        if points < self.wanted or (self.geometry.is_one_path and way.depth < self.geometry.cells):
            return 0
        self.best = max(self.best, points)
        if self.goal == MOST_POINTS:
            self.want(points + 1)
            return 0
        if self.goal == EVERY_CELL:
            for lane in range(self.geometry.lanes):
                self.cover[lane] |= self.used[lane]
            return 0
        if self.goal == BEST_WAY:
            self.kept, self.best_way = 0, way[0]
        else:
            self.ways_wanted -= 1
            if not self.ways_wanted:
                self.needed = self.wanted = INT64_MAX
        cdef Step* kept = <Step*>room(self.kept_room, (self.kept + way.depth + 1) * sizeof(Step)) + self.kept
        kept.cell = way.depth
        memcpy(kept + 1, self.path, way.depth * sizeof(Step))
        self.kept += way.depth + 1
        return 0

    cdef bint may_beat_best_way(self, const Way* way) noexcept nogil:
        """For a way that is whole, whether it does."""
        cdef const Step* best = <Step*>self.kept_room.data + 1
        cdef int i, longest = self.layout.longest_tile
        cdef int steps_left = (self.places[way.place].letters_left + longest - 1) // longest
        cdef double distance = way.distance + steps_left * self.geometry.least_distance
        if way.swaps_left != self.best_way.swaps_left:
            return way.swaps_left > self.best_way.swaps_left
        if is_shorter(distance, self.best_way.distance) or is_shorter(self.best_way.distance, distance):
            return distance < self.best_way.distance
        for i in range(min(way.depth, self.best_way.depth)):
            if self.path[i].cell != best[i].cell:
                return self.path[i].cell < best[i].cell
        return way.depth < self.best_way.depth  # the same cells, read another way, may go on to lower ones

    cdef int pause(self) except -1 with gil:
        self.steps = 0
        if monotonic() > self.deadline:
            self.needed = self.wanted = INT64_MAX
        return poll()
