"""The box, and the ways people write one."""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import groupby, islice
from typing import Protocol, TypeAlias, TypeGuard

from lbfast._arguments import iterate
from lbfast._errors import Error
from lbfast._limits import MAX_BOX_LETTERS, MAX_BOX_TEXT
from lbfast._messages import shown
from lbfast.lexicon import Lexicon, Need, dotless, is_letter, is_turkish, normalise

PUNCTUATION = frozenset(",;:/|.-_–—{}[]()\"'“”‘’\ufeff\u200b")
USUAL_LETTERS = 12
MOST_LONE_LETTERS = 8  # more letters than this, all apart, are a slip and not sides of one letter


@dataclass(frozen=True, init=False, repr=False)
class Box:
    """The sides of a Letter Boxed puzzle, in the order given.

    It takes a Puzzle, text or a sequence of sides: two or more, with at most 20 letters and none twice.
    Twelve letters in one run, or all apart, mean four sides of three. In a box that has İ or ı, I is ı.

    >>> Box("ICO-MRE-GNS-APL").sides
    ('ico', 'mre', 'gns', 'apl')
    """

    __module__ = "lbfast"

    sides: tuple[str, ...]

    def __init__(self, sides: "BoxLike") -> None:
        sides = sides.box if is_puzzle(sides) else sides
        typed = isinstance(sides, str)
        if isinstance(sides, str):
            found = _split(sides)
        elif isinstance(sides, Box):
            found = list(sides.sides)
        else:
            given = [_side(side) for side in islice(iterate("a box", sides), MAX_BOX_TEXT)]
            turkish = is_turkish("".join(given))
            found = [_letters(dotless(side) if turkish else side) for side in given]
        letters = "".join(found)
        if len(letters) == USUAL_LETTERS and len(found) in (1, USUAL_LETTERS) and all(found):
            found = [letters[at : at + 3] for at in range(0, USUAL_LETTERS, 3)]
        if problem := _problem(found, letters, typed):
            raise Error(f"the box {shown(sides if typed else found)} {problem}")
        object.__setattr__(self, "sides", tuple(found))

    @property
    def letters(self) -> str:
        """All the letters, side by side."""
        return "".join(self.sides)

    def __str__(self) -> str:
        return " ".join(self.sides)

    def __repr__(self) -> str:
        return f"Box({str(self)!r})"


class PuzzleLike(Protocol):
    """A Puzzle, which serves wherever a box does."""

    @property
    def box(self) -> Box: ...
    @property
    def words(self) -> Lexicon: ...


BoxLike: TypeAlias = Box | str | Iterable[Iterable[str]] | PuzzleLike


def is_puzzle(box: object) -> TypeGuard[PuzzleLike]:
    return isinstance(getattr(box, "words", None), Lexicon) and hasattr(box, "box")


def as_box(box: BoxLike) -> Box:
    return box if isinstance(box, Box) else Box(box)


def need_of(box: Box, typed: tuple[str, ...] = ()) -> Need:
    """The words that may fit `box`, and those `typed`."""
    others = {side: box.letters.translate(dict.fromkeys(map(ord, side))) for side in box.sides}
    return Need({letter: others[side] for side in box.sides for letter in side}, typed=typed)


def need_of_letters(letters: str) -> Need:
    """The words that may fit some box of these letters."""
    return Need({letter: letters.replace(letter, "") for letter in letters})


def usual_box(letters: str) -> Box:
    """Four sides of three, from letters that have been read already. Reading them again might join two."""
    box = Box.__new__(Box)
    object.__setattr__(box, "sides", (letters[:3], letters[3:6], letters[6:9], letters[9:]))
    return box


def letters_in(text: str) -> str:
    """The letters of a typed box or alphabet, without the gaps between them."""
    return _letters(dotless(text) if is_turkish(text) else text)


def _problem(sides: list[str], letters: str, typed: bool) -> str | None:
    if not letters:
        return "has no letters"
    if not letters.isalpha():
        for character in letters:
            if not is_letter(character):
                return f"has {character!r}, which is not a letter"
    if len(letters) > MAX_BOX_LETTERS:
        return f"has {len(letters)} letters, over the limit of {MAX_BOX_LETTERS}"
    if len(set(letters)) < len(letters):
        return f"has the letter {Counter(letters).most_common(1)[0][0]!r} more than once"
    if len(sides) == 1 or (typed and len(sides) == len(letters) > MOST_LONE_LETTERS):
        return f"has {len(letters)} letters and no sides; give 12 letters, or group them as in 'abc def ghi'"
    if not all(sides):
        return "has an empty side"
    return None


def _is_gap(character: str) -> bool:
    return character in PUNCTUATION or character.isspace()


def _side(side: Iterable[str]) -> str:
    parts = [side] if isinstance(side, str) else list(islice(iterate("a side", side), MAX_BOX_TEXT))
    if not all(isinstance(part, str) for part in parts):
        raise Error(f"a side must be made of letters, not {shown(side)}")
    return "".join(parts)


def _letters(side: str) -> str:
    text = normalise(side)
    return text if text.isalpha() else "".join(character for character in text if not _is_gap(character))


def _split(text: str) -> list[str]:
    if len(text) > MAX_BOX_TEXT:
        raise Error(f"the box is over the limit of {MAX_BOX_TEXT:,} characters")
    text = normalise(dotless(text) if is_turkish(text) else text)
    runs = text.split()
    if runs and len(runs[0]) > 1 and "".join(runs).isalpha():
        return runs
    parts = [(gap, "".join(part)) for gap, part in groupby(text, _is_gap)]
    runs = [part for gap, part in parts if not gap]
    if len(runs) < 2 or max(map(len, runs)) > 1:
        return runs

    # Every letter stands alone, so it is the unusual gaps that part the sides.
    gaps = [part for gap, part in parts[1:-1] if gap]
    between = [bool(re.search(r"[\n\r{}\[\]()]", gap)) for gap in gaps]
    if not any(between):
        usual = Counter(gaps).most_common(1)[0][0]
        between = [gap != usual for gap in gaps]
    if not any(between):
        return runs
    spaced = (f" {run}" if is_parted else run for is_parted, run in zip([False, *between], runs))
    return "".join(spaced).split(" ")
