"""Reading bytes: standard input, gzip and size limits."""

import contextlib
import errno
import io
import os
import stat
import sys
import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import IO, TypeAlias

from lbfast._errors import Error
from lbfast._messages import shown

FilePath: TypeAlias = str | os.PathLike[str]
PIECE = 16 << 20  # the most that is read, unpacked or decoded between chances for Ctrl-C
GZIP = b"\x1f\x8b"


def name_of(path: FilePath) -> str:
    """What messages call a file."""
    if not isinstance(path, (str, os.PathLike)) or "\0" in os.fsdecode(path):
        raise Error(f"expected the path of a file, not {shown(path)}")
    return "standard input" if path == "-" else os.fsdecode(path)


@contextlib.contextmanager
def opened(path: FilePath) -> Iterator[IO[bytes]]:
    """A file to read, where "-" is standard input."""
    if path != "-":
        with Path(path).open("rb") as file:
            yield file
    elif sys.stdin is None or sys.stdin.closed:
        raise OSError(errno.EBADF, "it is closed", name_of(path))
    else:
        yield sys.stdin.buffer


def read_bytes(path: FilePath, limit: int, *, exempt: bytes | None = None) -> bytes:
    """A file's content, unpacked if it is gzip. A file that starts with `exempt` may pass the limit."""
    with opened(path) as file:
        if path != "-" and stat.S_ISREG((status := os.fstat(file.fileno())).st_mode):
            if status.st_size > limit and (exempt is None or file.read(len(exempt)) != exempt):
                raise Error(f"the file is over the limit of {limit >> 20} MiB")
            limit = max(limit, status.st_size)
            file.seek(0)
            data = file.read(status.st_size)
        else:
            data = _read_stream(file, limit, "the input")
    return _gunzip(data, limit) if data.startswith(GZIP) else data


def _read_stream(file: IO[bytes] | io.BufferedIOBase, limit: int, what: str) -> bytes:
    pieces, size = [], 0
    while piece := file.read(PIECE):
        pieces.append(piece)
        size += len(piece)
        if size > limit:
            raise Error(f"{what} is over the limit of {limit >> 20} MiB")
    return b"".join(pieces)


def _gunzip(data: bytes, limit: int) -> bytes:
    import gzip

    try:
        return _read_stream(gzip.GzipFile(fileobj=io.BytesIO(data)), limit, "the unpacked size")
    except (EOFError, zlib.error, gzip.BadGzipFile) as error:
        raise Error(f"the gzip data is cut short or damaged ({error})") from None
