"""Times an old solver and a new one in turn, until their ratio is known well enough to judge.

A shared machine's speed drifts, so the two take turns of a few milliseconds on the same boxes, and each goes
first as often as the other. A process is also a little faster or slower for all its life. So a *trial* starts
both afresh and gives one ratio, and the interval comes from the spread of the trials.
"""

import math
import statistics
import time
from collections import defaultdict
from collections.abc import Callable
from itertools import count
from typing import NamedTuple

import numpy as np

from lbfast import Error
from lbfast.bench._judging import SET_UP, SET_UP_SLACK, Judge
from lbfast.bench._protocol import Failure
from lbfast.bench._solver import Solver

TURN_SECONDS = 0.005
PASS_SECONDS = 0.5  # for one solver on the boxes of one kind
TRIAL_SECONDS = 1.0
STEADY_PASSES = 4  # a trial may take twice as long to have these; the median of two ignores no disturbance
LEAST_TRIALS = 5
MOST_STARTS = 40  # trials, where only the set-up is undecided; those take none of the time limit
START_SECONDS, STARTS = 1.0, 3  # a quick starter is started several times, and its least disturbed one counts
# Student's t for a 99% interval, from so many trials on. It is that wide because it is looked at repeatedly.
T_VALUES = {5: 4.61, 6: 4.04, 7: 3.71, 8: 3.5, 10: 3.25, 15: 2.98, 30: 2.76}


class Ratio(NamedTuple):
    """The new solver's time over the old one's, and its 99% interval."""

    ratio: float
    low: float
    high: float
    trials: int

    @classmethod
    def of(cls, ratios: list[float]) -> "Ratio":
        logs, trials = list(map(math.log, ratios)), len(ratios)
        t = T_VALUES[max(least for least in T_VALUES if least <= trials)]
        mean, margin = statistics.fmean(logs), t * statistics.stdev(logs) / math.sqrt(trials)
        return cls(math.exp(mean), math.exp(mean - margin), math.exp(mean + margin), trials)

    def verdict(self, fail_over: float) -> str:
        limit = 1 + fail_over / 100
        return "slower" if self.low > limit else "passed" if self.high <= limit else "undecided"


def paired_ratios(
    judge: Judge, old: Solver, fail_over: float, time_limit: float, announce: Callable[[str], None]
) -> dict[str, Ratio]:
    """By kind of box, and for the set-up. There are none if the new solver stops.

    Only the turns count against `time_limit`, and it never ends them before the least number of trials.
    """
    turns = {kind: _turns(judge, kind) for kind in judge.setting.boxes if kind in judge.kinds}
    samples, spent, needs_turns = defaultdict[str, list[float]](list), 0.0, bool(turns)
    for nth in count(1):
        set_up = _restarted(judge, old, nth)
        trial, start = {SET_UP: set_up} if judge.times_set_up else {}, time.monotonic()
        if needs_turns and not judge.solver.gave_up:
            trial = _trial(judge, old, turns, nth) | trial
        if judge.solver.lost or judge.solver.gave_up:
            break
        spent += time.monotonic() - start
        announce(f"pair {nth}: " + ", ".join(f"{kind} {ratio:.3f}×" for kind, ratio in trial.items()))
        for kind, ratio in trial.items():
            samples[kind].append(ratio)
        if nth >= LEAST_TRIALS:
            ratios = {kind: Ratio.of(some) for kind, some in samples.items()}
            verdicts = {kind: ratio.verdict(fail_over) for kind, ratio in ratios.items()}
            needs_turns = any(verdicts[kind] == "undecided" for kind in turns)
            has_no_more = spent * (nth + 1) / nth > time_limit if needs_turns else nth >= MOST_STARTS
            if "slower" in verdicts.values() or "undecided" not in verdicts.values() or has_no_more:
                return ratios
    return {}


def _restarted(judge: Judge, old: Solver, nth: int) -> float:
    """Start both afresh, and give the ratio of their set-ups."""
    new, start = judge.solver, time.monotonic()
    least = {new: math.inf, old: math.inf}
    for again in range(STARTS if judge.times_set_up else 1):
        for solver in (new, old) if (nth + again) % 2 else (old, new):
            solver.restart()
            if not isinstance(solver.set_up, Failure):
                least[solver] = min(least[solver], solver.set_up)
        if isinstance(old.set_up, Failure):
            raise Error(f"the solver of --against cannot be started: {old.set_up.reason}")
        if new.gave_up or time.monotonic() - start > START_SECONDS:
            break
    return (least[new] + SET_UP_SLACK) / (least[old] + SET_UP_SLACK)


def _turns(judge: Judge, kind: str) -> list[list[str]]:
    """The boxes of a kind, in groups that take about one turn."""
    groups: list[list[str]] = []
    for box in judge.timed_boxes(kind, PASS_SECONDS):
        if not groups or sum(judge.seconds[earlier] for earlier in groups[-1]) > TURN_SECONDS:
            groups.append([])
        groups[-1].append(box)
    return groups


def _trial(judge: Judge, old: Solver, turns: dict[str, list[list[str]]], nth: int) -> dict[str, float]:
    """A ratio for each kind. Each group's is a median over passes, and counts by the old solver's time."""
    new, groups = judge.solver, [group for some in turns.values() for group in some]

    def one_pass(new_first: bool) -> list[tuple[float, float]]:
        times = []
        for at, group in enumerate(groups):
            order = (new, old) if (new_first + at) % 2 else (old, new)
            seconds = {solver: _timed(judge, solver, group) for solver in order}
            times.append((seconds[new], seconds[old]))
        return times

    one_pass(bool(nth % 2))  # to warm both up
    passes, start = list[list[tuple[float, float]]](), time.monotonic()
    while not (new.lost or new.gave_up):
        passes += [one_pass(True), one_pass(False)]
        if time.monotonic() - start >= TRIAL_SECONDS * (1 if len(passes) >= STEADY_PASSES else 2):
            break
    if new.lost or new.gave_up:
        return {}
    times = np.array(passes)
    ratios = np.exp(np.median(np.log(times[:, :, 0] / times[:, :, 1]), axis=0))
    weights, kinds = np.median(times[:, :, 1], axis=0), np.repeat(list(turns), list(map(len, turns.values())))
    return {kind: float(np.average(ratios, weights=weights * (kinds == kind))) for kind in turns}


def _timed(judge: Judge, solver: Solver, boxes: list[str]) -> float:
    before = solver.answering
    for box, answer in zip(boxes, solver.solve_all(boxes)):
        if solver is judge.solver:
            judge.fault(box, answer)
        elif isinstance(failure := solver.set_up if solver.gave_up else answer, Failure):
            raise Error(f"the solver of --against cannot be timed on {box}: {failure.reason}")
    return solver.answering - before
