"""Runs a job on chunks of a batch: on threads, or on any executor, whose workers get the lexicon once.

A chunk goes out with only a Ticket for the lexicon. A worker that cannot redeem it sends the chunk back.
One chunk for each such worker then goes out again with the lexicon, while the others wait for it.
"""

import contextlib
import os
import pickle
import warnings
from collections import OrderedDict
from collections.abc import Callable, Generator, Iterable
from concurrent.futures import FIRST_COMPLETED, Executor, Future, wait
from functools import cache, partial
from itertools import count, islice
from typing import Any, NamedTuple, TypeVar
from weakref import WeakValueDictionary

from lbfast._errors import Error
from lbfast._native import ForkSafeLock
from lbfast._threads import PATIENCE, map_on_threads
from lbfast.lexicon._lexicon import Lexicon
from lbfast.lexicon._workers import Workers

Result = TypeVar("Result")
Job = Callable[[Lexicon, Any, int], Result]
Chunk = tuple[Any, int]  # some items, and the position of the first

THREAD_CHUNK = 1024  # some milliseconds of work: long against a GIL hand-over, short enough to balance
SHIPPED_CHUNK = (1024, 65_536)  # the least and the most
CHUNKS_FOR_A_WORKER = 4
KEPT_LEXICONS = 4  # by one worker; the one that was used longest ago makes room

_lock = ForkSafeLock()
_own: WeakValueDictionary[bytes, Lexicon] = WeakValueDictionary()  # for workers that share this memory
_kept: OrderedDict[bytes, Lexicon] = OrderedDict()


class Ticket(NamedTuple):
    """Names a lexicon, in a few bytes."""

    token: bytes
    file: str | None = None  # that it is mapped from
    checksum: bytes = b""  # of that file


def ticket_for(lexicon: Lexicon) -> Ticket:
    with _lock.current():
        _own[lexicon._token] = lexicon
    return Ticket(lexicon._token, *lexicon._file or ())


def redeem(ticket: Ticket, pickled: bytes | None) -> Lexicon | None:
    """The lexicon, if this process has it, can map the same file, or was sent it."""
    with _lock.current():
        if (lexicon := _own.get(ticket.token)) is not None:
            return lexicon
        if (lexicon := _kept.pop(ticket.token, None)) is None:
            lexicon = _mapped(ticket) if pickled is None else pickle.loads(pickled)
        if lexicon is not None:
            _kept[ticket.token] = lexicon
            if len(_kept) > KEPT_LEXICONS:
                _kept.popitem(last=False)
        return lexicon


def _mapped(ticket: Ticket) -> Lexicon | None:
    with contextlib.suppress(OSError, Error):
        if ticket.file and (lexicon := Lexicon.open(ticket.file))._file == ticket[1:]:
            return lexicon
    return None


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
                for future in wait(running, PATIENCE, FIRST_COMPLETED).done:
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
