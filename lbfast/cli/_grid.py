"""`lbfast grid`."""

from argparse import Namespace
from dataclasses import asdict, replace
from typing import Any

import numpy as np

import lbfast
from lbfast import Error, Lexicon
from lbfast._errors import plural, shown
from lbfast._files import write_atomically
from lbfast.cli._output import FAILED, OK, note, print_json, print_lines
from lbfast.cli._words import load_words, max_rank
from lbfast.grid import BOGGLE, WORDAMENT, Board, Rules, Scoring, Solution, Tour, solve
from lbfast.grid._paths import Path
from lbfast.grid._solution import arranged
from lbfast.views._labels import totals
from lbfast.views._style import columns
from lbfast.views._terminal import Line, grid_lines

WORDAMENT_BONUS = 5


def grid(args: Namespace) -> int:
    board = _board(args)
    for cell, text in board.ignored:
        row, column = divmod(cell, board.width)
        note(f"row {row + 1}, column {column + 1}: {shown(text)} is not a tile, so it is a hole")
    solution = solve(board, _lexicon(args), _rules(args))
    order: Any = (args.order or ("tour" if args.tour else "points")).replace("-", "_")
    tour = solution.tour(time_limit=args.time_limit) if args.tour or order == "tour" else None
    if tour and order == "tour":
        paths = {word: step.path for step in tour.steps for word in step.words}
        words = arranged([solution[word] for word in paths], args.group, args.reverse)
    else:
        paths, words = {}, solution.sorted(order, group=args.group, reverse=args.reverse)
    listed = {word: paths.get(word) or solution[word].path for word in words[: args.limit]}

    if args.svg:
        lbfast.draw(solution, words[:1]).save(args.svg)
    if args.html:
        _write_page(args, solution, tour, order)
    if args.json:
        _print_json(solution, listed, tour)
    else:
        print_lines(_lines(solution, listed, tour))
    return OK if solution else FAILED


def _board(args: Namespace) -> Board:
    if bool(args.board) == (args.file is not None):
        raise Error("give either a board, such as 'pers latg sine ters', or --file FILE")
    if args.file is not None or args.board == ["-"]:
        return Board.load("-" if args.file is None else args.file)
    rows_apart = any(" " in argument or "," in argument.strip(",") for argument in args.board)
    return Board.parse(("\n" if rows_apart else " ").join(args.board))


def _lexicon(args: Namespace) -> Lexicon:
    lexicon = load_words(args)
    if (most := max_rank(args, lexicon)) is None:
        return lexicon
    return lexicon._subset(np.less_equal(lexicon.ranks, min(most, lexicon.ranks.max())))


def _rules(args: Namespace) -> Rules:
    rules = replace(BOGGLE if args.rules == "boggle" else WORDAMENT, min_length=args.min_length)
    if args.bonus and isinstance(rules.scoring, Scoring):
        return replace(rules, scoring=replace(rules.scoring, bonus=WORDAMENT_BONUS))
    return rules


def _write_page(args: Namespace, solution: Solution, tour: Tour | None, order: str) -> None:
    from lbfast.views._explorer import explorer_page

    try:
        tour = tour or solution.tour(time_limit=args.time_limit)
    except ImportError as error:
        note(f"the page has no tour, because {error}")
    write_atomically(args.html, [explorer_page(solution, tour, order).encode()])


def _print_json(solution: Solution, listed: dict[str, Path], tour: Tour | None) -> None:
    board = solution.board
    print_json(
        {
            "board": board._in_rows([str(tile) for tile in solution.tiles]),
            "values": board._in_rows([tile.value for tile in solution.tiles]),
            "ignored": [{"cell": cell, "text": text} for cell, text in board.ignored],
            "total": solution.total,
            "count": len(solution),
            "words": [
                {"word": word, "points": solution[word].points, "path": path} for word, path in listed.items()
            ],
            "tour": asdict(tour) if tour else None,
        }
    )


def _lines(solution: Solution, listed: dict[str, Path], tour: Tour | None) -> list[Line]:
    lines = [*grid_lines(solution, next(iter(listed.values()), ())), []]
    wide = max(map(columns, listed), default=0)
    digits = max((len(str(solution[word].points)) for word in listed), default=0)
    for word, path in listed.items():
        points = f"{' ' * (wide - columns(word))}  {solution[word].points:{digits}}  "
        lines.append([(word, "bold"), (points, ""), (" ".join(map(str, path)), "dim")])
    lines += [[]] * bool(listed) + [[(totals(solution), "bold")]]
    if tour:
        quality = "the shortest" if tour.optimal else "the best found in the time"
        lines.append(
            [(f"Tour: {plural(len(tour.steps), 'trace')}, {tour.length:.2f} tiles long ({quality})", "")]
        )
    return lines
