"""A board as text: a grid of tiles, with perhaps its size above it, and values and premiums below."""

import csv
import io
import re
from collections.abc import Sequence
from typing import Any

from lbfast._errors import Error
from lbfast._limits import MAX_CELLS
from lbfast._messages import plural, shown, warn
from lbfast.grid.board._rows import (
    DELIMITERS,
    ESCAPED,
    Rows,
    csv_rows,
    cut_to,
    delimiter_of,
    is_square,
    split_row,
    tile_rows,
)
from lbfast.grid.board._tiles import PREMIUM_NAMES, read_tile

MAX_BOARD_TEXT = 256 * MAX_CELLS
VALUE_LINE = re.compile(r'[\d\s,;|/".?+-]*')
SIZE_LINE = re.compile(r"([1-9]\d{0,3})(?:[\s,;x×]+([1-9]\d{0,3}))?[\s,;]*")
BETWEEN_CELLS = re.compile(r"""[\s,;|/"']+""")
# A spreadsheet may quote this line, but then its other cells are empty. Otherwise it is a row of tiles.
GAME_LINE = re.compile(
    r'^\ufeff? *(")? *# ?rules: *([^\s,;"]+)(?(1)[^"\n]*"[\t\r ,;"]*$)', re.IGNORECASE | re.MULTILINE
)


def game_in(text: str) -> str | None:
    """The name of the game, from a line such as "# rules: ruzzle"."""
    return named[2].lower() if (named := GAME_LINE.search(text)) else None


def parse(text: str) -> tuple[Any, Any, Any]:
    """The rows of tiles, and those of values and of premiums, or None."""
    if len(text) > MAX_BOARD_TEXT:
        raise Error(f"the board's text is over the limit of {MAX_BOARD_TEXT:,} characters")
    text = text.lstrip("\ufeff")
    if re.match(r'\s*\[\s*[\["]', text):
        from lbfast._io import json_values

        rows, values, premiums, *_ = *json_values(text), None, None
        return rows, values, premiums
    lines = [
        re.sub(r"[^\S\t]", " ", line).strip(" ")
        for line in text.splitlines()
        if not re.match(r"sep=.$|#.*\w{4}.* ", line) and not GAME_LINE.match(line)
    ]
    size, premium_lines = None, list[str]()
    if _is_sixteen_and_sixteen(lines):
        values = [line.strip() or "?" for line in (lines + [""] * 16)[16:32]]
        tile_lines, value_lines = [line or "." for line in lines[:16]], values
    else:
        lines, size = _without_size(lines)
        lines, premium_lines = _without_premiums(lines)
        tile_lines, value_lines = _tiles_and_values(lines)
    rows = _rows_of_size(tile_lines, size) if size else tile_rows(tile_lines)
    _refuse_an_unknown_grid(lines, tile_lines, rows)
    if not size and not value_lines and not tile_lines[0].startswith('"') and _could_be_boards(rows):
        warn(
            f"this was read as one board of {len(rows)} by {len(rows[0])}, starting {shown(rows[0][:3])}; "
            "but each line could be a board. To settle it, give one board at a time, "
            f"or put the line '{len(rows)} {len(rows[0])}' first"
        )
    values = (
        [list(map(read_value, row)) for row in _cells(value_lines, rows, "value")] if value_lines else None
    )
    return rows, values, _premium_rows(premium_lines, rows) if premium_lines else None


def _could_be_boards(rows: Rows) -> bool:
    """Whether each row has as many tiles as a square board, while the whole is not one."""
    width = len(rows[0])
    return 1 < len(rows) != width >= 9 and is_square(rows[0]) and all(len(row) == width for row in rows)


def to_csv(
    tiles: Sequence[Sequence[str]],
    values: Sequence[Sequence[int | None]],
    premiums: Sequence[Sequence[str | None]],
) -> str:
    """Every cell is quoted, which tells `parse` to take the rows as they stand."""
    out = io.StringIO()
    writer = csv.writer(out, quoting=csv.QUOTE_ALL, lineterminator="\n")
    writer.writerows([f"'{cell}" if cell[:1] in ESCAPED else cell for cell in row] for row in tiles)
    for grid, nothing in ((values, "?"), (premiums, ".")):
        if grid:
            writer.writerows([[], *([nothing if cell is None else cell for cell in row] for row in grid)])
    return out.getvalue()


def _is_sixteen_and_sixteen(lines: list[str]) -> bool:
    """Daves.WordamentSolver saves 16 lines of tiles and then 16 of values, any of which may be empty."""
    tiles, numbers = lines[:16], [line.strip() for line in lines[16:]]
    if len(tiles) < 16 or any(numbers[16:]) or not all(re.fullmatch(r"\d*", line) for line in numbers):
        return False
    if any(len(line.split()) > 1 or delimiter_of([line]) or line.startswith('"') for line in tiles):
        return False
    if any(numbers):
        return any(tiles[8:])
    filled = list(filter(None, tiles))
    are_tiles = (
        2 * sum(len(tile) == 1 for tile in filled) > len(filled) and not "".join(filled[:1]).isdecimal()
    )
    return are_tiles and (len(numbers) >= 15 or (any(tiles[8:]) and not is_square(filled)))


def _without_size(lines: list[str]) -> tuple[list[str], tuple[int, int] | None]:
    """The lines after one such as "4 4" or "4", and the size that it gives."""
    first = next((at for at, line in enumerate(lines) if line.strip()), len(lines))
    size = SIZE_LINE.fullmatch(lines[first]) if first + 1 < len(lines) else None
    return (lines[first + 1 :], (int(size[1]), int(size[2] or size[1]))) if size else (lines, None)


