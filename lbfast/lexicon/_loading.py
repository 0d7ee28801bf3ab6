"""Makes the content of a lexicon from a word list."""

from collections import Counter
from collections.abc import Iterable
from pathlib import Path
from typing import Literal, NamedTuple, TypeAlias, get_args

from lbfast._arguments import iterate
from lbfast._errors import Error
from lbfast._messages import shown, warn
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
