"""How a word list is to be read."""

import re
from collections.abc import Iterable
from typing import Any, Literal, NamedTuple, TypeAlias, get_args

from lbfast._arguments import iterate, one_of, whole_number
from lbfast._errors import Error
from lbfast._messages import named, option, shown

Format: TypeAlias = Literal[
    "plain",
    "ordered",
    "words",
    "strings",
    "definitions",
    "counts",
    "ranks",
    "csv",
    "json",
    "hunspell",
    "stems",
    "saved",
]
FORMATS: tuple[Format, ...] = get_args(Format)
ROLES = ("word", "count", "rank", "_")


class Reading(NamedTuple):
    """The options of `Lexicon.load` that say how a file is laid out.

    In one that a user states, None means "work it out". In one from `sniff`, it means that the format has no
    use for that option, and `doubts` says why the guess may be wrong. `note` is for whoever asks how
    the file was read.
    """

    encoding: str | None = None
    format: str | None = None
    separator: str | None = None
    skip_lines: int | None = None
    columns: str | None = None
    doubts: tuple[str, ...] = ()
    note: str | None = None

    def doubted(self, *doubts: str | None) -> "Reading":
        return self._replace(doubts=(*self.doubts, *filter(None, doubts)))

    def options(self) -> dict[str, Any]:
        return {name: value for name, value in self._asdict().items() if name not in ("doubts", "note")}

    def __str__(self) -> str:
        """The options that reproduce it, as this user would give them."""
        given = [option(name, value) for name, value in self.options().items() if value is not None]
        return (" " if given[0].startswith("-") else ", ").join(given)


def stated_reading(
    encoding: str | None = None,
    format: str | None = None,
    separator: str | None = None,
    skip_lines: int | None = None,
    columns: str | Iterable[str] | None = None,
) -> Reading:
    one_of("format", format, (None, *FORMATS))
    if separator is not None and not _can_separate(separator):
        raise Error(
            f"{named('separator')} must be text with no letter, digit, quote or line end, "
            f"not {shown(separator)}"
        )
    lines = None if skip_lines is None else whole_number("skip_lines", skip_lines, 0)
    return Reading(encoding, format, separator, lines, None if columns is None else _checked_columns(columns))


def _can_separate(text: object) -> bool:
    return isinstance(text, str) and re.fullmatch(r'([^\w"\r\n\0\ud800-\udfff]|_)+', text) is not None


def _checked_columns(columns: str | Iterable[str]) -> str:
    given = columns.split(",") if isinstance(columns, str) else iterate("columns", columns)
    roles = [str(role).strip().lower() for role in given]
    if not set(roles) <= set(ROLES) or roles.count("word") != 1 or len(roles) - roles.count("_") > 2:
        raise Error(
            f"{named('columns')} must have one 'word', at most one 'count' or 'rank', and '_' for any "
            f"other, as in '_,word,count'; not {shown(columns)}"
        )
    return ",".join(roles)
