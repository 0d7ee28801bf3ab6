"""Lists with a row for each word. _cut.pyx reads the regular rows, and this module all the others."""

import csv
from collections.abc import Iterator, Sequence
from itertools import islice

import numpy as np

from lbfast._errors import Error
from lbfast._native import F64, Flags
from lbfast.lexicon.formats._columns import Roles, Row, cell, roles_of, split_header, steady, usual_width
from lbfast.lexicon.formats._cut import Kind, cut
from lbfast.lexicon.formats._entries import (
    EVERY_OR_FIRST_WORD,
    HEADER,
    NAME_FORMAT,
    Doubt,
    Entries,
    Request,
    as_lines,
)
from lbfast.lexicon.formats._layout import runs_of_words
from lbfast.lexicon.formats._lines import (
    MOST_FIELDS,
    OPENING_LINES,
    Sample,
    blanked,
    is_comment,
    line_number,
    lines_from,
)
from lbfast.lexicon.formats._numbers import is_number, ranks_from, values_of

STRICT = ",;"  # with these separators, a stray quote is broken CSV. With others it is part of its cell


class Table:
    """`rows` are the first few, from which the columns are judged."""

    def __init__(self, text: bytes, separator: str, request: Request) -> None:
        self.text, self.separator, self.request = text, separator, request
        self.single_line_columns: set[int | None] = set()
        self.header: Row = ()
        head = list(islice(self._records(), OPENING_LINES))
        self.rows, self.starts = [row for row, _ in head], [start for _, start in head]

    def _records(self) -> Iterator[tuple[Row, int]]:
        start = 0
        while start < len(self.text):
            row, stop = self._record_at(start)
            if row and any(row):
                yield row, start
            start = stop

    def _record_at(self, start: int) -> tuple[Row | None, int]:
        """The fields of the record at `start`, or None for a comment; and where the next one starts."""
        line, stop = next(lines_from(self.text, start))
        if is_comment(line):
            return None, stop
        if '"' in line and self.separator != " " and (quoted := self._quoted_record_at(start)):
            return quoted
        return self._split(line), stop

    def _split(self, line: str) -> Row:
        fields = line.split(None if self.separator == " " else self.separator, MOST_FIELDS)
        return [field.strip().strip('"') for field in fields]

    def _quoted_record_at(self, start: int) -> tuple[Row, int] | None:
        stops = []

        def lines() -> Iterator[str]:
            for line, stop in lines_from(self.text, start):
                stops.append(stop)
                yield line.strip(" ") + "\n"

        try:
            row = next(csv.reader(lines(), delimiter=self.separator, skipinitialspace=True, strict=True))
        except csv.Error as error:
            if self.separator not in STRICT:
                return None
            raise self._broken(start, error) from None
        # Two stray quotes can pair up, and the cell between them then holds whole rows.
        for column, field in enumerate(row if len(stops) > 1 else ()):
            if self.separator in field.partition("\n")[2]:
                if self.separator not in STRICT:
                    return None
                if column in self.single_line_columns:
                    raise self._broken(start, "a quote runs on into later rows")
        return [field.strip() for field in row], stops[-1]

    def _broken(self, start: int, how: object) -> Error:
        return Error(f"line {line_number(self.text, start)}: broken CSV ({how}); {NAME_FORMAT}")

    def roles(self, *, may_be_runs: bool) -> Roles:
        """Take off the header, and judge the rows below it."""
        count, doubt = split_header(self.rows, self.request)
        self.header = self.rows[count - 1] if count else ()
        self.rows, self.starts = self.rows[count:], self.starts[count:]
        self.request.skipped[HEADER] += count
        if not self.rows:
            return Roles(0)
        if max(map(len, self.rows)) == 1:  # only later rows have more than a word
            self.rows += [self._split(line) for line in Sample(self.text).rare]

        def roles_for(rows: Sequence[Row]) -> Roles:
            runs = runs_of_words(rows, self.request) if may_be_runs and not count else None
            roles = runs or roles_of(rows, self.header, self.request)
            if self.separator != " " or runs or self.request.format or self.request.columns:
                return roles
            if not all(map(_marks_its_word, rows)):
                return roles._replace(doubt=Doubt("only one word of each line was read", EVERY_OR_FIRST_WORD))
            return roles if roles.number is not None else roles._replace(doubt=None)  # the rest defines it

        roles = steady(roles_for, self.rows)
        self.request.doubts.extend(filter(None, [doubt, roles.doubt]))
        return roles

    def entries(self, roles: Roles) -> Entries:
        if not self.rows:
            return Entries(b"", None, "csv")
        self.single_line_columns = {roles.word, roles.number}
        lines, values, is_row, moved = self._read(roles, self.header, usual_width(self.rows))
        format = "csv" if self.header else "definitions" if roles.number is None else f"{roles.role}s"
        if roles.number is None and self.request.format != "ordered":
            return Entries(lines, None, format, str(roles))
        ranks = np.cumsum(is_row, dtype=np.uint32)
        if self.request.format != "ordered":
            ranks[is_row] = ranks_from(values[is_row], roles.role)
        return Entries(lines, np.concatenate([ranks, ranks[moved]]), format, str(roles))

    def _read(self, roles: Roles, header: Row, width: int) -> tuple[bytes, F64, Flags, list[int]]:
        """The words; each line's number, and whether it starts a row; and the lines of the irregular rows,
        whose words come after all the others.
        """
        self.text = blanked(self.text, self.starts[0])
        name = cell(header, roles.word or 0).encode()
        lines, values, kinds, starts = cut(
            self.text, self.separator, roles.word or 0, roles.number, width, name
        )
        is_row = (kinds == Kind.WHOLE) | (kinds == Kind.DECIMAL)
        moved, words, cells, not_rows, done = [], [], [], list[int](), 0
        irregular = np.flatnonzero(kinds == Kind.IRREGULAR)
        for line, start in zip(irregular.tolist(), starts[irregular].tolist()):
            if start < done:
                continue
            row, done = self._record_at(start)
            not_rows += range(line + 1, line + self.text.count(b"\n", start, done - 1) + 1)
            if row is None or row == header:  # a header repeats where files were joined end to end
                self.request.skipped["comment" if row is None else HEADER] += 1
            elif any(row):
                word, number = self._word_and_number(row, roles, width)
                moved.append(line)
                words.append(word)
                cells.append(number)
        is_row[not_rows], values[not_rows] = False, np.nan
        is_row[moved], values[moved] = True, values_of(cells, words, "," if Kind.DECIMAL in kinds else ",.")

        last = len(is_row) - 1 - int(is_row[::-1].argmax())
        if self._is_total(self._record_at(int(starts[last]))[0] or (), roles, values[is_row]):
            self.request.skipped["total row"] += 1
            is_row[last], values[last] = False, np.nan
            not_rows.append(last)
            if moved and moved[-1] == last:
                del moved[-1], words[-1]
        return _emptied(lines, not_rows) + as_lines(words), values, is_row, moved

    def _word_and_number(self, row: Row, roles: Roles, width: int) -> tuple[str, str]:
        word = cell(row, roles.word or 0) or "-"
        if roles.number is None:
            return word, ""
        number = cell(row, roles.number)
        word_is_last = self.separator == " " and roles.word == width - 1
        if len(row) > width and (
            word_is_last or (roles.number > (roles.word or 0) and not is_number(number))
        ):
            return " ".join(row), ""  # a phrase that the separator cut up, so not a word
        return word, "" if " " in word and not is_number(number) else number

    @staticmethod
    def _is_total(row: Row, roles: Roles, values: F64) -> bool:
        named = cell(row, roles.word or 0).lower() in ("total", "sum")
        return named and len(values) > 2 and bool(np.isclose(np.nansum(values[:-1]), values[-1]))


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


def _marks_its_word(row: Row) -> bool:
    """Whether a line has one word, or capitals, a number or a bracket show where its word ends."""
    if len(row) == 1 or (len(row) == 2 and row[0] in ("-", "*", "+", "•")):
        return True
    return row[0].isupper() or any(map(is_number, row)) or not row[1][:1].isalpha()
