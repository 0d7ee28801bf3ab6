"""Spreads work over threads, and keeps the results in order."""

import os
import sys
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from typing import TYPE_CHECKING, TypeVar

from lbfast._native import raise_if_stopped, stop_when

if TYPE_CHECKING:
    from concurrent.futures import Executor, Future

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
    """`job` of each task. If any fail, the earliest task's error is raised."""
    if len(tasks) < 2 or (threads := min(workers or usable_cores(), len(tasks))) < 2:
        return [job(task) for task in tasks]
    with ExitStack() as stack:
        try:
            pool = stack.enter_context(thread_pool(threads))
            futures = [pool.submit(job, task) for task in tasks]
        except RuntimeError:  # the system has no room for a thread, or the main thread has ended
            stack.close()
            return [job(task) for task in tasks]
        return list(map(result_of, futures))


@contextmanager
def thread_pool(threads: int) -> Iterator["Executor"]:
    """A pool whose kernels stop, and whose waiting tasks are dropped, when the block ends."""
    from concurrent.futures import ThreadPoolExecutor  # it imports logging, which one solve can do without

    stop = threading.Event()
    pool = ThreadPoolExecutor(threads, "lbfast", stop_when, (stop,))
    try:
        yield pool
    finally:
        stop.set()
        pool.shutdown(cancel_futures=True)


def result_of(future: "Future[Result]") -> Result:
    from concurrent.futures import wait

    while not future.done():
        wait([future], WAKE_SECONDS)
        raise_if_stopped()
    return future.result()
