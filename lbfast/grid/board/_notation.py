"""A board as text. It is read once, and the reading has its doubts: see _doubts.py."""

import csv
import io
import re
from collections.abc import Sequence
from itertools import chain
from typing import Any, NamedTuple

from lbfast._errors import Error
from lbfast._limits import MAX_CELLS
from lbfast._messages import shown
from lbfast.grid.board._doubts import Doubt
from lbfast.grid.board._grids import TOKEN, blocks_in, grids_in
from lbfast.grid.board._overlays import overlay, read_values
from lbfast.grid.board._rows import (
    DELIMITERS,
    ESCAPED,
    LONGEST_USUAL_TILE,
    Rows,
    about_cell,
    in_rows,
    is_saved,
    is_square,
    refuse_too_many,
    split_row,
    tile_rows,
)
from lbfast.grid.board._tiles import read_tile

MAX_BOARD_TEXT = 256 * MAX_CELLS
SIZE_LINE = re.compile(r"([1-9]\d{0,3})(?:[\s,;x×]+([1-9]\d{0,3}))?[\s,;]*")
COMMENT = re.compile(r"sep=.$|#.*\w{4}.* ")
RULE = re.compile(r"[\s|+:=\u2500-\u257f-]+")
# A spreadsheet may quote this line, but then its other cells are empty. Otherwise it is a row of tiles.
GAME_LINE = re.compile(
    r'(")? *# ?rules: *([^\s,;"]+)(?: with (\d{1,9}) swaps?)?(?(1)[^"]*"[\t ,;"]*$)', re.IGNORECASE
)


class Reading(NamedTuple):
    tiles: Any  # these three are rows, as Board takes them
    values: Any
    premiums: Any
    game: str | None
    swaps: int
    doubts: list[Doubt]


