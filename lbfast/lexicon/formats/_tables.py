"""Parses lists with a row for each word. _cut.pyx reads the regular rows, and this module all the others."""

import csv
import re
from collections import Counter
from collections.abc import Container, Iterator, Sequence
from typing import NamedTuple

import numpy as np

from lbfast._errors import Error
from lbfast._messages import plural, shown
from lbfast._native import F64
from lbfast.lexicon.formats._cut import Kind, cut
from lbfast.lexicon.formats._names import plain_name
from lbfast.lexicon.formats._numbers import is_number, ranks_from, values_of
from lbfast.lexicon.formats._source import HEADER, Entries, as_lines, is_comment, lines_from
from lbfast.lexicon.text import Reading, is_word

Row = Sequence[str]

MOST_COLUMNS = 100
STRICT = (",", ";")  # with these separators, a stray quote is broken CSV. With others it is part of its cell
GROUPED = re.compile(r"[1-9]\d{0,2}(,\d{3})+")
STAND_IN = "\x01"  # for a separator of several bytes


def cell(row: Row, column: int) -> str:
    return row[column] if column < len(row) else ""


def usual_width(rows: Sequence[Row]) -> int:
    """The number of fields in most rows that have several."""
    widths = Counter(len(row) for row in rows if len(row) > 1)
    return max(widths, key=widths.__getitem__, default=1)


class Roles(NamedTuple):
    """The `columns` option, as columns counted from 0."""

    word: int
    number: int | None = None
    role: str = "count"  # of the number column: "count" or "rank"

    @classmethod
    def named(cls, columns: str) -> "Roles":
        places = {name: column for column, name in enumerate(columns.split(","))}
        role = "rank" if "rank" in places else "count"
        return cls(places["word"], places.get(role), role)

    @property
    def width(self) -> int:
        return max(self.word, self.number or 0) + 1

    def __str__(self) -> str:
        named = {self.word: "word", self.number: self.role}
        return ",".join(named.get(column, "_") for column in range(self.width))


class Table:
    """The records of a text: rows of fields, where a quoted field may run over several lines."""

    def __init__(self, text: bytes, separator: str) -> None:
        if len(separator.encode()) > 1:
            text, separator = text.replace(separator.encode(), STAND_IN.encode()), STAND_IN
        self.text, self.separator = text, separator

    def records(self) -> Iterator[tuple[Row, int]]:
        """Each that is not empty, and where it starts."""
        start = 0
        while start < len(self.text):
            row, stop = self.record_at(start)
            if row and any(row):
                yield row, start
            start = stop

    def record_at(self, start: int, single_line: Container[int | None] = ()) -> tuple[Row | None, int]:
        """The record's fields, or None for a comment; and where the next one starts."""
        raw, stop = next(lines_from(self.text, start))
        if is_comment(line := raw.decode()):
            return None, stop
        if '"' in line and self.separator != " " and (quoted := self._quoted_record_at(start, single_line)):
            return quoted
        return self.split(line), stop

    def split(self, line: str) -> Row:
        return [
            field.strip().strip('"')
            for field in line.split(None if self.separator == " " else self.separator)
        ]

    def lines_before(self, offset: int) -> int:
        return self.text.count(b"\n", 0, offset) + (offset == len(self.text))

    def quoted_line(self, line: int, start: int) -> str:
        return f"line {line + 1}, {shown(next(lines_from(self.text, int(start)))[0].decode())}"

    def _quoted_record_at(self, start: int, single_line: Container[int | None]) -> tuple[Row, int] | None:
        stops = []

        def lines() -> Iterator[str]:
            for line, stop in lines_from(self.text, start):
                stops.append(stop)
                yield line.decode().strip(" ") + "\n"

        try:
            row = next(csv.reader(lines(), delimiter=self.separator, skipinitialspace=True, strict=True))
            # Two stray quotes can pair up, and the cell between them then holds whole rows.
            for column, field in enumerate(row if len(stops) > 1 else ()):
                if self.separator in field.partition("\n")[2] and (
                    self.separator not in STRICT or column in single_line
                ):
                    raise csv.Error("a quote runs on into later rows")
        except csv.Error as error:
            if self.separator not in STRICT:
                return None
            raise Error(f"line {self.lines_before(start) + 1}: broken CSV ({error})") from None
        return [field.strip() for field in row], stops[-1]


