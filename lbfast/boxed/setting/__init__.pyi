from ._generate import generate
from ._puzzle import Puzzle, parse_puzzle

__all__ = ["Puzzle", "generate", "parse_puzzle"]
