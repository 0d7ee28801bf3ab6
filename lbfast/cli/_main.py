"""Runs a command, and turns whatever goes wrong into one line and an exit status."""

import contextlib
import contextvars
import errno
import importlib
import io
import os
import signal
import sys
import threading
import warnings
from argparse import Namespace
from collections.abc import Iterator, Sequence
from typing import Any

from lbfast._errors import Error
from lbfast._io import name_of, writing_later
from lbfast._messages import command_options
from lbfast.cli._output import BAD_INPUT, OK, note
from lbfast.cli._parser import parse_arguments

OWN_FAULT, INTERRUPTED = 70, 130
# The options that name a file to read, and so may be "-".
READ = "archive wording words puzzle file exclude_file avoid_file ranks boxes boards".split()
WRITTEN = ("svg", "html", "output")  # a checkpoint is read too, and refuses any file that is not one
STOPS = ("SIGTERM", "SIGHUP", "SIGBREAK")  # as far as the platform has them


def main(argv: Sequence[str] | None = None) -> int:
    """Run the command line and return its exit status."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper) and not stream.closed:
            stream.reconfigure(
                encoding=stream.encoding if stream.isatty() else "utf-8", errors="backslashreplace"
            )
    try:
        with _stopping_as_ctrl_c():
            return contextvars.copy_context().run(_run, argv)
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
    command_options.set(frozenset(vars(args)))
    if _reads_of_standard_input(args) > 1:
        raise Error("only one input can come from standard input")
    outputs = [path for option in WRITTEN if (path := getattr(args, option, None)) and name_of(path)]
    module, _, function = args.run.partition(":")  # imported late, so each command loads only its own parts
    with warnings.catch_warnings(), writing_later(outputs):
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


def _reads_of_standard_input(args: Namespace) -> int:
    files = [getattr(args, option, None) for option in READ]
    return files.count("-") + [getattr(args, "box", None), getattr(args, "board", None)].count(["-"])


@contextlib.contextmanager
def _stopping_as_ctrl_c() -> Iterator[None]:
    """Take a request to stop as Ctrl-C, so that work is saved. Only the first counts: `timeout` sends two."""
    is_main = threading.current_thread() is threading.main_thread()
    numbers = [getattr(signal, name) for name in STOPS if is_main and hasattr(signal, name)]
    numbers = [number for number in numbers if signal.getsignal(number) == signal.SIG_DFL]  # as under nohup

    def handle_with(handler: Any) -> None:
        for number in numbers:
            signal.signal(number, handler)

    def stop(*_: object) -> None:
        handle_with(lambda *_: None)
        raise KeyboardInterrupt

    handle_with(stop)
    try:
        yield
    finally:
        handle_with(signal.SIG_DFL)
