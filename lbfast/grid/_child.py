"""Runs a generator in a child process, which unlike a thread can be stopped at a deadline."""

import contextlib
import io
import os
import pickle
import sys
import time
from collections.abc import Callable, Iterator
from typing import Any, TypeVar

Item = TypeVar("Item")

GRACE = 0.5  # seconds for the child to hand in its last item
LONGEST_WAIT = 10**6  # seconds; operating systems refuse much more


def yields_before(generator: Callable[..., Iterator[Item]], deadline: float, *args: Any) -> Iterator[Item]:
    """What `generator(deadline, *args)` has yielded by `deadline`, which is on the monotonic clock."""
    import subprocess

    seconds = min(deadline - time.monotonic(), LONGEST_WAIT)
    # With this process's import path, no file in the working folder can stand in for a module.
    code = "import sys; sys.path[:] = sys.argv[1:]; from lbfast.grid._child import serve; serve()"
    command = [sys.executable, "-c", code, *sys.path]
    request = pickle.dumps((generator, time.time() + seconds, args))
    try:
        done = subprocess.run(command, input=request, capture_output=True, timeout=seconds + GRACE)
    except subprocess.TimeoutExpired as late:
        output = late.output or b""
    else:
        if done.returncode:
            raise RuntimeError(f"the solver's process failed: {done.stderr.decode(errors='replace')[-500:]}")
        output = done.stdout
    items = io.BytesIO(output)
    with contextlib.suppress(EOFError, pickle.UnpicklingError):  # the last item may be cut short
        while True:
            yield pickle.load(items)


def serve() -> None:
    with os.fdopen(os.dup(1), "wb") as items:
        os.dup2(2, 1)  # so that nothing printed by a library lands among the items
        generator, wall_deadline, args = pickle.load(sys.stdin.buffer)
        for item in generator(time.monotonic() + wall_deadline - time.time(), *args):
            pickle.dump(item, items)
            items.flush()
