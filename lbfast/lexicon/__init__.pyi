from ._access import (
    as_lexicon, checked_max_rank, common_rank, identity_of, indexes_of, loaded, lost_letters, missing_accents,
    reading_of, spelled, spelling_of, typed_words, up_to_rank, with_common_rank, with_spelling,
)  # fmt: skip
from ._building import text_of
from ._indexes import Arrays, IndexKind
from ._lexicon import Lexicon, WordSource
from ._objects import given_words, is_file_name
from ._ranks import COMMON_WORDS
from ._saved import is_saved
from ._sieve import Need
from ._sort import sort_by_key, span_order
from ._store import Store, store_of
from .text import (
    FORMATS, Format, capitals, dotless, is_letter, is_turkish, is_word, normalise, spelling_for,
    stated_reading,
)  # fmt: skip

__all__ = [
    "COMMON_WORDS", "FORMATS", "Arrays", "Format", "IndexKind", "Lexicon", "Need", "Store", "WordSource",
    "as_lexicon", "capitals", "checked_max_rank", "common_rank", "dotless", "given_words", "identity_of",
    "indexes_of", "is_file_name", "is_letter", "is_saved", "is_turkish", "is_word", "loaded", "lost_letters",
    "missing_accents", "normalise", "reading_of", "sort_by_key", "span_order", "spelled", "spelling_for",
    "spelling_of", "stated_reading", "store_of", "text_of", "typed_words", "up_to_rank", "with_common_rank",
    "with_spelling",
]  # fmt: skip
