"""Runs a command, and turns whatever goes wrong into one line and an exit status."""

import importlib
import io
import os
import sys
import warnings
from collections.abc import Sequence

from lbfast._errors import Error
from lbfast.cli._output import BAD_INPUT, OK, note
from lbfast.cli._parser import build_parser

INTERRUPTED = 130


def main(argv: Sequence[str] | None = None) -> int:
    """Run the command line and return its exit status."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    try:
        args = build_parser().parse_args(argv)
        module, _, function = args.run.partition(
            ":"
        )  # imported late, so each command loads only its own parts
        with warnings.catch_warnings():
            warnings.simplefilter("default", UserWarning)
            warnings.showwarning = lambda message, *_, **__: note(str(message))
            status: int = getattr(importlib.import_module(f"lbfast.cli.{module}"), function)(args)
        sys.stdout.flush()
        return status
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # or the last flush would complain
        return OK
    except KeyboardInterrupt:
        return INTERRUPTED
    except OSError as error:
        note(f"{error.filename}: {error.strerror}" if error.filename else str(error))
    except MemoryError:
        note("out of memory")
    except (Error, ImportError) as error:
        note(str(error))
    return BAD_INPUT
