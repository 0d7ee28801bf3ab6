"""A file of boxes: one on each line, of any size, or a JSON array. Or an archive of puzzles."""

import itertools
import re
from collections.abc import Iterator
from typing import Any

from lbfast._errors import Error
from lbfast._io import json_values, text_pieces
from lbfast._limits import MAX_BOX_TEXT, MAX_PUZZLE_BYTES, MAX_TEXT_BYTES
from lbfast._messages import shown
from lbfast.boxed.game import Box

JSON_ARRAY = re.compile(r'[\s\ufeff]*\[\s*([\["{]|\Z)')
ARCHIVE = re.compile(r'[\s\ufeff]*(\{\s*"|\[\s*\{.*"dictionary")', re.DOTALL)


def archive_or_box_texts(file: Any) -> str | Iterator[list[str]]:
    """The whole text, if the file is an archive of puzzles. Otherwise, what `box_texts` gives."""
    pieces = text_pieces(file)
    if not ARCHIVE.match(head := next(pieces, "")):
        return _box_texts(head, pieces)
    text, size = [head], len(head)
    for piece in pieces:
        text.append(piece)
        if (size := size + len(piece)) > MAX_TEXT_BYTES:
            raise Error(f"an archive of puzzles has a limit of {MAX_TEXT_BYTES >> 20} MiB")
    return "".join(text)


def box_texts(file: Any) -> Iterator[list[str]]:
    """The stripped lines, or the array's items, in whatever amounts have arrived."""
    pieces = text_pieces(file)
    return _box_texts(next(pieces, ""), pieces)


def _box_texts(head: str, pieces: Iterator[str]) -> Iterator[list[str]]:
    if JSON_ARRAY.match(head) and not _is_box(head.strip().partition("\n")[0]):
        while len(head) <= MAX_PUZZLE_BYTES and (piece := next(pieces, None)) is not None:
            head += piece
        if (boxes := _json_boxes(head)) is not None:
            yield boxes
            return
    unfinished = ""
    for piece in itertools.chain([head], pieces):
        *lines, unfinished = (unfinished + piece).split("\n")
        unfinished = unfinished[: 2 * MAX_BOX_TEXT]  # an overlong line is cut, so memory is bounded
        yield list(map(_stripped, lines))
    yield [_stripped(unfinished)] if unfinished else []


def _stripped(line: str) -> str:
    """Without padding, or a comment after the box. A line that is all comment stays."""
    line = line.strip(" \t\xa0\ufeff\x1a") if len(line) <= MAX_BOX_TEXT else line
    return line.partition("#")[0].rstrip() if line.find("#") > 0 else line


def _is_box(given: Any) -> bool:
    try:
        return bool(Box(given))
    except Error:
        return False


def _json_boxes(text: str) -> list[str] | None:
    """The items as text, or None if this is a JSON value on each line."""
    values = json_values(text.lstrip("\ufeff"))
    try:
        array, more = next(values), next(values, None)
    except Error:
        if len(text) > MAX_PUZZLE_BYTES:
            raise Error(
                f"a JSON array of boxes has a limit of {MAX_PUZZLE_BYTES >> 20} MiB; use lines"
            ) from None
        raise
    if more is not None:
        return None
    return list(map(_as_text, [array] if _is_box(array) and not _is_box(array[0]) else array))


def _as_text(item: Any) -> str:
    if isinstance(item, dict):
        if not item.keys() & {"sides", "box"}:
            raise Error(f"an object in the JSON array has no 'sides'; its keys are {shown(list(item))}")
        item = item.get("sides", item.get("box"))
    return str(Box(item)) if isinstance(item, list) and _is_box(item) else str(item)
