"""Runs a generator in a child process, which unlike a thread can be stopped at a deadline."""

import contextlib
import io
import os
import pickle
import sys
import threading
import time
from collections.abc import Callable, Iterator
from typing import Any, TypeVar

from lbfast._native import exit_at_end_of_input

Item = TypeVar("Item")

GRACE = 0.5  # seconds for the child to hand in its last item
LONGEST_WAIT = 10**6  # seconds; operating systems refuse much more


def yields_before(generator: Callable[..., Iterator[Item]], deadline: float, *args: Any) -> Iterator[Item]:
    """What `generator(deadline, *args)` has yielded by `deadline`, which is on the monotonic clock."""
    import subprocess
    import tempfile

    seconds = min(deadline - time.monotonic(), LONGEST_WAIT)
    # With this process's import path, no file in the working folder can stand in for a module.
    code = "import sys; sys.path[:] = sys.argv[1:]; from lbfast.grid.tour._child import serve; serve()"
    command = [sys.executable, "-c", code, *sys.path]
    request = pickle.dumps((generator, time.time() + seconds, args))
    # The child's input stays open, and it ends when that closes. So it cannot outlive this process.
    with tempfile.TemporaryFile() as errors:
        child = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=errors)
        assert child.stdin and child.stdout
        timer = threading.Timer(seconds + GRACE, child.kill)
        with contextlib.suppress(BrokenPipeError), child:
            try:
                timer.start()
                with contextlib.suppress(OSError):  # it has been stopped already
                    child.stdin.write(request)
                    child.stdin.flush()
                output = child.stdout.read()
                failed = child.wait() and time.monotonic() < deadline
            finally:
                timer.cancel()
                child.kill()
        if failed:
            errors.seek(0)
            raise RuntimeError(
                f"the solver's process failed: {errors.read().decode(errors='replace')[-500:]}"
            )
    items = io.BytesIO(output)
    with contextlib.suppress(EOFError, pickle.UnpicklingError):  # the last item may be cut short
        while True:
            yield pickle.load(items)


def serve() -> None:
    with os.fdopen(os.dup(1), "wb") as items:
        os.dup2(2, 1)  # so that nothing printed by a library lands among the items
        generator, wall_deadline, args = pickle.load(sys.stdin.buffer)
        # On Windows, a library that looks at standard input as it loads, as SciPy's do, waits for any read
        # of it to end. So the pipe is watched under another number, and standard input is emptied.
        pipe = os.dup(0)
        os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
        threading.Thread(target=exit_at_end_of_input, args=[pipe], daemon=True).start()
        for item in generator(time.monotonic() + wall_deadline - time.time(), *args):
            pickle.dump(item, items)
            items.flush()
        os._exit(0)  # now, since an orderly exit would wait for the thread that holds the pipe
