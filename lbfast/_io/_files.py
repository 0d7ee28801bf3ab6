"""Reading bytes: standard input and size limits."""

import contextlib
import errno
import io
import os
import stat
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any, TypeAlias

from lbfast._errors import Error
from lbfast._io._outputs import refuse_an_output
from lbfast._io._packed import is_packed, unpacked
from lbfast._messages import shown

FilePath: TypeAlias = str | os.PathLike[str]
PIECE = 16 << 20  # the most that is read, unpacked or decoded between chances for Ctrl-C


def name_of(path: FilePath) -> str:
    """What messages call a file."""
    if not isinstance(path, (str, os.PathLike)) or "\0" in os.fsdecode(path):
        raise Error(f"expected the path of a file, not {shown(path)}")
    return "standard input" if path == "-" else os.fsdecode(path)


@contextlib.contextmanager
def opened(path: FilePath) -> Iterator[io.BufferedReader]:
    """A file to read, where "-" is standard input."""
    if path != "-":
        with Path(path).open("rb") as file:
            refuse_an_output(file)
            yield file
    elif sys.stdin is None or sys.stdin.closed:
        raise OSError(errno.EBADF, "it is closed", name_of(path))
    else:
        stream: Any = sys.stdin.buffer
        refuse_an_output(stream)
        yield stream if hasattr(stream, "peek") else io.BufferedReader(stream)


def read_bytes(path: FilePath, limit: int, *, exempt: bytes | None = None) -> bytes:
    """A file's content, unpacked. A file that is not packed and starts with `exempt` may pass the limit."""
    with opened(path) as file:
        if path != "-" and stat.S_ISREG((status := os.fstat(file.fileno())).st_mode) and not is_packed(file):
            if status.st_size > limit and (exempt is None or not file.peek(len(exempt)).startswith(exempt)):
                raise Error(f"the file is over the limit of {limit >> 20} MiB")
            if status.st_size:  # which is 0 for files that the system makes up as they are read
                return file.read(status.st_size)
        return all_of(file, limit)


def all_of(file: io.BufferedReader, limit: int) -> bytes:
    """A stream's content, unpacked."""
    with unpacked(file) as stream:
        pieces, size = [], 0
        while piece := stream.read(PIECE):
            pieces.append(piece)
            size += len(piece)
            if size > limit:
                what = "the input" if stream is file else "the unpacked size"
                raise Error(f"{what} is over the limit of {limit >> 20} MiB")
        return b"".join(pieces)
