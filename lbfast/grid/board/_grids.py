"""Parts the lines of a board's text into its grids: the tiles, and any values and premiums.

Each line gets a letter for its kind, and those letters are matched against the layouts that people use.
"""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from lbfast._errors import Error
from lbfast.grid.board._rows import delimiter_of, is_saved, is_square, split_row
from lbfast.grid.board._tiles import PREMIUM_NAMES

BETWEEN_CELLS = re.compile(r"""[\s,;|/"']+""")
NUMBER = re.compile(r"[+-]?\d")
TILES_THEN_VALUES = re.compile(
    r'([^\d"]*[^\d"\s,;|/])[\s,;|/]+(\d[^\s,;|/]*(?:[\s,;|/]+[\d?][^\s,;|/]*)*)[\s,;|/]*'
)
THREE_GRIDS = re.compile(" *t+ +(v{2,}) +\\1 *")
THIRD_GRID = "there is a third grid, of digits; write premiums as DL, TL, DW and TW, and - for none"

TILES, VALUES, PREMIUMS = "t", "v", "p"
GAP, EMPTY_CELLS, PLACEHOLDERS, DASHES = " ", ",", ".", "-"  # the last three could be in more than one grid


class Grids(NamedTuple):
    tiles: list[str]
    values: Sequence[str] = ()
    premiums: Sequence[str] = ()


def grids_in(lines: list[str]) -> Grids:
    if _is_sixteen_and_sixteen(lines):
        numbers = [line.strip() or "?" for line in (lines + [""] * 16)[16:32]]
        return Grids([line or "." for line in lines[:16]], numbers)
    lines = _with_values_apart(lines)
    kinds = _kinds(lines)
    if THREE_GRIDS.fullmatch(kinds):
        raise Error(THIRD_GRID)
    without_gaps = kinds.replace(GAP, ""), [line for line in lines if line.strip()]
    for has_gaps, tiles, values, premiums in _layouts(without_gaps[0], is_saved(lines)):
        kept_kinds, kept = (kinds, lines) if has_gaps else without_gaps
        for first, second in ((values, premiums), (premiums, values), (values, ""), (premiums, "")):
            if parts := re.fullmatch(f" *(?P<tiles>{tiles}){first}{second}[ ,]*", kept_kinds):
                found = {name: kept[slice(*parts.span(name))] for name in parts.groupdict()}
                return Grids(**found)
    return Grids(without_gaps[1])


def _layouts(kinds: str, is_quoted: bool) -> Iterator[tuple[bool, str, str, str]]:
    """Surest first: whether empty lines count, and patterns for the tiles, the values and the premiums."""
    values, premiums = "(?=[.,-]*v)[v.,-]", "(?=[.,-]*p)[p.,-]"
    if is_quoted:  # a saved board may have any text for a tile, and no value that is not a guess
        yield True, "[^ ]+", " +(?P<values>[v.,]+)", " +(?P<premiums>[p.,-]+)"
    if VALUES in kinds or PREMIUMS in kinds:
        yield True, "[t.,]+", f" +(?P<values>{values}+|\\.+)", f" +(?P<premiums>{premiums}+)"
        least = kinds.rfind(TILES) + 1 or 1
        for height in range(least, len(kinds) - len(kinds[least:].lstrip(".,")) + 1):
            rows = f"{{{height}}}"
            yield False, f"[t.,]{rows}", f",?(?P<values>{values}{rows})", f",?(?P<premiums>{premiums}{rows})"
        yield False, "[t.,]*[t.]", ",*(?P<values>v[v.]*)", ",*(?P<premiums>[.-]*p[p.-]*)"


def _kinds(lines: list[str]) -> str:
    """DL or TW could be a tile, so such lines are premiums only if something else bears that out."""
    kinds = "".join(map(_kind, lines))
    filled = [line for line in lines if line.strip()]
    marks = [cell for line, kind in zip(lines, kinds) if kind == PREMIUMS for cell in split_row(line)]
    is_borne_out = (
        re.search("[ v,-]", kinds.strip())
        or any(cell in ("", "-", "/") or cell[0].isdigit() for cell in marks)
        or (marks and not is_saved(lines) and len(filled) == 2 * len(split_row(filled[0])) > 2)
    )
    start = max(kinds.rfind(TILES), len(kinds) - len(kinds.lstrip())) + 1 if is_borne_out else len(kinds)
    return kinds[:start].replace(PREMIUMS, TILES) + kinds[start:]


def _kind(line: str) -> str:
    cells = set(BETWEEN_CELLS.split(line.upper())) - {""}
    if not cells:
        return EMPTY_CELLS if line.strip() else GAP
    if set("".join(cells)) <= {".", "?"}:
        return PLACEHOLDERS
    cells -= {".", "?"}
    if cells <= PREMIUM_NAMES.keys():
        return DASHES if cells == {"-"} else PREMIUMS
    return VALUES if all(map(NUMBER.match, cells - {"-"})) else TILES


def _with_values_apart(lines: list[str]) -> list[str]:
    """Values may follow every line of tiles, or just the last if that is whole without them."""
    rows = [at for at, line in enumerate(lines) if _kind(line) == TILES]
    parted = {at: parts for at in rows if (parts := TILES_THEN_VALUES.fullmatch(lines[at]))}
    if not rows or rows[-1] not in parted:
        return lines
    if len(parted) < len(rows):
        parted = {rows[-1]: parted[rows[-1]]}
        if len(split_row(parted[rows[-1]][1])) != len(split_row(lines[rows[0]])):
            return lines
    tiles = [parted[at][1] if at in parted else line for at, line in enumerate(lines[: rows[-1] + 1])]
    return [*tiles, *(parts[2] for parts in parted.values()), *lines[rows[-1] + 1 :]]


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
