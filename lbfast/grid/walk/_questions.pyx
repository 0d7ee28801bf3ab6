"""Finds the words on a board and the best points for each. Built twice: portable and AVX2."""

from cpython.bytes cimport PyBytes_FromStringAndSize
from cpython.pyport cimport PY_SSIZE_T_MAX
from libc.stdint cimport int32_t, int64_t, uint64_t

from lbfast._native._runtime cimport Buffer, Pool, room
from lbfast.grid.walk._compiled cimport (
    Allowed, Cell, CompiledBoard, CompiledTile, Geometry, ScoreTable, plain_cell,
)
from lbfast.grid.walk._plan cimport run, set_up
from lbfast.grid.walk._trie cimport Trie
from lbfast.grid.walk._walk cimport CELLS, TOTAL, WORDS, Finding, Row, Walk, Wanted, word_at

import numpy as np


# Each call borrows a Walk for its scratch. One that is interrupted is not given back.

cdef Pool walks = Pool(Walk)


cdef int give_back(Walk walk) except -1:
    walk.trie = walk.trace.trie = walk.allowed = None
    cdef Py_ssize_t found = 2 * walk.findings.row_room.size + walk.cover_room.size + walk.counted_room.size
    return walks.give_back(walk, found + walk.branch_room.size + walk.seen_room.size + walk.way_room.size)


cdef Walk walked(CompiledBoard board, Allowed allowed, Wanted wanted, Py_ssize_t limit=PY_SSIZE_T_MAX):
    cdef Walk walk = set_up(<Walk>walks.take(), board.trie, board.geometry, board.table, allowed)
    walk.swaps, walk.letter_values, walk.limit = board.swaps, board.letter_values, max(limit, 1)
    with nogil:
        run(walk, board.cells, wanted)
    return walk


cdef bytes rows_of(Walk walk):
    cdef bytes result = PyBytes_FromStringAndSize(NULL, walk.findings.count * sizeof(Row))
    cdef Row* rows = <Row*><char*>result
    cdef const Finding* finding
    cdef Py_ssize_t i
    for i in range(walk.findings.count):
        finding = &walk.findings.rows[i]
        rows[i] = Row(word_at(walk, finding.node), finding.points, finding.best.packed)
    return result


cdef struct Facts:
    int64_t words, points, longest


FACTS = np.dtype([(name, np.int64) for name in <dict>Facts(0, 0, 0)])
FINDING = np.dtype([("word", "i8"), ("points", "i8"), ("packed_path", "u8")])


def find(CompiledBoard board not None, Allowed allowed not None, Py_ssize_t limit=PY_SSIZE_T_MAX):
    """One board's total, and the bytes of a FINDING for each word, in no order.

    Words that are not among the best `limit` may be left out of both.
    """
    cdef Walk walk = walked(board, allowed, WORDS, limit)
    result = walk.total, rows_of(walk)
    give_back(walk)
    return result


def cover(CompiledBoard board not None, Allowed allowed not None):
    """The FINDINGs, and for each a row with a bit for every cell that some path of the word goes through."""
    cdef Walk walk = walked(board, allowed, CELLS)
    cdef Py_ssize_t size = walk.findings.count * walk.geometry.lanes * sizeof(uint64_t)
    cells = np.frombuffer(walk.cover_room.data[:size], np.uint64)
    result = np.frombuffer(rows_of(walk), FINDING), cells.reshape(-1, walk.geometry.lanes)
    give_back(walk)
    return result


def survey(CompiledBoard board not None, Allowed allowed not None):
    """One board's FACTS, as a tuple."""
    cdef Walk walk = walked(board, allowed, TOTAL)
    result = walk.words, walk.total, walk.longest
    give_back(walk)
    return result


def survey_all(
    Trie trie not None, Geometry geometry not None, ScoreTable table not None, list tiles not None,
    const int32_t[:, ::1] boards, Allowed allowed not None,
):
    """The FACTS of each row of `boards`, which are positions in `tiles`."""
    cdef Py_ssize_t board, cell
    if boards.shape[1] != geometry.cells or not 0 <= np.min(boards) <= np.max(boards) < len(tiles):
        raise ValueError("the tiles do not fit the board")
    result = np.empty(boards.shape[0], FACTS)
    cdef Facts[::1] each = result
    cdef Buffer cell_room = Buffer()
    cdef Cell* kinds = <Cell*>room(cell_room, (len(tiles) + geometry.cells) * sizeof(Cell))
    cdef Cell* cells = kinds + len(tiles)
    for cell in range(len(tiles)):
        kinds[cell] = plain_cell(<CompiledTile?>tiles[cell])
    cdef Walk walk = set_up(<Walk>walks.take(), trie, geometry, table, allowed)
    with nogil:
        for board in range(boards.shape[0]):
            for cell in range(geometry.cells):
                cells[cell] = kinds[boards[board, cell]]
            run(walk, cells, TOTAL)
            each[board] = Facts(walk.words, walk.total, walk.longest)
    give_back(walk)
    return result
