"""The word in an entry that is not all letters, if it is evident; and otherwise, whether words are lost."""

import re

from lbfast._errors import Error
from lbfast._messages import option, plural, shown
from lbfast.lexicon.formats._source import PADDING, Entries, is_comment
from lbfast.lexicon.text import is_word, normalise

MARKS = "%*+&#^=!~$@<>:†‡°§"  # that lists put after a word; a full stop, hyphen or apostrophe is part of it
DECORATED = (
    rf"""[{PADDING}]*(["']?)([^\s"',;\u200b\x1a{MARKS}]+)[{MARKS}]*\1"""
    rf"""[{PADDING},;]*?(?:\s#.*|((?:\t|;\d).*))?"""
)
EMPTY = f'[{PADDING},;"]*'
GAPS = r"[\s,;|/\\_:=()\[\]]+"


class Mender:
    """Finds the word in an entry that has quotes, padding, trailing marks or a note."""

    def __init__(self, entries: Entries) -> None:
        self.entries, self.comments, self.lost, self.first_lost = entries, 0, 0, (0, "")

    def __call__(self, entry: str, position: int) -> str:
        """The word; or "" for a line that is no entry; or else `entry`, which will be counted as skipped."""
        if "\0" in entry:
            raise Error("this is not text, or it is damaged: it has a zero byte")
        if is_comment(entry):
            self.comments += 1
            return ""
        if re.fullmatch(EMPTY, entry):
            return ""
        found, is_whole = re.fullmatch(DECORATED, entry), self.entries.is_whole
        if not (is_whole if isinstance(is_whole, bool) else is_whole[position]):
            has_more_fields = found and found[3] and not re.fullmatch(EMPTY, found[3].partition("#")[0])
            if has_more_fields or _holds_a_word(found[2] if found else entry):
                self.first_lost = self.first_lost if self.lost else (position, entry)
                self.lost += 1
        return found[2] if found else entry

    def doubt(self, is_by_line: bool) -> str | None:
        """`is_by_line` means that the entries have the line numbers of the file."""
        if not self.lost:
            return None
        position, entry = self.first_lost
        place = f"line {position + 1}, {shown(entry)}" if is_by_line else shown(entry)
        return (
            f"words were left out of {plural(self.lost, 'line')}, such as {place}; unless those are "
            f"phrases, use {option('format', 'words')} or {option('format', 'definitions')}"
        )


def _holds_a_word(entry: str) -> bool:
    return len(parts := re.split(GAPS, normalise(entry))) > 1 and any(
        is_word(part.strip(MARKS + '"')) for part in parts
    )
