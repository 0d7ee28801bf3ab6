"""Words as arrays: reading, spelling, encoding and saving. Import `Lexicon` from `lbfast`.

This is all that other packages may use, besides the declarations in the .pxd files.
"""

from typing import TYPE_CHECKING

from lbfast._late import late_names
from lbfast.lexicon._format_names import FORMATS, Format
from lbfast.lexicon._indexes import Arrays, Indexes, IndexKind
from lbfast.lexicon._lexicon import (
    PREPARERS,
    Lexicon,
    WordSource,
    as_lexicon,
    indexes_of,
    reading_of,
    spelled,
    store_of,
    typed_words,
    up_to_rank,
    warn_if_file_name,
)
from lbfast.lexicon._sort import sort_by_key, span_order
from lbfast.lexicon._spelling import capitals, dotless, given_words, is_letter, is_turkish, is_word, normalise
from lbfast.lexicon._store import Store

if TYPE_CHECKING:
    from lbfast.lexicon._executors import map_chunks
else:
    __getattr__ = late_names(globals(), {"map_chunks": "lbfast.lexicon._executors"})

__all__ = [
    "FORMATS", "PREPARERS", "Arrays", "Format", "IndexKind", "Indexes", "Lexicon", "Store", "WordSource",
    "as_lexicon", "capitals", "dotless", "given_words", "indexes_of", "is_letter", "is_turkish", "is_word",
    "map_chunks", "normalise", "reading_of", "sort_by_key", "span_order", "spelled", "store_of",
    "typed_words", "up_to_rank", "warn_if_file_name",
]  # fmt: skip
