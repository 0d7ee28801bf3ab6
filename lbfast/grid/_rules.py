"""The rules of a grid game, as values."""

from __future__ import annotations

import numbers
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from string import ascii_lowercase
from typing import Any, TypeVar

from lbfast._errors import Error, iterate, shown, whole_number
from lbfast._limits import MAX_CELLS, MAX_TILE_VALUE, MAX_WORD_LETTERS
from lbfast.grid._tiles import BLANK, Tile, has_several_letters, tile_value
from lbfast.lexicon._spelling import is_word, normalise

Key = TypeVar("Key")
Value = TypeVar("Value")

KING_MOVES = tuple((down, right) for down in (-1, 0, 1) for right in (-1, 0, 1) if down or right)
ENGLISH_VALUES = dict(
    zip(ascii_lowercase, (2, 5, 3, 3, 1, 5, 4, 4, 2, 10, 6, 3, 4, 2, 2, 4, 8, 2, 2, 2, 4, 6, 6, 9, 5, 8))
)
OTHER_LETTER, SEVERAL_LETTERS, AFFIX, EITHER_OR = 1, 5, 12, 20  # guessed values
MAX_MULTIPLIER = 1000


class FrozenMap(Mapping[Key, Value]):
    """A mapping that can be hashed and pickled, which a MappingProxyType cannot."""

    def __init__(self, items: Mapping[Key, Value]) -> None:
        self._items = dict(items)

    def __getitem__(self, key: Key) -> Value:
        return self._items[key]

    def __iter__(self) -> Iterator[Key]:
        return iter(self._items)

    def __len__(self) -> int:
        return len(self._items)

    def __hash__(self) -> int:
        return hash(frozenset(self._items.items()))

    def __repr__(self) -> str:
        return repr(self._items)


def _freeze(
    owner: object, name: str, key: Callable[[str, Any], Any], value: Callable[[str, Any], Any]
) -> None:
    """Check a mapping field of a frozen dataclass, and replace it with a frozen copy."""
    given = getattr(owner, name)
    if not isinstance(given, Mapping):
        raise Error(f"{name} must be a mapping, not {shown(given)}")
    checked = {key(f"a key of {name}", k): value(f"{name}[{shown(k)}]", v) for k, v in given.items()}
    object.__setattr__(owner, name, FrozenMap(checked))


def _length(name: str, length: object) -> int:
    return whole_number(name, length, 1, MAX_WORD_LETTERS)


def _multiplier(name: str, factor: object) -> float:
    if not isinstance(factor, numbers.Real) or not 0 <= float(factor) <= MAX_MULTIPLIER:
        raise Error(f"{name} must be a number from 0 to {MAX_MULTIPLIER:,}, not {shown(factor)}")
    return float(factor)


def _letters(name: str, text: object) -> str:
    if not isinstance(text, str) or not is_word(normalise(text)):
        raise Error(f"{name} must be letters, not {shown(text)}")
    return normalise(text)


def at_length(steps: Mapping[int, Value], length: int) -> Value | int:
    """The entry for the greatest key up to `length`, or 0."""
    reached = [key for key in steps if key <= length]
    return steps[max(reached)] if reached else 0


@dataclass(frozen=True, kw_only=True)
class Scoring:
    """A word's points: its tile values times a multiplier, rounded down, plus points for its length.

    Both mappings go by word length, and an entry holds until the next. `bonus` is added once if the
    word uses a several-letter tile.

    >>> scoring = Scoring(multipliers={1: 1, 4: 1.5}, points={4: 10})
    >>> scoring("chat", [Tile("ch", value=12), Tile("at", value=9)])
    41
    """

    __module__ = "lbfast.grid"

    multipliers: Mapping[int, float] = field(default_factory=dict)
    points: Mapping[int, int] = field(default_factory=dict)
    bonus: int = 0

    def __post_init__(self) -> None:
        _freeze(self, "multipliers", _length, _multiplier)
        _freeze(self, "points", _length, tile_value)
        object.__setattr__(self, "bonus", tile_value("bonus", self.bonus))

    def __call__(self, word: str, tiles: Sequence[Tile]) -> int:
        points = int(sum(tile.value or 0 for tile in tiles) * at_length(self.multipliers, len(word)))
        return points + at_length(self.points, len(word)) + self.bonus * any(map(has_several_letters, tiles))


WORDAMENT_SCORING = Scoring(multipliers={1: 1, 5: 1.5, 6: 2, 8: 2.5})


@dataclass(frozen=True, kw_only=True)
class Rules:
    """How a board is played. Each default is Wordament's; `dataclasses.replace` varies a set of rules.

    `letter_values` are used to guess tile values; a letter not in it is worth 1. `moves` are (down, right)
    offsets. `readings` respell tiles, as Boggle reads q as qu. `scoring` is a Scoring, which runs compiled,
    or any function of a word and the tiles of its path that returns a whole number.
    """

    __module__ = "lbfast.grid"

    letter_values: Mapping[str, int] = field(default_factory=ENGLISH_VALUES.copy)
    min_length: int = 3
    scoring: Callable[[str, Sequence[Tile]], int] = WORDAMENT_SCORING
    moves: Collection[tuple[int, int]] = KING_MOVES
    readings: Mapping[str, str] = field(default_factory=dict)

    def __post_init__(self) -> None:
        _freeze(self, "letter_values", _letters, tile_value)
        _freeze(self, "readings", _letters, _letters)
        object.__setattr__(self, "min_length", _length("min_length", self.min_length))
        object.__setattr__(self, "moves", tuple(sorted(set(map(_move, iterate("moves", self.moves))))))
        if not callable(self.scoring):
            raise Error(f"scoring must be a Scoring or a function, not {shown(self.scoring)}")


def _move(move: object) -> tuple[int, int]:
    offset = [
        whole_number("a move's offset", step, -MAX_CELLS, MAX_CELLS) for step in iterate("a move", move)
    ]
    if len(offset) != 2 or not any(offset):
        raise Error(f"a move must be (down, right) and go somewhere, not {shown(move)}")
    return offset[0], offset[1]


def as_played(tile: Tile, rules: Rules) -> Tile:
    """`tile` with the rules' readings, and with a value."""
    spellings = [rules.readings.get(spelling, spelling) for spelling in tile.spellings]
    return Tile(
        spellings, tile.place, _guess(tile, rules.letter_values) if tile.value is None else tile.value
    )


def _guess(tile: Tile, values: Mapping[str, int]) -> int:
    if tile.spellings in ((), (BLANK,)):
        return 0
    if tile.place != "anywhere":
        return AFFIX
    if len(tile.spellings) > 1:
        return EITHER_OR
    (spelling,) = tile.spellings
    letters = sum(values.get(letter, OTHER_LETTER) for letter in spelling)
    return values.get(spelling, min(letters + SEVERAL_LETTERS * (len(spelling) > 1), MAX_TILE_VALUE))


WORDAMENT = Rules()
BOGGLE = Rules(scoring=Scoring(points={1: 1, 5: 2, 6: 3, 7: 5, 8: 11}), readings={"q": "qu"})
