"""A puzzle: a box with its own words and answer, as the game publishes one."""

import datetime
import json
import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain
from pathlib import Path
from typing import Any

from lbfast._arguments import whole_number
from lbfast._errors import Error, located
from lbfast._io import FilePath, json_items, json_values, name_of, read_text, write_file
from lbfast._limits import MAX_RANK, MAX_TEXT_BYTES
from lbfast._messages import shown, warn
from lbfast.boxed._answers import playable
from lbfast.boxed._box import Box
from lbfast.boxed._rules import Chain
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
    typed_words,
    with_common_rank,
    with_spelling,
)

DATE_FORMS = ("%Y-%m-%d", "%Y/%m/%d", "%Y%m%d", "%B %d, %Y", "%b %d, %Y", "%d %B %Y", "%d %b %Y")
IN_PAGE = re.compile(r"\bgameData\s*=\s*(?=\{)")
PUZZLE_FILE = re.compile(r"(?i)[^.].*\.(jsonl?|ndjson|html?)(\.gz|\.xz|\.bz2)?")
WRAPPERS = "puzzles puzzle games game gamedata days archive data entries items results".split()
NOTES = "meta metadata info about comment description title name source license schema version count".split()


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

    @classmethod
    def load_all(cls, path: FilePath) -> Iterator["Puzzle"]:
        """Each puzzle of an archive of the game's JSON: one on each line, or all in an array or an object.

        The file may be packed. A folder is an archive of the files in it, taken by name. A bad entry raises
        Error when it is reached, and is named by its line.
        """
        if name_of(path) and Path(path).is_dir():
            files = sorted(file for file in Path(path).iterdir() if PUZZLE_FILE.fullmatch(file.name))
            if not files:
                raise Error(f"{name_of(path)}: the folder has no .json, .jsonl or .html file")
            return chain.from_iterable(map(cls.load_all, files))
        with located(name_of(path)):
            text = read_text(path, MAX_TEXT_BYTES)

        def each() -> Iterator[Puzzle]:
            with located(name_of(path)):
                yield from every_puzzle(text)

        return each()

    def save(self, path: FilePath) -> None:
        """Write the game's JSON, which `load` reads back. Its dictionary is the words that fit the box."""
        write_file(path, [puzzle_line(self)])


def puzzle_line(puzzle: Puzzle) -> bytes:
    """The puzzle as a line of JSON."""
    return json.dumps(puzzle_fields(puzzle), ensure_ascii=False).encode() + b"\n"


def puzzle_fields(puzzle: Puzzle) -> dict[str, Any]:
    """The game's JSON. The keys after "printDate" are not the game's."""
    box, words = Box(puzzle.box), as_lexicon(puzzle.words)
    capitals = str.maketrans({letter: _capital(letter, box) for letter in box.letters})
    solution = None if puzzle.solution is None else typed_words("solution", puzzle.solution, words)
    shortest = max(min([3, *map(len, solution or ())]), 1)
    date, spelling = _date(puzzle.date), spelling_of(words)
    if puzzle.date and not date:
        raise Error(f"date must be a date, or written as 2024-11-07, not {shown(puzzle.date)}")
    fitting, common = playable(box, words, min_length=shortest), common_rank(words)
    fields = {
        "sides": [side.translate(capitals) for side in box.sides],
        "dictionary": [word.translate(capitals) for word in fitting],
        "ourSolution": solution and [word.translate(capitals) for word in solution],
        "par": _par(puzzle.par),
        "printDate": date and date.isoformat(),
        "foldAccents": None if spelling.fold_accents is False else spelling.fold_accents,
        "respell": spelling.respell or None,
        "commonRank": common,
        "wordRanks": None
        if common is None
        else {word.translate(capitals): words.rank(word) for word in fitting},
    }
    return {name: value for name, value in fields.items() if value is not None}


def _capital(letter: str, box: Box) -> str:
    """A capital that reads back as `letter`, or else the letter itself."""
    special = {"ß": "ẞ"} | ({"i": "İ", "ı": "I"} if {"i", "ı"} <= set(box.letters) else {})
    return special.get(letter) or (letter.upper() if normalise(letter.upper()) == letter else letter)


def parse_puzzle(text: str) -> Puzzle:
    in_page = IN_PAGE.search(text)
    if not in_page and not text.lstrip().startswith("{"):
        raise Error("this is neither the game's JSON nor a page with window.gameData in it")
    values = json_values(text, start=in_page.end() if in_page else 0)
    data = next(values)
    if not in_page and list(values):
        raise Error("this holds more than one puzzle; Puzzle.load_all and `lbfast batch` read them all")
    return _puzzle_of(data)


def every_puzzle(text: str) -> Iterator[Puzzle]:
    """Those of an archive, or the one of a saved page. A bad one is an error."""
    if not text.lstrip().startswith(("[", "{")) and IN_PAGE.search(text):
        yield parse_puzzle(text)
        return
    for line, puzzle in puzzles_in(text):
        if isinstance(puzzle, Error):
            raise Error(f"line {line}: {str(puzzle).removeprefix(f'line {line}, ')}")
        yield puzzle


def puzzles_in(text: str) -> Iterator[tuple[int, Puzzle | Error]]:
    """Each entry of an archive, or what is wrong with it, and the line where its outermost object starts."""
    for line, item in json_items(text):
        for keys, data in _entries(item, ""):
            try:
                yield line, data if isinstance(data, Error) else _puzzle_of(data)
            except Error as error:
                yield line, Error(f"at {keys}: {error}") if keys else error


def _entries(value: Any, keys: str) -> list[tuple[str, Any]]:
    """`value`; or if it holds puzzles, as by date, each of its members with its keys.

    A member with no puzzle in it is a bad entry, unless its own key or the puzzles' shows that it is a note.
    """
    if not _holds_puzzles(value) or _is_puzzle(value):
        return [] if keys and value == [] else [(keys, value)]
    members = list(value.items() if isinstance(value, dict) else enumerate(value))
    is_wrapper = any(str(key).lower() in WRAPPERS and _holds_puzzles(item) for key, item in members)
    return [
        entry
        for key, item in members
        if _holds_puzzles(item) or not (is_wrapper or str(key).lower().lstrip("_$") in NOTES)
        for entry in _entries(item, f"{keys}[{shown(key)}]")
    ]


def _is_puzzle(value: Any) -> bool:
    return isinstance(value, dict) and "sides" in value


def _holds_puzzles(value: Any) -> bool:
    members = value.values() if isinstance(value, dict) else value if isinstance(value, list) else ()
    return _is_puzzle(value) or any(map(_holds_puzzles, members))


def _puzzle_of(data: Any) -> Puzzle:
    if not _is_puzzle(data):
        raise Error('the puzzle has no "sides"')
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
    written = data.get("printDate")
    if not (date := _date(written)) and written:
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


def _date(value: object) -> datetime.date | None:
    day = re.sub(r"[T ]\d\d?:\d\d.*", "", str(value).strip())
    for form in DATE_FORMS:
        try:
            return datetime.datetime.strptime(day, form).date()
        except ValueError:
            continue
    return None
