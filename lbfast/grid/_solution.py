"""The words on one board."""

from __future__ import annotations

import math
import sys
from bisect import bisect_left
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import cached_property
from itertools import pairwise
from typing import TYPE_CHECKING, Any, Literal

import numpy as np

from lbfast._errors import iterate, one_of, whole_number
from lbfast.grid._board import Board, as_board
from lbfast.grid._engine import engine_for
from lbfast.grid._paths import Path, distance
from lbfast.grid._rules import WORDAMENT, Rules, as_played
from lbfast.grid._tiles import BLANK, Tile
from lbfast.grid._tour import Tour, shortest_tour
from lbfast.grid._trace import Trace
from lbfast.lexicon._lexicon import Lexicon, WordSource, as_lexicon
from lbfast.lexicon._spelling import normalise

if TYPE_CHECKING:
    from lbfast._arrays import I64

Order = Literal[
    "points", "alphabet", "length", "distance", "points_per_letter", "points_per_distance", "tour"
]
Group = Literal["start", "letter"]

# Each order puts the most first, but for the alphabet. Ties stay in alphabetical order.
ORDERS: dict[Order, Callable[[Found], Any]] = {
    "points": lambda found: -found.points,
    "alphabet": lambda found: found.word,
    "length": lambda found: -len(found.word),
    "distance": lambda found: -found.distance,
    "points_per_letter": lambda found: -found.points / len(found.word),
    "points_per_distance": lambda found: (
        -round(found.points / found.distance, 6) if found.distance else -math.inf
    ),
}
GROUPS: dict[str, Callable[[Found], Any]] = {
    "start": lambda found: found.path[0],
    "letter": lambda found: found.word[0],
}


class Found:
    """A word on a board: the `word`, its best `points`, and its paths, which are worked out on demand."""

    __module__ = "lbfast.grid"

    def __init__(self, tracer: _Tracer, word: str, points: int) -> None:
        self._tracer = tracer
        self.word: str = word
        self.points: int = points

    @cached_property
    def path(self) -> Path:
        """The highest-scoring path; among equals the shortest in distance, then the lowest."""
        return self._tracer.best_path(self.word, self.points)

    @cached_property
    def paths(self) -> tuple[Path, ...]:
        """Every path that spells the word, in order."""
        return tuple(self._tracer.paths(self.word))

    @property
    def distance(self) -> float:
        """How far a finger moves along `path`, in cell widths."""
        return distance(self.path, self._tracer.board.width)

    def __repr__(self) -> str:
        return f"<Found {self.word!r} for {self.points}>"


class _Tracer:
    """Finds and scores the paths of single words on one board."""

    def __init__(self, board: Board, lexicon: Lexicon, rules: Rules) -> None:
        self.board, self.rules = board, rules
        self.engine = engine_for(lexicon, rules)
        self.layout = self.engine.layout(board)

    @cached_property
    def tiles(self) -> tuple[Tile, ...]:
        return tuple(as_played(tile, self.rules) for tile in self.board.tiles)

    def points(self, word: str, path: Path) -> int:
        points = self.rules.scoring(word, [self.tiles[cell] for cell in path])
        return whole_number(f"the score of {word!r}", points, -(2**40), 2**40)

    def paths(self, word: str) -> list[Path]:
        return self._trace(word, 0).every(sys.maxsize)

    def top_paths(self, word: str, points: int, most: int) -> list[Path]:
        """Up to `most` of the paths that score `points`, which is the word's best."""
        if self.engine.compiled:
            return self._trace(word, points).every(most)
        return [path for path in self.paths(word) if self.points(word, path) == points][:most]

    def best_path(self, word: str, points: int) -> Path:
        if self.engine.compiled:
            return self._trace(word, points).best()
        return min(
            self.top_paths(word, points, sys.maxsize), key=lambda path: distance(path, self.board.width)
        )

    def _trace(self, word: str, points: int) -> Trace:
        return Trace(*self.layout, self.engine.spell(word), len(word), points)


