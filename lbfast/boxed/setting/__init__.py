"""A setter's work: the generator, and puzzle files."""

from lbfast.boxed.setting._archive import Entry, entries_at, entries_in, entry_for, spans_of
from lbfast.boxed.setting._generate import generate, par_of
from lbfast.boxed.setting._puzzle import Puzzle, puzzle_fields, puzzle_in, puzzle_line, puzzle_of
from lbfast.boxed.setting._series import puzzle_series

__all__ = [
    "Entry", "Puzzle", "entries_at", "entries_in", "entry_for", "generate", "par_of", "puzzle_fields",
    "puzzle_in", "puzzle_line", "puzzle_of", "puzzle_series", "spans_of",
]  # fmt: skip
