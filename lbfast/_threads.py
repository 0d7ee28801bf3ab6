"""Spreads work over threads, and keeps the results in order."""

import os
import sys
import threading
from collections import deque
from collections.abc import Callable, Sequence
from contextlib import suppress
from contextvars import copy_context
from typing import TypeVar

from lbfast._native import raise_if_stopped, stop_when

Task = TypeVar("Task")
Result = TypeVar("Result")

SLICE = 1 << 16  # words: some milliseconds of work for a kernel that reads each once
WAKE_SECONDS = 0.2  # seconds: on Windows an endless wait would not see Ctrl-C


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
    """`job` of each task. If any fail, the earliest task's error is raised.

    The calling thread works too, so a short job does not wait for another to wake. The others get
    its context, so their messages are worded and shown as its own are.
    """
    if len(tasks) < 2 or (threads := min(workers or usable_cores(), len(tasks))) < 2:
        return [job(task) for task in tasks]
    waiting, stop, idle = deque(enumerate(tasks)), threading.Event(), threading.Semaphore(0)
    results: dict[int, Result] = {}
    errors: dict[int, BaseException] = {}

    def work(caught: type[BaseException]) -> None:
        while not (errors or stop.is_set()):
            try:
                nth, task = waiting.popleft()  # atomic, where a test and then a pop would not be
            except IndexError:
                return
            try:
                results[nth] = job(task)
            except caught as error:
                errors[nth] = error

    def help_out() -> None:
        stop_when(stop)
        work(BaseException)
        idle.release()

    helpers = []
    try:
        with suppress(RuntimeError):  # the system has no room for a thread, or the main thread has ended
            for _ in range(threads - 1):
                helper = threading.Thread(target=copy_context().run, args=[help_out], name="lbfast")
                helper.start()
                helpers.append(helper)
        work(Exception)
        for _ in helpers:
            while not idle.acquire(timeout=WAKE_SECONDS):
                raise_if_stopped()
    finally:
        stop.set()
        for helper in helpers:
            helper.join()
    if errors:
        raise errors[min(errors)]
    return [results[nth] for nth in range(len(tasks))]
