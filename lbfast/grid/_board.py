"""The board."""

from __future__ import annotations

from collections.abc import Iterable
from itertools import islice
from typing import Any

from lbfast._errors import Error, iterate, located, plural, shown
from lbfast._files import AnyPath, name_of, write_atomically
from lbfast._limits import MAX_CELLS
from lbfast.grid import _notation
from lbfast.grid._tiles import Tile, read_tile, tile_value


class Board:
    """An immutable rectangle of tiles, with cells numbered row by row from 0.

    `rows` hold Tiles, or their notation: "e", "ch", "de-", "-ing", "a/b", "?" for a blank and "." for a
    hole. Anything else is a hole, listed in `ignored`. `values` are rows of numbers, with None for "guess".

    >>> Board([["c", "a"], ["3#", "t"]]).ignored
    ((2, '3#'),)
    """

    __module__ = "lbfast.grid"
    __slots__ = ("_ignored", "_names", "_values", "_width")

    def __init__(
        self,
        rows: Iterable[Iterable[str | Tile]],
        values: Iterable[Iterable[int | None] | None] | None = None,
    ) -> None:
        if isinstance(rows, str):
            raise Error(f"Board takes rows of tiles; to read text, use Board.parse({shown(rows)})")
        grid = [_row(row) for row in islice(iterate("rows", rows), MAX_CELLS + 1)]
        self._width = _checked_width(grid)
        names, own_values, ignored = [], [], []
        for cell, given in enumerate(given for row in grid for given in row):
            tile = given if isinstance(given, Tile) else read_tile("" if given is None else str(given))
            if tile is None or not isinstance(given, (str, Tile, type(None))):
                ignored.append((cell, _printable(str(given))))
                tile = Tile(())
            names.append(str(tile))
            own_values.append(tile.value)
        self._names, self._ignored = tuple(names), tuple(ignored)
        given_values = own_values if values is None else _flat_values(values, len(grid), self._width)
        self._values = tuple(own if given is None else given for own, given in zip(own_values, given_values))

    @classmethod
    def parse(cls, text: str) -> Board:
        """Read a board as people type one: a run of letters, rows, or CSV, with values after it if any.

        >>> Board.parse("ca/ts") == Board.parse("C A\\nT S") == Board.parse("cats")
        True
        """
        if not isinstance(text, str):
            raise Error(f"Board.parse takes text, not {shown(text)}")
        return cls(*_notation.parse(text))

    @classmethod
    def load(cls, path: AnyPath) -> Board:
        """Read a file in any form that `parse` takes. The path "-" is standard input."""
        from lbfast._text import read_text

        with located(name_of(path)):
            return cls.parse(read_text(path))

    def save(self, path: AnyPath) -> None:
        """Write CSV that `load` reads back as an equal board."""
        ignored = dict(self._ignored)
        cells = [ignored.get(cell, name) for cell, name in enumerate(self._names)]
        valued = bool(ignored) or any(value is not None for value in self._values)
        text = _notation.to_csv(self._in_rows(cells), self._in_rows(self._values) if valued else None)
        write_atomically(path, [text.encode()])

    @property
    def width(self) -> int:
        """The number of columns."""
        return self._width

    @property
    def height(self) -> int:
        """The number of rows."""
        return len(self._names) // self._width

    @property
    def tiles(self) -> tuple[Tile, ...]:
        """The tile in each cell, with its value if one was given."""
        return tuple(map(named_tile, self._names, self._values))

    @property
    def ignored(self) -> tuple[tuple[int, str], ...]:
        """The cell and the text of each invalid tile. They play as holes."""
        return self._ignored

    def _in_rows(self, cells: Any) -> list[Any]:
        return [cells[at : at + self._width] for at in range(0, len(cells), self._width)]

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Board):
            return NotImplemented
        return (self._width, self._names, self._values) == (other._width, other._names, other._values)

    def __hash__(self) -> int:
        return hash((self._width, self._names, self._values))

    def __str__(self) -> str:
        widest = max(map(len, self._names))
        return "\n".join(
            " ".join(name.ljust(widest) for name in row).rstrip() for row in self._in_rows(self._names)
        )

    def __repr__(self) -> str:
        values = f", {self._in_rows(list(self._values))}" if set(self._values) != {None} else ""
        return f"Board({self._in_rows(list(self._names))}{values})"


def named_tile(name: str, value: int | None = None) -> Tile:
    """The tile whose own notation is `name`."""
    tile = read_tile(name) or Tile(())
    return tile if value is None else Tile(tile.spellings, tile.place, value)


def as_board(board: Board | str | Iterable[Iterable[str | Tile]]) -> Board:
    if isinstance(board, Board):
        return board
    return Board.parse(board) if isinstance(board, str) else Board(board)


def _printable(text: str) -> str:
    """An invalid tile's text, made safe to show and to save."""
    return "".join(character if character.isprintable() else "\ufffd" for character in " ".join(text.split()))


def _row(row: Iterable[str | Tile]) -> list[Any]:
    return (
        _notation.split_row(row)
        if isinstance(row, str)
        else list(islice(iterate("a row", row), MAX_CELLS + 1))
    )


def _checked_width(grid: list[list[Any]]) -> int:
    cells = sum(map(len, grid))
    if not cells:
        raise Error("the board has no tiles")
    if cells > MAX_CELLS:
        raise Error(f"the board is over the limit of {MAX_CELLS:,} cells")
    for number, row in enumerate(grid, 1):
        if len(row) != len(grid[0]):
            first = plural(len(grid[0]), "tile")
            raise Error(f"the board is ragged: row 1 has {first} and row {number} has {len(row)}")
    return len(grid[0])


def _flat_values(values: Iterable[Iterable[int | None] | None], height: int, width: int) -> list[int | None]:
    rows = list(islice(iterate("values", values), MAX_CELLS + 1))
    if len(rows) != height:
        raise Error(f"the board has {plural(height, 'row')} of tiles and {len(rows)} of values")
    flat: list[int | None] = []
    for number, given in enumerate(rows, 1):
        row = (
            [None] * width
            if given is None
            else list(islice(iterate("a row of values", given), MAX_CELLS + 1))
        )
        if len(row) != width:
            raise Error(f"row {number} has {plural(width, 'tile')} and {plural(len(row), 'value')}")
        flat += [None if value is None else tile_value(f"a value in row {number}", value) for value in row]
    return flat
