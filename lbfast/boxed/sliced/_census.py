"""The length of every box that an alphabet has."""

import threading
import time
from collections import Counter, deque
from collections.abc import Generator, Iterator
from concurrent.futures import Executor, ThreadPoolExecutor
from contextlib import ExitStack, closing, contextmanager
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np

from lbfast._arguments import whole_number
from lbfast._errors import Error
from lbfast._io import FilePath
from lbfast._messages import plural, shown
from lbfast._native import I64, stop_when
from lbfast.boxed.game import USUAL_LETTERS, Game, Games, SomeWords, Vocabulary, letters_in, usual_box
from lbfast.boxed.sliced._arrangements import sliced
from lbfast.boxed.sliced._checkpoint import HARDEST_KEPT, Tally, first_boxes, load, locked, save, subject_of
from lbfast.boxed.sliced._orders import ARRANGEMENTS, boxes_of
from lbfast.boxed.sliced._sets import count_sets, sets_of
from lbfast.lexicon import Lexicon, WordSource, is_letter
from lbfast.parallel import Workers, results_in_order

USUAL_ALPHABET = 26
SETS_IN_A_TASK = 128  # a few tenths of a second, in English
TASKS_FOR_A_WORKER = 4
SAVE_SECONDS = 3


@dataclass(frozen=True, eq=False)
class Census:
    """What `census` found, among the sets of letters done so far.

    `counts[n]` boxes need n words, and `counts[0]` have no solution. `hardest` has those that need the most
    words, as text: the first 1,000 in code point order. `share` is the part of all sets that is done.
    """

    __module__ = "lbfast"

    counts: I64
    hardest: tuple[str, ...]
    share: float

    @property
    def complete(self) -> bool:
        """Whether every set of letters is done."""
        return self.share == 1

    def __repr__(self) -> str:
        return (
            f"<Census of {self.counts.sum():,} boxes, {'all' if self.complete else 'part'} of its alphabet's>"
        )


def census(
    words: WordSource = None,
    *,
    letters: str | None = None,
    limit: int | None = None,
    checkpoint: FilePath | None = None,
    workers: int | None = None,
    executor: Executor | None = None,
    exclude: SomeWords = (),
    min_length: int = 3,
    max_rank: int | None = None,
) -> Census:
    """Solve every box of four sides of three that can be made from `letters`.

    By default those are the list's 26 commonest. Their sets of 12 are taken in a fixed, scattered order, so
    any part is a fair sample. `limit` stops after that many sets, counting those in the `checkpoint`, a file
    that is kept up to date and from which a later call goes on. The rest is as for `solve_many`.

    >>> census(letters="blowhardtive").counts.tolist()
    [0, 0, 14519, 881]
    """
    vocabulary = Vocabulary(words, exclude, min_length, max_rank)
    with closing(census_steps(vocabulary, letters, limit, checkpoint, workers, executor)) as steps:
        return deque(steps, maxlen=1)[0]


def census_steps(
    vocabulary: Vocabulary,
    letters: str | None,
    limit: int | None,
    checkpoint: FilePath | None,
    workers: int | None,
    executor: Executor | None,
) -> Generator[Census, None, None]:
    """The census so far: at the start, and after each task. Closing the generator saves the checkpoint."""
    alphabet, team = census_letters(vocabulary.lexicon, letters), Workers(workers, executor)
    total = count_sets(alphabet)
    stop = total if limit is None else min(whole_number("limit", limit, 0), total)
    if checkpoint == "-":
        raise Error("the checkpoint must be a file, not standard input")
    subject = {} if checkpoint is None else subject_of(alphabet, vocabulary)
    stored = None if checkpoint is None else load(checkpoint, subject)
    saved_at = 0.0

    def keep() -> None:
        nonlocal stored, saved_at
        if checkpoint is not None and tally is not stored:
            save(checkpoint, subject, tally)
            stored, saved_at = tally, time.monotonic()

    def so_far() -> Census:
        return Census(np.array(tally.counts, np.int64), tally.hardest, tally.sets / total)

    with ExitStack() as stack:
        if checkpoint is not None and (stored is None or stored.sets < stop):  # only a writer needs the lock
            stack.enter_context(locked(checkpoint))
            stored = load(checkpoint, subject)  # which another run may have saved meanwhile
        tally = stored or Tally()
        keep()  # so that a file that cannot be written is found out now
        yield so_far()
        stack.callback(keep)
        # A task is told the longest chain known when it is sent. Results come in order, so there are no gaps.
        starts = range(tally.sets, stop, SETS_IN_A_TASK)
        tasks = ((range(at, min(at + SETS_IN_A_TASK, stop)), len(tally.counts) - 1) for at in starts)
        pool = stack.enter_context(_thread_pool(team.count())) if executor is None else executor
        job = partial(_tally_sets, alphabet, vocabulary.options)
        parts = results_in_order(pool, job, vocabulary.lexicon, tasks, team, TASKS_FOR_A_WORKER)
        for part in stack.enter_context(closing(parts)):
            tally = tally.joined(part)
            if time.monotonic() > saved_at + SAVE_SECONDS:
                keep()
            yield so_far()


@contextmanager
def _thread_pool(threads: int) -> Iterator[Executor]:
    """A pool whose kernels stop, and whose waiting tasks are dropped, when the block ends."""
    stop = threading.Event()
    pool = ThreadPoolExecutor(threads, "lbfast", stop_when, (stop,))
    try:
        yield pool
    finally:
        stop.set()
        pool.shutdown(cancel_futures=True)


def census_letters(lexicon: Lexicon, given: str | None) -> str:
    """The alphabet, checked and in code point order."""
    if not (given is None or isinstance(given, str)):
        raise Error(f"letters must be text, not {shown(given)}")
    letters = lexicon.alphabet[:USUAL_ALPHABET] if given is None else letters_in(given)
    if stray := next((letter for letter in letters if not is_letter(letter)), None):
        raise Error(f"letters has {stray!r}, which is not a letter")
    if len(set(letters)) < len(letters):
        raise Error(f"letters has {Counter(letters).most_common(1)[0][0]!r} more than once")
    if len(letters) < USUAL_LETTERS:
        source = "the words use" if given is None else "it was given"
        raise Error(f"a census needs {USUAL_LETTERS} letters or more, and {source} {len(letters)}")
    if count_sets(letters) * ARRANGEMENTS >= 2**63:
        raise Error(f"{plural(len(letters), 'letter')} make more boxes than a 64-bit count holds; use fewer")
    return "".join(sorted(letters))


def _tally_sets(alphabet: str, options: Any, lexicon: Lexicon, numbers: range, longest_known: int) -> Tally:
    """It leaves out its hardest boxes if they need fewer words than `longest_known`."""
    start, vocabulary = time.thread_time(), Vocabulary(lexicon, *options)
    sets = sets_of(alphabet, numbers)
    by_set = sliced.tally_lengths(Games(list(map(usual_box, sets)), vocabulary))
    counts, hardest = tuple(np.trim_zeros(by_set.sum(0), "b").tolist()), tuple[str, ...]()
    if (longest := len(counts) - 1) >= max(longest_known, 1):
        for letters in (sets[at] for at in np.flatnonzero(by_set[:, longest])):
            which = np.flatnonzero(sliced.lengths(Game(usual_box(letters), vocabulary)) == longest)
            hardest = first_boxes([*hardest, *boxes_of(letters, which[:HARDEST_KEPT]).tolist()])
    return Tally(counts, hardest, time.thread_time() - start)
