"""Boards as people type them, and as CSV."""

import csv
import io
import math
import re
from collections.abc import Sequence
from itertools import dropwhile
from typing import Any

from lbfast._errors import Error, plural, shown
from lbfast._limits import MAX_CELLS
from lbfast.lexicon._spelling import is_letter, normalise

Rows = list[list[str]]
Values = list[list[int | None]]

MAX_BOARD_TEXT = 256 * MAX_CELLS
VALUE_LINE = re.compile(r'[\d\s,;|/".?+-]*')
DELIMITERS = "\t;,|"
FORMULA = "=+-@'"  # a spreadsheet would run a cell that starts with one of these, unless ' comes first
USE_ROWS = "put each row on a line of its own"


def parse(text: str) -> tuple[Any, Values | None]:
    """The rows of tiles, and the rows of values if there are any."""
    if len(text) > MAX_BOARD_TEXT:
        raise Error(f"the board's text is over the limit of {MAX_BOARD_TEXT:,} characters")
    text = text.lstrip("\ufeff")
    if re.match(r'\s*\[\s*[\["]', text):
        from lbfast._text import json_values

        (rows, *more) = json_values(text)
        return rows, more[0] if more else None
    lines = [
        re.sub(r"[^\S\t]", " ", line).strip(" ")
        for line in text.splitlines()
        if not re.match(r"sep=.$|#.*\w{4}.* ", line)
    ]
    tile_lines, value_lines = _tiles_and_values(lines)
    rows = _tile_rows(tile_lines)
    return rows, _value_rows(value_lines, rows) if value_lines else None


def to_csv(tiles: Sequence[Sequence[str]], values: Sequence[Sequence[int | None]] | None) -> str:
    """Every cell is quoted, which tells `parse` to take the rows as they stand."""
    out = io.StringIO()
    writer = csv.writer(out, quoting=csv.QUOTE_ALL, lineterminator="\n")
    writer.writerows([f"'{cell}" if cell[:1] in FORMULA else cell for cell in row] for row in tiles)
    if values:
        writer.writerows([[], *(["?" if value is None else value for value in row] for row in values)])
    return out.getvalue()


def split_row(row: str) -> list[str]:
    """The tiles in one row of text."""
    if delimiter := _delimiter([row]):
        return _csv_rows([row], delimiter)[0]
    tiles = row.split()
    return tiles if len(tiles) != 1 or _is_marked(row.strip()) else list(normalise(tiles[0]))


def _is_marked(token: str) -> bool:
    """Whether it has the mark of a prefix, a suffix or an either/or tile."""
    return len(token) > 1 and (token[0] == "-" or token[-1] == "-" or "/" in token or "\\" in token)


def _is_sixteen_and_sixteen(lines: list[str]) -> bool:
    """Daves.WordamentSolver saves 16 lines of tiles and then 16 of values, any of which may be empty."""
    tiles, numbers = lines[:16], [line.strip() for line in lines[16:]]
    return (
        any(numbers[:16])
        and not any(numbers[16:])
        and all(re.fullmatch(r"\d*", line) for line in numbers)
        and all(len(line.split()) < 2 and not _delimiter([line]) for line in tiles)
        and any(tiles[8:])
    )


