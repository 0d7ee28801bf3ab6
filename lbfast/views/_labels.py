"""How every view of a grid names the tiles, and states the totals."""

from lbfast._messages import plural
from lbfast.grid import Solution
from lbfast.lexicon import capitals


def tile_labels(solution: Solution) -> list[str]:
    names = [str(tile) for tile in solution.tiles]
    return [capitals(name, "".join(names)) for name in names]


def swap_labels(solution: Solution, swaps: dict[int, str]) -> dict[int, str]:
    letters = "".join([*map(str, solution.tiles), *swaps.values()]) if swaps else ""
    return {cell: capitals(letter, letters) for cell, letter in swaps.items()}


def totals(solution: Solution) -> str:
    return f"{plural(len(solution), 'word')}, {plural(solution.total, 'point')}"
