"""Many boxes at once."""

import operator
from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import Executor
from functools import partial
from itertools import islice
from typing import Any, overload

import numpy as np
from numpy.typing import NDArray

from lbfast._arguments import iterate
from lbfast._errors import located
from lbfast._messages import warn
from lbfast._native import I32, I64, U32
from lbfast.boxed._answers import Prefer
from lbfast.boxed.game import (
    BoxLike,
    Chain,
    Game,
    Games,
    SomeWords,
    Vocabulary,
    as_table,
    is_puzzle,
    load_game,
)
from lbfast.boxed.search import search
from lbfast.lexicon import Lexicon, WordSource, given_words, missing_accents, store_of, text_of
from lbfast.parallel import map_chunks

CHAINS_AT_ONCE = 4096


class Batch(Sequence[Chain | None]):
    """What `solve_many` returns. `batch[i]` is the chain for box i, or None; it is made on demand."""

    __module__ = "lbfast"

    _names: str | None = None  # a box on each line; older pickles lack it

    def __init__(self, lexicon: Lexicon, lengths: I32, words: U32, names: str | None = None) -> None:
        lengths.flags.writeable = False
        self._lexicon, self._lengths, self._words, self._names = lexicon, lengths, words, names
        self._stops = np.cumsum(lengths, dtype=np.int64)

    @property
    def lengths(self) -> I32:
        """The number of words in each chain, with 0 for no solution."""
        return self._lengths

    def table(self) -> NDArray[np.void]:
        """A structured array with a row for each box, which pandas and polars take as it is.

        Its fields are `box`, `length`, and `chain`: the words between spaces, or "" for no solution.

        >>> solve_many(["ICO-MRE-GNS-APL"]).table().tolist()
        [('ico mre gns apl', 2, 'programs silence')]
        """
        if self._names is None:
            warn("this batch was pickled without its boxes, so the table's box column is empty")
        boxes = _column("\n" * len(self) if self._names is None else self._names)
        solved = self._lengths > 0
        chains = _column(text_of(store_of(self._lexicon), self._words), self._stops[solved] - 1)
        table = np.zeros(len(self), [("box", boxes.dtype), ("length", np.int32), ("chain", chains.dtype)])
        table["box"], table["length"], table["chain"][solved] = boxes, self._lengths, chains
        return table

    def __len__(self) -> int:
        return len(self._lengths)

    @overload
    def __getitem__(self, index: int) -> Chain | None: ...
    @overload
    def __getitem__(self, index: slice) -> list[Chain | None]: ...
    def __getitem__(self, index: int | slice) -> Chain | list[Chain | None] | None:
        if isinstance(index, slice):
            return [self[at] for at in range(len(self))[index]]
        at = operator.index(index)
        stop = self._stops[at]
        return store_of(self._lexicon).take(self._words[stop - self._lengths[at] : stop]) or None

    def __iter__(self) -> Iterator[Chain | None]:
        for start in range(0, len(self), CHAINS_AT_ONCE):
            lengths = self._lengths[start : start + CHAINS_AT_ONCE].tolist()
            stop = self._stops[start + len(lengths) - 1]
            words = iter(store_of(self._lexicon).take(self._words[stop - sum(lengths) : stop]))
            yield from (tuple(islice(words, length)) or None for length in lengths)

    def __repr__(self) -> str:
        return f"<Batch of {len(self):,} boxes, {np.count_nonzero(self._lengths):,} solved>"


def solve_many(
    boxes: Iterable[BoxLike],
    words: WordSource = None,
    *,
    prefer: Prefer = "common",
    workers: int | None = None,
    executor: Executor | None = None,
    exclude: SomeWords = (),
    min_length: int = 3,
    max_rank: int | None = None,
) -> Batch:
    """What `solve` gives for each box, worked out on `workers` threads (by default, one for each core).

    With an `executor`, large chunks go to it instead, and `workers` says how many it has. Puzzles that
    bring their own words are solved one by one.

    >>> solve_many(["ico mre gns apl", "bcd fgh jkl mnp"]).lengths.tolist()
    [2, 0]
    """
    boxes = list(iterate("boxes", boxes))
    if words is None and _has_puzzles(boxes):
        games = _own_games(boxes, exclude, min_length, max_rank)
        return _batch_of(
            [str(game.box) for game in games], [search.solve(game, prefer) or () for game in games]
        )
    vocabulary = Vocabulary(words, exclude, min_length, max_rank)
    search.preference(prefer, vocabulary)
    job = partial(_solve_chunk, vocabulary.options, prefer)
    lengths, chains, names = zip(*map_chunks(job, vocabulary.lexicon, boxes, workers, executor))
    _warn_of_accents(vocabulary.lexicon, names)
    return Batch(vocabulary.lexicon, np.concatenate(lengths), np.concatenate(chains), "".join(names))