def _rows_of_size(lines: list[str], size: tuple[int, int]) -> Rows:
    """Programs differ on whether rows or columns come first, so either order will do."""
    height, width = size
    tiles = [tile for line in lines for tile in split_row(line)]
    if len(tiles) == height * width and len(lines) in (1, len(tiles)):
        return [tiles[at : at + width] for at in range(0, len(tiles), width)]
    rows = tile_rows(lines)
    if sorted([len(rows), len(rows[0])]) != sorted(size):
        raise Error(
            f"the first line says {height} by {width}, and the board is {len(rows)} by {len(rows[0])}"
        )
    return rows


def _without_premiums(lines: list[str]) -> tuple[list[str], list[str]]:
    """The other lines, and those of a grid of premiums.

    DL or TW could be a tile. So such a grid must follow a gap, or have a "-" or a digit, or end a square.
    """
    cells = [set(BETWEEN_CELLS.split(line.upper())) for line in lines]
    could_be = [line <= PREMIUM_NAMES.keys() for line in cells]
    marked = [at for at, line in enumerate(cells) if could_be[at] and any(map(PREMIUM_NAMES.get, line))]
    if not marked:
        return lines, []
    start, stop = marked[-1], marked[-1] + 1
    while start and could_be[start - 1] and lines[start - 1].strip():
        start -= 1
    while stop < len(lines) and could_be[stop] and lines[stop].strip():
        stop += 1
    above = [line for line in lines[:start] if line.strip()]
    if not above:
        return lines, []
    after_a_gap = _is_empty_row(lines[start - 1]) or _is_empty_row(lines[start])
    no_tile = any(cell == "-" or cell[:1].isdigit() for line in cells[start:stop] for cell in line)
    ends_a_square = len(above) == stop - start == len(split_row(above[0])) > 1
    if after_a_gap or (not lines[start].startswith('"') and (no_tile or ends_a_square)):
        return [*lines[:start], *lines[stop:]], lines[start:stop]
    return lines, []


def _is_empty_row(line: str) -> bool:
    return not any(csv_rows([line], delimiter_of([line]) or ",")[0])


def _premium_rows(lines: list[str], tiles: Rows) -> Rows:
    if len(lines) > len(tiles) and not lines[0].strip(DELIMITERS + '"'):
        lines = lines[1:]  # a spreadsheet's empty row between the grids
    while len(lines) > len(tiles) and not lines[-1].strip(DELIMITERS + '"'):
        lines = lines[:-1]
    return _cells(lines, tiles, "premium")


def _tiles_and_values(lines: list[str]) -> tuple[list[str], list[str]]:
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


def _refuse_an_unknown_grid(lines: list[str], tile_lines: list[str], rows: Rows) -> None:
    """Rows after a whole square and a gap, or a lower half of things that are not tiles, are refused."""
    if len(rows) != len(tile_lines) or len(rows) < 2 or all(line.startswith('"') for line in tile_lines):
        return
    filled = [at for at, line in enumerate(lines) if line.strip(DELIMITERS + " ")]
    gaps = [nth for nth in range(1, min(len(filled), len(rows))) if filled[nth] > filled[nth - 1] + 1]
    upper = gaps[0] if gaps else len(rows) // 2
    strays = [
        sum(read_tile(tile) is None for row in half for tile in row) for half in (rows[:upper], rows[upper:])
    ]
    if gaps and upper > 1 and not lines[filled[upper] - 1].strip():
        unknown = upper == len(rows[0]) or (strays[1] > 0 and not strays[0])
    else:
        unknown = upper > 1 and not strays[0] and 2 * strays[1] >= sum(map(len, rows[upper:]))
    if unknown:
        raise Error(
            f"the grid that starts with {shown(tile_lines[upper])} is neither values nor premiums "
            "(DL, TL, DW, TW and -); if it is more rows of tiles, take out the empty line before it"
        )


def _cells(lines: list[str], tiles: Rows, noun: str) -> Rows:
    """The rows of a grid of values or premiums."""
    delimiter = delimiter_of(lines)
    rows = (
        csv_rows(lines, delimiter) if delimiter else [re.split(r"[\s/]+", line.strip('"')) for line in lines]
    )
    width = len(tiles[0])
    flat = [cell for row in rows for cell in (re.split(r"[\s,/]+", " ".join(row)) if len(rows) == 1 else row)]
    if width > 1 and _are_digit_runs(flat, width, len(tiles)):
        rows = [flat := list("".join(flat))]
    if len(rows) != len(tiles) and (len(rows) == 1 or len(rows) == len(flat)):
        if len(flat) != len(tiles) * width:
            raise Error(f"the board has {plural(len(tiles) * width, 'tile')} and {plural(len(flat), noun)}")
        rows = [flat[at : at + width] for at in range(0, len(flat), width)]
    return cut_to(width, rows)


def _are_digit_runs(cells: list[str], width: int, height: int) -> bool:
    """Whether values are written as rows of letters are, with a digit for each tile and no gap between."""
    digits = "".join(cells)
    return (
        digits.isdecimal()
        and len(digits) == width * height
        and set(map(len, cells)) in ({width}, {len(digits)})
    )


def read_value(text: str) -> int | None:
    if text in ("", "?", ".", "-"):
        return None
    if whole := re.fullmatch(r"\+?([0-9]{1,9})([.,]0{0,2})?", text):
        return int(whole[1])
    raise Error(f"a tile's value must be a whole number from 0 up, not {shown(text)}")
