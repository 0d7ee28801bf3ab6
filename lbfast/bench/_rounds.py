"""Times a solver on fixed inputs, for the table and for a stored run. Each round has fresh processes."""

import statistics
from itertools import count, islice
from typing import Any, NamedTuple

from lbfast.bench._game import Kinds
from lbfast.bench._judging import SET_UP, SET_UP_SLACK, Judge
from lbfast.bench._solver import OUT_OF_TIME, Result, Solver
from lbfast.bench._timing import calibration
from lbfast.bench._workload import Workload

ROUNDS = 3
LONG_ROUND = 6  # seconds; no round follows a longer one, in which a disturbance counts for little
# A solver remembers if most known inputs take under this share of the time of most new ones, and the
# difference, in seconds, is more than a cache of the processor's could make.
REMEMBERED_SHARE, REMEMBERED_SECONDS = 1 / 3, 3e-4


class Timing(NamedTuple):
    """Of one kind. If time ran out, there is one round, of which only `finished` inputs are whole."""

    inputs: list[str]
    finished: int
    rounds: list[list[float]]  # the seconds for each input
    calibrations: list[float]

    def least_facts(self) -> dict[str, float]:
        """What its time is at least, if the inputs that were not reached took none."""
        seconds = sum(self.rounds[0])
        return {"seconds_per_item": seconds / len(self.inputs), "relative": seconds / self.calibrations[0]}


def time_rounds(judge: Judge, solver: Solver, kinds: Kinds, time_limit: float) -> dict[str, Timing]:
    """A round of one kind is cut short at `time_limit` seconds. Every answer is judged."""
    timings: dict[str, Timing] = {}
    for nth in range(ROUNDS):
        solver.close()
        for kind, inputs in kinds.items():
            if nth and (timings[kind].finished < len(inputs) or sum(timings[kind].rounds[0]) > LONG_ROUND):
                continue
            calibrated, results = calibration(), _judged(judge, solver, inputs, time_limit)
            is_whole = {at for at, result in results.items() if result.answer is not OUT_OF_TIME}
            finished = next(at for at in count() if at not in is_whole)
            if solver.lost or solver.gave_up:
                return {}
            if not nth or finished < len(inputs):  # a later round that runs out counts too
                timings[kind] = Timing(inputs, finished, [], [])
            seconds = [results[at].seconds if at in results else 0 for at in range(len(inputs))]
            timings[kind].rounds.append(seconds)
            timings[kind].calibrations.append(calibrated)
    return timings


def _judged(judge: Judge, solver: Solver, inputs: list[str], time_limit: float) -> dict[int, Result]:
    results = solver.timed(inputs, time_limit)
    for at, result in results.items():
        judge.judge(inputs[at], result.answer)
    return results


def remembers(judge: Judge, solver: Solver, kind: str, timing: Timing, time_limit: float) -> bool:
    """Whether it is far faster on the seeded inputs than on new ones, as with a cache on disk."""
    if judge.is_own(kind):
        return False
    inputs = list(islice(judge.new_inputs(kind)(set()), len(timing.inputs)))
    new = [result.seconds for result in _judged(judge, solver, inputs, min(time_limit, LONG_ROUND)).values()]
    if min(len(new), timing.finished) < 5:
        return False
    slow_known, fast_new = statistics.quantiles(min(timing.rounds, key=sum))[2], statistics.quantiles(new)[0]
    return slow_known < min(REMEMBERED_SHARE * fast_new, fast_new - REMEMBERED_SECONDS)


def workload_of(name: str, kind: str, timing: Timing, usual: int, **fields: Any) -> Workload:
    """A name always stands for the same inputs, so that it can be charted. There are `usual` in all."""
    size = max(timing.finished, 1)
    rounds = [(sum(seconds[:size]), fixed) for seconds, fixed in zip(timing.rounds, timing.calibrations)]
    which = f" on the first {size}" if size < usual else ""
    return _timed(f"{name}{which}, {kind}", timing.inputs[:size], rounds, **fields)


def set_up_workload(solver: Solver) -> Workload:
    """From its last few starts."""
    notes = {"set_up_seconds": solver.set_ups[-1], "slack_seconds": SET_UP_SLACK}
    while len(solver.set_ups) < ROUNDS and not solver.gave_up:
        solver.restart()
    rounds = [(seconds, calibration()) for seconds in solver.set_ups[-2 * ROUNDS :]]
    return _timed(f"{solver.name}, {SET_UP}", [SET_UP], rounds, notes=notes)


def _timed(name: str, inputs: list[str], rounds: list[tuple[float, float]], **fields: Any) -> Workload:
    return Workload(name, inputs, list, lambda *_: None, rounds=rounds, **fields)
