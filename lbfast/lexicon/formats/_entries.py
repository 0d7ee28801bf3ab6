"""What every reader is given, and what it gives back."""

from collections import Counter
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from lbfast._native import U32

NAME_FORMAT = "name its format (format= or --format)"
NAME_COLUMNS = "name its columns (columns= or --columns)"
EVERY_WORD = f"{NAME_FORMAT}: 'words' reads every word"
EVERY_OR_FIRST_WORD = f"{EVERY_WORD}, and 'definitions' the first of each line"
HEADER = "title or header"  # a reason to skip a line


class Doubt(NamedTuple):
    """Why a reading may be wrong, and what the user can do to settle it."""

    cause: str
    option: str


class Request(NamedTuple):
    """What the user said about a file, a tally of the lines left out, by reason, and any doubts."""

    path: Path
    encoding: str | None
    format: str | None
    columns: list[str] | None
    drop_proper_nouns: bool
    skipped: Counter[str]
    doubts: list[Doubt]

    def has_suffix(self, *suffixes: str) -> bool:
        return any(suffix.lower() in suffixes for suffix in self.path.suffixes)


class Entries(NamedTuple):
    """An entry on each line of UTF-8, and a rank for each line. In a plain list, lines keep their numbers."""

    lines: bytes
    ranks: U32 | None
    format: str
    columns: str | None = None
    encoding: str = "utf-8"


def as_lines(entries: Iterable[str]) -> bytes:
    return "".join([entry.replace("\n", " ") + "\n" for entry in entries]).encode("utf-8", "replace")
