"""Parts the lines of a board's text into its grids: the tiles, and any values and premiums.

Each cell looks like one of the three, or like none. The text is cut where most cells then stand in a grid of
their own kind. So a slip stays in its grid, where it can be named.
"""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import accumulate, groupby, takewhile
from typing import NamedTuple

from lbfast._errors import Error
from lbfast.grid.board._rows import (
    LONGEST_USUAL_TILE,
    csv_rows,
    delimiter_of,
    is_marked,
    is_saved,
    is_square,
    split_row,
)
from lbfast.grid.board._tiles import PREMIUM_NAMES

TOKEN = re.compile(r"""[^\s,;|/"']+""")
NUMBER = re.compile(r"[+-]?\d[\d.]*")
THIRD_GRID = "there is a third grid, of digits; write premiums as DL, TL, DW and TW, and - for none"
TILES, VALUES, PREMIUMS = "tiles", "values", "premiums"


class Grids(NamedTuple):
    """Their lines. Those of the tiles may have empty ones among them."""

    tiles: list[str]
    values: Sequence[str] = ()
    premiums: Sequence[str] = ()


def grids_in(lines: list[str]) -> Grids:
    if _is_sixteen_and_sixteen(lines):
        numbers = [line.strip() or "?" for line in (lines + [""] * 16)[16:32]]
        return Grids([line or "." for line in lines[:16]], numbers)
    lines = _with_values_apart(_stripped(_without_title(lines)))
    tiles, rest = _parted(lines, TILES)
    if is_saved(lines) and "" in lines:
        # A saved board's tiles may look like anything, and its values like nothing. Its empty line decides.
        tiles, rest = lines[: lines.index("")], _stripped(lines[lines.index("") :])
    elif not _are_overlays(tiles, rest, lines):
        return Grids(lines)
    first = next((kind for line in rest for kind, _ in _kinds(line).most_common(1) if kind != TILES), VALUES)
    if "" in rest and not _kinds(*rest[: rest.index("")]):
        first = VALUES  # all of them to be guessed
    grids = dict(zip((first, VALUES if first == PREMIUMS else PREMIUMS), _parted(rest, first, len(tiles))))
    if [len(block) for block in blocks_in(grids[VALUES])] == [len(tiles)] * 2:
        raise Error(THIRD_GRID)
    return Grids(tiles, *(list(filter(None, grids[kind])) for kind in (VALUES, PREMIUMS)))


def blocks_in(lines: list[str]) -> list[list[str]]:
    return [list(block) for is_filled, block in groupby(lines, bool) if is_filled]


def _kinds(*lines: str) -> Counter[str]:
    """How many cells look like each kind. In a run, each character is a cell."""
    kinds = Counter[str]()
    for token in TOKEN.findall(" ".join(lines).upper()):
        if token in PREMIUM_NAMES and token != ".":
            kinds[PREMIUMS] += 1
        elif NUMBER.fullmatch(token):
            kinds[VALUES] += len(token)
        else:
            kinds.update(VALUES if one.isdigit() else TILES for one in token if one not in ".?")
    if len(lines) == 1 and kinds[TILES] >= kinds[PREMIUMS]:  # among tiles, DL is one too
        kinds[TILES] += kinds.pop(PREMIUMS, 0)
    return +kinds


def _parted(lines: list[str], kind: str, height: int = 0) -> tuple[list[str], list[str]]:
    """The grid of `kind` that comes first, and the rest.

    Rows with no kind, such as those of holes, are settled by an empty line, or else by the grids' heights.
    """
    kinds, rivals = [_kinds(line) for line in lines], {VALUES, PREMIUMS} - {kind}
    own = list(accumulate((some[kind] for some in kinds), initial=0))
    foreign = list(accumulate((sum(some[rival] for rival in rivals) for some in kinds), initial=0))
    last_rows = {rival: at for at, some in enumerate(kinds) for rival in rivals if some[rival]}.values()
    end = max((at + 1 for at, line in enumerate(lines) if _has_cells(line)), default=0)

    def merit(cut: int) -> tuple[int, ...]:
        """In order: most cells in their own grid, fewest foreign ones in this, an empty line, even heights.

        Of equal cuts the first wins, if it has one of the last two. If not, the last after a row with cells.
        """
        others, rows = sum(at >= cut for at in last_rows), height or cut
        gaps = (0, 1) if others and not _has_cells(lines[cut]) else (0,)
        is_even = cut == rows and any(end <= cut + others * (rows + gap) <= len(lines) for gap in gaps)
        is_at_gap, is_tight = others and not lines[cut], not others or _has_cells(lines[cut - 1])
        place = [-cut] if is_at_gap or is_even else [is_tight, cut]
        return own[cut] - foreign[cut], -foreign[cut], is_at_gap, is_even, *place

    cut = start = max(range(1, len(lines) + 1), key=merit, default=0)
    grids, rows = sum(at >= cut for at in last_rows), height or cut
    if len(lines) - cut > grids * rows and lines[cut] and not _has_cells(lines[cut]):
        start += 1  # past a spreadsheet's empty row, and any more that the grids cannot need
        while end - start >= grids * (rows + 1) and start < end and not _has_cells(lines[start]):
            start += 1
    return _stripped(lines[:cut]), _stripped(lines[start:] if start < end else [])


