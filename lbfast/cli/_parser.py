"""Every command and option."""

import argparse
from collections.abc import Callable
from typing import NoReturn

from lbfast import __version__
from lbfast._errors import Error
from lbfast.lexicon._lexicon import FORMATS

GRID_ORDERS = ("points", "alphabet", "length", "distance", "points-per-letter", "points-per-distance", "tour")


class Parser(argparse.ArgumentParser):
    """Refuses in one line. Options cannot be shortened, so a new one never breaks a script."""

    def __init__(self, prog: str, description: str, epilog: str) -> None:
        raw = argparse.RawDescriptionHelpFormatter
        super().__init__(
            prog, None, description, f"example:\n  {epilog}", formatter_class=raw, allow_abbrev=False
        )

    def error(self, message: str) -> NoReturn:
        raise Error(f"{message} (see {self.prog} --help)")


def at_least(least: int) -> Callable[[str], int]:
    def number(text: str) -> int:
        if not text.isdecimal() or not least <= int(text) < 2**63:
            raise argparse.ArgumentTypeError(f"{text!r} is not a whole number from {least} up")
        return int(text)

    return number


def build_parser() -> Parser:
    parser = Parser("lbfast", "Solve Letter Boxed, Wordament and Boggle.", "lbfast solve ico mre gns apl")
    parser.add_argument("--version", action="version", version=f"lbfast {__version__}")
    commands = parser.add_subparsers(metavar="COMMAND", required=True)

    def command(name: str, run: str, summary: str, example: str) -> Parser:
        described = f"{summary[0].upper()}{summary[1:]}."
        sub = commands.add_parser(
            name, help=summary, description=described, epilog=f"lbfast {name} {example}"
        )
        sub.set_defaults(run=run)
        sub.add_argument("--json", action="store_true", help="print JSON")
        return sub

    _solve(command("solve", "_boxed:solve", "find the chains of fewest words", "ico mre gns apl --limit 3"))
    _check(command("check", "_boxed:check", "judge a chain", "ico-mre-gns-apl pilgrimage enclose"))
    _hint(command("hint", "_boxed:hint", "give away a little at a time", "ico mre gns apl --level 2"))
    _count(
        command("count", "_boxed:count", "count chains without listing them", "ico mre gns apl --max-words 4")
    )
    _generate(command("generate", "_boxed:generate", "make a puzzle", "--common --max-solutions 3 --seed 1"))
    _batch(command("batch", "_batch:batch", "solve a file of boxes, one a line", "boxes.txt --json"))
    _grid(command("grid", "_grid:grid", "find the words on a grid", "pers latg sine ters --limit 5"))
    _compile(
        command("compile", "_words:compile_list", "save a word list for quick reuse", "words.txt words.lex")
    )
    return parser


def _solve(parser: Parser) -> None:
    _add_game(parser)
    parser.add_argument("--limit", type=at_least(1), metavar="N", help="show N chains (default: 5)")
    parser.add_argument("--all", action="store_true", help="show every chain, and nothing else")
    _add_max_words(parser)
    parser.add_argument(
        "--lean", action="store_true", help="leave out chains from which a word can be dropped"
    )
    _add_prefer(parser)
    parser.add_argument("--svg", metavar="FILE", help="draw the best chain")


def _check(parser: Parser) -> None:
    parser.add_argument("box", nargs=1, metavar="BOX", help="the sides, as one argument")
    parser.add_argument("chain", nargs="+", metavar="WORD", help="the chain")
    _add_vocabulary(parser, puzzle=True)


def _hint(parser: Parser) -> None:
    _add_game(parser)
    parser.add_argument(
        "--level", type=at_least(1), default=1, metavar="N", help="give N hints; 5 is the answer"
    )


def _count(parser: Parser) -> None:
    _add_game(parser)
    _add_max_words(parser)


def _generate(parser: Parser) -> None:
    parser.add_argument(
        "--length", type=at_least(1), default=2, metavar="N", help="fewest words (default: 2)"
    )
    parser.add_argument("--max-solutions", type=at_least(1), metavar="N", help="at most N minimal chains")
    parser.add_argument("--seed", type=int, metavar="N", help="the same seed gives the same puzzle")
    _add_some_words(parser, "--include", "words that the solution must have")
    parser.add_argument(
        "--shape", default="4x3", help="sides x letters, or each side as in 3,3,4 (default: 4x3)"
    )
    parser.add_argument("--svg", metavar="FILE", help="draw the box")
    _add_words(parser)


