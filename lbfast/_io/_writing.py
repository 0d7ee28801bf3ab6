"""Writing a file without losing what it held."""

import contextlib
import errno
import os
import stat
import sys
from collections.abc import Iterable
from pathlib import Path
from typing import IO

from lbfast._errors import Error
from lbfast._io._files import FilePath, name_of

DRAFT = ".lbfast-{}.tmp"
ANYONE_WRITES = stat.S_IWUSR | stat.S_IWGRP | stat.S_IWOTH


def write_file(path: FilePath, pieces: Iterable[bytes | memoryview]) -> None:
    """Replace a file whole, or leave it as it was. A pipe, a device or an open stream is added to."""
    name = name_of(path)
    try:
        if is_added_to(path):
            with _opened_to_add(Path(path)) as stream:
                stream.writelines(pieces)
        else:
            _replace(Path(os.path.realpath(path)), pieces)
    except OSError as error:
        raise OSError(error.errno, error.strerror, name) from None


def is_added_to(path: FilePath) -> bool:
    """Whether replacing the file would cut off someone who has it open."""
    file = Path(path)
    return file.exists() and (not file.is_file() or _is_descriptor(file) or bool(_own_output(file)))


def _own_output(path: Path) -> int | None:
    """The descriptor of standard output or error, if the file is one of them."""
    for descriptor in (1, 2):
        with contextlib.suppress(OSError):
            status = path.stat()
            if status.st_ino and os.path.samestat(status, os.fstat(descriptor)):  # Windows numbers no device
                return descriptor
    return None


def _opened_to_add(path: Path) -> IO[bytes]:
    if not (descriptor := _own_output(path)):
        return path.open("ab")
    if (stream := sys.stdout if descriptor == 1 else sys.stderr) is not None:
        stream.flush()
    return os.fdopen(os.dup(descriptor), "wb")


def _is_descriptor(path: Path) -> bool:
    """Whether `path` is like /dev/fd/3, or is a link to such a path."""
    folder = Path(os.path.realpath(path.parent))
    if folder.name == "fd" and folder.parts[1] in ("dev", "proc"):
        return True
    return path.is_symlink() and _is_descriptor(folder / path.readlink())


def refuse_read_only(path: Path) -> None:
    if not (path.stat().st_mode & ANYONE_WRITES and os.access(path, os.W_OK)):
        raise PermissionError(errno.EACCES, "the file is read-only", str(path))


def _replace(target: Path, pieces: Iterable[bytes | memoryview]) -> None:
    try:
        old = target.stat()
        refuse_read_only(target)
    except FileNotFoundError:
        old = None
    draft = target.with_name(DRAFT.format(os.urandom(6).hex()))
    try:
        with draft.open("xb") as file:
            file.writelines(pieces)
            file.flush()
            os.fsync(file.fileno())
        if old:
            draft.chmod(stat.S_IMODE(old.st_mode))
        _put_in_place(draft, target)
    finally:
        with contextlib.suppress(OSError):
            draft.unlink()


def _put_in_place(draft: Path, target: Path) -> None:
    try:
        draft.replace(target)
    except PermissionError:
        if sys.platform != "win32":
            raise
        raise Error(
            f"{target} is in use, by another program or by a lexicon from Lexicon.open, and Windows does not "
            "replace such a file; it is unchanged, so close it or choose another name"
        ) from None
