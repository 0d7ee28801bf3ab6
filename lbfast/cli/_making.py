"""`lbfast grid --generate`."""

import re
from argparse import Namespace
from typing import Any

from lbfast import Error, Lexicon
from lbfast._messages import report
from lbfast.cli._output import note
from lbfast.cli._progress import slow_work
from lbfast.cli._words import split_words
from lbfast.grid import Board, Rules, best_board, generate


def time_limit(args: Namespace) -> dict[str, Any]:
    return {} if args.time_limit is None else {"time_limit": args.time_limit}


def made_board(args: Namespace, lexicon: Lexicon, rules: Rules, limits: dict[str, Any]) -> tuple[Board, bool]:
    """The board, and whether Ctrl-C cut the search for it short."""
    if not (size := re.fullmatch(r"([0-9]{1,4})[x×]([0-9]{1,4})", args.shape or "4x4")):
        raise Error(f"--shape must look like 4x4, not {args.shape!r}")
    wish = {"shape": (int(size[1]), int(size[2])), "include": split_words(args.include), "seed": args.seed}
    wish |= time_limit(args) | limits
    if args.best:
        if args.word_count or args.every_tile:
            raise Error("--best cannot go with --word-count or --every-tile")
        return _best_board(args, lexicon, rules, wish)
    if args.target:
        raise Error("--target needs --best; for a number of words, use --word-count")
    with slow_work("making a board", "searching"):
        return generate(lexicon, rules, word_count=args.word_count, every_tile=args.every_tile, **wish), False


def _best_board(args: Namespace, lexicon: Lexicon, rules: Rules, wish: dict[str, Any]) -> tuple[Board, bool]:
    boards: list[Board] = []

    def keep(board: Board, score: int) -> None:
        boards[:] = [board]
        rows = " ".join("".join(row.split()) for row in str(board).splitlines())
        report(f"{score:,} {args.best}, {rows}")

    workers = 1 if args.target and args.seed is not None else None  # so that the seed repeats
    try:
        with slow_work("best so far", "none"):
            best_board(
                lexicon, rules, by=args.best, target=args.target, workers=workers, on_best=keep, **wish
            )
    except KeyboardInterrupt:
        if not boards:
            raise
        note("the search was stopped; this is its best board so far")
        return boards[0], True
    return boards[0], False
