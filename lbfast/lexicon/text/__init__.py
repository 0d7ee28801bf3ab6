"""What a word list is made of: lines, letters and spelling; and the options that say how it is laid out."""

from lbfast.lexicon.text._letters import LetterTable
from lbfast.lexicon.text._lines import NO_WORD, ODD, Spelled, count_lines, part_edges, sift_lines, spell_lines
from lbfast.lexicon.text._reading import FORMATS, Format, Reading, stated_reading
from lbfast.lexicon.text._spelling import (
    SAMPLED_WORDS, TURKISH_SAMPLE, Spelling, accented_share, capitals, dotless, has_accent, is_letter,
    is_turkish, is_word, normalise, spelling_for, suited_to, turkish_doubt,
)  # fmt: skip

__all__ = [
    "FORMATS", "NO_WORD", "ODD", "SAMPLED_WORDS", "TURKISH_SAMPLE", "Format", "LetterTable", "Reading",
    "Spelled", "Spelling", "accented_share", "capitals", "count_lines", "dotless", "has_accent", "is_letter",
    "is_turkish", "is_word", "normalise", "part_edges", "sift_lines", "spell_lines", "spelling_for",
    "stated_reading", "suited_to", "turkish_doubt",
]  # fmt: skip
