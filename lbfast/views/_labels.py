"""How every view of a grid names the games and the tiles, and states the totals."""

from lbfast import grid
from lbfast._messages import plural
from lbfast.grid import Solution
from lbfast.lexicon import capitals

RULES = {
    "wordament": grid.WORDAMENT,
    "boggle": grid.BOGGLE,
    "big-boggle": grid.BIG_BOGGLE,
    "super-big-boggle": grid.SUPER_BIG_BOGGLE,
    "ruzzle": grid.RUZZLE,
    "word-hunt": grid.WORD_HUNT,
    "spellcast": grid.SPELLCAST,
}


def tile_labels(solution: Solution) -> list[str]:
    names = [str(tile) for tile in solution.tiles]
    return [capitals(name, "".join(names)) for name in names]


def swap_labels(solution: Solution, swaps: dict[int, str]) -> dict[int, str]:
    letters = "".join([*map(str, solution.tiles), *swaps.values()]) if swaps else ""
    return {cell: capitals(letter, letters) for cell, letter in swaps.items()}


def totals(solution: Solution) -> str:
    return f"{plural(len(solution), 'word')}, {plural(solution.total, 'point')}"
