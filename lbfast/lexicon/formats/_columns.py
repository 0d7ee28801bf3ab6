"""The role of each column of a table: which holds the words, and which says how common they are."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from lbfast._errors import Error
from lbfast._messages import shown, warn
from lbfast._native import F64
from lbfast.lexicon._spelling import is_word
from lbfast.lexicon.formats._entries import NAME_COLUMNS, Request
from lbfast.lexicon.formats._numbers import is_missing, is_number

Row = Sequence[str]

WORD_COLUMNS = ("word", "words", "term", "entry", "lemma", "headword", "token", "form", "spelling")
COUNT_COLUMN = re.compile(r"count|freq|score|occurrence|weight|zipf|prob|^n$")
OTHER_COLUMN = re.compile(
    r"id|index|no|length|len|letters|year|definition|meaning|gloss|pos|part of speech|notes?|"
)
MOST_COLUMNS = 20  # in a header; a longer row is a run of words
TREND = 3  # rows that it takes to say that a column rises


class Roles(NamedTuple):
    """Columns are counted from 0."""

    word: int
    number: int | None = None
    role: str = "count"  # of the number column: "count" or "rank"
    stated: bool = False  # by the user
    doubt: str | None = None  # why they might be wrong

    def __str__(self) -> str:
        """As `columns=` would say it."""
        named = {self.word: "word", self.number: self.role}
        return ",".join(named.get(column, "_") for column in range(max(self.word, self.number or 0) + 1))


def usual_width(rows: Sequence[Row]) -> int:
    """The number of fields in most rows that have several."""
    widths = Counter(len(row) for row in rows if len(row) > 1)
    return max(widths, key=widths.__getitem__, default=1)


def cell(row: Row, column: int) -> str:
    return row[column] if column < len(row) else ""


def is_bulleted(row: Row) -> bool:
    return len(row) == 2 and row[0] in ("-", "*", "+", "•")


def _filled(rows: Sequence[Row], column: int) -> list[str]:
    return [text for row in rows if not is_missing(text := cell(row, column))]


def _holds_numbers(rows: Sequence[Row], column: int) -> bool:
    cells = _filled(rows, column)
    return 2 * sum(map(is_number, cells)) > len(cells)


def _names(row: Row) -> list[str]:
    return [field.lower().strip("#: ") for field in row]


def is_entry_under(header: Row, row: Row) -> bool:
    """Whether `row` has a word in a column that `header` calls the words'."""
    return any(
        name in WORD_COLUMNS and is_word(text) and text not in WORD_COLUMNS
        for name, text in zip(_names(header), _names(row))
    )


def is_header(row: Row, below: Sequence[Row]) -> bool:
    """A header has no number. It has a name above a column of numbers, or names that are well known."""
    names = _names(row)
    if any(map(is_number, names)) or len(names) > MOST_COLUMNS:
        return False
    for column, name in enumerate(names):
        if re.search(r"[^\W\d]", name) and not is_missing(row[column]) and _holds_numbers(below, column):
            return True
    return any(name in WORD_COLUMNS for name in names) and (
        any(map(_names_a_fact, names)) or names[0] == "word"
    )


def _names_a_fact(name: str) -> bool:
    return bool(name and (COUNT_COLUMN.match(name) or OTHER_COLUMN.fullmatch(name)))


def could_be_entry(header: Row, column: int, below: Sequence[Row]) -> bool:
    """Whether a header might be a row with one bad number. It has no well-known name, and it has a word in
    `column` that is cased like some below, or a digit in another cell.
    """
    word, names = cell(header, column), _names(header)
    if not is_word(word) or any(name in (*WORD_COLUMNS, "rank") or _names_a_fact(name) for name in names):
        return False
    if sum(_holds_numbers(below, at) for at in range(len(header))) > 1:
        return False
    cases = {_case_of(cell(row, column)) for row in below}
    return _case_of(word) in cases or any(map(str.isdigit, "".join(names)))


def _case_of(text: str) -> tuple[bool, bool]:
    return text.islower(), text.isupper()


