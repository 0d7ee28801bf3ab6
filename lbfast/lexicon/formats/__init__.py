"""Word lists as people keep them: from a file's bytes to entries, and their ranks.

docs/word-lists.md states the rules. The user can always say; what is evident is read; what is not is said.
"""

from lbfast.lexicon.formats._entries import NAME_FORMAT, Entries, Request
from lbfast.lexicon.formats._mending import Mender
from lbfast.lexicon.formats._reading import read_entries

__all__ = ["NAME_FORMAT", "Entries", "Mender", "Request", "read_entries"]
