"""Word lists as people keep them: from a file's bytes to entries, and their ranks.

A file is read quietly only when one reading explains it. Otherwise each step takes its best guess and notes
a Doubt, and the user gets one warning. docs/word-lists.md has the whole rule.
"""

from lbfast.lexicon.formats._entries import NAME_COLUMNS, NAME_FORMAT, Entries, Request
from lbfast.lexicon.formats._mending import Mender
from lbfast.lexicon.formats._numbers import ranks_from
from lbfast.lexicon.formats._reading import read_entries

__all__ = ["NAME_COLUMNS", "NAME_FORMAT", "Entries", "Mender", "Request", "ranks_from", "read_entries"]
