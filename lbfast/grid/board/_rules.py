"""The rules of a grid game, as values."""

import math
import numbers
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache
from itertools import accumulate
from string import ascii_lowercase
from typing import Any, TypeVar

import numpy as np

from lbfast._arguments import iterate, whole_number
from lbfast._errors import Error
from lbfast._frozen import FrozenMap  # pickles name it by this module
from lbfast._limits import MAX_CELLS, MAX_TILE_VALUE, MAX_WORD_LETTERS
from lbfast._messages import shown
from lbfast.grid.board._tiles import BLANK, FACTORS, Tile, has_several_letters, tile_value
from lbfast.lexicon import is_word, normalise

Value = TypeVar("Value")

KING_MOVES = tuple((down, right) for down in (-1, 0, 1) for right in (-1, 0, 1) if down or right)
ENGLISH_VALUES = dict(
    zip(ascii_lowercase, (2, 5, 3, 3, 1, 5, 4, 4, 2, 10, 6, 3, 4, 2, 2, 4, 8, 2, 2, 2, 4, 6, 6, 9, 5, 8))
)
# Guessed values. An affix has 12 on real boards, though Daves.WordamentSolver guesses its letters + 5.
OTHER_LETTER, SEVERAL_LETTERS, AFFIX, EITHER_OR = 1, 5, 12, 20
MAX_MULTIPLIER = 1000
NO_STEPS: Mapping[int, int] = FrozenMap({})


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
    return float(str(factor) if isinstance(factor, np.floating) else factor)


@lru_cache(maxsize=256)
def _as_written(multiplier: float) -> tuple[float, float]:
    """The numerator and the denominator of the number that was meant, as 7 and 5 for 1.4, or 1 and 3 for 1/3.

    A product with the first is exact, and so is its rounding down once divided, while it is below 2**53.
    """
    from fractions import Fraction

    simple = Fraction(multiplier).limit_denominator(10**6)
    meant = simple if float(simple) == multiplier else Fraction(repr(multiplier))
    return (
        (float(meant.numerator), float(meant.denominator)) if meant.denominator < 2**53 else (multiplier, 1.0)
    )


def _letters(name: str, text: object) -> str:
    if not isinstance(text, str) or not is_word(normalise(text)):
        raise Error(f"{name} must be letters, not {shown(text)}")
    return normalise(text)


def _at_length(steps: Mapping[int, Value], length: int) -> Value | int:
    """The entry for the greatest key up to `length`, or 0."""
    reached = [key for key in steps if key <= length]
    return steps[max(reached)] if reached else 0


@dataclass(frozen=True, kw_only=True)
class Scoring:
    """A word's points: its tile values times a multiplier, rounded down, plus points for its length.

    The mappings go by word length, and an entry holds until the next. Each letter adds the entry of
    `per_letter` for its position, so {5: 5} is 5 for each letter past the fourth. `bonus` is added once if
    the word uses a several-letter tile. Premium squares multiply only the tile values.

    >>> scoring = Scoring(multipliers={1: 1, 4: 1.5}, points={4: 10})
    >>> scoring("chat", [Tile("ch", value=12), Tile("at", value=9)])
    41
    """

    __module__ = "lbfast.grid"

    multipliers: Mapping[int, float] = field(default_factory=dict)
    points: Mapping[int, int] = field(default_factory=dict)
    bonus: int = 0
    per_letter: Mapping[int, int] = NO_STEPS

    def __post_init__(self) -> None:
        _freeze(self, "multipliers", _length, _multiplier)
        _freeze(self, "points", _length, tile_value)
        _freeze(self, "per_letter", _length, tile_value)
        object.__setattr__(self, "bonus", tile_value("bonus", self.bonus))

    def __call__(self, word: str, tiles: Sequence[Tile]) -> int:
        value = sum((tile.value or 0) * FACTORS[tile.premium][0] for tile in tiles)
        premium = min(math.prod(FACTORS[tile.premium][1] for tile in tiles), 10**100)  # so that it is a float
        for_letters = sum(_at_length(self.per_letter, position) for position in range(1, len(word) + 1))
        for_length = _at_length(self.points, len(word)) + for_letters
        bonus = self.bonus * any(map(has_several_letters, tiles))
        numerator, denominator = _as_written(_at_length(self.multipliers, len(word)))
        return int(value * premium * numerator / denominator) + for_length + bonus


