"""From a sample of a table's rows: which are a header, which column has the words, and which their counts.

A column has a role because a well-known name says so, or because no other could have it.
"""

import re
from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from lbfast._errors import Error
from lbfast._messages import option, shown
from lbfast._native import F64
from lbfast.lexicon.formats._layout import is_foreign
from lbfast.lexicon.formats._mending import MARKS
from lbfast.lexicon.formats._names import NAMELESS, WORD_NAMES, explains, is_known, number_role, plain_name
from lbfast.lexicon.formats._numbers import is_missing, is_number, values_of
from lbfast.lexicon.formats._tables import MOST_COLUMNS, Roles, Row, cell, usual_width
from lbfast.lexicon.text import is_word

DISTINCT = 3 / 4  # of the words that the best column has; a column with fewer holds tags, which repeat
NEARLY_ALL = 0.95
WRAPPED_WORDS = 4  # words on a line, from which they are likelier to be a wrapped list than translations


def _filled(rows: Sequence[Row], column: int) -> list[str]:
    return [text for row in rows if not is_missing(text := cell(row, column))]


def _holds_numbers(rows: Sequence[Row], column: int) -> bool:
    cells = _filled(rows, column)
    return 2 * sum(map(is_number, cells)) > len(cells)


def header_of(rows: Sequence[Row], is_prose: bool) -> tuple[int, str | None]:
    """How many of the first rows are a header, of which the last has the names; and any doubt of that.

    A header has no number. It has well-known names, or is above numbers or above words in another script.
    Where `is_prose`, the fields are the words of a sentence, so it takes more than a few such names.
    """
    count, doubt = 0, None
    for row in rows[:2]:
        names, below = list(map(plain_name, row[:MOST_COLUMNS])), rows[count + 1 :]
        known = sum(is_known(name) and row[at] not in _filled(below, at) for at, name in enumerate(names))
        above_numbers = sum(not is_missing(row[at]) and _holds_numbers(below, at) for at in range(len(names)))
        if is_prose and not above_numbers and known < len(row):
            break
        is_named = names[0] == "word" or known > 1 or (known and above_numbers)
        may_be_named = not count and below and (known or is_foreign(row[0], _filled(below, 0)))
        if any(map(is_number, row)) or not (is_named or above_numbers or may_be_named):
            break
        count += 1
        is_evident = is_named or above_numbers > 1 or not _could_be_entry(row, below)
        doubt = None if is_evident else f"{shown(list(row))} was left out as a header"
        if known:
            break
    return count, doubt


def _could_be_entry(row: Row, below: Sequence[Row]) -> bool:
    """Whether a row has a digit in it, or a word that is cased as those below it are."""
    return any(map(str.isdigit, "".join(row))) or any(
        is_word(text)
        and is_word(other)
        and (text.islower(), text.isupper()) == (other.islower(), other.isupper())
        for later in below
        for text, other in zip(row, later)
    )


def roles_of(
    rows: Sequence[Row], header: Row, format: str | None, is_keyed: bool = False
) -> tuple[Roles, list[str]]:
    """The roles, and the doubts. `is_keyed` means that the first column is known to have the words."""
    names = list(map(plain_name, header))
    if late := next(filter(is_known, names[MOST_COLUMNS:]), None):
        raise Error(f"{late!r} is past the limit of {MOST_COLUMNS} columns; move it forward")
    names = (names + [""] * (usual_width(rows) - len(names)))[:MOST_COLUMNS]
    numeric = [column for column in range(len(names)) if _holds_numbers(rows, column)]
    named = [names.index(name) for name in WORD_NAMES if name in names]
    if format == "definitions" or not rows:
        return Roles([*named, 0][0]), []
    word, doubt = _word_column(rows, names, numeric, [0] if is_keyed else named)
    roles, other_doubt = (
        (Roles(word), None) if format == "ordered" else _with_number(word, rows, names, numeric, format)
    )
    return roles, [*filter(None, [doubt, other_doubt])]


def _word_column(
    rows: Sequence[Row], names: list[str], numeric: list[int], named: list[int]
) -> tuple[int, str | None]:
    cells = {
        at: [text.rstrip(MARKS) for text in _filled(rows, at)]
        for at in range(len(names))
        if at not in numeric
    }
    distinct = {column: len(set(filter(is_word, texts))) for column, texts in cells.items()}
    most = max(distinct.values(), default=0)
    holding = [column for column, count in distinct.items() if count > DISTINCT * most]
    varied = [column for column, texts in cells.items() if 2 * len(set(texts)) > len(rows)]
    if 2 * most <= len(rows):  # these may be only tags, beside entries that are phrases or have marks
        holding = varied[:1]
    holding = [column for column in varied if distinct[column] and column < min(holding, default=0)] + holding
    if not (named or (holding and most)) and len(cells) > 1 and len(rows) > 2:
        raise Error(
            f"no column of {shown(list(rows[-1]))} evidently holds the words; use {option('columns')}"
        )
    best = [*named, *holding, *cells, 0][0]
    rivals = [column for column in holding if column != best and not explains(names[column])]
    if rivals := [column for column in rivals if not named or names[column] in ("", *WORD_NAMES)]:
        return best, f"column {rivals[0] + 1} holds words too"
    wordless = (is_number(text := cell(row, best)) or not text for row in rows)
    if not named and sum(wordless) > 1 + (1 - NEARLY_ALL) * len(rows):
        return best, f"many rows have no word in column {best + 1}"
    return best, None