def table_entries(text: bytes, reading: Reading, skipped: Counter[str]) -> Entries:
    """Each regular row's word is on that row's line, and the words of the others come after them all."""
    table, roles = Table(text, reading.separator or " "), Roles.named(reading.columns or "word")
    header, _ = next(table.records(), ((), 0)) if reading.format == "csv" else ((), 0)
    width = len(header) or (reading.columns or "").count(",") + 1
    if not table.text:
        return Entries(b"", skipped)
    name = cell(header, roles.word).encode()
    lines, values, kinds, starts, cells_in = cut(
        table.text, table.separator, roles.word, roles.number, width, name
    )
    usual = len(header) or int(np.bincount(cells_in[~np.isnan(values)], minlength=1).argmax())
    has_fields = roles.number is not None and table.separator in STRICT and usual
    too_wide = np.flatnonzero((cells_in > usual) & (kinds != Kind.IRREGULAR)) if has_fields else cells_in[:0]
    kinds[too_wide] = Kind.IRREGULAR
    is_row = (kinds == Kind.WHOLE) | (kinds == Kind.DECIMAL)
    moved, words, cells, not_rows, done = [], [], [], list[int](), 0
    irregular, overfull, wordless = np.flatnonzero(kinds == Kind.IRREGULAR), list[int](), list[int]()
    for line, start in zip(irregular.tolist(), starts[irregular].tolist()):
        if start < done:
            continue
        row, done = table.record_at(start, (roles.word, roles.number))
        not_rows += range(line + 1, line + table.text.count(b"\n", start, done - 1) + 1)
        if row is None or row == header:  # a header repeats where files were joined end to end
            skipped["comment" if row is None else HEADER] += 1
        elif not cell(row, roles.word):
            if any(row):
                wordless.append(line)
        else:
            if has_fields and any(row[usual:]):
                row = _with_thousands_joined(row, roles, usual) if header and table.separator == "," else row
                if _number_may_be_cut(row, roles, usual):
                    overfull.append(line)
            word, number = _word_and_number(row, roles, width, table.separator)
            moved.append(line)
            words.append(word)
            cells.append(number)
    is_row[not_rows], values[not_rows] = False, np.nan
    is_row[moved], values[moved] = True, values_of(cells, words, "," if Kind.DECIMAL in kinds else ",.")

    last = len(is_row) - 1 - int(is_row[::-1].argmax())
    last_word = cell(table.record_at(int(starts[last]))[0] or (), roles.word)
    if last_word.lower() in ("total", "sum") and _ends_with_its_sum(values[is_row]):
        skipped["total row"] += 1
        is_row[last], values[last] = False, np.nan
        not_rows.append(last)
        if moved and moved[-1] == last:
            del moved[-1], words[-1]
    lines = _emptied(lines, not_rows + too_wide.tolist()) + as_lines(words)
    skipped["no word"] += len(wordless)
    lost = (
        []
        if header
        else [line for line in wordless if any(map(is_word, table.record_at(int(starts[line]))[0] or ()))]
    )
    doubts = [
        f"{plural(len(rows), 'row')} {fault}, such as {table.quoted_line(rows[0], starts[rows[0]])}"
        for rows, fault in ((overfull, "with too many cells may have a wrong number"), (lost, "left out"))
        if rows
    ]
    entries = Entries(lines, skipped, None, bool(header), tuple(doubts), rows_without_a_word=len(lost))

    if roles.number is None and reading.format != "ordered":
        return entries
    has_number = ~np.isnan(values)
    if reading.format == "ordered":
        ranks = np.cumsum(is_row, dtype=np.uint32)
    else:
        ranks = np.zeros(len(is_row), np.uint32)
        ranks[is_row] = ranks_from(values[is_row], roles.role)
    return entries._replace(
        ranks=np.append(ranks, ranks[moved]),
        is_whole=np.append(has_number, has_number[moved]),
        counts=values if roles.number is not None and roles.role == "count" else None,
        counts_name=plain_name(cell(header, roles.number or 0)),
    )


def _with_thousands_joined(row: Row, roles: Roles, width: int) -> Row:
    """The row, mended if its extra cells are those of a number such as 1,250,000 that has no quotes."""
    start = roles.number or 0
    stop = start + 1 + max(at + 1 for at, text in enumerate(row) if text) - width
    number = ",".join(row[start:stop])
    return [*row[:start], number.replace(",", ""), *row[stop:]] if GROUPED.fullmatch(number) else row


def _number_may_be_cut(row: Row, roles: Roles, width: int) -> bool:
    """Whether it has too many cells, with digits in the one after its number. Others are a note's."""
    number = roles.number or 0
    return any(row[width:]) and is_number(cell(row, number)) and cell(row, number + 1)[:1].isdigit()


def _word_and_number(row: Row, roles: Roles, width: int, separator: str) -> tuple[str, str]:
    word = row[roles.word]
    if roles.number is None:
        return word, ""
    number = cell(row, roles.number)
    if len(row) > width:  # a phrase that the separator cut up is no word, but has its number
        if separator == " " and roles.word == width - 1:
            return " ".join(row), number if is_number(number) else ""
        if roles.number > roles.word and not is_number(number):
            return separator.join(row), next(filter(is_number, row[roles.number :]), "")
    return word, "" if " " in word and not is_number(number) else number


def _ends_with_its_sum(values: F64) -> bool:
    return len(values) > 2 and bool(np.isclose(np.nansum(values[:-1]), values[-1]))


def _emptied(lines: bytes, numbers: list[int]) -> bytes:
    """`lines` with those at `numbers` made empty."""
    if not numbers:
        return lines
    text = np.frombuffer(lines, np.uint8)
    is_end = text == ord("\n")
    sizes = np.diff(np.flatnonzero(is_end), prepend=-1)
    kept = np.ones(len(sizes), bool)
    kept[numbers] = False
    return bytes(text[np.repeat(kept, sizes) | is_end].data)
