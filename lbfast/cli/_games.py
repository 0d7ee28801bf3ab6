"""Sets up the game that a command's arguments describe."""

import re
from argparse import Namespace
from collections.abc import Sequence

import lbfast
from lbfast import Box, Error, Lexicon
from lbfast.boxed import Game, Report, need_of, words_for
from lbfast.cli._output import note
from lbfast.cli._words import listed_words, split_words, vocabulary, with_ranks

USUAL_SIDES = [3, 3, 3, 3]


def unevenness(box: Box) -> str | None:
    """A warning, if the sides differ in size."""
    sizes = [str(len(side)) for side in box.sides]
    return (
        f"the sides are uneven ({', '.join(sizes)} letters); is that a typo?" if len(set(sizes)) > 1 else None
    )


def typed_box(arguments: list[str]) -> Box | None:
    if arguments != ["-"]:
        return Box(" ".join(arguments)) if arguments else None
    from lbfast._io import read_text

    return Box(re.sub(r"#.*", "", read_text("-")))


def report_for(args: Namespace, box: Box | None, played: Sequence[str] = ()) -> Report:
    return _report(args, box, _puzzle(args), played)


def _puzzle(args: Namespace) -> "lbfast.Puzzle | None":
    if args.puzzle is None and args.date:
        raise Error("--date chooses a day of an archive, so it needs --puzzle")
    return None if args.puzzle is None else lbfast.Puzzle.load(args.puzzle, args.date)


def _report(
    args: Namespace,
    box: Box | None,
    puzzle: "lbfast.Puzzle | None",
    played: Sequence[str],
    typed: Sequence[str] = (),
) -> Report:
    if puzzle is None:
        if box is None:
            raise Error("give a box, such as 'ico mre gns apl', or --puzzle FILE")
        if doubt := unevenness(box):
            note(doubt)
    elif box and not _is_same(box, puzzle.box):
        raise Error(f"the box is '{box}', but {args.puzzle} is for '{puzzle.box}'")
    elif puzzle.words is not Lexicon.default() and args.words is not None:
        raise Error("--puzzle brings its own words, so it cannot go with --words")
    box = puzzle.box if puzzle else box
    assert box is not None
    include = getattr(args, "include", None)
    words = with_ranks(args, words_for(puzzle, listed_words(args, need_of(box, (*typed, include or "")))))
    report = Report.of(Game(box, vocabulary(args, words), tuple(played), include), puzzle)
    for word in dict.fromkeys(report.game.played):
        if word not in report.game.vocabulary.lexicon:
            note(f"the played word {word!r} is not in the word list; is that a typo?")
    return report


def _is_same(a: Box, b: Box) -> bool:
    return sorted(map(sorted, a.sides)) == sorted(map(sorted, b.sides))


def box_and_chain(args: Namespace) -> tuple[Game, list[str]]:
    """`check` takes a box in one argument or a side in each, then words. --puzzle can give the box."""
    puzzle = _puzzle(args)
    given: list[str] = args.chain
    size = _box_arguments(given)
    box = (
        typed_box(given[:size]) if puzzle is None or given[0] == "-" else _box_or_none(" ".join(given[:size]))
    )
    looks_like_words = size > 1 or given[0].isalpha() or " " in given[0]
    if puzzle and not (
        box and (_is_same(box, puzzle.box) or not looks_like_words or size == len(USUAL_SIDES))
    ):
        box, size = None, 0
    if not (chain := split_words(given[size:])):
        raise Error("give the words of the chain to check")
    return _report(args, box, puzzle, (), chain).game, chain


def _box_arguments(given: list[str]) -> int:
    """How many of the first arguments are the box. Sides share no letter, while a chain uses theirs."""
    if _box_or_none(given[0]) or not given[0].isalpha():
        return 1
    if list(map(len, given[:4])) == USUAL_SIDES and _box_or_none(" ".join(given[:4])):
        return 4
    size = 1
    while size < len(given) and set(given[size].lower()).isdisjoint("".join(given[:size]).lower()):
        size += 1
    return size


def _box_or_none(text: str) -> Box | None:
    try:
        return Box(text)
    except Error:
        return None
