"""A setter's commands: arrange and generate."""

import re
import sys
from argparse import Namespace
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from pathlib import Path
from typing import NamedTuple

import numpy as np

import lbfast
from lbfast import Error
from lbfast._errors import located
from lbfast._io import GrowingFile, name_of, read_text
from lbfast._limits import MAX_TEXT_BYTES
from lbfast._messages import plural
from lbfast.boxed import Vocabulary, need_of_letters
from lbfast.boxed.setting import BANNED, Setter, entries_in, puzzle_in, puzzle_line, puzzle_series
from lbfast.cli._games import typed_box
from lbfast.cli._output import FAILED, OK, note, print_json, say
from lbfast.cli._progress import progress_bar
from lbfast.cli._words import excluded, load_words, max_rank, split_words, vocabulary, words_in


class Defaults(NamedTuple):
    """For a puzzle, where no option says otherwise."""

    length: int = 2
    shape: Sequence[int] = (3, 3, 3, 3)
    min_length: int = 3


class Avoided(NamedTuple):
    words: list[str]
    puzzles: list[lbfast.Puzzle]  # if --avoid-file is an archive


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
        if len(solvable):
            for name, some in ends.items():
                _print_boxes(name, some)
        parts = (
            f"{n:,} with {plural(length, 'word') if length else 'no solution'}"
            for length, n in lengths.items()
        )
        say(f"{len(table):,} arrangements: {', '.join(parts)}.")
    return OK if len(solvable) else FAILED


def _print_boxes(title: str, rows: list[tuple[str, int, int, int]]) -> None:
    say(f"{title:15}  words  pairs  playable")
    say(*(f"{sides}  {length:5}  {pairs:5}  {playable:8}" for sides, length, pairs, playable in rows), "")


def generate(args: Namespace) -> int:
    setter = setter_for(args, load_words(args), Defaults(), excluded(args), to_avoid(args))
    puzzles = puzzle_series(setter, args.first_date, args.par)
    if args.count:
        if args.svg:
            raise Error("--svg draws one box, so it cannot go with --count")
        return _write_series(puzzles, args.count, args.output, sorted(setter.vocabulary.exclude))
    puzzle = next(puzzles)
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


def setter_for(
    args: Namespace, words: lbfast.Lexicon, defaults: Defaults, banned: Iterable[str], avoided: Avoided
) -> Setter:
    setter = Setter(
        Vocabulary(words, banned, args.min_length or defaults.min_length),
        seed=args.seed,
        length=args.length or defaults.length,
        max_solutions=args.max_solutions,
        playable=args.playable,
        shape=_shape(args.shape) if args.shape else defaults.shape,
        include=split_words(args.include),
        avoid=avoided.words,
        max_rank=max_rank(args, words),
    )
    for puzzle in avoided.puzzles:
        setter.remember(puzzle)
    return setter


def to_avoid(args: Namespace) -> Avoided:
    words, path = split_words(args.avoid), args.avoid_file
    if path is None:
        return Avoided(words, [])
    if Path(path).is_dir():
        puzzles = list(lbfast.Puzzle.load_all(path))
    else:
        with located(name_of(path)):
            text = read_text(path, MAX_TEXT_BYTES)
            if not re.search(r'"sides"\s*:', text):
                return Avoided(words + words_in(text), [])
            puzzles = list(map(puzzle_in, entries_in(text)))
    if bare := sum(not puzzle.solution for puzzle in puzzles):
        note(f"{name_of(path)}: there is no answer to avoid in {plural(bare, 'puzzle')}")
    return Avoided(words + [word for puzzle in puzzles for word in puzzle.solution or ()], puzzles)


def _write_series(puzzles: Iterator[lbfast.Puzzle], count: int, path: str | None, banned: list[str]) -> int:
    """However it stops, those already made are kept. The first records `banned`, for days added later."""
    file = GrowingFile(path)

    def lines() -> Iterator[bytes]:
        with progress_bar(count if path or not sys.stdout.isatty() else 0) as advance:
            for made, puzzle in enumerate(islice(puzzles, count), 1):
                yield puzzle_line(puzzle, {BANNED: banned} if banned and made == 1 else None)
                advance(made, f"{made:,} of {count:,} puzzles")

    try:
        file.fill(lines())
    except (Error, KeyboardInterrupt, OSError, MemoryError) as stop:
        if not file.lines or isinstance(stop, BrokenPipeError):
            raise
        place = f" in {file.place}" if path else ""
        stopped = f"stopped early, and kept {file.lines:,} of {count:,} puzzles{place}"
        if isinstance(stop, Error):
            note(f"{stopped}: {stop}")
            return FAILED
        note(stopped)
        raise
    return OK


def _shape(text: str) -> list[int]:
    if regular := re.fullmatch(r"(\d\d?)[x×](\d\d?)", text):
        return [int(regular[2])] * int(regular[1])
    if re.fullmatch(r"\d\d?(,\d\d?)+", text):
        return list(map(int, text.split(",")))
    raise Error(f"--shape must look like 4x3 or 3,3,4, not {text!r}")