def read(text: str, usual_side: int = 0) -> Reading:
    """A run that is too short for a square of `usual_side` is taken for the start of one."""
    if len(text) > MAX_BOARD_TEXT:
        raise Error(f"the board's text is over the limit of {MAX_BOARD_TEXT:,} characters")
    text = text.lstrip("\ufeff")
    if re.match(r'\s*\{\s*"', text):
        raise Error('this is a JSON object; give just the rows of its board, as in ["ca", "ts"]')
    if re.match(r'\s*\[\s*[\["]', text):
        from lbfast._io import json_values

        rows, values, premiums, *_ = *json_values(text), None, None
        return Reading(rows, values, premiums, None, 0, [])
    lines = [re.sub(r"[^\S\t]", " ", line).strip(" ") for line in text.splitlines()]
    named = next(filter(None, map(GAME_LINE.match, lines)), None)
    lines = _without_borders(
        [line for line in lines if not COMMENT.match(line) and not GAME_LINE.match(line)]
    )
    words = sum(len(TOKEN.findall(line)) or 1 for line in lines)
    refuse_too_many(words // 8)  # three grids, with either/or tiles and gaps
    lines, size = _without_size(lines)
    grids, doubts = grids_in(lines), list[Doubt]()
    tiles = list(filter(None, grids.tiles))
    _refuse_several_boards(grids.tiles)
    rows = _rows_of_size(tiles, size, doubts) if size else tile_rows(tiles, usual_side, doubts)
    if grids.values or grids.premiums:  # then the tiles were thought to be finished
        doubts = [doubt._replace(kind="slip") for doubt in doubts]
    values = read_values(grids.values, len(rows), len(rows[0]), doubts)
    premiums = overlay(grids.premiums, len(rows), len(rows[0]), "premium", doubts)
    if not is_saved(tiles):
        _refuse_an_unknown_grid(grids.tiles, tiles, rows)
        doubts += _long_tiles(rows) + ([] if size or grids.values else _several_boards(rows))
    doubts += _strays(rows)
    game, swaps = (named[2].lower(), int(named[3] or 0)) if named else (None, 0)
    return Reading(rows, values, premiums, game, swaps, doubts)


def _without_borders(lines: list[str]) -> list[str]:
    """Without the rules and the outer bars of a drawn table."""
    if not any(re.match(r"[|│┃║]", line) for line in lines):
        return lines
    lines = [re.sub("[│┃║]", "|", line) for line in lines]
    rows = [line for nth, line in enumerate(lines) if not _is_rule(line, nth)]
    are_framed = all(len(line) > 1 and line[0] == line[-1] == "|" for line in rows if "|" in line)
    return [line[1:-1].strip(" ") if are_framed and "|" in line else line for line in rows]


def _is_rule(line: str, nth: int) -> bool:
    """A line such as |-|-| is Markdown's rule if it comes second, and otherwise a row with no premiums."""
    stroke = "-" if nth == 1 else "--"
    return bool(RULE.fullmatch(line)) and (stroke in line or bool(set(line) - set("|:- \t")))


def _without_size(lines: list[str]) -> tuple[list[str], tuple[int, int] | None]:
    """The lines after one such as "4 4" or "4", and the size that it gives."""
    first = next((at for at, line in enumerate(lines) if line.strip()), len(lines))
    size = SIZE_LINE.fullmatch(lines[first]) if first + 1 < len(lines) else None
    return (lines[first + 1 :], (int(size[1]), int(size[2] or size[1]))) if size else (lines, None)


def _rows_of_size(lines: list[str], size: tuple[int, int], doubts: list[Doubt]) -> Rows:
    """Programs differ on whether rows or columns come first, so either order will do."""
    height, width = size
    tiles = [tile for line in lines for tile in split_row(line)]
    if len(tiles) == height * width and len(lines) in (1, len(tiles)):
        return in_rows(tiles, width)
    rows = tile_rows(lines, 0, doubts)
    if sorted([len(rows), len(rows[0])]) != sorted(size):
        raise Error(
            f"the first line says {height} by {width}, and the board is {len(rows)} by {len(rows[0])}"
        )
    return rows


def _refuse_an_unknown_grid(lines: list[str], tile_lines: list[str], rows: Rows) -> None:
    """Rows after a whole square and a gap, or a lower half of things that are not tiles, are refused."""
    if len(rows) != len(tile_lines) or len(rows) < 2:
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


def _refuse_several_boards(lines: list[str]) -> None:
    blocks = blocks_in(lines)
    shapes = {(len(block), len(split_row(line))) for block in blocks for line in block}
    is_square_block = [height == width > 1 for height, width in shapes] == [True]
    if (
        len(blocks) > 1
        and is_square_block
        and all(map(read_tile, chain(*map(split_row, filter(None, lines)))))
    ):
        raise Error(
            f"this holds {len(blocks)} boards, with an empty line between; give one at a time, "
            "or if they are one board, take out the empty line"
        )


def _strays(rows: Rows) -> list[Doubt]:
    return [
        about_cell("odd", rows, cell, f"{shown(text)} is not a tile, so it is a hole")
        for cell, text in enumerate(chain.from_iterable(rows))
        if read_tile(text) is None
    ]


def _long_tiles(rows: Rows) -> list[Doubt]:
    """Such a tile is more often a note, or a row."""
    advice = 'is long for a tile; if it is one, put every tile in quotes, as in "a","b"'
    return [
        about_cell("slip" if len(text) > LONGEST_USUAL_TILE else "odd", rows, cell, f"{shown(text)} {advice}")
        for cell, text in enumerate(chain.from_iterable(rows))
        if len(text) >= LONGEST_USUAL_TILE and text.isalpha()
    ]


def _several_boards(rows: Rows) -> list[Doubt]:
    """If each row has as many tiles as a square board, while the whole is not one."""
    height, width = len(rows), len(rows[0])
    message = (
        f"this was read as one board of {height} by {width}, starting {shown(rows[0][:3])}; but each line "
        f"could be a board. To settle it, give one board at a time, or put the line '{height} {width}' first"
    )
    return [Doubt("odd", message)] if 1 < height != width >= 9 and is_square(rows[0]) else []


def to_csv(
    tiles: Sequence[Sequence[str]],
    values: Sequence[Sequence[int | None]],
    premiums: Sequence[Sequence[str | None]],
) -> str:
    """Every cell is quoted, which tells `read` to take the rows as they stand."""
    out = io.StringIO()
    writer = csv.writer(out, quoting=csv.QUOTE_ALL, lineterminator="\n")
    writer.writerows([f"'{cell}" if cell[:1] in ESCAPED else cell for cell in row] for row in tiles)
    for grid, nothing in ((values, "?"), (premiums, ".")):
        if grid:
            writer.writerows([[], *([nothing if cell is None else cell for cell in row] for row in grid)])
    return out.getvalue()
