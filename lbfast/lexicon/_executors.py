"""Runs a job on chunks of a batch: on threads, or on any executor, whose workers get the lexicon once.

A chunk goes out with only a Ticket for the lexicon. A worker that cannot redeem it sends the chunk back.
One chunk for each such worker then goes out again with the lexicon, while the others wait for it.
"""

import os
import pickle
from collections.abc import Callable
from concurrent.futures import FIRST_COMPLETED, CancelledError, Executor, Future, wait
from functools import partial
from typing import Any, Generic, NamedTuple, TypeVar

from lbfast._arguments import whole_number
from lbfast._errors import Error
from lbfast._messages import shown
from lbfast._threads import map_on_threads, usable_cores
from lbfast.lexicon._lexicon import Lexicon
from lbfast.lexicon._shipping import Ticket, redeem, ticket_for

Result = TypeVar("Result")
Job = Callable[[Lexicon, Any, int], Result]
Chunk = tuple[Any, int]  # some items, and the position of the first

THREAD_CHUNK = 1024  # some milliseconds of work: long against a GIL hand-over, short enough to balance
SHIPPED_CHUNK = (1024, 65_536)  # the least and the most
CHUNKS_FOR_A_WORKER = 4
LOST_COPIES = 3  # times that a cluster may lose the lexicon, with the workers that held it


def map_chunks(
    job: Job[Result], lexicon: Lexicon, items: Any, workers: int | None, executor: Executor | None
) -> list[Result]:
    """`job(lexicon, items[start:stop], start)` for slices that cover `items`; one call if it is empty."""
    workers = usable_cores() if workers is None else whole_number("workers", workers, 1)
    if executor is None:
        size = min(THREAD_CHUNK, len(items) // workers + 1)
    elif hasattr(executor, "submit"):
        size = min(max(len(items) // (CHUNKS_FOR_A_WORKER * workers) + 1, SHIPPED_CHUNK[0]), SHIPPED_CHUNK[1])
    else:
        raise Error(f"executor must be a concurrent.futures.Executor, not {shown(executor)}")
    chunks = [(items[start : start + size], start) for start in range(0, len(items) or 1, size)]
    if executor is None:
        return map_on_threads(lambda chunk: job(lexicon, *chunk), chunks, workers)
    return _Shipment(executor, job, lexicon, chunks).results()


class _Lacking(NamedTuple):
    """The answer of a worker that does not have the lexicon."""

    worker: tuple[str, int]


def _run(
    job: Job[Result], ticket: Ticket, chunk: Chunk, pickled: bytes | None, _nonce: str
) -> Result | _Lacking:
    """Dask shares one task among callers who submit the same arguments, so each passes a `_nonce`."""
    import platform

    lexicon = redeem(ticket, pickled)
    return _Lacking((platform.node(), os.getpid())) if lexicon is None else job(lexicon, *chunk)


class _Shipment(Generic[Result]):
    """One batch on one executor."""

    def __init__(self, executor: Executor, job: Job[Result], lexicon: Lexicon, chunks: list[Chunk]) -> None:
        self.executor, self.job, self.lexicon, self.chunks = executor, job, lexicon, chunks
        self.ticket, self.lost_copies = ticket_for(lexicon), 0
        self.copy: Any = None
        self.out: dict[Future[Any], int] = {}  # the chunk that each runs
        self.deliveries: dict[Future[Any], tuple[str, int]] = {}  # the worker that each copy is meant for
        self.held: list[int] = []  # chunks that wait for a delivery

    def results(self) -> list[Result]:
        done: dict[int, Result] = {}
        try:
            for nth in range(len(self.chunks)):
                self._send(nth, None)
            while self.out:
                # On Windows an endless wait would not see Ctrl-C, and Dask's cancelling wakes no waiter.
                wait(self.out, timeout=0.2, return_when=FIRST_COMPLETED)
                for future in [future for future in self.out if future.done()]:
                    self._receive(future, done)
        finally:
            for future in self.out:
                future.cancel()
        return [done[nth] for nth in range(len(self.chunks))]

    def _send(self, nth: int, copy: Any) -> Future[Any]:
        # Sealed in a partial call, the chunk is not searched by Dask for futures of its own.
        task = partial(_run, self.job, self.ticket, self.chunks[nth])
        future = self.executor.submit(task, copy, os.urandom(16).hex())
        self.out[future] = nth
        return future

    def _receive(self, future: Future[Any], done: dict[int, Result]) -> None:
        nth, was_delivery = self.out.pop(future), self.deliveries.pop(future, None) is not None
        try:
            answer = future.result()
        except CancelledError:
            self.lost_copies += 1
            if not was_delivery or self.lost_copies > LOST_COPIES:
                raise
            self.copy = None
            self.held.append(nth)
        else:
            if not isinstance(answer, _Lacking):
                done[nth] = answer
            elif answer.worker in self.deliveries.values():
                self.held.append(nth)
            else:
                self.deliveries[self._send(nth, self._copy())] = answer.worker
        if was_delivery and not self.deliveries:
            while self.held:
                self._send(self.held.pop(), None)

    def _copy(self) -> Any:
        """The pickled lexicon. Dask wants large data scattered, and then passes it in place of the handle."""
        if self.copy is None:
            pickled, client = pickle.dumps(self.lexicon), getattr(self.executor, "_client", None)
            self.copy = (
                client.scatter(pickled, hash=False) if client and hasattr(client, "scatter") else pickled
            )
        return self.copy
