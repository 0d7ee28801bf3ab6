"""A shortcut for a word that is hard to trace among blanks, where those are worth nothing.

A trace goes from the first letter on, so it tries every way through the blanks before it learns that a later
tile does not fit. This holds the cells that each letter may still take. It *pins* letters to the cells that
matter most, wherever they are in the word, and strikes out what each pin rules out. Blanks come last.
"""

from libc.stdint cimport INT64_MAX, int64_t, uint64_t

from lbfast._native._bits cimport bit, count_bits, lowest_bit
from lbfast._native._runtime cimport spend
from lbfast._native._shortcuts cimport helped, note_help, switches, thresholds
from lbfast.grid.walk._compiled cimport BLANK, Cell, Tally, TileData, points_for, spread, with_cell
from lbfast.grid.walk._trace cimport EVERY_CELL, Goal, Trace, place_after


cdef enum:
    LETTERS = 32  # the most in a word


cdef struct Options:
    uint64_t[LETTERS] cells  # by letter. One that has a single cell is pinned
    uint64_t taken           # the cells that are pinned
    uint64_t blanks
    uint64_t scoring         # the cells that add to the points


cdef inline int search_among_blanks(Trace trace, Goal goal, int64_t points) except -1 nogil:
    """What `trace.search` does, for MOST_POINTS or EVERY_CELL. Most words are easy, so it is tried first."""
    cdef Options options
    cdef bint is_done
    cdef bint has_free_blanks = trace.layout.blanks and not trace.layout.blank_value
    if switches.pinning and has_free_blanks and not trace.swaps and trace.geometry.lanes == 1:
        trace.budget = thresholds.easy_trace_steps
        trace.search(goal, points)
        is_done, trace.budget = trace.budget >= 0, INT64_MAX
        if is_done:
            return 0
        if note_help(&helped.pinning, list_options(trace, &options)):
            trace.wanted = 0 if goal == EVERY_CELL else max(points, trace.best + 1)
            return cover_the_rest(trace, &options) if goal == EVERY_CELL else pin_next(trace, &options)
    return trace.search(goal, points)


cdef inline bint list_options(Trace trace, Options* options) noexcept nogil:
    """It declines if a tile could take several of the word's letters."""
    cdef const Cell* cell
    cdef const TileData* tile
    cdef int number, letter, spelling, end, place = 0
    cdef uint64_t cells
    if trace.length > LETTERS or trace.geometry.is_one_path:
        return False
    for letter in range(trace.length):
        cells, options.cells[letter] = trace.layout.begins[trace.places[place].symbol], 0
        while cells:
            tile = trace.cells[lowest_bit(cells)].tile
            if not (tile.first_only and letter):
                for spelling in range(tile.spellings):
                    end = place_after(trace, tile, spelling, place)
                    if end > place + trace.places[place].letter_size:
                        return False
                    if end and (end == trace.size or not tile.last_only):
                        options.cells[letter] |= cells & -cells
            cells &= cells - 1
        place += trace.places[place].letter_size
    options.taken = options.blanks = options.scoring = 0
    for number in range(trace.geometry.cells):
        cell = &trace.cells[number]
        options.blanks |= bit(number) if cell.tile.kind == BLANK else 0
        if trace.goal != EVERY_CELL and trace.table.numerators[trace.length]:
            options.scoring |= bit(number) if cell.value or cell.word_premium > 1 else 0
    return True


cdef inline int cover_the_rest(Trace trace, Options* options) except -1 nogil:
    """Look for a way through each cell that has none yet."""
    cdef Options trial = options[0]
    cdef int letter
    if trace.best < 0 and not pin_next(trace, &trial):
        return 0
    cdef uint64_t unseen = narrow(trace, options) & ~trace.cover[0]
    while unseen:
        for letter in range(trace.length):
            if options.cells[letter] & unseen & -unseen and try_pin(trace, options, letter, unseen & -unseen):
                break
        unseen &= (unseen - 1) & ~trace.cover[0]
    return 0


cdef inline int try_pin(Trace trace, Options* options, int letter, uint64_t cell) except -1 nogil:
    """Search on with the letter in that cell. Unless that ends the search, strike the cell out."""
    cdef Options pinned = options[0]
    pinned.cells[letter], pinned.taken = cell, options.taken | cell
    if pin_next(trace, &pinned):
        return True
    options.cells[letter] ^= cell
    return False


