"""What can be wrong: an Error in the input, or a Problem with a move in a game."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass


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


@dataclass(frozen=True)
class Problem:
    """One broken rule.

    For a chain, `code` is "short", "letter", "side", "link", "finished", "unknown", "excluded", "rare" or
    "unused". For a path on a board it is "move", "reused", "hole", "place", "short", "unknown", "excluded"
    or "rare". `word` is the word at fault, if one is, and `letters` the letters at fault.
    """

    __module__ = "lbfast"

    code: str
    message: str
    word: str | None = None
    letters: str = ""

    def __str__(self) -> str:
        return self.message
