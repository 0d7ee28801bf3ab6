"""How a list's lines are laid out: what separates their fields, and which opening lines are no entries."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import islice

from lbfast._messages import shown
from lbfast.lexicon._spelling import is_word
from lbfast.lexicon.formats._columns import DISTINCT, NEARLY_ALL, WORD_NAMES, Roles, Row
from lbfast.lexicon.formats._entries import EVERY_OR_FIRST_WORD, HEADER, NAME_FORMAT, Doubt, Request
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
RUN = 4  # columns of words, from which they are likelier to be a wrapped list than translations

FIRST_FIELD = re.compile(r'[\s,;]*("[^"]*"|[^\s,;|:=]*)[ \xa0]*([\t,;|:=]?)[\s,;]*(.?)')
PHRASE_AND_NUMBER = re.compile(r'[^\t,;|]*[^\W\d][^\t,;|]*([\t,;|])\s*"?-?[\d.]+"?\s*$')
WORD_AND_NUMBER = re.compile(r'\W*[^\W\d]+\W+\d[\d.,"]*\s*($|[\t,;|])')
GAP = re.compile(r'[\s,;|:="]+')


def _separator_in(line: str) -> str | None:
    """What follows the line's first field, if anything. Before a closing number, a phrase is one field."""
    _, mark, more = FIRST_FIELD.match(line := line.partition(" #")[0]).groups()  # type: ignore[union-attr]
    if not mark and (phrase := PHRASE_AND_NUMBER.match(line)) and not re.search(r"\d[,.]\d+\s*$", line):
        return phrase[1]
    return (mark or " ") if more else None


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


def separator_of(sample: Sample, request: Request, *, is_table: bool) -> str | None:
    """The separator of most lines. None means a word on each line.

    Where few lines have one, the list is a table only if those lines give a word and a number.
    """
    marks = {line: _separator_in(line) for line in reversed(sample.lines + sample.rare)}  # a title loses ties
    several = Counter(filter(None, marks.values()))
    if not several or is_table:
        return max(several, key=several.__getitem__, default=None)
    usual = Counter(marks[line] for line in reversed(sample.lines)).most_common(1)[0][0]
    if usual == " " and not any(re.search(r"[\d,.;\[(]", line) for line in sample.lines):
        alone = sum(marks[line] is None for line in sample.lines[1:-1])
        return None if alone >= PHRASE_LIST * len(sample.lines) else usual
    for mark in () if usual else several:
        counted = [line for line in marks if marks[line] == mark and WORD_AND_NUMBER.match(line)]
        if 2 * len(counted) >= several[mark] and not (mark == " " and counted == sample.lines[:1]):
            if mark == " ":
                request.doubts.append(
                    Doubt(f"only a few lines have a number, as {shown(counted[0])}", NAME_FORMAT)
                )
            return mark
    return usual


def _shape(line: str) -> tuple[str | None, bool, bool, bool]:
    """Its separator, whether it has a number, and whether its first field is in lower or in upper case."""
    first, *others = GAP.split(line.partition(" #")[0].strip(' \t,;"'))
    return _separator_in(line), any(map(is_number, [first, *others])), first.islower(), first.isupper()


def without_title(text: bytes, sample: Sample, separator: str | None, request: Request) -> bytes:
    """Drop the opening lines that are unlike the rest. One that could be an entry is a doubt."""
    start = first_line_start(text)
    opening = list(islice(lines_from(text, start, LONGEST_SAMPLED), TITLE_LINES + 4))
    later = list(map(_shape, sample.lines))
    for nth, (line, stop) in enumerate(opening[: min(TITLE_LINES, len(opening) - 1)]):
        if is_content(line):
            (mark, has_number, *case), *later = later
            body = [shape for shape in later[len(later) // 4 :] if shape[0] == separator]
            below = [is_content(other) for other, _ in opening[nth + 1 : nth + 4]]
            set_apart = not below[0] and all(below[1:])  # by a blank line or a rule, unlike later lines
            odd_case = not case[0] and all(case != list(shape[2:]) for shape in body)
            first = GAP.split(line.strip(' \t"'))[0]
            if separator is None:
                is_title = set_apart and (odd_case or mark is not None)
            elif mark != separator:  # a lone word may be an entry that lacks its count or its definition
                is_title = odd_case or (mark is not None and not has_number) or set_apart
            elif all(shape[1] for shape in body):
                is_title = set_apart and not has_number
            else:
                is_title = odd_case and (set_apart or separator == " ")
            if not body or not is_title or (separator and mark == separator and first.lower() in WORD_NAMES):
                break
            if is_word(first) and not (mark and (set_apart or all(shape[3] for shape in body))):
                _doubt_title(line_number(text, start), line, request)
            request.skipped[HEADER] += 1
        request.skipped["comment"] += is_comment(line)
        start = stop
    return blanked(text, start)


def _doubt_title(number: int, line: str, request: Request) -> None:
    option = f"put # before it, or {NAME_FORMAT}: 'plain' reads every line"
    request.doubts.append(Doubt(f"line {number}, {shown(line)}, was left out as a title", option))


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
        if not (out_of_order or (rest and not first.islower() and all(map(str.islower, rest)))):
            return text
        _doubt_title(line_number(text, start), first, request)
    request.skipped[HEADER] += 1
    return blanked(text, opening[0][1])


def runs_of_words(rows: Sequence[Row], request: Request) -> Roles | None:
    """The reading in which every field is a word of the list, if that is the best."""
    fields = [field.strip("'[]{}()") for row in rows for field in row if field]
    later = [field for row in rows for field in row[1:] if field]
    if len(rows) == 1:
        return (
            Roles(None)
            if len(fields) > 2 or (is_word(fields[0]) and not any(map(is_number, later)))
            else None
        )
    are_words = sum(bool(re.fullmatch(r"[^\W\d][^\s\d.,:;/\[\]()]*", field)) for field in fields)
    capitals_mark_the_word = all(row[0].isupper() for row in rows) != all(map(str.isupper, later))
    if (
        are_words < NEARLY_ALL * len(fields)
        or capitals_mark_the_word
        or len(set(later)) <= DISTINCT * len(later)
    ):
        return None
    if [field.lower() for field in fields] == sorted(field.lower() for field in fields):
        return Roles(None)
    is_even = len(set(map(len, rows))) == 1
    if len(fields) < RUN * len(rows) or (is_even and request.has_suffix(".csv", ".tsv")):
        return None
    doubt = Doubt("its lines could be a table's rows", EVERY_OR_FIRST_WORD)
    return Roles(None, doubt=doubt if is_even else None)
