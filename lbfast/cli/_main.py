"""Runs a command, and turns whatever goes wrong into one line and an exit status."""

import contextlib
import errno
import importlib
import io
import os
import stat
import sys
import warnings
from argparse import Namespace
from collections.abc import Sequence

from lbfast._errors import Error
from lbfast._io import name_of
from lbfast.cli._output import BAD_INPUT, OK, note
from lbfast.cli._parser import parse_arguments

OWN_FAULT, INTERRUPTED = 70, 130
READ = ("words", "puzzle", "file", "exclude_file", "boxes")  # the options that name a file to read
WRITTEN = ("svg", "html", "output", "checkpoint")


def main(argv: Sequence[str] | None = None) -> int:
    """Run the command line and return its exit status."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper) and not stream.closed:
            stream.reconfigure(
                encoding=stream.encoding if stream.isatty() else "utf-8", errors="backslashreplace"
            )
    try:
        return _run(argv)
    except KeyboardInterrupt:
        return INTERRUPTED
    except OSError as error:
        if _is_closed_pipe(error):
            _discard_output()
            return OK
        note(f"{error.filename}: {error.strerror}" if error.filename else str(error))
    except MemoryError:
        note("out of memory")
    except (Error, ImportError) as error:
        note(str(error))
    except Exception:  # Python would exit with 1, which means "no solution"
        sys.excepthook(*sys.exc_info())
        return OWN_FAULT
    try:
        if sys.stdout is not None and not sys.stdout.closed:
            sys.stdout.flush()
    except OSError:
        _discard_output()
    return BAD_INPUT


def _run(argv: Sequence[str] | None) -> int:
    if sys.stdout is None or sys.stdout.closed:
        raise Error("standard output is closed")
    args = parse_arguments(argv)
    _refuse_clashes(args)
    module, _, function = args.run.partition(":")  # imported late, so each command loads only its own parts
    with warnings.catch_warnings():
        warnings.simplefilter("default", UserWarning)
        warnings.showwarning = lambda message, *_, **__: note(str(message))
        status: int = getattr(importlib.import_module(f"lbfast.cli.{module}"), function)(args)
    sys.stdout.flush()
    return status


def _is_closed_pipe(error: OSError) -> bool:
    """Windows reports one as an invalid argument, as it does a file name that it forbids."""
    is_unnamed_invalid = error.errno == errno.EINVAL and error.filename is None
    return isinstance(error, BrokenPipeError) or (sys.platform == "win32" and is_unnamed_invalid)


def _discard_output() -> None:
    """Or Python's last flush would fail again, and change the status."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def _refuse_clashes(args: Namespace) -> None:
    """No output may replace an input, or another output."""
    read = [path for option in READ if (path := getattr(args, option, None)) is not None]
    read += ["-"] * (["-"] in (getattr(args, "box", None), getattr(args, "board", None)))
    if read.count("-") > 1:
        raise Error("only one input can come from standard input")
    taken = {_identity(path): f"{name_of(path)} is being read" for path in read}
    for option in WRITTEN:
        if (path := getattr(args, option, None)) and (
            identity := _identity(f"./{path}" if path == "-" else path)
        ):
            if identity in taken:
                raise Error(f"{taken[identity]}, and writing {path} would replace it; name another file")
            taken[identity] = f"{path} is being written already"


def _identity(path: str) -> object:
    """What tells one regular file from another, whether or not it exists yet. None for anything else."""
    name_of(path)
    with contextlib.suppress(OSError):
        status = os.fstat(0) if path == "-" else os.stat(path)  # noqa: PTH116
        return (status.st_dev, status.st_ino) if stat.S_ISREG(status.st_mode) else None
    return None if path == "-" else os.path.realpath(path)
