"""A shortcut to the best path of a word that is known to be on the board, if only plain tiles can spell it.

Such a word mostly has one path or two. So this tries them all with no bounds to set up, and scores them only
if there are several. _trace.pyx has the words that it declines.
"""

from libc.stdint cimport int64_t, uint8_t, uint64_t

from lbfast._native._bits cimport bit, lowest_bit
from lbfast._native._shortcuts cimport helped, note_help, switches, thresholds
from lbfast.grid.walk._compiled cimport (
    SET_CELLS, CompiledBoard, Tally, is_shorter, points_for, spread, step_length, with_cell,
)
from lbfast.grid.walk._trie cimport SYMBOLS, Trie
from lbfast.lexicon.text._utf8 cimport Span, next_character


cdef enum:
    SHORT_PATH = 15  # cells


cdef struct ShortPath:
    uint8_t size     # or 0 if it is not known
    uint8_t[SHORT_PATH] cells


cdef inline bint find_plain_cells(CompiledBoard board, uint64_t* cells_of) noexcept nogil:
    """Fill in the cells of each symbol; or none, if it can start a tile that is not plain."""
    cdef int cell, symbol
    cdef uint64_t special = 0
    if not switches.plain_paths or board.swaps or board.geometry.cells > SET_CELLS:
        return False
    for symbol in range(SYMBOLS):
        cells_of[symbol] = 0
    for cell in range(board.geometry.cells):
        if board.cells[cell].tile.plain:
            cells_of[board.cells[cell].tile.symbol] |= bit(cell)
        else:
            special |= board.cells[cell].tile.opening
    while special:
        cells_of[lowest_bit(special)] = 0
        special &= special - 1
    return not board.geometry.is_one_path


cdef inline bint find_plain_path(
    Trie trie, CompiledBoard board, const uint64_t* cells_of, Span word, ShortPath* path
) noexcept nogil:
    cdef uint64_t[SHORT_PATH] cells  # by letter of the word
    cdef uint64_t code
    cdef Py_ssize_t letter
    cdef int depth, size = 0
    while word.begin < word.end:
        letter = next_character(&word.begin, word.end)
        code = trie.code_of[letter] if letter < trie.code_of.shape[0] else 0
        if size == SHORT_PATH or not 0 < code <= SYMBOLS or not cells_of[code - 1]:
            return False
        cells[size] = cells_of[code - 1]
        size += 1
    if not size:
        return False
    for depth in range(size - 2, -1, -1):  # only the cells from which the rest might be spelled
        cells[depth] &= spread(board.geometry, board.geometry.behind, cells[depth + 1])
    cdef uint64_t options = cells[0], forks = 0
    for depth in range(size):  # if that leaves no choice, this is the path
        options &= cells[depth]
        forks |= options & (options - 1) | (not options)
        path.cells[depth] = lowest_bit(options | bit(board.geometry.cells - 1))
        options = board.geometry.near[path.cells[depth]]
    path.size = size
    if forks:
        path[0] = best_of_all(board, cells, size)
    return note_help(&helped.plain_paths, path.size != 0)


cdef inline ShortPath best_of_all(CompiledBoard board, const uint64_t* cells, int size) noexcept nogil:
    cdef uint64_t[SHORT_PATH] untried
    cdef uint64_t used = 0
    cdef ShortPath path, best
    cdef Py_ssize_t budget = thresholds.plain_path_steps
    cdef int depth = 0
    path.size, best.size, untried[0] = size, 0, cells[0]
    while budget:
        if untried[depth]:
            path.cells[depth] = lowest_bit(untried[depth])
            untried[depth] &= untried[depth] - 1
            budget -= 1
            if depth + 1 < size:
                used |= bit(path.cells[depth])
                untried[depth + 1] = cells[depth + 1] & board.geometry.near[path.cells[depth]] & ~used
                depth += 1
            elif not best.size or is_better(board, &path, &best):
                best = path
        elif depth:
            depth -= 1
            used ^= bit(path.cells[depth])
        else:
            return best
    best.size = 0
    return best


cdef inline bint is_better(CompiledBoard board, const ShortPath* path, const ShortPath* best) noexcept nogil:
    """Paths come in rising order, so the earlier wins a tie."""
    cdef int64_t gain = points_along(board, path) - points_along(board, best)
    return gain > 0 or (gain == 0 and is_shorter(length_of(board, path), length_of(board, best)))


cdef inline int64_t points_along(CompiledBoard board, const ShortPath* path) noexcept nogil:
    cdef Tally tally = Tally(0, 1, False)
    cdef int i
    for i in range(path.size):
        tally = with_cell(tally, &board.cells[path.cells[i]])
    return points_for(board.table, path.size, tally)


cdef inline double length_of(CompiledBoard board, const ShortPath* path) noexcept nogil:
    cdef double length = 0
    cdef int i
    for i in range(1, path.size):
        length += step_length(board.geometry, path.cells[i - 1], path.cells[i])
    return length
