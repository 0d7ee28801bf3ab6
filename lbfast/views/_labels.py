"""How every view of a grid names a tile and states the totals."""

from lbfast._errors import plural
from lbfast.grid import Solution, Tile
from lbfast.views._style import capitals


def tile_label(tile: Tile) -> str:
    return capitals(str(tile))


def totals(solution: Solution) -> str:
    return f"{plural(len(solution), 'word')}, {plural(solution.total, 'point')}"
