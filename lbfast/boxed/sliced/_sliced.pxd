"""The search of one set of letters, and the steps that every route shares: reading words and finding fits."""

cimport cython
from libc.stdint cimport uint8_t, uint16_t, uint32_t
from libc.string cimport memset

from lbfast._native._bits cimport Vector, prefetch, vector_and, vector_or
from lbfast._native._runtime cimport Buffer, room, spend
from lbfast.boxed.game._game cimport Position
from lbfast.boxed.index._planes cimport NO_LETTER
from lbfast.boxed.search._moves cimport Move
from lbfast.boxed.search._scratch cimport Chains, Search
from lbfast.boxed.search._search cimport collect, filter_rest, start
from lbfast.boxed.search._table cimport Table
from lbfast.boxed.sliced._slices cimport (
    ARRANGEMENTS, LETTERS, NO_ROW, ROWS, SLICE, SLICES, WHOLE_ROW, Slices, count_pending, keep_pending,
    pack_all, row_of, slice_count,
)
from lbfast.lexicon._store cimport span_of
from lbfast.lexicon.text._utf8 cimport Span, next_character


cdef enum:
    RUN_ROWS = 8    # rows in a Run
    AHEAD = 8  # words fetched from memory before they are read
    RARE_LETTERS = 7  # for _rare_letters.pxd; one more would double its table, and prune 40% more


cdef struct Run:       # some of the bigrams in a word; a word of up to 9 letters has one Run
    uint8_t[RUN_ROWS] rows  # padded with WHOLE_ROW
    uint32_t move
    uint8_t earlier    # WHOLE_ROW if an earlier word has the same move, and otherwise NO_ROW
    uint8_t goes_on    # the word has another Run after this


cdef struct Runs:      # those of some whole words
    Run* items
    Py_ssize_t count


@cython.final
cdef class Sample:             # only _sample_words.pxd uses it
    cdef Table table           # of the moves in the sample's chains
    cdef Chains chains
    cdef Buffer move_room


@cython.final
cdef class Fronts:             # the memory of a search of one slice, which a Front and a Layer point into
    cdef Buffer key_room       # by move; `list_keys` fills it, once for a set of letters
    cdef Buffer state_room     # a vector for each state; all zero between searches, which `clear` sees to
    cdef Buffer layer_room     # `first_layer` starts it afresh
    cdef Buffer rare_room      # `fill_rare_table` writes it, for the slice in hand


@cython.final
cdef class Sliced:
    # The words. `read_words` and then `read_runs` write these, and they hold until the next set of letters.
    cdef Search search         # of the letters with no two on one side
    cdef Table table           # its table, which has the merged moves
    cdef uint32_t* move_of     # by word: its merged move
    cdef Runs runs             # of every word, in order
    cdef Buffer move_room, move_of_room, run_room

    # The arrangements. `reset_slices` starts them, `decide` closes some, and `repack` moves the rest.
    cdef Slices slices
    cdef Buffer number_room, pending_room
    cdef Buffer first_row_room  # the rows of all arrangements, which never change
    cdef Buffer row_room        # those after a repacking, and then one slice for the sample

    # By move. Whoever needs one fills it first, so neither says anything between shortcuts.
    cdef Vector* fits          # `find_fits` writes it: the arrangements of a slice in which some word fits
    cdef uint8_t* chosen       # flags, for `runs_of_chosen`
    cdef Buffer fit_room, chosen_room, chosen_run_room

    cdef Sample sample
    cdef Fronts fronts

    # Scratch that the shortcuts share, so that it stays in the cache. None keeps anything there.
    cdef Buffer list_room, edge_room, node_room


cdef inline void reset_slices(Sliced sliced) noexcept nogil:
    """Open every arrangement. Their slices are the same for any letters, so they are packed only once."""
    cdef Slices* slices = &sliced.slices
    cdef Vector* rows = <Vector*>sliced.first_row_room.data
    cdef Py_ssize_t i
    cdef uint16_t* numbers = slices.numbers
    for i in range(ARRANGEMENTS):
        numbers[i] = i
    slices.count = ARRANGEMENTS
    if not slices.rows:
        pack_all(slices, rows)
    slices.rows = rows
    for i in range(SLICES):
        slices.pending[i] = rows[i * ROWS + WHOLE_ROW]


