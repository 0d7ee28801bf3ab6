"""Spreads a batch over threads, or over any executor, and keeps the results in order."""

from __future__ import annotations

import os
import threading
from collections.abc import Callable
from typing import TYPE_CHECKING, Any, TypeVar

from lbfast._errors import Error, shown, whole_number
from lbfast._runtime import stop_when

if TYPE_CHECKING:
    from concurrent.futures import Executor

Result = TypeVar("Result")

THREAD_CHUNK = 1024  # some milliseconds of work: long against a GIL hand-over, short enough to balance
SHIPPED_CHUNK = (2048, 262_144)  # each chunk carries the lexicon, which its worker then indexes


def usable_cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def map_chunks(
    job: Callable[[Any, int], Result], items: Any, workers: int | None, executor: Executor | None
) -> list[Result]:
    """`job(items[start:stop], start)` for slices that cover `items`; one call even when it is empty."""
    workers = usable_cores() if workers is None else whole_number("workers", workers, 1)
    if executor is None:
        size = min(THREAD_CHUNK, len(items) // workers + 1)
    elif hasattr(executor, "submit"):
        size = min(max(len(items) // (2 * workers) + 1, SHIPPED_CHUNK[0]), SHIPPED_CHUNK[1])
    else:
        raise Error(f"executor must be a concurrent.futures.Executor, not {shown(executor)}")
    chunks = [(items[start : start + size], start) for start in range(0, len(items) or 1, size)]
    if executor is not None:
        return _gather(executor, job, chunks)
    if workers == 1 or len(chunks) == 1:
        return [job(*chunk) for chunk in chunks]

    from concurrent.futures import ThreadPoolExecutor

    stop = threading.Event()
    with ThreadPoolExecutor(workers, "lbfast", stop_when, (stop,)) as pool:
        try:
            return _gather(pool, job, chunks)
        finally:
            stop.set()


def _gather(
    executor: Executor, job: Callable[[Any, int], Result], chunks: list[tuple[Any, int]]
) -> list[Result]:
    from concurrent.futures import wait

    futures = []
    try:
        for chunk in chunks:
            futures.append(executor.submit(job, *chunk))
        results = []
        for future in futures:
            while not future.done():  # on Windows an endless wait would not see Ctrl-C
                wait([future], timeout=0.2)
            results.append(future.result())
        return results
    finally:
        for future in futures:
            future.cancel()
