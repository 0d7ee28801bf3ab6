"""Reads a word list in any of its formats."""

import re
import warnings
from collections import Counter
from collections.abc import Callable, Iterator

from lbfast._arrays import U32
from lbfast._errors import Error
from lbfast._text import decode
from lbfast.lexicon import _layout
from lbfast.lexicon._layout import COMMENT, NAME_FORMAT
from lbfast.lexicon._spelling import is_word
from lbfast.lexicon._store import NOT_LETTERS, Store, from_lines, in_pieces

PADDING = " \t\xa0\u2007\u202f\u3000\u200b\ufeff\f\v"


def read_list(
    data: bytes,
    suffixes: list[str],
    spell: Callable[[str], str],
    encoding: str | None,
    format: str | None,
    drop_proper_nouns: bool,
) -> tuple[Store, Counter[str]]:
    """The words of a file, and how many of its entries were skipped for each reason."""
    skipped: Counter[str] = Counter()
    text, ranks = _entries(decode(data, encoding), [s.lower() for s in suffixes], format, skipped)
    pieces = in_pieces(text)
    if drop_proper_nouns and text.isupper():
        warnings.warn("the list is all in capitals, so no proper nouns were dropped", stacklevel=3)
    elif drop_proper_nouns:
        pieces = _without_proper_nouns(pieces, skipped)
    store = from_lines(pieces, ranks, spell, skipped, _mend if ranks is None else None)
    if not len(store.ranks):
        reasons = ", ".join(f"{reason}: {count:,}" for reason, count in skipped.items() if count)
        raise Error(
            f"there are no words in it (skipped, {reasons})" if reasons else "there are no words in it"
        )
    if format is None and skipped[NOT_LETTERS] > max(10, 4 * len(store.ranks)):
        raise Error(
            f"{skipped[NOT_LETTERS]:,} entries are not words and only {len(store.ranks):,} are; {NAME_FORMAT}"
        )
    return store, skipped


def _entries(
    text: str, suffixes: list[str], format: str | None, skipped: Counter[str]
) -> tuple[str, U32 | None]:
    """An entry a line, and the entries' ranks if the file has any."""
    if format == "plain":
        return text, None
    text = _layout.without_leading_comments(text, skipped)
    format = format or _layout.evident_format(text, suffixes)
    if format == "hunspell":
        warnings.warn("a Hunspell dictionary lists only stems, so inflected words are missing", stacklevel=4)
        stems = re.findall(r"(?m)^((?:[^/\t\n ]| (?!\w\w:))+)", re.sub(r"\A\s*\d+.*", "", text))
        return "\n".join(stems), None
    if format == "json":
        from lbfast.lexicon._json import json_entries

        return json_entries(text, skipped)
    text, separator = _layout.body_and_separator(text, suffixes, skipped, many_a_line=format == "words")
    if separator is None and format is None:
        return text, None

    from lbfast.lexicon._columns import column_entries

    return column_entries(text, separator or " ", format, skipped)


def _without_proper_nouns(pieces: Iterator[str], skipped: Counter[str]) -> Iterator[str]:
    """Blank each capitalised entry. Its line stays, so that ranks keep their places."""
    for piece in pieces:
        entries = piece.split("\n")
        proper = [entry.lstrip(PADDING + "\"'")[:1].isupper() for entry in entries]
        skipped["proper noun"] += sum(proper)
        yield "\n".join("" if dropped else entry for entry, dropped in zip(entries, proper))


def _mend(lines: str, skipped: Counter[str]) -> list[str]:
    """The words in lines that are not bare words: those in quotes, or with padding or a note after them."""
    words = []
    decorated = rf"""(?m)^[{PADDING}]*(["']?)([^\s"',;#\u200b]+)\1[{PADDING},;]*(?:(?:\s#|\t|;\d).*)?$"""
    for piece in in_pieces(lines):
        found = [word for _, word in re.findall(decorated, piece) if is_word(word)]
        comments = len(re.findall(f"(?m)^{COMMENT}", piece))
        blanks = len(re.findall(f'(?m)^[{PADDING},;"]+$', piece))
        skipped["comment"] += comments
        skipped[NOT_LETTERS] += piece.count("\n") - len(found) - comments - blanks
        words += found
    return words