class Solution(Mapping[str, Found]):
    """What `solve` returns: a mapping from each word on the board, in alphabetical order, to its Found."""

    __module__ = "lbfast.grid"

    def __init__(self, board: Board, lexicon: Lexicon, rules: Rules) -> None:
        self._lexicon, self._tracer = lexicon, _Tracer(board, lexicon, rules)
        self._rows: I64  # word number and points
        self._total, self._rows = self._tracer.engine.walker.find(*self._tracer.layout)
        if not self._tracer.engine.compiled:
            for found in self._found.values():
                found.points = max(self._tracer.points(found.word, path) for path in found.paths)
            self._total = sum(found.points for found in self._found.values())

    @cached_property
    def _found(self) -> dict[str, Found]:
        numbers, points = self._rows[np.argsort(self._rows[:, 0])].T
        words = self._lexicon._words.take(numbers.astype(np.uint32))
        return {word: Found(self._tracer, word, best) for word, best in zip(words, points.tolist())}

    @cached_property
    def _words(self) -> list[str]:
        return list(self._found)

    @property
    def total(self) -> int:
        """The points of every word, each counted once at its best."""
        return self._total

    @property
    def board(self) -> Board:
        """The board that was solved."""
        return self._tracer.board

    @property
    def rules(self) -> Rules:
        """The rules that it was solved under."""
        return self._tracer.rules

    @property
    def tiles(self) -> tuple[Tile, ...]:
        """The tile in each cell as it was played: with the rules' readings, and with a value."""
        return self._tracer.tiles

    def __getitem__(self, word: str) -> Found:
        return self._found[word if word in self._found or not isinstance(word, str) else normalise(word)]

    def __iter__(self) -> Iterator[str]:
        return iter(self._found)

    def __len__(self) -> int:
        return len(self._rows)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Solution):
            return NotImplemented
        return (self.board, self.rules, self._words) == (other.board, other.rules, other._words)

    def __reduce__(self) -> tuple[Callable[..., Solution], tuple[Board, Lexicon, Rules]]:
        return Solution, (self.board, self._lexicon, self.rules)

    def __repr__(self) -> str:
        return f"<Solution of {len(self):,} words for {self.total:,} points>"

    def words_on(self, path: Iterable[int]) -> list[str]:
        """Every word that `path` spells, sorted. A path that breaks the rules spells none."""
        cells = [self._cell(cell) for cell in iterate("path", path)]
        places = [divmod(cell, self.board.width) for cell in cells]
        moves = {(b[0] - a[0], b[1] - a[1]) for a, b in pairwise(places)}
        if len(set(cells)) < len(cells) or not moves <= set(self.rules.moves):
            return []
        spelled = {""}
        for nth, tile in enumerate(self.tiles[cell] for cell in cells):
            if (tile.place == "first" and nth > 0) or (tile.place == "last" and nth < len(cells) - 1):
                return []
            options = {*tile.spellings, *(self._lexicon.alphabet if BLANK in tile.spellings else "")}
            spelled = set(
                filter(self._opens_a_word, (start + option for start in spelled for option in options))
            )
        return sorted(spelled & self._found.keys())

    def words_through(self, cell: int) -> list[str]:
        """Every word that has a path through `cell`, sorted."""
        cell = self._cell(cell)
        return [word for word, found in self._found.items() if any(cell in path for path in found.paths)]

    def sorted(self, by: Order = "points", *, group: Group | None = None, reverse: bool = False) -> list[str]:
        """The words with the most "points", "length", "distance", "points_per_letter" or
        "points_per_distance" first, or in "alphabet" or "tour" order. `reverse` turns the order round.

        `group` keeps together the words with one "start" cell or first "letter"; groups come in rising order.
        """
        one_of("by", by, [*ORDERS, "tour"])
        one_of("group", group, [None, *GROUPS])
        if by == "tour":
            found = [self._found[word] for step in self.tour().steps for word in step.words]
        else:
            found = sorted(self._found.values(), key=ORDERS[by])
        return arranged(found, group, reverse)

    def tour(self, *, time_limit: float = 10) -> Tour:
        """The shortest finger movement that enters every word at its top score. It needs SciPy.

        After `time_limit` seconds it returns the best tour found, with `optimal` false.
        """

        def top_paths(word: str, most: int) -> list[Path]:
            return self._tracer.top_paths(word, self._found[word].points, most)

        return shortest_tour(self._words, top_paths, self.board.width, time_limit)

    def _cell(self, cell: int) -> int:
        return whole_number("a cell", cell, 0, len(self.tiles) - 1)

    def _opens_a_word(self, start: str) -> bool:
        at = bisect_left(self._words, start)
        return at < len(self._words) and self._words[at].startswith(start)


def arranged(found: list[Found], group: Group | None, reverse: bool) -> list[str]:
    """The words of `found`, turned round and grouped as asked."""
    found = found[::-1] if reverse else found
    return [one.word for one in (sorted(found, key=GROUPS[group]) if group else found)]


def solve(board: Board | str, words: WordSource = None, rules: Rules = WORDAMENT) -> Solution:
    """Every word on `board`, which is a Board or text for `Board.parse`.

    `words` is a Lexicon, a path, an iterable of words, or None for the bundled English.

    >>> found = solve("ca/ts", ["cat", "cats", "dog"])
    >>> found.total, found["cats"].path
    (16, (0, 1, 2, 3))
    """
    return Solution(as_board(board), as_lexicon(words), rules)
