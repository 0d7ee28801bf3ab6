"""Finds the paths of single words."""

import math
import sys
from typing import TYPE_CHECKING

from lbfast._arguments import whole_number
from lbfast._limits import MAX_WORD_POINTS
from lbfast.grid.board import Board, CellPath, Rules, Tile, as_played, as_swapped, distance, is_compiled
from lbfast.grid.walk._compiled import CompiledBoard
from lbfast.grid.walk._index import compiler_for
from lbfast.grid.walk._results import Found, best_way, ways
from lbfast.lexicon import Lexicon

if TYPE_CHECKING:
    from lbfast.grid.walk._results import Way


class Tracer:
    """Finds and scores the ways to spell single words on one board, or `along` one path of it."""

    __slots__ = ("_all_paths", "_best_ways", "_tiles", "along", "board", "compiled", "is_compiled", "rules")

    def __init__(
        self, board: Board, rules: Rules, compiled: CompiledBoard, along: CellPath | None = None
    ) -> None:
        self.board, self.rules, self.compiled, self.along = board, rules, compiled, along
        self.is_compiled = is_compiled(rules)
        self._tiles: tuple[Tile, ...] | None = None
        self._best_ways: dict[str, Way] = {}
        self._all_paths: dict[str, tuple[CellPath, ...]] = {}

    @property
    def tiles(self) -> tuple[Tile, ...]:
        if self._tiles is None:
            tiles = self.board.tiles
            cells = self.along or range(len(tiles))
            self._tiles = tuple(as_played(tiles[cell], self.rules) for cell in cells)
        return self._tiles

    def points(self, word: str, way: "Way") -> int:
        path, swaps = way
        swapped = {cell: as_swapped(self.tiles[cell], letter, self.rules) for cell, letter in swaps}
        return points_of(word, [swapped.get(cell) or self.tiles[cell] for cell in path], self.rules)

    def best_points(self, word: str) -> int:
        """For rules that score with a Python function."""
        every = self.ways(word) if len(word) >= self.rules.min_length else []
        return max((self.points(word, way) for way in every), default=0)

    def best_way(self, word: str, points: int) -> "Way":
        """Of those that score `points`, the one with the fewest swaps, the shortest, then the lowest."""
        if word in self._best_ways:
            return self._best_ways[word]
        if self.is_compiled:
            best = best_way(self.compiled, word, points)
        else:
            tied, width = self.ways_that_score(word, points), self.board.width
            best = min(tied, key=lambda way: (len(way[1]), distance(way[0], width), way[0]))
        self._best_ways[word] = best
        return best

    def all_paths(self, word: str) -> tuple[CellPath, ...]:
        if word not in self._all_paths:
            self._all_paths[word] = tuple(self.paths(word))
        return self._all_paths[word]

    def ways_that_score(self, word: str, points: int) -> list["Way"]:
        """For rules that score with a Python function."""
        return [way for way in self.ways(word) if self.points(word, way) == points]

    def ways(
        self, word: str, points: int = 0, most: int = sys.maxsize, deadline: float = math.inf
    ) -> list["Way"]:
        """Up to `most` of those for which the kernel gives at least `points`."""
        return ways(self.compiled, word, points, most, deadline)

    def paths(
        self, word: str, points: int = 0, most: int = sys.maxsize, deadline: float = math.inf
    ) -> list[CellPath]:
        """The same for paths, in order. Several ways may share one, so it may take more of those."""
        asked = most
        while True:
            some = self.ways(word, points, asked, deadline)
            paths = sorted({path for path, _ in some})
            if len(paths) >= most or len(some) < asked:
                return paths[:most]
            asked *= 2


def tracer_of_word(board: Board, rules: Rules, word: str, swaps: int) -> Tracer:
    """A word's paths need no lexicon but itself."""
    return Tracer(board, rules, compiler_for(Lexicon([word]), rules).compile(board, swaps))


def points_of(word: str, tiles: list[Tile], rules: Rules) -> int:
    return whole_number(
        f"the score of {word!r}", rules.scoring(word, tiles), -MAX_WORD_POINTS, MAX_WORD_POINTS
    )


def top_paths(found: Found, most: int = sys.maxsize, deadline: float = math.inf) -> list[CellPath]:
    """Up to `most` of the paths that score a word's best points."""
    tracer = found._tracer
    if tracer.is_compiled:
        return tracer.paths(found.word, found.points, most, deadline)
    return sorted({path for path, _ in tracer.ways_that_score(found.word, found.points)})[:most]


def first_paths(found: Found, most: int) -> list[CellPath]:
    """Up to `most` of `found.paths`, without finding the rest."""
    return found._tracer.paths(found.word, 0, most)
