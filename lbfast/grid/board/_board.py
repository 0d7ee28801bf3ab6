"""The board."""

from collections.abc import Callable, Iterable
from itertools import islice
from math import isqrt
from operator import attrgetter
from typing import Any, TypeAlias

from lbfast._arguments import iterate, one_of, whole_number
from lbfast._errors import Error, located
from lbfast._io import FilePath, name_of
from lbfast._limits import MAX_CELLS
from lbfast._messages import plural, shown, warn
from lbfast.grid.board import _notation, _rows
from lbfast.grid.board._doubts import Doubt
from lbfast.grid.board._rules import GAMES, WORDAMENT, Rules, checked_rules
from lbfast.grid.board._tiles import Premium, Tile, read_tile, tile_premium, tile_value
from lbfast.lexicon import dotless, is_turkish

LATER_FIELDS: dict[str, Any] = {"_premiums": (), "_swaps": 0}  # which older pickles lack
MOST_WARNINGS = 5  # for one board


class Board:
    """An immutable rectangle of tiles, with cells numbered row by row from 0.

    `rows` hold Tiles, or their notation: "e", "ch", "de-", "-ing", "a/b", "?" for a blank and "." for a
    hole. Anything else is a hole, listed in `ignored`. `values` are rows of numbers, with None for "guess".
    `premiums` are rows of "DL", "TL", "DW", "TW" or None. `rules`, such as RUZZLE, are those that it is
    played by, and `swaps` is how many they allow. On a board that has İ or ı, I is ı.

    >>> Board([["c", "a"], ["3#", "t"]]).ignored
    ((2, '3#'),)
    """

    __module__ = "lbfast.grid"
    __slots__ = ("_ignored", "_names", "_premiums", "_rules", "_swaps", "_values", "_width")

    def __init__(
        self,
        rows: Iterable[Iterable[str | Tile]],
        values: Iterable[Iterable[int | None] | None] | None = None,
        premiums: Iterable[Iterable[Premium | None] | None] | None = None,
        *,
        rules: Rules | None = None,
        swaps: int = 0,
    ) -> None:
        self._rules = None if rules is None else checked_rules(rules)
        self._swaps = whole_number("swaps", swaps, 0)
        if swaps and rules is None:
            raise Error("a board keeps its swaps only with its rules, as in rules=grid.SPELLCAST")
        if isinstance(rows, str):
            raise Error(f"Board takes rows of tiles; to read text, use Board.parse({shown(rows)})")
        grid = _checked_rows(rows)
        self._width = _checked_width(grid)
        tiles, ignored = [], []
        for cell, given in enumerate(given for row in grid for given in row):
            tile = given if isinstance(given, Tile) else read_tile("" if given is None else str(given))
            if tile is None or not isinstance(given, (str, Tile, type(None))):
                ignored.append((cell, _printable(str(given))))
                tile = Tile(())
            tiles.append(tile)
        self._names, self._ignored = tuple(map(str, tiles)), tuple(ignored)
        own_values, own_premiums = [tile.value for tile in tiles], [tile.premium for tile in tiles]
        self._values: tuple[int | None, ...] = _overlaid(own_values, values, self._width, "value", tile_value)
        marked = _overlaid(own_premiums, premiums, self._width, "premium", tile_premium)
        self._premiums: tuple[Premium | None, ...] = marked if any(marked) else ()

    @classmethod
    def parse(cls, text: str) -> "Board":
        """Read a board as people type one: a run of letters, rows, or CSV, then any values and premiums.

        Counts that do not match are refused, and anything that looks like a slip gets a warning.

        >>> Board.parse("ca/ts") == Board.parse("C A\\nT S") == Board.parse("cats")
        True
        """
        if not isinstance(text, str):
            raise Error(f"Board.parse takes text, not {shown(text)}")
        board, doubts = read_board(text)
        for doubt in doubts and odd_only(doubts)[:MOST_WARNINGS]:
            warn(doubt.message)
        return board

    @classmethod
    def load(cls, path: FilePath) -> "Board":
        """Read a file in any form that `parse` takes. The path "-" is standard input."""
        from lbfast._io import read_text

        with located(name_of(path)):
            return cls.parse(read_text(path))

    def save(self, path: FilePath) -> None:
        """Write CSV that `load` reads back as an equal board. A file can name only the built-in rules."""
        from lbfast._io import write_file

        if self._rules is not None and not game_of(self):
            warn("a board's file does not keep rules of your own; pass them again when you solve it")
        write_file(path, [as_csv(self).encode()])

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
        """The tile in each cell, with its value and its premium if they were given."""
        return tuple(map(named_tile, self._names, self._values, self._premiums or [None] * len(self._names)))

    @property
    def ignored(self) -> tuple[tuple[int, str], ...]:
        """The cell and the text of each invalid tile. They play as holes."""
        return self._ignored

    @property
    def rules(self) -> Rules | None:
        """The rules that the board names or was made for, if any. They are its default in every function."""
        return self._rules

    @property
    def swaps(self) -> int:
        """The swaps that the board names, or 0. They are the default wherever swaps are taken."""
        return self._swaps

    def _in_rows(self, cells: Any) -> list[Any]:
        return _rows.in_rows(cells, self._width)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Board):
            return NotImplemented
        return self._identity() == other._identity() and self._rules == other._rules

    def __hash__(self) -> int:
        return hash(self._identity())

    def _identity(self) -> tuple[Any, ...]:
        return self._width, self._names, self._values, self._premiums, self._swaps

    def __setstate__(self, state: tuple[None, dict[str, Any]]) -> None:
        fields = LATER_FIELDS | state[1]
        fields.setdefault("_rules", GAMES.get(fields.pop("_game", "")))  # older pickles name a game, or none
        for name, value in fields.items():
            setattr(self, name, value)

    def __str__(self) -> str:
        widest = max(map(len, self._names))
        return "\n".join(
            " ".join(name.ljust(widest) for name in row).rstrip() for row in self._in_rows(self._names)
        )

    def __repr__(self) -> str:
        values = f", {self._in_rows(list(self._values))}" if set(self._values) != {None} else ""
        premiums = f", premiums={self._in_rows(list(self._premiums))}" if self._premiums else ""
        game = (game_of(self) or "").upper().replace("-", "_")
        rules = f", rules={game or self._rules}" if self._rules else ""
        swaps = f", swaps={self._swaps}" if self._swaps else ""
        return f"Board({self._in_rows(list(self._names))}{values}{premiums}{rules}{swaps})"


