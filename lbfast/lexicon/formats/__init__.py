"""Word lists as people keep them: from a file's bytes to entries, and their ranks.

`sniff` does all the guessing, and gives a Reading. `parse` follows one. docs/word-lists.md has the rule.
"""

from lbfast.lexicon.formats._mending import Mender
from lbfast.lexicon.formats._numbers import ranks_from
from lbfast.lexicon.formats._parsing import parse, without_proper_nouns
from lbfast.lexicon.formats._sniffing import sniff
from lbfast.lexicon.formats._source import Entries, Source, decoded_list

__all__ = [
    "Entries", "Mender", "Source", "decoded_list", "parse", "ranks_from", "sniff", "without_proper_nouns",
]  # fmt: skip
