"""The grids of values and of premiums, which are laid over the tiles."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import chain

from lbfast._errors import Error
from lbfast._messages import plural, shown
from lbfast.grid.board._doubts import Doubt
from lbfast.grid.board._grids import THIRD_GRID
from lbfast.grid.board._rows import Rows, about_cell, about_row, csv_rows, cut_to, delimiter_of, in_rows

USUAL_DIGITS = 2  # of a value; a longer run has a digit for each tile
GAP = re.compile(r"( *[,;|/\t] *| +)")
VALUE = re.compile(r"[?.-]?|\+?([0-9]{1,9})(?:[.,]0{0,2})?")  # with no number, it is to be guessed


def read_values(
    lines: Sequence[str], height: int, width: int, doubts: list[Doubt]
) -> list[list[int | None]] | None:
    if (rows := overlay(lines, height, width, "value", doubts)) is None:
        return None
    values = [VALUE.fullmatch(cell) for row in rows for cell in row]
    for at, text in enumerate(chain.from_iterable(rows)):
        if not values[at]:
            doubts.append(
                about_cell("slip", rows, at, f"a value must be a whole number from 0 up, not {shown(text)}")
            )
    return in_rows([int(value[1]) if value and value[1] else None for value in values], width)


def overlay(lines: Sequence[str], height: int, width: int, noun: str, doubts: list[Doubt]) -> Rows | None:
    """Rows that fit the board, with "" where nothing was typed. After a slip there are none."""
    if not lines:
        return None
    rows = _typed_rows(lines, height * width, width)
    while len(rows) > height and not any(rows[-1]):  # a spreadsheet's empty rows
        rows.pop()
    tiles, cells = height * width, [*chain.from_iterable(rows)]
    if len(cells) == 2 * tiles and noun == "value":
        raise Error(THIRD_GRID)
    for at, row in enumerate(rows[:height]):
        if len(row) > width or (len(row) < width and at + 1 < len(rows)):
            message = f"row {at + 1} has {plural(width, 'tile')} and {plural(len(row), noun)}"
            doubts.append(about_row("slip", message, rows, at, width))
            return None
    if len(cells) != tiles:
        message = f"the board has {plural(tiles, 'tile')} and {plural(len(cells), noun)}"
        doubts.append(Doubt("slip" if len(cells) > tiles else "short", message))
    return in_rows(cells + [""] * (tiles - len(cells)), width) if len(cells) <= tiles else None


def _typed_rows(lines: Sequence[str], tiles: int, width: int) -> Rows:
    """A line is a row, and so is a run of digits. Cells on one line, or one to a line, flow over the rows."""
    if delimiter := len(lines) > 1 and delimiter_of(lines):
        rows = cut_to(width, csv_rows(lines, delimiter))
    else:
        split = [GAP.split(line.replace('"', "").strip(" ").rstrip("/ ")) for line in lines]
        rows = [parts[::2] for parts in split] if len(split) > 1 else _rows_on_a_line(split[0], tiles)
    cells = [cell for row in rows for cell in row]
    if _are_digit_runs(cells, tiles, width):
        flows = [len(cells) == 1 or not len(run) % width for run in cells]
        return [
            row for run, flow in zip(cells, flows) for row in in_rows(list(run), width if flow else len(run))
        ]
    return in_rows(cells, width) if len(rows) in (1, len(cells)) else rows


def _rows_on_a_line(parts: list[str], tiles: int) -> Rows:
    """From cells and the gaps between. If they do not come out even, a gap of a rarer kind ends a row."""
    cells, gaps = parts[::2], [gap.strip(" ") for gap in parts[1::2]]
    usual, rows = max(gaps, key=Counter(gaps).__getitem__, default=""), [cells[:1]]
    for gap, cell in zip(gaps, cells[1:]):
        if gap != usual and (len(cells) != tiles or gap == "/"):
            rows.append([])
        rows[-1].append(cell)
    return rows


def _are_digit_runs(cells: list[str], tiles: int, width: int) -> bool:
    """Whether most values are written as rows of letters are: a digit for each tile, and no gaps."""
    in_runs = sum(
        len(cell) for cell in cells if len(cell) > USUAL_DIGITS and cell.replace("?", "0").isalnum()
    )
    are_short_rows = set(map(len, cells)) == {width} and "".join(cells).isdecimal()
    return len(cells) < tiles and (are_short_rows or 2 * in_runs > len("".join(cells)))
