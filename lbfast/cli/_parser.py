"""Every command, and its own options."""

import argparse
import re
import sys
from collections.abc import Sequence
from typing import Any, NoReturn

from lbfast import __version__
from lbfast._errors import Error
from lbfast.cli._options import (
    Once,
    add_box,
    add_exclusions,
    add_file,
    add_flag,
    add_game,
    add_max_words,
    add_number,
    add_prefer,
    add_reading,
    add_some_words,
    add_value,
    add_vocabulary,
    add_words,
    calendar_date,
    number_range,
)

GRID_RULES = ("wordament", "boggle", "big-boggle", "super-big-boggle", "ruzzle", "word-hunt", "spellcast")
GRID_ORDERS = (
    "points", "alphabet", "length", "shortest", "distance", "points-per-letter", "points-per-distance",
    "tour",
)  # fmt: skip


class Parser(argparse.ArgumentParser):
    """Refuses in one line. Options cannot be shortened, so a new one never breaks a script."""

    def __init__(self, **options: Any) -> None:
        options.update(formatter_class=argparse.RawDescriptionHelpFormatter, allow_abbrev=False)
        super().__init__(**options)

    def error(self, message: str) -> NoReturn:
        raise Error(f"{message} (see {self.prog} --help)")


def parse_arguments(argv: Sequence[str] | None) -> argparse.Namespace:
    argv = sys.argv[1:] if argv is None else argv
    parser = Parser(
        prog="lbfast",
        description="Solve Letter Boxed, Wordament and Boggle.",
        epilog="example:\n  lbfast solve ico mre gns apl",
    )
    parser.add_argument("--version", action="version", version=f"lbfast {__version__}")
    commands = parser.add_subparsers(metavar="COMMAND", required=True)
    named = [word for word in argv[:1] if word in COMMANDS]  # the others would only slow the start
    for name in named or COMMANDS:
        add_options, run, summary, example = COMMANDS[name]
        described, shown = f"{summary[0].upper()}{summary[1:]}.", f"example:\n  lbfast {name} {example}"
        command = commands.add_parser(name, help=summary, description=described, epilog=shown)
        command.set_defaults(run=run)
        if name not in ("bench", "serve"):
            add_flag(command, "--json", "print JSON")
        add_options(command)
        command.usage = _short_usage(command)
    args, extra = parser.parse_known_args(argv)
    if extra and (not hasattr(args, "chain") or any(len(word) > 1 and word[0] == "-" for word in extra)):
        parser.error(f"unrecognized arguments: {' '.join(extra)}")
    if extra:  # words of a chain that came after an option
        args.chain += extra
    return args


def _short_usage(command: Parser) -> str:
    """The options are listed below it anyway."""
    forms = {None: "{}", "?": "[{}]", "*": "[{} ...]", "+": "{} ..."}
    positionals = (action for action in command._actions if not action.option_strings)
    shown = (forms[action.nargs].format(action.metavar) for action in positionals)  # type: ignore[index]
    return " ".join(["%(prog)s", *shown, "[options]"])


def _solve(parser: Parser) -> None:
    add_game(parser)
    add_number(parser, "--limit", "show N chains (default: 5)")
    add_flag(parser, "--all", "show every chain, and nothing else")
    add_max_words(parser)
    add_flag(parser, "--lean", "leave out chains from which a word can be dropped")
    add_prefer(parser)
    add_flag(parser, "--fewest-letters", "show the chain of fewest letters, however many words it has")
    add_file(parser, "--svg", "draw the best chain")


def _check(parser: Parser) -> None:
    parser.add_argument(
        "chain", nargs="+", metavar="WORD", help="the box, unless --puzzle gives it, then the chain"
    )
    add_vocabulary(parser, puzzle=True)


def _hint(parser: Parser) -> None:
    add_game(parser)
    add_number(parser, "--level", "give N hints; 5 is the answer", 1)


def _count(parser: Parser) -> None:
    add_game(parser)
    add_max_words(parser)


def _words(parser: Parser) -> None:
    add_box(parser)
    add_value(parser, "--starts-with", "LETTERS", "only words that start with these", default="")
    add_flag(parser, "--table", "say what each word can do, with the useful ones first")
    add_some_words(parser, "--played", "for the table: the words already entered")
    add_vocabulary(parser, puzzle=True)


def _arrange(parser: Parser) -> None:
    add_box(parser)
    add_number(parser, "--limit", "show the N easiest and the N hardest", 3)
    add_vocabulary(parser, puzzle=False)


def _census(parser: Parser) -> None:
    add_value(parser, "--letters", "LETTERS", "the alphabet (default: the list's 26 commonest)")
    add_number(
        parser, "--limit", "stop after N sets of 12 letters, counting those in the checkpoint", least=0
    )
    add_file(parser, "--checkpoint", "keep the progress here, and go on from it")
    add_number(parser, "--workers", "threads (default: one for each core, or the cluster's)")
    add_value(parser, "--scheduler", "ADDRESS", "run on this Dask cluster")
    add_vocabulary(parser, puzzle=False)


