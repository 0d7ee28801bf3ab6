"""The commands about one box: solve, check, hint, count and generate."""

import json
import re
import sys
from argparse import Namespace
from collections.abc import Iterable
from dataclasses import asdict
from itertools import chain as joined
from itertools import islice
from typing import Any

import lbfast
from lbfast import Box, Error, Puzzle
from lbfast._errors import plural
from lbfast.boxed._game import Game, Prefer, Vocabulary
from lbfast.boxed._rules import Chain
from lbfast.cli._output import FAILED, OK, note, print_json, print_lines
from lbfast.cli._words import common_rank, load_words, max_rank, split_words
from lbfast.views._style import word_colour
from lbfast.views._terminal import Line, box_lines

SHOWN_CHAINS = 5


def word_options(args: Namespace, lexicon: lbfast.Lexicon) -> dict[str, Any]:
    """The keywords that say which words may be played."""
    return {
        "exclude": split_words(args.exclude),
        "min_length": args.min_length,
        "max_rank": max_rank(args, lexicon),
    }


def preferred(args: Namespace) -> Prefer:
    return None if args.prefer == "none" else args.prefer


def unevenness(box: Box) -> str | None:
    """A warning, if the sides differ in size."""
    sizes = [str(len(side)) for side in box.sides]
    return (
        f"the sides are uneven ({', '.join(sizes)} letters); is that a typo?" if len(set(sizes)) > 1 else None
    )


def _box_text(arguments: list[str]) -> str:
    if arguments != ["-"]:
        return " ".join(arguments)
    from lbfast._text import read_text

    return re.sub(r"(?m)^#.*", "", read_text("-"))


def _puzzle(args: Namespace) -> Puzzle:
    """The box and the words, from the arguments or from --puzzle."""
    box = Box(_box_text(args.box)) if args.box else None
    if args.puzzle is None:
        if box is None:
            raise Error("give a box, such as 'ico mre gns apl', or --puzzle FILE")
        if doubt := unevenness(box):
            note(doubt)
        return Puzzle(box, load_words(args))
    if args.words is not None:
        raise Error("--puzzle brings its own words, so it cannot go with --words")
    puzzle = Puzzle.load(args.puzzle)
    if box and sorted(map(sorted, box.sides)) != sorted(map(sorted, puzzle.box.sides)):
        raise Error(f"the box is '{box}', but {args.puzzle} is for '{puzzle.box}'")
    return puzzle


def solve(args: Namespace) -> int:
    puzzle, played = _puzzle(args), split_words(args.played)
    box, words, options = puzzle.box, puzzle.words, word_options(args, puzzle.words)
    stream = lbfast.solutions(
        box, words, max_words=args.max_words, prefer=preferred(args), played=played, lean=args.lean, **options
    )
    game = Game(box, Vocabulary(words, **options), played)
    best = next(stream, None)
    if args.svg:
        lbfast.draw(box, best).save(args.svg)
    limit = args.limit or (None if args.all else SHOWN_CHAINS)
    chains = islice(joined([best] if best else [], stream), limit)
    marks = _Marks(puzzle)
    reason = None if best else _reason(game, args.max_words)

    if args.json:
        total = game.count(args.max_words)
        facts = {"box": box.sides, "chain": best, "count": total, "rare": marks.rare(best or ())}
        _print_with_chains({**facts, "official": puzzle.solution, "reason": reason}, chains)
    elif best is None:
        note(f"no solution: {reason}")
    elif args.all:
        print_lines(map(marks.line, chains))
    else:
        if sys.stdout.isatty():
            print_lines([*box_lines(box, best), []])
        shown, total = list(chains), game.count(args.max_words)
        print_lines(map(marks.line, shown))
        size = f"up to {plural(args.max_words, 'word')}" if args.max_words else plural(len(best), "word")
        footer = [f"{len(shown):,} of {plural(total, 'chain')} of {size}."]
        if any(map(marks.rare, shown)):
            footer.append("* marks a rare word.")
        if puzzle.solution and puzzle.solution not in shown:
            footer.append(f"The official answer is {' - '.join(puzzle.solution)}.")
        print_lines([[(" ".join(footer), "dim")]])
    return OK if best else FAILED


