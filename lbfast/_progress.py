"""Lets slow work say which stage it has reached, to whoever is watching."""

from collections.abc import Callable
from contextvars import ContextVar

watcher: ContextVar[Callable[[str], None] | None] = ContextVar("watcher", default=None)


def report(stage: str) -> None:
    if tell := watcher.get():
        tell(stage)
