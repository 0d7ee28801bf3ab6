"""A setter's commands: arrange and generate."""

import re
import sys
from argparse import Namespace
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice
from pathlib import Path
from typing import Any

import numpy as np

import lbfast
from lbfast import Error
from lbfast._errors import located
from lbfast._io import name_of, read_text, write_file
from lbfast._limits import MAX_TEXT_BYTES
from lbfast._messages import plural
from lbfast.boxed import need_of_letters
from lbfast.boxed.setting import entries_in, puzzle_in, puzzle_line, puzzle_series
from lbfast.cli._games import typed_box
from lbfast.cli._output import FAILED, OK, note, print_json, say
from lbfast.cli._progress import progress_bar
from lbfast.cli._words import excluded, load_words, max_rank, split_words, vocabulary, words_in


def arrange(args: Namespace) -> int:
    """A box is easier with a shorter chain, then with more pairs, then with more playable words."""
    if (box := typed_box(args.box)) is None:
        raise Error("give 12 letters, such as icomregnsapl")
    allowed = vocabulary(args, load_words(args, need_of_letters(box.letters)))
    exclude, min_length, most = allowed.options
    table = lbfast.arrangements(box, allowed.lexicon, exclude=exclude, min_length=min_length, max_rank=most)
    solvable = table[table["length"] > 0]
    in_order = solvable[np.lexsort((-solvable["playable"], -solvable["pairs"], solvable["length"]))]
    ends = {"easiest": in_order[: args.limit].tolist(), "hardest": in_order[::-1][: args.limit].tolist()}
    lengths = dict(sorted(Counter(table["length"].tolist()).items(), key=lambda item: (not item[0], item[0])))
    if args.json:
        rows = {
            name: [dict(zip(table.dtype.names or (), row)) for row in some] for name, some in ends.items()
        }
        print_json({"lengths": lengths, **rows})
    else:
        for name, some in ends.items() if len(solvable) else ():
            say(f"{name:15}  words  pairs  playable")
            say(
                *(f"{sides}  {length:5}  {pairs:5}  {playable:8}" for sides, length, pairs, playable in some),
                "",
            )
        parts = (
            f"{n:,} with {plural(length, 'word') if length else 'no solution'}"
            for length, n in lengths.items()
        )
        say(f"{len(table):,} arrangements: {', '.join(parts)}.")
    return OK if len(solvable) else FAILED


def generate(args: Namespace) -> int:
    words = load_words(args)
    wish: dict[str, Any] = {
        "length": args.length,
        "max_solutions": args.max_solutions,
        "max_rank": max_rank(args, words),
        "include": split_words(args.include),
        "shape": _shape(args.shape),
        "playable": args.playable,
        "exclude": excluded(args),
        "min_length": args.min_length,
        "avoid": split_words(args.avoid) + _avoided(args.avoid_file),
    }
    if args.count:
        if args.svg:
            raise Error("--svg draws one box, so it cannot go with --count")
        return _write_series(
            puzzle_series(words, args.first_date, args.seed, **wish), args.count, args.output
        )
    puzzle = replace(lbfast.generate(words, seed=args.seed, **wish), date=args.first_date)
    if args.svg:
        lbfast.draw(puzzle.box).save(args.svg)
    if args.output:
        puzzle.save(args.output)
    if args.json:
        count = lbfast.count(puzzle.box, puzzle.words, min_length=args.min_length)
        playable = len(lbfast.playable(puzzle.box, puzzle.words, min_length=args.min_length))
        print_json({"box": puzzle.box.sides, "chain": puzzle.solution, "count": count, "playable": playable})
    else:
        say(str(puzzle.box), " - ".join(puzzle.solution or ()))
    return OK


def _avoided(path: str | None) -> list[str]:
    """The words of a list, or the answers of an archive."""
    if path is None:
        return []
    if Path(path).is_dir():
        puzzles = list(lbfast.Puzzle.load_all(path))
    else:
        with located(name_of(path)):
            text = read_text(path, MAX_TEXT_BYTES)
            if not re.search(r'"sides"\s*:', text):
                return words_in(text)
            puzzles = list(map(puzzle_in, entries_in(text)))
    if bare := sum(not puzzle.solution for puzzle in puzzles):
        note(f"{name_of(path)}: there is no answer to avoid in {plural(bare, 'puzzle')}")
    return [word for puzzle in puzzles for word in puzzle.solution or ()]


def _write_series(puzzles: Iterator[lbfast.Puzzle], count: int, path: str | None) -> int:
    """If they run out, or at Ctrl-C, those already made are kept."""
    first, made = puzzle_line(next(puzzles)), 1  # if there is none, the file is left alone
    stop: BaseException | None = None

    def lines() -> Iterator[bytes]:
        nonlocal made, stop
        try:
            yield first
            with progress_bar(count if path or not sys.stdout.isatty() else made, made) as advance:
                for line in map(puzzle_line, islice(puzzles, count - 1)):
                    made += 1
                    yield line
                    advance(made, f"{made:,} of {count:,} puzzles")
        except (Error, KeyboardInterrupt) as cause:
            stop = cause

    if path:
        write_file(path, lines())
    else:
        sys.stdout.buffer.writelines(lines())
    if stop:
        note(f"stopped early, and kept {made:,} of {count:,} puzzles: {str(stop) or 'it was interrupted'}")
    if isinstance(stop, KeyboardInterrupt):
        raise stop
    return FAILED if stop else OK


def _shape(text: str) -> list[int]:
    if regular := re.fullmatch(r"(\d\d?)[x×](\d\d?)", text):
        return [int(regular[2])] * int(regular[1])
    if re.fullmatch(r"\d\d?(,\d\d?)+", text):
        return list(map(int, text.split(",")))
    raise Error(f"--shape must look like 4x3 or 3,3,4, not {text!r}")
