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

ANYONE_WRITES = stat.S_IWUSR | stat.S_IWGRP | stat.S_IWOTH


def write_file(path: FilePath, pieces: Iterable[bytes | memoryview]) -> None:
    """Replace a file whole, or leave it as it was. A pipe, a device or an open stream is added to."""
    name = name_of(path)
    try:
        try:
            status = Path(path).stat()
        except FileNotFoundError:
            status = None
        if status and (stream := _open_stream(Path(path), status)):
            with stream:
                stream.writelines(pieces)
        else:
            _replace(Path(os.path.realpath(path)), status, pieces)
    except OSError as error:
        raise OSError(error.errno, error.strerror, name) from None


def _open_stream(path: Path, status: os.stat_result) -> IO[bytes] | None:
    """The file opened to be added to, if replacing it would cut off someone who has it open."""
    for descriptor, stream in ((1, sys.stdout), (2, sys.stderr)):
        with contextlib.suppress(OSError):
            if status.st_ino and os.path.samestat(status, os.fstat(descriptor)):  # Windows numbers no device
                if stream is not None:
                    stream.flush()
                return os.fdopen(os.dup(descriptor), "wb")
    return path.open("ab") if not stat.S_ISREG(status.st_mode) or _is_descriptor(path) else None


def _is_descriptor(path: Path) -> bool:
    """Whether `path` is like /dev/fd/3, or is a link to such a path."""
    folder = Path(os.path.realpath(path.parent))
    if folder.name == "fd" and folder.parts[1] in ("dev", "proc"):
        return True
    return path.is_symlink() and _is_descriptor(folder / path.readlink())


def _replace(target: Path, old: os.stat_result | None, pieces: Iterable[bytes | memoryview]) -> None:
    if old and not (old.st_mode & ANYONE_WRITES and os.access(target, os.W_OK)):
        raise PermissionError(errno.EACCES, "the file is read-only")
    draft = target.with_name(f".lbfast-{os.urandom(6).hex()}.tmp")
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