def by_length(scoring: Scoring) -> tuple[list[tuple[float, float]], list[int]]:
    """The multiplier and the points for each length of word."""
    lengths = range(MAX_WORD_LETTERS + 1)
    for_letters = accumulate(_at_length(scoring.per_letter, length) for length in lengths)
    return (
        [_as_written(_at_length(scoring.multipliers, length)) for length in lengths],
        [_at_length(scoring.points, length) + more for length, more in zip(lengths, for_letters)],
    )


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


def checked_rules(rules: Rules) -> Rules:
    if not isinstance(rules, Rules):
        raise Error(f"rules must be a Rules, such as grid.WORDAMENT or grid.BOGGLE, not {shown(rules)}")
    return rules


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
    value = _guess(tile, rules.letter_values) if tile.value is None else tile.value
    return Tile(spellings, tile.place, value, tile.premium)


def swap_value(letter: str, rules: Rules) -> int:
    return rules.letter_values.get(letter, OTHER_LETTER)


def as_swapped(tile: Tile, letter: str, rules: Rules) -> Tile:
    """What is played in place of `tile`. Only its square's premium stays."""
    return Tile(letter, value=swap_value(letter, rules), premium=tile.premium)


def _guess(tile: Tile, values: Mapping[str, int]) -> int:
    if tile.spellings in ((), (BLANK,)):
        return 0
    if tile.place != "anywhere":
        return AFFIX
    if len(tile.spellings) > 1:
        return EITHER_OR
    (spelling,) = tile.spellings
    letters = sum(values.get(letter, OTHER_LETTER) for letter in spelling)
    extra = SEVERAL_LETTERS if len(spelling) > 1 else 0
    return values.get(spelling, min(letters + extra, MAX_TILE_VALUE))


def is_compiled(rules: Rules) -> bool:
    """Whether the kernels can score by these rules. Otherwise Python calls their function for each path."""
    return type(rules.scoring) is Scoring


def uses_values(rules: Rules) -> bool:
    """Whether tile values can change a score."""
    return type(rules.scoring) is not Scoring or any(rules.scoring.multipliers.values())


_BOGGLE_POINTS = {1: 1, 5: 2, 6: 3, 7: 5, 8: 11}
_RUZZLE_VALUES = {"aeilnorst": 1, "du": 2, "gm": 3, "bcfhpvwy": 4, "k": 5, "xz": 8, "jq": 10}
_SPELLCAST_VALUES = {"aeio": 1, "nrst": 2, "dgl": 3, "bhmpuy": 4, "cfvw": 5, "k": 6, "jx": 7, "qz": 8}

WORDAMENT = Rules()
BOGGLE = Rules(scoring=Scoring(points=_BOGGLE_POINTS), readings={"q": "qu"})
BIG_BOGGLE = replace(BOGGLE, min_length=4)
SUPER_BIG_BOGGLE = replace(BIG_BOGGLE, scoring=Scoring(points=_BOGGLE_POINTS | {9: 18}, per_letter={10: 2}))
WORD_HUNT = Rules(scoring=Scoring(points={1: 100, 4: 400, 5: 800, 6: 1400}, per_letter={7: 400}))
RUZZLE = Rules(
    letter_values={letter: value for letters, value in _RUZZLE_VALUES.items() for letter in letters},
    min_length=2,
    scoring=Scoring(multipliers={1: 1}, per_letter={5: 5}),
)
SPELLCAST = Rules(
    letter_values={letter: value for letters, value in _SPELLCAST_VALUES.items() for letter in letters},
    scoring=Scoring(multipliers={1: 1}, points={6: 10}),
)

GAMES = {  # by the name that a board's file and the command give
    "wordament": WORDAMENT,
    "boggle": BOGGLE,
    "big-boggle": BIG_BOGGLE,
    "super-big-boggle": SUPER_BIG_BOGGLE,
    "ruzzle": RUZZLE,
    "word-hunt": WORD_HUNT,
    "spellcast": SPELLCAST,
}


def is_guessed(tile: Tile, rules: Rules) -> bool:
    """Whether its value is not known. In Ruzzle and Spellcast a letter always has the same one."""
    has_own = rules.letter_values in (RUZZLE.letter_values, SPELLCAST.letter_values)
    is_known = tile.value is not None or (has_own and str(tile) in rules.letter_values)
    return uses_values(rules) and str(tile) != "." and not is_known
