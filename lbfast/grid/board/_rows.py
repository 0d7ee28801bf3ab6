"""The rows of one grid, as people type them."""

import csv
import math
import re
from collections import Counter
from collections.abc import Sequence
from itertools import chain
from typing import TypeVar

from lbfast._errors import Error
from lbfast._limits import MAX_CELLS
from lbfast._messages import plural, shown
from lbfast.grid.board._doubts import Doubt, Kind
from lbfast.lexicon import is_letter, normalise

Cell = TypeVar("Cell")
Rows = list[list[str]]
Typed = Sequence[list[str] | str]  # rows; one that is a string is a run of letters, in which qu may be a tile

DELIMITERS = "\t;,|"
# A cell that starts with one of these is a spreadsheet's formula or a comment, unless ' comes first.
ESCAPED = "=+-@'#"
LONGEST_USUAL_TILE = 4  # a longer word is a title or a note
USE_ROWS = "put each row on a line of its own"


def split_row(row: str) -> list[str]:
    """The tiles in one row of text."""
    if delimiter := delimiter_of([row]):
        return csv_rows([row], delimiter)[0]
    tiles = row.split()
    return tiles if len(tiles) != 1 or is_marked(row.strip()) else list(normalise(tiles[0]))


def is_marked(token: str) -> bool:
    """Whether it has the mark of a prefix, a suffix or an either/or tile."""
    return len(token) > 1 and (token[0] == "-" or token[-1] == "-" or "/" in token or "\\" in token)


def delimiter_of(lines: Sequence[str]) -> str | None:
    unquoted = [re.sub(r'"[^"]*"', "", line) for line in lines]
    best = max(DELIMITERS, key=lambda mark: sum(mark in line for line in unquoted))
    return best if 2 * sum(best in line for line in unquoted) >= len(lines) else None


def csv_rows(lines: Sequence[str], delimiter: str) -> Rows:
    try:
        rows = [next(csv.reader([line], delimiter=delimiter, skipinitialspace=True), []) for line in lines]
    except csv.Error as error:
        raise Error(f"the board is broken CSV ({error})") from None
    return [[re.sub(f"^'(?=[{re.escape(ESCAPED)}])", "", cell.strip()) for cell in row] for row in rows]


def is_saved(lines: list[str]) -> bool:
    """Whether every cell is quoted, as in a saved board. Then the rows are taken as they stand."""
    return all(len(line) > 1 and line[0] == line[-1] == '"' for line in lines if line.strip())


def tile_rows(lines: list[str], usual_side: int, doubts: list[Doubt]) -> Rows:
    """A rectangle. Where the text is not one, it is filled out with holes, and there is a doubt."""
    typed, tokens = _rows_or_tokens(lines) if lines else ([], [])
    if not (typed or tokens):
        raise Error("the board has no tiles")
    if tokens and _are_rows(tokens := list(map(normalise, tokens))):
        typed = tokens
    elif tokens:
        return _square(tokens, usual_side, doubts)
    return _rectangle(typed, doubts)


def _rows_or_tokens(lines: list[str]) -> tuple[Typed, list[str]]:
    """The rows, if the text shows where they end. Or else tokens, which are whole rows or single tiles."""
    if is_saved(lines):
        rows = csv_rows(lines, delimiter_of(lines) or ",")
        return rows if all(map(all, rows)) else _trimmed(rows), []  # a saved board has no empty cell
    if len(lines) == 1:
        return _one_line(lines[0].strip())
    if delimiter := delimiter_of(lines):
        rows = _trimmed(csv_rows(lines, delimiter))
        return (rows, []) if any(any(row[1:]) for row in rows) else ([], [row[0] or "." for row in rows])
    tokens = [token for line in lines for token in line.split()]
    if len(tokens) > len(lines):
        return [normalise(line) if line.isalpha() else split_row(line) for line in lines], []
    is_column = not is_square(tokens) and max(map(len, tokens)) == 1
    return (in_rows(tokens, 1), []) if is_column else ([], tokens)


def _trimmed(rows: Rows) -> Rows:
    """Without the empty rows and columns that a spreadsheet leaves past a board's edge."""
    while len(rows) > 1 and not any(rows[-1]) and len(rows) != len(rows[0]):
        rows = rows[:-1]
    return cut_to(len(rows), rows)


def cut_to(width: int, rows: Rows) -> Rows:
    """The rows cut to `width`, if that loses only empty cells."""
    return rows if any(any(row[width:]) for row in rows) else [row[:width] for row in rows]


