"""Finds a file's format, and hands it to that format's reader."""

import re

import numpy as np

from lbfast._errors import Error
from lbfast._io import as_utf8
from lbfast._messages import warn
from lbfast.lexicon.formats import _layout
from lbfast.lexicon.formats._entries import Entries, Request, as_lines
from lbfast.lexicon.formats._hunspell import affix_rules, hunspell_entries
from lbfast.lexicon.formats._lines import COMMENT, PADDING, Sample, in_pieces
from lbfast.lexicon.formats._tables import Table

HEAD = 8192  # bytes that give a format away
ASSIGNMENT = r"\w[\w .]*=\s*"  # as in a program: words = [...]
HUNSPELL_COUNT = r"(?:#.*\n)*\d+[ \t]*(#.*)?\n"


def read_entries(data: bytes, request: Request) -> Entries:
    may_be_hunspell = request.format == "hunspell" or (request.format is None and request.has_suffix(".dic"))
    affixes = affix_rules(request.path) if may_be_hunspell else None
    text, encoding = as_utf8(data, request.encoding or (affixes.encoding if affixes else None))
    format = request.format
    if format != "plain":
        text = _layout.without_leading_comments(text, request)
    if format in (None, "ordered"):
        format = _evident_format(text, request) or format
    if request.columns and format in ("plain", "words", "hunspell"):
        raise Error(f"a list in the format {format!r} has no columns to name")

    if format == "plain":
        entries = Entries(text, None, "plain")
    elif format == "hunspell":
        entries = hunspell_entries(text.decode(), encoding, affixes, request)
    elif format == "json":
        from lbfast.lexicon.formats._json import json_entries

        entries = json_entries(text.decode(), request)
    else:
        entries = _entries_in_lines(text, format, request)
    if request.format == "ordered":
        entries = _ranked_in_order(entries)
    if request.drop_proper_nouns:
        entries = _without_proper_nouns(entries, request)
    return entries._replace(encoding=encoding)


def _evident_format(text: bytes, request: Request) -> str | None:
    head = text[:HEAD].decode(errors="ignore").lstrip()
    if re.match(r"<[?!a-zA-Z]", head) and re.search(r"</|/>|<\?xml", head):
        raise Error("this is HTML or XML, not a word list")
    if re.match(r'\[[\s\[]*["{\]]|\{\s*("[^"]*"\s*:|\})', head):
        return "json"
    if request.has_suffix(".json") and head.startswith(("[", "{")):
        return "json"
    if re.match(rf"{ASSIGNMENT}[\[{{(]|[\[{{(]\s*['\"]?\w+['\"]?\s*,", head):
        return "words"
    if re.match(HUNSPELL_COUNT, head) and (request.has_suffix(".dic") or re.search(r"\w/\w", head)):
        return "hunspell"
    return None


def _entries_in_lines(text: bytes, format: str | None, request: Request) -> Entries:
    """A word on each line, a table, or runs of words."""
    text, separator = _layout.stated_separator(text)
    sample = Sample(text)
    is_table = bool(request.columns) or format in ("definitions", "counts", "ranks", "csv")
    separator = separator or _layout.separator_of(sample, is_table=is_table or format == "words")
    if format != "words":
        text = _layout.without_title(text, sample, separator, request)
        if separator is None and not is_table:
            return Entries(_layout.without_heading(text, request), None, "plain")
        table = Table(text, separator or " ", request)
        if is_table or not _layout.is_runs_of_words(table.rows, table.separator):
            return table.entries()
    return _runs_of_words(text, separator or " ")


def _runs_of_words(text: bytes, separator: str) -> Entries:
    gap = r"[\n\t,;|\[\]{}()]+" if separator in ",;|" else r"[\s,;|\[\]{}()]+"
    pieces: list[bytes] = []
    for piece in in_pieces(text):
        if not pieces:
            piece = re.sub(rf"\A\s*{ASSIGNMENT}(?=[\[{{(])", "", piece)
        pieces.append(re.sub(gap, "\n", re.sub(rf"(?m)^[ \t]*{COMMENT}.*", "", piece)).encode())
    return Entries(b"".join(pieces), None, "words")


def _ranked_in_order(entries: Entries) -> Entries:
    if entries.ranks is not None:  # a table's rows, which it has numbered
        return entries._replace(format="ordered")
    lines = entries.lines if entries.lines.endswith(b"\n") else entries.lines + b"\n"
    ends = np.flatnonzero(np.frombuffer(lines, np.uint8) == ord("\n"))
    return Entries(lines, np.cumsum(np.diff(ends, prepend=-1) > 1, dtype=np.uint32), "ordered")


def _without_proper_nouns(entries: Entries, request: Request) -> Entries:
    """Blank each capitalised entry. Its line stays, so that ranks keep their places."""
    if all(piece.upper() == piece for piece in in_pieces(entries.lines)):
        if any(piece.isupper() for piece in in_pieces(entries.lines)):
            warn("the list is all in capitals, so no proper nouns were dropped")
        return entries
    pieces = []
    for piece in in_pieces(entries.lines):
        lines = piece.removesuffix("\n").split("\n")
        proper = [line.lstrip(PADDING + "\"'")[:1].isupper() for line in lines]
        request.skipped["proper noun"] += sum(proper)
        pieces.append(as_lines("" if dropped else line for line, dropped in zip(lines, proper)))
    return entries._replace(lines=b"".join(pieces))
