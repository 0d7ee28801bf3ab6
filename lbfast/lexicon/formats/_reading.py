"""Finds a file's format, and hands it to that format's reader."""

import re

import numpy as np

from lbfast._errors import Error
from lbfast._io import as_utf8
from lbfast._messages import warn
from lbfast.lexicon.formats import _layout
from lbfast.lexicon.formats._entries import EVERY_WORD, Doubt, Entries, Request, as_lines
from lbfast.lexicon.formats._hunspell import affix_rules, hunspell_entries
from lbfast.lexicon.formats._lines import COMMENT, PADDING, Sample, in_pieces
from lbfast.lexicon.formats._tables import Table

HEAD = 8192  # bytes that give a format away
ASSIGNMENT = r"(?<![^\n])\w[\w .:<>\[\]]{0,80}=\s*[\[{(]"  # as in a program: words = [
ESCAPE = r"\\(u[0-9a-fA-F]{4}|x[0-9a-fA-F]{2})"
HUNSPELL_COUNT = r"(?:#.*\n)*\d+([ \t]+\d+)?[ \t]*(#.*)?\n"


def read_entries(data: bytes, request: Request) -> Entries:
    may_be_hunspell = request.format == "hunspell" or (request.format is None and request.has_suffix(".dic"))
    affixes = affix_rules(request.path) if may_be_hunspell else None
    text, encoding = as_utf8(data, request.encoding or (affixes.encoding if affixes else None))
    kind: str | None = request.format
    if kind != "plain":
        text = _layout.without_leading_comments(text, request)
    if kind not in ("plain", "hunspell", "csv", "json"):
        kind = _evident_kind(text, request) or kind
    if request.columns and (kind in ("plain", "words", "source", "hunspell") or request.format == "words"):
        raise Error(f"a list in the format {request.format or kind!r} has no columns to name")

    if kind == "plain":
        entries = Entries(text, None, "plain")
    elif kind == "hunspell":
        entries = hunspell_entries(text.decode(), encoding, affixes, request)
    elif kind == "source":
        entries = _strings_of_source(text.decode(), request)
    elif kind == "json":
        from lbfast.lexicon.formats._json import json_entries

        entries = json_entries(text.decode(), request)
    else:
        entries = _entries_in_lines(text, kind, request)
    if request.format == "ordered":
        entries = _ranked_in_order(entries)
    if request.drop_proper_nouns:
        entries = _without_proper_nouns(entries, request)
    return entries._replace(encoding=encoding)


def _evident_kind(text: bytes, request: Request) -> str | None:
    """A format, or "source" for a list inside a program, if the start of the text gives it away."""
    head = text[:HEAD].decode(errors="ignore").lstrip()
    if re.match(r'\[[\s\[]*["{\]]|\{\s*("[^"]*"\s*:|\})', head):
        return "json"
    if request.has_suffix(".json") and head.startswith(("[", "{")):
        return "json"
    if request.format in (None, "ordered", "words") and re.search(
        ASSIGNMENT + r"""\s*(\w+:\s*)?["']""", head
    ):
        return "source"
    if request.format not in (None, "ordered"):
        return None
    if re.match(r"<[?!a-zA-Z]", head) and re.search(r"</|/>|<\?xml", head):
        raise Error("this is HTML or XML, not a word list")
    if re.match(rf"{ASSIGNMENT}|[\[{{(]\s*['\"]?\w+['\"]?\s*,", head):
        return "words"
    if re.match(HUNSPELL_COUNT, head) and (request.has_suffix(".dic") or re.search(r"\w/\w", head)):
        return "hunspell"
    return None


def _strings_of_source(text: str, request: Request) -> Entries:
    """The quoted strings that a program assigns. Its names and keywords are no words."""
    text = re.sub(rf"(?m)^[ \t]*{COMMENT}.*", "", text)
    _, *assigned = re.split(ASSIGNMENT, text)
    if len(assigned) > 1 and not request.format:
        request.doubts.append(Doubt(f"it is a program with {len(assigned)} lists", EVERY_WORD))
    strings = re.findall(r"""(["'])((?:\\.|(?!\1)[^\\\n])*)\1""", "\n".join(assigned))
    words = (re.sub(ESCAPE, lambda code: chr(int(code[1][1:], 16)), string) for _, string in strings)
    return Entries(as_lines(words), None, "words")


def _entries_in_lines(text: bytes, format: str | None, request: Request) -> Entries:
    """A word on each line, a table, or runs of words."""
    text, separator = _layout.stated_separator(text)
    sample = Sample(text)
    is_table = bool(request.columns) or format in ("definitions", "counts", "ranks", "csv")
    separator = separator or _layout.separator_of(sample, request, is_table=is_table or format == "words")
    if format != "words":
        text = _layout.without_title(text, sample, separator, request)
        if separator is None and not is_table:
            return Entries(_layout.without_heading(text, request), None, "plain")
        table = Table(text, separator or " ", request)
        if (roles := table.roles(may_be_runs=not is_table)).word is not None:
            return table.entries(roles)
    gap = r"[\n\t,;|\[\]{}()]+" if separator in (",", ";", "|") else r"[\s,;|\[\]{}()]+"
    pieces = (re.sub(rf"(?m)^[ \t]*{COMMENT}.*|{ASSIGNMENT}", "", piece) for piece in in_pieces(text))
    return Entries(b"".join([re.sub(gap, "\n", piece).encode() for piece in pieces]), None, "words")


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
