"""Many boxes at once."""

from __future__ import annotations

import operator
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from itertools import islice
from typing import TYPE_CHECKING, overload

import numpy as np

from lbfast._arrays import I32, U32
from lbfast._errors import iterate, located
from lbfast._parallel import map_chunks
from lbfast.boxed._box import BoxLike, as_box
from lbfast.boxed._game import MIN_LENGTH, NO_WORDS, Prefer, SomeWords, Vocabulary, preference
from lbfast.boxed._index import narrow_solver, whole_solver
from lbfast.boxed._rules import Chain
from lbfast.lexicon._lexicon import Lexicon, WordSource

if TYPE_CHECKING:
    from concurrent.futures import Executor

SPELLED_AT_ONCE = 4096


class Batch(Sequence[Chain | None]):
    """What `solve_many` returns. `batch[i]` is the chain for box i, or None; it is made on demand."""

    __module__ = "lbfast"

    def __init__(self, lexicon: Lexicon, lengths: I32, words: U32) -> None:
        lengths.flags.writeable = False
        self._lexicon, self._lengths, self._words = lexicon, lengths, words
        self._stops = np.cumsum(lengths, dtype=np.int64)

    @property
    def lengths(self) -> I32:
        """The number of words in each chain, with 0 for no solution."""
        return self._lengths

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
        return self._lexicon._words.take(self._words[stop - self._lengths[at] : stop]) or None

    def __iter__(self) -> Iterator[Chain | None]:
        for start in range(0, len(self), SPELLED_AT_ONCE):
            lengths = self._lengths[start : start + SPELLED_AT_ONCE].tolist()
            stop = self._stops[start + len(lengths) - 1]
            words = iter(self._lexicon._words.take(self._words[stop - sum(lengths) : stop]))
            yield from (tuple(islice(words, length)) or None for length in lengths)

    def __repr__(self) -> str:
        return f"<Batch of {len(self):,} boxes, {np.count_nonzero(self._lengths):,} solved>"


def solve_many(
    boxes: Iterable[BoxLike],
    words: WordSource = None,
    *,
    prefer: Prefer = None,
    workers: int | None = None,
    executor: Executor | None = None,
    exclude: SomeWords = NO_WORDS,
    min_length: int = MIN_LENGTH,
    max_rank: int | None = None,
) -> Batch:
    """What `solve` gives for each box, worked out on `workers` threads (by default, one for each core).

    With an `executor`, large chunks go to it instead, and `workers` says how many it has.

    >>> solve_many(["ico mre gns apl", "bcd fgh jkl mnp"]).lengths.tolist()
    [2, 0]
    """
    vocabulary = Vocabulary(words, exclude, min_length, max_rank)
    job = partial(_solve_chunk, vocabulary, preference(prefer))
    lengths, chains = zip(*map_chunks(job, list(iterate("boxes", boxes)), workers, executor))
    return Batch(vocabulary.lexicon, np.concatenate(lengths), np.concatenate(chains))


def _solve_chunk(vocabulary: Vocabulary, order: int, boxes: list[BoxLike], start: int) -> tuple[I32, U32]:
    lexicon, allowed = vocabulary.lexicon, vocabulary.allowed()
    parsed = {}

    def sides_of(at: int) -> tuple[str, ...]:
        with located(f"boxes[{start + at}]"):
            parsed[at] = as_box(boxes[at])
        return parsed[at].sides

    lengths, words = lexicon._index(whole_solver).solve_batch(boxes, sides_of, allowed, order)
    unindexed = np.flatnonzero(lengths < 0).tolist()
    lengths[unindexed] = 0
    for at in unindexed:
        box = parsed[at]
        if not box.letters.strip(lexicon.alphabet):  # some letter is rarer than the 64 of the index
            solver = narrow_solver(lexicon, box.letters)
            (lengths[at],), chain = solver.solve_batch([box], {0: box.sides}.__getitem__, allowed, order)
            words = np.insert(words, lengths[:at].sum(), chain)
    return lengths, words
