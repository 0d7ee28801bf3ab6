"""Lines of UTF-8: which have content, and a sample from which to judge the rest."""

import re
from collections.abc import Iterator
from itertools import islice

from lbfast.lexicon._scan import part_edges

COMMENT = r"(?:#|//|%|;+ )"
PADDING = " \t\xa0\u2007\u202f\u3000\u200b\ufeff\f\v"

OPENING_LINES = 300  # sampled from the start
PLACES = 8  # further on, evenly spread
LINES_AT_A_PLACE = 16
MOST_FIELDS = 100  # read from one row; if it has no quotes, the last takes the rest
LONGEST_SAMPLED = 4096  # bytes of one line

_COMMENT_LINE = re.compile(rf"\s*{COMMENT}")
_LETTER_OR_DIGIT = re.compile(r"[^\W_]")


def is_comment(line: str) -> bool:
    return _COMMENT_LINE.match(line) is not None


def is_content(line: str) -> bool:
    """Whether a line is more than a blank, a rule, an empty row or a comment."""
    return _LETTER_OR_DIGIT.search(line) is not None and not is_comment(line)


def lines_from(text: bytes, start: int = 0, longest: int | None = None) -> Iterator[tuple[str, int]]:
    """Each line from `start`, without its newline, and where the next one starts."""
    while start < len(text):
        stop = text.find(b"\n", start) + 1 or len(text)
        line = text[start : min(stop, start + (longest or stop))].decode(errors="ignore")
        yield line.removesuffix("\n"), stop
        start = stop


def in_pieces(text: bytes) -> Iterator[str]:
    """`text` decoded, a run of whole lines at a time."""
    return (text[start:stop].decode() for start, stop in part_edges(text))


def blanked(text: bytes, stop: int) -> bytes:
    """`text` with its lines before `stop` made empty, so that the rest keep their numbers."""
    return b"\n" * text.count(b"\n", 0, stop) + text[stop:] if stop else text


def line_number(text: bytes, offset: int) -> int:
    return text.count(b"\n", 0, offset) + 1


def first_line_start(text: bytes) -> int:
    """Where the first line that is not empty starts."""
    found = re.search(rb"[^\n]", text)
    return found.start() if found else len(text)


class Sample:
    """`lines` are those with content from the start and from further on. `rare` are later lines that have
    a separator, found by searching, since a list may give a count for only one word in thousands.
    """

    def __init__(self, text: bytes) -> None:
        opening = list(islice(lines_from(text, first_line_start(text), LONGEST_SAMPLED), OPENING_LINES))
        self.lines, self.rare = [line for line, _ in opening if is_content(line)], list[str]()
        start = opening[-1][1] if opening else len(text)
        for mark in (b"\t", b",", b";", b" ") if start < len(text) else ():
            at = start
            for _ in range(LINES_AT_A_PLACE):
                if (at := text.find(mark, at)) < 0:
                    break
                line, at = next(lines_from(text, text.rfind(b"\n", 0, at) + 1, LONGEST_SAMPLED))
                self.rare += [line] * is_content(line)
        for place in range(PLACES):
            start = text.find(b"\n", max(start, len(text) * place // PLACES) - 1) + 1 or len(text)
            for line, stop in islice(lines_from(text, start, LONGEST_SAMPLED), LINES_AT_A_PLACE):
                self.lines += [line] * is_content(line)
                start = stop
