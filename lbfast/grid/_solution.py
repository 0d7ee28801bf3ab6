"""The words on one board."""

import math
from collections.abc import Callable, ItemsView, Iterable, Iterator, Mapping, ValuesView
from operator import attrgetter
from typing import Any, Literal, TypeAlias

import numpy as np
from numpy.typing import NDArray

from lbfast._arguments import one_of, whole_number
from lbfast._errors import Error
from lbfast._native import I64, U32, U64
from lbfast.grid._check import judge
from lbfast.grid.board import Board, BoardLike, Rules, Tile, as_board, is_compiled, rules_for
from lbfast.grid.tour import Tour, shortest_tour
from lbfast.grid.walk import (
    Found,
    FoundView,
    Tracer,
    allowed_in,
    compiler_for,
    lexicon_for_board,
    top_paths,
    walk,
)
from lbfast.lexicon import Lexicon, WordSource, spelled, store_of

Order: TypeAlias = Literal[
    "points", "alphabet", "length", "shortest", "distance", "points_per_letter", "points_per_distance", "tour"
]
Group: TypeAlias = Literal["start", "letter"]

# Words are sorted from alphabetical order, so ties stay in it.
ORDERS: dict[str, Callable[[Found], Any]] = {
    "points": lambda found: -found.points,
    "alphabet": lambda found: found.word,
    "length": lambda found: -len(found.word),
    "shortest": lambda found: len(found.word),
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


class Solution(Mapping[str, Found]):
    """What `solve` returns: a mapping from each word on the board, in alphabetical order, to its Found."""

    __module__ = "lbfast.grid"

    # Worked out on demand. Threads that race to fill one in give it an equal value.
    _in_order: FoundView | None = None
    _by_word: dict[str, Found] | None = None
    _cover: tuple[U32, U64] | None = None

    def __init__(
        self,
        board: Board,
        lexicon: Lexicon,
        rules: Rules,
        exclude: str | Iterable[str] = (),
        max_rank: int | None = None,
        swaps: int = 0,
    ) -> None:
        self._lexicon = lexicon
        self._allowed = allowed = allowed_in(lexicon, exclude, max_rank, swaps)
        compiled = compiler_for(lexicon, rules).compile(board, allowed.swaps)
        self._total, self._findings = walk.find(compiled, allowed)
        self._tracer = Tracer(board, rules, compiled)
        if not self._tracer.is_compiled:
            self._total = sum(found.points for found in self.values())

    @property
    def _found(self) -> dict[str, Found]:
        if self._by_word is None:
            self._by_word = {found.word: found for found in self.values()}
        return self._by_word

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
        found = self._found
        return found[word if word in found or not isinstance(word, str) else spelled(self._lexicon, word)]

    def __iter__(self) -> Iterator[str]:
        return map(attrgetter("word"), self.values())

    def __len__(self) -> int:
        return len(self._findings) // walk.FINDING.itemsize

    def values(self) -> ValuesView[Found]:
        """Each word's Found."""
        if self._in_order is None:
            self._in_order = FoundView(self._tracer, self._findings)
        return self._in_order

    def items(self) -> ItemsView[str, Found]:
        """Each word with its Found."""
        return self._found.items()

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Solution):
            return NotImplemented
        mine, theirs = ((one.board, one.rules, one._allowed.swaps, list(one)) for one in (self, other))
        return mine == theirs

    def __reduce__(self) -> tuple[Callable[..., "Solution"], tuple[Any, ...]]:
        limits = self._allowed.excluded(self._lexicon), *self._allowed.options[1:]
        return Solution, (self.board, self._lexicon, self.rules, *limits)

    def __repr__(self) -> str:
        return f"<Solution of {len(self):,} words for {self.total:,} points>"

    def table(self) -> NDArray[np.void]:
        """A structured array with a row for each `word`, in alphabetical order, with its `points` and `path`.

        >>> solve("ca/ts", ["cat", "cats"]).table().tolist()
        [('cat', 7, (0, 1, 2)), ('cats', 9, (0, 1, 2, 3))]
        """
        rows = [(found.word, found.points, found.path) for found in self.values()]
        longest = max([1, *(len(word) for word, _, _ in rows)])
        return np.array(rows, [("word", f"U{longest}"), ("points", np.int64), ("path", object)])

    def words_on(self, path: Iterable[int]) -> list[str]:
        """Every word that `path` spells, sorted. A path that breaks the rules spells none."""
        return list(judge(self.board, path, self._lexicon, self.rules, self._allowed).words)

    def words_through(self, cell: int) -> list[str]:
        """Every word that has a path through `cell`, sorted."""
        lane, bit = divmod(whole_number("a cell", cell, 0, len(self.tiles) - 1), 64)
        numbers, cells = self._cells_by_word()
        return list(store_of(self._lexicon).take(np.sort(numbers[cells[:, lane] & np.uint64(1 << bit) != 0])))

    def tile_counts(self) -> I64:
        """How many words have a path through each cell, in an array shaped as the board."""
        lanes, height, width = self._cells_by_word()[1].T, self.board.height, self.board.width
        counts = [
            np.count_nonzero(lanes[cell // 64] & np.uint64(1 << cell % 64)) for cell in range(height * width)
        ]
        return np.array(counts, np.int64).reshape(height, width)

    def _cells_by_word(self) -> tuple[U32, U64]:
        if self._cover is None:
            store_of(self._lexicon).check()
            rows, cells = walk.cover(self._tracer.compiled, self._allowed)
            self._cover = rows["word"].astype(np.uint32), cells
        return self._cover

    def sorted(
        self,
        by: Order | Callable[[Found], Any] = "points",
        *,
        group: Group | None = None,
        reverse: bool = False,
    ) -> list[str]:
        """The words with the most "points", "length", "distance", "points_per_letter" or
        "points_per_distance" first; in "alphabet" or "tour" order; "shortest" first; or by a key function
        of each Found. Ties are in alphabetical order, and `reverse` reverses the whole list.

        `group` keeps together the words with one "start" cell or first "letter"; groups come in rising order.
        """
        if not callable(by):
            one_of("by", by, [*ORDERS, "tour"])
        one_of("group", group, [None, *GROUPS])
        if by == "tour":
            found = [self[word] for step in self.tour().steps for word in step.words]
        else:
            found = sorted(self.values(), key=by if callable(by) else ORDERS[by])
        found = found[::-1] if reverse else found
        return [one.word for one in (sorted(found, key=GROUPS[group]) if group else found)]

    def tour(self, *, time_limit: float = 10) -> Tour:
        """The shortest finger movement that enters every word at its top score. It needs SciPy.

        After `time_limit` seconds it returns the best tour found, with `optimal` false.
        """
        if self._allowed.swaps:
            raise Error("there is no tour with swaps, since each word would leave the board changed")
        return shortest_tour(
            self, lambda word, *limits: top_paths(self[word], *limits), self.board.width, time_limit
        )


def solve(
    board: BoardLike,
    words: WordSource = None,
    rules: Rules | None = None,
    *,
    swaps: int | None = None,
    exclude: str | Iterable[str] = (),
    max_rank: int | None = None,
) -> Solution:
    """Every word on `board`, which is a Board, its rows, or text for `Board.parse`.

    `words` is a Lexicon, a path, an iterable of words, or None for the bundled English. Those in `exclude` or
    ranked above `max_rank` are left out. The `rules` are by default the board's own, or else WORDAMENT.
    Up to `swaps` cells of a word's path may be read as other letters; by default, the board's own number.

    >>> found = solve("ca/ts", ["cat", "cats", "dog"])
    >>> found.total, found["cats"].path
    (16, (0, 1, 2, 3))
    """
    board = as_board(board)
    rules, swaps = rules_for(board, rules), board.swaps if swaps is None else swaps
    return Solution(board, lexicon_for_board(words, board, rules, swaps), rules, exclude, max_rank, swaps)


def best(
    board: BoardLike,
    words: WordSource = None,
    rules: Rules | None = None,
    *,
    swaps: int | None = None,
    limit: int = 10,
    exclude: str | Iterable[str] = (),
    max_rank: int | None = None,
) -> list[Found]:
    """The first `limit` words of `solve(...).sorted("points")`, as Founds. With swaps it is far faster.

    >>> [(one.word, one.points, one.swaps) for one in best("ca/ts", ["cat", "fast"], swaps=1, limit=1)]
    [('fast', 11, {0: 'f'})]
    """
    board, limit = as_board(board), min(whole_number("limit", limit, 0), 2**32)
    rules, swaps = rules_for(board, rules), board.swaps if swaps is None else swaps
    lexicon = lexicon_for_board(words, board, rules, swaps)
    allowed = allowed_in(lexicon, exclude, max_rank, swaps)
    compiled = compiler_for(lexicon, rules).compile(board, allowed.swaps)
    if is_compiled(rules):
        rows = np.frombuffer(walk.find(compiled, allowed, limit)[1], walk.FINDING)
        top = rows[np.lexsort((rows["word"], -rows["points"]))[:limit]]
        found: Iterable[Found] = FoundView(Tracer(board, rules, compiled), top.tobytes())
    else:
        found = Solution(board, lexicon, rules, *allowed.options).values()
    return sorted(found, key=ORDERS["points"])[:limit]
