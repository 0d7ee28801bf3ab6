from ._generate import generate
from ._puzzle import Puzzle, every_puzzle, parse_puzzle, puzzle_fields, puzzle_line, puzzles_in
from ._series import puzzle_series

__all__ = [
    "Puzzle", "every_puzzle", "generate", "parse_puzzle", "puzzle_fields", "puzzle_line", "puzzle_series",
    "puzzles_in",
]  # fmt: skip
