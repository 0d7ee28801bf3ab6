"""Writing files into a folder again and again, without ever replacing one that someone else made."""

import hashlib
import os
from collections.abc import Mapping
from pathlib import Path

from lbfast._errors import Error, located
from lbfast._io._files import FilePath, name_of
from lbfast._io._text import read_text
from lbfast._io._writing import DRAFT, write_file

RECORD = "lbfast-files.txt"  # a line for each file that was written: its SHA-256, two spaces and its name


class Folder:
    """`names` are the relative paths of the files that were written here, and still are here."""

    def __init__(self, path: FilePath) -> None:
        if not name_of(path):
            raise Error("the folder needs a name")
        self.root, record = Path(path), Path(path, RECORD)
        with located(str(record)):
            self._lines = set(read_text(record).splitlines()) if record.is_file() else set()
        self.names = {name for name in map(_name_in, self._lines) if (self.root / name).is_file()}

    def update(self, files: Mapping[str, bytes | None]) -> None:
        """Write each in turn, or with None remove it. If anyone's work would be lost, nothing is written."""
        wanted = {name: _line(name, data) for name, data in files.items() if data is not None}
        changed = [name for name in files if self._must_change(name, wanted.get(name))]
        self.root.mkdir(parents=True, exist_ok=True)
        self._record({*self._lines, *wanted.values()})  # first, so a run that is cut short can be run again
        for name in changed:
            if (data := files[name]) is None:
                (self.root / name).unlink()
            else:
                (self.root / name).parent.mkdir(exist_ok=True)
                write_file(self.root / name, [data])
        self._record({line for line in self._lines if _name_in(line) not in files} | {*wanted.values()})
        for folder in {(self.root / name).parent for name in files}:
            for draft in folder.glob(DRAFT.format("*")):  # which a run that was killed has left
                draft.unlink()

    def _must_change(self, name: str, wanted: str | None) -> bool:
        if not os.path.lexists(path := self.root / name):
            return wanted is not None
        if (line := _line(name, path.read_bytes()) if path.is_file() else "") == wanted:
            return False
        if name not in self.names or path.is_symlink():
            raise Error(f"{self.root} holds {name}, which lbfast did not make and would replace; move it")
        if line not in self._lines:
            raise Error(f"{path} was changed, and would be lost; move it out of the folder")
        return True

    def _record(self, lines: set[str]) -> None:
        write_file(
            self.root / RECORD,
            [f"{line}\n".encode() for line in sorted(lines, key=lambda line: line.split()[::-1])],
        )


def _line(name: str, data: bytes) -> str:
    """Git may change line ends on the way to another machine, and that is no edit."""
    return hashlib.sha256(data.replace(b"\r\n", b"\n")).hexdigest() + f"  {name}"


def _name_in(line: str) -> str:
    return line.partition("  ")[2]
