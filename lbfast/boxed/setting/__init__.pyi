from ._generate import generate
from ._puzzle import Puzzle, parse_puzzle, puzzle_line, puzzles_in
from ._series import puzzle_series

__all__ = ["Puzzle", "generate", "parse_puzzle", "puzzle_line", "puzzle_series", "puzzles_in"]
