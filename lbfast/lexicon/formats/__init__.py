"""Word lists as people keep them: from a file's bytes to entries, and their ranks.

`sniff` guesses a Reading from a sample, `parse` follows one, and `checked_entries` holds the result against
the whole file. docs/word-lists.md has the main rules.
"""

from lbfast.lexicon.formats._checking import checked_entries
from lbfast.lexicon.formats._mending import Mender
from lbfast.lexicon.formats._numbers import ranks_from
from lbfast.lexicon.formats._parsing import without_proper_nouns
from lbfast.lexicon.formats._sniffing import sniff
from lbfast.lexicon.formats._source import Entries, Source, decoded_list

__all__ = [
    "Entries", "Mender", "Source", "checked_entries", "decoded_list", "ranks_from", "sniff",
    "without_proper_nouns",
]  # fmt: skip
