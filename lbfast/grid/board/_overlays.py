"""The grids of values and of premiums, which are laid over the tiles."""

import re
from collections.abc import Sequence

from lbfast._errors import Error
from lbfast._messages import plural, shown
from lbfast.grid.board._doubts import Doubt
from lbfast.grid.board._grids import THIRD_GRID
from lbfast.grid.board._rows import Rows, csv_rows, cut_to, delimiter_of, in_rows

USUAL_DIGITS = 2  # of a value; a longer run has a digit for each tile


def overlay(lines: Sequence[str], height: int, width: int, noun: str, doubts: list[Doubt]) -> Rows | None:
    """Rows that fit the board, with "" where nothing was typed. After a slip there are none."""
    rows = _typed_rows(lines, height, width)
    while len(rows) > height and not any(rows[-1]):  # a spreadsheet's empty rows
        rows.pop()
    cells, count = height * width, sum(map(len, rows))
    if count == 2 * cells and noun == "value":
        raise Error(THIRD_GRID)
    for number, row in enumerate(rows[:height], 1):
        if len(row) > width or (len(row) < width and number < len(rows)):
            message = f"row {number} has {plural(width, 'tile')} and {plural(len(row), noun)}"
            doubts.append(Doubt("slip", message, range((number - 1) * width, number * width)))
            return None
    if count != cells:
        message = f"the board has {plural(cells, 'tile')} and {plural(count, noun)}"
        doubts.append(Doubt("slip" if count > cells else "unfinished", message, range(count, cells)))
    return (
        in_rows([cell for row in rows for cell in row] + [""] * (cells - count), width)
        if count <= cells
        else None
    )


def _typed_rows(lines: Sequence[str], height: int, width: int) -> Rows:
    """A line is a row, and so is a run of digits. Cells on one line, or one to a line, flow over the rows."""
    if delimiter := len(lines) > 1 and delimiter_of(lines):
        rows = cut_to(width, csv_rows(lines, delimiter))
    elif len(lines) == 1 and re.search(r"\s/|/\s", lines[0]):
        rows = [part.split() for part in lines[0].split("/")]
    else:
        rows = [re.split(r"\s*[,;|/\t]\s*| +", line.replace('"', "").strip().rstrip("/")) for line in lines]
    cells = [cell for row in rows for cell in row]
    if _are_digit_runs(cells, height * width, width):
        flows = [len(cells) == 1 or not len(run) % width for run in cells]
        return [
            row for run, flow in zip(cells, flows) for row in in_rows(list(run), width if flow else len(run))
        ]
    return in_rows(cells, width) if len(rows) in (1, len(cells)) else rows


def _are_digit_runs(cells: list[str], tiles: int, width: int) -> bool:
    """Whether values are written as rows of letters are, with a digit for each tile and no gap between."""
    lengths = set(map(len, cells))
    return (
        len(cells) < tiles
        and "".join(cells).isdecimal()
        and (max(lengths) > USUAL_DIGITS or lengths == {width})
    )


def read_value(text: str) -> int | None:
    if text in ("", "?", ".", "-"):
        return None
    if whole := re.fullmatch(r"\+?([0-9]{1,9})([.,]0{0,2})?", text):
        return int(whole[1])
    raise Error(f"a tile's value must be a whole number from 0 up, not {shown(text)}")