cdef inline int pin_next(Trace trace, Options* options) except -1 nogil:
    """Add to the trace's `best` and `cover`. For EVERY_CELL, it returns True at the first way."""
    cdef uint64_t cells, choices
    cdef int64_t points
    cdef int letter
    while cells := narrow(trace, options):
        spend(&trace.steps, 16 * trace.length)
        points = most_points(trace, options, cells & options.scoring)
        if points < trace.wanted:
            break
        if cells == options.taken:
            trace.best, trace.cover[0] = max(trace.best, points), trace.cover[0] | cells
            trace.wanted = 0 if trace.goal == EVERY_CELL else points + 1
            return trace.goal == EVERY_CELL
        cells &= ~options.taken
        cells = richest(trace, cells & options.scoring) or cells & ~options.blanks or cells
        letter = hardest_letter(trace, options, cells)
        choices = options.cells[letter] & cells
        choices = choices & ~trace.cover[0] or choices
        if try_pin(trace, options, letter, choices & -choices):
            return True
    return False


cdef inline uint64_t narrow(Trace trace, Options* options) noexcept nogil:
    """Strike out cells that no way can use. Return all that are left, or none if there is no way."""
    cdef uint64_t* cells = options.cells
    cdef uint64_t every, taken, before, reached
    cdef int letter, pins, on_blanks
    cdef bint is_pinned
    while True:
        before, reached = options.taken, <uint64_t>-1
        for letter in range(trace.length):
            cells[letter] &= reached & ~before if cells[letter] & (cells[letter] - 1) else reached
            reached = spread(trace.geometry, trace.geometry.ahead, cells[letter])
        reached, every, taken, pins, on_blanks = <uint64_t>-1, 0, 0, 0, 0
        for letter in range(trace.length - 1, -1, -1):
            cells[letter] &= reached
            reached = spread(trace.geometry, trace.geometry.behind, cells[letter])
            is_pinned = not cells[letter] & (cells[letter] - 1)
            every, taken, pins = every | cells[letter], taken | cells[letter] * is_pinned, pins + is_pinned
            on_blanks += not cells[letter] & ~options.blanks
        if count_bits(taken) < pins or count_bits(every) < trace.length:
            return 0
        if count_bits(every & options.blanks) < on_blanks:
            return 0
        options.taken = taken
        if taken == before:
            return every


cdef inline uint64_t richest(Trace trace, uint64_t cells) noexcept nogil:
    """The one of `cells` that adds the most, if there are any."""
    cdef const Cell* cell
    cdef uint64_t best = 0
    cdef int64_t worth, most = 0
    while cells:
        cell = &trace.cells[lowest_bit(cells)]
        worth = (<int64_t>cell.word_premium << 32) + cell.value
        if worth > most:
            best, most = cells & -cells, worth
        cells &= cells - 1
    return best


cdef inline int hardest_letter(Trace trace, const Options* options, uint64_t cells) noexcept nogil:
    """Of the letters that may take one of `cells`, that with the fewest options."""
    cdef int letter, hardest = 0, fewest = 65
    for letter in range(trace.length):
        if options.cells[letter] & cells and count_bits(options.cells[letter]) < fewest:
            hardest, fewest = letter, count_bits(options.cells[letter])
    return hardest


cdef inline int64_t most_points(Trace trace, const Options* options, uint64_t scoring) noexcept nogil:
    """A bound, which is exact once every letter is pinned. No cell counts twice, and nor does any letter."""
    cdef Tally tally = Tally(0, 1, False)
    cdef int64_t top, by_letter = 0
    cdef uint64_t cells
    cdef int letter
    if scoring:
        for letter in range(trace.length):
            top, cells = 0, options.cells[letter] & scoring
            while cells:
                top, cells = max(top, trace.cells[lowest_bit(cells)].value), cells & (cells - 1)
            by_letter += top
    while scoring:
        tally, scoring = with_cell(tally, &trace.cells[lowest_bit(scoring)]), scoring & (scoring - 1)
    tally.value = min(tally.value, by_letter)
    return points_for(trace.table, trace.length, tally)
