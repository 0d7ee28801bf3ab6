"""From a sample of a list's lines: what separates their fields, and which opening lines are no entries."""

import re
import unicodedata
from collections import Counter
from typing import NamedTuple

from lbfast._messages import shown
from lbfast.lexicon.formats._names import is_word_name
from lbfast.lexicon.formats._numbers import is_number
from lbfast.lexicon.formats._source import is_comment, line_start, lines_from
from lbfast.lexicon.text import is_word

SAMPLED_LINES = 200  # from the start
OPENING_BYTES = 1 << 16
PLACES, BYTES_AT_A_PLACE = 8, 256  # further on, evenly spread
SEARCHED_BYTES, RARE_LINES = 1 << 18, 16
TITLE_LINES = 10
PHRASE_LIST = 1 / 5  # if this share of lines are lone words, the others are phrases and not definitions

# Patterns that a plain list never needs are left as text, as compiling them would slow its start.
FIRST_FIELD = r'[\s,;]*((?:"[^"]*")+|[^\s,;|:=]*)[ \xa0]*([\t,;|:=]?)[\s,;]*(.?)'
PHRASE_AND_NUMBER = r'[^\t,;|]*[^\W\d][^\t,;|]*([\t,;|])\s*"?-?[\d.]+"?\s*$'
WORD_AND_NUMBER = r'\W*[^\W\d]+\W+\d[\d.,"]*\s*($|[\t,;|])'
GAP = r'[\s,;|:="]+'
LETTER_OR_DIGIT = re.compile(r"[^\W_]")
COMMENTED_HEADER = re.compile(r"\s*#\s*((word|rank)[\t,;].*)", re.IGNORECASE)
SEPARATOR_NOTE = re.compile(r"sep=([\t -!#-/:-@|~^])")  # a spreadsheet's
LONGEST_SAMPLED = 1024  # characters of one line


def is_content(line: str) -> bool:
    """Whether a line is more than a blank, a rule, an empty row or a comment."""
    return line.isalpha() or (LETTER_OR_DIGIT.search(line) is not None and not is_comment(line))


