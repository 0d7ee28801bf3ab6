"""Progress on a terminal. Rich is imported only when there is some to show."""

import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from lbfast._messages import printable, watcher
from lbfast.cli._output import shows_progress

QUIET_SECONDS = 1.0  # seconds that work may take before it is shown
REDRAW = 0.1


@contextmanager
def slow_work(name: str, first_stage: str = "reading") -> Iterator[None]:
    """If the work inside is slow, show its stage and the time that it has taken."""
    if not shows_progress():
        yield
        return
    stages, done = [first_stage], threading.Event()

    def show() -> None:
        if done.wait(QUIET_SECONDS):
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
def progress_bar(total: int | None, done: int = 0) -> Iterator[Callable[[int, str], None]]:
    """A bar with the time left. Call what it gives with how much is done, and with that in words."""
    if not shows_progress() or done == total:
        yield lambda *_: None
        return
    from rich.console import Console
    from rich.progress import Progress

    with Progress(console=Console(stderr=True), transient=True, redirect_stdout=sys.stdout.isatty()) as bar:
        task = bar.add_task("", total=total, completed=done)
        yield lambda now, words: bar.update(task, completed=now, description=words)
