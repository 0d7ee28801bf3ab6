"""Works out how a word list is laid out, from a sample of its lines."""

import re
from collections import Counter
from itertools import pairwise
from typing import NamedTuple

from lbfast._errors import Error

NAME_FORMAT = "name its format (format= or --format)"
WORD_COLUMNS = ("word", "words", "term", "entry", "lemma", "headword", "token", "form", "spelling")
COMMENT = r"(?:#|//|%|;+ )"
HEADER = "title or header"

WINDOW = 2048  # characters in each part of the sample
TITLE_LINES = 10
FIRST_FIELD = re.compile(r'[\s,;]*("[^"]*"|[^\s,;|:=]*)[ \xa0]*([\t,;|:=]?)[\s,;]*(.?)')


class Shape(NamedTuple):
    """What a line looks like."""

    separator: str | None  # what follows the first field, if anything does
    case: str  # of the first field
    numeric: bool  # some field is a number


def shape_of(line: str) -> Shape:
    line = line.partition(" #")[0]
    first, mark, more = FIRST_FIELD.match(line).groups()  # type: ignore[union-attr]
    case = "lower" if first.islower() else "upper" if first.isupper() else "other"
    if not more:
        return Shape(None, case, False)
    return Shape(
        mark or " ", case, bool(re.search(r'(^|[\t,;|:= ])"?-?\d[\d.]*"?\s*($|[\t,;|:=])|^\d', line))
    )


def is_content(line: str) -> bool:
    """Whether a line is more than a blank, a rule, an empty row or a comment."""
    return bool(re.search(r"[^\W_]", line)) and not re.match(rf"\s*{COMMENT}", line)


def sample_lines(text: str) -> list[str]:
    """The lines with content, from the start and from eight places further on."""
    if len(text) < 16 * WINDOW:
        lines = text.split("\n")
    else:
        lines = text[: 2 * WINDOW].split("\n")[:-1]
        for part in range(1, 9):
            end = len(text) * part // 8
            cut = text[end - WINDOW : end].split("\n")
            lines += cut[1:-1][-16:] or [max(cut, key=len)]
    return list(filter(is_content, lines[:64] + lines[64 :: len(lines) // 256 + 1]))


def without_leading_comments(text: str, skipped: Counter[str]) -> str:
    start, comment = 0, re.compile(rf"\s*{COMMENT}.*")
    while found := comment.match(text, start):
        if re.match(r"#\s*(word|rank)[\t,;]", found[0].strip(), re.IGNORECASE):  # a header, commented out
            return text[start:].lstrip().lstrip("# ")
        start = found.end()
        skipped["comment"] += 1
    return text[start:]


def evident_format(text: str, suffixes: list[str]) -> str | None:
    """The format, if the way the text starts gives it away."""
    head = text[: 4 * WINDOW].lstrip()
    if re.match(r"<[?!a-zA-Z]", head) and re.search(r"</|/>|<\?xml", head):
        raise Error("this is HTML or XML, not a word list")
    if re.match(r'\[[\s\[]*["{\]]|\{\s*("[^"]*"\s*:|\})', head) or (".json" in suffixes and head[:1] in "[{"):
        return "json" if head else None
    if re.match(r"(\w[\w .]*=\s*)[\[{(]|[\[{(]\s*['\"]?\w+['\"]?\s*,", head):
        return "words"
    if re.match(r"\d+[ \t]*(#.*)?\n", head) and (".dic" in suffixes or re.search(r"\w/\w", head)):
        return "hunspell"
    return None


def body_and_separator(
    text: str, suffixes: list[str], skipped: Counter[str], *, many_a_line: bool
) -> tuple[str, str | None]:
    """The text after any title, and what separates its fields. None means a word a line."""
    if hint := re.match(r"sep=(.)\n", text):  # a spreadsheet's note of its separator
        text = text[hint.end() :]
    lines = sample_lines(text)
    shapes = [shape_of(line) for line in lines]
    if not shapes:
        return text, None
    separator = Counter(shape.separator for shape in reversed(shapes)).most_common(1)[0][0]
    alone = sum(shape.separator is None for shape in shapes[1:-1])
    if separator == " " and 5 * alone >= len(shapes) and all(re.fullmatch(r"[^\d,.;\[(]*", s) for s in lines):
        separator = None  # a plain list with many phrases in it
    if many_a_line:
        return text, separator
    text = _without_title(text, shapes, separator, skipped)
    if separator is None:
        return _without_lone_header(text, suffixes, skipped), None
    return text, hint[1] if hint else separator


def _without_title(text: str, shapes: list[Shape], separator: str | None, skipped: Counter[str]) -> str:
    """Drop opening lines that are unlike the rest."""
    lines, start = text[: 16 * WINDOW].split("\n"), 0
    for nth, (line, following) in enumerate(pairwise(lines[: TITLE_LINES + 1])):
        if is_content(line):
            shape, shapes = shapes[0], shapes[1:]
            body = [other for other in shapes[len(shapes) // 4 :] if other.separator == separator]
            names_columns = line.strip(' "').lower().partition(separator or "\n")[0] in WORD_COLUMNS
            set_apart = not is_content(following) and all(map(is_content, lines[nth + 2 : nth + 5][:-1]))
            if not body or (separator and names_columns) or not _is_title(shape, body, set_apart):
                break
            skipped[HEADER] += 1
        elif re.match(rf"\s*{COMMENT}", line):
            skipped["comment"] += 1
        start += len(line) + 1
    return text[start:]


def _is_title(line: Shape, body: list[Shape], set_apart: bool) -> bool:
    """Whether an opening line is no entry. It is `set_apart` if a blank line or a rule follows it alone."""
    separator = body[0].separator
    odd_case = line.case != "lower" and all(entry.case != line.case for entry in body)
    if separator is None:
        return set_apart and (odd_case or line.separator is not None)
    counted = all(entry.numeric for entry in body)
    if line.separator != separator:  # a lone word among definitions may just lack one
        return line.separator is not None or odd_case or counted
    if counted:
        return set_apart and not line.numeric
    return odd_case and (set_apart or separator == " ")


def _without_lone_header(text: str, suffixes: list[str], skipped: Counter[str]) -> str:
    """Drop the heading of a single column. "word" is also a word, so it takes a second sign."""
    first, *rest = [line.strip(' ",;') for line in text[: 4 * WINDOW].split("\n", 20)[:20]]
    rest = [line for line in rest[:-1] if line]
    if first.lower() not in ("word", "words"):
        return text
    out_of_order = len(rest) > 2 and rest == sorted(rest) and first.lower() > rest[-1].lower()
    odd_case = bool(rest) and not first.islower() and all(line.islower() for line in rest)
    if out_of_order or odd_case or {".csv", ".tsv"} & set(suffixes):
        skipped[HEADER] += 1
        return text.partition("\n")[2]
    return text