class Sample:
    """Some lines of a list.

    `opening` are the first, after the `start` lines that are skipped, or are blank or comments. `later` are
    from further on, and `lines` are those of both that have content. `rare` are later lines that have a
    separator, found by searching, since a list may give a count for only one word in thousands.
    """

    def __init__(self, text: bytes, skip_lines: int | None) -> None:
        self.start, at = skip_lines or 0, line_start(text, skip_lines or 0)
        self.separator: str | None = None
        self.commented_header = ""
        for nth, (raw, stop) in enumerate(lines_from(text, at), self.start + 1):
            line = _lines_in(raw[:LONGEST_SAMPLED])[0]
            if note := SEPARATOR_NOTE.fullmatch(line):
                self.separator = note[1]
            elif header := COMMENTED_HEADER.match(line):
                self.commented_header = header[1]
            elif line.strip() and not is_comment(line):
                break
            if skip_lines is None:
                self.start, at = nth, stop
        *whole, rest = text[at : at + OPENING_BYTES].split(b"\n", SAMPLED_LINES)
        is_all = len(whole) < SAMPLED_LINES and (not whole or at + OPENING_BYTES >= len(text))
        opening = b"\n".join([*whole, rest] if is_all and rest else whole)
        self.opening, at = _lines_in(opening), at + len(opening)
        places = [place for nth in range(PLACES) if (place := len(text) * nth // PLACES) > at]
        self.later = [
            line for place in places for line in _lines_in(text[place : place + BYTES_AT_A_PLACE])[1:-1]
        ]
        self.lines = list(filter(is_content, self.opening + self.later))
        self.rare = [line for mark in b"\t,; " for line in _lines_with(mark, text, at) if is_content(line)]

    def head(self, size: int) -> str:
        return "\n".join([*self.opening, ""]).lstrip()[:size]


def _lines_in(text: bytes) -> list[str]:
    lines = text.decode(errors="replace").replace("\r", "").split("\n")
    return lines if len(text) < 2 * LONGEST_SAMPLED else [line[:LONGEST_SAMPLED] for line in lines]


def _lines_with(mark: int, text: bytes, start: int) -> list[str]:
    lines, stop = list[str](), start + SEARCHED_BYTES
    while len(lines) < RARE_LINES and (at := text.find(mark, start, stop)) >= 0:
        line, start = next(lines_from(text, text.rfind(b"\n", 0, at) + 1))
        lines += _lines_in(line[:LONGEST_SAMPLED])
    return lines


def _separator_in(line: str) -> str | None:
    """What follows the line's first field, if anything. Before a closing number, a phrase is one field."""
    if line.isalpha():
        return None
    first, mark, more = re.match(FIRST_FIELD, line := line.partition(" #")[0]).groups()  # type: ignore[union-attr]
    if "\t" in line.strip() and not LETTER_OR_DIGIT.search(first):  # an entry that is itself a mark
        return "\t"
    if not mark and (phrase := re.match(PHRASE_AND_NUMBER, line)) and not re.search(r"\d[,.]\d+\s*$", line):
        return phrase[1]
    return (mark or " ") if more else None


def separator_of(sample: Sample, is_table: bool) -> str | None:
    """The separator of most lines. None means a word on each line.

    Where few lines have one, the list is a table only if those lines give a word and a number.
    """
    marks = {line: _separator_in(line) for line in reversed(sample.lines + sample.rare)}  # a title loses ties
    several = Counter(filter(None, marks.values()))
    if not several or is_table:
        return max(several, key=several.__getitem__, default=None)
    usual = (
        Counter(marks[line] for line in reversed(sample.lines)).most_common(1)[0][0] if sample.lines else None
    )
    if usual == " " and not any(re.search(r"[\d,.;\[(]", line) for line in sample.lines):
        alone = sum(marks[line] is None for line in sample.lines[1:-1])
        return None if alone >= PHRASE_LIST * len(sample.lines) else usual
    for mark in () if usual else several:
        counted = sum(marks[line] == mark and bool(re.match(WORD_AND_NUMBER, line)) for line in marks)
        if mark != " " and 2 * counted >= several[mark]:
            return mark
    return usual


class Shape(NamedTuple):
    """What a line is like."""

    separator: str | None
    has_number: bool
    style: tuple[bool, bool]  # whether its first field is in lower case, and whether in capitals

    @classmethod
    def of(cls, line: str) -> "Shape":
        first, *others = re.split(GAP, line.partition(" #")[0].strip(' \t,;"'))
        return cls(
            _separator_in(line), any(map(is_number, [first, *others])), (first.islower(), first.isupper())
        )


def title_of(sample: Sample, separator: str | None) -> tuple[int, str | None]:
    """How many lines to skip: opening ones that are unlike the rest. One that may be an entry is a doubt."""
    skipped, doubt, seen = 0, None, 0
    for nth, line in enumerate(sample.opening[:TITLE_LINES]):
        if not is_content(line):
            continue
        seen += 1
        below = [is_content(other) for other in sample.opening[nth + 1 : nth + 4]]
        # A blank line or a rule follows this line, and does not follow the next ones.
        set_apart = bool(below) and not below[0] and all(below[1:])
        if separator is None and not set_apart:
            break
        later = sample.lines[seen:]
        body = [shape for shape in map(Shape.of, later[len(later) // 4 :]) if shape.separator == separator]
        shape, first = Shape.of(line), re.split(GAP, line.strip(' \t"'))[0]
        is_header = separator and shape.separator == separator and is_word_name(first)
        if not body or is_header or not _is_title(shape, body, set_apart):
            break
        if is_word(first) and not (shape.separator and (set_apart or all(one.style[1] for one in body))):
            doubt = doubt or f"line {sample.start + nth + 1}, {shown(line)}, was left out as a title"
        skipped = nth + 1
    return sample.start + skipped, doubt


def _is_title(shape: Shape, body: list[Shape], set_apart: bool) -> bool:
    separator = body[0].separator
    odd_case = not shape.style[0] and all(shape.style != other.style for other in body)
    if separator is None:
        return odd_case or shape.separator is not None
    if shape.separator != separator:  # a lone word may be an entry that lacks its count or its definition
        return odd_case or set_apart or (shape.separator is not None and not shape.has_number)
    if all(other.has_number for other in body):
        return set_apart and not shape.has_number
    return odd_case and (set_apart or separator == " ")


def heading_of(sample: Sample, skipped: int, is_spreadsheet: bool) -> tuple[int, str | None]:
    """The lines to skip in a single column, given those of its title. A heading is a word too."""
    lines = [line.strip(' ",;') for line in sample.opening[skipped - sample.start :][: 2 * TITLE_LINES]]
    first, *rest = [*filter(None, lines)] or [""]
    is_name = is_word_name(first)
    if not is_word(first) or not (is_name or is_foreign(first, rest)):
        return skipped, None
    number, are_sorted = skipped + lines.index(first) + 1, len(rest) > 2 and rest == sorted(rest)
    if is_name and is_spreadsheet:
        return number, None
    if is_name and are_sorted and first <= rest[0] and first.islower() == rest[0].islower():
        return skipped, None
    if not is_name or are_sorted or (not first.islower() and all(map(str.islower, rest))):
        return number, f"line {number}, {shown(first)}, was left out as a heading"
    return skipped, f"line {number}, {shown(first)}, could be a heading"


def is_foreign(word: str, others: list[str]) -> bool:
    """Whether `word` is in ASCII, as headings tend to be, above words that are all in another script."""
    if not word.isascii() or len(others) < 2 or any(other[:1].isascii() for other in others):
        return False
    return not any(unicodedata.name(other[0], "").startswith("LATIN") for other in others)
