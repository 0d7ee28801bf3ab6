"""The word in an entry that is not all letters, if it is evident; and the one warning about a reading."""

import re
from itertools import islice

from lbfast._io import name_of
from lbfast._messages import shown, warn
from lbfast.lexicon._building import NOT_LETTERS
from lbfast.lexicon._spelling import is_word, normalise
from lbfast.lexicon.formats._columns import NEARLY_ALL
from lbfast.lexicon.formats._entries import EVERY_OR_FIRST_WORD, NAME_FORMAT, Doubt, Entries, Request
from lbfast.lexicon.formats._lines import PADDING, is_comment

MARKS = r"%*+&#^=!~$@<>:†‡°§"  # that lists put after a word; a full stop, hyphen or apostrophe is part of it
DECORATED = re.compile(
    rf"""[{PADDING}]*(["']?)([^\s"',;\u200b{MARKS}]+)[{MARKS}]*\1[{PADDING},;]*(?:(?:\s#|\t|;\d).*)?"""
)
EMPTY = re.compile(f'[{PADDING},;"]*')
FIELDS = re.compile(r"[\t,;|]")
PARTS = re.compile(r"[\s,;|/\\_:=()\[\]]+")
SHOWN_ENTRIES = 3
NEWLINE = b"\n"


class Mender:
    """Finds the word in an entry that has quotes, padding, trailing marks or a note."""

    def __init__(self, entries: Entries, request: Request) -> None:
        self.entries, self.request = entries, request
        self.is_plain = entries.format in ("plain", "ordered") and not entries.columns
        self.lost: list[str] = []  # the first entry left out that has a word as one of several fields
        self.unlike = 0  # entries left out that have a word among other parts, such as phrases
        self.first_unlike = ""

    def __call__(self, entry: str, position: int) -> str:
        """The word; or "" for a line that is no entry; or else `entry`, which will be counted as skipped."""
        if is_comment(entry):
            self.request.skipped["comment"] += 1
            return ""
        if found := DECORATED.fullmatch(entry):
            return found[2]
        if EMPTY.fullmatch(entry):
            return ""
        place = f"line {position + 1}, {shown(entry)}" if self.is_plain else shown(entry)
        if not self.lost and _has_word(FIELDS, entry):
            self.lost.append(place)
        if (self.is_plain or " " not in entry) and _has_word(PARTS, entry):
            self.unlike, self.first_unlike = self.unlike + 1, self.first_unlike or place
        return entry

    def warn_of_doubts(self, words: int) -> None:
        """One warning, for the first doubt. `words` is how many were read."""
        doubts, option = self.request.doubts, f"{EVERY_OR_FIRST_WORD}; 'plain' leaves such lines out"
        if self.request.format in (None, "ordered") and not self.request.columns:
            if self.unlike > (1 - NEARLY_ALL) * (words + self.unlike):
                doubts.append(
                    Doubt(f"{self.unlike:,} that hold words were left out, as {self.first_unlike}", option)
                )
            if (left_out := self.request.skipped[NOT_LETTERS]) > 2 * words:
                doubts.append(Doubt(f"it left out {left_out:,} entries that are not words", NAME_FORMAT))
            doubts += [Doubt(f"it left out {place}", option) for place in self.lost if self.is_plain]
        if doubts:
            columns = self.entries.columns
            reading = self.entries.format if columns in (None, "word") else columns
            warn(
                f"{name_of(self.request.path)} was read as '{reading}', starting {self._first_entries()}; "
                f"but {doubts[0].cause}. To settle it, {doubts[0].option}"
            )

    def _first_entries(self) -> str:
        lines, ranks, first = self.entries.lines, self.entries.ranks, []
        for found in islice(re.finditer(rb"[^\n]+", lines), SHOWN_ENTRIES):
            rank = "" if ranks is None else f" (rank {ranks[lines.count(NEWLINE, 0, found.start())]:,})"
            first.append(shown(found[0].decode(errors="replace").strip()) + rank)
        return ", ".join(first)


def _has_word(gap: re.Pattern[str], entry: str) -> bool:
    return len(parts := gap.split(normalise(entry))) > 1 and any(is_word(part.strip()) for part in parts)
