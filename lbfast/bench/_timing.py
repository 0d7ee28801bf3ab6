"""Times workloads under pytest-benchmark, with a fixed calibration workload between their rounds.

pytest collects this very file. Each workload's timer counts in seconds for one item, so every time in the
JSON is for the same work, however long a round was.
"""

import contextlib
import io
import json
import math
import os
import statistics
import time
from collections.abc import Callable, Sequence
from functools import cache
from pathlib import Path
from typing import Any
from unittest.mock import patch

import numpy as np
import pytest

from lbfast.bench._workload import Workload

ROUNDS = (3, 15)  # the least, unless one round is slower than SLOW_SECONDS, and the most
SECONDS = 0.8  # of rounds for each workload
SLOW_SECONDS = 2


@cache
def _calibration_data() -> tuple[Any, list[str]]:
    rng = np.random.default_rng(0)
    return rng.permutation(1 << 19).astype(np.int32), list(map(str, rng.integers(10**6, size=20_000)))


def calibration() -> float:
    """The seconds that some fixed work takes now. Like the workloads, it branches, misses the nearer caches
    and makes Python objects. It never calls lbfast.
    """
    jumps, texts = _calibration_data()
    start = time.perf_counter()
    jumps[jumps].sum()
    np.sort(jumps[: 1 << 15], kind="stable")
    sorted({text: len(text) for text in texts})
    return time.perf_counter() - start


class Session:
    """The pytest plugin for one pass over some workloads."""

    def __init__(
        self, workloads: Sequence[Workload], quick: bool, announce: Callable[[Workload], None]
    ) -> None:
        self.workloads, self.quick, self.announce = workloads, quick, announce
        self.error: BaseException | None = None
        self.replayed: list[float] = []  # the seconds of rounds that were timed beforehand

    def _clock(self, workload: Workload) -> Callable[[], float]:
        return time.perf_counter if workload.rounds is None else lambda: math.fsum(self.replayed)

    def pytest_generate_tests(self, metafunc: pytest.Metafunc) -> None:
        cases = [
            pytest.param(
                self, workload, marks=pytest.mark.benchmark(timer=_timer(workload, self._clock(workload)))
            )
            for workload in self.workloads
        ]
        metafunc.parametrize(("session", "workload"), cases, ids=[str(nth) for nth in range(len(cases))])

    def pytest_exception_interact(self, call: pytest.CallInfo[Any]) -> None:
        self.error = call.excinfo.value if call.excinfo else None

    def run(self, folder: Path) -> dict[str, Any]:
        """pytest-benchmark's JSON. No setting, plugin or conftest.py of the user's takes part."""
        (folder / "pytest.ini").write_text("[pytest]\n")
        options = ["-x", "-s", "-c", folder / "pytest.ini", "--noconftest", "--import-mode=importlib"]
        options += ["--confcutdir", Path(__file__).parent]  # or pytest lists every folder above this file
        options += ["-p", "pytest_benchmark.plugin", "-p", "no:cacheprovider", "-p", "no:faulthandler"]
        options += [f"--benchmark-json={folder / 'run.json'}", f"--benchmark-storage={folder / 'storage'}"]
        quiet = {name: "" for name in os.environ if name.startswith("PYTEST_")} | {
            "PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1"
        }
        with patch.dict(os.environ, quiet), contextlib.redirect_stdout(io.StringIO()) as log:
            status = pytest.main([*map(str, options), "--benchmark-quiet", __file__], [self])
        if status == pytest.ExitCode.INTERRUPTED and not self.error:
            raise KeyboardInterrupt
        if status:
            raise self.error or RuntimeError(f"pytest failed:\n{log.getvalue()}")
        run: dict[str, Any] = json.loads((folder / "run.json").read_text("utf-8"))
        for result, workload in zip(run["benchmarks"], self.workloads, strict=True):
            result |= {"name": workload.name, "fullname": workload.name, "params": None, "param": None}
        return run


def _timer(workload: Workload, clock: Callable[[], float]) -> Callable[[], float]:
    start, items = clock(), workload.size * workload.repeats
    return lambda: (clock() - start) / items


def test_workload(benchmark: Any, session: Session, workload: Workload) -> None:
    if workload.rounds is None:
        session.announce(workload)
        calibrations, faults = _measured(benchmark, workload, session.quick)
    else:
        calibrations, faults = [calibrated for _, calibrated in workload.rounds], []
        seconds = iter([seconds for seconds, _ in workload.rounds])
        benchmark.pedantic(lambda: session.replayed.append(next(seconds)), rounds=len(calibrations))
    times = np.array(benchmark.stats.stats.data)
    relative = statistics.median(times * workload.size * workload.repeats / calibrations)
    benchmark.extra_info |= workload.notes | {
        "items": workload.size,
        "repeats": workload.repeats,
        "digest": workload.digest,
        "seconds_per_item": float(times.min()),
        "relative": None if workload.uses_every_core else float(relative),
        "against": workload.against,
        "faults": list(dict.fromkeys(faults)),
    }


def _measured(benchmark: Any, workload: Workload, quick: bool) -> tuple[list[float], list[str]]:
    """The calibration before each round, and what is wrong with the answers."""
    calibrations: list[float] = []

    def one_round() -> Sequence[Any]:
        for _ in range(workload.repeats):
            answers = workload.run()
        return answers

    # On one core, a time does not depend on how many a runner has, or on whether the others are busy.
    with patch.dict(os.environ, {} if workload.uses_every_core else {"PYTHON_CPU_COUNT": "1"}):
        start, first = time.monotonic(), one_round()  # which warms it up, and shows how many rounds fit
        rounds = _rounds(time.monotonic() - start, quick)
        faults = workload.faults(first)
        last = benchmark.pedantic(one_round, setup=lambda: calibrations.append(calibration()), rounds=rounds)
    if list(map(workload.lasting, last)) != list(map(workload.lasting, first)):
        faults += workload.faults(last)
    return calibrations, faults


def _rounds(seconds: float, quick: bool) -> int:
    if seconds > SLOW_SECONDS:
        return 1
    return ROUNDS[0] if quick else int(np.clip(SECONDS / max(seconds, 1e-6), *ROUNDS))
