"""Makes the content of a lexicon from a word list: guess, parse, check, build, and say what is in doubt."""

import re
from collections import Counter
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING

from lbfast._errors import Error
from lbfast._io import name_of
from lbfast._messages import is_command, shown, warn
from lbfast.lexicon._building import NOT_LETTERS, from_lines
from lbfast.lexicon._saved import Content
from lbfast.lexicon._sieve import Need, sieve_for
from lbfast.lexicon.text import SAMPLED_WORDS, TURKISH_SAMPLE, Reading, Spelling, suited_to, turkish_doubt

if TYPE_CHECKING:
    from lbfast.lexicon.formats import Entries

MOSTLY_SKIPPED = 4  # entries that are not words for each that is, past which the format was misjudged
MANY_SKIPPED = 2  # the same, past which it is in doubt
FEW_SKIPPED = 10
SHOWN_ENTRIES = 3
LONG_ENTRY = 100  # bytes


def content_of_list(
    data: bytes, path: Path, spelling: Spelling, stated: Reading, drop_proper_nouns: bool, need: Need | None
) -> tuple[Content, Reading]:
    from lbfast.lexicon.formats import (
        Mender,
        Source,
        checked_entries,
        decoded_list,
        sniff,
        without_proper_nouns,
    )

    source = Source.of(data, path)
    try:
        entries, reading = checked_entries(source, stated, sniff(source, stated))
        entries = without_proper_nouns(entries) if drop_proper_nouns else entries
        head = entries.lines[:TURKISH_SAMPLE].decode(errors="ignore")
        spelling = suited_to(head, spelling)
        for sieve in (sieve_for(need, spelling, _sample_of(entries.lines)), None):
            mender = Mender(entries)
            store, skipped, words = from_lines(entries.lines, entries.ranks, spelling, mender, sieve)
            # Words that a sieve left do not show whether the list has ranks, unless one of them has.
            if not sieve or store.has_ranks() or entries.ranks is None or not entries.ranks.any():
                break
    except UnicodeDecodeError:
        decoded_list(source.data, "utf-8")  # which names the line
        raise
    skipped = entries.skipped + Counter(comment=mender.comments) + skipped
    others = skipped[NOT_LETTERS]
    if not words:
        reasons = ", ".join(f"{reason}: {count:,}" for reason, count in skipped.items())
        why = f" (skipped, {reasons})" if reasons else ""
        raise Error(f"there are no words in it, read with {reading}{why}")
    doubts = list(reading.doubts)
    if not (stated.format or stated.columns) and others > max(FEW_SKIPPED, MOSTLY_SKIPPED * words):
        raise Error(f"{others:,} entries are not words and only {words:,} are, read with {reading}")
    is_guessed = stated.format is None or (stated.format == "ordered" and stated.skip_lines is None)
    if is_guessed:
        doubts += [*entries.doubts, *filter(None, [mender.doubt(is_by_line=reading.format == "plain")])]
        if others > MANY_SKIPPED * words:
            doubts.append(f"{others:,} entries are not words")
        doubts += filter(None, [turkish_doubt(head, spelling)])
    if doubts:
        taker = "" if is_command() else "Lexicon.load "
        warn(
            f"{name_of(path)}: {'. Also, '.join(doubts)}. It was read with {reading}, "
            f"starting {_first_entries(entries)}. Give {taker}those options to accept that, or change them"
        )
    return Content(store, skipped, spelling, {}), reading


def _sample_of(lines: bytes) -> list[str]:
    """Entries from all over the text."""
    starts = {lines.rfind(b"\n", 0, at) + 1 for at in range(0, len(lines), len(lines) // SAMPLED_WORDS + 1)}
    entries = (lines[at : at + LONG_ENTRY].partition(b"\n")[0].strip() for at in starts)
    return [entry.decode(errors="ignore") for entry in entries if entry]


def _first_entries(entries: "Entries") -> str:
    first = []
    for found in islice(re.finditer(rb"[^\r\n]+", entries.lines), SHOWN_ENTRIES):
        line = entries.lines.count(b"\n", 0, found.start())
        rank = "" if entries.ranks is None else f" (rank {entries.ranks[line]:,})"
        first.append(shown(found[0].decode(errors="replace").strip()) + rank)
    return ", ".join(first)
