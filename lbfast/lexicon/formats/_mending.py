"""Entries that are not all letters: the word in one, if it is evident, and a warning if one may be lost."""

import re

from lbfast._messages import plural, shown, warn
from lbfast.lexicon._spelling import is_word, normalise
from lbfast.lexicon.formats._entries import NAME_FORMAT, Entries, Request
from lbfast.lexicon.formats._lines import PADDING, is_comment

MARKS = r"%*+&#^=!~$@<>:†‡°§"  # that lists put after a word; a full stop, hyphen or apostrophe is part of it
DECORATED = re.compile(
    rf"""[{PADDING}]*(["']?)([^\s"',;\u200b{MARKS}]+)[{MARKS}]*\1[{PADDING},;]*(?:(?:\s#|\t|;\d).*)?"""
)
EMPTY = re.compile(f'[{PADDING},;"]*')
GAP = re.compile(r"[\s,;|]+")


class Mender:
    """Finds the word in an entry that has quotes, padding, trailing marks or a note."""

    def __init__(self, entries: Entries, request: Request) -> None:
        self.request, self.is_guess = request, entries.format in ("plain", "ordered") and not entries.columns
        self.with_words = 0  # lines left out that have a word among their fields
        self.first_with_words = ""

    def __call__(self, entry: str, position: int) -> str:
        """The word; or "" for a line that is no entry; or else `entry`, which will be counted as skipped."""
        if (found := DECORATED.fullmatch(entry)) and not is_comment(entry):
            return found[2]
        if is_comment(entry):
            self.request.skipped["comment"] += 1
            return ""
        if EMPTY.fullmatch(entry):
            return ""
        if self.is_guess and GAP.search(entry) and any(map(is_word, GAP.split(normalise(entry)))):
            self.with_words += 1
            self.first_with_words = self.first_with_words or f"line {position + 1}, {shown(entry)}"
        return entry

    def warn_of_losses(self) -> None:
        if self.with_words and self.request.format != "plain":
            warn(
                f"{plural(self.with_words, 'line')} with more than one word or field left out, from "
                f"{self.first_with_words}; {NAME_FORMAT} as 'words' to read every word, "
                "'definitions' to read the first, or 'plain' to leave them out"
            )
