"""The kinds of value that options take, and the groups of options that commands share."""

import argparse
import datetime
import re
from collections.abc import Callable
from typing import Any

from lbfast.lexicon import FORMATS

Options = argparse._ActionsContainer


class Once(argparse.Action):
    """Names one file. A second would be ignored, so it is refused."""

    def __call__(self, parser: argparse.ArgumentParser, args: argparse.Namespace, path: Any, *_: Any) -> None:
        if path is not None:
            if (earlier := getattr(args, self.dest)) not in (None, path):
                raise argparse.ArgumentError(self, f"it takes one file, and got both {earlier} and {path}")
            setattr(args, self.dest, path)


def at_least(least: int) -> Callable[[str], int]:
    def number(text: str) -> int:
        if not text.isdecimal() or not least <= int(text) < 2**63:
            raise argparse.ArgumentTypeError(f"{text!r} is not a whole number from {least} up")
        return int(text)

    return number


def number_range(text: str) -> tuple[int, int]:
    if not (found := re.fullmatch(r"([0-9]{1,9})(?:(?:-|,|\.\.)([0-9]{1,9}))?", text)):
        raise argparse.ArgumentTypeError(f"{text!r} is not a range such as 700-800")
    return int(found[1]), int(found[2] or found[1])


def calendar_date(text: str) -> datetime.date:
    try:
        return datetime.date.fromisoformat(text)
    except ValueError:
        raise argparse.ArgumentTypeError(f"{text!r} is not a date such as 2027-02-01") from None


def respelling(text: str) -> list[tuple[str, str]]:
    pairs = [pair.strip().partition("=") for pair in text.split(",")]
    if not all(old and equals for old, equals, _ in pairs):
        raise argparse.ArgumentTypeError(f"{text!r} is not written as ß=ss or ß=ss,I=ı")
    return [(old, new) for old, _, new in pairs]


def separator(text: str) -> str:
    return {"tab": "\t", "\\t": "\t", "space": " "}.get(text, text)


def add_number(options: Options, flag: str, summary: str, default: int | None = None, least: int = 1) -> None:
    summary += "" if default is None else f" (default: {default})"
    options.add_argument(flag, type=at_least(least), default=default, metavar="N", help=summary.strip())


def add_value(
    options: Options,
    flag: str,
    name: str,
    summary: str,
    kind: Callable[[str], object] = str,
    default: object = None,
) -> None:
    options.add_argument(flag, type=kind, default=default, metavar=name, help=summary)


def add_flag(options: Options, flag: str, summary: str) -> None:
    options.add_argument(flag, action="store_true", help=summary)


def add_file(options: Options, flag: str, summary: str) -> None:
    options.add_argument(flag, action=Once, metavar="FILE", help=summary)


def add_some_words(options: Options, flag: str, summary: str) -> None:
    options.add_argument(flag, nargs="+", action="extend", default=[], metavar="WORD", help=summary)


def add_box(parser: Options) -> None:
    parser.add_argument("box", nargs="*", metavar="BOX", help="the sides; - is standard input")


def add_game(parser: Options) -> None:
    add_box(parser)
    add_some_words(parser, "--played", "the words already entered")
    add_value(parser, "--include", "WORD", "a word that the chain must have")
    add_vocabulary(parser, puzzle=True)


def add_max_words(parser: Options) -> None:
    add_number(parser, "--max-words", "longer chains too, of up to N words")


def add_prefer(parser: Options) -> None:
    summary = "the commonest words (the default), the fewest letters, or the first chain found"
    parser.add_argument("--prefer", choices=("common", "short", "none"), default="common", help=summary)


def add_vocabulary(parser: Options, *, puzzle: bool, min_length: int | None = 3) -> None:
    group = parser.add_argument_group("words")
    if puzzle:
        add_file(group, "--puzzle", "the game's JSON or saved page: its box and its words")
        add_value(group, "--date", "2027-01-03", "the day to take, if --puzzle is an archive", calendar_date)
    add_words(group)
    add_exclusions(group)
    add_number(group, "--min-length", "the fewest letters in a word", min_length)
    add_reading(parser)


def add_exclusions(group: Options) -> None:
    add_some_words(group, "--exclude", "words that may not be played")
    add_file(group, "--exclude-file", "a file of such words")


def add_words(group: Options) -> None:
    add_file(group, "--words", "a word list or saved lexicon (default: bundled English)")
    ranks = group.add_mutually_exclusive_group()
    add_flag(ranks, "--common", "use only common words")
    add_number(ranks, "--max-rank", "use only words ranked up to N", least=0)


def add_reading(parser: Options) -> None:
    group = parser.add_argument_group("reading a word list", "The layout is worked out, unless you state it.")
    group.add_argument("--encoding", metavar="NAME", help="the list's encoding, such as iso-8859-2")
    group.add_argument("--format", choices=FORMATS, metavar="NAME", help=f"its format: {', '.join(FORMATS)}")
    add_value(group, "--separator", "S", "the mark between its fields, such as ; or tab", separator)
    add_number(group, "--skip-lines", "skip its first N lines", least=0)
    group.add_argument("--columns", metavar="ROLES", help="each column's role, as in _,word,count")
    add_flag(group, "--fold-accents", "read é as e")
    group.add_argument("--keep-letters", metavar="LETTERS", help="fold accents, but not on these")
    group.add_argument(
        "--respell",
        type=respelling,
        action="extend",
        metavar="OLD=NEW",
        help="replace letters, as in ß=ss,I=ı",
    )
    add_flag(group, "--drop-proper-nouns", "leave out capitalised entries")
    add_file(group, "--ranks", "a frequency list, which says how common each word is")
