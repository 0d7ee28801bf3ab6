"""One model for every tile: the spellings that it offers, where it may stand, and its value."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal, TypeAlias

from lbfast._arguments import one_of, whole_number
from lbfast._errors import Error
from lbfast._limits import MAX_TILE_VALUE, MAX_WORD_LETTERS
from lbfast._messages import shown
from lbfast.lexicon import given_words, is_word, normalise

Place: TypeAlias = Literal["anywhere", "first", "last"]
Premium: TypeAlias = Literal["DL", "TL", "DW", "TW"]

FACTORS = {None: (1, 1), "DL": (2, 1), "TL": (3, 1), "DW": (1, 2), "TW": (1, 3)}  # for the letter, the word
PREMIUM_NAMES: dict[str, Premium | None] = {
    "DL": "DL", "TL": "TL", "DW": "DW", "TW": "TW", "2L": "DL", "3L": "TL", "2W": "DW", "3W": "TW",
    "": None, "-": None, ".": None,
}  # fmt: skip
BLANK = "?"
NOTATION = {"anywhere": "{}", "first": "{}-", "last": "-{}"}


@dataclass(frozen=True, init=False)
class Tile:
    """A tile reads as any one of its `spellings`, where "?" is any one letter. With none it is a hole.

    `place` is where in a word it may stand: "anywhere", "first" or "last". A `value` of None is guessed
    by the rules. `premium` is that of its square: "DL", "TL", "DW", "TW" or None.

    >>> str(Tile(["re", "un"], place="first"))
    're-/un-'
    """

    __module__ = "lbfast.grid"

    spellings: tuple[str, ...]
    place: Place
    value: int | None
    premium: Premium | None = None

    def __init__(
        self,
        spellings: str | Iterable[str],
        place: Place = "anywhere",
        value: int | None = None,
        premium: Premium | None = None,
    ) -> None:
        offered = tuple(dict.fromkeys(map(normalise, given_words("spellings", spellings))))
        for spelling in offered:
            if spelling != BLANK and not (is_word(spelling) and len(spelling) <= MAX_WORD_LETTERS):
                raise Error(f"a spelling must be letters or '?', not {shown(spelling)}")
        one_of("place", place, NOTATION)
        object.__setattr__(self, "spellings", offered)
        object.__setattr__(self, "place", place if offered else "anywhere")
        object.__setattr__(self, "value", None if value is None else tile_value("a tile's value", value))
        object.__setattr__(self, "premium", tile_premium("a tile's premium", premium))

    def __str__(self) -> str:
        return "/".join(map(NOTATION[self.place].format, self.spellings)) or "."


def tile_value(name: str, value: object) -> int:
    whole = int(value) if isinstance(value, float) and value.is_integer() else value
    return whole_number(name, whole, 0, MAX_TILE_VALUE)


def tile_premium(name: str, premium: object) -> Premium | None:
    if premium is None:
        return None
    if not isinstance(premium, str) or premium.strip().upper() not in PREMIUM_NAMES:
        raise Error(f"{name} must be DL, TL, DW, TW or none, not {shown(premium)}")
    return PREMIUM_NAMES[premium.strip().upper()]


def has_several_letters(tile: Tile) -> bool:
    """Whether it is a tile such as "ch": one spelling of several letters, usable anywhere."""
    return tile.place == "anywhere" and len(tile.spellings) == 1 and len(tile.spellings[0]) > 1


@lru_cache(maxsize=4096)
def read_tile(text: str) -> Tile | None:
    """The tile that `text` is the notation for, or None."""
    text = re.sub("[‐‑–—−]", "-", normalise(text.strip()))
    if text in ("", "."):
        return Tile(())
    options = [option.strip() for option in re.split(r"[/\\]", text)]
    try:
        if all(option.endswith("-") for option in options):
            return Tile([option[:-1] for option in options], "first")
        if all(option.startswith("-") for option in options):
            return Tile([option[1:] for option in options], "last")
        return Tile(options)
    except Error:
        return None
