"""Wording for messages, and the ways to warn and to report progress."""

import os
import reprlib
import sys
import warnings
from collections.abc import Callable
from contextvars import ContextVar

PACKAGE = __file__.rpartition(os.sep)[0] + os.sep
TAB = "\t"
watcher: ContextVar[Callable[[str], None] | None] = ContextVar("watcher", default=None)
# The options of the command that is running, spelled as keywords are. From Python there are none.
command_options = ContextVar[frozenset[str]]("command_options", default=frozenset())


def is_command() -> bool:
    return bool(command_options.get())


def named(name: str) -> str:
    """What this user calls an argument: its flag, if they ran a command that has one."""
    return "--" + name.replace("_", "-") if name in command_options.get() else name


def option(name: str, value: object = None) -> str:
    """An option as this user would give it, as a keyword or as a flag; with its value, if there is one."""
    if not is_command():
        return f"{name}={'' if value is None else repr(value)}"
    if value is None or value is True:
        return named(name)
    import shlex

    if isinstance(value, dict):
        value = ",".join(map("=".join, value.items()))
    return f"{named(name)} {shlex.quote('tab' if value == TAB else str(value))}"


def shown(value: object) -> str:
    """A user's value, quoted and cut to fit a one-line message."""
    try:
        return reprlib.repr(value)
    except ValueError:  # Python refuses to write out an int of thousands of digits
        return "a very long number"


def printable(text: str) -> str:
    """`text` with an escape for each character that a terminal would act on."""
    if text.isprintable():
        return text
    return "".join(character if character.isprintable() else ascii(character)[1:-1] for character in text)


def plural(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def warn(message: str) -> None:
    """A UserWarning that points at the line which called lbfast."""
    frame, level = sys._getframe(), 1
    while frame.f_back and frame.f_code.co_filename.startswith(PACKAGE):
        frame, level = frame.f_back, level + 1
    warnings.warn(message, stacklevel=level)


def report(stage: str) -> None:
    """Say which stage some slow work has reached, if anyone is watching."""
    if tell := watcher.get():
        tell(stage)
