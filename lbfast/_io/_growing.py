"""Writing lines as they are made, so that a run that is stopped keeps them and spoils no older file."""

import os
import sys
from collections.abc import Iterable
from itertools import count, filterfalse
from pathlib import Path

from lbfast._io._writing import is_added_to, refuse_read_only, write_file


class GrowingFile:
    """The file at `path`, or standard output for None. So far it has `lines` whole lines, in `place`.

    If `path` exists, `place` is a file beside it until the last line has come.
    """

    def __init__(self, path: str | None) -> None:
        self.path, self.place, self.lines = path, Path(path or ""), 0

    def fill(self, lines: Iterable[bytes]) -> None:
        if not self.path:
            sys.stdout.buffer.writelines(self._counted(lines))
        elif is_added_to(self.path):
            write_file(self.path, self._counted(lines))
        else:
            self._replace(self.path, lines)

    def _replace(self, path: str, lines: Iterable[bytes]) -> None:
        if has_older := self.place.exists():
            refuse_read_only(self.place)
            beside = (self.place.with_stem(f"{self.place.stem}.partial-{nth}") for nth in count(1))
            self.place = next(filterfalse(os.path.lexists, beside))
        self._write(lines)
        if has_older:
            with self.place.open("rb") as file:
                write_file(path, file)
            partial, self.place = self.place, Path(path)
            partial.unlink()

    def _counted(self, lines: Iterable[bytes]) -> Iterable[bytes]:
        for line in lines:
            yield line
            self.lines += 1

    def _write(self, lines: Iterable[bytes]) -> None:
        size = 0
        with self.place.open("wb", buffering=0) as file:
            try:
                for line in lines:
                    while file.tell() < size + len(line):
                        file.write(line[file.tell() - size :])
                    size, self.lines = size + len(line), self.lines + 1
            finally:
                file.truncate(size)  # a stop or a full disk may have left half a line
                if not size:
                    file.close()
                    self.place.unlink()