BoardLike: TypeAlias = Board | str | Iterable[Iterable[str | Tile]]


def read_board(text: str, usual_side: int = 0) -> tuple[Board, list[Doubt]]:
    """The board that the text is, or comes nearest to; and the doubts about that."""
    if board := _plain_board(text):
        return board, []
    *grids, game, swaps, doubts = _notation.read(dotless(text) if is_turkish(text) else text, usual_side)
    if game is not None:
        one_of("the board's rules", game, GAMES)
    return Board(*grids, rules=GAMES.get(game or ""), swaps=swaps), doubts


def _plain_board(text: str) -> Board | None:
    """The usual case, which needs no tile to be checked: a square of a to z, in one run or in spaced rows."""
    rows = text.lower().split(" ")
    letters = "".join(rows)
    side = isqrt(len(letters))
    if not (text.isascii() and letters.isalpha() and side * side == len(letters) <= MAX_CELLS):
        return None
    if len(rows) == 1:
        if letters.count("qu") >= 2 * side - 1:  # qu is one tile where that makes a smaller square
            return None
    elif set(map(len, rows)) != {side}:
        return None
    board = Board.__new__(Board)
    board._names, board._width = tuple(letters), side
    board._values, board._premiums, board._ignored = (None,) * len(board._names), (), ()
    board._rules, board._swaps = None, 0
    return board


def odd_only(doubts: list[Doubt]) -> list[Doubt]:
    """The same doubts, unless one is worse than odd: that is raised."""
    for doubt in doubts:
        if doubt.kind != "odd":
            raise Error(doubt.message)
    return doubts


