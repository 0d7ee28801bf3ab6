"""A board that is still being typed: its rows may be short, and its values few or on the same line."""

import math
import re
from collections import Counter
from typing import NamedTuple

from lbfast._errors import Error
from lbfast._limits import MAX_CELLS
from lbfast._messages import plural
from lbfast.grid.board._board import Board, tile_texts
from lbfast.grid.board._notation import read_value
from lbfast.grid.board._rows import Rows, is_marked, split_row, with_qu
from lbfast.lexicon import dotless, is_turkish

LONGEST_TYPED = 8 * MAX_CELLS  # longer text was pasted, and gets no second reading
TILES_THEN_VALUES = re.compile(r"(?P<tiles>\D+[\s,;])(?P<values>\d(?:[\w?,;/| \t]|\r?\n(?![ \r]*\n))*)")
USUAL_DIGITS = 2  # of a value; a longer run has a digit for each tile


class Draft(NamedTuple):
    """The cells in `missing` were not typed, and are holes."""

    board: Board
    missing: tuple[int, ...] = ()


def board_so_far(text: str) -> Draft:
    """What `Board.parse` reads, or else the board that the text is the start of."""
    if len(text) > LONGEST_TYPED or '"' in text:
        return Draft(Board.parse(text))
    if not (parts := TILES_THEN_VALUES.fullmatch(text.strip())):
        return _tiles_so_far(text)
    try:
        whole = Board.parse(text)
    except Error:
        draft = _tiles_so_far(parts["tiles"])
        return draft._replace(board=_with_values(draft.board, parts["values"]))
    # Digits that were read as invalid tiles are values, if they come after a whole board.
    has_values = any(tile.value is not None or tile.premium for tile in whole.tiles)
    if whole.ignored and not has_values and not (draft := _tiles_so_far(parts["tiles"])).missing:
        return Draft(_with_values(draft.board, parts["values"]))
    return Draft(whole)


def _tiles_so_far(text: str) -> Draft:
    try:
        return Draft(Board.parse(text))
    except Error:
        rows = _rows_so_far(dotless(text) if is_turkish(text) else text)
        if not any(rows) or (draft := _with_holes(rows)).board.ignored:
            raise
        return draft


def _rows_so_far(text: str) -> Rows:
    if len(lines := [line.strip() for line in text.splitlines() if line.strip()]) != 1:
        return list(map(split_row, lines))
    tokens = re.findall(r"[^\s,;|]+", text)
    tokens = [token for token in (tokens[0].split("/") if len(tokens) == 1 else tokens) if token.strip("/")]
    finished = tokens[:-1]
    if 2 * sum(len(token) > 1 and not is_marked(token) for token in finished) > len(finished):
        return list(map(split_row, tokens))
    tiles = split_row(tokens[0]) if len(tokens) == 1 else tokens
    side = math.isqrt(max(len(tiles) - 1, 0)) + 1  # of the least square that holds them
    return [tiles[row * side : (row + 1) * side] for row in range(side)]


def _with_holes(rows: Rows) -> Draft:
    """The width is that of most rows, not counting the one that is being typed."""
    finished = [row for row in rows if row][:-1] or rows[:1]
    widths = Counter(width for row in finished for width in {len(row), len(_qu_joined(row))})
    width = max(widths, key=lambda width: (widths[width] + (len(rows[-1]) == width), width))
    rows = [_qu_joined(row) if len(row) > width else row for row in rows]
    for number, row in enumerate(rows, 1):
        if len(row) > width:
            raise Error(f"row {number} is too long: it has {plural(len(row), 'tile')}, not {width}")
    missing = [nth * width + column for nth, row in enumerate(rows) for column in range(len(row), width)]
    return Draft(Board([row + ["."] * (width - len(row)) for row in rows]), tuple(missing))


def _qu_joined(row: list[str]) -> list[str]:
    return with_qu("".join(row)) if all(len(tile) == 1 for tile in row) else row


def _with_values(board: Board, text: str) -> Board:
    """A run of digits, or a line of numbers, is a row. One alone flows on over the rows."""
    rows = [row for line in text.splitlines() if (row := re.findall(r"[^\s,;/|]+", line))]
    tokens, width = [token for row in rows for token in row], board.width
    lengths = set(map(len, tokens))
    if len(tokens) < len(board.tiles) and (max(lengths) > USUAL_DIGITS or lengths == {width}):
        rows = list(map(list, tokens))
    if len(rows) == 1:
        rows = [rows[0][at : at + width] for at in range(0, len(rows[0]), width)]
    rows += [[]] * (board.height - len(rows))
    values = [list(map(read_value, row + [""] * (width - len(row)))) for row in rows]
    return Board(board._in_rows(tile_texts(board)), values, board._in_rows([t.premium for t in board.tiles]))