def _with_number(
    word: int, rows: Sequence[Row], names: list[str], numeric: list[int], format: str | None
) -> tuple[Roles, str | None]:
    others = [column for column in numeric if column != word and not explains(names[column])]
    named = [column for column in others if number_role(names[column])]
    named.sort(key=lambda column: names[column] != "rank" and _go_up_by_one(rows, column))
    if format in ("counts", "ranks"):
        if not others:
            raise Error(f"there is no column of numbers to read as {format}")
        return Roles(word, named[0] if named else others[-1], format[:-1]), None
    if named:
        return Roles(word, named[0], number_role(names[named[0]]) or "count"), None
    if len(hinted := [column for column in others if "freq" in names[column]]) == 1:
        return Roles(word, hinted[0]), None
    if all(names[column] in NAMELESS for column in others):
        return _with_unnamed_number(word, rows, others)
    return unranked(Roles(word, [*hinted, *others][0]), "is not known to be a count")


def _with_unnamed_number(word: int, rows: Sequence[Row], columns: list[int]) -> tuple[Roles, str | None]:
    """Columns that number the rows, give the words' lengths or never change are not their counts."""
    numbers = {column: _numbers(rows, column) for column in columns}
    lengths = [len(cell(row, word)) for row in rows]
    columns = [column for column in columns if numbers[column].tolist() != lengths or len(rows) < 3]
    steps = {column: np.diff(numbers[column][~np.isnan(numbers[column])]) for column in columns}
    changing = [column for column in columns if steps[column].any()] or columns[:1]
    candidates = [column for column in changing if not (len(steps[column]) and (steps[column] > 0).all())]
    if not (candidates := candidates or changing[-1:]):
        return Roles(word), None
    best = candidates[0]
    for column in candidates[1:]:  # several will do if they agree, as a count and a percentage do
        if (np.diff(numbers[column][np.lexsort((numbers[column], numbers[best]))]) < 0).any():
            return unranked(Roles(word, best), f"or column {column + 1} could be the counts")
    return Roles(word, best), None


def unranked(roles: Roles, cause: str) -> tuple[Roles, str]:
    """`roles` without its column of numbers, and the doubt that says why."""
    ways = " or ".join(option("columns", str(roles._replace(role=role))) for role in ("count", "rank"))
    column = (roles.number or 0) + 1
    return Roles(roles.word), f"column {column} {cause}, so there are no ranks; {ways} would use it"


def _go_up_by_one(rows: Sequence[Row], column: int) -> bool:
    return bool((np.diff(_numbers(rows, column)) == 1).all())


def _numbers(rows: Sequence[Row], column: int) -> F64:
    cells = [text if is_number(text := cell(row, column)) else "" for row in rows]
    try:
        return values_of(cells, cells)
    except Error:  # it is refused later, if this column is chosen
        return np.full(len(rows), np.nan)


def are_runs(rows: Sequence[Row], is_spreadsheet: bool) -> str | None:
    """If every field is best read as a word of the list: "evident", or "even" where they could be a table."""
    fields = [field.strip("'") for row in rows for field in row if field]
    later = [field for row in rows for field in row[1:] if field]
    if len(rows) < 2:
        is_list = len(fields) > 2 or (fields and is_word(fields[0]) and not any(map(is_number, later)))
        return "evident" if is_list else None
    are_words = sum(bool(re.fullmatch(r"[^\W\d][^\s\d.,:;/\[\]()]*", field)) for field in fields)
    capitals_mark_the_word = all(row[0].isupper() for row in rows) != all(map(str.isupper, later))
    if (
        are_words < NEARLY_ALL * len(fields)
        or capitals_mark_the_word
        or len(set(later)) <= DISTINCT * len(later)
    ):
        return None
    if all(a.lower() <= b.lower() for a, b in pairwise(fields)):
        return "evident"
    is_even = len(set(map(len, rows))) == 1
    if len(fields) < WRAPPED_WORDS * len(rows) or (is_even and is_spreadsheet):
        return None
    return "even" if is_even else "evident"


def marks_its_word(row: Row) -> bool:
    """Whether a line has one word, or capitals, a number or a bracket show where its word ends."""
    if len(row) == 1 or (len(row) == 2 and row[0] in ("-", "*", "+", "•")):
        return True
    return row[0].isupper() or any(map(is_number, row[:2])) or not row[1][:1].isalpha() or is_number(row[-1])
