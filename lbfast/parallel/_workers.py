"""How many workers an executor has, and whether they can still be reached."""

import time
from concurrent.futures import Executor
from typing import Any

from lbfast._arguments import whole_number
from lbfast._errors import Error
from lbfast._messages import shown
from lbfast._threads import usable_cores

RECOUNT_SECONDS = 1
REPLY_SECONDS = 30  # Dask's own limit for a connection


class Workers:
    """The `workers` and `executor` arguments, checked. With no number given, a Dask cluster is asked."""

    def __init__(self, workers: int | None, executor: Executor | None) -> None:
        if hasattr(executor, "get_executor"):
            raise Error("executor is a Dask client; pass client.get_executor()")
        if executor is not None and not hasattr(executor, "submit"):
            raise Error(f"executor must be a concurrent.futures.Executor, not {shown(executor)}")
        self._given = None if workers is None else whole_number("workers", workers, 1)
        is_dask = type(executor).__module__.startswith("distributed.")
        self._client: Any = getattr(executor, "_client", None) if is_dask else None
        self._threads, self._counted_at = self._given or usable_cores(), float("-inf")

    def count(self) -> int:
        """How many there are now. It raises Error if Dask has lost its scheduler, since its futures may then
        never be resolved.
        """
        if self._client is not None:
            stream = self._client.scheduler_comm
            if self._client.status != "running" or stream is None or stream.closed():
                raise Error("the Dask scheduler has stopped, or the connection to it was lost")
            if time.monotonic() > self._counted_at + RECOUNT_SECONDS:
                self._threads, self._counted_at = self._cluster_threads(), time.monotonic()
        return self._given or self._threads

    def _cluster_threads(self) -> int:
        import asyncio

        try:
            threads = self._client.sync(self._client.scheduler.ncores, callback_timeout=REPLY_SECONDS)
        except (OSError, asyncio.TimeoutError):
            raise Error("the Dask scheduler has stopped answering") from None
        return max(int(sum(threads.values())), 1)
