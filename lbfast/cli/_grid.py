"""`lbfast grid`."""

from argparse import Namespace
from dataclasses import replace
from typing import Any

import lbfast
from lbfast import Error, views
from lbfast._io import write_file
from lbfast._limits import MAX_CELLS
from lbfast._messages import plural
from lbfast.cli._making import made_board, time_limit
from lbfast.cli._output import FAILED, OK, note, print_json, print_lines
from lbfast.cli._words import excluded, load_words, max_rank
from lbfast.grid import Board, CellPath, Rules, Scoring, Solution, Tour, solve
from lbfast.grid.board import GAMES, as_csv, game_of, need_of
from lbfast.views import Line, columns, grid_lines, swap_labels, totals

USUAL_GAME, WORDAMENT_BONUS = "wordament", 5


def grid(args: Namespace) -> int:
    given = _given_board(args)
    if args.swaps is None:
        args.swaps = given.swaps if given else 0
    game = args.rules or (game_of(given) if given else None)
    rules = _rules(args, GAMES[game or USUAL_GAME])
    lexicon = load_words(args, need_of(given, rules, min(args.swaps, MAX_CELLS)) if given else None)
    limits: dict[str, Any] = {"exclude": excluded(args), "max_rank": max_rank(args, lexicon)}
    board, was_interrupted = (given, False) if given else made_board(args, lexicon, rules, limits)
    status = _show(args, game, solve(board, lexicon, rules, swaps=args.swaps, **limits))
    if was_interrupted:
        raise KeyboardInterrupt
    return status


def _show(args: Namespace, game: str | None, solution: Solution) -> int:
    board = solution.board
    order: Any = (args.order or ("tour" if args.tour else "points")).replace("-", "_")
    tour = solution.tour(**time_limit(args)) if args.tour or order == "tour" else None
    toured = (
        {word: step.path for step in tour.steps for word in step.words} if tour and order == "tour" else {}
    )
    position = {word: nth for nth, word in enumerate(toured)}
    by = (lambda found: position[found.word]) if order == "tour" else order
    words = solution.sorted(by, group=args.group, reverse=args.reverse)
    listed = {word: toured.get(word) or solution[word].path for word in words[: args.limit]}

    if args.output:
        write_file(
            args.output, [as_csv(board, game or (USUAL_GAME if args.swaps else None), args.swaps).encode()]
        )
        if args.bonus or args.min_length:
            note("a board's file does not keep --bonus or --min-length; give them again with it")
    if args.svg:
        lbfast.draw(solution, list(listed)[:1]).save(args.svg)
    if args.html:
        _write_page(args, game or USUAL_GAME, solution, tour, order)
    if args.json:
        print_json(views.grid_json(solution, listed, tour, bool(args.swaps)))
    else:
        print_lines(_lines(solution, listed, tour))
    return OK if solution else FAILED


def _given_board(args: Namespace) -> Board | None:
    """The board, unless one is to be made."""
    if bool(args.board) + (args.file is not None) + args.generate != 1:
        raise Error("give either a board, such as 'pers latg sine ters', or --file FILE, or --generate")
    if args.generate:
        return None
    for name in ("best", "shape", "word_count", "include", "every_tile", "target", "seed"):
        if getattr(args, name) or (name == "seed" and args.seed == 0):
            raise Error(f"--{name.replace('_', '-')} needs --generate")
    if args.file is not None or args.board == ["-"]:
        return Board.load("-" if args.file is None else args.file)
    rows_apart = any(" " in argument or "," in argument.strip(",") for argument in args.board)
    return Board.parse(("\n" if rows_apart else " ").join(args.board))


def _rules(args: Namespace, game: Rules) -> Rules:
    rules = replace(game, min_length=args.min_length or game.min_length)
    if args.bonus and isinstance(rules.scoring, Scoring):
        return replace(rules, scoring=replace(rules.scoring, bonus=WORDAMENT_BONUS))
    return rules


def _write_page(args: Namespace, game: str, solution: Solution, tour: Tour | None, order: str) -> None:
    """With swaps, the page has no tour and only the best path of each word."""
    try:
        tour = None if args.swaps else tour or solution.tour(**time_limit(args))
    except ImportError as error:
        note(f"the page has no tour, because {error}")
    changes = [
        args.swaps and plural(args.swaps, "swap"),
        args.bonus and f"a bonus of {WORDAMENT_BONUS}",
        args.min_length and f"words from {plural(args.min_length, 'letter')}",
    ]
    setup = {
        "rules": ", ".join([f"{game.replace('-', ' ').title()} rules", *filter(None, changes)]),
        "solved": views.grid_data(solution, solution.sorted(), bool(args.swaps)),
        "paths": {}
        if args.swaps
        else {word: views.word_data(solution, found) for word, found in solution.items()},
        "tour": tour and views.tour_data(solution, tour),
        "choices": {"order": order, "group": args.group or "", "reverse": args.reverse},
    }
    write_file(args.html, [views.grid_page(setup).encode()])


def _lines(solution: Solution, listed: dict[str, CellPath], tour: Tour | None) -> list[Line]:
    first = next(iter(listed), "")
    lines = [*grid_lines(solution, listed.get(first, ()), solution[first].swaps if first else {}), []]
    wide = max(map(columns, listed), default=0)
    digits = max((len(str(solution[word].points)) for word in listed), default=0)
    for word, path in listed.items():
        points = f"{' ' * (wide - columns(word))}  {solution[word].points:{digits}}  "
        swaps = ", ".join(
            f"{cell} to {label}" for cell, label in swap_labels(solution, solution[word].swaps).items()
        )
        lines.append(
            [
                (word, "bold"),
                (points, ""),
                (" ".join(map(str, path)), "dim"),
                (swaps and f"  swap {swaps}", ""),
            ]
        )
    if listed:
        lines.append([])
    lines.append([(totals(solution), "bold")])
    if tour:
        quality = "the shortest" if tour.optimal else "the best found in the time"
        lines.append(
            [(f"Tour: {plural(len(tour.steps), 'trace')}, {tour.length:.2f} tiles long ({quality})", "")]
        )
    return lines
