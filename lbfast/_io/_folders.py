"""Writing a folder of files again and again, without ever replacing one that someone else made."""

import hashlib
from collections.abc import Mapping
from pathlib import Path

from lbfast._errors import Error, located
from lbfast._io._files import FilePath, name_of
from lbfast._io._text import read_text
from lbfast._io._writing import write_file

RECORD = "lbfast-files.txt"  # a line for each file that was written: its SHA-256, two spaces and its name


def write_folder(folder: FilePath, files: Mapping[str, bytes]) -> list[str]:
    """Make the folder hold just `files`, which are by relative path. It returns the names of those removed.

    Every file that is there must be one that was written before, or one that would stay as it is.
    """
    if not name_of(folder):
        raise Error("the folder needs a name")
    root, wanted = Path(folder), {_line(name, data): name for name, data in files.items()}
    with located(str(root / RECORD)):
        recorded = set(read_text(root / RECORD).splitlines()) if (root / RECORD).is_file() else set()
    own_names, present = {line.partition("  ")[2] for line in recorded}, {}
    for path in root.rglob("*"):
        if (name := path.relative_to(root).as_posix()) == RECORD or (path.is_dir() and not path.is_symlink()):
            continue
        if name not in own_names or path.is_symlink():
            raise Error(f"{root} holds {name}, which lbfast did not make; name a new or an empty folder")
        if (line := _line(name, path.read_bytes())) not in recorded and line not in wanted:
            raise Error(f"{path} was changed, and would be lost; move it out of the folder")
        present[line] = name

    root.mkdir(parents=True, exist_ok=True)
    _record(root, {*present, *wanted})  # first, so that a run that is cut short can be run again
    for line, name in wanted.items():
        if line not in present:
            (root / name).parent.mkdir(exist_ok=True)
            write_file(root / name, [files[name]])
    for name in (removed := sorted(set(present.values()) - set(files))):
        (root / name).unlink()
    _record(root, set(wanted))
    return removed


def _line(name: str, data: bytes) -> str:
    """Git may change line ends on the way to another machine, and that is no edit."""
    return hashlib.sha256(data.replace(b"\r\n", b"\n")).hexdigest() + f"  {name}"


def _record(root: Path, lines: set[str]) -> None:
    write_file(
        root / RECORD, [f"{line}\n".encode() for line in sorted(lines, key=lambda line: line.split()[::-1])]
    )
