"""One model for every tile: the spellings that it offers, where it may stand, and its value."""

from __future__ import annotations

import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal

from lbfast._errors import Error, one_of, shown, whole_number
from lbfast._limits import MAX_TILE_VALUE, MAX_WORD_LETTERS
from lbfast.lexicon._spelling import is_word, normalise, typed_words

Place = Literal["anywhere", "first", "last"]
BLANK = "?"
NOTATION = {"anywhere": "{}", "first": "{}-", "last": "-{}"}


@dataclass(frozen=True, init=False)
class Tile:
    """A tile reads as any one of its `spellings`, where "?" is any one letter. With none it is a hole.

    `place` is where in a word it may stand: "anywhere", "first" or "last". A `value` of None is guessed
    by the rules.

    >>> str(Tile(["re", "un"], place="first"))
    're-/un-'
    """

    __module__ = "lbfast.grid"

    spellings: tuple[str, ...]
    place: Place
    value: int | None

    def __init__(self, spellings: str | Iterable[str], place: Place = "anywhere", value: int | None = None):
        offered = tuple(dict.fromkeys(typed_words("spellings", spellings)))
        for spelling in offered:
            if spelling != BLANK and not (is_word(spelling) and len(spelling) <= MAX_WORD_LETTERS):
                raise Error(f"a spelling must be letters or '?', not {shown(spelling)}")
        one_of("place", place, NOTATION)
        object.__setattr__(self, "spellings", offered)
        object.__setattr__(self, "place", place if offered else "anywhere")
        object.__setattr__(self, "value", None if value is None else tile_value("a tile's value", value))

    def __str__(self) -> str:
        return "/".join(map(NOTATION[self.place].format, self.spellings)) or "."


HOLE = Tile(())


def tile_value(name: str, value: object) -> int:
    whole = int(value) if isinstance(value, float) and value.is_integer() else value
    return whole_number(name, whole, 0, MAX_TILE_VALUE)


def has_several_letters(tile: Tile) -> bool:
    """Whether it is a tile such as "ch": one spelling of several letters, usable anywhere."""
    return tile.place == "anywhere" and len(tile.spellings) == 1 and len(tile.spellings[0]) > 1


@lru_cache(maxsize=4096)
def read_tile(text: str) -> Tile | None:
    """The tile that `text` is the notation for, or None."""
    text = re.sub("[‐‑–—−]", "-", normalise(text.strip()))
    if text in ("", "."):
        return HOLE
    options = [option.strip() for option in re.split(r"[/\\]", text)]
    try:
        if all(option.endswith("-") for option in options):
            return Tile([option[:-1] for option in options], "first")
        if all(option.startswith("-") for option in options):
            return Tile([option[1:] for option in options], "last")
        return Tile(options)
    except Error:
        return None
