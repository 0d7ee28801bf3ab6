"""Finds the words on a board and the best points for each. Built twice: portable and AVX2."""

from libc.stdint cimport int32_t, int64_t, uint64_t

from lbfast._native._runtime cimport Buffer, Pool, room
from lbfast.grid.walk._compiled cimport Cell, CompiledBoard, CompiledTile, Geometry, ScoreTable
from lbfast.grid.walk._depth_first cimport depth_first
from lbfast.grid.walk._eights cimport by_eights
from lbfast.grid.walk._hits cimport forget_counted
from lbfast.grid.walk._levels cimport by_levels
from lbfast.grid.walk._trie cimport Trie
from lbfast.grid.walk._walk cimport CELLS, TOTAL, WORDS, Finding, Walk, Wanted, forget, word_at

import numpy as np


cdef int run(Walk walk, const Cell* cells, Wanted wanted) except -1 nogil:
    """The plan: the fastest walk that takes the board. A shortcut returns False if it declines."""
    forget(walk.findings)
    walk.cells, walk.wanted, walk.total, walk.lanes = cells, wanted, 0, (walk.geometry.cells + 63) // 64
    if walk.trie.store.count and not (by_eights(walk) or by_levels(walk)):
        forget(walk.findings)  # in case a shortcut gave up part way
        walk.total = 0
        depth_first(walk)
    forget_counted(walk)
    return 0


# Each call borrows a Walk for its scratch. One that is interrupted is not given back.

cdef Pool walks = Pool(Walk)


cdef Walk borrow(Trie trie, Geometry geometry, ScoreTable table):
    cdef Walk walk = <Walk>walks.take()
    walk.trie, walk.geometry, walk.table = trie, geometry, table
    return walk


cdef int give_back(Walk walk) except -1:
    walk.trie = None
    cdef Py_ssize_t found = 2 * walk.findings.row_room.size + walk.cover_room.size + walk.counted_room.size
    return walks.give_back(walk, found + walk.fork_room.size + walk.seen_room.size + walk.way_room.size)


cdef Walk walked(Trie trie, CompiledBoard board, Wanted wanted):
    cdef Walk walk = borrow(trie, board.geometry, board.table)
    with nogil:
        run(walk, board.cells, wanted)
    return walk


cdef bytes rows_of(Walk walk):
    cdef Py_ssize_t i
    for i in range(walk.findings.count):
        walk.findings.rows[i].word = word_at(walk, walk.findings.rows[i].node)
    return (<char*>walk.findings.rows)[:walk.findings.count * sizeof(Finding)]


FINDING = np.dtype([("word", "i8"), ("points", "i8"), ("_", "u8")])


def find(Trie trie not None, CompiledBoard board not None):
    """One board's total, and the bytes of a FINDING for each word, in no order."""
    cdef Walk walk = walked(trie, board, WORDS)
    result = walk.total, rows_of(walk)
    give_back(walk)
    return result


def cover(Trie trie not None, CompiledBoard board not None):
    """The FINDINGs, and for each a row with a bit for every cell that some path of the word goes through."""
    cdef Walk walk = walked(trie, board, CELLS)
    cdef Py_ssize_t size = walk.findings.count * walk.lanes * sizeof(uint64_t)
    cells = np.frombuffer(walk.cover_room.data[:size], np.uint64)
    result = np.frombuffer(rows_of(walk), FINDING), cells.reshape(-1, walk.lanes)
    give_back(walk)
    return result


def total(Trie trie not None, CompiledBoard board not None):
    cdef Walk walk = walked(trie, board, TOTAL)
    result = walk.total
    give_back(walk)
    return result


def totals(
    Trie trie not None, Geometry geometry not None, ScoreTable table not None, list tiles not None,
    const int32_t[:, ::1] boards,
):
    """The total of each row of `boards`, which are positions in `tiles`."""
    cdef Py_ssize_t board, cell
    if boards.shape[1] != geometry.cells or not 0 <= np.min(boards) <= np.max(boards) < len(tiles):
        raise ValueError("the tiles do not fit the board")
    result = np.empty(boards.shape[0], np.int64)
    cdef int64_t[::1] each = result
    cdef Buffer cell_room = Buffer()
    cdef Cell* kinds = <Cell*>room(cell_room, (len(tiles) + geometry.cells) * sizeof(Cell))
    cdef Cell* cells = kinds + len(tiles)
    for cell in range(len(tiles)):
        kinds[cell].tile = &(<CompiledTile?>tiles[cell]).data
        kinds[cell].value, kinds[cell].word_premium = kinds[cell].tile.value, 1
    cdef Walk walk = borrow(trie, geometry, table)
    with nogil:
        for board in range(boards.shape[0]):
            for cell in range(geometry.cells):
                cells[cell] = kinds[boards[board, cell]]
            run(walk, cells, TOTAL)
            each[board] = walk.total
    give_back(walk)
    return result