def _generate(parser: Parser) -> None:
    add_number(parser, "--count", "make N puzzles, as JSON lines, with no box or answer stem twice")
    add_value(parser, "--first-date", "YYYY-MM-DD", "date them, a day apart", calendar_date)
    add_file(parser, "--output", "save as the game's JSON")
    add_file(parser, "--svg", "draw the box")
    _making(parser, "2", "4x3")
    add_vocabulary(parser, puzzle=False)


def _days(parser: Parser) -> None:
    parser.add_argument("archive", metavar="ARCHIVE", help="puzzles, as `generate --count` writes them")
    add_number(parser, "--add", "make N more days, after the last")
    parser.add_argument(
        "--redo",
        nargs="+",
        action="extend",
        type=calendar_date,
        default=[],
        metavar="DATE",
        help="make these days afresh",
    )
    add_some_words(parser, "--ban", "take these words out of every day")
    add_some_words(parser, "--allow", "add these words to every day that they fit")
    _making(parser, "as the last day", "as the last day")
    add_vocabulary(parser, puzzle=False, min_length=None)


def _making(parser: Parser, length: str, shape: str) -> None:
    """The arguments describe the defaults."""
    group = parser.add_argument_group("making a puzzle")
    add_value(group, "--par", "N", "4, 5 or 6; or seven from Monday, as in 4,4,4,5,5,6,5", _pars, ())
    add_some_words(group, "--include", "words that the answer must have")
    add_some_words(group, "--avoid", "words that it must not have, though they may be played")
    add_file(group, "--avoid-file", "a file of such words, or an archive of puzzles for their answers")
    add_value(group, "--seed", "N", "the same seed gives the same puzzle", int)
    add_number(group, "--length", f"words in the answer (default: {length})")
    add_number(group, "--max-solutions", "at most N minimal chains")
    add_value(group, "--playable", "LEAST-MOST", "words that fit; fewer is harder", number_range)
    add_value(group, "--shape", "SHAPE", f"sides x letters, or each side as in 3,3,4 (default: {shape})")


def _pars(text: str) -> list[int]:
    if not re.fullmatch(r"[456]((,[456]){6})?", pars := text.replace(" ", "")):
        raise argparse.ArgumentTypeError(f"give 4, 5 or 6, or seven of those with commas, not {text!r}")
    return list(map(int, pars.split(",")))


def _batch(parser: Parser) -> None:
    parser.add_argument(
        "file", metavar="FILE", help="boxes, or the game's JSON for many days; - is standard input"
    )
    add_number(parser, "--workers", "threads (default: one for each core)")
    add_prefer(parser)
    add_vocabulary(parser, puzzle=False)


def _grid(parser: Parser) -> None:
    parser.add_argument("board", nargs="*", metavar="BOARD", help="rows or tiles; - is standard input")
    add_file(parser, "--file", "read the board from a file")
    games = f"{', '.join(GRID_RULES)} (default: those that the file names, or wordament)"
    parser.add_argument("--rules", choices=GRID_RULES, metavar="GAME", help=games)
    add_flag(parser, "--bonus", "add 5 to a word that uses a several-letter tile")
    add_number(parser, "--min-length", "the fewest letters in a word (default: as the rules say)")
    add_number(parser, "--swaps", "read up to N cells of each word as other letters", least=0)
    parser.add_argument("--order", choices=GRID_ORDERS, metavar="ORDER", help=", ".join(GRID_ORDERS))
    parser.add_argument("--group", choices=("start", "letter"), help="group by start cell or first letter")
    add_flag(parser, "--reverse", "reverse the order")
    add_number(parser, "--limit", "list only N words", least=0)
    add_flag(parser, "--tour", "find the shortest tour, and list in its order")
    add_value(
        parser, "--time-limit", "SECONDS", "for a tour or --best (default: 10), or --word-count (30)", float
    )
    add_file(parser, "--svg", "draw the board, with the first word listed")
    add_file(parser, "--html", "write a page for exploring the board")
    add_file(parser, "--output", "save the board")
    making = parser.add_argument_group("making a board")
    add_flag(making, "--generate", "make a board, in place of reading one")
    making.add_argument("--best", choices=("points", "words"), help="search for the most of these")
    add_value(making, "--shape", "ROWSxCOLUMNS", "its size (default: 4x4)")
    add_value(making, "--word-count", "LEAST-MOST", "words on the board", number_range)
    add_some_words(making, "--include", "words that it must have")
    add_flag(making, "--every-tile", "each tile must be in some word")
    add_number(making, "--target", "stop --best at a score of N")
    add_value(
        making, "--seed", "N", "the same seed gives the same board; with --best, if it has --target", int
    )
    add_words(words := parser.add_argument_group("words"))
    add_exclusions(words)
    add_reading(parser)


