"""The rows of one grid, as people type them."""

import csv
import math
import re
from itertools import dropwhile

from lbfast._errors import Error
from lbfast._limits import MAX_CELLS
from lbfast._messages import plural, shown
from lbfast.lexicon import is_letter, normalise

Rows = list[list[str]]

DELIMITERS = "\t;,|"
# A cell that starts with one of these is a spreadsheet's formula or a comment, unless ' comes first.
ESCAPED = "=+-@'#"
LONGEST_USUAL_TILE = 4  # a longer word alone in the top row is a title
USE_ROWS = "put each row on a line of its own"


def plain_square(text: str) -> tuple[tuple[str, ...], int] | None:
    """The tiles and the width of a square of a to z, in one run or with a space between its rows."""
    rows = text.lower().split(" ")
    letters = "".join(rows)
    side = math.isqrt(len(letters))
    if not (text.isascii() and letters.isalpha() and side * side == len(letters) <= MAX_CELLS):
        return None
    is_plain = "qu" not in letters if len(rows) == 1 else set(map(len, rows)) == {side}
    return (tuple(letters), side) if is_plain else None


def split_row(row: str) -> list[str]:
    """The tiles in one row of text."""
    if delimiter := delimiter_of([row]):
        return csv_rows([row], delimiter)[0]
    tiles = row.split()
    return tiles if len(tiles) != 1 or is_marked(row.strip()) else list(normalise(tiles[0]))


def is_marked(token: str) -> bool:
    """Whether it has the mark of a prefix, a suffix or an either/or tile."""
    return len(token) > 1 and (token[0] == "-" or token[-1] == "-" or "/" in token or "\\" in token)


def delimiter_of(lines: list[str]) -> str | None:
    unquoted = [re.sub(r'"[^"]*"', "", line) for line in lines]
    best = max(DELIMITERS, key=lambda mark: sum(mark in line for line in unquoted))
    return best if 2 * sum(best in line for line in unquoted) >= len(lines) else None


def csv_rows(lines: list[str], delimiter: str) -> Rows:
    try:
        rows = [next(csv.reader([line], delimiter=delimiter, skipinitialspace=True), []) for line in lines]
    except csv.Error as error:
        raise Error(f"the board is broken CSV ({error})") from None
    return [[re.sub(f"^'(?=[{re.escape(ESCAPED)}])", "", cell.strip()) for cell in row] for row in rows]


def tile_rows(lines: list[str]) -> Rows:
    if not lines:
        raise Error("the board has no tiles")
    if all(len(line) > 1 and line[0] == line[-1] == '"' for line in lines):
        rows = csv_rows(lines, delimiter_of(lines) or ",")
        return rows if all(map(all, rows)) else _trimmed(rows)  # a saved board has no empty cell
    if len(lines) == 1:
        return _one_line(lines[0].strip())
    if delimiter := delimiter_of(lines):
        rows = _trimmed(csv_rows(lines, delimiter))
        return rows if any(any(row[1:]) for row in rows) else _from_tokens([row[0] or "." for row in rows])
    rows = [line.split() for line in lines]
    if max(map(len, rows)) > 1:
        return list(map(split_row, lines))
    tokens = [token for (token,) in rows]
    if not is_square(tokens) and max(map(len, tokens)) == 1:
        return rows
    return _from_tokens(tokens)


def _trimmed(rows: Rows) -> Rows:
    """Without what a spreadsheet leaves around a board: a title, and empty rows and columns past its edge."""
    if _is_title(rows[0]) and any(any(row[1:]) for row in rows):
        rows = list(dropwhile(lambda row: _is_title(row) or not any(row), rows))
    while len(rows) > 1 and not any(rows[-1]) and len(rows) != len(rows[0]):
        rows = rows[:-1]
    return cut_to(len(rows), rows)


def _is_title(row: list[str]) -> bool:
    return not any(row[1:]) and (
        " " in row[0] or (len(row[0]) > LONGEST_USUAL_TILE and not is_marked(row[0]))
    )


def cut_to(width: int, rows: Rows) -> Rows:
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
            if between_rows == "/" and is_square(re.split(r"\s*,\s*|\s+", line)):
                raise Error(f"a slash in {shown(line)} could end a row or make an either/or tile; {USE_ROWS}")
            return rows
    delimiter = delimiter_of([line])
    tokens = csv_rows([line], delimiter)[0] if delimiter else line.split()
    if len(tokens) == 1:
        tokens = line.split("/")
    if len(tokens) > 1:
        if not tokens[-1] and not is_square(tokens):
            tokens.pop()
        return _from_tokens([token for token in tokens if token != "/"])
    run = normalise(line)
    if stray := next((c for c in run if c in "-\\"), None):
        raise Error(f"{stray!r} cannot stand in a run of letters; put spaces or commas between the tiles")
    tiles = with_qu(run)
    return _square(tiles if is_square(tiles) else list(run))


def with_qu(run: str) -> list[str]:
    return re.findall("qu|.", run)


def _from_tokens(tokens: list[str]) -> Rows:
    """Tokens that are either whole rows, or the tiles of a square."""
    tokens = list(map(normalise, tokens))
    lone = sum(len(token) <= 1 or is_marked(token) for token in tokens)
    if 2 * lone >= len(tokens) or any(map(is_marked, tokens)):
        return _square(tokens)
    width = min(map(len, tokens))
    rows = [list(token) if len(token) == width else with_qu(token) for token in tokens]
    if len(set(map(len, rows))) > 1 and len({len(with_qu(token)) for token in tokens}) == 1:
        return list(map(with_qu, tokens))
    return rows


def is_square(tiles: list[str]) -> bool:
    return math.isqrt(len(tiles)) ** 2 == len(tiles)


def _square(tiles: list[str]) -> Rows:
    side = math.isqrt(len(tiles))
    if len(tiles) > MAX_CELLS:
        raise Error(f"the board is over the limit of {MAX_CELLS:,} cells")
    if not is_square(tiles):
        raise Error(f"{plural(len(tiles), 'tile')} do not make a square; {USE_ROWS}")
    if not any(is_letter(character) or character in "?." for tile in tiles for character in tile):
        raise Error("the board has no letters")
    return [tiles[at : at + side] for at in range(0, len(tiles), side)]