def survey(
    boxes: Iterable[BoxLike],
    words: WordSource = None,
    *,
    workers: int | None = None,
    executor: Executor | None = None,
    exclude: SomeWords = (),
    min_length: int = 3,
    max_rank: int | None = None,
) -> NDArray[np.void]:
    """A structured array with a row for each box, which pandas and polars take as it is.

    Its fields are `box` (text), `length` (the fewest words, or 0), `pairs` (chains of up to two words) and
    `playable` (how many words fit). The arguments are those of `solve_many`.

    >>> survey(["ICO-MRE-GNS-APL"]).tolist()
    [('ico mre gns apl', 2, 756, 2628)]
    """
    boxes = list(iterate("boxes", boxes))
    if words is None and _has_puzzles(boxes):
        games = _own_games(boxes, exclude, min_length, max_rank)
        facts = np.array([search.survey(game) for game in games], search.FACTS)
        return as_table(np.array([str(game.box) for game in games]), facts)
    vocabulary = Vocabulary(words, exclude, min_length, max_rank)
    job = partial(_survey_chunk, vocabulary.options)
    names, rows = zip(*map_chunks(job, vocabulary.lexicon, boxes, workers, executor))
    _warn_of_accents(vocabulary.lexicon, names)
    return as_table(_column("".join(names)), np.concatenate(rows))


def _warn_of_accents(lexicon: Lexicon, names: Iterable[str]) -> None:
    if doubt := missing_accents(lexicon, names):
        warn(doubt)


def _has_puzzles(boxes: list[BoxLike]) -> bool:
    return any(map(is_puzzle, dict(zip(map(type, boxes), boxes)).values()))


def _own_games(boxes: list[BoxLike], exclude: SomeWords, min_length: int, max_rank: int | None) -> list[Game]:
    """Each has other words, so there is no index to share."""
    games, exclude = [], exclude if isinstance(exclude, Lexicon) else given_words("exclude", exclude)
    for nth, box in enumerate(boxes):
        with located(f"boxes[{nth}]"):
            games.append(load_game(box, None, exclude, min_length, max_rank))
    return games


def _batch_of(boxes: list[str], chains: list[Chain]) -> Batch:
    lexicon = Lexicon(words := [word for chain in chains for word in chain])
    numbers = np.array(list(map(store_of(lexicon).number_of, words)), np.uint32)
    return Batch(
        lexicon, np.array(list(map(len, chains)), np.int32), numbers, "".join(f"{box}\n" for box in boxes)
    )


def _solve_chunk(
    options: Any, prefer: Prefer, lexicon: Lexicon, boxes: list[BoxLike], start: int
) -> tuple[I32, U32, str]:
    games = Games(boxes, Vocabulary(lexicon, *options), start)
    return *search.solve_all(games, prefer), games.names()


def _survey_chunk(
    options: Any, lexicon: Lexicon, boxes: list[BoxLike], start: int
) -> tuple[str, NDArray[np.void]]:
    games = Games(boxes, Vocabulary(lexicon, *options), start)
    return games.names(), search.survey_all(games)


def _column(lines: str, lasts: I64 | None = None) -> NDArray[np.str_]:
    """A string for each line. With `lasts`, only those lines end one, and the others join with a space."""
    codes = np.frombuffer(lines.encode("utf-32-le"), "<u4").astype(np.uint32)
    ends = np.flatnonzero(codes == ord("\n"))
    if lasts is not None:
        codes[ends] = ord(" ")
        ends = ends[lasts]
    sizes = np.diff(ends, prepend=-1) - 1
    cells = np.zeros((len(ends), max(int(sizes.max(initial=0)), 1)), np.uint32)
    cells[np.arange(cells.shape[1]) < sizes[:, None]] = np.delete(codes, ends)
    return cells.view(f"U{cells.shape[1]}")[:, 0]
