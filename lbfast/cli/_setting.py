"""A setter's commands: arrange and generate."""

import re
from argparse import Namespace
from collections import Counter

import numpy as np

import lbfast
from lbfast import Error
from lbfast._messages import plural
from lbfast.cli._games import typed_box
from lbfast.cli._output import FAILED, OK, print_json, say
from lbfast.cli._words import excluded, load_words, max_rank, split_words, vocabulary


def arrange(args: Namespace) -> int:
    """A box is easier with a shorter chain, then with more pairs, then with more playable words."""
    if (box := typed_box(args.box)) is None:
        raise Error("give 12 letters, such as icomregnsapl")
    allowed = vocabulary(args, load_words(args))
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
    puzzle = lbfast.generate(
        words,
        length=args.length,
        max_solutions=args.max_solutions,
        seed=args.seed,
        max_rank=max_rank(args, words),
        include=split_words(args.include),
        shape=_shape(args.shape),
        playable=args.playable,
        exclude=excluded(args),
        min_length=args.min_length,
    )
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


def _shape(text: str) -> list[int]:
    if regular := re.fullmatch(r"(\d\d?)[x×](\d\d?)", text):
        return [int(regular[2])] * int(regular[1])
    if re.fullmatch(r"\d\d?(,\d\d?)+", text):
        return list(map(int, text.split(",")))
    raise Error(f"--shape must look like 4x3 or 3,3,4, not {text!r}")
