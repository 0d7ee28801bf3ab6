"""Times an old solver and a new one in turn, until their ratio is known well enough to judge.

A shared machine's speed drifts, so the two take turns of a few milliseconds on the same inputs, and each goes
first as often as the other. A process is also a little faster or slower for all its life. So a *trial* starts
both afresh, and the interval comes from the spread of the trials.

The inputs are new to both, and how many there are goes by the old solver's time alone. The ratio is that of
their total times, so one slow input counts in full.
"""

import math
import statistics
import time
from collections import defaultdict
from collections.abc import Callable, Iterator
from itertools import count, cycle, islice
from typing import NamedTuple

from lbfast import Error
from lbfast.bench._judging import SET_UP, SET_UP_SLACK, USUAL_INPUTS, Judge
from lbfast.bench._protocol import Failure
from lbfast.bench._solver import Solver

TURN_SECONDS = 0.005
TRIAL_SECONDS = 0.6  # of the old solver's time, for all the kinds together
MOST_INPUTS = 400  # of one kind in a trial, since making and judging them takes time too
LEAST_TRIALS = 5  # with 40 inputs each, these meet one that is one in forty 99 times in 100
MOST_TRIALS = 40
START_SECONDS, STARTS = 1.0, 3  # a quick starter is started several times, and its least disturbed one counts
PROCESS_LUCK = 1.25  # more than one process of a solver is ever faster than another
# Student's t for a 99% interval, from so many samples on. It is that wide because it is looked at repeatedly.
T_VALUES = {5: 4.61, 6: 4.04, 7: 3.71, 8: 3.5, 10: 3.25, 15: 2.98, 30: 2.76}

Sample = tuple[float, float]  # the new solver's seconds, and the old one's


class Ratio(NamedTuple):
    """The new solver's total time over the old one's, and its 99% interval, whose top may be unknown."""

    ratio: float
    low: float
    high: float | None
    trials: int

    @classmethod
    def of(cls, trials: list[Sample]) -> "Ratio":
        new, old = (statistics.fmean(seconds) for seconds in zip(*trials))
        t = T_VALUES[max(least for least in T_VALUES if least <= len(trials))]
        spread = statistics.stdev([a / new - b / old for a, b in trials])  # of the ratio's logarithm
        margin = math.exp(t * spread / math.sqrt(len(trials)))
        return cls(new / old, new / old / margin, new / old * margin, len(trials))

    @classmethod
    def at_least(cls, turns: list[Sample], trials: int) -> "Ratio":
        """With too few trials, the turns can still show that it is far slower, but never that it is not."""
        if len(turns) < min(T_VALUES):
            new, old = map(sum, zip((0.0, 1e-9), *turns))
            return cls(new / old, 0, None, trials)
        among_turns = cls.of(turns)
        return cls(among_turns.ratio, among_turns.low / PROCESS_LUCK, None, trials)

    def verdict(self, fail_over: float) -> str:
        limit = 1 + fail_over / 100
        return "slower" if self.low > limit else "passed" if self.high and self.high <= limit else "undecided"


