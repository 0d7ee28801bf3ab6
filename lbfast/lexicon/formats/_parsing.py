"""Turns a file into entries, as a Reading says. Nothing here guesses."""

import re
from collections import Counter

import numpy as np

from lbfast._io import without_returns
from lbfast._messages import warn
from lbfast.lexicon.formats._source import (
    COMMENT,
    HEADER,
    PADDING,
    Entries,
    Source,
    as_lines,
    in_pieces,
    is_comment,
    line_start,
    without_first,
)
from lbfast.lexicon.text import Reading

ASSIGNMENT = r"(?<![^\n])\w[\w .:<>\[\]]{0,80}=\s*[\[{(]"  # as in a program: words = [
COMMENT_LINE = rf"(?m)^[ \t]*{COMMENT}.*"
QUOTED = r"""(["'])((?:\\.|(?!\1)[^\\\n])*)\1"""
ESCAPE = r"\\(u[0-9a-fA-F]{4}|x[0-9a-fA-F]{2})"


def parse(source: Source, reading: Reading) -> Entries:
    whole = (source.raw_text if reading.format == "plain" else source.text)(reading.encoding)
    skip_lines = reading.skip_lines or 0
    opening = whole[: line_start(whole, skip_lines)].decode(errors="replace").split("\n")
    skipped = Counter(
        "comment" if is_comment(line) else HEADER for line in opening if re.search(r"[^\s,;]", line)
    )
    text = without_first(whole, skip_lines)
    if reading.format == "json" or (reading.columns and not reading.separator):
        from lbfast.lexicon.formats._json import json_entries, json_table

        entries = json_entries(json_table(source, reading), reading, skipped)
    elif reading.columns:
        from lbfast.lexicon.formats._tables import table_entries

        return table_entries(text, reading, skipped)
    elif reading.format in ("hunspell", "stems"):
        from lbfast.lexicon.formats._hunspell import hunspell_entries

        entries = hunspell_entries(text.decode(), source.affix_rules, reading.format == "hunspell", skipped)
    elif reading.format == "strings":
        entries = Entries(as_lines(_strings(text.decode())), skipped, None, True)
    elif reading.format == "words":
        entries = Entries(_every_word(text, reading.separator or " "), skipped)
    elif re.match(rb'\s*"[^"\n]*"\r?\n', text):  # a column of CSV, whose quotes are slow to take off singly
        bare = (b"\n" + without_returns(text) + b"\n").replace(b'\n"', b"\n").replace(b'"\n', b"\n")
        entries = Entries(text if b'"' in bare else bare[1:], skipped)
    else:
        entries = Entries(text, skipped)
    return _ranked_in_order(entries) if reading.format == "ordered" else entries


def _strings(text: str) -> list[str]:
    """The strings of JSON, or those that a program assigns. Its names and keywords are no words."""
    from lbfast._io import json_values
    from lbfast.lexicon.formats._json import strings_in

    before, *assigned = re.split(ASSIGNMENT, re.sub(COMMENT_LINE, "", text))
    if not assigned and before.lstrip().startswith(("[", "{")):
        return list(strings_in(list(json_values(text))))
    strings = re.findall(QUOTED, "\n".join(assigned or [before]))
    return [re.sub(ESCAPE, lambda code: chr(int(code[1][1:], 16)), string) for _, string in strings]


def _every_word(text: bytes, separator: str) -> bytes:
    """Spaces part words too, unless the separator is a mark, between which there may be phrases."""
    spaces = r"\s" if separator.isspace() else r"\n\t"
    gap = rf"(?:[{spaces},;|\[\]{{}}()]|{re.escape(separator)})+"
    pieces = (re.sub(f"{COMMENT_LINE}|{ASSIGNMENT}", "", piece) for piece in in_pieces(text))
    return b"".join([re.sub(gap, "\n", piece).encode() for piece in pieces])


def _ranked_in_order(entries: Entries) -> Entries:
    lines = entries.lines if entries.lines.endswith(b"\n") else entries.lines + b"\n"
    ends = np.flatnonzero(np.frombuffer(lines, np.uint8) == ord("\n"))
    return entries._replace(lines=lines, ranks=np.cumsum(np.diff(ends, prepend=-1) > 1, dtype=np.uint32))


def without_proper_nouns(entries: Entries) -> Entries:
    """Blank each capitalised entry. Its line stays, so that ranks keep their places."""
    if all(piece.upper() == piece for piece in in_pieces(entries.lines)):
        if any(piece.isupper() for piece in in_pieces(entries.lines)):
            warn("the list is all in capitals, so no proper nouns were dropped")
        return entries
    pieces = []
    for piece in in_pieces(entries.lines):
        lines = re.split("\r\n?|\n", piece.removesuffix("\n").removesuffix("\r"))
        proper = [line.lstrip(PADDING + "\"'")[:1].isupper() for line in lines]
        entries.skipped["proper noun"] += sum(proper)
        pieces.append(as_lines("" if dropped else line for line, dropped in zip(lines, proper)))
    return entries._replace(lines=b"".join(pieces))
