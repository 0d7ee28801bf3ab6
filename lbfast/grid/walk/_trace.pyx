"""Finds the ways to spell one word on one board. A *way* is a path, and which of its cells are swapped.

The search is depth first, and two things prune it:

* Working back from the end of the word, `after` has the cells from which its rest can be spelled, if a cell
  could be used twice. That is a few look-ups for each letter.
* The rest of a word can add only so much to its points.
"""

cimport cython
from libc.math cimport INFINITY, sqrt
from libc.stdint cimport INT64_MAX, int64_t, uint8_t, uint32_t, uint64_t
from libc.string cimport memcpy, memset

from lbfast._native._bits cimport bit, lowest_bit
from lbfast._native._bounds cimport MAX_WORD_LETTERS
from lbfast._native._runtime cimport STEPS_PER_POLL, Buffer, poll, room
from lbfast.grid.walk._compiled cimport (
    BLANK, HOLE, LETTER, Cell, Tally, TileData, points_for, spread, with_cell,
)
from lbfast.lexicon._utf8 cimport next_character

from time import monotonic


cdef double SAME_LENGTH = 1e-9  # sums of square roots differ this little with the order of adding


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
                    layout.opens[symbol] |= itself
                    layout.top_value[symbol] = max(layout.top_value[symbol], cell.own_value)
                else:
                    layout.continues[symbol] |= itself
    layout.swappable |= itself
    layout.blanks += tile.kind == BLANK
    layout.capacity += 1 if tile.one_letter else longest
    layout.letter_premiums += cell.letter_premium - 1
    layout.premium *= cell.word_premium
    layout.has_bonus |= tile.earns_bonus


cdef inline int place_after(Trace trace, const TileData* tile, int spelling, int place) noexcept nogil:
    """Where a spelling that starts at `place` ends, or 0 if the word does not have it there."""
    cdef int at
    for at in range(tile.starts[spelling], tile.starts[spelling + 1]):
        if place == trace.size or not tile.steps[at] >> trace.places[place].symbol & 1:
            return 0
        place += 1
    return place


