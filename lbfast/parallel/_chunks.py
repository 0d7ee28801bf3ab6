"""Cuts a batch into chunks, for threads or for an executor."""

from concurrent.futures import Executor
from typing import Any

from lbfast._threads import map_on_threads
from lbfast.lexicon import Lexicon
from lbfast.parallel._executors import Job, Result, results_in_order
from lbfast.parallel._workers import Workers

THREAD_CHUNK = 1024  # some milliseconds of work: long against a GIL hand-over, short enough to balance
SHIPPED_CHUNK = (1024, 65_536)  # the least and the most
CHUNKS_FOR_A_WORKER = 4


def map_chunks(
    job: Job[Result], lexicon: Lexicon, items: Any, workers: int | None, executor: Executor | None
) -> list[Result]:
    """`job(lexicon, items[start:stop], start)` for slices that cover `items`; one call if it is empty."""
    team = Workers(workers, executor)
    workers = team.count()
    if executor is None:
        size = min(THREAD_CHUNK, len(items) // workers + 1)
    else:
        size = min(max(len(items) // (CHUNKS_FOR_A_WORKER * workers) + 1, SHIPPED_CHUNK[0]), SHIPPED_CHUNK[1])
    chunks = [(items[start : start + size], start) for start in range(0, len(items) or 1, size)]
    if executor is None:
        return map_on_threads(lambda chunk: job(lexicon, *chunk), chunks, workers)
    return list(results_in_order(executor, job, lexicon, chunks, team, len(chunks)))