def roles_of(rows: Sequence[Row], header: Row, request: Request) -> Roles:
    """The user's word decides, then the header's names, then what the columns hold."""
    if request.columns:
        return _stated(request.columns, rows)
    names = _names(header)
    numeric = [column for column in range(max(usual_width(rows), len(names))) if _holds_numbers(rows, column)]
    word = 0 if request.format == "definitions" and not names else _word_column(rows, names, numeric)
    if request.format in ("definitions", "ordered"):
        return Roles(word)
    role = {"counts": "count", "ranks": "rank"}.get(request.format or "")
    for column, name in enumerate(names):
        if column in numeric and ("rank" in name or COUNT_COLUMN.search(name)):
            return Roles(word, column, role or ("rank" if "rank" in name else "count"), bool(role))
    numeric = [
        column for column in numeric if column >= len(names) or not OTHER_COLUMN.fullmatch(names[column])
    ]
    if role and not numeric:
        raise Error(f"there is no column of numbers to read as {request.format}")
    return Roles(word, numeric[-1], role, True) if role else _from_content(rows, word, numeric)


def _stated(columns: list[str], rows: Sequence[Row]) -> Roles:
    named = {name: column for column, name in enumerate(columns) if name != "_"}
    if max(named.values()) >= (widest := max(map(len, rows))):
        raise Error(f"columns= names {len(columns)} columns, and the rows have {widest}")
    role = "rank" if "rank" in named else "count"
    return Roles(named["word"], named.get(role), role, True)


def _word_column(rows: Sequence[Row], names: list[str], numeric: list[int]) -> int:
    """The one so named, or else the first in which most cells are distinct words."""
    for name in WORD_COLUMNS:
        if name in names:
            return names.index(name)
    others = [column for column in range(usual_width(rows)) if column not in numeric]
    for column in others:
        if 2 * len(set(filter(is_word, _filled(rows, column)))) > len(rows):
            return column
    column = next(iter(others), 0)
    if len(rows) >= TREND and len(others) > 1 and 2 * len(set(_filled(rows, column))) <= len(rows):
        raise Error(f"no column of {shown(list(rows[-1]))} evidently holds the words; {NAME_COLUMNS}")
    return column


def _from_content(rows: Sequence[Row], word: int, numeric: list[int]) -> Roles:
    """A column that rises on every row numbers the rows. Any other holds counts."""
    rising = [column for column in numeric if _rises(_filled(rows, column))]
    counts = [column for column in numeric if column not in rising]
    if not counts and len(rising) > 1:
        counts = [column for column in rising if not _counts_up(_filled(rows, column))][-1:]
    if len(counts) > 1:
        return Roles(word, counts[0], doubt="several columns hold numbers")
    if counts or not rising:
        return Roles(word, counts[0] if counts else None)
    words = [cell(row, word).lower() for row in rows]
    roles = Roles(word) if words == sorted(words) else Roles(word, rising[0], "rank")
    if _counts_up(_filled(rows, rising[0])):
        return roles
    return roles._replace(doubt="numbers that rise could be labels, ranks or counts")


def _rises(cells: list[str]) -> bool:
    numbers = [text.rstrip(".)") for text in cells]
    if len(numbers) < TREND or not all(text.isdecimal() and len(text) < 20 for text in numbers):
        return False
    return all(int(a) < int(b) for a, b in pairwise(numbers))


def _counts_up(cells: list[str]) -> bool:
    """Whether a rising column runs 1, 2, 3, or does so from 0."""
    first, last = int(cells[0].rstrip(".)")), int(cells[-1].rstrip(".)"))
    return first <= 1 and last - first == len(cells) - 1


def warn_of_doubt(roles: Roles, values: F64, place: str) -> None:
    """Say if the ranks came from a doubtful column. `place` names the first row."""
    doubt = roles.doubt
    if not doubt and roles.role == "count" and not roles.stated:
        known = values[~np.isnan(values)]
        if len(known) >= TREND and known[0] < known[-1] and (known[1:] >= known[:-1]).all():
            doubt = "numbers that never fall could be ranks"
    if doubt:
        warn(f"{place} and the rest were read as '{roles}', but {doubt}; to be sure, {NAME_COLUMNS}")
