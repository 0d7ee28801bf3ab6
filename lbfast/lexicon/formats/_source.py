"""What every parser is given and what it gives back, and the lines of UTF-8 that they work on."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from functools import cache, cached_property
from itertools import islice, pairwise
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from lbfast._errors import Error
from lbfast._io import decoded, unwrapped, with_newlines, without_returns
from lbfast._messages import option
from lbfast._native import F64, U32, Flags
from lbfast.lexicon.text import part_edges

if TYPE_CHECKING:
    from lbfast.lexicon.formats._affixes import AffixFile

COMMENT = r"(?:#|//|%|;+ )"
PADDING = " \t\xa0\u2007\u202f\u3000\u200b\ufeff\f\v\x1a"
HEADER = "title or header"  # a reason to skip a line

ZIP, OLD_WORKBOOK = (b"PK\3\4", b"PK\5\6"), b"\xd0\xcf\x11\xe0\xa1\xb1"
# Files that only their own library should open: their first bytes, and the Python that gives their words.
FOR_PYTHON = {
    "an SQLite database": (
        (b"SQLite format 3\0",),
        'sqlite3.connect({!r}).cursor().execute("SELECT word FROM words")',
    ),
    "a Parquet file": ((b"PAR1\x15",), 'pandas.read_parquet({!r})["word"]'),
    "a pickle, which can run code": (
        (b"\x80\2", b"\x80\3", b"\x80\4", b"\x80\5", b"(lp0\n", b"(dp0\n", b"]q\0", b"}q\0"),
        'pickle.load(open({!r}, "rb"))',
    ),
}
SORTED_BYTES = 1 << 12

_COMMENT_LINE = re.compile(rf"\s*{COMMENT}")


class Source:
    """A file's bytes. `text` gives them as UTF-8 with a newline ending each line. `raw_text` may leave a
    return before it, which spares a plain list one pass. `beside` has the .aff file of its zip file, by name.
    """

    encoding: str | None = None  # if the text was made here, as a workbook's is
    doubt: str | None = None

    def __init__(self, data: bytes, path: Path, beside: dict[str, bytes] | None = None) -> None:
        self.path, self.data, self.beside = path, data, beside
        self.kept: dict[object, Any] = {}  # what the guess has parsed, so that it is not parsed again
        self.raw_text = raw_text = cache(lambda encoding: _as_utf8(data, encoding))
        self.text = cache(lambda encoding: without_returns(raw_text(encoding)))

    @classmethod
    def of(cls, data: bytes, path: Path) -> "Source":
        """The list that a file is, or holds."""
        for kind, (starts, words) in FOR_PYTHON.items():
            if data.startswith(starts):
                raise Error(f"this is {kind}; read it in Python with Lexicon({words.format(str(path))})")
        if not cls.is_container(data):
            return cls(data, path)
        from lbfast.lexicon.formats._containers import source_inside

        return source_inside(data)

    @staticmethod
    def is_container(data: bytes) -> bool:
        return data.startswith((*ZIP, OLD_WORKBOOK))

    @cached_property
    def affix_rules(self) -> "AffixFile":
        """What the .aff file beside it says. If there is none, it has no name and no rules."""
        from lbfast.lexicon.formats._affixes import AffixFile, affix_file

        if self.beside is not None:
            return AffixFile(*next(iter(self.beside.items()), ()))
        return AffixFile.read(path) if (path := affix_file(self.path)).is_file() else AffixFile()

    def has_suffix(self, *suffixes: str) -> bool:
        return any(suffix.lower() in suffixes for suffix in self.path.suffixes)


def encoding_advice() -> str:
    return f", or name its encoding with {option('encoding')}"


def decoded_list(data: bytes, encoding: str) -> str:
    return decoded(data, encoding, encoding_advice())


def _as_utf8(data: bytes, encoding: str) -> bytes:
    """UTF-8 is not decoded here: each word is, when it is spelled."""
    text = data if encoding == "utf-8" else decoded_list(data, encoding).encode(errors="replace")
    return unwrapped(with_newlines(text))


class Entries(NamedTuple):
    """An entry on each line of UTF-8, and a tally of the lines that were none, by reason."""

    lines: bytes
    skipped: Counter[str]
    ranks: U32 | None = None  # for each line
    is_whole: Flags | bool = False  # for each line, or for all: something shows that it is just one entry
    # The rest is for holding the reading against the file.
    doubts: tuple[str, ...] = ()  # where the file disagrees with itself
    counts: F64 | None = None  # what was taken for them, in the file's order
    counts_name: str = ""  # the plain name of their column
    rows_without_a_word: int = 0


def as_lines(entries: Iterable[str]) -> bytes:
    return "".join([entry.replace("\n", " ").replace("\r", " ") + "\n" for entry in entries]).encode(
        "utf-8", "replace"
    )


def is_comment(line: str) -> bool:
    return _COMMENT_LINE.match(line) is not None


def is_alphabetical(lines: bytes) -> bool:
    """Whether the first few hundred are."""
    first = lines[:SORTED_BYTES].rpartition(b"\n")[0].decode(errors="replace").lower().split()
    return all(a <= b for a, b in pairwise(first))


def lines_from(text: bytes, start: int = 0) -> Iterator[tuple[bytes, int]]:
    """Each line from `start`, without its newline, and where the next one starts."""
    while start < len(text):
        stop = text.find(b"\n", start) + 1 or len(text)
        yield text[start:stop].removesuffix(b"\n"), stop
        start = stop


def line_start(text: bytes, lines: int) -> int:
    """Where the text goes on after so many lines."""
    return max((stop for _, stop in islice(lines_from(text), min(lines, len(text)))), default=0)


def without_first(text: bytes, lines: int) -> bytes:
    """`text` with its first lines made empty, so that the rest keep their numbers."""
    start = line_start(text, lines)
    return b"\n" * text.count(b"\n", 0, start) + text[start:] if start else text


def in_pieces(text: bytes) -> Iterator[str]:
    """`text` decoded, a run of whole lines at a time."""
    return (text[start:stop].decode() for start, stop in part_edges(text))
