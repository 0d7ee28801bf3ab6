"""How a list's lines are laid out: what separates their fields, and which opening lines are no entries."""

import re
from collections import Counter
from itertools import islice
from typing import NamedTuple

from lbfast._errors import Error
from lbfast._messages import shown, warn
from lbfast.lexicon._spelling import is_word
from lbfast.lexicon.formats._columns import WORD_COLUMNS, Row, is_bulleted, is_header
from lbfast.lexicon.formats._entries import HEADER, NAME_FORMAT, Request
from lbfast.lexicon.formats._lines import (
    LONGEST_SAMPLED,
    Sample,
    blanked,
    first_line_start,
    is_comment,
    is_content,
    line_number,
    lines_from,
)
from lbfast.lexicon.formats._numbers import is_number

TITLE_LINES = 10
PHRASE_LIST = 1 / 5  # if this share of lines are lone words, the others are phrases and not definitions
NEARLY_ALL = 0.95
DISTINCT = 3 / 4  # below this share of distinct fields, they are tags or definitions, which repeat
RUN = 4  # words on a line that no definition has, if commas part them or every line has as many
LONG_RUN = 8  # the same for lines of any length, if no word repeats

FIRST_FIELD = re.compile(r'[\s,;]*("[^"]*"|[^\s,;|:=]*)[ \xa0]*([\t,;|:=]?)[\s,;]*(.?)')
NUMBER_FIELD = re.compile(r'(^|[\t,;|:= ])"?-?\d[\d.]*"?\s*($|[\t,;|:=])|^\d')
WORD_AND_NUMBER = re.compile(r'\W*[^\W\d]+\W+\d[\d.,"]*\s*($|[\t,;|])')


class Shape(NamedTuple):
    """What a line looks like."""

    first: str  # its first field
    separator: str | None  # what follows that, if anything does
    case: str  # of the first field
    has_number: bool


def shape_of(line: str) -> Shape:
    line = line.partition(" #")[0]
    first, mark, more = FIRST_FIELD.match(line).groups()  # type: ignore[union-attr]
    case = "lower" if first.islower() else "upper" if first.isupper() else "other"
    return Shape(first, (mark or " ") if more else None, case, bool(more and NUMBER_FIELD.search(line)))


def without_leading_comments(text: bytes, request: Request) -> bytes:
    start = 0
    for line, stop in lines_from(text, 0, LONGEST_SAMPLED):
        if re.match(r"\s*#\s*(word|rank)[\t,;]", line, re.IGNORECASE):  # a header, commented out
            return blanked(text, start).replace(b"#", b"", 1)
        if line.strip() and not is_comment(line):
            break
        request.skipped["comment"] += is_comment(line)
        start = stop
    return blanked(text, start)


def stated_separator(text: bytes) -> tuple[bytes, str | None]:
    """The text without a spreadsheet's note of its separator, and that separator."""
    note = re.match(rb"\n*sep=([\t -~])\n", text)
    return (blanked(text, note.end()), note[1].decode()) if note else (text, None)


def separator_of(sample: Sample, *, is_table: bool) -> str | None:
    """What follows the first field of most lines that have several. None means a word on each line.

    Where few lines have several fields, the list is a table only if those lines give a word and a number.
    """
    shapes = [shape_of(line) for line in sample.lines + sample.rare]
    marks = Counter(shape.separator for shape in reversed(shapes) if shape.separator)  # a title loses ties
    if not marks or is_table:
        return max(marks, key=marks.__getitem__, default=None)
    usual = Counter(shape.separator for shape in reversed(shapes[: len(sample.lines)])).most_common(1)[0][0]
    if usual == " ":
        alone = sum(shape.separator is None for shape in shapes[1 : len(sample.lines) - 1])
        only_words = not any(re.search(r"[\d,.;\[(]", line) for line in sample.lines)
        return None if only_words and alone >= PHRASE_LIST * len(sample.lines) else usual
    if usual:
        return usual
    for mark in marks:
        lines = [line for line, shape in zip(sample.lines + sample.rare, shapes) if shape.separator == mark]
        counted = [line for line in lines if WORD_AND_NUMBER.match(line)]
        could_be_title = mark == " " and counted == sample.lines[:1]
        if 2 * len(counted) >= len(lines) and not could_be_title:
            if mark == " ":
                warn(f"numbers as in {shown(counted[0])} were read as counts; to be sure, {NAME_FORMAT}")
            return mark
    return None


