"""Wordament, Boggle, and other games of tracing words through a grid."""

from lbfast.grid._batch import score_many
from lbfast.grid._check import Verdict, check
from lbfast.grid._generate import generate
from lbfast.grid._orders import Group, Order
from lbfast.grid._solution import Solution, solve
from lbfast.grid.board._board import Board, BoardLike, as_csv
from lbfast.grid.board._paths import CellPath
from lbfast.grid.board._rules import (
    BIG_BOGGLE,
    BOGGLE,
    RUZZLE,
    SUPER_BIG_BOGGLE,
    WORD_HUNT,
    WORDAMENT,
    Rules,
    Scoring,
    uses_values,
)
from lbfast.grid.board._tiles import Place, Premium, Tile
from lbfast.grid.tour import Step, Tour
from lbfast.grid.walk._compiler import prepare
from lbfast.grid.walk._found import Found, first_paths

__all__ = [
    "BIG_BOGGLE", "BOGGLE", "RUZZLE", "SUPER_BIG_BOGGLE", "WORDAMENT", "WORD_HUNT", "Board", "BoardLike",
    "CellPath", "Found", "Group", "Order", "Place", "Premium", "Rules", "Scoring", "Solution", "Step", "Tile",
    "Tour", "Verdict", "check", "generate", "prepare", "score_many", "solve",
]  # fmt: skip

# For lbfast's other packages, and not public:
_as_csv, _first_paths, _uses_values = as_csv, first_paths, uses_values
del as_csv, first_paths, uses_values
