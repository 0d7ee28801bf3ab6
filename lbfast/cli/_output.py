"""Results go to stdout and notes to stderr. Rich is imported only for a terminal."""

from __future__ import annotations

import json
import os
import sys
from collections.abc import Iterable
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from lbfast.views._terminal import Line

OK, FAILED, BAD_INPUT = 0, 1, 2


def note(message: str) -> None:
    """One line on stderr, with no character that a terminal would act on."""
    safe = "".join(character if character.isprintable() else ascii(character)[1:-1] for character in message)
    print(f"lbfast: {safe}", file=sys.stderr)


def print_json(value: object) -> None:
    print(json.dumps(value))


def print_lines(lines: Iterable[Line]) -> None:
    """In colour on a terminal, unless NO_COLOR is set; otherwise as plain text."""
    if sys.stdout.isatty() and not os.environ.get("NO_COLOR"):
        from rich.console import Console
        from rich.text import Text

        console = Console(soft_wrap=True)
        for line in lines:
            console.print(Text.assemble(*line))
    else:
        for line in lines:
            print("".join([text for text, _ in line]).rstrip())
