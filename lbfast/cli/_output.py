"""Results go to stdout and notes to stderr, with no character that a terminal would act on."""

import contextlib
import json
import os
import sys
from collections.abc import Iterable, Iterator

from lbfast._messages import printable
from lbfast.views import Line

OK, FAILED, BAD_INPUT = 0, 1, 2


def note(message: str) -> None:
    """One line on stderr, if there is one to write to."""
    if sys.stderr is not None:
        with contextlib.suppress(OSError):
            print(f"lbfast: {printable(message)}", file=sys.stderr)


def say(*lines: str) -> None:
    for line in lines:
        print(printable(line))


def print_json(value: object) -> None:
    print(json.dumps(value))


def print_lines(lines: Iterable[Line]) -> None:
    """In colour on a terminal, unless NO_COLOR is set; otherwise as plain text."""
    if sys.stdout.isatty() and not os.environ.get("NO_COLOR"):
        from rich.console import Console
        from rich.text import Text

        console = Console(soft_wrap=True)
        for line in lines:
            console.print(Text.assemble(*[(printable(text), style) for text, style in line]))
    else:
        for line in lines:
            say("".join([text for text, _ in line]).rstrip())


def shows_progress() -> bool:
    return sys.stderr is not None and sys.stderr.isatty()


@contextlib.contextmanager
def every_digit() -> Iterator[None]:
    """Lift Python's limit on the digits of an int, which guards against input, while a count is written."""
    if not hasattr(sys, "set_int_max_str_digits"):  # before 3.10.7
        yield
        return
    limit = sys.get_int_max_str_digits()
    sys.set_int_max_str_digits(0)
    try:
        yield
    finally:
        sys.set_int_max_str_digits(limit)
