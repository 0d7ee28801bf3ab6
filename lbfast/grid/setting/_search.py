"""Runs an annealer on each thread, again and again, and keeps the best board of them all."""

import math
import random
import threading
import time
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import count
from numbers import Real
from typing import TYPE_CHECKING

import numpy as np

from lbfast._arguments import number_pair, random_seed
from lbfast._errors import Error
from lbfast._messages import named, shown
from lbfast._native import load_kernel, raise_if_stopped
from lbfast._threads import map_on_threads
from lbfast.grid.board import Board, Rules, Scoring, in_rows, is_compiled, neighbours, refuse_too_many
from lbfast.grid.setting._laying import Layer
from lbfast.grid.walk import Allowed, FoundView, Tracer, compiler_for, walk
from lbfast.lexicon import Lexicon, store_of, typed_words

if TYPE_CHECKING:
    from lbfast.grid.setting import _questions as kernel
else:
    kernel = load_kernel("lbfast.grid.setting._questions")

A_POINT_A_WORD = Scoring(points={1: 1})
SAMPLED_WORDS = 4096  # to learn how common each letter is
TURN = 0.02  # seconds that an annealer works before it reports
FIRST_COOLING = 2500  # walks
FULL_COOLING = 40  # walks for each pair of cells: of the lengths tried, this found the best boards soonest


@dataclass(frozen=True)
class Candidate:
    board: Board
    score: int
    merit: float  # how near it is to what was asked for, which is 0


class Search:
    """For a board of `shape` with the words of `include`. Its score is its number of "words" or "points"."""

    def __init__(
        self,
        lexicon: Lexicon,
        rules: Rules,
        allowed: Allowed,
        by: str,
        shape: tuple[int, int],
        include: str | Iterable[str],
    ) -> None:
        self.lexicon, self.allowed, self.rules = lexicon, allowed, rules
        self.scored_by = replace(rules, scoring=A_POINT_A_WORD) if by == "words" else rules
        self.height, self.width = number_pair("shape", shape, 1)
        self.cells = self.height * self.width
        refuse_too_many(self.cells)
        if not len(lexicon):
            raise Error("the list has no words to make a board from")
        near = neighbours(self.height, self.width, rules.moves)
        self.layer = Layer(list(set(typed_words("include", include, lexicon))), lexicon, rules, near)
        sample = np.arange(0, len(lexicon), len(lexicon) // SAMPLED_WORDS + 1, dtype=np.uint32)
        counts = Counter("".join(store_of(lexicon).take(sample))) + self.layer.tiles
        self.letters = sorted(counts)
        self.draws = np.arange(len(counts), dtype=np.int32).repeat([counts[one] for one in self.letters])

    def run(
        self,
        scores: tuple[int, int],
        every_tile: bool,
        time_limit: float,
        seed: int | str | None,
        workers: int,
        on_best: Callable[[Board, int], object] | None = None,
    ) -> Candidate:
        """The first board with a score in the range `scores`, or else the nearest."""
        if not isinstance(time_limit, Real) or not time_limit > 0:
            raise Error(f"{named('time_limit')} must be above 0 seconds, not {shown(time_limit)}")
        deadline = time.monotonic() + min(time_limit, 1e18)
        seeds, lock, finished = random.Random(random_seed(seed)), threading.Lock(), threading.Event()
        best: Candidate | None = None

        def work(rng: random.Random) -> None:
            nonlocal best
            annealer = self._annealer(scores, every_tile, rng)
            try:
                for _ in self._turns(annealer, rng):
                    with lock:
                        if annealer.best_merit > (best.merit if best else -math.inf):
                            board = self._board(annealer.best_board)
                            best = Candidate(board, annealer.best_score, annealer.best_merit)
                            if on_best:
                                on_best(board, best.score)
                    raise_if_stopped()
                    if finished.is_set() or not annealer.best_merit or time.monotonic() > deadline:
                        return
            finally:
                finished.set()

        map_on_threads(work, [random.Random(seeds.getrandbits(64)) for _ in range(workers)], workers)
        if best is None:
            raise self.layer.failure()
        return best

    def _annealer(self, scores: tuple[int, int], every_tile: bool, rng: random.Random) -> "kernel.Annealer":
        compiler = compiler_for(self.lexicon, self.scored_by)
        return kernel.Annealer(
            compiler.trie,
            compiler.geometry(self.height, self.width),
            compiler.table,
            self.allowed,
            tiles=[compiler.tile(letter) for letter in self.letters],
            draws=self.draws,
            least=scores[0],
            most=scores[1],
            included=self.layer.words,
            every_tile=every_tile,
            scorer=None if is_compiled(self.scored_by) else self._score_in_python,
            seed=rng.getrandbits(64),
        )

    def _turns(self, annealer: "kernel.Annealer", rng: random.Random) -> Iterator[None]:
        """Anneal for ever, with a pause after each turn. No choice depends on the clock.

        A large board would not finish a full cooling in the time. So coolings start short and double, each
        from the board of the last. Those of the full length start afresh, since one start can lead astray.
        """
        while (laid := self.layer.lay(rng)) is None:
            yield
        full = FULL_COOLING * self.cells**2
        for nth in count():
            walks = min(FIRST_COOLING << min(nth, 32), full)
            if not nth or walks == full:
                laid = self.layer.lay(rng) or laid
                annealer.restart({cell: self.letters.index(tile) for cell, tile in laid.items()})
            annealer.heat(walks)
            while annealer.cool(TURN):
                yield
            yield

    def _board(self, letters: list[int]) -> Board:
        tiles = [self.letters[letter] for letter in letters]
        return Board(in_rows(tiles, self.width), rules=self.rules)

    def _score_in_python(self, letters: list[int]) -> int:
        board = self._board(letters)
        compiled = compiler_for(self.lexicon, self.scored_by).compile(board)
        findings = walk.find(compiled, self.allowed)[1]
        return sum(found.points for found in FoundView(Tracer(board, self.scored_by, compiled), findings))
