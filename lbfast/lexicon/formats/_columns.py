"""The role of each column of a table: which holds the words, and which says how common they are."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import suppress
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from lbfast._errors import Error
from lbfast._messages import shown
from lbfast._native import F64
from lbfast.lexicon._spelling import is_word
from lbfast.lexicon.formats._entries import EVERY_WORD, NAME_COLUMNS, NAME_FORMAT, Doubt, Request
from lbfast.lexicon.formats._numbers import is_missing, is_number, values_of

Row = Sequence[str]

WORD_NAMES = ("word", "words", "term", "entry", "lemma", "headword", "token", "form", "spelling")
COUNT_NAME = re.compile(r"rank|count|freq|score|occurrence|weight|zipf|prob|^n$")
OTHER_NAME = re.compile(
    r"id|index|no|length|len|letters|year|definition|meaning|gloss|pos|part of speech|notes?"
)
DISTINCT = 3 / 4  # of the words that the best column has; a column with fewer holds tags, which repeat
NEARLY_ALL = 0.95


class Roles(NamedTuple):
    """Columns are counted from 0."""

    word: int | None  # None if every cell is a word of the list
    number: int | None = None
    role: str = "count"  # of the number column: "count" or "rank"
    doubt: Doubt | None = None

    def __str__(self) -> str:
        """As `columns=` would say it."""
        named = {self.word: "word", self.number: self.role}
        return ",".join(named.get(column, "_") for column in range(max(self.word or 0, self.number or 0) + 1))


def usual_width(rows: Sequence[Row]) -> int:
    """The number of fields in most rows that have several."""
    widths = Counter(len(row) for row in rows if len(row) > 1)
    return max(widths, key=widths.__getitem__, default=1)


def cell(row: Row, column: int) -> str:
    return row[column] if column < len(row) else ""


def _filled(rows: Sequence[Row], column: int) -> list[str]:
    return [text for row in rows if not is_missing(text := cell(row, column))]


def _holds_numbers(rows: Sequence[Row], column: int) -> bool:
    cells = _filled(rows, column)
    return 2 * sum(map(is_number, cells)) > len(cells)


def _names(row: Row) -> list[str]:
    return [field.lower().strip("#: ") for field in row]


def _is_known(name: str) -> bool:
    return name in WORD_NAMES or bool(COUNT_NAME.match(name) or OTHER_NAME.fullmatch(name))


def _explains(name: str) -> bool:
    """Whether a column of words under this name is about the entries, and is not more of them."""
    return name == "lemma" or bool(OTHER_NAME.fullmatch(name))


def split_header(rows: Sequence[Row], request: Request) -> tuple[int, Doubt | None]:
    """How many of the first rows are a header, of which the last has the names; and any doubt of that.

    A header has no number. It has two well-known names, or starts with "word", or is above numbers.
    """
    count, doubt = 0, None
    for row in rows[:2]:
        names, below = _names(row), rows[count + 1 :]
        known = sum(map(_is_known, names))
        above_numbers = [
            at for at, name in enumerate(row) if not is_missing(name) and _holds_numbers(below, at)
        ]
        is_named = (known > 1 and not set(names).isdisjoint(WORD_NAMES)) or names[:1] == ["word"]
        is_stated = request.format == "csv" and not count
        if not is_stated and (any(map(is_number, names)) or not (is_named or above_numbers)):
            break
        count, doubt = count + 1, None
        if known or is_stated:
            break
        if len(above_numbers) == 1 and _could_be_entry(row, below):
            doubt = Doubt(
                f"{shown(list(row))} was left out as a header", f"mend its number, or {NAME_FORMAT} as 'csv'"
            )
    return count, doubt


def _could_be_entry(row: Row, below: Sequence[Row]) -> bool:
    """Whether a row with one bad number has a digit in it, or a word that is cased as those below it are."""
    return any(map(str.isdigit, "".join(row))) or any(
        is_word(text)
        and is_word(other)
        and (text.islower(), text.isupper()) == (other.islower(), other.isupper())
        for later in below
        for text, other in zip(row, later)
    )


def steady(roles_for: Callable[[Sequence[Row]], Roles], rows: Sequence[Row]) -> Roles:
    """The roles for `rows`. They are in doubt if, without the last row, others would have been certain."""
    roles = roles_for(rows)
    with suppress(Error):
        if not roles.doubt and len(rows) > 1 and not (before := roles_for(rows[:-1])).doubt:
            ranked = len(rows) > 2 and any(len(set(row)) > 1 for row in rows[:-1])
            if before.word != roles.word or (ranked and before[:3] != roles[:3]):
                return roles._replace(
                    doubt=Doubt("it would be read otherwise without its last row", NAME_COLUMNS)
                )
    return roles


def roles_of(rows: Sequence[Row], header: Row, request: Request) -> Roles:
    """What the user said decides, then the header's names, then what the columns hold."""
    if request.columns:
        return _stated(request.columns, rows)
    names = _names(header)
    names += [""] * (usual_width(rows) - len(names))
    numeric = [column for column in range(len(names)) if _holds_numbers(rows, column)]
    if request.format == "definitions":
        return Roles(next((names.index(name) for name in WORD_NAMES if name in names), 0))
    word, *rivals = _word_columns(rows, names, numeric)
    roles = Roles(word) if request.format == "ordered" else _with_number(word, rows, names, numeric, request)
    if rivals:
        option = f"{NAME_COLUMNS}, or {EVERY_WORD}"
        return roles._replace(doubt=Doubt(f"column {rivals[0] + 1} holds words too", option))
    if sum(is_number(text := cell(row, word)) or not text for row in rows) > 1 + (1 - NEARLY_ALL) * len(rows):
        return roles._replace(doubt=Doubt(f"many rows have no word in column {word + 1}", NAME_COLUMNS))
    return roles