def _tiles_and_values(lines: list[str]) -> tuple[list[str], list[str]]:
    if _is_sixteen_and_sixteen(lines):
        values = [line.strip() or "?" for line in lines[16:32]]
        return [line or "." for line in lines[:16]], values + ["?"] * (16 - len(values))

    filled = [at for at, line in enumerate(lines) if line.strip()]
    start = len(filled)  # of the closing lines that could be values
    while start > 1 and VALUE_LINE.fullmatch(lines[filled[start - 1]]):
        start -= 1
    kept = [lines[at] for at in filled]
    numbered = [nth for nth in range(start, len(kept)) if re.search(r"\d", kept[nth])]
    gaps = [nth for nth in range(1, len(kept)) if filled[nth] > filled[nth - 1] + 1]
    if len(gaps) == 1 and gaps[0] >= start and (gaps[0] <= max(numbered, default=-1) or '"' in kept[-1]):
        return kept[: gaps[0]], kept[gaps[0] :]
    if not numbered:
        return kept, []
    if len(kept) % 2 == 0 and start <= len(kept) // 2 <= numbered[0] and re.search(r"[^\s,;|\"]", kept[-1]):
        return kept[: len(kept) // 2], kept[len(kept) // 2 :]
    if re.search(r"\d\D+\d", "\n".join(kept[numbered[0] :])):
        tiles = kept[: numbered[0]]
        while len(tiles) > numbered[-1] + 1 - numbered[0] and not tiles[-1].strip(DELIMITERS + '"'):
            tiles.pop()  # a spreadsheet's empty row between the two grids
        return tiles, kept[numbered[0] : numbered[-1] + 1]
    return kept, []


def _delimiter(lines: list[str]) -> str | None:
    unquoted = [re.sub(r'"[^"]*"', "", line) for line in lines]
    best = max(DELIMITERS, key=lambda mark: sum(mark in line for line in unquoted))
    return best if 2 * sum(best in line for line in unquoted) >= len(lines) else None


def _csv_rows(lines: list[str], delimiter: str) -> Rows:
    try:
        rows = [next(csv.reader([line], delimiter=delimiter, skipinitialspace=True), []) for line in lines]
    except csv.Error as error:
        raise Error(f"the board is broken CSV ({error})") from None
    return [[re.sub(f"^'(?=[{re.escape(FORMULA)}])", "", cell.strip()) for cell in row] for row in rows]


def _tile_rows(lines: list[str]) -> Rows:
    if not lines:
        raise Error("the board has no tiles")
    if all(len(line) > 1 and line[0] == line[-1] == '"' for line in lines):
        return _csv_rows(lines, _delimiter(lines) or ",")
    if len(lines) == 1:
        return _one_line(lines[0].strip())
    if delimiter := _delimiter(lines):
        rows = _trimmed(_csv_rows(lines, delimiter))
        return rows if any(any(row[1:]) for row in rows) else _from_tokens([row[0] or "." for row in rows])
    rows = [line.split() for line in lines]
    if max(map(len, rows)) > 1:
        return list(map(split_row, lines))
    tokens = [token for (token,) in rows]
    if not _is_square(tokens) and max(map(len, tokens)) == 1:
        return rows
    return _from_tokens(tokens)


def _trimmed(rows: Rows) -> Rows:
    """Without what a spreadsheet leaves around a board: a title, and empty rows and columns past its edge."""
    if " " in rows[0][0] and not any(rows[0][1:]):
        rows = list(dropwhile(lambda row: not any(row[1:]) and (not row[0] or " " in row[0]), rows)) or rows
    while len(rows) > 1 and not any(rows[-1]) and len(rows) != len(rows[0]):
        rows = rows[:-1]
    return _cut_to(len(rows), rows)


def _cut_to(width: int, rows: Rows) -> Rows:
    """The rows cut to `width`, if that loses only empty cells."""
    return rows if any(any(row[width:]) for row in rows) else [row[:width] for row in rows]


def _one_line(line: str) -> Rows:
    for between_rows in (r"\s+/\s*|/\s+", ";", r"\|", ",", r"\s+", "/"):
        parts = [part.strip() for part in re.split(between_rows, line)]
        rows = [re.split(r"\s*,\s*|\s+", part) for part in parts]
        if (
            len(rows) > 1
            and len(rows[0]) > 1
            and {len(row) for row in rows} == {len(rows[0])}
            and all(rows[0])
        ):
            if between_rows == "/" and _is_square(re.split(r"\s*,\s*|\s+", line)):
                raise Error(f"a slash in {shown(line)} could end a row or make an either/or tile; {USE_ROWS}")
            return rows
    delimiter = _delimiter([line])
    tokens = _csv_rows([line], delimiter)[0] if delimiter else line.split()
    if len(tokens) == 1:
        tokens = line.split("/")
    if len(tokens) > 1:
        if not tokens[-1] and not _is_square(tokens):
            tokens.pop()
        return _from_tokens([token for token in tokens if token != "/"])
    run = normalise(line)
    if stray := next((c for c in run if c in "-\\"), None):
        raise Error(f"{stray!r} cannot stand in a run of letters; put spaces or commas between the tiles")
    tiles = _with_qu(run)
    return _square(tiles if _is_square(tiles) else list(run))


def _with_qu(run: str) -> list[str]:
    return re.findall("qu|.", run)


def _from_tokens(tokens: list[str]) -> Rows:
    """Tokens that are either whole rows, or the tiles of a square."""
    tokens = list(map(normalise, tokens))
    lone = sum(len(token) <= 1 or _is_marked(token) for token in tokens)
    if 2 * lone >= len(tokens) or any(map(_is_marked, tokens)):
        return _square(tokens)
    width = min(map(len, tokens))
    rows = [list(token) if len(token) == width else _with_qu(token) for token in tokens]
    if len(set(map(len, rows))) > 1 and len({len(_with_qu(token)) for token in tokens}) == 1:
        return list(map(_with_qu, tokens))
    return rows


def _is_square(tiles: list[str]) -> bool:
    return math.isqrt(len(tiles)) ** 2 == len(tiles)


def _square(tiles: list[str]) -> Rows:
    side = math.isqrt(len(tiles))
    if len(tiles) > MAX_CELLS:
        raise Error(f"the board is over the limit of {MAX_CELLS:,} cells")
    if not _is_square(tiles):
        raise Error(f"{plural(len(tiles), 'tile')} do not make a square; {USE_ROWS}")
    if not any(is_letter(character) or character in "?." for tile in tiles for character in tile):
        raise Error("the board has no letters")
    return [tiles[at : at + side] for at in range(0, len(tiles), side)]


def _value_rows(lines: list[str], tiles: Rows) -> Values:
    delimiter = _delimiter(lines)
    rows = (
        _csv_rows(lines, delimiter) if delimiter else [re.split(r"[\s/]+", line.strip('"')) for line in lines]
    )
    width = len(tiles[0])
    flat = [cell for row in rows for cell in (re.split(r"[\s,/]+", " ".join(row)) if len(rows) == 1 else row)]
    if len(rows) != len(tiles) and (len(rows) == 1 or len(rows) == len(flat)):
        if len(flat) != len(tiles) * width:
            raise Error(
                f"the board has {plural(len(tiles) * width, 'tile')} and {plural(len(flat), 'value')}"
            )
        rows = [flat[at : at + width] for at in range(0, len(flat), width)]
    return [list(map(_value, row)) for row in _cut_to(width, rows)]


def _value(text: str) -> int | None:
    if text in ("", "?", ".", "-"):
        return None
    if whole := re.fullmatch(r"\+?([0-9]{1,9})([.,]0{0,2})?", text):
        return int(whole[1])
    raise Error(f"a tile's value must be a whole number from 0 up, not {shown(text)}")
