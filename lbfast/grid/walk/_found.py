"""One word on a board, and how its paths are found."""

import math
import sys
from collections.abc import Callable

from lbfast._arguments import whole_number
from lbfast._limits import MAX_WORD_POINTS
from lbfast.grid.board import Board, CellPath, Rules, Tile, as_played, distance
from lbfast.grid.walk import _trace
from lbfast.grid.walk._compiler import compiler_for
from lbfast.lexicon import Lexicon


class Tracer:
    """Finds and scores the paths of single words on one board."""

    def __init__(self, board: Board, lexicon: Lexicon, rules: Rules) -> None:
        compiler = compiler_for(lexicon, rules)
        self.board, self.rules, self.scores = board, rules, compiler.scores
        self.trie, self.compiled = compiler.trie, compiler.compile(board)
        self._tiles: tuple[Tile, ...] | None = None

    @property
    def tiles(self) -> tuple[Tile, ...]:
        if self._tiles is None:
            self._tiles = tuple(as_played(tile, self.rules) for tile in self.board.tiles)
        return self._tiles

    def points(self, word: str, path: CellPath) -> int:
        return points_of(word, [self.tiles[cell] for cell in path], self.rules)

    def paths(
        self, word: str, points: int = 0, most: int = sys.maxsize, deadline: float = math.inf
    ) -> list[CellPath]:
        """The first `most` of those for which the kernel gives at least `points`."""
        return _trace.paths(self.trie, self.compiled, word, points, most, deadline)


def points_of(word: str, tiles: list[Tile], rules: Rules) -> int:
    return whole_number(
        f"the score of {word!r}", rules.scoring(word, tiles), -MAX_WORD_POINTS, MAX_WORD_POINTS
    )


class Found(_trace.FoundBase):
    """A word on a board: the `word`, its best `points`, and its paths, which are worked out on demand."""

    __module__ = "lbfast.grid"

    _paths: tuple[CellPath, ...] | None = None  # threads that race to fill it in give it the same value

    def __init__(self, tracer: Tracer, word: str, points: int) -> None:
        self._tracer, self.word, self.points = tracer, word, points

    def _best_path(self) -> CellPath:
        """`path`, for a Found that was unpickled or whose rules score with a Python function."""
        return min(top_paths(self), key=lambda path: distance(path, self._tracer.board.width))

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

    def _identity(self) -> tuple[Board, Rules, str, int]:
        return self._tracer.board, self._tracer.rules, self.word, self.points

    def __eq__(self, other: object) -> bool:
        return self._identity() == other._identity() if isinstance(other, Found) else NotImplemented

    def __hash__(self) -> int:
        return hash((self.word, self.points))

    def __reduce__(self) -> tuple[Callable[..., "Found"], tuple[Board, Rules, str, int]]:
        return self._restored, self._identity()

    @classmethod
    def _restored(cls, board: Board, rules: Rules, word: str, points: int) -> "Found":
        """Pickles name this method, so it must stay. A word's paths need no lexicon but itself."""
        return cls(Tracer(board, Lexicon([word]), rules), word, points)

    def __repr__(self) -> str:
        return f"<Found {self.word!r} for {self.points}>"


def top_paths(found: Found, most: int = sys.maxsize, deadline: float = math.inf) -> list[CellPath]:
    """Up to `most` of the paths that score a word's best points."""
    tracer = found._tracer
    if tracer.scores:
        return tracer.paths(found.word, found.points, most, deadline)
    return [path for path in found.paths if tracer.points(found.word, path) == found.points][:most]


def first_paths(found: Found, most: int) -> list[CellPath]:
    """`found.paths[:most]`, without finding the rest."""
    return found._tracer.paths(found.word, 0, most)