# Each cell's tile in its notation, its value and its premium (or no premiums at all); and the board's width.
cells_of: Callable[
    [Board], tuple[tuple[str, ...], tuple[int | None, ...], tuple[Premium | None, ...], int]
] = attrgetter("_names", "_values", "_premiums", "_width")


def tile_texts(board: Board) -> list[str]:
    """Each tile's notation, or what was given in place of an invalid one."""
    ignored = dict(board.ignored)
    return [ignored.get(cell, name) for cell, name in enumerate(board._names)]


def as_csv(board: Board, game: str | None = None, swaps: int = 0) -> str:
    """The board's game and swaps, or those given in their place, go on a first line."""
    game, swaps = (game, swaps) if game else (game_of(board), board._swaps)
    valued = bool(board.ignored) or any(value is not None for value in board._values)
    values = board._in_rows(board._values) if valued else []
    grids = _notation.to_csv(board._in_rows(tile_texts(board)), values, board._in_rows(board._premiums))
    with_swaps = f" with {swaps} {'swap' if swaps == 1 else 'swaps'}" if swaps else ""
    return f"# rules: {game}{with_swaps}\n{grids}" if game else grids


def game_of(board: Board) -> str | None:
    """The name of the board's rules, if they are those of a built-in game."""
    return next((name for name, rules in GAMES.items() if rules == board._rules), None)


def rules_for(board: Board, given: Rules | None, usual: Rules = WORDAMENT) -> Rules:
    """The rules that were given, or else the board's own, or else the `usual` ones."""
    if given is not None:
        return given
    return board._rules or usual


def named_tile(name: str, value: int | None = None, premium: Premium | None = None) -> Tile:
    """The tile whose own notation is `name`."""
    tile = read_tile(name) or Tile(())
    return tile if value is None and premium is None else Tile(tile.spellings, tile.place, value, premium)


def as_board(board: BoardLike) -> Board:
    if isinstance(board, str):
        return Board.parse(board)
    return board if isinstance(board, Board) else Board(board)


def _printable(text: str) -> str:
    """An invalid tile's text, made safe to show and to save."""
    return "".join(character if character.isprintable() else "\ufffd" for character in " ".join(text.split()))


def _checked_rows(rows: Iterable[Iterable[str | Tile]]) -> list[list[Any]]:
    given = [row if isinstance(row, str) else _listed("a row", row) for row in _listed("rows", rows)]
    if any(is_turkish(part) for row in given for part in row if isinstance(part, str)):
        given = [dotless(row) if isinstance(row, str) else [_dotless(tile) for tile in row] for row in given]
    return [_rows.split_row(row) if isinstance(row, str) else row for row in given]


def _dotless(tile: object) -> object:
    return dotless(tile) if isinstance(tile, str) else tile


def _listed(name: str, items: object) -> list[Any]:
    return list(islice(iterate(name, items), MAX_CELLS + 1))


def _checked_width(grid: list[list[Any]]) -> int:
    cells = sum(map(len, grid))
    if not cells:
        raise Error("the board has no tiles")
    _rows.refuse_too_many(cells)
    for number, row in enumerate(grid, 1):
        if len(row) != len(grid[0]):
            first = plural(len(grid[0]), "tile")
            raise Error(f"the board is ragged: row 1 has {first} and row {number} has {len(row)}")
    return len(grid[0])


def _overlaid(
    own: list[Any], grid: object, width: int, noun: str, checked: Callable[[str, object], Any]
) -> tuple[Any, ...]:
    """Each tile's `own` value or premium, unless the rows of `grid` give it another."""
    if grid is None:
        return tuple(own)
    rows, height = _listed(f"{noun}s", grid), len(own) // width
    if len(rows) != height:
        raise Error(f"the board has {plural(height, 'row')} of tiles and {len(rows)} of {noun}s")
    flat = []
    for number, given in enumerate(rows, 1):
        row = [None] * width if given is None else _listed(f"a row of {noun}s", given)
        if len(row) != width:
            raise Error(f"row {number} has {plural(width, 'tile')} and {plural(len(row), noun)}")
        flat += [None if item is None else checked(f"a {noun} in row {number}", item) for item in row]
    return tuple(mine if given is None else given for mine, given in zip(own, flat))
