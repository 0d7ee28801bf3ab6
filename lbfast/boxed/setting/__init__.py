"""A setter's work: the generator, and puzzle files."""

from lbfast.boxed.setting._archive import Entry, entries_at, entries_in, entry_for, spans_of
from lbfast.boxed.setting._difficulty import par_of
from lbfast.boxed.setting._editing import ALLOWED, BANNED, Archive, Day
from lbfast.boxed.setting._generate import Setter, generate, sides_as_set
from lbfast.boxed.setting._puzzle import Puzzle, puzzle_fields, puzzle_in, puzzle_line, puzzle_of
from lbfast.boxed.setting._series import days_after, par_on, puzzle_series

__all__ = [
    "ALLOWED", "BANNED", "Archive", "Day", "Entry", "Puzzle", "Setter", "days_after", "entries_at",
    "entries_in", "entry_for", "generate", "par_of", "par_on", "puzzle_fields", "puzzle_in", "puzzle_line",
    "puzzle_of", "puzzle_series", "sides_as_set", "spans_of",
]  # fmt: skip
