"""Makes the content of a lexicon from a word list, or from words in Python."""

import itertools
import os
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import Literal, NamedTuple, TypeAlias, get_args

import numpy as np

from lbfast._arguments import iterate, whole_number
from lbfast._errors import Error
from lbfast._limits import MAX_RANK, MAX_TEXT_BYTES
from lbfast._messages import shown, warn
from lbfast._native import U32
from lbfast._threads import SLICE
from lbfast.lexicon._building import NOT_LETTERS, from_lines
from lbfast.lexicon._saved import Content
from lbfast.lexicon._spelling import Spelling, is_turkish

Format: TypeAlias = Literal[
    "plain", "ordered", "words", "definitions", "counts", "ranks", "csv", "json", "hunspell"
]
FORMATS: tuple[Format, ...] = get_args(Format)
ROLES = ("word", "count", "rank", "_")
MOSTLY_SKIPPED = 4  # entries that are not words for each that is, past which the format was misjudged
FEW_SKIPPED = 10


class Reading(NamedTuple):
    """How a file was read."""

    encoding: str | None
    format: str
    columns: str | None


def content_of_words(
    words: Iterable[str], ranks: Iterable[int] | Mapping[str, int] | None, spelling: Spelling
) -> Content:
    if isinstance(words, (str, os.PathLike)):
        raise Error(f"Lexicon takes an iterable of words; to read a file, use Lexicon.load({words!r})")
    if isinstance(ranks, Mapping):
        words = list(iterate("words", words))
        try:
            ranks = [ranks[word] for word in words]
        except (KeyError, TypeError) as error:
            raise Error(f"a word has no rank: {error}") from None
    skipped: Counter[str] = Counter()
    store = from_lines(_as_lines(iterate("words", words)), _as_ranks(ranks), spelling, skipped)
    return Content(store, +skipped, spelling, {})


def _as_lines(words: Iterator[str]) -> bytes:
    pieces, size = [], 0
    while batch := list(itertools.islice(words, SLICE)):
        try:
            text = "\n".join(map(str.strip, batch))
        except TypeError:
            culprit = next(word for word in batch if not isinstance(word, str))
            raise Error(f"a word must be a string, not {shown(culprit)}") from None
        if text.count("\n") >= len(batch):
            text = "\n".join(word.strip().replace("\n", " ") for word in batch)
        pieces.append((text + "\n").encode("utf-8", "replace"))
        size += len(pieces[-1])
        if size > MAX_TEXT_BYTES:
            raise Error(f"the words are over the limit of {MAX_TEXT_BYTES >> 20} MiB")
    return b"".join(pieces)


def _as_ranks(ranks: Iterable[int] | None) -> U32 | None:
    if ranks is None or (isinstance(ranks, np.ndarray) and ranks.dtype == np.uint32 and ranks.ndim == 1):
        return ranks
    checked = (whole_number("a rank", rank, 0, MAX_RANK) for rank in iterate("ranks", ranks))
    return np.fromiter(checked, np.uint32)


def column_roles(columns: str | Iterable[str] | None) -> list[str] | None:
    if columns is None:
        return None
    given = columns.split(",") if isinstance(columns, str) else iterate("columns", columns)
    roles = [str(role).strip().lower() for role in given]
    if not set(roles) <= set(ROLES) or roles.count("word") != 1 or len(roles) - roles.count("_") > 2:
        raise Error(
            f"columns must have one 'word', at most one 'count' or 'rank', and '_' for any other, "
            f"as in '_,word,count'; not {shown(columns)}"
        )
    return roles


def content_of_list(
    data: bytes,
    path: Path,
    spelling: Spelling,
    encoding: str | None,
    format: str | None,
    columns: list[str] | None,
    drop_proper_nouns: bool,
) -> tuple[Content, Reading]:
    from lbfast.lexicon.formats import NAME_COLUMNS, NAME_FORMAT, Mender, Request, read_entries

    skipped: Counter[str] = Counter()
    request = Request(path, encoding, format, columns, drop_proper_nouns, skipped, [])
    entries = read_entries(data, request)
    mender = Mender(entries, request)
    store = from_lines(entries.lines, entries.ranks, spelling, skipped, mender)
    if not store.count:
        reasons = ", ".join(f"{reason}: {count:,}" for reason, count in (+skipped).items())
        advice = f"; {NAME_COLUMNS}, or {NAME_FORMAT}" * bool(entries.columns)
        raise Error("there are no words in it" + f" (skipped, {reasons})" * bool(reasons) + advice)
    if not (format or columns) and skipped[NOT_LETTERS] > max(FEW_SKIPPED, MOSTLY_SKIPPED * store.count):
        raise Error(
            f"{skipped[NOT_LETTERS]:,} entries are not words and only {store.count:,} are; {NAME_FORMAT}"
        )
    mender.warn_of_doubts(store.count)
    head = entries.lines[:SLICE].decode(errors="ignore")
    if is_turkish(head) and "I" in head and "I" not in spelling.respell:
        warn("I was read as i; for Turkish, use respell={'I': 'ı'} or --respell I=ı, and otherwise I=i")
    return Content(store, +skipped, spelling, {}), Reading(entries.encoding, entries.format, entries.columns)
