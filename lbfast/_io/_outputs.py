"""Keeps a command's outputs from replacing each other, or any file that it reads."""

import os
import stat
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from pathlib import Path
from typing import IO

from lbfast._errors import Error

_outputs: ContextVar[dict[object, str] | None] = ContextVar("outputs", default=None)  # names, by identity


@contextmanager
def writing_later(paths: Iterable[str]) -> Iterator[None]:
    """Inside the block, opening any of these files to read it is refused."""
    names: dict[object, str] = {}
    for path in paths:
        try:
            identity = _identity(Path(path).stat())
        except OSError:
            identity = os.path.realpath(path)
        if identity and identity in names:
            raise Error(f"{path} is being written already; name another file")
        names[identity] = path
    token = _outputs.set(names)
    try:
        yield
    finally:
        _outputs.reset(token)


def refuse_an_output(file: IO[bytes]) -> None:
    if not (names := _outputs.get()):
        return
    with suppress(OSError):  # a stream in memory has no descriptor
        if (identity := _identity(os.fstat(file.fileno()))) and identity in names:
            raise Error(f"{names[identity]} is being read, and writing would replace it; name another file")


def _identity(status: os.stat_result) -> object:
    """What tells one regular file from another. Anything else is added to, not replaced, and gets None."""
    return (status.st_dev, status.st_ino) if stat.S_ISREG(status.st_mode) else None
