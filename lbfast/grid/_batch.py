"""Scores many boards at once."""

from __future__ import annotations

import math
from collections import defaultdict
from collections.abc import Iterable
from functools import partial
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from lbfast._arrays import I64, U32
from lbfast._errors import Error, iterate, located
from lbfast._limits import MAX_CELLS
from lbfast._parallel import map_chunks
from lbfast.grid._board import Board, as_board
from lbfast.grid._engine import Engine, engine_for
from lbfast.grid._rules import BOGGLE, Rules
from lbfast.grid._solution import Solution
from lbfast.grid._tiles import read_tile
from lbfast.lexicon._lexicon import Lexicon, WordSource, as_lexicon
from lbfast.lexicon._spelling import normalise

if TYPE_CHECKING:
    from concurrent.futures import Executor


def score_many(
    boards: Iterable[Board | str] | NDArray[Any],
    words: WordSource = None,
    rules: Rules = BOGGLE,
    *,
    workers: int | None = None,
    executor: Executor | None = None,
) -> I64:
    """The total of each board, worked out on `workers` threads (by default, one for each core).

    `boards` holds Boards or text, or is an array of letters shaped (boards, rows, columns), or (boards,
    cells) for squares. With an `executor`, large chunks go to it, and `workers` says how many it has.

    >>> score_many(["cats", "dogs"], ["cat", "cats", "dog"]).tolist()
    [2, 1]
    """
    items = _letter_array(boards) if isinstance(boards, np.ndarray) else list(iterate("boards", boards))
    return np.concatenate(
        map_chunks(partial(_score_chunk, as_lexicon(words), rules), items, workers, executor)
    )


def _letter_array(boards: NDArray[Any]) -> NDArray[Any] | list[Any]:
    """Strings shaped (boards, rows, columns); or a list, if the array holds whole boards."""
    if boards.dtype == np.uint8:
        boards = boards.view("S1")
    if boards.dtype.kind not in "SUO" or not 1 <= boards.ndim <= 3:
        raise Error(
            f"an array of boards must hold letters in 1 to 3 dimensions, not {boards.dtype} in {boards.ndim}"
        )
    if boards.dtype.kind == "S":
        try:
            boards = (
                boards.view(np.uint8).astype(np.uint32).view("U1")
                if boards.itemsize == 1
                else boards.astype(str)
            )
        except UnicodeError:
            raise Error("an array of bytes must hold ASCII letters") from None
    if boards.ndim == 2:
        side = math.isqrt(boards.shape[1])
        if side * side != boards.shape[1]:
            raise Error(
                f"{boards.shape[1]} tiles do not make a square; shape the array (boards, rows, columns)"
            )
        boards = boards.reshape(len(boards), side, side)
    plain = boards.ndim == 3 and boards.dtype == np.dtype("U1") and 0 < boards[:1].size <= MAX_CELLS
    return boards if plain else list(boards.tolist())


def _score_chunk(lexicon: Lexicon, rules: Rules, items: Any, start: int) -> I64:
    engine = engine_for(lexicon, rules)
    if engine.compiled and (letters := _code_points(items)) is not None:
        return _score_letters(engine, letters)
    boards = []
    for at, item in enumerate(items, start):
        with located(f"boards[{at}]"):
            boards.append(as_board(item))
    if engine.compiled:
        return _score_boards(engine, boards)
    return np.array([Solution(board, lexicon, rules).total for board in boards], np.int64)


def _code_points(items: Any) -> U32 | None:
    """The boards as (boards, rows, columns), if they are an array or square runs of letters of one size."""
    if isinstance(items, np.ndarray):
        return np.ascontiguousarray(items).view(np.uint32)
    try:
        text = "".join(items)
    except TypeError:
        return None
    side = math.isqrt(len(items[0])) if items else 0
    if not text.isalpha() or set(map(len, items)) != {side * side} or side * side > MAX_CELLS:
        return None
    if not text.isascii() and len(normalise(text)) != len(text):  # some letters join, or split
        return None
    return np.frombuffer(text.encode("utf-32-le"), "<u4").reshape(-1, side, side)


def _score_letters(engine: Engine, letters: U32) -> I64:
    count, height, width = letters.shape
    used = np.flatnonzero(np.bincount(letters.ravel()))
    piece_of = np.zeros(used[-1] + 1, np.int32)
    piece_of[used] = np.arange(len(used))
    pieces = [engine[str(read_tile(chr(code)) or ".")] for code in used.tolist()]
    shape = engine.geometry(height, width)
    return engine.walker.score(shape, engine.scale, pieces, piece_of.take(letters).reshape(count, -1), None)


def _score_boards(engine: Engine, boards: list[Board]) -> I64:
    totals = np.zeros(len(boards), np.int64)
    by_size = defaultdict(list)
    for at, board in enumerate(boards):
        by_size[board.height, board.width].append(at)
    for size, places in by_size.items():
        piece_of: dict[str, int] = {}
        tiles = [[piece_of.setdefault(name, len(piece_of)) for name in boards[at]._names] for at in places]
        values = [[-1 if value is None else value for value in boards[at]._values] for at in places]
        totals[places] = engine.walker.score(
            engine.geometry(*size),
            engine.scale,
            [engine[name] for name in piece_of],
            np.array(tiles, np.int32),
            np.array(values, np.int32),
        )
    return totals