def without_title(text: bytes, sample: Sample, separator: str | None, request: Request) -> bytes:
    """Drop opening lines that are unlike the rest, and say so if one could be an entry."""
    start = first_line_start(text)
    opening = list(islice(lines_from(text, start, LONGEST_SAMPLED), TITLE_LINES + 4))
    shapes = [shape_of(line) for line in sample.lines]
    for nth, (line, stop) in enumerate(opening[: min(TITLE_LINES, len(opening) - 1)]):
        if is_content(line):
            shape, shapes = shapes[0], shapes[1:]
            body = [other for other in shapes[len(shapes) // 4 :] if other.separator == separator]
            below = [is_content(later) for later, _ in opening[nth + 1 : nth + 4]]
            set_apart = not below[0] and all(below[1:])  # by a blank line or a rule, unlike later lines
            names_a_column = separator and shape.first.strip('"').lower() in WORD_COLUMNS
            if not body or names_a_column or not _is_title(shape, body, set_apart):
                break
            is_plain_title = set_apart or all(entry.case == "upper" for entry in body)
            if is_word(shape.first) and not (shape.separator and is_plain_title):
                _warn_of_title(text, start, line, separator)
            request.skipped[HEADER] += 1
        request.skipped["comment"] += is_comment(line)
        start = stop
    return blanked(text, start)


def _is_title(line: Shape, body: list[Shape], set_apart: bool) -> bool:
    odd_case = line.case != "lower" and all(entry.case != line.case for entry in body)
    separator = body[0].separator
    if separator is None:
        return set_apart and (odd_case or line.separator is not None)
    if line.separator is None:  # it may be a word that lacks its count or its definition
        return odd_case
    if line.separator != separator:
        return True
    if all(entry.has_number for entry in body):
        return set_apart and not line.has_number
    return odd_case and (set_apart or separator == " ")


def _warn_of_title(text: bytes, start: int, line: str, separator: str | None) -> None:
    to_keep = "write it as the other entries are" if separator else f"{NAME_FORMAT} as 'plain'"
    warn(
        f"line {line_number(text, start)}: {shown(line)} was left out as a title; "
        f"to keep it, {to_keep}, and to drop it quietly, put # before it"
    )


def without_heading(text: bytes, request: Request) -> bytes:
    """Drop the heading of a single column. "word" is also a word, so it takes a second sign."""
    start = first_line_start(text)
    opening = list(islice(lines_from(text, start, LONGEST_SAMPLED), 2 * TITLE_LINES))
    first, *rest = [line.strip(' ",;') for line, _ in opening] or [""]
    if first.lower() not in ("word", "words"):
        return text
    if not request.has_suffix(".csv", ".tsv"):
        rest = list(filter(None, rest))
        out_of_order = len(rest) > 2 and rest == sorted(rest) and first.lower() > rest[-1].lower()
        odd_case = bool(rest) and not first.islower() and all(line.islower() for line in rest)
        if not (out_of_order or odd_case):
            return text
        _warn_of_title(text, start, first, None)
    request.skipped[HEADER] += 1
    return blanked(text, opening[0][1])


def is_runs_of_words(rows: list[Row], separator: str) -> bool:
    """Whether every field is a word of the list, and not a word followed by facts about it."""
    if not rows or is_header(rows[0], rows[1:]) or all(map(is_bulleted, rows)):
        return False
    fields = [field.strip("'[]{}()") for row in rows for field in row if field]
    later = [field for row in rows for field in row[1:] if field]
    if len(rows) == 1:
        return len(fields) > 2 or not any(map(is_number, fields))
    if 2 * sum(map(is_number, later)) >= len(later):
        return False
    if sum(bool(re.fullmatch(r"[^\s\d.,:;/\[\]()]+", field)) for field in fields) < NEARLY_ALL * len(fields):
        return False
    capitals_mark_the_word = all(row[0].isupper() for row in rows) != all(map(str.isupper, later))
    if capitals_mark_the_word or len(set(later)) < DISTINCT * len(later):
        return False
    in_order = [field.lower() for field in fields] == sorted(field.lower() for field in fields)
    regular = separator != " " or len({len(row) for row in rows[:-1]}) == 1
    if in_order or (regular and len(fields) >= RUN * len(rows)):
        return True
    if len(fields) >= LONG_RUN * len(rows) and len(set(later)) > NEARLY_ALL * len(later):
        return True
    raise Error(
        f"{shown(separator.join(rows[0]))} could be several words or one word and its meaning; "
        f"{NAME_FORMAT} as 'words' or 'definitions'"
    )
