"""Scores many boards at once."""

import math
from collections.abc import Iterable
from concurrent.futures import Executor
from functools import lru_cache, partial
from typing import Any

import numpy as np
from numpy.typing import NDArray

from lbfast._arguments import iterate
from lbfast._errors import Error, located
from lbfast._limits import MAX_CELLS
from lbfast._messages import shown, warn
from lbfast._native import I64, U32
from lbfast.grid._solution import Solution
from lbfast.grid.board import BOGGLE, BoardLike, Rules, as_board, read_tile
from lbfast.grid.walk import KEPT_TILES, Compiler, checked_rules, compiler_for, lexicon_for, walk
from lbfast.lexicon import Lexicon, WordSource, is_turkish, map_chunks, normalise

ALPHABET = 26  # bytes below this are letter numbers, not characters


def score_many(
    boards: Iterable[BoardLike] | NDArray[Any],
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
    lexicon = lexicon_for(words)
    totals, strays = zip(
        *map_chunks(partial(_score_chunk, checked_rules(rules)), lexicon, items, workers, executor)
    )
    if stray := next(filter(None, strays), None):
        warn(f"{stray} is not a tile, so it and any others like it were played as holes")
    return np.concatenate(totals)


def _letter_array(boards: NDArray[Any]) -> NDArray[Any] | list[Any]:
    """Strings shaped (boards, rows, columns); or a list, if the array holds whole boards."""
    if boards.dtype == np.uint8:
        if boards.size and 0 < boards.max() <= ALPHABET:
            raise Error("the array holds letter numbers, not letters; add ord('a') to codes from 0 to 25")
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
    holds_rows = boards.ndim == 2 and boards.size and all(len(str(text)) > 1 for text in boards[0])
    if boards.ndim == 2 and not holds_rows:
        side = math.isqrt(boards.shape[1])
        if side * side != boards.shape[1]:
            raise Error(
                f"{boards.shape[1]} tiles do not make a square; shape the array (boards, rows, columns)"
            )
        boards = boards.reshape(len(boards), side, side)
    plain = boards.ndim == 3 and boards.dtype == np.dtype("U1") and 0 < boards[:1].size <= MAX_CELLS
    return boards if plain else list(boards.tolist())


def _score_chunk(rules: Rules, lexicon: Lexicon, items: Any, start: int) -> tuple[I64, str | None]:
    """The totals, and the first thing in any board that is not a tile."""
    compiler = compiler_for(lexicon, rules)
    if compiler.scores and (letters := _code_points(items)) is not None:
        used = "".join(map(chr, np.flatnonzero(np.bincount(letters.ravel()))))
        if all(map(read_tile, used.replace("\0", "."))) and not is_turkish(used):
            return _score_letters(compiler, letters, used), None
    totals, stray = [], None
    for at, item in enumerate(items.tolist() if isinstance(items, np.ndarray) else items, start):
        with located(f"boards[{at}]"):
            board = as_board(item)
            if compiler.scores:
                totals.append(walk.total(compiler.trie, compiler.compile(board)))
            else:
                totals.append(Solution(board, lexicon, rules).total)
        if board.ignored and not stray:
            stray = f"boards[{at}]: {shown(board.ignored[0][1])}"
    return np.array(totals, np.int64), stray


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


@lru_cache(KEPT_TILES)
def _tile_name(letter: str) -> str:
    return str(read_tile(letter) or ".")


def _score_letters(compiler: Compiler, letters: U32, used: str) -> I64:
    count, height, width = letters.shape
    tile_of = np.zeros(ord(used[-1]) + 1, np.int32)
    tile_of[list(map(ord, used))] = np.arange(len(used))
    tiles = [compiler[name] for name in map(_tile_name, used)]
    boards = tile_of.take(letters).reshape(count, -1)
    return walk.totals(compiler.trie, compiler.geometry(height, width), compiler.table, tiles, boards)