def _has_cells(line: str) -> bool:
    return TOKEN.search(line) is not None


def _stripped(lines: list[str]) -> list[str]:
    """Without the empty lines at each end, and with "" for any other."""
    text = "\n".join(line if line.strip() else "" for line in lines).strip("\n")
    return text.split("\n") if text else []


def _are_overlays(tiles: list[str], rest: list[str], lines: list[str]) -> bool:
    """DL or TW could be a tile, so lines of only those are premiums only if something else bears that out."""
    kinds = _kinds(*rest)
    if kinds[TILES] >= kinds[VALUES] + kinds[PREMIUMS]:
        return False
    if not all(map(_has_cells, lines[len(tiles) :])):
        return True
    if is_saved(lines):
        return not all(cell.isalpha() or cell in ".?" for cell in TOKEN.findall(" ".join(rest)))
    has_marks = not all(cell.isalpha() for line in rest for cell in split_row(line))
    return has_marks or len(lines) == 2 * len(split_row(lines[0])) > 2


def _without_title(lines: list[str]) -> list[str]:
    """In a spreadsheet, a title is a lone cell above the tiles, with a space or five characters."""
    filled = [line for line in lines if line.strip()]
    if len(filled) < 2 or not (delimiter := delimiter_of(filled)):
        return lines
    rows = [row or [""] for row in csv_rows(lines, delimiter)]
    is_whole = is_saved(lines) and all(all(row) for row in rows if any(row))
    above = len(list(takewhile(lambda row: _is_title(row) or not any(row), rows)))
    has_title = any(map(any, rows[:above])) and any(any(row[1:]) for row in rows) and not is_whole
    return lines[above:] if has_title and _kinds(*lines[above:])[TILES] > 1 else lines


def _is_title(row: list[str]) -> bool:
    return not any(row[1:]) and (
        " " in row[0] or (len(row[0]) > LONGEST_USUAL_TILE and not is_marked(row[0]))
    )


def _with_values_apart(lines: list[str]) -> list[str]:
    """Values may follow every line of tiles, or just the last if that is whole without them."""
    rows = [at for at, line in enumerate(lines) if any(map(_is_tile, TOKEN.findall(line)))]
    parted = {at: parts for at in rows if (parts := _tiles_then_values(lines[at]))}
    if not rows or rows[-1] not in parted:
        return lines
    if len(parted) < len(rows):
        parted = {rows[-1]: parted[rows[-1]]}
        if len(split_row(parted[rows[-1]][0])) != len(split_row(lines[rows[0]])):
            return lines
    tiles = [parted[at][0] if at in parted else line for at, line in enumerate(lines[: rows[-1] + 1])]
    return [*tiles, *(values for _, values in parted.values()), *lines[rows[-1] + 1 :]]


def _is_tile(token: str) -> bool:
    return _kinds(token)[TILES] > _kinds(token)[VALUES]


def _tiles_then_values(line: str) -> tuple[str, str] | None:
    tokens = list(TOKEN.finditer(line))
    tiles, values = _parted([token[0] for token in tokens], TILES)
    kinds = _kinds(*values)
    if '"' in line or kinds[VALUES] <= kinds[TILES] or kinds[PREMIUMS] or not _kinds(*tiles)[TILES]:
        return None
    return line[: tokens[len(tiles) - 1].end()], line[tokens[len(tiles)].start() : tokens[-1].end()]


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
