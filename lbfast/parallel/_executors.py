"""Runs a job on chunks with any executor, whose workers get the lexicon once.

A chunk goes out with only a Ticket for the lexicon. A worker that cannot redeem it sends the chunk back.
One chunk for each such worker then goes out again with the lexicon, while the others wait for it.
"""

import os
import pickle
import warnings
from collections.abc import Callable, Generator, Iterable
from concurrent.futures import FIRST_COMPLETED, Executor, Future, wait
from functools import cache, partial
from itertools import count, islice
from typing import Any, NamedTuple, TypeVar

from lbfast._native import ForkSafeLock
from lbfast._threads import WAKE_SECONDS
from lbfast.lexicon import Lexicon
from lbfast.parallel._tickets import Ticket, redeem, ticket_for
from lbfast.parallel._workers import Workers

Result = TypeVar("Result")
Job = Callable[[Lexicon, Any, int], Result]
Chunk = tuple[Any, int]  # some items, and the position of the first

_lock = ForkSafeLock()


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


def results_in_order(
    executor: Executor,
    job: Job[Result],
    lexicon: Lexicon,
    chunks: Iterable[Chunk],
    workers: Workers,
    ahead: int,
) -> Generator[Result, None, None]:
    """The result for each chunk. For each worker, up to `ahead` are running or waiting to be yielded."""
    ticket, unsent, pickled = ticket_for(lexicon), enumerate(chunks), cache(partial(pickle.dumps, lexicon))
    running: dict[Future[Any], tuple[int, Chunk]] = {}
    deliveries: dict[Future[Any], tuple[str, int]] = {}  # the worker that each copy is meant for
    held: list[tuple[int, Chunk]] = []  # until the deliveries are done
    done: dict[int, Result] = {}

    def send(numbered: tuple[int, Chunk], copy: bytes | None = None) -> Future[Any]:
        # Sealed in a partial call, the chunk is not searched by Dask for futures of its own.
        future = executor.submit(partial(_run, job, ticket, numbered[1]), copy, os.urandom(16).hex())
        running[future] = numbered
        return future

    def receive(future: Future[Any]) -> None:
        numbered, answer = running.pop(future), future.result()
        deliveries.pop(future, None)
        if not isinstance(answer, _Lacking):
            done[numbered[0]] = answer
        elif answer.worker in deliveries.values():
            held.append(numbered)
        else:
            with _lock.current(), warnings.catch_warnings():  # which is not safe on two threads at once
                warnings.filterwarnings("ignore", "Sending large graph")  # Dask's; a worker gets only one
                deliveries[send(numbered, pickled())] = answer.worker
        while held and not deliveries:
            send(held.pop())

    def top_up() -> None:
        room = ahead * workers.count() - len(running) - len(held) - len(done)
        for numbered in islice(unsent, max(room, 0)):
            send(numbered)

    try:
        for nth in count():
            top_up()
            while running and nth not in done:
                for future in wait(running, WAKE_SECONDS, FIRST_COMPLETED).done:
                    receive(future)
                top_up()
            if nth not in done:
                return
            yield done.pop(nth)
    except Exception:
        workers.count()  # a lost scheduler shows as any of several errors, and this names it
        raise
    finally:
        for future in running:
            future.cancel()