def _batch(parser: Parser) -> None:
    parser.add_argument("file", metavar="FILE", help="a box a line; - is standard input")
    parser.add_argument(
        "--workers", type=at_least(1), metavar="N", help="threads (default: one for each core)"
    )
    _add_prefer(parser)
    _add_vocabulary(parser, puzzle=False)


def _grid(parser: Parser) -> None:
    parser.add_argument("board", nargs="*", metavar="BOARD", help="rows or tiles; - is standard input")
    parser.add_argument("--file", metavar="FILE", help="read the board from a file")
    parser.add_argument(
        "--rules", choices=("wordament", "boggle"), default="wordament", help="(default: wordament)"
    )
    parser.add_argument(
        "--bonus", action="store_true", help="add 5 to a word that uses a several-letter tile"
    )
    parser.add_argument("--min-length", type=at_least(1), default=3, metavar="N", help="(default: 3)")
    parser.add_argument("--order", choices=GRID_ORDERS, metavar="ORDER", help=", ".join(GRID_ORDERS))
    parser.add_argument("--group", choices=("start", "letter"), help="group by start cell or first letter")
    parser.add_argument("--reverse", action="store_true", help="turn the order round")
    parser.add_argument("--limit", type=at_least(0), metavar="N", help="list only N words")
    parser.add_argument("--tour", action="store_true", help="find the shortest tour, and list in its order")
    parser.add_argument(
        "--time-limit", type=float, default=10, metavar="SECONDS", help="for a tour (default: 10)"
    )
    parser.add_argument("--svg", metavar="FILE", help="draw the first word listed")
    parser.add_argument("--html", metavar="FILE", help="write a page for exploring the board")
    _add_words(parser)


def _compile(parser: Parser) -> None:
    parser.add_argument("words", metavar="LIST", help="the word list; - is standard input")
    parser.add_argument(
        "output", nargs="?", metavar="OUTPUT", help="the file to write (default: LIST, as .lex)"
    )
    parser.add_argument("-o", "--output", dest="named_output", metavar="FILE", help="the same as OUTPUT")
    _add_reading(parser.add_argument_group("word list"))


def _add_game(parser: Parser) -> None:
    parser.add_argument("box", nargs="*", metavar="BOX", help="the sides; - is standard input")
    _add_some_words(parser, "--played", "the words already entered")
    _add_vocabulary(parser, puzzle=True)


def _add_max_words(parser: Parser) -> None:
    parser.add_argument(
        "--max-words", type=at_least(1), metavar="N", help="take in longer chains, up to N words"
    )


def _add_prefer(parser: Parser) -> None:
    parser.add_argument(
        "--prefer", choices=("common", "short", "none"), default="common", help="(default: common)"
    )


def _add_some_words(parser: argparse._ActionsContainer, flag: str, summary: str) -> None:
    parser.add_argument(flag, nargs="+", action="extend", default=[], metavar="WORD", help=summary)


def _add_vocabulary(parser: Parser, *, puzzle: bool) -> None:
    group = _add_words(parser)
    if puzzle:
        group.add_argument(
            "--puzzle", metavar="FILE", help="the game's JSON or saved page: its box and its words"
        )
    _add_some_words(group, "--exclude", "words that may not be played")
    group.add_argument("--min-length", type=at_least(1), default=3, metavar="N", help="(default: 3)")


def _add_words(parser: Parser) -> argparse._ArgumentGroup:
    group = parser.add_argument_group("word list")
    group.add_argument(
        "--words", metavar="FILE", help="a word list or saved lexicon (default: bundled English)"
    )
    _add_reading(group)
    ranks = group.add_mutually_exclusive_group()
    ranks.add_argument("--common", action="store_true", help="use only common words")
    ranks.add_argument("--max-rank", type=at_least(0), metavar="N", help="use only words ranked up to N")
    return group


def _add_reading(group: argparse._ArgumentGroup) -> None:
    group.add_argument("--encoding", metavar="NAME", help="the list's encoding, such as iso-8859-2")
    group.add_argument("--format", choices=FORMATS, metavar="NAME", help=f"its format: {', '.join(FORMATS)}")
    group.add_argument("--fold-accents", action="store_true", help="read é as e")
    group.add_argument("--keep-letters", metavar="LETTERS", help="fold accents, but not on these")
    group.add_argument("--drop-proper-nouns", action="store_true", help="leave out capitalised entries")
