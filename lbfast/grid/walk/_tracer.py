"""Finds the paths of single words."""

import math
import sys
from typing import TYPE_CHECKING

from lbfast._arguments import whole_number
from lbfast._limits import MAX_WORD_POINTS
from lbfast.grid.board import Board, CellPath, Rules, Tile, as_played, as_swapped, distance
from lbfast.grid.walk import _ways
from lbfast.grid.walk._index import compiler_for
from lbfast.lexicon import Lexicon

if TYPE_CHECKING:
    from lbfast.grid.walk._found import Found
    from lbfast.grid.walk._ways import Way


class Tracer:
    """Finds and scores the ways to spell single words on one board, or `along` one path of it."""

    __slots__ = (
        "_all_paths", "_best_ways", "_tiles", "along", "board", "compiled", "rules", "scores", "swaps",
        "trie",
    )  # fmt: skip

    def __init__(
        self, board: Board, lexicon: Lexicon, rules: Rules, swaps: int = 0, along: CellPath | None = None
    ) -> None:
        compiler = compiler_for(lexicon, rules)
        self.board, self.rules, self.scores = board, rules, compiler.scores
        self.swaps, self.along = swaps, along
        self.trie, self.compiled = compiler.trie, compiler.compile(board, swaps, along)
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
        ways = self.ways(word) if len(word) >= self.rules.min_length else []
        return max((self.points(word, way) for way in ways), default=0)

    def best_way(self, word: str, points: int) -> "Way":
        """Of those that score `points`, the one with the fewest swaps, the shortest, then the lowest."""
        if word in self._best_ways:
            return self._best_ways[word]
        if self.scores:
            best = _ways.best_way(self.trie, self.compiled, word, points)
        else:
            ways, width = self.ways_that_score(word, points), self.board.width
            best = min(ways, key=lambda way: (len(way[1]), distance(way[0], width), way[0]))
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
        return _ways.ways(self.trie, self.compiled, word, points, most, deadline)

    def paths(
        self, word: str, points: int = 0, most: int = sys.maxsize, deadline: float = math.inf
    ) -> list[CellPath]:
        """The same for paths, in order. Several ways may share one, so it may take more of those."""
        asked = most
        while True:
            ways = self.ways(word, points, asked, deadline)
            paths = sorted({path for path, _ in ways})
            if len(paths) >= most or len(ways) < asked:
                return paths[:most]
            asked *= 2


def points_of(word: str, tiles: list[Tile], rules: Rules) -> int:
    return whole_number(
        f"the score of {word!r}", rules.scoring(word, tiles), -MAX_WORD_POINTS, MAX_WORD_POINTS
    )


def top_paths(found: "Found", most: int = sys.maxsize, deadline: float = math.inf) -> list[CellPath]:
    """Up to `most` of the paths that score a word's best points."""
    tracer = found._tracer
    if tracer.scores:
        return tracer.paths(found.word, found.points, most, deadline)
    return sorted({path for path, _ in tracer.ways_that_score(found.word, found.points)})[:most]


def first_paths(found: "Found", most: int) -> list[CellPath]:
    """Up to `most` of `found.paths`, without finding the rest."""
    return found._tracer.paths(found.word, 0, most)
