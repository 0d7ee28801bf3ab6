"""Times an old solver and a new one in turn, until their ratio is known well enough to judge.

A shared machine's speed drifts, so the two take turns of a few milliseconds on the same boxes, and each goes
first as often as the other. A process is also a little faster or slower for all its life. So a *trial* starts
both afresh and gives one ratio, and the interval comes from the spread of the trials.
"""

import math
import statistics
import time
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from lbfast import Error
from lbfast.bench._judging import Judge
from lbfast.bench._solver import Failure, Solver

TURN_SECONDS = 0.005
PASS_SECONDS = 0.5  # for one solver on the boxes of one kind
TRIAL_SECONDS = 1.0
STEADY_PASSES = 4  # a trial may take twice as long to have these; the median of two ignores no disturbance
LEAST_TRIALS = 5  # before it stops early
# Student's t for a 99% interval, from so many trials on. It is that wide because it is looked at repeatedly.
T_VALUES = {2: 63.66, 3: 9.93, 4: 5.85, 5: 4.61, 6: 4.04, 7: 3.71, 8: 3.5, 10: 3.25, 15: 2.98, 30: 2.76}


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
    """By kind of box. There are two trials, however long they take, and none if the new solver stops."""
    end = time.monotonic() + time_limit
    turns = {kind: _turns(judge, kind) for kind in judge.setting.boxes if kind in judge.kinds}
    trials: list[dict[str, float]] = []
    ratios: dict[str, Ratio] = {}
    while True:
        start = time.monotonic()
        if (trial := _trial(judge, old, turns, len(trials))) is None:
            return {}
        trials.append(trial)
        announce(f"pair {len(trials)}: " + ", ".join(f"{kind} {ratio:.3f}×" for kind, ratio in trial.items()))
        if len(trials) > 1:
            ratios = {kind: Ratio.of([trial[kind] for trial in trials]) for kind in turns}
            verdicts = {ratio.verdict(fail_over) for ratio in ratios.values()}
            is_decided = len(trials) >= LEAST_TRIALS and ("slower" in verdicts or verdicts == {"passed"})
            if is_decided or 2 * time.monotonic() - start > end:  # another trial would pass the limit
                return ratios


def _turns(judge: Judge, kind: str) -> list[list[str]]:
    """The boxes of a kind, in groups that take about one turn."""
    groups: list[list[str]] = []
    for box in judge.timed_boxes(kind, PASS_SECONDS):
        if not groups or sum(judge.seconds[earlier] for earlier in groups[-1]) > TURN_SECONDS:
            groups.append([])
        groups[-1].append(box)
    return groups


def _trial(judge: Judge, old: Solver, turns: dict[str, list[list[str]]], nth: int) -> dict[str, float] | None:
    """A ratio for each kind. Each group's is a median over passes, and counts by the old solver's time."""
    new, groups = judge.solver, [group for some in turns.values() for group in some]

    def one_pass(new_first: bool) -> list[tuple[float, float]]:
        times = []
        for at, group in enumerate(groups):
            order = (new, old) if (new_first + at) % 2 else (old, new)
            seconds = {solver: _timed(judge, solver, group) for solver in order}
            times.append((seconds[new], seconds[old]))
        return times

    for solver in (new, old) if nth % 2 else (old, new):
        solver.restart()
    one_pass(bool(nth % 2))  # to warm both up
    passes, start = list[list[tuple[float, float]]](), time.monotonic()
    while not (new.lost or new.gave_up):
        passes += [one_pass(True), one_pass(False)]
        if time.monotonic() - start >= TRIAL_SECONDS * (1 if len(passes) >= STEADY_PASSES else 2):
            break
    if new.lost or new.gave_up:
        return None
    times = np.array(passes)
    ratios = np.exp(np.median(np.log(times[:, :, 0] / times[:, :, 1]), axis=0))
    weights, kinds = np.median(times[:, :, 1], axis=0), np.repeat(list(turns), list(map(len, turns.values())))
    return {kind: float(np.average(ratios, weights=weights * (kinds == kind))) for kind in turns}


def _timed(judge: Judge, solver: Solver, boxes: list[str]) -> float:
    for box, answer in zip(boxes, solver.solve_all(boxes)):
        if solver is judge.solver:
            judge.fault(box, answer)
        elif isinstance(failure := solver.set_up if solver.gave_up else answer, Failure):
            raise Error(f"the solver of --against cannot be timed on {box}: {failure.reason}")
    return solver.answering