def _publish(parser: Parser) -> None:
    parser.add_argument("archive", metavar="ARCHIVE", help="dated puzzles, in a file or a folder")
    parser.add_argument("folder", metavar="FOLDER", help="the site, which the days are added to")
    add_value(parser, "--title", "TEXT", "the site's name, which stays until another is given")
    add_file(parser, "--wording", "a translation of the site's wording.json, which stays too")
    add_value(parser, "--until", "DATE", "leave out later days, which anyone could read", calendar_date)
    add_flag(parser, "--replace-past", "let days that have come be replaced or removed; players lose them")


def _compile(parser: Parser) -> None:
    parser.add_argument("words", metavar="LIST", help="the word list; - is standard input")
    parser.add_argument(
        "output", nargs="?", action=Once, metavar="OUTPUT", help="the file to write (default: LIST, as .lex)"
    )
    parser.add_argument("-o", "--output", action=Once, metavar="FILE", help="the same as OUTPUT")
    add_flag(parser, "--indexes", "save the box index and the trie too, for Lexicon.open")
    add_reading(parser)


def _serve(parser: Parser) -> None:
    add_number(parser, "--port", "on 127.0.0.1; 0 takes any free one", 8642, least=0)
    add_flag(parser, "--no-browser", "do not open the page")
    add_words(parser)
    add_reading(parser)


def _bench(parser: Parser) -> None:
    add_flag(parser, "--quick", "few inputs and rounds: for the answers, more than the times")
    parser.add_argument(
        "-k", "--only", default="", metavar="TEXT", help="run the workloads whose names have this"
    )
    add_file(parser, "--output", "write pytest-benchmark JSON")

    solver, games = parser.add_argument_group("your own solver"), ("letter-boxed", "boggle")
    add_value(solver, "--solver", "MODULE:FUNCTION", "judge this Python solver, and time it beside lbfast")
    add_value(solver, "--command", "'PROGRAM ARGS'", "the same for a program in any language")
    solver.add_argument("--game", choices=games, default=games[0], help="the game that the solver plays")
    add_number(solver, "--max-words", "the solver finds no chain of more than N words")
    add_value(solver, "--timeout", "SECONDS", "the longest that one answer may take (default: 10)", float, 10)

    gate = parser.add_argument_group("failing on a slowdown")
    add_value(gate, "--against", "OLD", "an older solver, given in the same way, to time in turn")
    add_file(gate, "--compare", "an earlier run's JSON")
    add_value(
        gate, "--fail-over", "PERCENT", "the slowdown that fails (default: 10, or 35 for --compare)", float
    )
    add_value(
        gate, "--time-limit", "SECONDS", "for all the turns, and for one round (default: 40)", float, 40
    )
    add_flag(gate, "--allow-undecided", "exit with 0, not 3, if the speed is undecided")

    inputs = parser.add_argument_group("your own inputs")
    add_file(inputs, "--boxes", "boxes, in place of the published-style ones")
    add_file(inputs, "--boards", "boards, in place of the dice")
    add_file(inputs, "--words", "a word list or saved lexicon (default: bundled English)")
    add_reading(parser)


COMMANDS = {  # its options, the module and function that run it, a summary and an example
    "solve": (_solve, "_boxed:solve", "find the chains of fewest words", "ico mre gns apl --limit 3"),
    "check": (_check, "_boxed:check", "judge a chain", "ico mre gns apl pilgrimage enclose"),
    "hint": (_hint, "_boxed:hint", "give away a little at a time", "ico mre gns apl --level 2"),
    "count": (_count, "_boxed:count", "count chains without listing them", "ico mre gns apl --max-words 4"),
    "words": (_words, "_boxed:words", "list the words that fit a box", "ico mre gns apl --starts-with pro"),
    "arrange": (_arrange, "_setting:arrange", "find the easiest and hardest sides", "icomregnsapl"),
    "census": (
        _census,
        "_census:census",
        "solve every box there is",
        "--limit 1000 --checkpoint census.json",
    ),
    "generate": (_generate, "_setting:generate", "make a puzzle, or a year of them", "--par 5"),
    "days": (_days, "_days:days", "show or edit an archive of puzzles", "year.jsonl --redo 2027-01-01"),
    "publish": (_publish, "_publish:publish", "write a site with a puzzle a day", "year.jsonl site"),
    "batch": (_batch, "_batch:batch", "solve a file of boxes", "boxes.txt --json"),
    "grid": (_grid, "_grid:grid", "find the words on a grid, or make one", "pers latg sine ters --limit 5"),
    "compile": (_compile, "_compile:compile_list", "save a word list for quick reuse", "words.txt words.lex"),
    "serve": (_serve, "_serve:serve", "open a live board in the browser", "--words words.txt"),
    "bench": (_bench, "_bench:bench", "time lbfast or your own solver", "--output run.json"),
}
