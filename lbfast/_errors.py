"""The one exception."""

from collections.abc import Iterator
from contextlib import contextmanager


class Error(ValueError):
    """Bad input. The message names the cause and the place."""

    __module__ = "lbfast"


@contextmanager
def located(place: str) -> Iterator[None]:
    """Put `place` in front of the message of any Error raised inside."""
    try:
        yield
    except Error as error:
        raise Error(f"{place}: {error}") from None
