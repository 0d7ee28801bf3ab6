"""One word on a board, and how its paths are found."""

import math
import sys
from collections.abc import Callable
from typing import TYPE_CHECKING

from lbfast._arguments import whole_number
from lbfast._limits import MAX_WORD_POINTS
from lbfast.grid.board import Board, CellPath, Rules, Tile, as_played, as_swapped, distance
from lbfast.grid.walk import _ways
from lbfast.grid.walk._compiler import compiler_for
from lbfast.lexicon import Lexicon

if TYPE_CHECKING:
    from lbfast.grid.walk._ways import Way


class Tracer:
    """Finds and scores the ways to spell single words on one board, or `along` one path of it."""

    def __init__(
        self, board: Board, lexicon: Lexicon, rules: Rules, swaps: int = 0, along: CellPath | None = None
    ) -> None:
        compiler = compiler_for(lexicon, rules)
        self.board, self.rules, self.scores = board, rules, compiler.scores
        self.swaps, self.along = swaps, along
        self.trie, self.compiled = compiler.trie, compiler.compile(board, swaps, along)
        self._tiles: tuple[Tile, ...] | None = None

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
        return max((self.points(word, way) for way in self.ways(word)), default=0)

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


class Found(_ways.FoundBase):
    """A word on a board: the `word`, its best `points`, and on demand its paths and `swaps`."""

    __module__ = "lbfast.grid"

    _paths: tuple[CellPath, ...] | None = None  # threads that race to fill it in give it the same value

    def __init__(self, tracer: Tracer, word: str, points: int) -> None:
        self._tracer, self.word, self.points = tracer, word, points

    def _top_ways(self) -> list["Way"]:
        tracer = self._tracer
        if tracer.scores:
            return tracer.ways(self.word, self.points)
        return [way for way in tracer.ways(self.word) if tracer.points(self.word, way) == self.points]

    def _best_way(self) -> "Way":
        """For a Found that was unpickled, or whose rules score with a Python function."""
        width = self._tracer.board.width
        return min(self._top_ways(), key=lambda way: (len(way[1]), distance(way[0], width), way[0]))

    @property
    def paths(self) -> tuple[CellPath, ...]:
        """Every path that spells the word, in order."""
        if self._paths is None:
            self._paths = tuple(self._tracer.paths(self.word))
        return self._paths

    @property
    def distance(self) -> float:
        """How far a finger moves along `path`, in cell widths."""
        return distance(self.path, self._tracer.board.width)

    def _identity(self) -> tuple[Board, Rules, str, int, int]:
        return self._tracer.board, self._tracer.rules, self.word, self.points, self._tracer.swaps

    def __eq__(self, other: object) -> bool:
        return self._identity() == other._identity() if isinstance(other, Found) else NotImplemented

    def __hash__(self) -> int:
        return hash((self.word, self.points))

    def __reduce__(self) -> tuple[Callable[..., "Found"], tuple[Board, Rules, str, int, int]]:
        return self._restored, self._identity()

    @classmethod
    def _restored(cls, board: Board, rules: Rules, word: str, points: int, swaps: int = 0) -> "Found":
        """Pickles name this method, so it must stay. A word's paths need no lexicon but itself."""
        return cls(Tracer(board, Lexicon([word]), rules, swaps), word, points)

    def __repr__(self) -> str:
        return f"<Found {self.word!r} for {self.points}>"


def top_paths(found: Found, most: int = sys.maxsize, deadline: float = math.inf) -> list[CellPath]:
    """Up to `most` of the paths that score a word's best points."""
    tracer = found._tracer
    if tracer.scores:
        return tracer.paths(found.word, found.points, most, deadline)
    return sorted({path for path, _ in found._top_ways()})[:most]


def first_paths(found: Found, most: int) -> list[CellPath]:
    """Up to `most` of `found.paths`, without finding the rest."""
    return found._tracer.paths(found.word, 0, most)