class Match:
    """`kinds` may include the set-up. Only the turns count against `time_limit`."""

    def __init__(self, judge: Judge, new: Solver, old: Solver, kinds: list[str], time_limit: float) -> None:
        self.judge, self.new, self.old, self.kinds, self.time_left = judge, new, old, kinds, time_limit
        self.sources = {kind: self._source(kind) for kind in kinds if kind != SET_UP}
        # The old solver gets a quarter of the limit: the new one needs as much, and half is kept spare.
        trial_seconds = min(TRIAL_SECONDS, time_limit / 4 / LEAST_TRIALS)
        self.kind_seconds = trial_seconds / max(len(self.sources), 1)
        self.trials, self.turns = defaultdict[str, list[Sample]](list), defaultdict[str, list[Sample]](list)

    def ratios(self, fail_over: float, announce: Callable[[str], None]) -> dict[str, Ratio]:
        """By kind. There are none if the new solver stops."""
        waiting = list(self.sources)
        for nth in count(1):
            self._trial(nth, waiting)
            if self.new.lost or self.new.gave_up:
                return {}
            last = {kind: some[-1] for kind, some in self.trials.items() if len(some) == nth}
            announce(f"trial {nth}: " + ", ".join(f"{kind} {a / b:.3f}×" for kind, (a, b) in last.items()))
            ratios = {kind: self._ratio(kind) for kind in self.kinds}
            verdicts = {kind: ratio.verdict(fail_over) for kind, ratio in ratios.items()}
            waiting = [kind for kind in self.sources if verdicts[kind] == "undecided"]
            is_over = nth >= MOST_TRIALS or (waiting and self.time_left <= 0)
            has_failed = self.judge.faults or "slower" in verdicts.values()
            if is_over or has_failed or "undecided" not in verdicts.values():
                break
        return ratios

    def _ratio(self, kind: str) -> Ratio:
        trials = self.trials[kind]
        if len(trials) >= LEAST_TRIALS:
            return Ratio.of(trials)
        return Ratio.at_least(self.turns[kind] if self.time_left <= 0 or kind == SET_UP else [], len(trials))

    def _source(self, kind: str) -> tuple[Callable[[set[str]], Iterator[str]], int]:
        """What gives a trial's inputs, and the least that it takes. Five trials use all of the user's."""
        if not self.judge.is_own(kind):
            return self.judge.new_inputs(kind), USUAL_INPUTS
        own = self.judge.usual[kind]
        in_turn = cycle(own)
        return lambda _: islice(in_turn, len(own)), max(USUAL_INPUTS, math.ceil(len(own) / LEAST_TRIALS))

    def _trial(self, nth: int, kinds: list[str]) -> None:
        set_up, seen = self._restart(nth), set[str]()
        if SET_UP in self.kinds:
            self.trials[SET_UP].append(set_up)
            self.turns[SET_UP].append(set_up)
        for kind in kinds:
            if turns := self._take_turns(kind, seen, nth):
                self.trials[kind].append((sum(a for a, _ in turns), sum(b for _, b in turns)))

    def _restart(self, nth: int) -> Sample:
        """Start both afresh, and give their set-ups."""
        new, old, start = self.new, self.old, time.monotonic()
        least = {new: math.inf, old: math.inf}
        for again in range(STARTS):
            for solver in (new, old) if (nth + again) % 2 else (old, new):
                solver.restart()
                if not isinstance(solver.set_up, Failure):
                    least[solver] = min(least[solver], solver.set_up)
            self._check_old()
            if SET_UP not in self.kinds or new.gave_up or time.monotonic() - start > START_SECONDS:
                break
        return least[new] + SET_UP_SLACK, least[old] + SET_UP_SLACK

    def _take_turns(self, kind: str, seen: set[str], nth: int) -> list[Sample]:
        """One trial's turns on one kind, or none if it is cut short."""
        (source, least), turns = self.sources[kind], list[Sample]()
        inputs, done, spent = source(seen), 0, 0.0
        while done < least or (spent < self.kind_seconds and done < MOST_INPUTS):
            if self.time_left <= 0 or self.new.lost or self.new.gave_up:
                return []
            start, size = time.monotonic(), int(TURN_SECONDS * done / spent) if spent else 1
            if not (group := list(islice(inputs, min(max(size, 1), USUAL_INPUTS)))):
                break
            order = (self.new, self.old) if (nth + len(turns)) % 2 else (self.old, self.new)
            starting = sum(self.new.set_ups) + sum(self.old.set_ups)
            seconds = {solver: self._timed(solver, group) for solver in order}
            starting = sum(self.new.set_ups) + sum(self.old.set_ups) - starting
            turns.append((seconds[self.new], seconds[self.old]))
            self.turns[kind].append(turns[-1])
            done, spent = done + len(group), spent + seconds[self.old]
            self.time_left -= time.monotonic() - start - starting
        return turns

    def _timed(self, solver: Solver, inputs: list[str]) -> float:
        results = solver.timed(inputs)
        for at, (answer, _) in results.items():
            if solver is self.new:
                self.judge.judge(inputs[at], answer)
            elif isinstance(answer, Failure):
                raise Error(f"the solver of --against cannot be timed on {inputs[at]}: {answer.reason}")
        self._check_old()
        return max(sum(result.seconds for result in results.values()), 1e-9)

    def _check_old(self) -> None:
        if isinstance(self.old.set_up, Failure):
            raise Error(f"the solver of --against cannot be started: {self.old.set_up.reason}")