def _stated(columns: list[str], rows: Sequence[Row]) -> Roles:
    named = {name: column for column, name in enumerate(columns) if name != "_"}
    if max(named.values()) >= (widest := max(map(len, rows))):
        raise Error(f"columns= names {len(columns)} columns, and the rows have {widest}")
    role = "rank" if "rank" in named else "count"
    return Roles(named["word"], named.get(role), role)


def _word_columns(rows: Sequence[Row], names: list[str], numeric: list[int]) -> list[int]:
    """The best column of words, then any others that hold distinct words and that no name explains."""
    cells = {at: _filled(rows, at) for at in range(len(names)) if at not in numeric}
    distinct = {column: len(set(filter(is_word, texts))) for column, texts in cells.items()}
    most = max(distinct.values(), default=0)
    holding = [column for column, count in distinct.items() if count > DISTINCT * most]
    named = [names.index(name) for name in WORD_NAMES if name in names]
    if 2 * most <= len(rows):  # these may be only tags, beside entries that are phrases or have marks
        holding = [column for column, texts in cells.items() if 2 * len(set(texts)) > len(rows)][:1]
    if not (named or (holding and most)) and len(cells) > 1 and len(rows) > 2:
        raise Error(f"no column of {shown(list(rows[-1]))} evidently holds the words; {NAME_COLUMNS}")
    best = [*named, *holding, *cells, 0][0]
    return [best, *(column for column in holding if column != best and not _explains(names[column]))]


def _with_number(
    word: int, rows: Sequence[Row], names: list[str], numeric: list[int], request: Request
) -> Roles:
    stated = {"counts": "count", "ranks": "rank"}.get(request.format or "")
    named = [column for column in numeric if COUNT_NAME.search(names[column])]
    candidates = named or [column for column in numeric if not OTHER_NAME.fullmatch(names[column])]
    if not candidates:
        if stated:
            raise Error(f"there is no column of numbers to read as {request.format}")
        return Roles(word)
    if stated:
        return Roles(word, named[0] if named else candidates[-1], stated)
    numbers = {column: _numbers(rows, column) for column in candidates}
    if not named:
        rising = [column for column in candidates if len(rows) > 1 and (np.diff(numbers[column]) > 0).all()]
        if len(candidates) == len(rising) == 1:
            return _by_rising_column(word, rising[0], numbers[rising[0]], rows)
        candidates = [column for column in candidates if column not in rising] or candidates[-1:]
    # A name such as freq_lemma is about another column's words.
    others = [name[:3] for column, name in enumerate(names) if name and column not in (word, *numeric)]
    best = min(candidates, key=lambda column: any(other in names[column] for other in others))
    commonness = {
        column: -numbers[column] if "rank" in names[column] else numbers[column] for column in candidates
    }
    roles = Roles(word, best, "rank" if "rank" in names[best] else "count")
    for column in candidates:
        order = np.lexsort((commonness[column], commonness[best]))
        if (np.diff(commonness[column][order]) < 0).any():
            return roles._replace(doubt=Doubt(f"column {column + 1} could be the counts too", NAME_COLUMNS))
    steps = np.diff(numbers[best][~np.isnan(numbers[best])])
    if not named and len(steps) > 1 and steps.min() >= 0 < steps.max():
        return roles._replace(doubt=Doubt("numbers that never fall could be ranks", NAME_COLUMNS))
    return roles


def _numbers(rows: Sequence[Row], column: int) -> F64:
    cells = [text if is_number(text := cell(row, column)) else "" for row in rows]
    try:
        return values_of(cells, cells)
    except Error:  # it is refused later, if this column is chosen
        return np.full(len(rows), np.nan)


def _by_rising_column(word: int, column: int, numbers: F64, rows: Sequence[Row]) -> Roles:
    """It numbers the rows, which are commonest first unless they are in alphabetical order."""
    in_order = all(a <= b for a, b in pairwise(cell(row, word).lower() for row in rows))
    roles = Roles(word) if in_order else Roles(word, column, "rank")
    if numbers[0] in (0, 1) and (np.diff(numbers) == 1).all():
        return roles
    if len(rows) == 2:  # any two counts rise half the time
        roles = Roles(word, column)
    return roles._replace(doubt=Doubt("numbers that rise could be labels, ranks or counts", NAME_COLUMNS))