class _Marks:
    """Marks rare words and the official answer."""

    def __init__(self, puzzle: Puzzle) -> None:
        self.words, self.official, self.common = puzzle.words, puzzle.solution, common_rank(puzzle.words)

    def rare(self, chain: Chain) -> list[str]:
        return [word for word in chain if (self.words.rank(word) or 0) > self.common]

    def line(self, chain: Chain) -> Line:
        rare, line = self.rare(chain), []
        for nth, word in enumerate(chain):
            line += [(" - " if nth else "", "dim"), (word + "*" * (word in rare), word_colour(nth))]
        return [*line, ("  (official)", "bold")] if chain == self.official else line


def _reason(game: Game, max_words: int | None) -> str:
    if max_words and (shortest := game.solve(None)):
        return f"it takes {plural(len(shortest), 'word')}, and --max-words is {max_words}"
    return game.obstacle()


def _print_with_chains(facts: dict[str, Any], chains: Iterable[Chain]) -> None:
    """One JSON object, whose "chains" are written as they come."""
    sys.stdout.write(json.dumps(facts)[:-1] + ', "chains": [')
    sys.stdout.writelines(", " * (nth > 0) + json.dumps(chain) for nth, chain in enumerate(chains))
    sys.stdout.write("]}\n")


def check(args: Namespace) -> int:
    puzzle, chain = _puzzle(args), split_words(args.chain)
    options = word_options(args, puzzle.words)
    verdict = lbfast.check(puzzle.box, chain, puzzle.words, **options)
    if args.json:
        print_json(asdict(verdict))
    elif not verdict:
        print("Not valid:", *(f"  {problem}" for problem in verdict.problems), sep="\n")
    elif verdict.minimal:
        print(f"Valid and minimal: {plural(len(chain), 'word')}.")
    else:
        fewest = len(lbfast.solve(puzzle.box, puzzle.words, **options) or ())
        print(f"Valid but not minimal: {len(chain)} words, where {fewest} would do.")
    return OK if verdict else FAILED


def hint(args: Namespace) -> int:
    puzzle = _puzzle(args)
    options = {"played": split_words(args.played), **word_options(args, puzzle.words)}
    hints = lbfast.hints(puzzle.box, puzzle.words, **options)
    if args.json:
        print_json({"hints": hints[: args.level]})
    else:
        print(*hints[: args.level], sep="\n")
        if args.level < len(hints):
            note(f"for more, use --level {args.level + 1}")
    return OK if lbfast.solve(puzzle.box, puzzle.words, **options) else FAILED


def count(args: Namespace) -> int:
    puzzle = _puzzle(args)
    game = Game(
        puzzle.box, Vocabulary(puzzle.words, **word_options(args, puzzle.words)), split_words(args.played)
    )
    total = game.count(args.max_words)
    if args.json:
        print_json({"count": total})
    else:
        print(total)
    if not total:
        note(f"no solution: {_reason(game, args.max_words)}")
    return OK if total else FAILED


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
    )
    if args.svg:
        lbfast.draw(puzzle.box).save(args.svg)
    if args.json:
        print_json(
            {"box": puzzle.box.sides, "chain": puzzle.solution, "count": lbfast.count(puzzle.box, words)}
        )
    else:
        print(puzzle.box, " - ".join(puzzle.solution or ()), sep="\n")
    return OK


def _shape(text: str) -> list[int]:
    if regular := re.fullmatch(r"(\d\d?)[x×](\d\d?)", text):
        return [int(regular[2])] * int(regular[1])
    if re.fullmatch(r"\d\d?(,\d\d?)+", text):
        return list(map(int, text.split(",")))
    raise Error(f"--shape must look like 4x3 or 3,3,4, not {text!r}")
