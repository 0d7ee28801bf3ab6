"""Progress on a terminal. Rich is imported only when there is some to show."""

import os
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from lbfast._messages import printable, watcher
from lbfast.cli._output import shows_progress

PATIENCE = 1.0  # seconds that work may take before it is shown
REDRAW = 0.1


@contextmanager
def slow_work(name: str) -> Iterator[None]:
    """If the work inside is slow, show its stage and the time that it has taken."""
    if not shows_progress():
        yield
        return
    stages, done = ["reading"], threading.Event()

    def show() -> None:
        if done.wait(PATIENCE):
            return
        from rich.console import Console
        from rich.progress import Progress, SpinnerColumn, TextColumn, TimeElapsedColumn

        parts = SpinnerColumn(), TextColumn("{task.description}", markup=False), TimeElapsedColumn()
        with Progress(*parts, console=Console(stderr=True), transient=True, redirect_stdout=False) as bar:
            task = bar.add_task("")
            while True:
                bar.update(task, description=f"{printable(name)}: {stages[-1]}")
                if done.wait(REDRAW):
                    return

    thread, token = threading.Thread(target=show), watcher.set(stages.append)
    thread.start()
    try:
        yield
    finally:
        done.set()
        watcher.reset(token)
        thread.join()


@contextmanager
def lines_read(file: Any, *, beside_output: bool) -> Iterator[Callable[[int], None]]:
    """A function to call with the number of lines done, which moves a bar."""
    if not shows_progress():
        yield lambda _: None
        return
    from rich.console import Console
    from rich.progress import Progress

    size = os.fstat(file.fileno()).st_size if file.seekable() else None
    with Progress(console=Console(stderr=True), transient=True, redirect_stdout=beside_output) as bar:
        task = bar.add_task("0 lines", total=size)
        yield lambda lines: bar.update(
            task, description=f"{lines:,} lines", completed=file.tell() if size else 0
        )
