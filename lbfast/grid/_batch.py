"""Scores and surveys many boards at once."""

import math
import re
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
from lbfast._native import I32, I64
from lbfast.grid._solution import Solution
from lbfast.grid.board import (
    BOGGLE,
    BoardLike,
    Rules,
    as_board,
    checked_rules,
    is_compiled,
    odd_only,
    read_board,
    read_tile,
    rules_for,
)
from lbfast.grid.walk import KEPT_TILES, Allowed, compiler_for, lexicon_for, walk
from lbfast.lexicon import Lexicon, WordSource, is_turkish, missing_accents, normalise
from lbfast.parallel import map_chunks

QU = re.compile("[qQ][uU]")
ALPHABET = 26  # bytes below this are letter numbers, not characters


def score_many(
    boards: Iterable[BoardLike] | NDArray[Any],
    words: WordSource = None,
    rules: Rules | None = None,
    *,
    workers: int | None = None,
    executor: Executor | None = None,
    exclude: str | Iterable[str] = (),
    max_rank: int | None = None,
) -> I64:
    """The total of each board, worked out on `workers` threads (by default, one for each core).

    `boards` holds Boards or text, or is an array of letters shaped (boards, rows, columns), or (boards,
    cells) for squares. The `rules` are by default each board's own, or else BOGGLE. With an `executor`, large
    chunks go to it, and `workers` says how many it has.

    >>> score_many(["cats", "dogs"], ["cat", "cats", "dog"]).tolist()
    [2, 1]
    """
    options: dict[str, Any] = {
        "workers": workers,
        "executor": executor,
        "exclude": exclude,
        "max_rank": max_rank,
    }
    return survey(boards, words, rules, **options)["points"].copy()


def survey(
    boards: Iterable[BoardLike] | NDArray[Any],
    words: WordSource = None,
    rules: Rules | None = None,
    *,
    workers: int | None = None,
    executor: Executor | None = None,
    exclude: str | Iterable[str] = (),
    max_rank: int | None = None,
) -> NDArray[np.void]:
    """A structured array with a row for each board: its number of `words`, their `points`, and the letters in
    the `longest`. The arguments and the speed are those of `score_many`.

    >>> survey(["cats"], ["cat", "cats", "dog"]).tolist()
    [(2, 2, 4)]
    """
    items = _letter_array(boards) if isinstance(boards, np.ndarray) else list(iterate("boards", boards))
    lexicon = lexicon_for(words)
    job = partial(
        _survey_chunk,
        None if rules is None else checked_rules(rules),
        Allowed(lexicon, exclude, max_rank).options,
    )
    rows, strays = zip(*map_chunks(job, lexicon, items, workers, executor))
    if doubt := missing_accents(lexicon, map(str, items)):
        warn(doubt)
    if stray := next(filter(None, strays), None):
        warn(f"{stray}. Any later boards like it are not named")
    return np.concatenate(rows)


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
    plain = (
        boards.ndim == 3
        and boards.dtype.kind == "U"
        and boards.dtype.isnative
        and 0 < boards[:1].size <= MAX_CELLS
    )
    return boards if plain else list(boards.tolist())


def _survey_chunk(
    given: Rules | None, options: Any, lexicon: Lexicon, items: Any, start: int
) -> tuple[NDArray[np.void], str | None]:
    """The rows, and the first doubt about any board."""
    compiler, allowed = compiler_for(lexicon, given or BOGGLE), Allowed(lexicon, *options)
    if (
        is_compiled(given or BOGGLE)
        and (cells := items if isinstance(items, np.ndarray) else _as_cells(items)) is not None
    ):
        texts, boards = _numbered(cells)
        if all(map(read_tile, texts)) and not is_turkish("".join(texts)):
            tiles = [compiler.tile(_tile_name(text)) for text in texts]
            geometry = compiler.geometry(*cells.shape[1:])
            return walk.survey_all(compiler.trie, geometry, compiler.table, tiles, boards, allowed), None
    rows, stray = [], None
    for at, item in enumerate(items.tolist() if isinstance(items, np.ndarray) else items, start):
        with located(f"boards[{at}]"):
            board, doubts = read_board(item) if isinstance(item, str) else (as_board(item), [])
            odd_only(doubts)
            rules = rules_for(board, given, BOGGLE)
            compiler = compiler_for(lexicon, rules)
            if is_compiled(rules) and not board.swaps:
                rows.append(walk.survey(compiler.compile(board), allowed))
            else:
                found = Solution(board, lexicon, rules, options[0], options[1], board.swaps)
                rows.append((len(found), found.total, max(map(len, found), default=0)))
        causes = [doubt.message for doubt in doubts]
        causes += [f"{shown(text)} is not a tile, so it is a hole" for _, text in board.ignored]
        stray = stray or (f"boards[{at}]: {causes[0]}" if causes else None)
    return np.array(rows, walk.FACTS), stray


def _as_cells(items: list[Any]) -> NDArray[np.str_] | None:
    """The boards as (boards, rows, columns), if they are runs of letters that make squares of one size."""
    try:
        text = "".join(items)
    except TypeError:
        return None
    if not text.isalpha():
        return None
    if not text.isascii() and len(normalise(text)) != len(text):  # some letters join, or split
        return None
    sizes = set(map(len, items))
    # qu is one tile where that makes a square.
    if has_qu := any(math.isqrt(size) ** 2 != size for size in sizes):
        items = [run if math.isqrt(len(run)) ** 2 == len(run) else QU.sub("\0", run) for run in items]
        text, sizes = "".join(items), set(map(len, items))
    side = math.isqrt(len(items[0]))
    if sizes != {side * side} or side * side > MAX_CELLS:
        return None
    cells = np.frombuffer(text.encode("utf-32-le"), "<U1").reshape(-1, side, side)
    return np.where(cells == "", "qu", cells) if has_qu else cells


def _numbered(cells: NDArray[np.str_]) -> tuple[list[str], I32]:
    """The distinct texts of the cells, and each board as their numbers. Only long ones have to be sorted."""
    flat = np.ascontiguousarray(cells).ravel()
    codes = flat.view(np.uint32).reshape(len(flat), -1)
    long = np.flatnonzero(codes[:, 1:]) // max(codes.shape[1] - 1, 1)
    letters = codes[:, 0].copy()
    letters[long] = 0
    used = np.flatnonzero(np.bincount(letters))
    number_of = np.zeros(used[-1] + 1, np.int32)
    number_of[used] = np.arange(len(used))
    texts, numbers = [chr(code).strip("\0") for code in used], number_of.take(letters)
    if len(long):
        others, which = np.unique(flat[long], return_inverse=True)
        numbers[long] = which + len(texts)
        texts += others.tolist()
    return texts, numbers.reshape(len(cells), -1)


@lru_cache(KEPT_TILES)
def _tile_name(text: str) -> str:
    return str(read_tile(text) or ".")