cdef inline Py_ssize_t repack(Sliced sliced) noexcept nogil:
    """Pack the pending arrangements into fewer slices, if that saves enough. Returns how many are pending."""
    cdef Py_ssize_t count = count_pending(&sliced.slices)
    if 8 * ((count + SLICE - 1) // SLICE) < 7 * slice_count(&sliced.slices):
        keep_pending(&sliced.slices)
        pack_all(&sliced.slices, <Vector*>sliced.row_room.data)
    return count


cdef inline int read_words(Sliced sliced, const Position* given) except -1 nogil:
    """Filter the words, and fill the table with a move for all those that have the same ends and letters.

    A move's `word` becomes its own position in the table.
    """
    cdef Position apart = given[0]
    cdef uint32_t[LETTERS * LETTERS] latest  # by first and last letter: a merged move
    cdef Py_ssize_t i, count = 0
    cdef const Move* word
    for i in range(LETTERS):
        apart.box.side[i] = i
    start(sliced.search, &apart)
    filter_rest(sliced.search)
    collect(sliced.search)

    cdef Py_ssize_t words = sliced.search.move_count
    cdef Move* merged = <Move*>room(sliced.move_room, (words + 1) * sizeof(Move))
    cdef uint32_t* move_of = <uint32_t*>room(sliced.move_of_room, 2 * words * sizeof(uint32_t))
    cdef uint32_t* position_of = move_of + words
    cdef uint32_t* rival
    memset(latest, 0, sizeof(latest))
    for i in range(words):  # words come in order of mask, so only the latest move with their ends can match
        word = &sliced.search.moves[i]
        rival, merged[count] = &latest[word.first * LETTERS + word.last], word[0]
        merged[count].word = count
        if not rival[0] or merged[rival[0] - 1].mask != word.mask:
            count = rival[0] = count + 1
        move_of[i] = rival[0] - 1
    sliced.table.begin(sliced.search.goal, merged, count)
    for i in range(count):
        position_of[sliced.table.moves[i].word], sliced.table.moves[i].word = i, i
    for i in range(words):
        move_of[i] = position_of[move_of[i]]
    sliced.move_of = move_of
    sliced.fits = <Vector*>room(sliced.fit_room, count * sizeof(Vector))
    sliced.chosen = <uint8_t*>room(sliced.chosen_room, count)
    return 0


cdef inline int read_runs(Sliced sliced) except -1 nogil:
    """Read each word's text, after `read_words`. Rows go by the order in which the letters were given."""
    cdef uint8_t[NO_LETTER + 1] given_place
    cdef uint8_t[LETTERS * 16] row_for
    cdef Py_ssize_t i, count = 0, words = sliced.search.move_count
    cdef const uint32_t* move_of = sliced.move_of
    cdef const Move* moves = sliced.search.moves
    cdef const uint8_t* letter_of = &sliced.search.planes.letter_of[0]
    cdef uint32_t code, last_code = sliced.search.planes.letter_of.shape[0] - 1
    cdef int letter, previous, used
    cdef Span span
    cdef Run* runs = NULL
    memset(given_place, 0, sizeof(given_place))
    memset(sliced.chosen, NO_ROW, sliced.table.count)
    for letter in range(LETTERS):
        given_place[sliced.search.position.box.letter[letter]] = letter
        for previous in range(LETTERS):
            row_for[previous * 16 + letter] = row_of(previous, letter)
    for i in range(words):
        prefetch(&sliced.search.planes.store.start_of[moves[min(i + 2 * AHEAD, words - 1)].word])
        prefetch(span_of(sliced.search.planes.store, moves[min(i + AHEAD, words - 1)].word).begin)
        span = span_of(sliced.search.planes.store, moves[i].word)
        runs = <Run*>room(sliced.run_room, (count + 1 + (span.end - span.begin) // RUN_ROWS) * sizeof(Run))
        previous, used = -1, 0
        start_run(&runs[count], move_of[i], sliced.chosen[move_of[i]])
        while span.begin < span.end:
            code = next_character(&span.begin, span.end)
            letter = given_place[letter_of[min(code, last_code)]]
            if used == RUN_ROWS:
                runs[count].goes_on, count, used = True, count + 1, 0
                start_run(&runs[count], move_of[i], sliced.chosen[move_of[i]])
            if previous >= 0:
                runs[count].rows[used] = row_for[previous * 16 + letter]
                used += 1
            previous = letter
        sliced.chosen[move_of[i]], count = WHOLE_ROW, count + 1
    sliced.runs = Runs(runs, count)
    return spend(&sliced.table.steps, 32 * count)


cdef inline void start_run(Run* run, uint32_t move, uint8_t earlier) noexcept nogil:
    memset(run.rows, WHOLE_ROW, RUN_ROWS)
    run.move, run.earlier, run.goes_on = move, earlier, False


cdef inline int runs_of_chosen(Sliced sliced, Runs* kept) except -1 nogil:
    cdef Runs every = sliced.runs
    cdef const uint8_t* chosen = sliced.chosen
    cdef Run* items = <Run*>room(sliced.chosen_run_room, (every.count + 1) * sizeof(Run))
    cdef Py_ssize_t i, count = 0
    for i in range(every.count):
        items[count] = every.items[i]
        count += chosen[every.items[i].move]
    kept[0] = Runs(items, count)
    return 0


cdef inline Vector fit_of_run(const Run* run, const Vector* rows) noexcept nogil:
    cdef Vector low = vector_and(
        vector_and(rows[run.rows[0]], rows[run.rows[1]]), vector_and(rows[run.rows[2]], rows[run.rows[3]])
    )
    cdef Vector high = vector_and(
        vector_and(rows[run.rows[4]], rows[run.rows[5]]), vector_and(rows[run.rows[6]], rows[run.rows[7]])
    )
    return vector_and(low, high)


cdef inline Vector fit_of_word(const Run** cursor, const Vector* rows) noexcept nogil:
    """Where the word that starts at `cursor` fits. The cursor is left on its last Run."""
    cdef Vector fit = fit_of_run(cursor[0], rows)
    while cursor[0].goes_on:
        cursor[0] += 1
        fit = vector_and(fit, fit_of_run(cursor[0], rows))
    return fit


cdef inline int find_fits(Sliced sliced, Runs runs, const Vector* rows) except -1 nogil:
    """Set the fits of the moves of some words, in the slice with these rows."""
    cdef const Run* run = runs.items
    cdef Vector* fits = sliced.fits
    cdef Vector fit
    while run < runs.items + runs.count:
        fit = fit_of_word(&run, rows)
        fits[run.move] = vector_or(fit, vector_and(fits[run.move], rows[run.earlier]))
        run += 1
    return spend(&sliced.table.steps, 8 * runs.count)
