"""The one exception, and helpers that word its messages."""

import operator
import reprlib
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from typing import Any


class Error(ValueError):
    """Bad input. The message names the cause and the place."""

    __module__ = "lbfast"


def shown(value: object) -> str:
    """A user's value, quoted and cut to fit a one-line message."""
    return reprlib.repr(value)


def plural(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


@contextmanager
def located(place: str) -> Iterator[None]:
    """Put `place` in front of the message of any Error raised inside."""
    try:
        yield
    except Error as error:
        raise Error(f"{place}: {error}") from None


def whole_number(name: str, value: Any, least: int, most: int | None = None) -> int:
    """`value` as an int, or an Error that calls it `name`."""
    try:
        number = operator.index(value)
    except TypeError:
        raise Error(f"{name} must be a whole number, not {shown(value)}") from None
    if number < least:
        raise Error(f"{name} must be at least {least:,}, not {shown(number)}")
    if most is not None and number > most:
        raise Error(f"{name} must be at most {most:,}, not {shown(number)}")
    return number


def one_of(name: str, value: object, choices: Collection[object]) -> None:
    if value not in tuple(choices):
        raise Error(f"{name} must be one of {', '.join(map(repr, choices))}, not {shown(value)}")


def iterate(name: str, items: Any) -> Iterator[Any]:
    """An iterator over `items`, which must be a collection and not one string."""
    if not isinstance(items, (str, bytes)):
        try:
            return iter(items)  # type: ignore[no-any-return]
        except TypeError:
            pass
    raise Error(f"{name} must be a list or other iterable, not {shown(items)}")
