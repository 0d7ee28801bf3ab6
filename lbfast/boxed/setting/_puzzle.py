"""A puzzle: a box with its own words and answer, as the game publishes one."""

import datetime
import json
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np

from lbfast._arguments import iterate, whole_number
from lbfast._errors import Error, located
from lbfast._io import FilePath, name_of, write_file
from lbfast._limits import MAX_RANK
from lbfast._messages import shown, warn
from lbfast.boxed.game import Box, Chain, Game, Vocabulary
from lbfast.boxed.search import search
from lbfast.boxed.setting._archive import Entry, entries_at, entry_for, is_puzzle, read_date
from lbfast.lexicon import (
    Lexicon,
    as_lexicon,
    common_rank,
    dotless,
    given_words,
    is_turkish,
    normalise,
    spelling_for,
    spelling_of,
    store_of,
    typed_words,
    with_common_rank,
    with_spelling,
)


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
    def load(cls, path: FilePath, date: datetime.date | str | None = None) -> "Puzzle":
        """Read the game's JSON, or a saved copy of its page; or from an archive, the puzzle for `date`.

        The path "-" is standard input. A puzzle with no dictionary gets the bundled words.
        """
        day, entries = _checked_date(date), list(entries_at(path))
        with located(name_of(path)):
            entry = entry_for(entries, day)
        return puzzle_in(entry)

    @classmethod
    def load_all(cls, path: FilePath) -> Iterator["Puzzle"]:
        """Each puzzle of an archive of the game's JSON: one on each line, or all in an array or an object.

        The file may be packed. A folder is an archive of the files in it, taken by name. A bad entry raises
        Error when it is reached, and is named by its line.
        """
        return map(puzzle_in, entries_at(path))

    def save(self, path: FilePath) -> None:
        """Write the game's JSON, which `load` reads back. Its dictionary is the words that fit the box."""
        write_file(path, [puzzle_line(self)])

    @staticmethod
    def save_all(puzzles: Iterable["Puzzle"], path: FilePath) -> None:
        """Write an archive that `load_all` reads back, with a puzzle on each line."""
        write_file(path, map(puzzle_line, iterate("puzzles", puzzles)))


def puzzle_line(puzzle: Puzzle, other_keys: dict[str, Any] | None = None) -> bytes:
    if not isinstance(puzzle, Puzzle):
        raise Error(f"expected a Puzzle, not {shown(puzzle)}")
    fields = puzzle_fields(puzzle, in_capitals=True) | (other_keys or {})
    return json.dumps(fields, ensure_ascii=False).encode() + b"\n"


def puzzle_fields(puzzle: Puzzle, in_capitals: bool = False) -> dict[str, Any]:
    """The game's JSON, which the game writes in capitals. The keys after "printDate" are not the game's."""
    box, words = Box(puzzle.box), as_lexicon(puzzle.words)
    capitals = str.maketrans({letter: _capital(letter, box) for letter in box.letters if in_capitals})

    def written(some: Iterable[str]) -> list[str]:
        return text.translate(capitals).split("\n") if (text := "\n".join(some)) else []

    solution = None if puzzle.solution is None else typed_words("solution", puzzle.solution, words)
    shortest = max(min([3, *map(len, solution or ())]), 1)
    date, spelling = _checked_date(puzzle.date), spelling_of(words)
    fitting, common = search.playable(Game(box, Vocabulary(words, (), shortest))), common_rank(words)
    dictionary, store = written(fitting), store_of(words)
    ranks = store.ranks[np.fromiter(map(store.number_of, fitting), np.intp)].tolist()
    fields = {
        "sides": written(box.sides),
        "dictionary": dictionary,
        "ourSolution": solution and written(solution),
        "par": _par(puzzle.par),
        "printDate": date and date.isoformat(),
        "foldAccents": None if spelling.fold_accents is False else spelling.fold_accents,
        "respell": spelling.respell or None,
        "commonRank": common,
        "wordRanks": None if common is None else dict(zip(dictionary, ranks)),
    }
    return {name: value for name, value in fields.items() if value is not None}


def _capital(letter: str, box: Box) -> str:
    """A capital that reads back as `letter`, or else the letter itself."""
    special = {"ß": "ẞ"} | ({"i": "İ", "ı": "I"} if {"i", "ı"} <= set(box.letters) else {})
    return special.get(letter) or (letter.upper() if normalise(letter.upper()) == letter else letter)


def puzzle_in(entry: Entry) -> Puzzle:
    try:
        return puzzle_of(entry.data, entry.date)
    except Error as error:
        raise entry.failure(error) from None


def puzzle_of(data: Any, date: datetime.date | None = None) -> Puzzle:
    """From the game's JSON. `date` is for one that has none."""
    if not is_puzzle(data):
        raise data if isinstance(data, Error) else Error('the puzzle has no "sides"')
    for key, value in data.items():
        if value is not data[key] and value != data[key]:
            raise Error(f"the puzzle has two values for {shown(key)}")
    box = Box(_field(data, "sides", list, str))
    turkish = is_turkish(str(data["sides"]))
    if data.get("dictionary") is None:
        words = Lexicon.default()
    else:
        words = _dictionary(data, {"I": "ı"} if turkish else None)
    spelling = spelling_for(data.get("foldAccents", False), data.get("respell"))
    words = words if spelling.is_plain else with_spelling(words, spelling)
    official = given_words("ourSolution", data.get("ourSolution") or ())
    solution = tuple(normalise(dotless(word) if turkish else word) for word in official)
    if (written := data.get("printDate")) and not (date := read_date(written)):
        warn(f'the puzzle has no date, because "printDate" is {shown(written)} and not written as 2024-11-07')
    return Puzzle(box, words, solution or None, _par(data.get("par")), date)


def _dictionary(data: dict[str, Any], respell: dict[str, str] | None) -> Lexicon:
    """A word that was added without a rank goes last."""
    words = Lexicon(_field(data, "dictionary", list), respell=respell)
    if (ranks := data.get("wordRanks")) is None:
        return words
    if not isinstance(ranks, dict):
        raise Error(f'"wordRanks" must give each word its rank, not be {shown(ranks)}')
    with located('"wordRanks"'):
        ranking = Lexicon(list(ranks), list(ranks.values()), respell=respell)
    if (common := data.get("commonRank")) is not None:
        ranking = with_common_rank(ranking, whole_number('"commonRank"', common, 0, MAX_RANK))
    return words.ranked_by(ranking)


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


def _checked_date(value: object) -> datetime.date | None:
    if not (date := read_date(value)) and value:
        raise Error(f"date must be a date, or written as 2024-11-07, not {shown(value)}")
    return date
