"""A puzzle: a box with its own words and answer, as the game publishes one."""

import datetime
import json
import re
from dataclasses import dataclass
from typing import Any

from lbfast._errors import Error, located
from lbfast._io import FilePath, json_values, name_of, read_text, write_file
from lbfast._messages import shown, warn
from lbfast.boxed._answers import playable
from lbfast.boxed._box import Box
from lbfast.boxed._rules import Chain
from lbfast.lexicon import Lexicon, dotless, given_words, is_turkish, normalise

DATE_FORMS = ("%Y-%m-%d", "%Y/%m/%d", "%Y%m%d", "%B %d, %Y", "%b %d, %Y", "%d %B %Y", "%d %b %Y")


@dataclass(frozen=True)
class Puzzle:
    """A box, the words that it accepts, and where known its official answer, par and date."""

    __module__ = "lbfast"

    box: Box
    words: Lexicon
    solution: Chain | None = None
    par: int | None = None
    date: datetime.date | None = None

    @classmethod
    def load(cls, path: FilePath) -> "Puzzle":
        """Read the game's JSON, or a saved copy of its page. The path "-" is standard input.

        A puzzle with no dictionary gets the bundled words.
        """
        with located(name_of(path)):
            return parse_puzzle(read_text(path))

    def save(self, path: FilePath) -> None:
        """Write the game's JSON, which `load` reads back. Its dictionary is the words that fit the box."""
        box = Box(self.box)
        capitals = str.maketrans({letter: _capital(letter, box) for letter in box.letters})
        shortest = min([3, *map(len, self.solution or ())])
        fields = {
            "sides": [side.translate(capitals) for side in box.sides],
            "dictionary": [
                word.translate(capitals) for word in playable(box, self.words, min_length=shortest)
            ],
            "ourSolution": self.solution and [word.translate(capitals) for word in self.solution],
            "par": self.par,
            "printDate": self.date and self.date.isoformat(),
        }
        known = {name: value for name, value in fields.items() if value is not None}
        write_file(path, [json.dumps(known, ensure_ascii=False).encode(), b"\n"])


def _capital(letter: str, box: Box) -> str:
    """A capital that reads back as `letter`, or else the letter itself."""
    special = {"ß": "ẞ"} | ({"i": "İ", "ı": "I"} if {"i", "ı"} <= set(box.letters) else {})
    return special.get(letter) or (letter.upper() if normalise(letter.upper()) == letter else letter)


def parse_puzzle(text: str) -> Puzzle:
    in_page = re.search(r"\bgameData\s*=\s*(?=\{)", text)
    if not in_page and not text.lstrip().startswith("{"):
        raise Error("this is neither the game's JSON nor a page with window.gameData in it")
    values = json_values(text, start=in_page.end() if in_page else 0)
    data = next(values)
    if not in_page and list(values):
        raise Error("this holds more than one puzzle")
    if "sides" not in data:
        raise Error('the puzzle has no "sides"')
    box = Box(_field(data, "sides", list, str))
    turkish = is_turkish(str(data["sides"]))
    if data.get("dictionary") is None:
        words = Lexicon.default()
    else:
        words = Lexicon(_field(data, "dictionary", list), respell={"I": "ı"} if turkish else None)
    official = given_words("ourSolution", data.get("ourSolution") or ())
    solution = tuple(normalise(dotless(word) if turkish else word) for word in official)
    return Puzzle(box, words, solution or None, _par(data.get("par")), _date(data.get("printDate")))


def _field(data: dict[str, Any], name: str, *types: type) -> Any:
    if not isinstance(data[name], types):
        raise Error(f'"{name}" must be a list, not {shown(data[name])}')
    return data[name]


def _par(value: object) -> int | None:
    if value is None:
        return None
    if whole := re.fullmatch(r"([0-9]{1,4})(\.0*)?", str(value).strip()):
        return int(whole[1])
    raise Error(f'"par" must be a whole number, not {shown(value)}')


def _date(value: object) -> datetime.date | None:
    if not value:
        return None
    day = re.sub(r"[T ]\d\d?:\d\d.*", "", str(value).strip())
    for form in DATE_FORMS:
        try:
            return datetime.datetime.strptime(day, form).date()
        except ValueError:
            continue
    warn(f'the puzzle has no date, because "printDate" is {shown(value)} and not written as 2024-11-07')
    return None