@cython.final
cdef class Trace:
    """One search at a time. Set its trie, geometry and table, then the board, and then each word."""

    def __init__(self):
        self.after_room, self.kept_room = Buffer(), Buffer()

    cdef void set_board(self, const Cell* cells, const int64_t* letter_values, int swaps) noexcept nogil:
        cdef int cell, count = self.geometry.cells
        self.cells, self.letter_values, self.most_swaps = cells, letter_values, min(swaps, count)
        memset(&self.layout, 0, sizeof(Layout))
        self.layout.premium, self.deadline = 1, INFINITY
        self.layout.ends = bit((count - 1) & 63) if self.geometry.is_one_path else <uint64_t>-1
        for cell in range(count):
            if cells[cell].tile.kind != HOLE:
                add_tile(&self.layout, &cells[cell], bit(cell & 63))

    cdef int set_word(self, const uint8_t* text, const uint8_t* end) except -1 nogil:
        cdef Place* place = self.places
        cdef Place* first
        cdef uint64_t code
        cdef uint32_t letter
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
        place.rest = place.top = 0
        return 0

    cdef int search(self, Goal goal, int64_t points) except -1 nogil:
        """Only ways of at least `points` count."""
        cdef const Layout* layout = &self.layout
        cdef int at, left, columns = self.swaps + 1
        cdef uint64_t* after = <uint64_t*>room(self.after_room, (self.size + 1) * columns * sizeof(uint64_t))
        cdef uint64_t* row = after + self.size * columns
        cdef uint64_t own, swapped
        cdef Place* place
        cdef int64_t value
        self.after, self.goal, self.best, self.kept = after, goal, -1, 0
        for left in range(columns):
            row[left] = layout.ends
        for at in range(self.size - 1, -1, -1):
            place, row, swapped = &self.places[at], row - columns, 0
            value = max(layout.top_value[place.symbol], place.value) if place.letter_size else 0
            place.rest, place.top = place[1].rest + value, max(place[1].top, value)
            for left in range(columns if at else 0):
                own = row[columns + left]
                if place.letter_size:
                    row[left] = own & layout.continues[place.symbol] | spread(
                        self.geometry, self.geometry.behind, own & layout.opens[place.symbol] | swapped
                    )
                    swapped = own & layout.swappable
                else:
                    row[left] = own
        for at in range(self.geometry.lanes):
            self.used[at] = self.cover[at] = 0
        self.want(points)
        cdef Way way = Way(Tally(0, 1, False), 0, 0, self.swaps, layout.letter_premiums, 0)
        return self.extend(&way) if self.size else 0

    cdef void want(self, int64_t points) noexcept nogil:
        cdef int64_t fixed = self.table.points[self.length] + self.table.bonus * self.layout.has_bonus
        cdef double lacking = points - fixed
        cdef double rate = self.table.numerators[self.length] * min(self.layout.premium, 1e100)
        self.wanted = points
        if lacking <= 0 or not rate:
            self.needed = 0 if lacking <= 0 else INT64_MAX
        else:  # a little less than exact, in case of rounding
            lacking *= self.table.denominators[self.length] * (1 - 1e-12)
            self.needed = <int64_t>min(lacking / rate, 1e18) + 1

    cdef int extend(self, const Way* way) except -1 nogil:
        """Try each cell that may come next."""
        cdef const Place* place = &self.places[way.place]
        cdef const uint64_t* after = self.after + (way.place + 1) * (self.swaps + 1) + way.swaps_left
        cdef uint64_t own = self.layout.opens[place.symbol] & after[0]
        cdef uint64_t swapped = self.layout.swappable & (after - 1)[0] if way.swaps_left else 0
        cdef int lane, number, spelling, end, lanes = self.geometry.lanes
        cdef int last = self.path[way.depth - 1].cell if way.depth else self.geometry.cells
        cdef int64_t most = way.tally.value + place.rest + way.letter_premiums * place.top
        cdef uint64_t ways, itself
        cdef const Cell* cell
        cdef const TileData* tile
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
            way.letter_premiums - cell.letter_premium + 1, 0,
        )
        cdef int down, right, here, before
        if swapped:
            on.tally.value += self.places[way.place].value * cell.letter_premium
            on.tally.premium *= cell.word_premium
        else:
            on.tally = with_cell(way.tally, cell)
        self.path[way.depth].swapped = (way.place + 1) * swapped
        if self.goal == BEST_WAY and way.depth:
            here, before = self.path[way.depth].cell, self.path[way.depth - 1].cell
            down = here // self.geometry.width - before // self.geometry.width
            right = here - before - down * self.geometry.width
            on.distance = way.distance + sqrt(down * down + right * right)
            if self.kept and on.swaps_left <= self.best_way.swaps_left and (
                on.swaps_left < self.best_way.swaps_left or on.distance > self.best_way.distance + SAME_LENGTH
            ):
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
            if self.kept and not self.beats_best_way(way):
                return 0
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

    cdef bint beats_best_way(self, const Way* way) noexcept nogil:
        cdef const Step* best = <Step*>self.kept_room.data + 1
        cdef int i
        if way.swaps_left != self.best_way.swaps_left:
            return way.swaps_left > self.best_way.swaps_left
        if abs(way.distance - self.best_way.distance) > SAME_LENGTH:
            return way.distance < self.best_way.distance
        for i in range(min(way.depth, self.best_way.depth)):
            if self.path[i].cell != best[i].cell:
                return self.path[i].cell < best[i].cell
        return way.depth < self.best_way.depth

    cdef int pause(self) except -1 with gil:
        self.steps = 0
        if monotonic() > self.deadline:
            self.needed = self.wanted = INT64_MAX
        return poll()
