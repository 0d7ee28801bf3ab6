"""Unpacks gzip, xz and bzip2, and refuses damage wherever it lies."""

import contextlib
import importlib
import io
import re
import zlib
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

from lbfast._errors import Error

# The first bytes of each kind of packed file, in a group named after the module that unpacks it.
PACKED = re.compile(rb"(?P<gzip>\x1f\x8b)|(?P<lzma>\xfd7zXZ\0)|(?P<bz2>BZh[1-9](1AY&SY|\x17rE8P))")
PACKED_PIECE = 1 << 16


def is_packed(file: io.BufferedReader) -> bool:
    return PACKED.match(file.peek(10)) is not None


@contextlib.contextmanager
def unpacked(file: io.BufferedReader) -> Iterator[io.BufferedIOBase]:
    """The file, or its content if its first bytes say that it is packed."""
    if not (packed := PACKED.match(file.peek(10))):
        yield file
        return
    library = importlib.import_module(packed.lastgroup or "")
    if packed["gzip"]:
        stream = library.open(file)
    elif packed["lzma"]:
        stream = io.BufferedReader(_Streams(file, lambda: library.LZMADecompressor(library.FORMAT_XZ)))
    else:
        stream = io.BufferedReader(_Streams(file, library.BZ2Decompressor))
    try:
        yield stream
    except (EOFError, OSError, zlib.error, getattr(library, "LZMAError", OSError)) as error:
        if isinstance(error, OSError) and error.errno:  # the system's own, such as a closed pipe
            raise
        raise Error(f"the packed data is cut short or damaged ({error})") from None


def packed_like(path: Path, data: bytes) -> bytes:
    """`data`, packed as the file is now."""
    with path.open("rb") as file:
        packed = PACKED.match(file.read(10))
    return bytes(importlib.import_module(packed.lastgroup or "").compress(data)) if packed else data


class _Streams(io.RawIOBase):
    """Packed streams end to end, with only zeros between them and after them.

    Python's own readers take a later stream that is damaged for trailing data, and stop there in silence.
    """

    def __init__(self, file: io.BufferedReader, new_unpacker: Callable[[], Any]) -> None:
        self.file, self.new_unpacker, self.unpacker = file, new_unpacker, new_unpacker()

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        while True:
            if self.unpacker.eof:
                packed = self.unpacker.unused_data.lstrip(b"\0")
                while not packed:
                    if not (more := self.file.read1(PACKED_PIECE)):
                        return 0
                    packed = more.lstrip(b"\0")
                self.unpacker = self.new_unpacker()
            elif not self.unpacker.needs_input:
                packed = b""
            elif not (packed := self.file.read1(PACKED_PIECE)):
                raise EOFError("it ends in the middle of a stream")
            if content := self.unpacker.decompress(packed, len(buffer)):
                buffer[: len(content)] = content
                return len(content)
