"""What the grid page shows: the JSON of `lbfast grid`, and what it takes to explore it."""

from collections.abc import Iterable, Sequence
from typing import Any

from lbfast.grid import CellPath, Found, Solution, Tile, Tour
from lbfast.grid.board import is_guessed, uses_values
from lbfast.grid.walk import first_paths
from lbfast.lexicon import capitals
from lbfast.views._json import grid_json
from lbfast.views._labels import tile_labels, totals

PATHS_SEARCHED = 5000  # for one word
PATHS_SHOWN = 100


def grid_data(solution: Solution, words: Sequence[str], with_swaps: bool = False) -> dict[str, Any]:
    """The board, and some of its words."""
    data = grid_json(solution, {word: solution[word].path for word in words}, None, with_swaps)
    for entry in data["words"]:
        entry["distance"] = solution[entry["word"]].distance
    position, given = {word: nth for nth, word in enumerate(words)}, solution.board.tiles
    passing = (words_passing(solution, position, cell, with_swaps) for cell in range(len(given)))
    return data | {
        "labels": tile_labels(solution),
        "given": [{"tile": str(tile), "value": tile.value} for tile in given],
        "guessed": [cell for cell, tile in enumerate(given) if is_guessed(tile, solution.rules)],
        "showsValues": uses_values(solution.rules),
        "totals": totals(solution),
        "through": [list(map(position.get, sorted(some))) for some in passing],
    }


def words_passing(solution: Solution, words: Iterable[str], cell: int, with_swaps: bool) -> list[str]:
    """Those of `words` with a path through `cell`. With swaps most have one, so only the best counts."""
    if with_swaps:
        return [word for word in words if cell in solution[word].path]
    return list(filter(set(solution.words_through(cell)).__contains__, words))


def word_data(solution: Solution, found: Found) -> dict[str, Any]:
    """A word's paths, best first. Past the first hundred, only those that reach another cell are kept."""

    def points(path: CellPath) -> int:
        return solution.rules.scoring(found.word, [solution.tiles[cell] for cell in path])

    every = first_paths(found, PATHS_SEARCHED)
    others = sorted((path for path in every if path != found.path), key=points, reverse=True)
    shown, reached = list[CellPath](), set[int]()
    for path in [found.path, *others]:
        if len(shown) < PATHS_SHOWN or not reached.issuperset(path):
            shown.append(path)
            reached.update(path)
    paths = [_trace(solution, found.word, path) | {"points": points(path)} for path in shown]
    return {"paths": paths, "count": len(every), "more": len(every) == PATHS_SEARCHED}


def tour_data(solution: Solution, tour: Tour) -> dict[str, Any]:
    steps = [_trace(solution, step.words[0], step.path) | {"words": step.words} for step in tour.steps]
    return {"steps": steps, "length": tour.length, "optimal": tour.optimal}


def _trace(solution: Solution, word: str, path: CellPath) -> dict[str, Any]:
    """A path, with what each blank or either/or tile on it stands for."""
    tiles = [solution.tiles[cell] for cell in path]
    varies = [len(tile.spellings) > 1 or tile.spellings == ("?",) for tile in tiles]
    parts = _parts(word, tiles) if any(varies) else []
    return {
        "path": path,
        "reads": {cell: capitals(part, word) for cell, part, v in zip(path, parts, varies) if v},
    }


def _parts(word: str, tiles: Sequence[Tile]) -> list[str]:
    """`word`, cut into what each tile spells."""
    cuts: dict[int, list[str]] = {0: []}  # by the letters spelled so far
    for tile in tiles:
        cuts = {
            at + len(spelling): [*parts, word[at : at + len(spelling)]]
            for at, parts in cuts.items()
            for spelling in tile.spellings
            if spelling == "?" or word.startswith(spelling, at)
        }
    return cuts.get(len(word), [])