def _one_line(line: str) -> tuple[Typed, list[str]]:
    for between_rows in (r"\s+/\s*|/\s+", ";", r"\|", ",", r"\s+", "/"):
        parts = [part.strip() for part in re.split(between_rows, line)]
        rows = [re.split(r"\s*,\s*|\s+", part) for part in parts]
        if (
            len(rows) > 1
            and len(rows[0]) > 1
            and {len(row) for row in rows} == {len(rows[0])}
            and all(rows[0])
        ):
            if between_rows == "/" and is_square(re.split(r"\s*,\s*|\s+", line)):
                raise Error(f"a slash in {shown(line)} could end a row or make an either/or tile; {USE_ROWS}")
            return rows, []
    delimiter = delimiter_of([line])
    tokens = csv_rows([line], delimiter)[0] if delimiter else line.split()
    if len(tokens) == 1:
        tokens = line.split("/")
    if len(tokens) > 1:
        if not tokens[-1] and not is_square(tokens):
            tokens.pop()
        return [], [token for token in tokens if token != "/"]
    run = normalise(line)
    if stray := next((c for c in run if c in "-\\"), None):
        raise Error(f"{stray!r} cannot stand in a run of letters; put spaces or commas between the tiles")
    tiles = with_qu(run)
    return [], tiles if is_square(tiles) else list(run)


def with_qu(run: str) -> list[str]:
    return re.findall("qu|.", run)


def _are_rows(tokens: list[str]) -> bool:
    """Whether most are runs of letters. A last one that is a single letter may be the start of a run."""
    finished = tokens if is_square(tokens) or len(tokens[-1]) > 1 else tokens[:-1]
    runs = [token for token in finished if len(token) > 1 and not is_marked(token)]
    marked = next(filter(is_marked, tokens), None)
    if 2 * len(runs) <= len(finished) or (marked and max(map(len, runs)) <= len("qu")):
        return False
    if marked:
        raise Error(
            f"{shown(marked)} has a special tile, and the other rows are runs of letters; "
            f"{USE_ROWS}, with spaces between the tiles of that one"
        )
    return True


def _rectangle(typed: Typed, doubts: list[Doubt]) -> Rows:
    """The width is that of most rows. The last, which may be unfinished, only settles a tie."""
    readings = [[list(row), with_qu(row)] if isinstance(row, str) else [row] for row in typed]
    sizes = [set(map(len, ways)) for ways in readings]
    votes = Counter(size for some in sizes[:-1] or sizes for size in some)
    width = max(votes, key=lambda size: (votes[size] + (size in sizes[-1]), size))
    refuse_too_many(len(typed) * width)
    rows = [ways[-1] if len(ways[0]) > width else ways[0] for ways in readings]
    model = next(number for number, some in enumerate(sizes, 1) if width in some)
    for at, row in enumerate(rows):
        if len(row) != width:
            message = f"row {model} has {plural(width, 'tile')} and row {at + 1} has {len(row)}"
            is_unfinished = at + 1 == len(rows) and len(row) < width
            doubt = about_row("slip", message, rows, at, width)
            to_come = range(at * width + len(row), len(rows) * width)
            doubts.append(doubt._replace(kind="unfinished", cells=to_come) if is_unfinished else doubt)
    return [(row + ["."] * width)[:width] for row in rows]


def about_row(kind: Kind, message: str, rows: Rows, at: int, width: int) -> Doubt:
    return Doubt(kind, message, range(at * width, (at + 1) * width), [*chain(*rows[:at])], rows[at])


def about_cell(kind: Kind, rows: Rows, at: int, problem: str) -> Doubt:
    (row, column), cells = divmod(at, len(rows[0])), [*chain(*rows)]
    return Doubt(kind, f"row {row + 1}, column {column + 1}: {problem}", [at], cells[:at], [cells[at]])


def refuse_too_many(cells: int) -> None:
    if cells > MAX_CELLS:
        raise Error(f"the board is over the limit of {MAX_CELLS:,} cells")


def in_rows(cells: list[Cell], width: int) -> list[list[Cell]]:
    return [cells[at : at + width] for at in range(0, len(cells), width)]


def is_square(tiles: list[str]) -> bool:
    return math.isqrt(len(tiles)) ** 2 == len(tiles)


def _square(tiles: list[str], usual_side: int, doubts: list[Doubt]) -> Rows:
    refuse_too_many(len(tiles))
    if not any(is_letter(character) or character in "?." for tile in tiles for character in tile):
        raise Error("the board has no letters")
    side = math.isqrt(len(tiles))
    if is_square(tiles):
        return in_rows(tiles, side)
    count = plural(len(tiles), "tile")
    if side < usual_side:
        side = usual_side
        doubts.append(
            Doubt("unfinished", f"there are {count} of {side * side}", range(len(tiles), side * side))
        )
    else:
        side += 1
        squares = f"{(side - 1) ** 2} or {side * side} would"
        doubts.append(
            Doubt("slip", f"{count} do not make a square, as {squares}; for another shape, {USE_ROWS}")
        )
    return in_rows(tiles + ["."] * (side * side - len(tiles)), side)
