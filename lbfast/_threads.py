"""Spreads work over threads, and keeps the results in order."""

import os
import sys
import threading
from collections import deque
from collections.abc import Callable, Sequence
from typing import Any, TypeVar

from lbfast._native._runtime import stop_when

Task = TypeVar("Task")
Result = TypeVar("Result")

SLICE = 1 << 16  # words: some milliseconds of work for a kernel that reads each once


def usable_cores() -> int:
    """The cores that this process may use, or the number in PYTHON_CPU_COUNT."""
    if (wanted := os.environ.get("PYTHON_CPU_COUNT", "")).isdecimal() and int(wanted):
        return int(wanted)
    if sys.version_info >= (3, 13):
        return os.process_cpu_count() or 1
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def map_slices(job: Callable[[int, int], Result], count: int, size: int = SLICE) -> list[Result]:
    """`job(start, stop)` for slices that cover range(count), on every core."""
    return map_on_threads(lambda start: job(start, min(start + size, count)), range(0, count, size))


def map_on_threads(
    job: Callable[[Task], Result], tasks: Sequence[Task], workers: int | None = None
) -> list[Result]:
    """`job` of each task. The calling thread works too. If any fail, the earliest task's error is raised."""
    helpers = min(workers or usable_cores(), len(tasks)) - 1 if len(tasks) > 1 else 0
    if helpers < 1:
        return [job(task) for task in tasks]
    waiting, stop = deque(enumerate(tasks)), threading.Event()
    results: list[Any] = [None] * len(tasks)
    failures: dict[int, BaseException] = {}

    def work(caught: type[BaseException]) -> None:
        while not (failures or stop.is_set()):
            try:
                nth, task = waiting.popleft()
            except IndexError:
                return
            try:
                results[nth] = job(task)
            except caught as error:
                failures[nth] = error

    def help_out() -> None:
        stop_when(stop)
        work(BaseException)

    threads: list[threading.Thread] = []
    try:
        for _ in range(helpers):
            thread = threading.Thread(target=help_out, name="lbfast")
            try:
                thread.start()
            except RuntimeError:  # the system has no room for another, so fewer do the work
                break
            threads.append(thread)
        work(Exception)
        for thread in threads:
            while thread.is_alive():  # on Windows an endless wait would not see Ctrl-C
                thread.join(0.2)
    finally:
        stop.set()
        for thread in threads:
            thread.join()
    if failures:
        raise failures[min(failures)]
    return results
