"""What both games say about a move that breaks a rule."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Problem:
    """One broken rule.

    For a chain, `code` is "short", "letter", "side", "link", "finished", "unknown", "excluded", "rare" or
    "unused". For a path on a board it is "move", "reused", "hole", "place", "short" or "unknown". `word`
    is the word at fault, if one is, and `letters` the letters at fault.
    """

    __module__ = "lbfast"

    code: str
    message: str
    word: str | None = None
    letters: str = ""

    def __str__(self) -> str:
        return self.message
